"""Divides a board's tiles into the groups of its pattern databases."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from generator import limits


class TileGroup(NamedTuple):
    """One group. The blank is the first of its `tiles`."""

    tiles: tuple[int, ...]
    homes: tuple[int, ...]  # of each of them, as the table sees the board
    cells: tuple[int, ...]  # what the table calls each cell of the board


def neighbours(rows: int, columns: int) -> list[list[int]]:
    return [
        [
            r * columns + c
            for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
            if 0 <= r < rows and 0 <= c < columns
        ]
        for row in range(rows)
        for column in range(columns)
    ]


def pattern_views(goal: Sequence[int], columns: int) -> list[list[TileGroup]]:
    """Each view has every tile in one group. A mirror that leaves the blank's home in place gives a second."""
    size, blank = len(goal), goal.index(0)
    rows, last = size // columns, columns - 1
    views = [tuple(range(size))]
    if rows == columns:
        places = [divmod(cell, columns) for cell in range(size)]
        mirrors = [c * columns + r for r, c in places], [(last - c) * columns + last - r for r, c in places]
        views += [tuple(mirror) for mirror in mirrors if mirror[blank] == blank][:1]
    groups = [(blank, *group) for group in _groups(rows, columns, blank)]
    return [
        [TileGroup(tuple(goal[cells[home]] for home in homes), homes, cells) for homes in groups] for cells in views
    ]


def _groups(rows: int, columns: int, blank: int) -> list[list[int]]:
    """Tiles hinder their neighbours most, so groups are cut from a path that winds through two rows at a time."""
    size = rows * columns

    def along_path(cell: int) -> tuple[int, int, int]:
        row, column = divmod(cell, columns)
        row = row if 2 * (blank // columns) < rows else rows - 1 - row
        column = column if 2 * (blank % columns) < columns else columns - 1 - column
        return row // 2, -column if row // 2 % 2 else column, row

    path = sorted(set(range(size)) - {blank}, key=along_path)
    count = 2
    while count * size ** (ceil(len(path) / count) + 1) > limits.PATTERN_ENTRIES:
        count += 1
    return [sorted(path[n * len(path) // count : (n + 1) * len(path) // count]) for n in range(count)]
