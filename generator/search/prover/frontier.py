"""The nodes that wait, in levels: each holds those with one value of cost so far plus bound."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from generator.rules.arrays import Array

# What Python takes to hold one group of nodes, beside their values.
GROUP_BYTES = 800


class Nodes(NamedTuple):
    keys: list[Array]  # the states, packed
    costs: Array
    parents: Array

    def take(self, places: Array) -> "Nodes":
        return Nodes([key.take(places) for key in self.keys], self.costs.take(places), self.parents.take(places))

    @property
    def held_bytes(self) -> int:
        return GROUP_BYTES + sum(column.nbytes for column in (*self.keys, self.costs, self.parents))


class Frontier:
    def __init__(self) -> None:
        self._levels: dict[int, list[Nodes]] = {}
        self._totals: list[int] = []  # a heap
        self.held_bytes = 0

    @property
    def lowest(self) -> int | None:
        return self._totals[0] if self._totals else None

    def add(self, nodes: Nodes, totals: Array, largest_group: int) -> int:
        """Returns how many groups the nodes fell into."""
        if not len(totals):
            return 0
        above = totals - totals.min()
        order = above.astype(np.min_scalar_type(above.max())).argsort(kind="stable")  # on few bits, a radix sort
        nodes = nodes._replace(costs=nodes.costs.astype(np.min_scalar_type(-1 - nodes.costs.max())))
        levels = np.split(order, np.diff(above.take(order)).nonzero()[0] + 1)
        for places in levels:
            total = int(totals[places[0]])
            if total not in self._levels:
                self._levels[total] = []
                heappush(self._totals, total)
            for first in range(0, len(places), largest_group):
                self._levels[total].append(group := nodes.take(places[first : first + largest_group]))
                self.held_bytes += group.held_bytes
        return len(levels)

    def take(self, enough: int, fewest: int) -> Nodes:
        """The newest of the lowest level, since they are nearest a goal. Higher levels make up for too few."""
        groups, count, lowest = [], 0, self.lowest
        while self._totals and count < (enough if self.lowest == lowest else fewest):
            level = self._levels[self._totals[0]]
            groups.append(group := level.pop())
            count += len(group.costs)
            self.held_bytes -= group.held_bytes
            if not level:
                del self._levels[heappop(self._totals)]
        keys, costs, parents = zip(*groups, strict=True)
        joined = [np.concatenate(column) for column in zip(*keys, strict=True)]
        return Nodes(joined, np.concatenate(costs, dtype=np.int64), np.concatenate(parents))
