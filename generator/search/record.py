"""What a search leaves behind: its counts, its route, and a compact stream of its events."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from generator.rules.program import State, Step

# What became of a node in the end.
WAITING, VISITED, REPEAT, REFUSED, BEYOND, SKIPPED, WITHDRAWN, PRUNED = range(8)
FATE_NAMES = ("waiting", "visited", "repeat", "refused", "beyond", "skipped", "withdrawn", "pruned")
NEVER_KEPT = (REPEAT, REFUSED, BEYOND)

# A node in a search loop is a bare tuple, for speed: priority, tie-break, serial number, state, parent, move, g, depth
# and h. The first three order a heap.
Waiting = tuple[Any, Any, int, State, Any, int, int, int, int]
PRIORITY: Final = 0
SERIAL: Final = 2
STATE: Final = 3
PARENT: Final = 4
MOVE: Final = 5
G: Final = 6
DEPTH: Final = 7
Expand = Callable[[State], list[Step]]


class Root(NamedTuple):
    state: State
    step: int  # how many nodes had been taken when it was planted
    bound: int | None = None  # of its round
    backward: bool = False


class Log:
    """Nodes are numbered as they are generated. Only the numbers are kept: `SearchTrace` works the states out."""

    def __init__(self) -> None:
        self.fates = bytearray()  # by node
        self.taken = array("Q")  # by step: the node taken from the frontier, skipped ones too
        self.first_child = array("Q")  # by step: the number of the next node to be generated
        self.roots: dict[int, Root] = {}
        self.postponed: set[int] = set()
        self.removed: dict[int, int] = {}  # the step at which a waiting node was withdrawn or pruned
        self.rivals: dict[int, int] = {}  # the dearer node of the same state that a kept one improved on
        self.goals: list[tuple[int, int, int]] = []  # node, moves and cost of each arrival at a goal

    def plant(self, root: Root) -> int:
        self.roots[len(self.fates)] = root
        self.fates.append(WAITING)
        return len(self.fates) - 1

    def reserve(self, most_children: int) -> int:
        """Add fates to come, all `REPEAT` until set, so that a repeat costs nothing. Returns when to add more."""
        self.fates += bytes([REPEAT]) * (most_children + 1000)
        return len(self.fates) - most_children - 1


class Route(NamedTuple):
    states: list[State]
    moves: list[int]
    cost: int


@dataclass
class Run:
    outcome: str = "unsolvable"
    limit: str | None = None  # visits, digits or memory
    route: Route | None = None
    solution: list[list[Waiting]] = field(default_factory=list)  # from each root to the goal or the meeting point
    visited: int = 0
    expanded: int = 0
    max_frontier: int = 1
    log: Log = field(default_factory=Log)
    backward: Expand | None = None

    @property
    def generated(self) -> int:
        return len(self.log.fates)


def lineage(node: Waiting) -> list[Waiting]:
    """From the root down to a node."""
    nodes = [node]
    while (parent := nodes[-1][PARENT]) is not None:
        nodes.append(parent)
    return nodes[::-1]
