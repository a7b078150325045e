"""What a page asks for and gets back, as plain data. A page whose figures are all cached loads nothing else here."""

from typing import NamedTuple

from msgspec import Struct


class FigureCall(NamedTuple):
    name: str
    values: tuple[object, ...] = ()
    named_values: tuple[tuple[str, object], ...] = ()


class Placement(NamedTuple):
    """What only its page can choose for a figure."""

    prefix: str  # starts each of its ids and file names
    folder: str  # the address of its files, from the page
    puzzle_number: int  # scripts keep the figures of one puzzle in step


class Section(Struct, frozen=True):
    """A part of a figure under a heading, whose level the page chooses."""

    id: str
    title: str
    label: str  # in small type after the title
    depth: int  # 0 for the figure's highest headings
    html: str


class TreeLink(Struct, frozen=True):
    """What the review page needs of a search tree."""

    run: str
    id: str
    svg: str  # the file's name; in a page's record, its path within the site
    focus: int  # the x to open on
    width: int
    height: int
    method: str
    title: str  # the method's, in the language of its page, as are all the words here
    cut: str  # the arguments that shaped it, as in `depth=2`
    outcome: str
    outcome_word: str
    route: list[str]  # what is known of the one that the run found
    counts: list[str]  # of the whole run
    legend: list[tuple[str, str, str]]  # look, sign, meaning
    downloads: dict[str, str]  # by format, the names of files that lie beside `svg`


class DrawnFigure(Struct, frozen=True):
    inline: bool
    replaces_explanation: bool
    html: str = ""
    sections: list[Section] = []  # they follow `html`
    ids: list[str] = []
    pictures: dict[str, str] = {}  # SVG markup by id, defined once on the page
    file_names: list[str] = []
    trees: list[TreeLink] = []
    search_text: list[str] = []
    files_key: str = ""  # under which its files are stored, once they are
