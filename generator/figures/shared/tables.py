"""A table, as a page shows it and as CSV."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from generator.diagnostics import error, suggest
from generator.figures.shared.paper import PRINTED_WIDTH
from generator.figures.shared.pictures import Picture
from generator.kinds.shared.drawing import text_width
from generator.language import _, number


class Pictured(NamedTuple):
    """A state that the page draws and the CSV writes, and the text that follows it."""

    picture: Picture
    after: str = ""


Value = str | int | Decimal | list[str] | Pictured | None
UNFRAMED_ROWS, LISTED_ROWS, TRACE_ITEMS = 20, 150, 10
# On paper: the pixels round a cell, the size of its text beside a drawing's, and the length past which it may wrap.
PRINTED_PADDING, PRINTED_TEXT_SCALE, UNBROKEN_LENGTH = 10, 0.9, 12
# Much of Europe splits a CSV file on `;`, and then the quotes around a field protect nothing inside it.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@])""")


class TableCell(NamedTuple):
    text: str
    bar: int | None = None  # per cent
    items: Sequence[str] = ()
    picture: Picture | None = None


class Table(Struct):
    """The first column heads each row. Numbers in the `bars` columns are drawn to the scale of their column."""

    columns: list[str]
    rows: list[list[Value]]
    bars: Sequence[int] = ()
    notes: list[str] = []
    listed: int | None = None  # how many rows the page shows; the CSV has them all
    csv_ending: str = ""  # the file's last line, where the rows are not all that there are
    scrolls: bool = False  # within a frame of its own, if it is long
    wraps: bool = False  # its cells are too long to keep to one line
    follows_steps: bool = False  # its rows are a run's steps, from the first
    all_solved: bool = False  # then a narrow screen can do without the outcomes
    keys: Sequence[str] = ()  # what `columns=` calls each column in any language; otherwise its heading
    lines_to_write: int = 0  # in each row of an exercise

    def with_columns(self, wanted: Sequence[str] | None) -> "Table":
        """The first column, which heads the rows, and then those named."""
        if wanted is None:
            return self
        keys = self.keys or self.columns
        chosen = list(dict.fromkeys([0, *map(self._column_named, wanted)]))
        return replace(
            self,
            columns=[self.columns[n] for n in chosen],
            keys=[keys[n] for n in chosen],
            rows=[[row[n] for n in chosen] for row in self.rows],
            bars=[place for place, n in enumerate(chosen) if n in self.bars],
            all_solved=False,
        )

    def _column_named(self, name: str) -> int:
        keys = self.keys or self.columns
        if name in keys:
            return keys.index(name)
        for n, (key, heading) in enumerate(zip(keys, self.columns, strict=True)):
            if name.casefold() in (key.casefold(), heading.casefold()):
                return n
        raise error(f"this table has no column `{name}`", help=suggest(name, keys))

    @property
    def is_framed(self) -> bool:
        return self.scrolls and len(self.rows) > UNFRAMED_ROWS

    @property
    def folds_on_paper(self) -> bool:
        """Whether its columns are too wide for a page. Those of a trace or an exercise share out the width."""
        if self.follows_steps or self.lines_to_write:
            return False
        headings = [[max(heading.split(), key=len, default="") for heading in self.columns]]
        widths = (max(map(_printed_width, column)) for column in zip(*headings, *self.rows[: self.listed], strict=True))
        return sum(width + PRINTED_PADDING for width in widths) > PRINTED_WIDTH

    @property
    def numeric(self) -> list[bool]:
        return [any(isinstance(row[n], int | Decimal) for row in self.rows) for n in range(len(self.columns))]

    @property
    def cells(self) -> list[list[TableCell]]:
        tops = {
            n: max((value for row in self.rows if isinstance(value := row[n], int | Decimal)), default=0)
            for n in self.bars
        }
        return [[_cell(value, tops.get(n)) for n, value in enumerate(row)] for row in self.rows[: self.listed]]

    @property
    def csv(self) -> str:
        """With a byte-order mark, by which spreadsheets know UTF-8."""
        rows: list[Sequence[Value]] = [self.columns, *self.rows]
        if self.csv_ending:
            rows.append([self.csv_ending, *[""] * (len(self.columns) - 1)])
        csv.writer(text := io.StringIO()).writerows(map(_inert, row) for row in rows)
        return "\ufeff" + text.getvalue()


def _cell(value: Value, top: int | Decimal | None) -> TableCell:
    if isinstance(value, list):
        more = (
            [_("+%(count)s more", count=len(value) - TRACE_ITEMS)]
            if len(value) > TRACE_ITEMS + 1
            else value[TRACE_ITEMS:]
        )
        return TableCell("", items=value[:TRACE_ITEMS] + more)
    if isinstance(value, Pictured):
        return TableCell(value.after, picture=value.picture)
    if value is None or isinstance(value, str):
        return TableCell("–" if value is None else value)
    return TableCell(number(value), round(100 * value / top) if top else None)


def _printed_width(value: Value) -> float:
    if isinstance(value, Pictured):
        return value.picture.width + 4
    text = number(value) if isinstance(value, int | Decimal) else str(value or "")
    if len(text) > UNBROKEN_LENGTH:
        text = max([text[:UNBROKEN_LENGTH], *text.split(" ")], key=len)
    return text_width(text) * PRINTED_TEXT_SCALE


def _inert(value: Value) -> Value:
    """A spreadsheet would run text that starts like a formula, wherever its own separator makes a cell begin."""
    if isinstance(value, Pictured):
        value = value.picture.alt + value.after
    text = "; ".join(value) if isinstance(value, list) else value
    return FORMULA_START.sub("'", text) if isinstance(text, str) else text
