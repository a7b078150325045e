"""The order of pages, their sections, their neighbours and the way up."""

import posixpath
from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec.structs import asdict

from generator.addresses import folders_of, is_index, title_from_name
from generator.anchors import Anchors, slug
from generator.pages.records import ListedPage, PageLink, PageRecord, Parent, Section, Surroundings
from generator.publish.translations import Versions, versions_by_source

HOME = "index.html"
Rank = tuple[bool, float, int, int, str]
Trail = tuple[str, ...]  # the folders that lead from the site's root to a section


def link_to(page: PageRecord) -> PageLink:
    return PageLink(page.card.path, page.card.title, page.card.lang)


class Navigation:
    """Pages are known by their `source`, so a `permalink` moves none to another section."""

    def __init__(self, pages: Mapping[str, PageRecord], site_lang: str) -> None:
        self.pages, self._versions = pages, versions_by_source(pages, site_lang)
        self._folders_with_pages = {"", *(folder for page in pages.values() for folder in self._filled_by(page))}
        self._indexes: dict[str, Versions] = {}  # by the folder that they list
        self._listed_folder: dict[str, str] = {"": ""}  # by source; the index that nobody wrote has none
        self._stands_for: dict[str, str] = {}  # the folder of a translated index is the same section as the original's
        originals = [page for page in pages.values() if self._versions[page.source].original is page]
        for page in originals:
            self._note_index(self._versions[page.source])
        # A translation is listed with its original, not beside it.
        listed = (page for page in originals if not self.lists_others(page) and page.card.path != "404.html")
        self.ordered = sorted(listed, key=self._place_in_site)
        self.position = {page.source: position for position, page in enumerate(self.ordered)}

    def _filled_by(self, page: PageRecord) -> Iterator[str]:
        """A folder that holds only its index, in any languages, and that page's files is one post, as in Hugo."""
        own = {each.source for each in self._versions[page.source].pages}
        return (folder for folder in folders_of(page.source) if f"{folder}/index.html" not in own)

    def _note_index(self, versions: Versions) -> None:
        folders = [posixpath.dirname(page.source) for page in versions.pages if is_index(page.source)]
        if any(HOME in (page.source, page.card.path) for page in versions.pages):
            folder = ""
        elif self._folders_with_pages.isdisjoint(folders):
            return
        else:
            folder = min(folders, key=lambda each: each.count("/"))  # so that no section comes to be within itself
        if folder or any(page.card.path == HOME for page in versions.pages):
            self._indexes[folder] = versions
        self._stands_for |= dict.fromkeys(folders, folder)
        self._listed_folder |= {page.source: folder for page in versions.pages}

    def lists_others(self, page: PageRecord) -> bool:
        return page.source in self._listed_folder

    def _trail(self, folder: str) -> Trail:
        section = self._stands_for.get(folder, folder)
        return (*self._trail(posixpath.dirname(section)), section) if section else ()

    def _trail_to(self, page: PageRecord) -> Trail:
        """An index stands in its parent's section."""
        if self.lists_others(page):
            return self._trail(self._listed_folder[page.source])[:-1]
        return self._trail(posixpath.dirname(page.source.removesuffix("/index.html")))

    def _place_in_site(self, page: PageRecord) -> tuple[list[Rank], Rank]:
        """By `order`, then the newest first, then by name."""
        return self._ranks(self._trail_to(page)), _rank(page.order, page.card.date, page.minute_of_day, page.source)

    def _ranks(self, trail: Trail) -> list[Rank]:
        orders = (self._indexes[folder].original.order if folder in self._indexes else None for folder in trail)
        return [_rank(order, "", 0, folder) for order, folder in zip(orders, trail, strict=True)]

    def translations(self, page: PageRecord) -> list[PageLink]:
        versions = self._versions.get(page.source)
        return [link_to(other) for other in versions.pages if other is not page] if versions else []

    @cached_property
    def listed(self) -> dict[str, ListedPage]:
        return {
            source: ListedPage(
                **asdict(page.card),
                translations=self.translations(page),
                is_index=self.lists_others(page),
                is_translation=self._versions[source].original is not page,
            )
            for source, page in self.pages.items()
        }

    def around(self, page: PageRecord) -> Surroundings:
        """Whatever it leads to is in the page's own language, where there is such a version."""
        lang = page.card.lang
        original = self._versions[page.source].original if page.source else page
        before, after = (self._neighbour(original, step, lang) for step in (-1, 1))
        sections = self._sections(self._listed_folder[page.source], lang) if self.lists_others(page) else None
        parents = self._parents(self._trail_to(original), lang)
        return Surroundings(before, after, self.translations(page), sections, parents=parents, home=self.home(lang))

    def home(self, lang: str) -> str:
        return index.card.path if (index := self._index_of("", lang)) else HOME

    def _index_of(self, folder: str, lang: str) -> PageRecord | None:
        return self._indexes[folder].for_readers_of(lang) if folder in self._indexes else None

    def _neighbour(self, page: PageRecord, step: int, lang: str) -> PageLink | None:
        position = self.position.get(page.source)
        if position is None or not 0 <= position + step < len(self.ordered):
            return None
        return link_to(self._versions[self.ordered[position + step].source].for_readers_of(lang))

    def _parents(self, trail: Trail, lang: str) -> list[Parent]:
        """A folder without an index is a heading of the nearest index above it."""
        parents, nearest = [], self.home(lang)
        for folder in trail:
            if index := self._index_of(folder, lang):
                nearest = index.card.path
                parents.append(Parent(nearest, index.card.title, index.card.lang))
            else:
                parents.append(Parent(nearest, _title_of(folder), lang, self._anchors[folder]))
        return parents

    @cached_property
    def _anchors(self) -> dict[str, str]:
        taken = Anchors()
        folders = {"", *(folder for source in self.pages for folder in folders_of(source))}
        return {folder: taken.claim(f"pp-in-{slug(folder.replace('/', ' '))}") for folder in sorted(folders)}

    def _sections(self, top: str, lang: str) -> list[Section]:
        shelves: dict[Trail, list[ListedPage]] = {}
        for trail, page in self._contents.get(top, ()):
            versions = self._versions[page.source]
            shown = versions.for_readers_of(lang) if page is versions.original else page
            shelves.setdefault(trail, []).append(self.listed[shown.source])
        # A folder that holds only other folders still has its heading.
        depth, trails = len(self._trail(top)), [*shelves, *map(self._trail, self._indexes)]
        for trail in trails:
            for end in range(depth + 1, len(trail) + 1) if _is_within(trail, top) else ():
                shelves.setdefault(trail[:end], [])
        in_order = sorted(shelves, key=lambda trail: (self._ranks(trail), trail))
        return [
            self._section(trail[-1] if trail else "", len(trail) - depth, lang, shelves[trail]) for trail in in_order
        ]

    @cached_property
    def _contents(self) -> dict[str, list[tuple[Trail, PageRecord]]]:
        """By folder, the pages within it and their sections. A translation counts where its original is not."""
        contents: dict[str, list[tuple[Trail, PageRecord]]] = {}
        for original in self.ordered:
            first_within: dict[str, tuple[Trail, PageRecord]] = {}
            for page in self._versions[original.source].pages:
                trail = self._trail_to(page)
                first_within = dict.fromkeys(("", *trail), (trail, page)) | first_within
            for folder, entry in first_within.items():
                contents.setdefault(folder, []).append(entry)
        return contents

    def _section(self, folder: str, level: int, lang: str, pages: list[ListedPage]) -> Section:
        index, anchor = self._index_of(folder, lang), self._anchors[folder]
        if not level:
            return Section("", index.card.path if index else None, "", pages, anchor, level)
        if index:
            return Section(index.card.title, index.card.path, index.card.summary, pages, anchor, level)
        return Section(_title_of(folder), None, "", pages, anchor, level)


def _is_within(trail: Trail, top: str) -> bool:
    return not top or top in trail


def _title_of(folder: str) -> str:
    return title_from_name(posixpath.basename(folder))


def _rank(order: float | None, date: str, minute_of_day: int, name: str) -> Rank:
    return order is None, order or 0, -int(date.replace("-", "") or 0), -minute_of_day, name.casefold()
