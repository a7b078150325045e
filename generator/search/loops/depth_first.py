"""Depth-first search: the frontier is a stack. Under a bound it is depth-limited search, and in rounds it deepens.

The stack holds what a recursive function would have left to do. So this visits nodes in the order of the recursion
that pages show, and no route is too long for it.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec.structs import replace

from generator.language import _
from generator.search.listings.depth_first import listing
from generator.search.node import Node
from generator.search.priority_queue import PriorityQueue
from generator.search.run import Limit
from generator.search.search import LimitReached, Search
from generator.search.settings import Worse
from generator.search.strategy import Bound, Loop
from generator.search.tree import Tree


def depth_first(tree: Tree, depth_limit: int = -1) -> Iterator[Node]:
    visit, is_goal, expand = tree.visit, tree.is_goal, tree.expand
    postponed = PriorityQueue(lambda node: node.h)
    postpones = tree.search.strategy.worse is Worse.POSTPONE
    for top in chain(tree.roots, postponed):
        stack = [top]
        worse: list[Node] = []
        while stack:
            node = stack.pop()
            if not visit(node):
                continue
            if is_goal(node.state):
                yield node
                continue
            if node.depth != depth_limit:
                children = expand(node)
                if tree.tests_early and (goal := tree.goal_among(children)):
                    yield goal
                if postpones:
                    children = _set_worse_aside(node, children, worse)
                children.reverse()  # so that the first child is on top
                stack += children
                continue
            if not tree.beyond and tree.successors(node.state):
                tree.beyond.add(depth_limit + 1)
        postponed.extend(worse)


def _set_worse_aside(parent: Node, children: list[Node], worse: list[Node]) -> list[Node]:
    others = []
    for child in children:
        if child.h > parent.h:
            worse.append(child)
        else:
            others.append(child)
    return others


def depth_limited(search: Search) -> Iterator[Node]:
    tree = Tree(search, search.strategy.depth)
    yield from depth_first(tree, search.strategy.depth)
    search.held_back = bool(tree.beyond)


def iterative_deepening(search: Search) -> Iterator[Node]:
    limit: int | None = search.strategy.first_depth
    while limit is not None:
        tree = _new_round(search, limit)
        yield from depth_first(tree, limit)
        limit = min(tree.beyond, default=None)


def ida_star(search: Search) -> Iterator[Node]:
    """The tree itself drops each child whose g + h passes the bound."""
    bound: int | None = search.program.estimate(search.strategy.heuristic)(search.program.start)
    while bound is not None:
        tree = _new_round(search, bound)
        yield from depth_first(tree)
        bound = min(tree.beyond, default=None)


def _new_round(search: Search, bound: int) -> Tree:
    if search.log.visited >= search.limits.visits:
        raise LimitReached(Limit.VISITS)
    return Tree(search, bound)


def _order(node: Node) -> tuple[Any, ...]:
    """Of nodes that wait together, the deeper was generated later."""
    return -node.depth, node.number


DEPTH_FIRST = Loop(
    lambda search: depth_first(Tree(search)),
    order=lambda program, strategy: _order,
    listing=listing,
    settings=("repeats", "worse", "goal_test", "children", "heuristic"),
    rule=lambda run: _("take the first untried child of the deepest node"),
    reason=lambda run: _("the first untried child of the deepest node"),
    tries_everything=True,
    recursive=True,
)
DEPTH_LIMITED = replace(DEPTH_FIRST, run=depth_limited, settings=(*DEPTH_FIRST.settings, "depth"), bound=Bound.DEPTH)
ITERATIVE_DEEPENING = replace(
    DEPTH_FIRST,
    run=iterative_deepening,
    settings=(*DEPTH_FIRST.settings, "first_depth"),
    bound=Bound.DEPTH,
    in_rounds=True,
)
IDA_STAR = replace(DEPTH_FIRST, run=ida_star, bound=Bound.COST, in_rounds=True)
