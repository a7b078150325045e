"""The board of a `grid`: its cells as they were typed, where each lies, and what it is called."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from generator import limits
from generator.diagnostics import ContentError, counted, display_width, error
from generator.fields.field import CHARACTER, Field
from generator.kinds.shared.boards import Square, column_name
from generator.names import KnownNames, check_spellings

EMPTY, NO_CELL, ANYTHING = "_", "#", "?"
SIGNS = {".": EMPTY, "·": EMPTY, "・": EMPTY}
CELL = re.compile(r"[^\s,，、|\[\]]+")
RAGGED_HELP = "write `#` where there is no cell; or centre the rows in a `|` block, as for a cross or a triangle"
LOST_HELP = "write the board as a `|` block, or put it in quotes; a comment goes on a line of its own, above the key"


class TypedCell(NamedTuple):
    """`field` is its row, of whose text it starts at `offset`."""

    text: str
    field: Field
    offset: int = 0

    @property
    def where(self) -> Field:
        return self.field.part(self.text, self.offset, str(self.field.content))


Rows = list[list[TypedCell]]


class GridBoard(Struct, frozen=True, dict=True):
    """Where rows are `staggered`, as in a triangle, a column is half a cell wide."""

    rows: Rows
    squares: list[list[Square]]  # in the shape of `rows`
    staggered: bool

    @cached_property
    def cells(self) -> dict[Square, TypedCell]:
        """Row by row, which is their order in a state."""
        placed = (pair for rows in zip(self.squares, self.rows, strict=True) for pair in zip(*rows, strict=True))
        return {square: cell for square, cell in placed if cell.text != NO_CELL}

    @cached_property
    def numbers(self) -> dict[Square, int]:
        return {square: number for number, square in enumerate(self.cells)}

    @cached_property
    def start(self) -> list[str]:
        return [cell.text for cell in self.cells.values()]

    @cached_property
    def pieces(self) -> list[str]:
        return [piece for piece in dict.fromkeys(self.start) if piece != EMPTY]

    @property
    def is_numbered(self) -> bool:
        return self.staggered or len(self.rows) == 1

    @cached_property
    def names(self) -> list[str]:
        if self.is_numbered:
            return [str(number + 1) for number in self.numbers.values()]
        return [f"{column_name(column)}{row + 1}" for row, column in self.cells]

    @property
    def layout(self) -> list[list[int]]:
        """Each row's cells by number, with -1 where there is none."""
        width = max(column for row in self.squares for _row, column in row) + 1
        rows = self.squares if self.staggered else [[(r, c) for c in range(width)] for r in range(len(self.rows))]
        return [[self.numbers.get(square, -1) for square in row] for row in rows]


def read_grid(field: Field, pieces: Collection[str] = ()) -> GridBoard:
    """Without the `pieces` of another board, this one says what they are."""
    lines = _lines(field, pieces)
    if sum(len(str(line.content)) for line in lines) > 100 * limits.PIECE_BOARD_CELLS:
        raise field.error(f"this board passes the limit of {limits.PIECE_BOARD_CELLS} cells", "use a smaller one")
    rows = [row for row in split_rows(lines, pieces) if row]
    if sum(map(len, rows)) > limits.PIECE_BOARD_CELLS:
        raise field.error(f"this board passes the limit of {limits.PIECE_BOARD_CELLS} cells", "use a smaller one")
    if all(cell.text == NO_CELL for row in rows for cell in row):
        raise field.error("this board has no cells", "write its pieces, with `_` for an empty cell")
    return _laid_out(rows)


def read_start(field: Field) -> GridBoard:
    board = read_grid(field)
    firsts = {cell.text: cell for cell in reversed(board.cells.values())}
    if ANYTHING in firsts:
        raise firsts[ANYTHING].where.error("`?` is for a goal or a move", "write a piece, or `_` for an empty cell")
    if len(board.pieces) > limits.PIECES:
        raise field.error(f"this board passes the limit of {limits.PIECES} different pieces", "use fewer")
    check_spellings({piece: firsts[piece].where.place for piece in board.pieces})
    return board


def _lines(field: Field, pieces: Collection[str]) -> list[Field]:
    refuse_lost_cells(field, pieces)
    lines = field.rows()
    if field.style == "flow" and _is_one_row(lines):
        lines = [field]
    return [line if isinstance(line.content, str) else _joined(line) for line in lines]


