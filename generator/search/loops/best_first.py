"""Best-first search: the frontier is a priority queue. By g it is uniform-cost search, by h greedy, by g + h A*.

g is the cost of the route to a node, and h an estimate of the rest. If h never overestimates, a goal that is taken has
the lowest g of all: any better route would have a node waiting with a lower g + h. `expand` keeps a child of a known
state only if its route is cheaper, under `repeats: cheaper`, and `visit` passes over the node that it replaces.
"""

from collections.abc import Callable, Iterator
from typing import Any

from generator.language import _
from generator.rules.program import Program
from generator.search.listings.best_first import listing
from generator.search.node import Node
from generator.search.ordering import tie_breaker
from generator.search.priority_queue import PriorityQueue
from generator.search.search import Search
from generator.search.settings import Ties
from generator.search.strategy import FrontierKey, Loop, Strategy
from generator.search.tree import Tree


def best_first(search: Search) -> Iterator[Node]:
    tree = Tree(search)
    visit, is_goal, expand = tree.visit, tree.is_goal, tree.expand
    newest_first = search.strategy.ties is Ties.NEWEST
    frontier = PriorityQueue(_priority(search.program, search.strategy), newest_first)
    frontier.extend(tree.roots)
    for node in frontier:  # the lowest priority first
        if not visit(node):
            continue
        if is_goal(node.state):
            yield node
            continue
        children = expand(node)
        if tree.tests_early and (goal := tree.goal_among(children)):
            yield goal
        frontier.extend(children)


def _priority(program: Program, strategy: Strategy) -> Callable[[Node], Any]:
    times_g, times_h = strategy.priority

    if strategy.ties in (Ties.NAME, Ties.ESTIMATE):  # the queue itself breaks other ties
        tie = tie_breaker(program, strategy)
        return lambda node: (times_g * node.g + times_h * node.h, tie(node))
    if not times_h:
        return lambda node: node.g
    if not times_g:
        return lambda node: node.h
    if times_g == times_h:
        return lambda node: node.g + node.h
    return lambda node: times_g * node.g + times_h * node.h


def _order(program: Program, strategy: Strategy) -> FrontierKey:
    priority, tie = _priority(program, strategy), tie_breaker(program, strategy)
    return lambda node: (priority(node), tie(node), node.number)


def _reason(run: Strategy) -> str:
    if not run.priority.h:
        return _("the cheapest node that waits")
    return _("the waiting node with the lowest f") if run.priority.g else _("the waiting node with the lowest estimate")


BEST_FIRST = Loop(
    best_first,
    order=_order,
    listing=listing,
    settings=("repeats", "goal_test", "ties", "children", "heuristic"),
    rule=lambda run: _("take the waiting node with the lowest %(score)s", score=run.formula),
    reason=_reason,
    tries_everything=True,
)
