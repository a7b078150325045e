"""A finished search as the figures see it: nodes and steps. It says nothing of how the search was run or recorded."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import pairwise, starmap
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from generator.rules.program import State
from generator.search import columns
from generator.search.recording import NodeReader, Recording

if TYPE_CHECKING:
    from generator.search.space import Space


class Fate(IntEnum):
    """What became of a node in the end."""

    WAITING = 0
    VISITED = 1
    REPEAT = 2  # dropped at birth, as are the next two
    REFUSED = 3
    BEYOND = 4
    SKIPPED = 5  # taken, and not visited
    WITHDRAWN = 6  # it left the frontier without being taken, as did the next
    PRUNED = 7
    ILLEGAL = 8  # dropped at birth, since the constraints rule it out


DROPPED = frozenset({Fate.REPEAT, Fate.REFUSED, Fate.BEYOND, Fate.ILLEGAL})


class TreeNode(Struct, frozen=True):
    """Nodes are numbered from 0 as they are generated, and steps from 0 as they happen."""

    number: int
    parent: int | None
    state: State
    depth: int
    g: int
    fate: Fate
    born: int  # the step that generated it; for a root, the step before its first
    taken: int | None  # the step that took it from the frontier
    gone: int | None  # the step at which it left the frontier, whatever the reason
    children: Sequence[int]
    kept: bool = True  # it joined the frontier
    on_solution: bool = False
    postponed: bool = False
    backward: bool = False  # it belongs to a tree that grows from a goal
    replaces: int | None = None  # the more expensive node of the same state


class Round(NamedTuple):
    """A tree that was grown under a bound."""

    root: int
    bound: int
    visited: int
    generated: int


NOWHERE = columns.ABSENT


class Schedule(NamedTuple):
    """When each node of a whole run joined the frontier and left it, in plain numbers."""

    kept: bytearray  # by node: 1 if it joined the frontier, else 0
    taken: Sequence[int]  # by step: the node
    skipped: Sequence[int]  # the steps whose node was not visited
    children: Sequence[int]  # by step: how many nodes joined
    removed: Mapping[int, int]  # the step at which a node left without being taken
    planted: Mapping[int, int]  # the step before which a root joined. Any but step 0 begins a new round
    waiting: Sequence[int]  # the nodes that were left at the end

    def nodes_by_round(self) -> list[slice]:
        firsts = [0, *(root for root, step in self.planted.items() if step)]
        return list(starmap(slice, pairwise([*firsts, len(self.kept)])))

    def last_visits(self, left_out: Sequence[int] = ()) -> Sequence[int]:
        """The visited nodes, of the last round if there were rounds, but for those of some steps."""
        first, is_wanted = max(self.planted.values()), bytearray([1]) * len(self.taken)
        columns.fill(is_wanted, [*self.skipped, *left_out], 0)
        return columns.flagged(self.taken[first:], is_wanted[first:])

    def revisits(self, states: Sequence[int]) -> list[int]:
        """The steps that visit a state again within one round, given a number for each node's state."""
        if columns.are_distinct(columns.picked(states, self.taken)):  # as in most runs, and far quicker
            return []
        found, skipped = [], set(self.skipped)
        for first, end in pairwise([*self.planted.values(), len(self.taken)]):
            visited = set()
            for step, node in enumerate(self.taken[first:end], first):
                if step in skipped:
                    continue
                if states[node] in visited:
                    found.append(step)
                visited.add(states[node])
        return found


class SearchView(ABC):
    """A search may have millions of nodes, and a figure asks for few, so each is worked out when it is wanted."""

    roots: Sequence[int]
    solution: Sequence[Sequence[int]]  # from each root to the goal, or to where two sides met
    stuck: int | None = None  # the node at which the search is stuck
    generated: int
    kept: int  # how many nodes ever waited
    steps: int  # each takes one node from the frontier

    @abstractmethod
    def node(self, number: int) -> TreeNode: ...

    @abstractmethod
    def taken_at(self, step: int) -> TreeNode: ...

    @abstractmethod
    def is_expanded(self, node: TreeNode) -> bool:
        """Whether its moves were tried, even if none was legal."""

    @abstractmethod
    def label(self, node: TreeNode) -> str:
        """The name of the move that led to a node."""

    @abstractmethod
    def estimate(self, node: TreeNode) -> int: ...

    @abstractmethod
    def size(self, number: int) -> int:
        """How many nodes a branch holds, its top included."""

    @abstractmethod
    def visits_by(self, step: int) -> int:
        """How many visits have been made, up to and including a step."""

    @abstractmethod
    def frontier_key(self, node: TreeNode) -> tuple[Any, ...]:
        """Of any nodes that wait together, the one with the least key is taken first."""

    @abstractmethod
    def recording(self, steps: int, also_expanded: Collection[int], reader: NodeReader) -> Recording:
        """The first steps, every root, and the children of some later nodes and of their ancestors.

        They may be too many to hold with their states, so the `reader` is shown them in order, some at a time.
        """

    @abstractmethod
    def until(self, steps: int) -> "SearchView":
        """The search as it stood after so many steps."""

    def steps_for(self, visits: int) -> int:
        """How many steps it took to make so many visits, or all of them if it made fewer."""
        return min(self.steps, bisect_left(range(self.steps), visits, key=self.visits_by) + 1) if visits else 0

    @property
    @abstractmethod
    def schedule(self) -> Schedule: ...

    @abstractmethod
    def measure_states(self, measure: Callable[[State], int]) -> list[int]:
        """By node, a number worked out from its state; `NOWHERE` for one that was dropped."""

    @abstractmethod
    def numbers_in(self, space: "Space") -> Sequence[int]:
        """By kept node, its state's number in the survey; `NOWHERE` if the start does not lead to it."""

    @abstractmethod
    def depths(self) -> Sequence[int]:
        """By node."""

    def is_start_of(self, other: "SearchView") -> bool:
        """True only if the other search generated and kept the same nodes first, from the same states."""
        return False

    @property
    def may_revisit(self) -> bool:
        """False only if no round visits a state twice."""
        return True

    @property
    def rounds(self) -> Sequence[Round]:
        return ()

    def round_of(self, node: TreeNode) -> Round:
        return self.rounds[bisect_right(self.rounds, node.number, key=lambda each: each.root) - 1]

    def children(self, node: TreeNode) -> list[TreeNode]:
        return [self.node(number) for number in node.children]

    def lineage(self, node: TreeNode) -> list[TreeNode]:
        """From the root down to a node."""
        nodes = [node]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(self.node(parent))
        return nodes[::-1]

    def order(self) -> list[State]:
        """The visited states."""
        return [node.state for node in map(self.taken_at, range(self.steps)) if node.fate is Fate.VISITED]

    def frontiers(self) -> Iterator[list[TreeNode]]:
        """After each step in turn, the nodes that wait, in the order that they would be taken."""
        waiting: list[tuple[tuple[Any, ...], TreeNode]] = []
        for step in range(self.steps):
            taken = self.taken_at(step)
            fresh = [child for child in self.children(taken) if child.kept]
            if taken.parent is None:
                fresh += [root for root in map(self.node, self.roots) if root.born == step - 1]
            waiting += [(self.frontier_key(node), node) for node in fresh]
            waiting = sorted((entry for entry in waiting if entry[1].gone != step), key=itemgetter(0))
            yield [node for _key, node in waiting]
