"""`build-site serve`: builds into a scratch folder, serves it on loopback, and tells the browser of each change."""

import asyncio
import json
import re
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from mimetypes import guess_type
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from markupsafe import escape
from msgspec.structs import replace
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from generator import TEMPLATES
from generator.addresses import files_folder
from generator.diagnostics import ContentError
from generator.project import OWN_FOLDER
from generator.publish.build import Options, Report
from generator.publish.figure_data import FigureData
from generator.publish.live_site import LiveSite
from generator.records import digest, key_of

HOST = "127.0.0.1"
PREFIX = "/__preview__"
SCRIPTS = ("swapping.js", "updating.js", "place.js", "problems.js")
BEFORE_ANY_BUILD = b"<!doctype html><meta charset=utf-8><title>Not built</title><p>The site is not built yet.</p>"
# A reload is much quicker if the browser need not ask for these again.
THEME_FILE = re.compile(rf'(<(?:link|script) [^<>]*\b(?:href|src)="[./]*{OWN_FOLDER}/[\w-]+\.(?:css|js|svg))"'.encode())
ROOT_TAG = re.compile(rb"<html\b[^>]*>")
MOST_PROBLEMS = 50


def _app(site: LiveSite) -> Starlette:
    script = b"".join((TEMPLATES / "preview" / name).read_bytes() for name in SCRIPTS)

    async def news() -> AsyncIterator[str]:
        while not site.closing.is_set():
            told = site.version
            yield f"retry: 300\ndata: {json.dumps(_problems(site))}\n\n"
            async with site.news:
                while site.version == told:
                    await site.news.wait()

    async def events(_request: Request) -> Response:
        return StreamingResponse(news(), media_type="text/event-stream")

    routes = [
        Route(f"{PREFIX}/events", events),
        Route(f"{PREFIX}/preview.js", lambda _request: Response(script, media_type="text/javascript")),
        Mount("/", _Files(site)),
    ]
    # Checking the host keeps other web sites from reading drafts through a name that points here.
    return Starlette(routes=routes, middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])])


def _problems(site: LiveSite) -> dict[str, object]:
    """Errors come first, and then the page that is being written. A problem's `key` outlives a move to another line."""
    in_order = sorted(site.problems, key=lambda each: (each.severity != "error", each.path != site.last_saved))
    errors = sum(each.severity == "error" for each in in_order)
    shown = [{"text": str(each), "key": key_of(each.path, each.message)} for each in in_order[:MOST_PROBLEMS]]
    return {"errors": errors, "warnings": len(in_order) - errors, "shown": shown}


class _Files(StaticFiles):
    """The site's files, with the preview's script added to each page."""

    def __init__(self, site: LiveSite) -> None:
        assert site.options.output
        super().__init__(directory=site.options.output, html=True)
        self.site, self.folder, self.figure_data = site, site.options.output, FigureData()

    def is_not_modified(self, *_headers: object, **_named: object) -> bool:
        return False

    async def get_response(self, path: str, scope: Scope) -> Response:
        name = Path(path, "index.html" if scope["path"].endswith("/") else "").as_posix()
        response = await self._found(name, path, scope)
        if response is None:
            response = self._page(self._not_found_page(), "404.html", 404)
        elif response.media_type == "text/html":
            html = Path(response.path).read_bytes() if isinstance(response, FileResponse) else bytes(response.body)
            response = self._page(html, name, 200)
        may_be_kept = response.status_code == 200 and scope["query_string"] == b"preview=%d" % self.site.assets_version
        response.headers["Cache-Control"] = "max-age=86400, immutable" if may_be_kept else "no-store"
        return response

    async def _found(self, name: str, path: str, scope: Scope) -> Response | None:
        data_key = Request(scope).query_params.get("data", "")
        in_memory = self.figure_data.file(data_key, Path(name).name) or self.site.saved_files().get(name)
        if in_memory is not None:
            return Response(in_memory, media_type=guess_type(name)[0])
        if not path.startswith(".puzzlepress"):
            with suppress(HTTPException, ValueError):
                found = await super().get_response(path, scope)
                return found if found.status_code != 404 else None
        return None

    def _not_found_page(self) -> bytes:
        html = self.site.saved_files().get("404.html")
        with suppress(OSError):
            html = html or (self.folder / "404.html").read_bytes()
        if not html and self.site.plan:
            with suppress(ContentError):
                html = self.site.plan.not_found_page()
        return html or BEFORE_ANY_BUILD

    def _page(self, html: bytes, name: str, status: int) -> Response:
        """With two keys: of the page itself, and of all else that a browser could get only by loading it again."""
        plan = self.site.plan
        if name == "404.html":
            html = _from_root(html, plan.context.project.settings.url if plan else "")
        html = THEME_FILE.sub(rb'\1?preview=%d"' % self.site.assets_version, html)
        html = self.figure_data.stamped(html, self._data_files(name))
        page = digest(html)
        root = digest(*ROOT_TAG.findall(html)[:1])
        needs = key_of(status, self.site.assets_version, root, plan and plan.has_own_scripts and page)
        script = f'<script src="{PREFIX}/preview.js" data-page="{page}" data-needs="{needs}"></script>'
        return HTMLResponse(html + script.encode(), status, {"Preview-Page": page, "Preview-Needs": needs})

    def _data_files(self, page: str) -> dict[str, bytes]:
        """What a page's figures may load, by name."""
        folder, saved = Path(files_folder(page)), self.site.saved_files()
        if page in saved:
            files = {Path(path): content for path, content in saved.items() if path.endswith(".js")}
            return {file.name: content for file, content in files.items() if file.parent == folder}
        with suppress(OSError):  # a build is replacing them, and will tell of it
            return {file.name: file.read_bytes() for file in (self.folder / folder).glob("*.js")}
        return {}


def _from_root(html: bytes, url: str) -> bytes:
    """The 404 page is shown at any depth, and must lead into the preview and not to the published site."""
    if url:
        return html.replace(f'="{escape(url)}'.encode(), b'="/')
    return re.sub(rb"(?i)<head\b[^>]*>", rb'\g<0><base href="/">', html, count=1)


class _Server(uvicorn.Server):
    def __init__(self, site: LiveSite) -> None:
        super().__init__(uvicorn.Config(_app(site), log_level="error", lifespan="off", timeout_graceful_shutdown=2))
        self.site = site

    async def main_loop(self) -> None:
        running = asyncio.create_task(self.site.run())
        running.add_done_callback(lambda _task: setattr(self, "should_exit", True))
        await super().main_loop()
        self.site.closing.set()
        await self.site.announce()
        await running


def listen(port: int) -> socket.socket:
    return socket.create_server((HOST, port))


def serve(
    options: Options, listener: socket.socket, on_built: Callable[[Report], None], on_ready: Callable[[str], None]
) -> None:
    with TemporaryDirectory(prefix="puzzlepress-") as scratch:
        site = LiveSite(replace(options, output=Path(scratch), drafts=True, keeps_plan=True), on_built)
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        _Server(site).run([listener])
