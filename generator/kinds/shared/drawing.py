"""Pictures as plain shapes. Wherever a number may stand, so may an expression of the rule language, as a string.

That is how one picture serves both the build and the browser. A `tone` is a class that the style sheet colours.
"""

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from msgspec import Struct

from generator.rules.spec import Literal, verbatim

Amount = int | float | str
FONT_SIZE = 12
PALETTE = 8
RIM = 5
BOARD_ROOM = 290  # about how wide a board is shown, in pixels


class Sprite(NamedTuple):
    """Shapes that change together. A filmstrip highlights the sprites that a move changed."""

    shapes: str
    when: str = ""
    unknown: str = ""  # drawn in the goal's picture, if the goal leaves this sprite open
    piece: int | None = None  # a player picks this piece up by these shapes, and the moves' gestures name it so
    gone: str = ""  # highlighted in a filmstrip, if the move took this sprite away


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class Scene(Struct, frozen=True):
    width: float
    height: float
    background: str
    sprites: Sequence[Sprite]
    let: Mapping[str, Literal] = {}
    trail: str = ""  # an expression for the [x, y] that a route is drawn through
    shows_route: bool = False  # a state's picture holds the whole way to it
    places: Sequence[Area] = ()  # where a player can put a piece, or tap. The moves' gestures name them by number
    cell: float = 0  # how far one step is, where pieces move on a grid
    seats: Sequence[Sequence[tuple[float, float]]] = ()  # at each bank, the middle of each traveller who is aboard


def extent(areas: Sequence[Area], rim: int = 0) -> tuple[int, int]:
    """The width and height of a picture that holds them all."""
    right, bottom = max(area.x + area.width for area in areas), max(area.y + area.height for area in areas)
    return math.ceil(right) + rim, math.ceil(bottom) + rim


@lru_cache(maxsize=1 << 14)
def short(number: float) -> str:
    """As a drawing writes it. The same few come up thousands of times, and a float is slow to write."""
    return f"{number:g}"


def _amount(amount: Amount) -> str:
    return f"{{{amount}}}" if isinstance(amount, str) else short(amount)


def rect(x: Amount, y: Amount, width: Amount, height: Amount, tone: str, radius: float = 0, fill: str = "") -> str:
    corner = f' rx="{short(radius)}"' if radius else ""
    painted = f' fill="{fill}"' if fill else ""
    return (
        f'<rect class="{tone}" x="{_amount(x)}" y="{_amount(y)}" width="{_amount(width)}" '
        f'height="{_amount(height)}"{corner}{painted}/>'
    )


def circle(x: Amount, y: Amount, radius: float, tone: str) -> str:
    return f'<circle class="{tone}" cx="{_amount(x)}" cy="{_amount(y)}" r="{radius:g}"/>'


def path(outline: str, tone: str) -> str:
    return f'<path class="{tone}" d="{outline}"/>' if outline else ""


def label(x: Amount, y: Amount, text: str, tone: str = "ink", size: float = FONT_SIZE) -> str:
    """Text centred on a point. `text` may hold `{…}`; an author's words go through `plain` first."""
    baseline = f"{y} + {round(size / 3)}" if isinstance(y, str) else round(y + size / 3, 1)
    font = "" if size == FONT_SIZE else f' font-size="{size:g}"'
    return f'<text class="{tone}" x="{_amount(x)}" y="{_amount(baseline)}"{font}>{text}</text>'


def small_print(side: float) -> float:
    """The font size for lesser text on a board this wide or high, which comes to 11 pixels or more when shown."""
    return min(11, max(8, math.ceil(12.5 * side / BOARD_ROOM)))


def legible(size: float, width: float, most: float) -> float:
    """A font size, raised on a board so wide that a phone must shrink it."""
    return min(most, max(size, math.ceil(11 * width / BOARD_ROOM)))


def spine(x: float, y: float, text: str, tone: str) -> str:
    """As `label`, written downwards as on the spine of a book."""
    return f'<text class="{tone} spine" x="{x:g}" y="{y:g}">{text}</text>'


