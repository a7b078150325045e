"""Breadth-first search: the frontier is a queue, and the oldest node goes first."""

from collections import deque
from collections.abc import Iterator

from generator.language import _
from generator.search.listings.breadth_first import listing
from generator.search.node import Node
from generator.search.strategy import Loop
from generator.search.tree import Tree


def breadth_first(tree: Tree) -> Iterator[Node]:
    visit, is_goal, expand = tree.visit, tree.is_goal, tree.expand
    tests_early = tree.tests_early
    frontier = deque(tree.roots)
    while frontier:
        node = frontier.popleft()
        if not visit(node):
            continue
        if is_goal(node.state):
            yield node
            continue
        for child in expand(node):
            if tests_early and is_goal(child.state):
                yield child
            frontier.append(child)


BREADTH_FIRST = Loop(
    lambda search: breadth_first(Tree(search)),
    order=lambda program, strategy: lambda node: (node.number,),
    listing=listing,
    settings=("repeats", "goal_test", "children", "heuristic"),
    rule=lambda run: _("take the oldest waiting node"),
    reason=lambda run: _("the node that has waited longest"),
    tries_everything=True,
)
