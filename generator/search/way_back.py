"""How to search backwards from the goals."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from generator.rules.inverses import Before
from generator.rules.program import Program, State, Step, TooManyDigits
from generator.search.node import Successors


class WayBack(NamedTuple):
    """Every goal, and for any state those that lead to it, with the costs. The steps' move numbers mean nothing."""

    goals: list[State]
    predecessors: Successors
    arrivals: Mapping[State, list[Step]] | None = None  # the same as a table, if there is one
    candidates: Sequence[tuple[Before, ...]] | None = None  # or the formulas that it tries


def by_undoing(program: Program, goals: list[State]) -> WayBack:
    """For a puzzle in which every move can be undone by one move."""
    successors = program.successors
    if program.uniform_cost is not None:
        return WayBack(goals, successors)

    def predecessors(state: State) -> list[Step]:
        neighbours = dict.fromkeys(step[1] for step in successors(state))
        return [(move, before, cost) for before in neighbours for move, to, cost in successors(before) if to == state]

    return WayBack(goals, predecessors)


def by_formulas(program: Program, goals: list[State], candidates: Sequence[tuple[Before, ...]]) -> WayBack:
    """For a puzzle whose moves are arithmetic that can be worked backwards."""
    slots = [f"s[{slot}]" for slot in range(len(program.start))]
    states = "".join(f"({''.join(f'{before},' for before in each)}),".format(*slots) for each in candidates)
    # The source holds only operators, numbers and slots.
    possible, too_large = eval(f"lambda s: [{states}]"), 10**program.unrolled.digits

    def predecessors(state: State) -> list[Step]:
        steps: list[Step] = []
        for before in dict.fromkeys(possible(state)):
            if max(map(abs, before)) >= too_large:
                raise TooManyDigits
            if program.within_bounds(before):
                steps += [(move, before, cost) for move, after, cost in program.successors(before) if after == state]
        return steps

    return WayBack(goals, predecessors, candidates=candidates)


def by_inverting(program: Program, states: Iterable[State]) -> WayBack:
    """For a puzzle whose states can be listed."""
    arrivals: dict[State, list[Step]] = defaultdict(list)
    goals = []
    for state in states:
        if program.is_goal(state):
            goals.append(state)
        for move, child, cost in program.successors(state):
            arrivals[child].append((move, state, cost))
    for steps in arrivals.values():
        steps.sort()
    return WayBack(goals, lambda state: arrivals.get(state, []), arrivals)
