"""Runs a strategy, in rounds if it has them, and says how it ended."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from generator.rules.program import Program
from generator.search.bidirectional import WayBack, meet_in_the_middle
from generator.search.explore import explore
from generator.search.record import MOVE, PRUNED, REFUSED, STATE, G, Route, Run, Waiting
from generator.search.strategy import Limits, Strategy


@contextmanager
def without_collection() -> Iterator[None]:
    """A search makes millions of tuples and no cycle, and the collector would scan them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@without_collection()
def solve(program: Program, strategy: Strategy, limits: Limits, way_back: WayBack | None = None) -> Run:
    run, cut_off = Run(), False
    if strategy.method == "bidirectional":
        assert way_back
        meet_in_the_middle(program, strategy, limits, run, way_back)
    else:
        cut_off = _in_rounds(program, strategy, limits, run)
    if run.solution:
        run.route = _route(program, *run.solution)
    if run.limit:
        run.outcome = "limit"
    elif run.solution:
        run.outcome = "solved"
    elif cut_off or REFUSED in run.log.fates or PRUNED in run.log.fates:
        run.outcome = "gave_up"
    return run


def _in_rounds(program: Program, strategy: Strategy, limits: Limits, run: Run) -> bool:
    """Whether the last round was held back by its bound."""
    bound = strategy.first_depth if strategy.method == "ids" else strategy.depth
    if strategy.method == "idastar":
        bound = program.estimate(strategy.heuristic)(program.start)
    while True:
        bound = explore(program, strategy, limits, run, bound)
        if bound is None or run.solution or run.limit or strategy.method == "dls":
            return bound is not None
        if run.visited >= limits.visits:
            run.limit = "visits"
            return True


def _route(program: Program, forward: list[Waiting], backward: list[Waiting] | None = None) -> Route:
    back = (backward or [])[::-1]
    states = [node[STATE] for node in (*forward, *back[1:])]
    moves = [node[MOVE] for node in forward[1:]]
    moves += [program.move_between(before[STATE], after[STATE]) for before, after in pairwise(back)]
    return Route(states, moves, forward[-1][G] + (back[0][G] if back else 0))