def placed(x: Amount, y: Amount, shapes: str, scale: float = 1) -> str:
    """Shapes that were drawn around the origin, moved to a point."""
    scaling = "" if scale == 1 else f" scale({scale:.4g})"
    return f'<g transform="translate({_amount(x)} {_amount(y)}){scaling}">{shapes}</g>'


def raised(
    x: float, y: float, width: float, height: float, tone: str, radius: float, edge: float = 2, fill: str = ""
) -> str:
    """A piece with some thickness, which shows as a darker lower edge."""
    side = rect(x, y, width, height, tone, radius, fill) + rect(x, y, width, height, "side", radius)
    return side + rect(x, y, width, height - edge, tone, radius, fill)


def tray(x: float, y: float, width: float, height: float) -> str:
    """A wooden frame for pieces that slide. They lie `RIM` inside it."""
    inset = RIM - 1
    hollow = rect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, "floor", 3.5)
    return rect(x, y, width, height, "piece timber", 6) + hollow


def plain(text: str) -> str:
    return verbatim(escape(text))


def colour(number: int | str) -> str:
    """A piece's tone, by a number or an expression."""
    return f"piece c{{({number}) % {PALETTE}}}" if isinstance(number, str) else f"piece c{number % PALETTE}"


def squares(cells: Iterable[tuple[int, int]], size: float, tone: str, left: float = 0, top: float = 0) -> str:
    """Grid cells as one path, neighbours in a row joined."""
    runs: list[list[int]] = []
    for row, column in sorted(cells):
        if runs and runs[-1][0] == row and runs[-1][1] + runs[-1][2] == column:
            runs[-1][2] += 1
        else:
            runs.append([row, column, 1])
    return path(
        "".join(f"M{left + c * size:g} {top + r * size:g}h{n * size:g}v{size:g}h{-n * size:g}z" for r, c, n in runs),
        tone,
    )


def grid_lines(rows: int, columns: int, size: float, corner: float = 0) -> str:
    """Faint lines between the cells, to count them by."""
    across = (f"M{corner:g} {corner + row * size:g}h{columns * size:g}" for row in range(1, rows))
    down = (f"M{corner + column * size:g} {corner:g}v{rows * size:g}" for column in range(1, columns))
    return path("".join([*across, *down]), "joint")


@lru_cache(maxsize=8192)
def text_width(text: str) -> int:
    """A generous width at `FONT_SIZE`, so that a layout does not depend on anyone's fonts."""

    def ems(character: str) -> float:
        if unicodedata.combining(character):
            return 0
        if character in " .,:;!|'ijlI()[]/":
            return 0.36
        if character in "mwMW@%→←↑↓+=×<>#" or unicodedata.east_asian_width(character) in "WF":
            return 0.92 if ord(character) < 0x2200 else 1.05 if ord(character) < 0x1F000 else 1.3
        return 0.74 if character.isupper() else 0.64 if ord(character) < 0x2000 else 0.95

    return round(FONT_SIZE * sum(map(ems, text)))


def bold_width(text: str) -> float:
    """As `text_width`, for the bold text on a piece. No common font is wider."""

    def ems(character: str) -> float:
        if unicodedata.combining(character):
            return 0
        if character in " .,:;|'ijlI/":
            return 0.4
        if character in "frt!()[]-":
            return 0.5
        if character in "mwMW@%ÆæŒœЖжМШшЩщЮюЫыФф":
            return 1.2
        if ord(character) >= 0x2000:
            return 1.05 if ord(character) < 0x1F000 else 1.3
        return 0.7 if character.isdigit() else 0.72 if character.islower() else 0.85

    return FONT_SIZE * sum(map(ems, text))


def widest(texts: Iterable[str], least: int) -> int:
    """The even width of a piece that holds any of the texts."""
    return max(least, round(max(map(bold_width, texts), default=0) + 4) // 2 * 2)
