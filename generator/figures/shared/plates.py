"""Sets a drawing between its title and its legend, as an SVG file that stands alone."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from math import ceil
from typing import Any, NamedTuple

from generator.css_colours import Colour, read_colour
from generator.kinds.shared.drawing import FONT_SIZE, text_width
from generator.stylesheets import without_variables

MARGIN, GAP = 14, 10
LINE_HEIGHT = 1.35
TITLE_SIZE = 15
# The words around a drawing are set this wide at least, and at most.
NARROWEST, WIDEST = 380, 900
KEY_WIDTH, KEY_HEIGHT = 20, 15
# A line may end after a space, or between two Japanese characters unless a full stop or the like comes next.
WORD = re.compile(r"[^ \u3000-\u9fff\uff00-\uffef]+ *|.[、。」）ー]* *")
BOLD_WIDTH = 1.1


class Block(NamedTuple):
    """SVG that lies to the right of and below the origin."""

    markup: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({round(x, 1):g} {round(y, 1):g})">{self.markup}</g>'


class Pen(NamedTuple):
    """How some text is written."""

    colour: str
    size: float = FONT_SIZE
    is_bold: bool = False
    look: str = ""  # a class, by which dark mode gives it another colour

    def width_of(self, text: str) -> float:
        return _width(text) * self.size / FONT_SIZE * (BOLD_WIDTH if self.is_bold else 1)

    def lines(self, words: Iterable[str], room: float) -> list[str]:
        lines, used = [""], 0.0
        for word in self._cut_to_fit(words, room):
            if lines[-1] and used + self.width_of(word.rstrip()) > room:
                lines, used = [*lines, ""], 0
            lines[-1] += word
            used += self.width_of(word)
        return [line.strip() for line in lines if line.strip()]

    def _cut_to_fit(self, words: Iterable[str], room: float) -> Iterator[str]:
        for word in words:
            if self.width_of(word.rstrip()) <= room:
                yield word
            elif len(parts := WORD.findall(word)) > 1:
                yield from self._cut_to_fit(parts, room)
            else:
                yield from word

    def write(self, text: str, room: float = WIDEST, anchor: str = "start") -> Block:
        return self.write_lines(self.lines([text], room), anchor)

    def write_lines(self, lines: Sequence[str], anchor: str = "start") -> Block:
        width, pitch = max(map(self.width_of, lines), default=0), round(self.size * LINE_HEIGHT)
        x = {"start": 0, "middle": width / 2, "end": width}[anchor]
        looks = f' class="{self.look}"' if self.look else ""
        looks += f' fill="{self.colour}" font-size="{self.size:g}" text-anchor="{anchor}"'
        looks += ' font-weight="700"' if self.is_bold else ""
        texts = (
            f'<text x="{x:.1f}" y="{n * pitch + self.size:g}">{escape(line)}</text>' for n, line in enumerate(lines)
        )
        return Block(f"<g{looks}>{''.join(texts)}</g>", width, len(lines) * pitch)


_width = lru_cache(maxsize=4096)(text_width)


class Palette:
    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables
        self.ink, self.faint = Pen(self["ink"], look="ink"), Pen(self["muted"], look="faint")

    def __getitem__(self, name: str) -> str:
        """The colour of one of the variables of `colours.css`."""
        return (read_colour(without_variables(f"var(--{name})", self._variables)) or Colour("none")).hex


def beside(blocks: Sequence[Block], gap: float = GAP, down: float = 0.5) -> Block:
    """`down` is 0 to line up their tops, and 1 their bottoms."""
    height, x, parts = max((block.height for block in blocks), default=0), 0.0, []
    for block in blocks:
        parts.append(block.at(x, (height - block.height) * down))
        x += block.width + gap
    return Block("".join(parts), max(0, x - gap), height)


def stacked(blocks: Sequence[Block], gap: float = GAP, across: float = 0.5) -> Block:
    """`across` is 0 to line up their left sides, and 1 their right sides."""
    width, y, parts = max((block.width for block in blocks), default=0), 0.0, []
    for block in (block for block in blocks if block.height):
        parts.append(block.at((width - block.width) * across, y))
        y += block.height + gap
    return Block("".join(parts), width, max(0, y - gap))


def flowed(blocks: Iterable[Block], room: float, gap: float = GAP, row_gap: float = GAP) -> Block:
    """In rows, like words."""
    rows: list[list[Block]] = [[]]
    for block in blocks:
        if rows[-1] and sum(each.width + gap for each in rows[-1]) + block.width > room:
            rows.append([])
        rows[-1].append(block)
    return stacked([beside(row, gap) for row in rows], row_gap, across=0)


def key(swatch: str, sign: str, meaning: str, palette: Palette) -> Block:
    """An entry of a legend. The `swatch` fills `KEY_WIDTH` by `KEY_HEIGHT`."""
    if sign:
        written = palette.faint._replace(size=11).write(sign, anchor="middle")
        swatch += written.at((KEY_WIDTH - written.width) / 2, 0.5)
    return beside([Block(swatch, KEY_WIDTH, KEY_HEIGHT), palette.faint.write(meaning, NARROWEST)], gap=6)


def plate(title: str, drawing: Block, legend: Sequence[Block], caption: str, palette: Palette) -> dict[str, Any]:
    """What `figures/plate.svg` shows."""
    room = min(WIDEST, max(NARROWEST, drawing.width))
    heading = palette.ink._replace(size=TITLE_SIZE, is_bold=True).write(title, room)
    notes = stacked([flowed(legend, room, 8, 5), palette.faint.write(caption, room)], 6, across=0)
    width, top = max(heading.width, drawing.width, notes.width), MARGIN + heading.height + GAP
    left, bottom = MARGIN + round((width - drawing.width) / 2), top + drawing.height
    return {
        "title": title,
        "caption": caption,
        "width": ceil(width + 2 * MARGIN),
        "height": ceil(bottom + (GAP + notes.height if notes.height else 0) + MARGIN),
        "ground": palette["card"],
        "view": f"{left} {top:g} {round(drawing.width)} {round(drawing.height)}",
        "words": heading.at(MARGIN, MARGIN) + notes.at(MARGIN, bottom + GAP),
        "drawing": drawing.at(left, top),
    }
