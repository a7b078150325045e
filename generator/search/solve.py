"""Runs a strategy, and says how it ended."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from generator.rules.program import Program, TooManyDigits
from generator.search.log import PRUNED, REFUSED
from generator.search.loops.best_first import BEST_FIRST
from generator.search.loops.breadth_first import BREADTH_FIRST
from generator.search.node import Node
from generator.search.resources import without_collection
from generator.search.run import Arrival, Limit, Outcome, Route, Run, Stuck
from generator.search.search import LimitReached, Search
from generator.search.settings import Children, Limits, Repeats, Ties
from generator.search.space import Space
from generator.search.strategy import Strategy
from generator.search.survey import ARRAYS_FROM
from generator.search.way_back import WayBack

# A breadth-first run starts again in NumPy if it is still going after so many visits, and so many nodes have waited.
ARRAYS_FROM_VISITS, ARRAYS_FROM_FRONTIER = 10_000, 2_000


@without_collection()
def solve(
    program: Program, strategy: Strategy, limits: Limits, way_back: WayBack | None = None, space: Space | None = None
) -> Run:
    """The run is the same with the surveyed `space` and without, but may take less time."""
    if limits.visits > 3 * ARRAYS_FROM_VISITS and _is_breadth_first(program, strategy):
        if space and _is_large_and_wide(space) and (run := solve_on_links(program, strategy, limits, space)):
            return run
        trial = solve(program, strategy, replace(limits, visits=ARRAYS_FROM_VISITS))
        if not trial.limit:
            return trial
        is_wide = trial.max_frontier >= ARRAYS_FROM_FRONTIER + len(program.moves)
        if is_wide and not program.named_states and (run := solve_in_arrays(program, strategy, limits)):
            return run
    search = Search(program, strategy, limits, way_back)
    return _follow(search, strategy.loop.run(search))


def _is_breadth_first(program: Program, strategy: Strategy) -> bool:
    """Whether it takes the oldest node, and keeps only new states. Where all moves cost the same, `ucs` does too."""
    if strategy.uses_estimates or strategy.tests_early or strategy.one_move_per_child:
        return False
    costs_alike = program.uniform_cost is not None
    by_cost_and_age = strategy.loop is BEST_FIRST and strategy.ties is Ties.OLDEST
    takes_oldest = strategy.loop is BREADTH_FIRST or (costs_alike and by_cost_and_age)
    keeps_new = strategy.repeats is Repeats.GENERATED or (costs_alike and strategy.repeats.compares_costs)
    return takes_oldest and keeps_new and strategy.children is Children.LISTED


def _is_large_and_wide(space: Space) -> bool:
    return space.size >= ARRAYS_FROM and max(space.depths) >= ARRAYS_FROM_FRONTIER


def solve_on_links(program: Program, strategy: Strategy, limits: Limits, space: Space) -> Run | None:
    """For a breadth-first run. None if the survey did not keep its links, or the run has too little room."""
    from generator.search.array_levels import ArrayLevels, LeftToPlainLoop
    from generator.search.numbered_states import StatesBySurvey

    if not (links := space.link_table()):
        return None
    search = Search(program, strategy, limits)
    levels = ArrayLevels(search, StatesBySurvey(space, *links))
    try:
        return replace(_follow(search, levels.goals()), surveyed_states=levels.by_node)
    except LeftToPlainLoop:
        return None


def solve_in_arrays(program: Program, strategy: Strategy, limits: Limits) -> Run | None:
    """For a breadth-first run. A packing that proves too tight gives way to the next, and the last to None."""
    from generator.rules.arrays import Outgrown
    from generator.search.array_levels import ArrayLevels, LeftToPlainLoop
    from generator.search.numbered_states import StatesByRules
    from generator.search.state_table import packings_for

    for packing in packings_for(program.start):
        search = Search(program, strategy, limits)
        try:
            return _follow(search, ArrayLevels(search, StatesByRules(program, packing)).goals())
        except Outgrown:
            continue
        except LeftToPlainLoop:
            break
    return None


def _follow(search: Search, goals: Iterator[Node]) -> Run:
    program, strategy, way_back = search.program, search.strategy, search.way_back
    arrivals, limit = [], None
    try:
        for goal in goals:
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
