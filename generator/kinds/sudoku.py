"""Sudoku, of 4×4, 6×6 or 9×9 cells."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from generator.diagnostics import Place, counted, error
from generator.fields.field import Field, Keys
from generator.kinds.scenes.number_grid import number_grid
from generator.kinds.shared.boards import Square, row_text
from generator.kinds.shared.constraint_fields import RULE_KEYS
from generator.kinds.shared.kind import Kind, PuzzleModel, of_constraints
from generator.language import _
from generator.rules.constraints.spec import Declaration, Different, constraint_rules

# By the side of the board, the rows and the columns of a box.
BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
EMPTY = ".0_·・□"
# What is typed between cells and boxes. Box-drawing characters count too.
SEPARATOR = re.compile(r"[\s,|+=!\-—–─-╿\[\]]")
HELP = "write each cell as a digit, or as `.` if it is empty"


class TypedDigit(NamedTuple):
    given: str
    row: Field
    offset: int

    @property
    def place(self) -> Place:
        return self.row.locate(self.offset, row_text(self.row))


def translate(keys: Keys) -> PuzzleModel:
    board = _read_board(keys["board"])
    side = len(board)
    names = {(row, column): f"r{row + 1}c{column + 1}" for row, column in product(range(side), repeat=2)}
    givens = {name: int(board[r][c].given) for (r, c), name in names.items() if board[r][c].given}
    units = list(_units(side))
    _check_givens(board, [cells for _reason, cells in units])
    if len(givens) == len(names):
        raise keys["board"].error("this board has no empty cell", HELP)
    rows = [[names[row, column] for column in range(side)] for row in range(side)]
    rules = constraint_rules(
        [Declaration(name, list(range(1, side + 1))) for name in names.values() if name not in givens],
        givens,
        define={"cell": str(rows).replace("'", "")},
        different=[Different([names[cell] for cell in cells], reason) for reason, cells in units],
        show=" / ".join("".join(f"{{{name}}}" for name in row) for row in rows),
        blank=".",
        reported=list(names.values()),
    )
    grid = partial(number_grid, givens=[[cell.given for cell in row] for row in board], box=BOXES[side], names=names)
    return PuzzleModel(
        rules,
        goal_text=_("Fill the grid so that every row, column and box holds 1 to %(side)s.", side=side),
        description=_("A cell is named for its row and column: r2c3 is in row 2, column 3."),
        scene=of_constraints(partial(grid, small=True)) if side == min(BOXES) else None,
        board=of_constraints(grid),
    )


def _read_board(field: Field) -> list[list[TypedDigit]]:
    is_folded = isinstance(field.content, str) and field.style != "|" and "/" not in field.content
    rows = [cells for row in ([field] if is_folded else field.rows()) if (cells := list(_cells(row)))]
    if len(rows) == 1 and (side := next((side for side in BOXES if side * side == len(rows[0])), 0)):
        rows = [rows[0][first : first + side] for first in range(0, side * side, side)]
    if len(rows) not in BOXES:
        found = f"{len(rows[0])} cells" if len(rows) == 1 else f"{len(rows)} rows"
        help = "a Sudoku has 4, 6 or 9 rows, or 16, 36 or 81 cells in one line; an empty cell is `.`, and never a dash"
        raise field.error(f"this board has {found}", help)
    for cells in rows:
        if len(cells) != len(rows):
            message = f"this row has {counted(len(cells), 'cell')}, and the board has {len(rows)} rows"
            raise error(message, cells[0].place, f"{HELP}; a space or a dash is no cell")
        for cell in cells:
            if int(cell.given or 0) > len(rows):
                raise error(f"`{cell.given}` is too large for this board", cell.place, f"use 1 to {len(rows)}")
    return rows


def _cells(row: Field) -> Iterator[TypedDigit]:
    for offset, typed in enumerate(row_text(row)):
        # An editor may have made one sign of three dots.
        for character in unicodedata.normalize("NFKC", typed):
            if character in EMPTY or character in "123456789":
                yield TypedDigit("" if character in EMPTY else character, row, offset)
            elif not SEPARATOR.match(character):
                raise error(f"`{typed}` has no meaning on this board", TypedDigit("", row, offset).place, HELP)


def _units(side: int) -> Iterator[tuple[str, list[Square]]]:
    """Each row, column and box, after the reason that it gives."""
    for n in range(side):
        yield _("already in row %(row)s", row=n + 1), [(n, column) for column in range(side)]
    for n in range(side):
        yield _("already in column %(column)s", column=n + 1), [(row, n) for row in range(side)]
    tall, wide = BOXES[side]
    for top, left in product(range(0, side, tall), range(0, side, wide)):
        yield _("already in its box"), list(product(range(top, top + tall), range(left, left + wide)))


def _check_givens(board: list[list[TypedDigit]], units: list[list[Square]]) -> None:
    for (row, column), (other_row, other_column) in (pair for cells in units for pair in combinations(cells, 2)):
        first, second = board[row][column], board[other_row][other_column]
        if first.given and first.given == second.given:
            message = f"this `{second.given}` clashes with the one in row {row + 1}, column {column + 1}"
            raise error(message, second.place, "a row, a column and a box hold each digit once; check both cells")


EXAMPLE = """\
board: |
  1 . . .
  . . 3 .
  . 4 . .
  . . . 2
"""
KIND = Kind(("board",), RULE_KEYS, translate, EXAMPLE, has_moves=False)
