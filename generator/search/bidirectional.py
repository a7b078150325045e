"""Uniform-cost search from both ends at once, until no better meeting is possible."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from generator.rules.program import Program, State, Step, TooManyDigits
from generator.rules.spec import INFINITY
from generator.search.explore import in_order, nodes_that_fit
from generator.search.record import (
    REPEAT,
    SERIAL,
    VISITED,
    WAITING,
    WITHDRAWN,
    Expand,
    G,
    Root,
    Run,
    Waiting,
    lineage,
)
from generator.search.strategy import Limits, Strategy


class WayBack(NamedTuple):
    """Every goal, and for any state those that lead to it, with the costs. The steps' move numbers mean nothing."""

    goals: list[State]
    predecessors: Expand


def by_undoing(program: Program, goals: list[State]) -> WayBack:
    """For a puzzle in which every move can be undone by one move."""
    successors = program.successors
    if program.uniform_cost is not None:
        return WayBack(goals, successors)

    def predecessors(state: State) -> list[Step]:
        neighbours = dict.fromkeys(step[1] for step in successors(state))
        return [(move, before, cost) for before in neighbours for move, to, cost in successors(before) if to == state]

    return WayBack(goals, predecessors)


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
    return WayBack(goals, arrivals.__getitem__)


class _Side(NamedTuple):
    expand: Expand
    frontier: list[Waiting]
    cheapest: dict[State, Waiting]


def meet_in_the_middle(program: Program, strategy: Strategy, limits: Limits, run: Run, way_back: WayBack) -> None:
    log, fates = run.log, run.log.fates
    run.backward = way_back.predecessors
    forward, backward = (
        _Side(in_order(steps, program, strategy), [], {}) for steps in (program.successors, run.backward)
    )
    for side, states in ((forward, [program.start]), (backward, way_back.goals)):
        for state in states:
            side.cheapest[state] = (0, 0, log.plant(Root(state, 0, None, side is backward)), state, None, -1, 0, 0, 0)
            side.frontier.append(side.cheapest[state])
    meeting = program.start if program.start in backward.cheapest else None
    best_cost = 0 if meeting else INFINITY
    most_held = nodes_that_fit(program, limits.visits, Limits.visits)
    ahead, behind, note_fate = forward.frontier, backward.frontier, fates.append
    visited, expanded, waiting, largest = 0, 0, len(fates), len(fates)

    while ahead and behind and ahead[0][G] + behind[0][G] < best_cost:
        (expand, frontier, cheapest), opposite = (
            (forward, backward.cheapest) if ahead[0][G] <= behind[0][G] else (backward, forward.cheapest)
        )
        if visited >= limits.visits or visited + waiting > most_held:
            run.limit = "visits" if visited >= limits.visits else "memory"
            break
        node = heappop(frontier)
        _, _, serial, state, _, _, g, depth, _ = node
        fates[serial] = VISITED
        visited += 1
        waiting -= 1
        log.taken.append(serial)
        log.first_child.append(len(fates))
        try:
            steps = expand(state)
        except TooManyDigits:
            run.limit = "digits"
            break
        expanded += 1
        for move, child, cost in steps:
            cost += g
            if rival := cheapest.get(child):
                if rival[G] <= cost:
                    note_fate(REPEAT)
                    continue
                fates[rival[SERIAL]], log.removed[rival[SERIAL]] = WITHDRAWN, visited - 1
                log.rivals[len(fates)] = rival[SERIAL]
            else:
                waiting += 1
            cheapest[child] = new = (cost, 0, len(fates), child, node, move, cost, depth + 1, 0)
            heappush(frontier, new)
            note_fate(WAITING)
            if (other := opposite.get(child)) and cost + other[G] < best_cost:
                meeting, best_cost = child, cost + other[G]
        if waiting > largest:
            largest = waiting
        while frontier and fates[frontier[0][SERIAL]] == WITHDRAWN:
            heappop(frontier)

    run.visited, run.expanded, run.max_frontier = visited, expanded, largest
    if meeting and not run.limit:
        run.solution = [lineage(forward.cheapest[meeting]), lineage(backward.cheapest[meeting])]
