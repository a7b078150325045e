"""A node of a search tree: a state, and how the search got there."""

from collections.abc import Callable
from typing import final

from msgspec import Struct

from generator.rules.program import State, Step

Successors = Callable[[State], list[Step]]
NO_MOVE = -1


@final
class Node(Struct, eq=False):
    number: int  # nodes are numbered as they are generated, so a lower number is an older node
    state: State
    parent: "Node | None" = None
    move: int = NO_MOVE  # the move that led here from the parent
    g: int = 0  # the cost so far
    depth: int = 0
    h: int = 0  # the estimate of the cost still to come, if the search uses one

    def lineage(self) -> list["Node"]:
        """From the root down to this node."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]
