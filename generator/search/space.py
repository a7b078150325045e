"""A surveyed state space, and what follows from its distances. States are numbered level by level, from 0."""

from abc import ABC, abstractmethod
from array import array
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

from generator.rules.program import Program, State
from generator.search.run import Route

Link = tuple[int, int, int]  # source, target, cost
Progress = Callable[[int], None]
DEAD = -1
# Counting loop-free routes through moves that cost nothing has no short cut, so it is given only this many steps.
LOOP_COUNTING_STEPS = 200_000


class Stopped(NamedTuple):
    """A survey that met a limit. `depths` holds the levels that it finished."""

    limit: str
    depths: list[int]


class Space(ABC):
    """`moves_left` and `cost_left` belong to the cheapest route from each state to a goal, of those the shortest."""

    program: Program
    depths: list[int]
    goals: Sequence[int]
    moves_left: Sequence[int]
    cost_left: Sequence[int]

    @abstractmethod
    def states(self, numbers: Sequence[int]) -> list[State]: ...

    @abstractmethod
    def links(self, numbers: Sequence[int]) -> list[Link]:
        """The moves from these states, each state's in move order."""

    @abstractmethod
    def cheapest_links(self, numbers: Sequence[int]) -> list[tuple[int, int]]:
        """Those of the moves that begin a cheapest route to a goal."""

    @abstractmethod
    def dead_ends_among(self, numbers: range) -> int: ...

    @abstractmethod
    def costs_left_among(self, numbers: range) -> Mapping[int, int]:
        """How many of these states have each `cost_left`."""

    @abstractmethod
    def sum_by_distances(self, by_depth: Sequence[int], by_cost_left: Mapping[int, int]) -> "array[int]":
        """For each state, the value for its depth plus the value for its `cost_left`."""

    @abstractmethod
    def numbers_of(self, states: Sequence[State]) -> list[int]:
        """-1 for a state that is not in the space."""

    @abstractmethod
    def link_table(self) -> "tuple[Sequence[int], array[int]] | None":
        """Where each state's moves begin, and all their targets, if those are kept. A move may change nothing."""

    @abstractmethod
    def farthest(self) -> Sequence[int]:
        """The solvable states with the highest `cost_left`."""

    def seen_from(self, number: int, program: Program) -> "Space | None":
        """The part that one state leads to, as a survey from there would find it. None if that is as quick."""
        return None

    def state_rows(self) -> Sequence[Sequence[int]]:
        """Every state, in whatever form is at hand."""
        return self.states(range(self.size))

    @cached_property
    def size(self) -> int:
        return sum(self.depths)

    @property
    def levels(self) -> list[range]:
        return [range(*pair) for pair in pairwise(accumulate(self.depths, initial=0))]

    @cached_property
    def hardest(self) -> tuple[State, int] | None:
        """The start that would cost most, and its number. Of equals the least, so that both surveys agree."""
        numbers = self.farthest()
        return min(zip(self.states(numbers), map(int, numbers), strict=True), default=None)

    @cached_property
    def best_graph(self) -> dict[int, list[int]]:
        """Every state on a cheapest route from the start, with the states that follow it on one."""
        return self._best_moves[0]

    @cached_property
    def _best_moves(self) -> tuple[dict[int, list[int]], dict[tuple[int, int], int]]:
        """`best_graph`, and for each of its links that several moves make, how many do."""
        graph: dict[int, list[int]] = {0: []} if self.goals else {}
        parallel, fresh = {}, list(graph)
        while fresh:
            links, fresh = self.cheapest_links(fresh), []
            for (source, target), moves in Counter(links).items():
                graph[source].append(target)
                if moves > 1:
                    parallel[source, target] = moves
                if target not in graph:
                    graph[target] = []
                    fresh.append(target)
        return graph, parallel

    @cached_property
    def best_route(self) -> Route | None:
        if not self.goals:
            return None
        numbers = [0]
        while left := self.moves_left[numbers[-1]]:
            numbers.append(next(each for each in self.best_graph[numbers[-1]] if self.moves_left[each] == left - 1))
        states = self.states(numbers)
        moves = list(starmap(self.program.move_between, pairwise(states)))
        return Route(states, moves, int(self.cost_left[0]))

    @cached_property
    def best_solutions(self) -> int | None:
        """How many sequences of states are cheapest."""
        return _count_loop_free(self.best_graph) if self._backwards is None else self._count_routes({})

    @cached_property
    def best_move_sequences(self) -> int | None:
        """More than `best_solutions` where two moves have one result. None if a free cycle makes them endless."""
        if self._backwards is None:
            return None
        parallel = self._best_moves[1]
        return self._count_routes(parallel) if parallel else self.best_solutions

    @cached_property
    def _backwards(self) -> list[int] | None:
        """The states of `best_graph`, each after all that follow it. None if it has a cycle."""
        if self.program.uniform_cost:  # with one cost for all moves, the graph was filled in level by level
            return list(reversed(self.best_graph))
        try:
            return list(TopologicalSorter(self.best_graph).static_order())
        except CycleError:
            return None

    def _count_routes(self, parallel: Mapping[tuple[int, int], int]) -> int:
        graph, counts = self.best_graph, dict[int, int]()
        for source in self._backwards or ():
            counts[source] = sum([counts[target] * parallel.get((source, target), 1) for target in graph[source]]) or 1
        return counts.get(0, 0)

    @cached_property
    def reversible(self) -> bool:
        pairs = {(source, target) for source, target, _ in self.links(range(self.size))}
        return all((target, source) in pairs for source, target in pairs)


def _count_loop_free(graph: dict[int, list[int]]) -> int | None:
    found = 0
    route = {0: iter(graph[0])}
    for _ in range(LOOP_COUNTING_STEPS):
        if not route:
            return found
        target = next(route[next(reversed(route))], None)
        if target is None:
            route.popitem()
        elif not graph[target]:
            found += 1
        elif target not in route:
            route[target] = iter(graph[target])
    return None
