"""The pieces of a build that can run in any process. Each loads the heavy libraries only when it has work to do."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, msgpack

from generator.addresses import Location, files_folder
from generator.data_files import folder_of
from generator.diagnostics import ContentError, Diagnostic, errors_in, located
from generator.pages.figure_files import files_of
from generator.pages.records import ListedPage, PageBody, PageCard, PageLink, PageRecord, SearchEntry, Surroundings
from generator.pages.search_index import search_index
from generator.project import Project
from generator.publish.cache import Cache
from generator.publish.staging import stage
from generator.records import Store, key_of

if TYPE_CHECKING:
    from generator.pages.site_pages import SitePages

Files = Iterable[tuple[str, bytes | Path]]  # each path within the site, and what it is to hold
Watcher = Callable[[str, int], None]


class BuildContext(Struct, frozen=True):
    project: Project
    cache: Cache
    figure_fingerprint: str
    theme_fingerprint: str


class PageSource(NamedTuple):
    file: Path
    text: str
    location: Location
    is_among_drafts: bool  # by its folder, whatever it says itself
    key: str  # of all that its record and its body depend on
    variant: int = 0

    @property
    def body_key(self) -> str:
        return key_of("body", self.key)


class RenderedPage(Struct, frozen=True):
    record: PageRecord | None  # None for a draft that is left out


class RenderResult(NamedTuple):
    page: RenderedPage | None  # None if it has errors
    problems: Sequence[Diagnostic] = ()
    milliseconds: int = 0


def _render(
    context: BuildContext, source: PageSource, store: Store, watcher: Watcher | None = None
) -> tuple[PageRecord, PageBody] | None:
    from generator.pages.context import PageContext
    from generator.pages.page import render_page

    project, folder = context.project, folder_of(source.file, context.project.content)
    page_context = PageContext(project, store, context.figure_fingerprint, watcher, source.variant, folder=folder)
    with errors_in(source.file, source.text):
        return render_page(source.text, source.location, page_context, source.is_among_drafts)


def render(context: BuildContext, source: PageSource, watcher: Watcher | None) -> RenderResult:
    started = time.perf_counter()
    try:
        record, body = _render(context, source, context.cache, watcher) or (None, PageBody())
    except ContentError as failure:
        return RenderResult(None, failure.diagnostics)
    except MemoryError:
        problem = Diagnostic("this page ran out of memory", help="lower its `limits`")
        return RenderResult(None, located([problem], source.file, ""))
    page = RenderedPage(record)
    context.cache.write(source.body_key, msgpack.encode(body))  # for long texts, much quicker than JSON
    context.cache.put(source.key, page)
    return RenderResult(page, (), round(1000 * (time.perf_counter() - started)))


def _site_pages(context: BuildContext) -> "SitePages":
    from generator.pages.site_pages import SitePages

    return SitePages(context.project, context.theme_fingerprint)


def page_files(
    context: BuildContext, source: PageSource | None, card: PageCard, around: Surroundings
) -> Iterator[tuple[str, bytes]]:
    """Without a source, the page is an index that nobody wrote prose for."""
    body = _body(context, source) if source else PageBody()
    yield card.path, _site_pages(context).page(card, body, around).encode()
    if source:
        folder = files_folder(card.path)
        for name, content in files_of(body, context.cache, partial(_body_anew, context, source)):
            yield f"{folder}/{name}", content


def _body(context: BuildContext, source: PageSource) -> PageBody:
    stored = context.cache.read(source.body_key)
    return msgpack.decode(stored, type=PageBody) if stored else _body_anew(context, source, context.cache)


def _body_anew(context: BuildContext, source: PageSource, store: Store) -> PageBody:
    rendered = _render(context, source, store)
    assert rendered  # a draft has no body to be asked for
    return rendered[1]


def all_variants_files(context: BuildContext, path: str, variants: Sequence[tuple[PageRecord, PageSource]]) -> Files:
    bodies = [(page, _body(context, source)) for page, source in variants]
    return [(path, _site_pages(context).all_variants(path, bodies).encode())]


def listing_files(
    context: BuildContext, template: str, path: str, pages: Sequence[ListedPage], home: str
) -> list[tuple[str, bytes]]:
    return [(path, _site_pages(context).listing(template, path, pages, home).encode())]


def redirect_files(context: BuildContext, path: str, target: PageLink) -> Files:
    return [(path, _site_pages(context).redirect(path, target).encode())]


def search_files(path: str, pages: Sequence[SearchEntry]) -> Files:
    return [(path, search_index(pages))]


def copied_files(path: str, file: Path) -> Files:
    return [(path, file)]


def produce(
    make: Callable[[], Files], staging: Path | None, present: Mapping[str, str]
) -> dict[str, str] | ContentError:
    """Make some files and stage those that differ from what is `present`. Returns their digests."""
    try:
        if not staging:
            deque(make(), maxlen=0)  # only for the errors
            return {}
        return {path: stage(staging, path, content, present.get(path)) for path, content in make()}
    except ContentError as failure:
        return failure
