"""Where a breadth-first run in NumPy gets its states from: the rules, or a survey."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from generator.rules.arrays import Array, ArrayProgram, Block
from generator.rules.program import Program
from generator.search.array_graph import ranges
from generator.search.space import Space
from generator.search.state_table import Packing, table_for

# The children of a batch hold at most about this many values.
VALUES_PER_BATCH = 1 << 25
LARGEST_BATCH = 1 << 14


class Children(NamedTuple):
    """Those of a batch of states, in the order of generation."""

    parents: Array  # places in the batch
    states: Array


class NumberedStates(Protocol):
    """States by number. The start is 0."""

    batch: int  # how many to expand at once

    @property
    def count(self) -> int: ...

    def goals(self, states: Array) -> Array:
        """Whether each is a goal."""

    def children(self, states: Array) -> Children:
        """Those of moves that change nothing may be among them."""


class StatesByRules:
    """Makes each move, and numbers the states as they come."""

    def __init__(self, program: Program, packing: Packing) -> None:
        self.code, self.table = ArrayProgram(program, packing.span), table_for(len(program.start), packing)
        self.batch = max(1, min(LARGEST_BATCH, VALUES_PER_BATCH // (self.table.width * len(program.moves))))
        start = np.zeros((1, self.table.width), self.table.packing.lane)
        start[0, : len(program.start)] = program.start
        self.table.add(self.table.pack(start))

    @property
    def count(self) -> int:
        return self.table.size

    def goals(self, states: Array) -> Array:
        return self.code.goals(self.table.rows(states))

    def children(self, states: Array) -> Children:
        table, rows = self.table, self.table.rows(states)
        blocks = (len(rows) and self.code.steps(rows)) or [Block(np.zeros(0, np.intp), rows[:0], 0)]
        parents = np.concatenate([block.sources for block in blocks])
        children = table.add(table.pack(np.concatenate([block.children for block in blocks])))
        order = parents.astype(np.uint16).argsort(kind="stable")  # on 16 bits, a radix sort
        return Children(parents.take(order), children.take(order))


class StatesBySurvey:
    """Follows the links that a survey has stored, so that no move is made and no state hashed again."""

    batch = LARGEST_BATCH

    def __init__(self, space: Space, offsets: Sequence[int], targets: Sequence[int]) -> None:
        self.count, self._offsets, self._targets = space.size, np.asarray(offsets), np.asarray(targets)
        self._is_goal = np.zeros(space.size, bool)
        self._is_goal[np.asarray(space.goals, np.intp)] = True

    def goals(self, states: Array) -> Array:
        return self._is_goal.take(states)

    def children(self, states: Array) -> Children:
        firsts = self._offsets.take(states).astype(np.intp)
        degrees = self._offsets[1:].take(states).astype(np.intp) - firsts
        return Children(np.arange(len(states)).repeat(degrees), self._targets.take(ranges(firsts, degrees)))
