"""The states that the prover has expanded, each with the cheapest way to it that is known."""

import numpy as np

from generator.rules.arrays import Array
from generator.rules.lower_bound import HOPELESS
from generator.search.prover.frontier import Nodes
from generator.search.state_table import StateTable


class Reached:
    """The start is number 0, and its own parent."""

    def __init__(self, table: StateTable) -> None:
        self.table = table
        self.costs, self.parents = np.empty(0, np.int64), np.empty(0, np.int32)

    @property
    def held_bytes(self) -> int:
        beside_a_key = self.costs.itemsize + self.parents.itemsize
        return self.table.size * (self.table.key_bytes + beside_a_key) + self.table.table.nbytes

    def admit(self, nodes: Nodes) -> Array:
        """The numbers of the states that are new, or cheaper than before, each once."""
        known = self.table.size
        numbers = self.table.add(nodes.keys)
        self.costs, self.parents = (with_room(column, self.table.size) for column in (self.costs, self.parents))
        self.costs[known : self.table.size] = HOPELESS
        better = (nodes.costs < self.costs.take(numbers)).nonzero()[0]
        np.minimum.at(self.costs, numbers.take(better), nodes.costs.take(better))
        better = better.compress(nodes.costs.take(better) == self.costs.take(numbers.take(better)))
        # Of several nodes with one state, the one whose mark stays is kept.
        self.parents[numbers.take(better)] = better
        better = better.compress(self.parents.take(numbers.take(better)) == better)
        admitted = numbers.take(better)
        self.parents[admitted] = nodes.parents.take(better)
        return admitted

    def lead_on(self, numbers: Array, sources: Array, keys: list[Array]) -> Array:
        """The places of the children that are not just their parent's parent again."""
        before = self.parents.take(numbers)
        differs = np.zeros(len(sources), bool)
        for column, key in zip(self.table.keys, keys, strict=True):
            differs |= column.take(before).take(sources) != key
        return differs.nonzero()[0]

    def rows_leading_to(self, number: int) -> Array:
        numbers = [number]
        while numbers[-1]:
            numbers.append(int(self.parents[numbers[-1]]))
        return self.table.rows(np.array(numbers[::-1]))


def with_room(column: Array, needed: int) -> Array:
    if needed <= len(column):
        return column
    grown = np.empty(4 * needed, column.dtype)  # untouched pages cost nothing
    grown[: len(column)] = column
    return grown
