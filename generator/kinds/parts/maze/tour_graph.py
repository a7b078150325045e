"""The cells of a tour and the steps between them, and the arguments that show at a glance that there is no tour."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.kinds.shared.boards import Board, Square, shifted
from generator.language import _, sentences


class Tour(NamedTuple):
    board: Board
    start: Square
    is_closed: bool
    neighbours: Mapping[Square, Sequence[Square]]  # of each free cell

    @property
    def length(self) -> int:
        return len(self.neighbours) - (not self.is_closed)


def neighbours_on(board: Board, ways: Sequence[Square], cuts_corners: bool) -> dict[Square, list[Square]]:
    free = dict.fromkeys(cell for cell, sign in board if sign != "#")

    def can_step(cell: Square, way: Square) -> bool:
        passed = [way] if cuts_corners else [way, (way[0], 0), (0, way[1])]
        return all(shifted(cell, each) in free for each in passed)

    return {cell: [shifted(cell, way) for way in ways if can_step(cell, way)] for cell in free}


def why_impossible(tour: Tour) -> str:
    return _cut_off(tour) or _by_colours(tour) or _dead_ends(tour)


def _name(cell: Square) -> str:
    return f"{cell[0] + 1},{cell[1] + 1}"


def _cut_off(tour: Tour) -> str:
    reached, pending = {tour.start}, [tour.start]
    for cell in pending:
        pending += (fresh := [other for other in tour.neighbours[cell] if other not in reached])
        reached.update(fresh)
    lost = next((cell for cell in tour.neighbours if cell not in reached), None)
    return _("No steps lead from the start to the cell %(cell)s.", cell=_name(lost)) if lost else ""


def _by_colours(tour: Tour) -> str:
    def is_as_start(cell: Square) -> bool:
        return sum(cell) % 2 == sum(tour.start) % 2

    if any(is_as_start(cell) == is_as_start(other) for cell, others in tour.neighbours.items() for other in others):
        return ""
    counts = Counter(map(is_as_start, tour.neighbours))
    if counts[True] - counts[False] in ((0,) if tour.is_closed else (0, 1)):
        return ""
    return sentences(
        _("Colour the board like a chessboard. Every step changes colour."),
        _("So a closed tour needs as many cells of the start's colour as of the other.")
        if tour.is_closed
        else _("So a tour needs as many cells of the start's colour as of the other, or one more."),
        _("This board has %(same)s and %(other)s.", same=counts[True], other=counts[False]),
    )


def _dead_ends(tour: Tour) -> str:
    ends = [cell for cell, others in tour.neighbours.items() if len(others) == 1]
    if tour.is_closed and ends and tour.length > 2:
        return _("The cell %(cell)s has only one neighbour, and a closed tour needs two.", cell=_name(ends[0]))
    ends = [cell for cell in ends if cell != tour.start]
    if len(ends) < 2:
        return ""
    return _(
        "The cells %(one)s and %(other)s each have only one neighbour, so a tour would have to end on both.",
        one=_name(ends[0]),
        other=_name(ends[1]),
    )
