"""The one search loop. Breadth first, depth first and best first differ only in which node is taken next."""

from collections import deque
from collections.abc import Callable
from functools import cache, partial
from heapq import heappop, heappush
from operator import itemgetter
from typing import Any

from generator import limits as fixed
from generator.rules.program import Program, State, TooManyDigits
from generator.rules.spec import INFINITY
from generator.search.record import (
    BEYOND,
    DEPTH,
    PARENT,
    PRIORITY,
    PRUNED,
    REFUSED,
    SERIAL,
    SKIPPED,
    STATE,
    VISITED,
    WAITING,
    WITHDRAWN,
    Expand,
    G,
    Log,
    Root,
    Run,
    Waiting,
    lineage,
)
from generator.search.strategy import Limits, Strategy, alphabetical

# A node's own overhead, in units of one value of its state.
NODE_OVERHEAD = 35


def nodes_that_fit(program: Program, allowed: int, default: int) -> int:
    """How many states may be held at once. Raising a limit raises the memory that goes with it."""
    return fixed.HELD_VALUES * max(allowed, default) // default // (len(program.start) + NODE_OVERHEAD)


def in_order(steps: Expand, program: Program, strategy: Strategy) -> Expand:
    """Successors in the order of the `children` setting."""
    text, estimate = program.text, program.estimate(strategy.heuristic)
    match strategy.children:
        case "reversed":
            return lambda state: steps(state)[::-1]
        case "name":
            return lambda state: sorted(steps(state), key=lambda step: alphabetical(text(step[1])))
        case "estimate":
            return lambda state: sorted(steps(state), key=lambda step: estimate(step[1]))
        case "distinct":  # only for counting routes as sequences of states
            return lambda state: sorted(
                {step[1]: step for step in sorted(steps(state), key=itemgetter(2, 0), reverse=True)}.values()
            )
    return steps


def tie_breaker(program: Program, strategy: Strategy) -> Callable[[int, State, int], Any] | None:
    """From a node's number, state and estimate to its order among equal priorities. None: the oldest first."""
    name = cache(lambda state: alphabetical(program.text(state)))
    rules: dict[str, Callable[[int, State, int], Any]] = {
        "newest": lambda serial, state, h: -serial,
        "name": lambda serial, state, h: name(state),
        "estimate": lambda serial, state, h: h,
    }
    return rules.get(strategy.ties)


