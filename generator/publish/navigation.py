"""The order of pages, their sections, their neighbours and their translations."""

import posixpath
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import asdict

from generator.addresses import default_address, folders_of, is_index
from generator.pages.records import ListedPage, PageLink, PageRecord, Section, Surroundings

Rank = tuple[bool, float, int, int, str]


def original_of(page: PageRecord) -> str | None:
    """The page that this one translates."""
    if not (written := page.card.translation_of):
        return None
    folder = "" if written.startswith("/") else posixpath.dirname(page.source)
    address = default_address(posixpath.normpath(posixpath.join(folder, written.lstrip("/"))))
    return address if address.endswith(".html") else f"{address}.html"


def link_to(page: PageRecord) -> PageLink:
    return PageLink(page.card.path, page.card.title, page.card.lang)


class Navigation:
    """Pages are known by their `source`, so a `permalink` moves none to another section."""

    def __init__(self, pages: Mapping[str, PageRecord]) -> None:
        self.pages = pages
        versions: dict[str, list[PageRecord]] = {}
        for page in pages.values():
            original = original_of(page)
            versions.setdefault(original if original and original in pages else page.source, []).append(page)
        self._family = {page.source: family for family in versions.values() for page in family}
        # A folder that holds only its index and that page's files is one post, as in Hugo.
        self._folders_with_pages = {"", *(folder for source in pages for folder in folders_of(_as_one_name(source)))}
        # A translation is listed with its original, not beside it.
        listed = [page for page in pages.values() if page.source in versions and page.card.path != "404.html"]
        self.ordered = sorted((page for page in listed if not self.lists_others(page)), key=self._place_in_site)
        self.position = {page.source: position for position, page in enumerate(self.ordered)}

    def lists_others(self, page: PageRecord) -> bool:
        is_folder_index = is_index(page.source) and posixpath.dirname(page.source) in self._folders_with_pages
        return is_folder_index or page.card.path == "index.html"

    def _place_in_site(self, page: PageRecord) -> tuple[list[Rank], Rank]:
        """By `order`, then the newest first, then by name."""
        folder_ranks = []
        for folder in folders_of(_as_one_name(page.source)):
            index = self.pages.get(f"{folder}/index.html")
            folder_ranks.append(_rank(index.order if index else None, "", 0, posixpath.basename(folder)))
        return folder_ranks, _rank(page.order, page.card.date, page.minute_of_day, page.source)

    def translations(self, page: PageRecord) -> list[PageLink]:
        return [link_to(other) for other in self._family.get(page.source, ()) if other is not page]

    @cached_property
    def listed(self) -> dict[str, ListedPage]:
        return {
            source: ListedPage(
                **asdict(page.card), translations=self.translations(page), is_index=self.lists_others(page)
            )
            for source, page in self.pages.items()
        }

    def around(self, page: PageRecord) -> Surroundings:
        position = self.position.get(page.source)
        before, after = (
            link_to(self.ordered[position + step])
            if position is not None and 0 <= position + step < len(self.ordered)
            else None
            for step in (-1, 1)
        )
        top = "" if page.card.path == "index.html" else posixpath.dirname(page.source)
        return Surroundings(
            before, after, self.translations(page), self._sections(top) if self.lists_others(page) else None
        )

    def _sections(self, top: str) -> list[Section]:
        sections: dict[str, Section] = {}
        for page in self.ordered:
            folder = posixpath.dirname(_as_one_name(page.source))
            if not top or f"{folder}/".startswith(f"{top}/"):
                if folder not in sections:
                    sections[folder] = self._empty_section(folder, is_titled=folder != top)
                sections[folder].pages.append(self.listed[page.source])
        return list(sections.values())

    def _empty_section(self, folder: str, is_titled: bool) -> Section:
        index = self.pages.get(f"{folder}/index.html")
        if not is_titled:
            return Section("", index.card.path if index else None, "", [])
        if index:
            return Section(index.card.title, index.card.path, index.card.summary, [])
        names = (name.replace("-", " ").replace("_", " ").strip() for name in folder.split("/"))
        return Section(" / ".join(name[:1].upper() + name[1:] for name in names), None, "", [])


def _as_one_name(source: str) -> str:
    """An index stands in its parent's section under its folder's name."""
    return source.removesuffix("/index.html")


def _rank(order: float | None, date: str, minute_of_day: int, name: str) -> Rank:
    return order is None, order or 0, -int(date.replace("-", "") or 0), -minute_of_day, name.casefold()
