"""A space in Python's own lists, surveyed a level at a time."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush

from generator.rules.program import Program, State, TooManyDigits
from generator.search.resources import NODE_OVERHEAD
from generator.search.space import DEAD, Link, Space


class PlainSpace(Space):
    def __init__(self, program: Program) -> None:
        self.program = program
        self.found = self.level = [program.start]
        self.numbers = {program.start: 0}
        self.depths = []
        self.offsets, self.targets = array("q", [0]), array("i")
        self.costs: list[int] = []

    def expand_level(self, most_states: int, room: int) -> str | None:
        """Returns the limit that stopped it, if one did."""
        found, numbers, offsets, targets = self.found, self.numbers, self.offsets, self.targets
        successors, weighted = self.program.successors, self.program.uniform_cost is None
        self.depths.append(len(self.level))
        known = count = len(found)
        most_links, most_held = room * NODE_OVERHEAD, min(most_states, room)
        try:
            for state in self.level[:]:
                for _, child, cost in successors(state):
                    targets.append(target := numbers.setdefault(child, count))
                    if target == count:
                        found.append(child)
                        count += 1
                    if weighted:
                        self.costs.append(cost)
                offsets.append(links := len(targets))
                if count > most_held or links > most_links:
                    return "states" if count > most_states else "memory"
        except TooManyDigits:
            return "digits"
        self.level = found[known:]
        return None

    def measure(self) -> None:
        """Dijkstra's algorithm, backwards from all the goals."""
        is_goal, size, uniform = self.program.is_goal, len(self.found), self.program.uniform_cost
        self.goals = [number for number, state in enumerate(self.found) if is_goal(state)]
        self.moves_left = moves_left = [DEAD] * size
        self.cost_left = cost_left = [DEAD] * size
        if not self.goals:
            return
        arrivals: list[list[tuple[int, int]]] = [[] for _ in range(size)]
        for source in range(size):
            for link in range(self.offsets[source], self.offsets[source + 1]):
                arrivals[self.targets[link]].append((source, self.costs[link] if uniform is None else uniform))
        waiting = [(0, 0, goal) for goal in self.goals]
        while waiting:
            cost, moves, number = heappop(waiting)
            if moves_left[number] == DEAD:
                cost_left[number], moves_left[number] = cost, moves
                for source, price in arrivals[number]:
                    if moves_left[source] == DEAD:
                        heappush(waiting, (cost + price, moves + 1, source))

    def states(self, numbers: Sequence[int]) -> list[State]:
        return [self.found[number] for number in numbers]

    def links(self, numbers: Sequence[int]) -> list[Link]:
        uniform = self.program.uniform_cost
        return [
            (source, self.targets[link], self.costs[link] if uniform is None else uniform)
            for source in numbers
            for link in range(self.offsets[source], self.offsets[source + 1])
        ]

    def cheapest_links(self, numbers: Sequence[int]) -> list[tuple[int, int]]:
        left = self.cost_left
        return [
            (source, target)
            for source, target, cost in self.links(numbers)
            if self.moves_left[source] and left[target] != DEAD and left[target] + cost == left[source]
        ]

    def dead_ends_among(self, numbers: range) -> int:
        return self.moves_left[numbers.start : numbers.stop].count(DEAD)

    def costs_left_among(self, numbers: range) -> Mapping[int, int]:
        return Counter(self.cost_left[numbers.start : numbers.stop])

    def sum_by_distances(self, by_depth: Sequence[int], by_cost_left: Mapping[int, int]) -> "array[int]":
        costs, levels = self.cost_left, zip(by_depth, self.levels, strict=True)
        return array("i", [value + by_cost_left[costs[number]] for value, level in levels for number in level])

    def numbers_of(self, states: Sequence[State]) -> list[int]:
        return [self.numbers.get(state, -1) for state in states]

    def link_table(self) -> "tuple[Sequence[int], array[int]]":
        return self.offsets, self.targets

    def farthest(self) -> Sequence[int]:
        most = max(0, max(self.cost_left))
        return [number for number, cost in enumerate(self.cost_left) if cost == most]
