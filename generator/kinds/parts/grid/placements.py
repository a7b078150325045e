"""The directions of a `grid`, and every place on its board where each pattern can be laid."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator import limits
from generator.fields.field import Field
from generator.kinds.parts.grid.board import (
    ANYTHING,
    GridBoard,
)
from generator.kinds.parts.grid.patterns import Pattern
from generator.kinds.shared.boards import DOWN, LEFT, RIGHT, UP, Square

STRAIGHT = {"right": [RIGHT], "left": [LEFT], "down": [DOWN], "up": [UP], "both": [RIGHT, LEFT]}
SQUARE_WAYS = {**STRAIGHT, "all": [RIGHT, LEFT, DOWN, UP], "diagonal": [(1, 1), (1, -1), (-1, 1), (-1, -1)]}
# Between staggered rows, a column is half a cell.
STAGGERED_WAYS = {
    "right": [(0, 2)],
    "left": [(0, -2)],
    "down": [(1, -1), (1, 1)],
    "up": [(-1, -1), (-1, 1)],
    "both": [(0, 2), (0, -2)],
    "all": [(0, 2), (0, -2), (1, -1), (1, 1), (-1, -1), (-1, 1)],
}


class Placed(NamedTuple):
    """A pattern, and for each place where it is tried, the numbers of the cells under it."""

    pattern: Pattern
    places: list[tuple[int, ...]]


def read_directions(field: Field | None, board: GridBoard) -> list[Square]:
    ways = STAGGERED_WAYS if board.staggered else SQUARE_WAYS
    if field is None:
        return ways["right"]
    items = [item for item in field.items() if item.text() != "and"]
    if not items:
        raise field.error("`directions` names none", "write `all`, or remove it")
    return list(dict.fromkeys(way for item in items for way in ways[item.choice(ways, "direction")]))


def placements(patterns: Sequence[Pattern], board: GridBoard, ways: Sequence[Square]) -> list[Placed]:
    """Two that do the same to the same cells are one move. It goes by the name of the one that is not turned round."""
    places: list[list[tuple[int, ...]]] = [[] for _pattern in patterns]
    effects, fitting = set[object](), set[int]()
    for way in ways:
        for number, pattern in enumerate(patterns):
            for cells in _laid(pattern, board, way):
                fitting.add(number)
                if (effect := _effect(pattern, cells)) not in effects:
                    effects.add(effect)
                    places[number].append(cells)
            if len(effects) > limits.UNROLLED_MOVES:
                message = f"these moves fit the board in more places than the limit of {limits.UNROLLED_MOVES:,}"
                raise pattern.field.error(message, "use fewer patterns, or a smaller board")
    for number, pattern in enumerate(patterns):
        if number not in fitting:
            help = "shorten it" if len(ways) > 2 else "shorten it, or let it turn with `directions: all`"
            raise pattern.field.error("this pattern fits nowhere on the board", help)
    by_first_cell = [sorted(each, key=lambda cells: cells[0]) for each in places]
    return [Placed(*pair) for pair in zip(patterns, by_first_cell, strict=True) if pair[1]]


def _laid(pattern: Pattern, board: GridBoard, way: Square) -> Iterator[tuple[int, ...]]:
    """Its rows run that way, so one of several rows is turned, and never mirrored."""
    down, across = way
    steps = [divmod(at, pattern.width) for at in range(len(pattern.before))]
    for row, column in board.cells:
        squares = [(row + c * down + r * across, column + c * across - r * down) for r, c in steps]
        if all(square in board.numbers for square in squares):
            yield tuple(board.numbers[square] for square in squares)


def _effect(pattern: Pattern, cells: Sequence[int]) -> frozenset[tuple[int, str, str | int]]:
    after = [cells[pattern.carried[at]] if at in pattern.carried else text for at, text in enumerate(pattern.after)]
    touched = zip(cells, pattern.before, after, strict=True)
    return frozenset(each for each in touched if each[1:] != (ANYTHING, ANYTHING))


def can_all_be_undone(moves: Sequence[Placed]) -> bool:
    effects = {_effect(pattern, cells) for pattern, places in moves for cells in places}
    return all(frozenset((cell, new, old) for cell, old, new in effect) in effects for effect in effects)
