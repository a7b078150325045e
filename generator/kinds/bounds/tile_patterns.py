"""Additive pattern databases for sliding tiles.

A group's table holds the fewest moves of its own tiles that bring them home, wherever they and the blank stand.
No move counts for two groups, so the tables add up.
"""

from collections.abc import Sequence

import numpy as np

from generator.kinds.bounds.stored import stored
from generator.kinds.parts.tiles.groups import TileGroup, neighbours
from generator.rules.arrays import Array
from generator.rules.lower_bound import LowerBound

UNSEEN = 255


def table_of(homes: Sequence[int], rows: int, columns: int) -> Array:
    return stored(_build, rows, columns, homes)


def _build(rows: int, columns: int, homes: Sequence[int]) -> Array:
    """Spreads from the goal. An entry's digits are cells: the blank's is the lowest, and the tiles' follow."""
    size = rows * columns
    # Off the board, the blank stays where it is.
    ways = [
        np.array([(near + [cell] * 4)[way] for cell, near in enumerate(neighbours(rows, columns))], np.int32)
        for way in range(4)
    ]
    weights = [size**digit for digit in range(len(homes))]
    # For each placing of the tiles, and each cell, the digit of the tile that is there.
    placings = np.arange(size ** (len(homes) - 1))
    digit_at = np.zeros(len(placings) * size, np.uint8)
    for digit in range(1, len(homes)):
        digit_at[placings * size + placings // weights[digit - 1] % size] = digit
    tile_weights = np.array([0, *weights[1:]], np.int32)

    table = np.full(size ** len(homes), UNSEEN, np.uint8)
    level, moves = np.array([np.dot(homes, weights)], np.int32), 0
    while len(level):
        table[level] = min(moves, UNSEEN - 1)
        following = np.zeros(len(table), bool)
        while len(level):  # the blank wanders among the other tiles for nothing
            blanks, wandered = level % size, []
            for way in ways:
                step = way.take(blanks) - blanks
                beside = level + step
                digits = digit_at.take(beside)
                moved = digits.nonzero()[0]
                following[beside.take(moved) - step.take(moved) * tile_weights.take(digits.take(moved))] = True
                wandered.append(fresh := beside.compress((digits == 0) & (table.take(beside) == UNSEEN)))
                table[fresh] = min(moves, UNSEEN - 1)
            level = np.concatenate(wandered)
        level, moves = following.nonzero()[0].astype(np.int32), moves + 1
        level = level.compress(table.take(level) == UNSEEN)
    table[table == UNSEEN] = 0  # no solvable position has these
    return table


def pattern_bound(views: Sequence[Sequence[TileGroup]], rows: int, columns: int) -> LowerBound:
    size, groups = rows * columns, [group for view in views for group in view]
    tables = [table_of(group.homes, rows, columns) for group in groups]
    # What each cell adds to the number of each group's entry, by the tile that is in it.
    shares = np.zeros((size, size, len(groups)), np.int32)
    for number, group in enumerate(groups):
        for digit, tile in enumerate(group.tiles):
            shares[:, tile, number] = np.array(group.cells) * size**digit

    def bound(states: Array) -> Array:
        entries = shares[0].take(states[:, 0], 0)
        for cell in range(1, size):
            entries += shares[cell].take(states[:, cell], 0)
        moves = np.array([table.take(entries[:, number]) for number, table in enumerate(tables)])
        return np.asarray(moves.reshape(len(views), -1, len(states)).sum(1, np.int16).max(0))

    return LowerBound(bound, effort=size * len(groups) / 500)
