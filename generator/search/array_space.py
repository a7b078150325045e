"""A large space once it is surveyed, with its distances in arrays."""

from array import array
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from generator.rules.arrays import Array, narrowest
from generator.rules.program import Program, State
from generator.search.array_graph import ArrayGraph, distinct
from generator.search.space import Link, Space
from generator.search.state_table import KeyTable


class ArraySpace(Space):
    def __init__(self, program: Program, graph: ArrayGraph, depths: list[int], moves: Array, costs: Array) -> None:
        self.program, self.graph, self.depths = program, graph, depths
        self.moves, self.costs = moves, costs
        self.moves_left, self.cost_left = moves, costs  # type: ignore[assignment]
        self.goals = array("q", (moves == 0).nonzero()[0].astype(np.int64).tobytes())

    def states(self, numbers: Sequence[int]) -> list[State]:
        return list(map(tuple, self.graph.rows(np.asarray(numbers, np.intp)).tolist()))

    def state_rows(self) -> Sequence[Sequence[int]]:
        return self.graph.rows(slice(self.size))  # type: ignore[return-value]

    def seen_from(self, number: int, program: Program) -> Space | None:
        """Only the levels and the numbers are new: no move is made again, and no distance changes."""
        if not self.graph.stored:
            return None
        is_reached, levels = np.zeros(self.size, bool), [np.array([number], np.int32)]
        while len(levels[-1]):
            is_reached[levels[-1]] = True
            targets = self.graph.links_of(levels[-1]).targets
            levels.append(distinct(targets.compress(~is_reached.take(targets))))
        order, depths = np.concatenate(levels), [len(level) for level in levels[:-1]]
        return ArraySpace(program, self.graph.part(order), depths, self.moves.take(order), self.costs.take(order))

    def _priced(self, numbers: Sequence[int]) -> Iterator[tuple[Array, Array, Array]]:
        for sources, targets, costs in self.graph.links(np.asarray(numbers, np.intp)):
            if costs is None:
                costs = np.full(len(sources), self.program.uniform_cost, narrowest(0, self.program.uniform_cost or 0))
            yield sources, targets, costs

    def links(self, numbers: Sequence[int]) -> list[Link]:
        return [
            link for columns in self._priced(numbers) for link in zip(*(each.tolist() for each in columns), strict=True)
        ]

    def cheapest_links(self, numbers: Sequence[int]) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        for sources, targets, costs in self._priced(numbers):
            beyond = self.costs.take(targets)
            tight = (beyond >= 0) & (self.costs.take(sources) - beyond == costs) & (self.moves.take(sources) > 0)
            found += zip(sources[tight].tolist(), targets[tight].tolist(), strict=True)
        return found

    def dead_ends_among(self, numbers: range) -> int:
        return int(np.count_nonzero(self.moves[numbers.start : numbers.stop] < 0))

    def costs_left_among(self, numbers: range) -> Mapping[int, int]:
        costs, counts = np.unique(self.costs[numbers.start : numbers.stop], return_counts=True)
        return dict(zip(costs.tolist(), counts.tolist(), strict=True))

    def sum_by_distances(self, by_depth: Sequence[int], by_cost_left: Mapping[int, int]) -> "array[int]":
        costs = sorted(by_cost_left)
        places = np.array(costs, self.costs.dtype).searchsorted(self.costs)
        sums = np.array(by_depth, np.int32).repeat(self.depths)
        sums += np.array([by_cost_left[cost] for cost in costs], np.int32).take(places)
        return array("i", sums.tobytes())

    def numbers_of(self, states: Sequence[State]) -> list[int]:
        """The space's own table may be gone, so its states are looked for in a table of the wanted ones."""
        graph, layout = self.graph, self.graph.code.layout
        values = np.array(states, object if layout.kind is np.int64 else None)
        lows, highs = np.array(graph.code.bounds.slots).T
        fits = ((values >= lows) & (values <= highs)).all(axis=1)
        wanted = KeyTable(layout.words)
        places = wanted.add(layout.pack(values[fits]))
        by_place = np.full(wanted.size, -1)
        for span in graph.spans(0, self.size):
            found = wanted.find(graph.keys(span))
            by_place[found[found >= 0]] = (found >= 0).nonzero()[0] + span.start
        numbers = np.full(len(states), -1)
        numbers[fits] = by_place.take(places)
        return list(numbers.tolist())

    def link_table(self) -> "tuple[Sequence[int], array[int]] | None":
        stored = self.graph.stored
        return (stored.offsets, stored.targets) if stored else None

    def farthest(self) -> Sequence[int]:
        return (self.costs == max(0, self.costs.max())).nonzero()[0]  # type: ignore[no-any-return]
