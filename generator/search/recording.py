"""A large part of a search at once, for the browser. It is in columns, since describing each node would be slow."""

from collections.abc import Container, Sequence
from typing import Protocol

from msgspec import Struct

from generator.search.columns import ABSENT, Column
from generator.search.node import Node

NEVER = ABSENT
RecordedNode = Node  # with its state, move, cost, depth and estimate


class NodeReader(Protocol):
    @property
    def needs_later_nodes(self) -> bool:
        """If not, it is spared those whose moves follow from their order: a state's legal moves, as they are listed."""

    def read(self, nodes: list[RecordedNode], backward: Container[int]) -> None:
        """`backward` holds the numbers of any that grow from a goal."""


class Recording(Struct, frozen=True):
    """A column has an item for each recorded node, in order. A node's children are all there, or none is."""

    steps: int  # these first steps are recorded whole
    early: Sequence[RecordedNode]  # all that those steps generated, with their estimates. They stand first
    later_parents: Sequence[RecordedNode]  # of the others
    positions: Column  # by the number of any node of the run: its place in the columns, or `NEVER`
    parents: Column  # the parent's place, or `NEVER`
    fates: Column
    taken: Column  # the step, or `NEVER`
    ranks: Column  # of the early nodes alone: of those that wait together, the lowest is taken first
    unrecorded: dict[int, int]  # by the place of a node whose children are not here: how many nodes lie below it
    # These are by the nodes' own numbers.
    removed: dict[int, int]  # the step at which a node was withdrawn or pruned
    replaces: dict[int, int]  # among the early ones
    postponed: list[int]
    backward: set[int]
