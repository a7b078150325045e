"""A large part of a search at once, for the browser. It is in columns, since describing each node would be slow."""

from collections.abc import Callable, Container, Sequence

from msgspec import Struct

from generator.search.columns import ABSENT, Column
from generator.search.node import Node

NEVER = ABSENT
RecordedNode = Node  # with its state, move, cost, depth and estimate
# It is given some nodes, and the numbers of any that grow from a goal.
NodeReader = Callable[[list[RecordedNode], Container[int]], None]


class Recording(Struct, frozen=True):
    """A column has an item for each recorded node, in order. A node's children are all there, or none is."""

    steps: int  # these first steps are recorded whole
    early: Sequence[
        RecordedNode
    ]  # all that those steps generated, with their estimates. They stand first in each column
    positions: Column  # by the number of any node of the run: its place in the columns, or `NEVER`
    parents: Column  # the parent's place, or `NEVER`
    fates: Column
    taken: Column  # the step, or `NEVER`
    ranks: Column  # of nodes that wait together, the one of the lowest rank is taken first
    # These are by the nodes' own numbers.
    removed: dict[int, int]  # the step at which a node was withdrawn or pruned
    replaces: dict[int, int]  # among the early ones
    postponed: list[int]
    backward: set[int]
    unrecorded: dict[int, int]  # for a node whose children are not here, how many nodes lie below it