def _is_one_row(items: Sequence[Field]) -> bool:
    """`[F, _, T]` and `[frog, _, toad]`, unlike `[F T, _ _]` and `[FT_, _TF]`."""
    texts = [item.content for item in items if isinstance(item.content, str) and " " not in item.content]
    return len(texts) == len(items) and not any(len(text) > 1 and set(text) & set("_.#") for text in texts)


def _joined(row: Field) -> Field:
    text = " ".join(cell.text() for cell in row.items())
    return row.part(text, 0, text)


def refuse_lost_cells(field: Field, pieces: Collection[str]) -> None:
    """Outside a `|` block, YAML drops a `#` and the cells after it as a comment."""
    if field.style == "|" or field.source.path:
        return
    lines, first = field.source.lines, (field.key or field).start[0]
    last = field.end[0] if isinstance(field.content, str) or field.style else field.end[0] - 1
    for number in range(first, min(last + 1, len(lines))):
        line = re.sub(r"""'[^']*'|"[^"]*\"""", lambda found: "x" * len(found[0]), lines[number])
        if comment := re.search(r"(?:^|(?<=[\s\[,]))#.*", line):
            known = {*pieces, *CELL.findall(line[: comment.start()]), "->"}
            if all(len(word) == 1 or word in known or "#" in word or "_" in word for word in comment[0].split()):
                place = field.source.place(number, comment.start())
                raise error("YAML reads this `#` as the start of a comment, and would drop cells", place, LOST_HELP)


def split_rows(lines: Sequence[Field], pieces: Collection[str]) -> Rows:
    """Spaces may be left out where every piece is one character."""
    rows = [[_cell(found, line) for found in CELL.finditer(str(line.content))] for line in lines]
    are_short = all(re.fullmatch(CHARACTER, piece) for piece in pieces)
    is_unspaced = all(len(row) <= 1 for row in rows)
    known = KnownNames(pieces)

    def parts(cell: TypedCell) -> list[TypedCell]:
        letters = [_cell(found, cell.field, cell.offset) for found in re.finditer(CHARACTER, cell.text)]
        are_cells = all(each.text in (EMPTY, NO_CELL, ANYTHING) or known.find(each.text) for each in letters)
        return letters if are_short and (is_unspaced or are_cells) else [cell]

    return [[part for cell in row for part in parts(cell)] for row in rows]


def _cell(found: re.Match[str], line: Field, offset: int = 0) -> TypedCell:
    text = "".join(map(_narrow, unicodedata.normalize("NFC", found[0])))
    return TypedCell(SIGNS.get(text, text), line, offset + found.start())


def _narrow(character: str) -> str:
    """`Ｆ` is `F`, and `…` is what an editor makes of three dots. But `①` and `²` are pieces as they stand."""
    is_widened = character == "…" or unicodedata.east_asian_width(character) == "F"
    return unicodedata.normalize("NFKC", character) if is_widened else character


def _laid_out(rows: Rows) -> GridBoard:
    """Rows of different lengths must be centred, since otherwise a cell may just have been left out."""
    widest = max(rows, key=len)
    shortfalls = [len(widest) - len(row) for row in rows]
    staggered = len(rows) > 2 and all(abs(upper - lower) == 1 for upper, lower in pairwise(shortfalls))
    short = [(row, shortfall) for row, shortfall in zip(rows, shortfalls, strict=True) if shortfall]
    if short and not any(_is_centred(row, widest) for row, _shortfall in short):
        raise _ragged(rows)
    for row, shortfall in zip(rows, shortfalls, strict=True):
        if short and not (_is_centred(row, widest) and (staggered or shortfall % 2 == 0)):
            raise row[0].where.error("this row does not line up with the others", RAGGED_HELP)
    squares = [
        [(r, shortfall + 2 * c if staggered else shortfall // 2 + c) for c in range(len(row))]
        for r, (row, shortfall) in enumerate(zip(rows, shortfalls, strict=True))
    ]
    return GridBoard(rows, squares, staggered)


def _ragged(rows: Rows) -> ContentError:
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count)
    odd = next(row for row in rows if len(row) != usual)
    return odd[0].where.error(f"this row has {counted(len(odd), 'cell')}, and another has {usual}", RAGGED_HELP)


def _is_centred(row: list[TypedCell], widest: list[TypedCell]) -> bool:
    def middle(cells: list[TypedCell]) -> int:
        """In halves of a column."""
        text = str(cells[0].field.content)
        return 2 * cells[0].offset + display_width(text.strip())

    return abs(middle(row) - middle(widest)) < (1 if len(row) == len(widest) or row[0].offset == 0 else 2)
