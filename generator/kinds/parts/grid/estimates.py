"""What can be known of a `grid` without a search: how many moves it must take, and whether parity forbids it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.kinds.parts.grid.board import ANYTHING, EMPTY, GridBoard
from generator.kinds.parts.grid.goal import Goal, gains
from generator.kinds.parts.grid.placements import Placed
from generator.kinds.shared.boards import Square
from generator.rules.spec import Literal


class Estimates(NamedTuple):
    heuristics: dict[str, str]
    let: dict[str, Literal]


class CountEstimate(NamedTuple):
    """An estimate from the number of one piece. It is exact if every move changes that alike, as in peg solitaire."""

    estimate: str
    is_exact: bool


def estimates(goal: Goal, board: GridBoard, moves: Sequence[Placed], possible: Sequence[str]) -> Estimates:
    """Each is an amount that is 0 at a goal, over the most that one move takes from it. So each is consistent."""
    counts = list(_by_count(goal, board, moves, possible))
    exact = [count.estimate for count in counts if count.is_exact][:1]
    by_count = exact or [count.estimate for count in counts]
    if not goal.cells:
        return Estimates({"distance": _highest(by_count)}, {})
    wrong = f'sum(held != wanted for held, wanted in zip(cells, target) if wanted != "{ANYTHING}")'
    misplaced = _rounded_up(wrong, max(len(pattern.changed) for pattern, _places in moves))
    if exact:
        return Estimates({"distance": exact[0], "misplaced": misplaced}, {})
    away = [{piece: _steps_home(square, piece, goal, board) for piece in possible} for square in board.cells]
    nearer = max(_most_gained(move, cells, away) for move in moves for cells in move.places)
    if nearer <= 0:
        return Estimates({"distance": _highest([misplaced, *by_count]), "misplaced": misplaced}, {})
    steps = _rounded_up("sum(steps[index(pieces, held)] for steps, held in zip(away, cells))", nearer)
    let: dict[str, Literal] = {"away": [list(steps.values()) for steps in away]}
    return Estimates({"distance": _highest([steps, misplaced, *by_count]), "misplaced": misplaced}, let)


def _rounded_up(amount: str, step: int) -> str:
    return amount if step == 1 else f"({amount} + {step - 1}) // {step}"


def _highest(amounts: Sequence[str]) -> str:
    if len(amounts) > 1:
        return f"max({', '.join(amounts)})"
    return amounts[0] if amounts else "0"


def _by_count(
    goal: Goal, board: GridBoard, moves: Sequence[Placed], possible: Sequence[str]
) -> Iterator[CountEstimate]:
    for piece in possible:
        fewest, most = goal.range_of(piece, len(board.cells))
        changes = {change for pattern, _places in moves for change in gains(pattern, piece)}
        step = max(map(abs, changes))
        if step and fewest == most and (piece != EMPTY or piece in goal.counts):
            yield CountEstimate(_rounded_up(f"abs(count(cells, {piece!r}) - {fewest})", step), len(changes) == 1)


def _steps_home(square: Square, piece: str, goal: Goal, board: GridBoard) -> int:
    """To the nearest cell where the goal allows the piece."""

    def steps(other: Square) -> int:
        down, across = abs(square[0] - other[0]), abs(square[1] - other[1])
        return max(down, (down + across) // 2) if board.staggered else down + across

    homes = (home for home, wanted in zip(board.cells, goal.cells, strict=True) if wanted in (piece, ANYTHING))
    return 0 if piece == EMPTY else min(map(steps, homes), default=0)


def _most_gained(move: Placed, cells: Sequence[int], away: Sequence[Mapping[str, int]]) -> int:
    """The most steps by which a move here brings the pieces nearer to their homes."""
    pattern, total = move.pattern, 0
    for end, start in pattern.carried.items():
        total += max(steps - away[cells[end]][piece] for piece, steps in away[cells[start]].items())
    for at in pattern.changed:
        steps, old, new = away[cells[at]], pattern.before[at], pattern.after[at]
        if at not in pattern.carried.values():
            total += max(steps.values()) if old == ANYTHING else steps[old]
        total -= 0 if new == ANYTHING else steps[new]
    return total


def parity_forbids(goal: Goal, board: GridBoard, moves: Sequence[Placed], possible: Sequence[str]) -> bool:
    """Whether no choice of moves, legal or not, switches just what must be switched.

    Each “this cell holds that piece” is a bit, and a move switches some bits. This is Gaussian elimination on them.
    """
    if not goal.cells or any(pattern.before[at] == ANYTHING for pattern, _places in moves for at in pattern.changed):
        return False
    numbers = {piece: number for number, piece in enumerate(possible)}

    def switched(cell: int, old: str, new: str) -> int:
        if goal.cells[cell] == ANYTHING:
            return 0
        return (1 << numbers[old] ^ 1 << numbers[new]) << cell * len(possible)

    basis: dict[int, int] = {}

    def reduced(bits: int) -> int:
        while bits.bit_length() in basis:
            bits ^= basis[bits.bit_length()]
        return bits

    for pattern, places in moves:
        for cells in places:
            bits = sum(switched(cells[at], pattern.before[at], pattern.after[at]) for at in pattern.changed)
            if rest := reduced(bits):
                basis[rest.bit_length()] = rest
    return bool(reduced(sum(map(switched, range(len(board.start)), board.start, goal.cells))))