def explore(program: Program, strategy: Strategy, limits: Limits, run: Run, bound: int | None) -> int | None:
    """Search from the start, adding to `run`. A `bound` limits the depth, or for IDA* g + h.

    Returns the least bound that would let the search go further, if this one held it back.

    This is the textbook's graph search: take a node, test it, expand it, and keep or drop each child. It is one long
    function because a call for each child would double its time. Follow one method by reading only its flags:
    breadth first is `by_queue`, `drop_seen` and `note_kept`; depth first is `by_stack`, `drop_seen` and `note_visited`;
    A* is `keep_cheapest`, `reopen` and `estimate`. A child that is passed over keeps the fate `REPEAT`.
    """
    expand, is_goal = in_order(program.successors, program, strategy), program.is_goal
    estimate = program.estimate(strategy.heuristic) if strategy.uses_estimates else None
    tie = tie_breaker(program, strategy)
    g_weight, h_weight = strategy.priority_weights
    by_queue, by_stack, by_beam = (strategy.frontier == name for name in ("queue", "stack", "beam"))
    repeats, worse = strategy.repeats, strategy.worse
    drop_seen = repeats in ("generated", "visited", "path")
    note_kept, note_visited, note_route = repeats == "generated", repeats == "visited", repeats == "path"
    drop_undo, keep_cheapest, reopen = repeats == "parent", repeats in ("cheaper", "replace"), repeats == "cheaper"
    test_early, mind_worse, bounded = strategy.goal_test == "generation", worse != "allow", strategy.branch_and_bound
    refuse_worse = worse == "refuse"
    cost_bound = bound if strategy.method == "idastar" else None
    depth_bound = bound if cost_bound is None and bound is not None else -1
    room = nodes_that_fit(program, limits.visits, Limits.visits)
    most_visits = min(limits.visits, room) if keep_cheapest or note_kept or note_visited else limits.visits

    log, start = run.log, program.start
    fates, note_taken, note_first_child = log.fates, log.taken.append, log.first_child.append
    newest = log.plant(Root(start, len(log.taken), bound))
    root: Waiting = (0, 0, newest, start, None, -1, 0, 0, estimate(start) if estimate else 0)
    frontier: Any = deque([root]) if by_queue else [root]
    take = frontier.popleft if by_queue else frontier.pop if by_stack else partial(heappop, frontier)
    postponed: list[Waiting] = []
    seen = {start} if note_kept else set()
    cheapest, route = {start: root}, list[Waiting]()
    visited, expanded, largest, waiting = run.visited, run.expanded, run.max_frontier, 1
    best: Waiting | None = None
    best_cost, next_bound, level, child_h, top, refill_at = INFINITY, None, 0, 0, 0, 0

    while waiting:
        if by_beam and frontier[0][PRIORITY] > level:
            level = frontier[0][PRIORITY]
            waiting = _narrow(frontier, strategy.width or 1, log)
        node = take() if frontier else heappop(postponed)
        _, _, serial, state, parent, _, g, depth, h = node
        if keep_cheapest and fates[serial] == WITHDRAWN:
            continue
        skip = (note_visited and state in seen) or (bounded and g >= best_cost)
        if visited >= most_visits and not skip:
            run.limit = "visits" if visited >= limits.visits else "memory"
            break
        waiting -= 1
        note_taken(serial)
        note_first_child(newest + 1)
        if skip:
            fates[serial] = SKIPPED
            continue
        fates[serial] = VISITED
        visited += 1
        if note_visited:
            seen.add(state)

        if is_goal(state):
            log.goals.append((serial, depth, g))
            if g < best_cost:
                best, best_cost = node, g
            if strategy.exhaustive:
                continue
            break
        if depth == depth_bound and next_bound:
            continue
        try:
            steps = expand(state)
        except TooManyDigits:
            run.limit = "digits"
            break
        if depth == depth_bound:
            next_bound = depth + 1 if steps else None
            continue

        expanded += 1
        if newest >= refill_at:
            refill_at = log.reserve(len(program.moves))
        if by_stack:
            top = len(frontier)
        if note_route:
            if by_stack and not mind_worse:  # the parent is sure to be on the route
                while len(route) > depth:
                    seen.remove(route.pop()[STATE])
                route.append(node)
                seen.add(state)
            else:
                _walk_to(node, route, seen)
        depth += 1
        for move, child, cost in steps:
            newest += 1
            if drop_seen:
                if child in seen:
                    continue
            elif keep_cheapest:
                rival = cheapest.get(child)
                if rival and (rival[G] <= g + cost or (not reopen and fates[rival[SERIAL]] == VISITED)):
                    continue
            elif drop_undo and parent and child == parent[STATE]:
                continue
            cost += g
            if estimate:
                child_h = estimate(child)
                if refuse_worse and child_h > h:
                    fates[newest] = REFUSED
                    continue
                if cost_bound is not None and cost + child_h > cost_bound:
                    fates[newest] = BEYOND
                    if next_bound is None or cost + child_h < next_bound:
                        next_bound = cost + child_h
                    continue

            fates[newest] = WAITING
            waiting += 1
            if by_queue:
                frontier.append(new := (0, 0, newest, child, node, move, cost, depth, child_h))
            elif mind_worse and child_h > h:
                log.postponed.add(newest)
                heappush(postponed, new := (child_h, 0, newest, child, node, move, cost, depth, child_h))
            elif by_stack:  # under its elder siblings
                frontier.insert(top, new := (0, 0, newest, child, node, move, cost, depth, child_h))
            else:
                order = tie(newest, child, child_h) if tie else 0
                priority = g_weight * cost + h_weight * child_h if h_weight else cost
                if by_beam:
                    priority, order = depth, (child_h, order) if tie else child_h
                heappush(frontier, new := (priority, order, newest, child, node, move, cost, depth, child_h))
            if note_kept:
                seen.add(child)
            elif keep_cheapest:
                cheapest[child] = new
                if rival:
                    log.rivals[newest] = rival[SERIAL]
                if rival and fates[rival[SERIAL]] == WAITING:
                    fates[rival[SERIAL]], log.removed[rival[SERIAL]] = WITHDRAWN, len(log.taken) - 1
                    waiting -= 1
            if test_early and best is None and is_goal(child):
                best = new
        if waiting > largest:
            largest = waiting
        if test_early and best:
            log.goals.append((best[SERIAL], best[DEPTH], best[G]))
            break
        if waiting + depth > room:
            run.limit = "memory"
            break

    del fates[newest + 1 :]
    run.visited, run.expanded, run.max_frontier = visited, expanded, largest
    if best:
        run.solution = [lineage(best)]
    return next_bound


def _walk_to(node: Waiting, route: list[Waiting], states: set[State]) -> None:
    """Make `route` end at the node, and `states` hold the states along it."""
    arrivals = []
    while node is not None and (node[DEPTH] >= len(route) or route[node[DEPTH]] is not node):
        arrivals.append(node)
        node = node[PARENT]
    shared = 0 if node is None else node[DEPTH] + 1
    while len(route) > shared:
        states.discard(route.pop()[STATE])
    while arrivals:
        route.append(arrival := arrivals.pop())
        states.add(arrival[STATE])


def _narrow(frontier: list[Waiting], width: int, log: Log) -> int:
    """A beam keeps only the best of each finished level."""
    frontier[:] = sorted(node for node in frontier if log.fates[node[SERIAL]] == WAITING)
    for node in frontier[width:]:
        log.fates[node[SERIAL]], log.removed[node[SERIAL]] = PRUNED, len(log.taken) - 1
    del frontier[width:]
    return len(frontier)
