"""The `repeats` setting: what a search remembers, by which it knows a repeated state."""

from collections.abc import Callable, Container, Sequence

from msgspec import Struct

from generator.rules.program import State
from generator.search.node import Node
from generator.search.settings import Repeats
from generator.search.strategy import Strategy

# A dictionary and not a set: it keeps its order, and a large one is quicker.
States = dict[State, int | None]


class Memory(Struct):
    """Each rule uses the parts that it needs. With none, every repeat is allowed."""

    dropped: States = {}  # a child with one of these states is a repeat
    cheapest: dict[State, Node] = {}  # so is one that costs no less than the node here
    visited: States | None = None  # each visited state is added, with its node's number, and none is visited again
    holds_kept: bool = False  # each kept child's state is added to `dropped`
    dropped_below: Callable[[Node], Container[State]] | None = None  # in place of `dropped`, for one node's children


def memory_for(strategy: Strategy, roots: Sequence[Node]) -> Memory:
    memory = Memory()
    match strategy.repeats:
        case Repeats.PARENT:
            memory.dropped_below = lambda node: (node.parent.state,) if node.parent else ()
        case Repeats.PATH if not strategy.path_is_a_stack:
            memory.dropped_below = _path_follower()
        case Repeats.GENERATED:
            memory.dropped = dict.fromkeys(root.state for root in roots)
            memory.holds_kept = True
        case Repeats.VISITED:
            memory.visited = memory.dropped
        case Repeats.SKIP:
            memory.visited = {}
    if strategy.repeats.compares_costs:
        memory.cheapest = {root.state: root for root in roots}
    return memory


def _path_follower() -> Callable[[Node], States]:
    """For a search that jumps between branches. It changes only the part of the path that differs."""
    path: list[Node] = []
    states: States = {}

    def path_to(node: Node | None) -> States:
        missing = []
        while node and (node.depth >= len(path) or path[node.depth] is not node):
            missing.append(node)
            node = node.parent
        while len(path) > missing[-1].depth:
            path.pop()
            states.popitem()
        while missing:
            path.append(each := missing.pop())
            states[each.state] = None
        return states

    return path_to
