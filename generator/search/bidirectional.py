"""Uniform-cost search from both ends at once, until no better meeting is possible."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from generator.rules.program import Program, State, Step, TooManyDigits
from generator.rules.spec import INFINITY
from generator.search.explore import in_order, nodes_that_fit
from generator.search.record import (
    DEPTH,
    REPEAT,
    SERIAL,
    STATE,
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
    """Every goal, and for any state the moves that lead to it, each with the state that it is made in."""

    goals: list[State]
    predecessors: Expand


def by_undoing(program: Program, goals: list[State]) -> WayBack:
    """For a puzzle in which every move can be undone by one move."""
    successors = program.successors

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
    log.waiting = run.max_frontier = len(fates)
    meeting = program.start if program.start in backward.cheapest else None
    best_cost = 0 if meeting else INFINITY
    room = nodes_that_fit(program, limits.visits, Limits.visits)

    while True:
        for side in (forward, backward):
            while side.frontier and fates[side.frontier[0][SERIAL]] == WITHDRAWN:
                heappop(side.frontier)
        if not forward.frontier or not backward.frontier:
            break
        ahead, behind = forward.frontier[0][G], backward.frontier[0][G]
        if ahead + behind >= best_cost:
            break
        if run.visited >= limits.visits or run.visited + log.waiting > room:
            run.limit = "visits" if run.visited >= limits.visits else "memory"
            return
        side, other = (forward, backward) if ahead <= behind else (backward, forward)
        node = heappop(side.frontier)
        fates[node[SERIAL]] = VISITED
        run.visited += 1
        log.waiting -= 1
        log.taken.append(node[SERIAL])
        log.first_child.append(len(fates))
        log.left_waiting.append(log.waiting)
        try:
            steps = side.expand(node[STATE])
        except TooManyDigits:
            run.limit = "digits"
            return
        run.expanded += 1
        for move, child, cost in steps:
            g, rival = node[G] + cost, side.cheapest.get(child)
            if rival and rival[G] <= g:
                fates.append(REPEAT)
                continue
            if rival:
                fates[rival[SERIAL]], log.removed[rival[SERIAL]] = WITHDRAWN, len(log.taken) - 1
            else:
                log.waiting += 1
            side.cheapest[child] = (g, 0, len(fates), child, node, move, g, node[DEPTH] + 1, 0)
            heappush(side.frontier, side.cheapest[child])
            fates.append(WAITING)
            if child in other.cheapest and g + other.cheapest[child][G] < best_cost:
                meeting, best_cost = child, g + other.cheapest[child][G]
        run.max_frontier = max(run.max_frontier, log.waiting)

    if meeting:
        run.solution = [lineage(forward.cheapest[meeting]), lineage(backward.cheapest[meeting])]
