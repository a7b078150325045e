"""Pictures as plain shapes. Wherever a number may stand, so may an expression of the rule language, as a string.

That is how one picture serves both the build and the browser. A `tone` is a class that the style sheet colours.
"""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import NamedTuple

from generator.rules.spec import Literal, verbatim

Amount = int | float | str
FONT_SIZE = 12
PALETTE = 8


class Sprite(NamedTuple):
    """Shapes that change together. A filmstrip highlights the sprites that a move changed."""

    shapes: str
    when: str = ""
    unknown: str = ""  # drawn in the goal's picture, if the goal leaves this sprite open
    piece: int | None = None  # a player picks this piece up by these shapes, and the moves' gestures name it so


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    background: str
    sprites: Sequence[Sprite]
    let: Mapping[str, Literal] = field(default_factory=dict)
    trail: str = ""  # an expression for the [x, y] that a route is drawn through
    taps_in_any_order: bool = False  # all but the last
    places: Sequence[Area] = ()  # where a player can put a piece, or tap. The moves' gestures name them by number
    cell: float = 0  # how far one step is, where pieces move on a grid
    seats: Sequence[Sequence[tuple[float, float]]] = ()  # at each bank, the middle of each traveller who is aboard


def _amount(amount: Amount) -> str:
    return f"{{{amount}}}" if isinstance(amount, str) else f"{amount:g}"


def rect(x: Amount, y: Amount, width: Amount, height: Amount, tone: str, radius: float = 0) -> str:
    corner = f' rx="{radius:g}"' if radius else ""
    return (
        f'<rect class="{tone}" x="{_amount(x)}" y="{_amount(y)}" width="{_amount(width)}" '
        f'height="{_amount(height)}"{corner}/>'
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


def placed(x: Amount, y: Amount, shapes: str) -> str:
    """Shapes that were drawn around the origin, moved to a point."""
    return f'<g transform="translate({_amount(x)} {_amount(y)})">{shapes}</g>'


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


def widest(texts: Iterable[str], least: int) -> int:
    """The even width of a box that holds any of the texts."""
    return max(least, (max(map(text_width, texts), default=0) + 6) // 2 * 2)
