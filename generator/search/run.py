"""What a search leaves behind: how it ended, its route and its counts."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from generator.rules.program import State
from generator.search.log import Log
from generator.search.node import Node, Successors


class Outcome(StrEnum):
    SOLVED = auto()
    UNSOLVABLE = auto()
    GAVE_UP = auto()  # nothing waits, but some move was passed over
    STUCK = auto()  # at a node with no child that looks better
    LIMIT = auto()


class Limit(StrEnum):
    VISITS = auto()
    DIGITS = auto()
    MEMORY = auto()
    CHECKS = auto()  # of constraints


class Route(NamedTuple):
    states: list[State]
    moves: list[int]
    cost: int


class Arrival(NamedTuple):
    """One time that a search reached a goal."""

    moves: int
    cost: int
    node: int


class Stuck(NamedTuple):
    """Where a search is stuck, and the way there."""

    node: int
    estimate: int
    route: Route


class Run(Struct, frozen=True):
    outcome: Outcome
    limit: Limit | None
    route: Route | None
    arrivals: list[Arrival]
    visited: int
    expanded: int
    generated: int
    max_frontier: int
    # The rest is for `SearchTrace`.
    log: Log
    solution: list[list[Node]]  # from each root to the goal, or to where the two sides met
    predecessors: Successors | None
    stuck: Stuck | None = None
    surveyed_states: Sequence[int] = ()  # by node, its state's number in the survey, if the run followed its links
