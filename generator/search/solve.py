"""Runs a strategy, and says how it ended."""

from itertools import pairwise

from generator.rules.program import Program, TooManyDigits
from generator.search.log import PRUNED, REFUSED
from generator.search.node import Node
from generator.search.resources import without_collection
from generator.search.run import Arrival, Limit, Outcome, Route, Run, Stuck
from generator.search.search import LimitReached, Search
from generator.search.settings import Limits
from generator.search.strategy import Strategy
from generator.search.way_back import WayBack


@without_collection()
def solve(program: Program, strategy: Strategy, limits: Limits, way_back: WayBack | None = None) -> Run:
    search = Search(program, strategy, limits, way_back)
    arrivals, limit = [], None
    try:
        for goal in strategy.loop.run(search):
            arrivals.append(Arrival(goal.depth, goal.g, goal.number))
            if search.best is None or goal.g < search.best.g:
                search.best = goal
            if not strategy.method.exhaustive:
                break
    except LimitReached as reached:
        limit = reached.limit
    except TooManyDigits:
        limit = Limit.DIGITS
    log, stuck = search.log, search.stuck
    solution = [end.lineage() for end in (search.best, search.other_half) if end]
    return Run(
        outcome=Outcome.LIMIT if limit else _outcome(search),
        limit=limit,
        route=_route(program, *solution) if solution else None,
        arrivals=arrivals,
        visited=log.visited,
        expanded=len(log.expanded),
        generated=len(log.fates),
        max_frontier=log.max_frontier,
        log=log,
        solution=solution,
        predecessors=way_back.predecessors if way_back else None,
        stuck=Stuck(stuck.number, stuck.h, _route(program, stuck.lineage())) if stuck else None,
    )


def _outcome(search: Search) -> Outcome:
    if search.best:
        return Outcome.SOLVED
    if search.stuck:
        return Outcome.STUCK
    loop, log = search.strategy.loop, search.log
    # Of two sides, one that runs out is enough.
    ran_out = loop.tries_everything and (loop.two_sided or not log.waiting)
    passed_over = search.held_back or REFUSED in log.fates or PRUNED in log.fates
    return Outcome.UNSOLVABLE if ran_out and not passed_over else Outcome.GAVE_UP


def _route(program: Program, forward: list[Node], backward: list[Node] | None = None) -> Route:
    back = (backward or [])[::-1]
    states = [node.state for node in (*forward, *back[1:])]
    moves = [node.move for node in forward[1:]]
    moves += [program.move_between(before.state, after.state) for before, after in pairwise(back)]
    return Route(states, moves, forward[-1].g + (back[0].g if back else 0))
