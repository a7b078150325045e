"""The pieces of a build that can run in any process. Each loads the heavy libraries only when it has work to do."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from generator.diagnostics import ContentError, Diagnostic, errors_in
from generator.project import Project
from generator.publish.cache import Cache
from generator.publish.output import stage
from generator.records import Facts, key_of

Files = Mapping[str, bytes | Path]


@dataclass(frozen=True)
class BuildContext:
    project: Project
    cache: Cache
    figure_fingerprint: str
    theme_fingerprint: str


class PageSource(NamedTuple):
    file: Path
    path: str  # within the site
    text: str
    key: str

    @property
    def body_key(self) -> str:
        return key_of("body", self.key)


class Rendered(NamedTuple):
    facts: Facts | None
    problems: Sequence[Diagnostic]
    milliseconds: int


def _render(
    context: BuildContext, source: PageSource, watcher: Callable[[str, int], None] | None = None
) -> tuple[Facts, Facts]:
    from generator.pages.context import PageContext
    from generator.pages.page import render_page

    with errors_in(source.file, source.text):
        return render_page(
            source.path,
            source.text,
            PageContext(context.project, context.cache, context.figure_fingerprint, watcher),
        )


def render(context: BuildContext, source: PageSource, watcher: Callable[[str, int], None] | None) -> Rendered:
    started = time.perf_counter()
    try:
        facts, body = _render(context, source, watcher)
    except ContentError as failure:
        return Rendered(None, failure.diagnostics, 0)
    except MemoryError:
        return Rendered(
            None, [Diagnostic("this page ran out of memory", help="lower its `limits`", path=str(source.file))], 0
        )
    facts["files"] = list(body.get("files", ()))
    context.cache.put(source.body_key, body)
    context.cache.put(source.key, facts)
    return Rendered(facts, (), round(1000 * (time.perf_counter() - started)))


def page_files(context: BuildContext, source: PageSource | None, facts: Facts, around: Facts) -> Files:
    """Without a source, the page is an index that nobody wrote prose for."""
    from generator.pages.site_pages import SitePages

    body: Facts = {"html": "", "title_anchor": "", "contents": [], "pictures": {}, "files": {}}
    if source:
        body = context.cache.get(source.body_key, dict) or _render(context, source)[1]
    html = SitePages(context.project, context.theme_fingerprint).page(facts, body, around)
    return {path: text.encode() for path, text in {facts["path"]: html, **body["files"]}.items()}


def listing_files(context: BuildContext, template: str, path: str, pages: Sequence[Facts]) -> Files:
    from generator.pages.site_pages import SitePages

    return {path: SitePages(context.project, context.theme_fingerprint).listing(template, path, pages).encode()}


def search_files(path: str, pages: Sequence[Facts]) -> Files:
    from generator.pages.site_pages import search_index

    return {path: search_index(pages).encode()}


def copied_files(path: str, file: Path) -> Files:
    return {path: file}


def produce(
    make: Callable[[], Files], staging: Path | None, present: Mapping[str, str]
) -> dict[str, str] | ContentError:
    """Make some files and stage those that differ from what is `present`. Returns their digests."""
    try:
        files = make()
    except ContentError as failure:
        return failure
    return (
        {path: stage(staging, path, content, present.get(path)) for path, content in files.items()} if staging else {}
    )
