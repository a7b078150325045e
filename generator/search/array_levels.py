"""Breadth-first search of a wide space, in NumPy. It leaves the log that the plain loops would, only sooner."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from generator.diagnostics import ContentError
from generator.rules.arrays import Array, ArrayProgram, Block
from generator.rules.program import TooManyDigits
from generator.search.log import REPEAT, WAITING
from generator.search.node import Node
from generator.search.search import Search
from generator.search.state_table import Packing, table_for

# The children of a batch hold at most about this many values.
VALUES_PER_BATCH = 1 << 25


class LeftToPlainLoop(Exception):
    """A rule failed or memory ran out somewhere in a batch, and only the plain loop can say at which node."""


class Waiting(NamedTuple):
    """Nodes in the order of the queue."""

    numbers: Array
    states: Array  # by their numbers in the table


class ArrayLevels:
    def __init__(self, search: Search, packing: Packing) -> None:
        self.search, self.log, self.program = search, search.log, search.program
        self.code = ArrayProgram(self.program, packing.span)
        self.table = table_for(len(self.program.start), packing)
        self.batch = max(1, min(1 << 14, VALUES_PER_BATCH // (self.table.width * len(self.program.moves))))
        self.nodes = {self.log.plant(self.program.start, None, False): Node(0, self.program.start)}

    def goals(self) -> Iterator[Node]:
        start = np.zeros((1, self.table.width), self.table.packing.lane)
        start[0, : len(self.program.start)] = self.program.start
        level, depth = Waiting(np.zeros(1, np.int64), self.table.add(self.table.pack(start))), 0
        while len(level.numbers):
            following = []
            for first in range(0, len(level.numbers), self.batch):
                batch = Waiting(*(column[first : first + self.batch] for column in level))
                visits_left = self.search.most_visits - len(self.log.taken)
                if visits_left:
                    goals, children = self._visit(Waiting(*(column[:visits_left] for column in batch)), depth)
                    yield from map(self._node, goals.tolist())
                    following.append(children)
                if visits_left < len(batch.numbers):
                    raise self.search.out_of_visits()
            level, depth = Waiting(*map(np.concatenate, zip(*following, strict=True))), depth + 1

    def _visit(self, batch: Waiting, depth: int) -> tuple[Array, Waiting]:
        """Returns the goals among the nodes, and the kept children of the others."""
        log, rows = self.log, self.table.rows(batch.states)
        try:
            is_goal = self.code.goals(rows)
            if is_goal.any() and not self.search.strategy.method.exhaustive:
                is_goal = is_goal[: is_goal.argmax() + 1]
            expanded = (~is_goal).nonzero()[0]
            parents, states, is_new = self._children(rows.take(expanded, 0), batch.states.take(expanded))
        except (ContentError, TooManyDigits):
            raise LeftToPlainLoop from None
        kept = np.bincount(parents[is_new], minlength=len(expanded)).cumsum()
        most_waiting = int((log.waiting + kept - expanded - 1).max(initial=0))
        if most_waiting + depth >= self.search.room:
            raise LeftToPlainLoop
        children = Waiting(len(log.fates) + is_new.nonzero()[0], states[is_new])
        _extend(log.taken, batch.numbers[: len(is_goal)])
        _extend(log.expanded, batch.numbers.take(expanded))
        _extend(log.first_child, len(log.fates) + parents.searchsorted(np.arange(len(expanded))))
        log.fates += np.where(is_new, WAITING, REPEAT).astype(np.uint8).tobytes()
        log.kept += len(children.numbers)
        log.max_frontier = max(log.max_frontier, most_waiting)
        return batch.numbers.take(is_goal.nonzero()[0]), children

    def _children(self, rows: Array, parent_states: Array) -> tuple[Array, Array, Array]:
        """For each child, in the order of generation: its parent's row, its state, and whether that is new."""
        table, known = self.table, self.table.size
        blocks = (len(rows) and self.code.steps(rows)) or [Block(np.zeros(0, np.intp), rows[:0], 0)]
        parents = np.concatenate([block.sources for block in blocks])
        states = table.add(table.pack(np.concatenate([block.children for block in blocks])))
        order = parents.astype(np.uint16).argsort(kind="stable")  # on 16 bits, a radix sort
        order = order.compress((states != parent_states.take(parents)).take(order))  # a move changes something
        parents, states = parents.take(order), states.take(order)
        fresh = (states >= known).nonzero()[0]
        firsts = np.full(table.size - known, len(states))
        np.minimum.at(firsts, states.take(fresh) - known, fresh)
        is_new = np.zeros(len(states), bool)
        is_new[firsts] = True
        return parents, states, is_new

    def _node(self, number: int) -> Node:
        """Only goals and their ancestors are made into nodes."""
        log, missing = self.log, []
        while number not in self.nodes:
            expansion = bisect_right(log.first_child, number) - 1
            missing.append((number, number - log.first_child[expansion]))
            number = log.expanded[expansion]
        node = self.nodes[number]
        for number, position in reversed(missing):
            move, state, cost = self.program.successors(node.state)[position]
            self.nodes[number] = node = Node(number, state, node, move, node.g + cost, node.depth + 1)
        return node


def _extend(column: "array[int]", values: Array) -> None:
    column.frombytes(values.astype(np.uint64).tobytes())
