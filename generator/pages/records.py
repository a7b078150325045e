"""What is known of a page once it is rendered. Templates see these fields, and the cache holds them."""

from decimal import Decimal
from typing import Any

from msgspec import Struct

from generator.addresses import Link
from generator.diagnostics import Diagnostic, Place
from generator.figures.shared.records import TreeLink


class RunCell(Struct, frozen=True):
    """A run, as the index's table of every method shows it."""

    name: str  # empty if it is the method's own
    outcome: str
    optimal: bool | None
    cost: int | Decimal | None
    visited: int


class PuzzleCard(Struct, frozen=True):
    """What the index and the review page show of a puzzle. The students' edition has only the first three."""

    id: str | None
    kind: str
    picture: str  # SVG
    verdict: str = ""
    states: int | None = None
    runs_by_method: dict[str, RunCell] = {}
    solvable: bool | None = None
    trees: list[TreeLink] = []


class PageCard(Struct, frozen=True):
    """What lists show of a page. It holds none of the prose, so that editing the prose redraws no list."""

    path: str  # its address within the site
    lang: str
    title: str = ""
    summary: str = ""
    date: str = ""  # as in 2027-01-31
    author: str = ""
    tags: list[str] = []
    draft: bool = False
    translation_of: str = ""  # as the author wrote it
    extra: dict[str, Any] = {}  # the keys of its front matter that are not ours
    puzzles: list[PuzzleCard] = []
    variant: int = 0  # its number, if it is one of a page's numbered variants


class Alias(Struct, frozen=True):
    """An old address, which is to lead to the page."""

    path: str
    place: Place


class PageRecord(Struct, frozen=True):
    """What the rest of a build needs of a page."""

    card: PageCard
    source: str  # its address without a `permalink`, which gives its folder and is what links name
    order: float | None = None
    minute_of_day: int = 0  # orders the pages of one date
    aliases: list[Alias] = []
    anchors: frozenset[str] = frozenset()
    links: list[Link] = []
    text: str = ""  # for the search index
    files: list[str] = []  # the downloads and data that its figures bring, by path within the site
    cache_keys: list[str] = []  # of its puzzles' results and its figures' files
    data_files: dict[str, str] = {}  # the digests of those that its puzzles read, by path within the content
    varies: bool = False  # one of its puzzles is drawn
    withheld_blocks: int = 0
    warnings: list[Diagnostic] = []


class ContentsEntry(Struct, frozen=True):
    level: int
    id: str
    text: str


class PageBody(Struct, frozen=True):
    """What only the page's own file needs."""

    html: str = ""
    title_anchor: str = ""
    contents: list[ContentsEntry] = []
    pictures: dict[str, str] = {}  # SVG markup by id, which its figures refer to
    file_keys: list[str] = []  # under which the files of its figures are stored


class PageLink(Struct, frozen=True):
    path: str
    title: str
    lang: str


class ListedPage(PageCard, frozen=True):
    translations: list[PageLink] = []
    is_index: bool = False  # it lists other pages
    is_translation: bool = False  # of another page of the site


class Parent(PageLink, frozen=True):
    """A section that a page is in."""

    anchor: str = ""  # if it has no index of its own, its heading in the index at `path`


class Section(Struct, frozen=True):
    """A folder, as an index lists it."""

    title: str
    path: str | None  # of its own index, if it has one
    summary: str
    pages: list[ListedPage]
    id: str
    level: int  # how far below the index's own folder it is


class Surroundings(Struct, frozen=True):
    """What a page shows of other pages."""

    previous: PageLink | None = None
    next: PageLink | None = None
    translations: list[PageLink] = []
    sections: list[Section] | None = None  # None unless the page is an index
    parents: list[Parent] = []  # the outermost first
    home: str = "index.html"  # the path of the site's index, in the page's language
    variants: list[str] = []  # the paths of its numbered variants, and last of the file that holds them all


class SearchEntry(Struct, frozen=True, array_like=True):
    """A page, as `search.js` reads it."""

    address: str
    title: str
    lang: str
    keywords: str  # they count as its title does
    text: str
