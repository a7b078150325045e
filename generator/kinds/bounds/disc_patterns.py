"""Additive pattern databases for the Towers of Hanoi: a group of discs needs at least the moves that it needs alone."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from generator import limits
from generator.kinds.bounds.stored import stored
from generator.rules.arrays import Array
from generator.rules.lower_bound import LowerBound

UNSEEN = 65_535
# Building a table tries every pair of pegs for each entry.
MOST_MOVES_TRIED = 210_000_000


def disc_bound(goal: Sequence[int], pegs: int, most_entries: int = limits.PATTERN_ENTRIES // 3) -> LowerBound:
    """`goal` has each disc's peg, the smallest first. The largest discs make the largest group."""
    most_entries, size = min(most_entries, MOST_MOVES_TRIED // (pegs * (pegs - 1))), 1
    # With three pegs or fewer, a table has thousands of narrow levels.
    while size < min(len(goal) - 1, 12) and pegs ** (size + 1) <= most_entries:
        size += 1
    groups = [range(max(0, end - size), end) for end in range(len(goal), 0, -size)]
    tables = [stored(_build, tuple(goal[disc] for disc in group), pegs) for group in groups]

    def bound(states: Array) -> Array:
        moves = np.zeros(len(states), np.int64)
        for group, table in zip(groups, tables, strict=True):
            moves += table.take(states[:, group.start : group.stop] @ pegs ** np.arange(len(group)))
        return moves

    return LowerBound(bound)


def _build(goal: Sequence[int], pegs: int) -> Array:
    """Spreads from the goal. An entry's digits are the discs' pegs, the smallest disc's lowest."""
    discs = len(goal)
    weights = np.array([*(pegs**disc for disc in range(discs)), 0], np.int32)
    # For each peg and entry, the top disc, or `discs` if there is none.
    tops = np.zeros((pegs, 1), np.uint8)
    for _ in range(discs):
        tops = np.repeat(tops + 1, pegs, axis=1)
        for peg in range(pegs):
            tops[peg, peg::pegs] = 0
    table = np.full(pegs**discs, UNSEEN, np.uint16)
    level, moves = np.array([np.dot(goal, weights[:-1])], np.int32), 0
    table[level] = 0
    while len(level):
        top, following, moves = tops.take(level, 1), [], moves + 1
        for source, target in permutations(range(pegs), 2):
            legal = (top[source] < top[target]).nonzero()[0]
            after = level.take(legal) + (target - source) * weights.take(top[source].take(legal))
            following.append(fresh := after.compress(table.take(after) == UNSEEN))
            table[fresh] = moves
        level = np.sort(np.concatenate(following))  # neighbours in memory are quicker to read
    table[table == UNSEEN] = 0  # no solvable position has these
    return table
