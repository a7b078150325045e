"""Holds a heuristic against the true distances of a surveyed space."""

from collections import Counter

from msgspec import Struct

from generator.rules.program import Estimate, State
from generator.search.resources import without_collection
from generator.search.space import DEAD, Space

BATCH = 20_000


class Overestimate(Struct, frozen=True):
    state: State
    estimate: int
    true: int


class Jump(Struct, frozen=True):
    """A move across which the estimate falls by more than the move costs."""

    before: State
    after: State
    cost: int
    estimates: tuple[int, int]


class Audit(Struct, frozen=True):
    solvable: int
    overestimates: int
    overestimate: Overestimate | None  # the one nearest a goal
    jumps: int
    jump: Jump | None
    stranded: int  # solvable states from which every route to a goal has a move that raises the estimate
    pairs: Counter[tuple[int, int]]  # true cost and estimate, over the solvable states

    @property
    def admissible(self) -> bool:
        return self.overestimate is None

    @property
    def consistent(self) -> bool:
        return self.admissible and self.jump is None


@without_collection()
def audit(space: Space, estimate: Estimate) -> Audit:
    states = space.states(range(space.size))
    guesses, truths = list(map(estimate, states)), list(map(int, space.cost_left))
    solvable = [number for number, true in enumerate(truths) if true != DEAD]
    too_high = [number for number in solvable if guesses[number] > truths[number]]
    jumps, downhill_into = [], [list[int]() for _ in states]
    for first in range(0, space.size, BATCH):
        for source, target, cost in space.links(range(first, min(first + BATCH, space.size))):
            if guesses[target] <= guesses[source]:
                downhill_into[target].append(source)
                if guesses[source] > guesses[target] + cost:
                    jumps.append((source, target, cost))
    safe = set(pending := list(space.goals))
    while pending:
        fresh = [source for source in downhill_into[pending.pop()] if source not in safe]
        safe.update(fresh)
        pending += fresh
    stranded = sum(number not in safe for number in solvable)

    def nearness(number: int) -> tuple[bool, int, State]:
        return truths[number] == DEAD, truths[number], states[number]

    worst = min(too_high, key=nearness, default=None)
    jump = min(jumps, key=lambda link: (nearness(link[0]), nearness(link[1])), default=None)
    return Audit(
        len(solvable),
        len(too_high),
        None if worst is None else Overestimate(states[worst], guesses[worst], truths[worst]),
        len(jumps),
        jump and Jump(states[jump[0]], states[jump[1]], jump[2], (guesses[jump[0]], guesses[jump[1]])),
        stranded,
        Counter((truths[number], guesses[number]) for number in solvable),
    )
