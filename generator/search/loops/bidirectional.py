"""Bidirectional search: uniform-cost search from both ends at once, until no better meeting is possible."""

from collections.abc import Iterator

from generator.language import _
from generator.rules.program import State
from generator.rules.spec import INFINITY
from generator.search.listings.bidirectional import listing
from generator.search.node import Node
from generator.search.priority_queue import PriorityQueue
from generator.search.run import Limit
from generator.search.search import LimitReached, Search
from generator.search.strategy import Loop
from generator.search.tree import Tree


class Side:
    def __init__(self, tree: Tree) -> None:
        self.visit, self.expand, self.cheapest = tree.visit, tree.expand, tree.memory.cheapest
        self.frontier = PriorityQueue(lambda node: node.g)
        self.frontier.extend(tree.roots)


def bidirectional(search: Search) -> Iterator[Node]:
    forward, backward = Side(Tree(search)), Side(Tree(search, backward=search.way_back))
    ahead, behind, log, room = forward.frontier.priorities, backward.frontier.priorities, search.log, search.room
    start = search.program.start
    meeting: State | None = start if start in backward.cheapest else None
    best_cost = INFINITY if meeting is None else 0
    while ahead and behind and ahead[0] + behind[0] < best_cost:
        side, other = (forward, backward) if ahead[0] <= behind[0] else (backward, forward)
        frontier, visit, expand, opposite = side.frontier, side.visit, side.expand, other.cheapest
        # A side keeps its turn while its lowest g stays the same.
        lowest, waiting = frontier.priorities[0], frontier.priorities
        shortest_meeting = ahead[0] + behind[0]
        for node in frontier:
            if log.kept > room and log.visited < search.limits.visits:
                raise LimitReached(Limit.MEMORY)
            visit(node)
            children = expand(node)
            frontier.extend(children)
            for child in children:
                if child.state in opposite and (cost := child.g + opposite[child.state].g) < best_cost:
                    meeting, best_cost = child.state, cost
            while log.removed and waiting and frontier.peek().number in log.removed:
                next(iter(frontier))  # a withdrawn node's cost must not count
            if not waiting or waiting[0] != lowest or shortest_meeting >= best_cost:
                break
    if meeting is not None:
        search.other_half = backward.cheapest[meeting]
        yield forward.cheapest[meeting]


BIDIRECTIONAL = Loop(
    bidirectional,
    order=lambda program, strategy: lambda node: (node.g,),
    listing=listing,
    settings=("children",),
    rule=lambda run: _("take the cheapest waiting node of either side"),
    reason=lambda run: _("the cheapest node that waits"),
    tries_everything=True,
    two_sided=True,
)
