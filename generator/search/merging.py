"""Finds a level's new states by sorting its children in with the last two levels, which needs no table.

Each move leaves sorted keys in long runs, so the sort only merges, and reads memory in order. It is right if no move
leads back by more than one level, as when all can be undone. Otherwise some state is found twice, which is checked.
"""

from typing import NamedTuple

import numpy as np

from generator.rules.arrays import Array
from generator.rules.packed import WORD_BITS, KeyLayout
from generator.search.array_graph import is_first_of_run
from generator.search.state_table import KeyTable

# Larger levels fall out of the processor's cache, and a table is quicker.
MOST_MERGED = 1 << 21


class FoundTwice(Exception):
    pass


class Merged(NamedTuple):
    """Some states and a level's children, in the order of their keys."""

    origins: Array  # where each stood before, the states first
    is_first: Array  # of those with its key
    known: range  # the numbers of the states
    fresh: range  # and of those that are new

    def targets(self) -> Array:
        """The number of each child."""
        numbers = self.origins.compress(self.is_first).astype(np.int32) + self.known.start
        numbers[(numbers >= self.known.stop).nonzero()] = np.arange(self.fresh.start, self.fresh.stop, dtype=np.int32)
        found = np.empty(len(self.origins), np.int32)
        found[self.origins] = numbers.take(self.is_first.cumsum() - 1)
        return found[len(self.known) :]


class Merger:
    def __init__(self, table: KeyTable, layout: KeyLayout, falls: set[int]) -> None:
        """`falls` holds 1 if moves may lead to the level before their own, and 0 if to the same."""
        self.table, self.falls = table, falls
        self.spare_bits = WORD_BITS - layout.bits
        self.level_before = self.level = 0  # where they begin
        self.checked = 1  # how many states there were at the last check

    @property
    def room(self) -> int:
        """For how many children. Each key carries its position in its spare bits."""
        return min(MOST_MERGED, 1 << max(0, self.spare_bits)) - (self.table.size - self.level_before)

    def add_level(self, children: list[Array]) -> Merged:
        table, size = self.table, self.table.size
        known = range(self.level_before if 1 in self.falls else self.level, size if 0 in self.falls else self.level)
        keys = np.concatenate([table.keys[0][known.start : known.stop], *children])
        bits = len(keys).bit_length()
        keys <<= bits
        keys |= np.arange(len(keys), dtype=np.uint64)
        keys.sort(kind="stable")
        origins = (keys & (1 << bits) - 1).view(np.int64)
        keys >>= bits
        is_first = is_first_of_run(keys)
        table.append([keys.compress(is_first & (origins >= len(known)))])
        self.level_before, self.level = self.level, size
        if table.size > 2 * self.checked:
            self._check_one((size + table.size) // 2)
        return Merged(origins, is_first, known, range(size, table.size))

    def _check_one(self, number: int) -> None:
        """A survey that finds states twice might never end, but then in time every new state is an old one."""
        keys, self.checked = self.table.keys[0], self.table.size
        if (keys[:number] == keys[number]).any():
            raise FoundTwice


def check_distinct(keys: Array) -> None:
    if not is_first_of_run(np.sort(keys, kind="stable")).all():
        raise FoundTwice
