"""Finds and counts the solutions of a puzzle in which no two routes share a state, such as a tour.

It goes depth first, the lowest estimate first, and leaves out each state whose estimate is infinite.
"""

from operator import itemgetter
from typing import NamedTuple

from generator.rules.program import Estimate, Program
from generator.rules.spec import INFINITY
from generator.search.node import Node
from generator.search.resources import without_collection
from generator.search.run import Route


class Census(NamedTuple):
    route: Route | None  # the first of the cheapest that it found
    solutions: int | None  # how many are that cheap, if it got to the end
    visits: int


@without_collection()
def take_census(program: Program, guide: Estimate, most_visits: int) -> Census:
    """The `guide` may be infinite only where no goal can be reached."""
    stack, best, solutions, visits = [Node(0, program.start)], None, 0, 0
    while stack and visits < most_visits:
        node = stack.pop()
        visits += 1
        if program.is_goal(node.state):
            if best is None or node.g < best.g:
                best, solutions = node, 0
            solutions += node.g == best.g
            continue
        steps = sorted(((guide(step[1]), step) for step in program.successors(node.state)), key=itemgetter(0))
        stack += [Node(0, state, node, move, node.g + cost) for h, (move, state, cost) in steps[::-1] if h != INFINITY]
    nodes = best.lineage() if best else []
    route = best and Route([node.state for node in nodes], [node.move for node in nodes[1:]], best.g)
    return Census(route, None if stack else solutions, visits)
