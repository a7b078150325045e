"""Reading boards of characters, and the geometry of their cells."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from math import isqrt
from string import ascii_lowercase

from msgspec import Struct

from generator.diagnostics import ContentError, counted, error
from generator.fields.field import Field
from generator.language import _

Square = tuple[int, int]
UP, DOWN, LEFT, RIGHT = DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))
SPACED_ROW = re.compile(r" *\S(?: \S)* *")


def direction_names() -> list[str]:
    return [_("up"), _("down"), _("left"), _("right")]


def column_name(column: int) -> str:
    return ascii_lowercase[column % 26] * (column // 26 + 1)


def shifted(cell: Square, by: Square, times: int = 1) -> Square:
    return cell[0] + by[0] * times, cell[1] + by[1] * times


def connected(start: Square, cells: Collection[Square]) -> dict[Square, int]:
    """The cells that can be walked to, each with its number of steps."""
    steps, pending = {start: 0}, [start]
    for cell in pending:
        for neighbour in (shifted(cell, by) for by in DIRECTIONS):
            if neighbour in cells and neighbour not in steps:
                steps[neighbour] = steps[cell] + 1
                pending.append(neighbour)
    return steps


def area(cells: Collection[Square], size: int, margin: int = 0) -> list[int]:
    """The box around some cells, as x, y, width and height."""
    rows, columns = zip(*cells, strict=True)
    top, left = min(rows), min(columns)
    return [margin + left * size, margin + top * size, (max(columns) - left + 1) * size, (max(rows) - top + 1) * size]


class Board(Struct, frozen=True):
    rows: list[str]
    fields: list[Field]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return max(map(len, self.rows))

    def __iter__(self) -> Iterator[tuple[Square, str]]:
        return (((r, c), character) for r, row in enumerate(self.rows) for c, character in enumerate(row))

    def where(self, characters: str) -> list[Square]:
        pattern = re.compile(f"[{re.escape(characters)}]")
        return [(r, found.start()) for r, row in enumerate(self.rows) for found in pattern.finditer(row)]

    def pieces(self, background: str) -> dict[str, list[Square]]:
        found: dict[str, list[Square]] = {}
        for cell, character in self:
            if character not in background:
                found.setdefault(character, []).append(cell)
        return found

    def error(self, cell: Square, message: str, help: str) -> ContentError:
        row, column = cell
        if len(self.fields) < self.height:
            row, column = 0, row * self.width + column
            return error(message, self.fields[0].locate(column, "".join(self.rows)), help)
        return error(message, self.fields[row].locate(column, self.rows[row]), help)

    def only(self, characters: str, what: str) -> Square:
        found = self.where(characters)
        if len(found) != 1:
            message = f"the board has {len(found) or 'no'} {what}"
            raise self.error(found[1] if found else (0, 0), message, f"mark exactly one cell with `{characters[0]}`")
        return found[0]


def read_board(
    field: Field, allowed: Callable[[str], bool], legend: str, most: int, ragged: bool = False, square: bool = False
) -> Board:
    """Unless rows may be `ragged`, a space may set every cell apart. With `square`, one line may fill a square."""
    fields = field.rows()
    rows = [unicodedata.normalize("NFKC", row_text(row)) for row in fields]
    if not ragged and all(SPACED_ROW.fullmatch(row) for row in rows):
        rows = ["".join(row.split()) for row in rows]
    elif square and len(rows) == 1 and len({len(part) for part in rows[0].split()}) == 1:
        rows = rows[0].split()
    if square and len(rows) == 1 and (side := isqrt(len(rows[0]))) ** 2 == len(rows[0]) and side > 2:
        rows = [rows[0][first : first + side] for first in range(0, side * side, side)]
    if not any(rows):
        raise field.error("this board is empty", "give it a row for each line")
    board = Board(rows, fields)
    if board.height * board.width > most:
        raise field.error(f"this board passes the limit of {most:,} cells", "use a smaller one")
    for character in dict.fromkeys("".join(rows)):
        if not allowed(character):
            raise board.error(
                board.where(character)[0],
                f"{'a space' if character == ' ' else f'`{character}`'} has no meaning on this board",
                legend,
            )
    if not ragged:
        check_rectangular(rows, fields)
    return board


def check_rectangular(rows: list[str] | list[list[Field]], fields: list[Field]) -> None:
    for row, field in zip(rows, fields, strict=False):
        if len(row) != len(rows[0]):
            raise field.error(
                f"this row has {counted(len(row), 'cell')}, and the first has {len(rows[0])}",
                "make all rows equally long",
            )


def row_text(row: Field) -> str:
    return row.content if isinstance(row.content, str) else "".join(cell.text() for cell in row.items())
