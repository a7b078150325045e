"""Beam search: level by level, keeping only the few nodes of each level that look best."""

from collections.abc import Iterator
from operator import attrgetter

from generator.language import _
from generator.rules.program import Program
from generator.search.listings.beam import listing
from generator.search.log import PRUNED, WAITING
from generator.search.node import Node
from generator.search.ordering import tie_breaker
from generator.search.search import Search
from generator.search.settings import Ties
from generator.search.strategy import FrontierKey, Loop, Strategy
from generator.search.tree import Tree


def beam(search: Search) -> Iterator[Node]:
    tree = Tree(search)
    visit, is_goal, expand = tree.visit, tree.is_goal, tree.expand
    level = tree.roots
    while level:
        next_level: list[Node] = []
        for node in level:
            if not visit(node):
                continue
            if is_goal(node.state):
                yield node
                continue
            children = expand(node)
            if tree.tests_early and (goal := tree.goal_among(children)):
                yield goal
            next_level += children
        level = _best_of(next_level, search)


def _best_of(level: list[Node], search: Search) -> list[Node]:
    log, width = search.log, search.strategy.width
    waiting = [node for node in level if log.fates[node.number] == WAITING]
    if search.strategy.ties is not Ties.OLDEST:
        waiting.sort(key=tie_breaker(search.program, search.strategy))
    waiting.sort(key=attrgetter("h"))  # equals keep their order
    for node in waiting[width:]:
        log.remove(node.number, PRUNED)
    return waiting[:width]


def _order(program: Program, strategy: Strategy) -> FrontierKey:
    tie = tie_breaker(program, strategy)
    return lambda node: (node.depth, node.h, tie(node), node.number)


BEAM = Loop(
    beam,
    order=_order,
    listing=listing,
    settings=("repeats", "goal_test", "ties", "children", "heuristic", "width"),
    rule=lambda run: _("take the shallowest waiting node with the lowest h"),
    reason=lambda run: _("which has the lowest estimate of those left in its level"),
    pruned=lambda run: _("cut from the beam"),
    tries_everything=True,
    by_levels=True,
)
