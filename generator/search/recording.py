"""A large part of a search at once, for the browser. It is in columns, since describing each node would be slow."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.search.columns import ABSENT, Column
from generator.search.node import Node

NEVER = ABSENT


@dataclass(frozen=True)
class Recording:
    """Every column but `positions` has an item for each of `nodes`. A node's children are all there, or none is."""

    steps: int  # these first steps are recorded whole
    nodes: Sequence[Node]  # in the order of their numbers, with their estimates
    positions: Column  # by the number of any node of the run: its place among these, or `NEVER`
    fates: Column
    taken: Column  # the step, or `NEVER`
    ranks: Column  # of nodes that wait together, the one of the lowest rank is taken first
    # These are by the nodes' own numbers.
    removed: dict[int, int]  # the step at which a node was withdrawn or pruned
    replaces: dict[int, int]
    postponed: list[int]
    backward: set[int]
    unrecorded: dict[int, int]  # for a node whose children are not here, how many nodes lie below it
