"""Which pages are versions of one another, in different languages."""

import posixpath
from collections.abc import Mapping
from typing import NamedTuple

from generator.addresses import default_address
from generator.pages.records import PageRecord


class Versions(NamedTuple):
    """A page and its translations. They share one place in the site, which is the original's."""

    pages: list[PageRecord]  # the original first

    @property
    def original(self) -> PageRecord:
        return self.pages[0]

    def for_readers_of(self, lang: str) -> PageRecord:
        """`es-MX` falls back on any Spanish, and then on the original."""
        same_language = [page for page in self.pages if page.card.lang.partition("-")[0] == lang.partition("-")[0]]
        return min(same_language, key=lambda page: page.card.lang != lang, default=self.original)


def original_of(page: PageRecord, pages: Mapping[str, PageRecord]) -> str | None:
    """The page that this one says it translates, whether or not there is one."""
    if not (written := page.card.translation_of):
        return None
    folder = "" if written.startswith("/") else posixpath.dirname(page.source)
    address = default_address(posixpath.normpath(posixpath.join(folder, written.lstrip("/"))))
    if address.endswith(".html"):
        return address
    index = posixpath.normpath(f"{address}/index.html")
    return index if index in pages and (written.endswith("/") or f"{address}.html" not in pages) else f"{address}.html"


def versions_by_source(pages: Mapping[str, PageRecord], site_lang: str) -> dict[str, Versions]:
    groups: dict[str, list[PageRecord]] = {}
    for page in pages.values():
        groups.setdefault(_first_original(page.source, pages, site_lang), []).append(page)
    found: dict[str, Versions] = {}
    for first, group in groups.items():
        versions = Versions(sorted(group, key=lambda page: page.source != first))
        found |= {page.source: versions for page in group}
    return found


def _first_original(source: str, pages: Mapping[str, PageRecord], site_lang: str) -> str:
    """Follows a translation of a translation. Of pages that name each other, the one in the site's language leads."""
    passed: list[str] = []
    while source in pages and (original := original_of(pages[source], pages)):
        if source in passed:
            return min(passed[passed.index(source) :], key=lambda each: (pages[each].card.lang != site_lang, each))
        passed.append(source)
        source = original
    return source
