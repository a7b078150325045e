"""Breadth-first search of a wide space, in NumPy. It leaves the log that the plain loops would, only sooner."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from generator.diagnostics import ContentError
from generator.rules.arrays import Array
from generator.rules.program import TooManyDigits
from generator.search.log import REPEAT, WAITING
from generator.search.node import Node
from generator.search.numbered_states import NumberedStates
from generator.search.search import Search

UNREACHED = np.iinfo(np.int64).max


class LeftToPlainLoop(Exception):
    """A rule failed or memory ran out somewhere in a batch, and only the plain loop can say at which node."""


class Waiting(NamedTuple):
    """Nodes in the order of the queue."""

    numbers: Array
    states: Array  # by their numbers


class ArrayLevels:
    def __init__(self, search: Search, states: NumberedStates) -> None:
        self.search, self.log, self.program, self.states = search, search.log, search.program, states
        self.nodes = {self.log.plant(self.program.start, None, False): Node(0, self.program.start)}
        self.by_node = array("i", [0])  # the number of each one's state
        self._first_nodes = np.zeros(1, np.int64)  # by state: the node that first had it, or `UNREACHED`

    def goals(self) -> Iterator[Node]:
        level, depth, size = Waiting(np.zeros(1, np.int64), np.zeros(1, np.intp)), 0, self.states.batch
        while len(level.numbers):
            following = []
            for first in range(0, len(level.numbers), size):
                batch = Waiting(*(column[first : first + size] for column in level))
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
        log = self.log
        try:
            is_goal = self.states.goals(batch.states)
            if is_goal.any() and not self.search.strategy.method.exhaustive:
                is_goal = is_goal[: is_goal.argmax() + 1]
            expanded = (~is_goal).nonzero()[0]
            parents, states, is_new = self._children(batch.states.take(expanded))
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
        self.by_node.frombytes(states.astype("i").tobytes())
        log.kept += len(children.numbers)
        log.max_frontier = max(log.max_frontier, most_waiting)
        return batch.numbers.take(is_goal.nonzero()[0]), children

    def _children(self, batch: Array) -> tuple[Array, Array, Array]:
        """For each child, in the order of generation: its parent's place, its state, and whether that is new."""
        parents, states = self.states.children(batch)
        is_move = states != batch.take(parents)  # a move changes something
        parents, states = parents.compress(is_move), states.compress(is_move)
        if self.states.count > len(self._first_nodes):
            self._first_nodes = np.append(self._first_nodes, np.full(self.states.count, UNREACHED))
        numbers = np.arange(len(self.log.fates), len(self.log.fates) + len(states))
        np.minimum.at(self._first_nodes, states, numbers)
        return parents, states, self._first_nodes.take(states) == numbers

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
    column.frombytes(values.astype(np.int64, copy=False).data.cast("B"))
