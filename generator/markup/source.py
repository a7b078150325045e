"""A page's text as it was typed, so that whatever is found in it can be given its line and column."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from generator.diagnostics import Place


class PageText:
    """The part of a file that follows its front matter. Rows are counted from 0 within it."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text, self.first_line = text, first_line
        self.rows = text.split("\n")

    def place(self, row: int, column: int = 0) -> Place:
        return Place(self.first_line + row, column + 1)

    def start_of(self, row: int) -> Place:
        """Where a row's own text starts, after its indent and the marks of quotes."""
        typed = self.rows[row]
        return self.place(row, len(typed) - len(typed.lstrip(" \t\xa0>")))


class Passage:
    """The text of one block, without the indents and marks of the blocks around it."""

    def __init__(self, text: str, page: PageText, first_row: int) -> None:
        self.text, self.page, self.first_row = text, page, first_row

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    @cached_property
    def _columns(self) -> list[int]:
        lines = enumerate(self.text.split("\n"), self.first_row)
        last_row = len(self.page.rows) - 1
        return [max(0, self.page.rows[min(row, last_row)].find(line)) for row, line in lines]

    def place(self, offset: int = 0) -> Place:
        line = bisect_right(self._offsets, offset) - 1
        return self.page.place(self.first_row + line, self._columns[line] + offset - self._offsets[line])
