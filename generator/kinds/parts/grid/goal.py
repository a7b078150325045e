"""The goal of a `grid`: a board, or how many of some pieces remain. And the slips that would put it out of reach."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from generator.diagnostics import ContentError, Diagnostic, counted
from generator.fields.field import Field, spelled
from generator.kinds.parts.grid.board import ANYTHING, EMPTY, SIGNS, GridBoard, TypedCell, read_grid
from generator.kinds.parts.grid.patterns import Pattern, no_such_piece
from generator.names import KnownNames

SHAPE_HELP = "give the goal the board's shape, with `?` for anything; or count the pieces that remain: `goal: {o: 1}`"
COUNTED = re.compile(r"(\S+) *[:：=] *(\d+)")


class Goal(Struct, frozen=True):
    """It has either `cells` or `counts`."""

    where: Field
    cells: list[str] = []
    counts: dict[str, int] = {}

    def range_of(self, piece: str, size: int) -> tuple[int, int]:
        """The fewest and the most of a piece that a goal can have, on a board of this size."""
        if self.cells:
            return self.cells.count(piece), self.cells.count(piece) + self.cells.count(ANYTHING)
        return (self.counts[piece],) * 2 if piece in self.counts else (0, size - sum(self.counts.values()))


def read_goal(written: Field, board: GridBoard, possible: Sequence[str]) -> Goal:
    known = KnownNames(possible)

    def piece(text: str, where: Field) -> str:
        if (found := known.find(SIGNS.get(text, text))) is None:
            raise no_such_piece(text, where.place, possible)
        return found

    if pairs := _piece_counts(written):
        counts: dict[str, int] = {}
        for name, count in pairs:
            if piece(name.text(), name) in counts:
                raise name.error(f"`{name.text()}` is counted twice", "keep one of them")
            counts[piece(name.text(), name)] = count.integer()
        if sum(counts.values()) > len(board.cells):
            raise written.error(f"the board has only {len(board.cells)} cells", "count the pieces that are to remain")
        return Goal(written, counts=counts)
    if isinstance(written.content, str) and spelled(written.content) == "reversed":
        return Goal(written, _reversed(written, board))
    goal = read_grid(written, [each for each in possible if each != EMPTY])
    cells = _on_the_board(goal, board, written)
    return Goal(written, [cell.text if cell.text == ANYTHING else piece(cell.text, cell.where) for cell in cells])


def _piece_counts(written: Field) -> list[tuple[Field, Field]]:
    """Each piece and its number, if that is how the goal is given."""
    if isinstance(written.content, dict):
        if not written.content:
            raise written.error("this goal counts nothing", SHAPE_HELP)
        return [(count.key, count) for count in written.content.values() if count.key]
    if isinstance(written.content, list):
        are_counts = all(isinstance(item.content, dict) for item in written.content)
        return [pair for item in written.content for pair in _piece_counts(item)] if are_counts else []
    found = COUNTED.fullmatch(text := written.content.strip())
    return [(written.part(found[1], 0, text), written.part(found[2], found.start(2), text))] if found else []


def _reversed(written: Field, board: GridBoard) -> list[str]:
    missing = [[number < 0 for number in row] for row in board.layout]
    if missing != [row[::-1] for row in reversed(missing)]:
        raise written.error("this board has another shape when it is turned round", "write the goal out")
    return board.start[::-1]


def _on_the_board(goal: GridBoard, board: GridBoard, written: Field) -> list[TypedCell]:
    """The goal's cells in the board's order. A `?` may stand where there is no cell."""
    sizes = [(len(each.rows), max(map(len, each.rows))) for each in (goal, board)]
    if sizes[0] != sizes[1] or goal.staggered != board.staggered:
        own, wanted = (
            counted(columns, "cell") if rows == 1 else f"{rows} rows of {columns}" for rows, columns in sizes
        )
        message = f"the goal has {own}, and the board has {wanted}" if own != wanted else "the goal has another shape"
        raise written.error(message, SHAPE_HELP)
    for square, cell in goal.cells.items():
        if square not in board.cells and cell.text != ANYTHING:
            raise cell.where.error("the board has no cell here", "write `#`, as the board does")
    for square, number in board.numbers.items():
        if square not in goal.cells:
            message = f"the goal has no cell {board.names[number]}, and the board has"
            raise goal.rows[square[0]][0].where.error(message, "write `_` for an empty cell, or `?` for anything")
    return [goal.cells[square] for square in board.cells]


def gains(pattern: Pattern, piece: str) -> tuple[int, int]:
    """The least and the most by which a move changes the number of a piece."""
    covered = sum(pattern.before[at] == ANYTHING for at in pattern.changed) - len(pattern.carried)
    change = pattern.after.count(piece) - pattern.before.count(piece)
    return change - covered, change


def doubts(goal: Goal, board: GridBoard, patterns: Sequence[Pattern], possible: Sequence[str]) -> list[Diagnostic]:
    """A slip in a goal or a pattern mostly shows in the number of some piece."""
    pieces = sorted(possible, key=lambda piece: piece == EMPTY)
    found = (doubt for piece in pieces for doubt in _miscounts(piece, goal, board, patterns))
    return list(next(found, ContentError()).diagnostics)


def _miscounts(piece: str, goal: Goal, board: GridBoard, patterns: Sequence[Pattern]) -> Iterator[ContentError]:
    count, (fewest, most) = board.start.count(piece), goal.range_of(piece, len(board.cells))
    changes = [gains(pattern, piece) for pattern in patterns]
    can_fall, can_rise = any(least < 0 for least, _most in changes), any(most > 0 for _least, most in changes)
    if (count < fewest and not can_rise) or (count > most and not can_fall):
        wanted = f"needs {fewest}, and no move adds" if count < fewest else f"has room for {most}, and no move takes"
        yield goal.where.error(
            f"the board has {count} `{piece}`, the goal {wanted} one", "check the goal and the moves"
        )
    for pattern, (least, greatest) in zip(patterns, changes, strict=True):
        if not can_rise and count + greatest < fewest:
            message = f"this move takes away a `{piece}` that the goal needs, and no move puts it back"
        elif not can_fall and count + least > most:
            message = f"this move adds a `{piece}` that the goal has no room for, and no move takes it away"
        else:
            continue
        yield pattern.field.error(f"there is no solution, and {message}", "check the cells after the arrow")
