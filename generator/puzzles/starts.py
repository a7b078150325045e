"""`start: any`: the states that a block's own start leads to, in the order in which they are drawn."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count

from generator.puzzles.results import Origin, Results
from generator.puzzles.vary import seeded_hash
from generator.rules.program import State, TooManyDigits
from generator.search.space import Space

# Where the space is too large to survey, a start is the end of a random walk of up to this many moves.
LONGEST_WALK = 40


class Starts:
    def __init__(self, own: Results, seed: str) -> None:
        """`own` is the puzzle as it starts where its block says."""
        self.own, self.seed = own, seed

    def at(self, state: State, number: int | None = None) -> Results:
        space = self.own.space
        origin = Origin(space, number) if space and number is not None else None
        return Results(self.own.puzzle.starting_at(state), self.own.watcher, origin)

    def shuffled(self, may_suit: Callable[[Results], bool]) -> Iterator[Results]:
        """`may_suit` is asked once for each distance from the goal, so that most states are never looked at."""
        if not (space := self.own.space):
            return self._walks()
        suitable = [numbers for numbers in self._by_distance.values() if may_suit(self._numbered(space, numbers[0]))]
        numbers = [number for group in suitable for number in group]
        # A puzzle that is already solved is drawn only when there is no other.
        order = sorted(
            (space.moves_left[number] == 0, seeded_hash(self.seed, *map(int, state)), state, number)
            for state, number in zip(space.states(numbers), numbers, strict=True)
        )
        return (self.at(state, number) for _is_solved, _hash, state, number in order)

    def _numbered(self, space: Space, number: int) -> Results:
        return self.at(space.states([number])[0], number)

    @cached_property
    def _by_distance(self) -> dict[tuple[int, int], list[int]]:
        space, groups = self.own.space, dict[tuple[int, int], list[int]]()
        assert space
        for number, distance in enumerate(zip(map(int, space.moves_left), map(int, space.cost_left), strict=True)):
            groups.setdefault(distance, []).append(number)
        return dict(sorted(groups.items()))

    def _walks(self) -> Iterator[Results]:
        """Endless, and with repeats."""
        program = self.own.program
        for attempt in count():
            route = [program.start]
            # The shorter of two lengths, since long walks end at puzzles that take long to judge.
            for step in range(1 + min(seeded_hash(self.seed, "length", attempt, n) % LONGEST_WALK for n in (0, 1))):
                try:
                    onward = [child for _move, child, _cost in program.successors(route[-1]) if child not in route]
                except TooManyDigits:
                    break
                if not onward:
                    break
                route.append(onward[seeded_hash(self.seed, "walk", attempt, step) % len(onward)])
            results = self.at(route[-1])
            results.survey = self.own.survey  # it would only stop at the limit again
            yield results
