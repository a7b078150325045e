"""The `repeats` setting: what a search remembers, by which it knows a repeated state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from generator.rules.program import State
from generator.search.node import Node
from generator.search.settings import Repeats
from generator.search.strategy import Strategy

# A dictionary and not a set: it keeps its order, and a large one is quicker.
States = dict[State, None]


@dataclass
class Memory:
    """Each rule uses the parts that it needs. With none, every repeat is allowed."""

    dropped: States = field(default_factory=dict)  # a child with one of these states is a repeat
    cheapest: dict[State, Node] = field(default_factory=dict)  # so is one that costs no less than the node here
    visited: States | None = None  # each visited state is added, and none is visited again
    holds_kept: bool = False  # each kept child's state is added to `dropped`
    holds_stack: bool = False  # `dropped` is the path to the node being expanded, which only shrinks and grows
    before_expanding: Callable[[Node], None] | None = None  # any other way to fill `dropped`


def memory_for(strategy: Strategy, roots: Sequence[Node]) -> Memory:
    memory = Memory()
    match strategy.repeats:
        case Repeats.PARENT:
            memory.before_expanding = _hold_parent(memory.dropped)
        case Repeats.PATH if strategy.path_is_a_stack:
            memory.holds_stack = True
        case Repeats.PATH:
            memory.before_expanding = _hold_path(memory.dropped)
        case Repeats.GENERATED:
            memory.dropped = dict.fromkeys(root.state for root in roots)
            memory.holds_kept = True
        case Repeats.VISITED | Repeats.REPLACE:
            memory.visited = memory.dropped
        case Repeats.SKIP:
            memory.visited = {}
    if strategy.repeats.compares_costs:
        memory.cheapest = {root.state: root for root in roots}
    return memory


def _hold_parent(states: States) -> Callable[[Node], None]:
    def hold(node: Node) -> None:
        states.clear()
        if node.parent:
            states[node.parent.state] = None

    return hold


def _hold_path(states: States) -> Callable[[Node], None]:
    """For a search that jumps between branches. It changes only the part of the path that differs."""
    path: list[Node] = []

    def hold(node: Node | None) -> None:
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

    return hold
