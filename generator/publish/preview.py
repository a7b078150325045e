"""`build-site serve`: builds into a scratch folder, serves it on loopback, and tells the browser of each new build."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from watchfiles import awatch

from generator import TEMPLATES
from generator.project import Project, is_never_template
from generator.publish.build import Options, Report, build
from generator.publish.sources import is_clutter

HOST = "127.0.0.1"
PREFIX = "/__preview__"
NOT_THERE = (
    "<!doctype html><meta charset=utf-8><title>Not found</title><p>There is no such page. "
    "<a href='/'>Go to the index</a>.</p>"
)
# An editor's save is a few events within a moment.
QUIET_MILLISECONDS = 15


def _is_input(path: Path, templates: Path) -> bool:
    return not (is_never_template if path.is_relative_to(templates) else is_clutter)(path.name)


class Preview:
    def __init__(self, options: Options, on_built: Callable[[Report], None]) -> None:
        self.options, self.on_built = options, on_built
        self.version, self.errors, self.had_errors = 0, "", False
        self.news, self.closing = asyncio.Condition(), asyncio.Event()

    def rebuild(self) -> None:
        report = build(self.options)
        self.errors = "\n\n".join(map(str, report.problems)) if report.failed else ""
        self.version += bool(report.changed_files)
        if report.changed_files or report.failed or self.had_errors:
            self.on_built(report)
        self.had_errors = report.failed

    async def announce(self) -> None:
        async with self.news:
            self.news.notify_all()

    async def watch(self) -> None:
        content = self.options.content.resolve()
        templates = Project(content).templates
        while not self.closing.is_set():
            inputs = [folder for folder in (content, templates) if folder.is_dir()]
            missed_some = True  # a save may have come before the watching began
            # The timeout notices an input folder that comes or goes, without watching all that lies beside it.
            async for changes in awatch(
                *inputs or [TEMPLATES],
                watch_filter=lambda _change, path: _is_input(Path(path), templates),
                step=QUIET_MILLISECONDS,
                stop_event=self.closing,
                rust_timeout=500,
                yield_on_timeout=True,
            ):
                moved = inputs != [folder for folder in (content, templates) if folder.is_dir()]
                if changes or moved or missed_some:
                    missed_some = False
                    await asyncio.to_thread(self.rebuild)
                    await self.announce()
                if moved:
                    break

    async def events(self, _request: Request) -> Response:
        async def stream() -> AsyncIterator[str]:
            while not self.closing.is_set():
                told = self.version, self.errors
                yield f"retry: 300\ndata: {json.dumps({'version': f'{id(self)}-{told[0]}', 'errors': told[1]})}\n\n"
                async with self.news:
                    while not self.closing.is_set() and (self.version, self.errors) == told:
                        await self.news.wait()

        return StreamingResponse(stream(), media_type="text/event-stream")

    def app(self) -> Starlette:
        routes = [
            Route(f"{PREFIX}/events", self.events),
            Route(f"{PREFIX}/reload.js", lambda _request: FileResponse(TEMPLATES / "preview" / "reload.js")),
            Mount("/", _Site(self)),
        ]
        # Checking the host keeps other web sites from reading drafts through a name that points here.
        return Starlette(
            routes=routes, middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])]
        )


class _Site(StaticFiles):
    """The built files, with the reloading script added to each page."""

    def __init__(self, preview: Preview) -> None:
        super().__init__(directory=preview.options.output, html=True)
        self.preview = preview

    def is_not_modified(self, *_headers: object, **_named: object) -> bool:
        return False

    async def get_response(self, path: str, scope: Scope) -> Response:
        script = f'<script src="{PREFIX}/reload.js" data-version="{id(self.preview)}-{self.preview.version}"></script>'
        response: Response = HTMLResponse(NOT_THERE + script, 404)
        if not path.startswith(".puzzlepress"):
            with suppress(HTTPException, ValueError):
                found = await super().get_response(path, scope)
                response = found if found.status_code != 404 else response
        if isinstance(response, FileResponse) and response.media_type == "text/html":
            response = HTMLResponse(Path(response.path).read_bytes() + script.encode())
        response.headers["Cache-Control"] = "no-store"
        return response


class _Server(uvicorn.Server):
    def __init__(self, preview: Preview) -> None:
        super().__init__(uvicorn.Config(preview.app(), log_level="error", lifespan="off", timeout_graceful_shutdown=2))
        self.preview = preview

    async def main_loop(self) -> None:
        watching = asyncio.create_task(self.preview.watch())
        watching.add_done_callback(lambda _task: setattr(self, "should_exit", True))
        await super().main_loop()
        self.preview.closing.set()
        await self.preview.announce()
        await watching


def listen(port: int) -> socket.socket:
    return socket.create_server((HOST, port))


def serve(
    options: Options, listener: socket.socket, on_built: Callable[[Report], None], on_ready: Callable[[str], None]
) -> None:
    with TemporaryDirectory(prefix="puzzlepress-") as scratch:
        preview = Preview(replace(options, output=Path(scratch), drafts=True), on_built)
        preview.rebuild()
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        _Server(preview).run([listener])
