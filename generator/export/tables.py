"""A table's cells as the page shows them, and widths for its columns."""

import re
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from generator.export.cascade import StyledNode
from generator.figures.shared.plates import BOLD_WIDTH, WORD
from generator.kinds.shared.drawing import text_width

# Lengths are in pixels, for text of the usual size in a drawing.
LONGEST_UNBROKEN, SHORT_HEADING, ROOM_TO_WRITE = 170, 50, 130


class Widths(NamedTuple):
    least: float
    whole: float  # which keeps the cell on one line


class Needs(NamedTuple):
    """Widths, for each column."""

    least: list[float]
    most: list[float]  # that is of use


class TableCell(NamedTuple):
    phrases: list[str]  # a line ends only between two, unless one is too long. Each has its trailing space
    is_bold: bool = False
    picture: StyledNode | None = None
    column: str = ""  # a heading's name for it, as in `trace(columns=…)`

    @property
    def widths(self) -> Widths:
        scale = BOLD_WIDTH if self.is_bold else 1
        longest = max((text_width(each.rstrip(" ")) for each in self.phrases), default=0)
        picture = float(self.picture.element.get("width", 0)) if self.picture else 0
        least, whole = min(longest, LONGEST_UNBROKEN) * scale, sum(map(text_width, self.phrases)) * scale
        return Widths(max(least, picture), max(whole, picture))


class TableContent(NamedTuple):
    head: list[TableCell]
    rows: list[list[TableCell]]
    numeric: list[bool]
    lines_to_write: int  # in each row, if it is to be filled in by hand

    @property
    def is_blank(self) -> bool:
        return self.lines_to_write > 0

    def only(self, columns: Sequence[int]) -> "TableContent":
        head, *rows = ([row[n] for n in columns] for row in (self.head, *self.rows))
        return TableContent(head, rows, [self.numeric[n] for n in columns], self.lines_to_write)

    def needs(self) -> Needs:
        """A heading may take two lines."""
        least, most = [], []
        for heading, *cells in zip(self.head, *self.rows, strict=True):
            least.append(max(cell.widths.least for cell in (heading, *cells)))
            is_to_fill = self.is_blank and not all(cell.phrases or cell.picture for cell in cells)
            room = 3 * ROOM_TO_WRITE if heading.column == "frontier" else ROOM_TO_WRITE
            wanted = room if is_to_fill else 0.65 * heading.widths.whole
            most.append(max(least[-1], wanted, *(cell.widths.whole for cell in cells)))
        return Needs(least, most)

    def widths(self, room: float) -> list[float]:
        """What is left once each column has its least is shared out, and a long column does not take it all."""
        least, most = self.needs()
        spare, widths = max(0, room - sum(least)), list(least)
        claims = {n: sqrt(most[n] - least[n]) for n in range(len(least)) if most[n] > least[n]}
        for n in sorted(claims, key=claims.__getitem__):
            given = min(most[n] - least[n], spare * claims[n] / sum(claims.values()))
            widths[n], spare = least[n] + given, spare - given
            del claims[n]
        return widths


def read_table(table: StyledNode, for_paper: bool) -> TableContent:
    """On paper, a state is written and not drawn, and the lines are shorter."""
    head, *rows = (list(row.all("th, td")) for row in table.all("tr"))
    cells = [[_cell(cell, for_paper) for cell in row] for row in rows]
    return TableContent(
        [
            TableCell(_phrases(cell.text(), SHORT_HEADING), True, None, cell.element.get("data-column", ""))
            for cell in head
        ],
        [row + [TableCell([])] * (len(head) - len(row)) for row in cells],
        ["number" in cell.classes for cell in head],
        int(table.style.variables.get("--lines", 1 if "blank" in table.classes else 0)),
    )


def _cell(cell: StyledNode, for_paper: bool) -> TableCell:
    picture, text = cell.first("svg"), cell.text(without="svg, .chip")
    if picture and for_paper:
        text = f"{picture.element.get('aria-label', '')} {text}".strip()
    unbroken = LONGEST_UNBROKEN / 2 if for_paper else LONGEST_UNBROKEN
    items = [chip.text() for chip in cell.all(".chip")]
    items = [text, *items] if text else items
    phrases: list[str] = []
    for item in [f"{item}; " for item in items[:-1]] + items[-1:]:
        phrases += _phrases(item, unbroken)
    return TableCell(phrases, cell.element.tag == "th", None if for_paper else picture)


def _phrases(text: str, unbroken: float) -> list[str]:
    """A state is kept apart from the remark that follows it, before it is itself cut."""
    if text_width(text) <= unbroken:
        return [text]
    parts = re.split(r"(?<=: )|(?<= )(?=\()", text)
    return WORD.findall(text) if text in parts else [each for part in parts for each in _phrases(part, unbroken)]
