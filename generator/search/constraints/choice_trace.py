"""A run over a constraint puzzle as a `SearchView`."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import compress, pairwise

from msgspec import Struct, field

from generator.rules.constraints.program import KEPT, ConstraintProgram
from generator.search.constraints.branching import Branching
from generator.search.node import Successors
from generator.search.run import Run
from generator.search.search_trace import SearchTrace
from generator.search.settings import Inference, ValueOrder, VariableOrder
from generator.search.strategy import Strategy
from generator.search.view import TreeNode


class Choices(Struct):
    """As a `Recording`, but in brief, since most nodes are refused values. A node is its position among those here."""

    steps: int
    positions: dict[int, int] = field(default_factory=lambda: {0: 0})  # of the kept nodes, by their own numbers
    # By expansion:
    parents: list[int] = []
    first_children: dict[int, int] = {}  # by the parent's own number
    # By node:
    choices: list[int] = field(default_factory=lambda: [0])
    losses: list[int] = []  # under inference, the bits that it has lost since its parent
    # By kept node, in the order in which any that wait together are taken:
    kept: list[int] = []
    taken: list[int] = []
    unrecorded: dict[int, int] = {}


class ChoiceTrace(SearchTrace):
    def __init__(self, program: ConstraintProgram, strategy: Strategy, run: Run) -> None:
        self.program, self.branching = program, Branching(program, strategy)
        super().__init__(program, strategy, run)

    def _sides(self) -> list[Successors]:
        return [self.branching.successors]

    def choices(self, steps: int, also_expanded: Collection[int]) -> Choices:
        """The first steps, and the children of some later nodes and of their ancestors."""
        log, options_of, child_of, found = self._log, self.branching.options, self.branching.child, Choices(steps)
        states, positions = {0: log.roots[0].state}, found.positions
        if infers := self._strategy.inference is not Inference.NONE:
            found.losses.append(self.program.fields.all_values ^ states[0][0])
        whole = self._index.expansions_by(steps - 1)
        expansions = [*range(whole), *self._index.later_expansions(also_expanded, whole)]
        # With hundreds of variables a state is large, so only those that are still to be expanded are held.
        parents, unassigned = {log.expanded[each] for each in expansions}, {0: states[0][1].bit_count()}
        for expansion in expansions:
            parent, first, position = log.expanded[expansion], log.first_child[expansion], len(found.choices)
            variable, choices, open_choices, _fates = options_of(state := states.pop(parent))
            found.parents.append(positions[parent])
            found.first_children[parent] = position
            found.choices += choices
            for place, choice in open_choices:
                child = child_of(state, variable, choice)
                if child[2] == KEPT:
                    number = first + place
                    positions[number], unassigned[number] = position + place, child[1].bit_count()
                    if number in parents:
                        states[number] = child
                if infers:
                    found.losses.append(state[0] ^ child[0])
        self._add_kept(found, unassigned)
        return found

    def _add_kept(self, found: Choices, unassigned: dict[int, int]) -> None:
        kept = sorted(unassigned, key=unassigned.__getitem__ if self._strategy.loop.recursive else None)
        found.kept = list(map(found.positions.__getitem__, kept))
        found.taken = list(map(self._index.step_of.__getitem__, kept))
        closed = (number for number, step in zip(kept, found.taken, strict=True) if step >= found.steps)
        sizes = ((number, self.size(number)) for number in closed if number not in found.first_children)
        found.unrecorded = {found.positions[number]: size - 1 for number, size in sizes if size > 1}

    def variable_of(self, node: TreeNode) -> int | None:
        """The one that it gave a value."""
        return self.program.fields.owner[self._replay.node(node.number).move] if node.depth else None

    def value_of(self, node: TreeNode) -> str:
        fields, choice = self.program.fields, self._replay.node(node.number).move
        return self.program.value_text(fields.owner[choice], fields.position(choice))

    def places(self) -> Iterator[tuple[int, int, float]]:
        """Each kept node, its depth, and its middle from 0 to 1, if kept children share their parent's width evenly."""
        log, spans = self._log, {0: (0, 0.0, 1.0)}
        kept = list(compress(range(self.generated), self.schedule.kept))
        ends = [*(bisect_left(kept, first) for first in log.first_child), len(kept)]
        for parent, (first, end) in zip(log.expanded, pairwise(ends), strict=True):
            if end > first:
                depth, left, width = spans[parent]
                width /= end - first
                for place, child in enumerate(kept[first:end]):
                    spans[child] = depth + 1, left + place * width, width
        return ((node, depth, left + width / 2) for node, (depth, left, width) in spans.items())

    def broke_a_tie(self) -> bool:
        if (self._strategy.variable, self._strategy.values) == (VariableOrder.LISTED, ValueOrder.LISTED):
            return False
        visits = map(self.taken_at, range(self.steps))
        return any(self.is_expanded(node) and self.branching.is_tied(node.state) for node in visits)
