"""The children of a partial assignment: which variable comes next, in what order its values are tried, and which fail.

Even a run without inference carries the values that forward checking would leave. They are just those that break no
constraint, so it learns from them which values to refuse, and never looks at them otherwise.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from generator.rules.constraints.bits import bits_of
from generator.rules.constraints.program import KEPT, ConstraintProgram
from generator.rules.program import State, Step
from generator.search.constraints.inference import Narrower
from generator.search.constraints.tables import tables_of
from generator.search.log import ILLEGAL
from generator.search.settings import Inference, ValueOrder, VariableOrder
from generator.search.strategy import Strategy

REMEMBERED = 50_000


class Branches(NamedTuple):
    variable: int
    choices: Sequence[int]  # all that are tried, in order
    open: Sequence[tuple[int, int]]  # those that break no constraint, each after its place among them
    all_refused: bytes  # a fate for each, to start from


class Branching:
    def __init__(self, program: ConstraintProgram, strategy: Strategy, most_checks: float = inf) -> None:
        self.program, self.strategy, self.fields = program, strategy, program.fields
        tables = tables_of(program)
        self.narrower = Narrower(tables, tables.wide, most_checks)
        self._infers, self._keeps_arcs = strategy.inference is not Inference.NONE, strategy.inference is Inference.ARCS
        self._is_listed = strategy.variable is VariableOrder.LISTED
        self._sorts_values = strategy.values is ValueOrder.LEAST_CONSTRAINING
        self._as_listed = lru_cache(REMEMBERED)(self._listed_options)
        self._busiest = lru_cache(REMEMBERED)(self._in_most_constraints)

    @property
    def start(self) -> State:
        remaining, flags = self.narrower.tables.start, self.fields.all_flags
        if self._keeps_arcs and self.fields.occupied(remaining) == flags:
            remaining = self.narrower.arcs(remaining, flags, flags)
        return remaining, flags, KEPT

    def candidates(self, state: State) -> int:
        """The flags of the variables that could come next. The first of them does."""
        if self.strategy.variable is VariableOrder.FEWEST_VALUES:
            return self.fields.with_fewest(state[0], state[1])
        return state[1] if self._is_listed else self._busiest(state[1])

    def _in_most_constraints(self, unassigned: int) -> int:
        """Only a constraint with another unassigned variable counts."""
        waiting = set(self.fields.named_by(unassigned))
        counts = {
            variable: sum(len(waiting.intersection(each.scope)) > 1 for each in self.program.constraints_on[variable])
            for variable in waiting
        }
        most = max(counts.values())
        return sum(self.fields.flags[variable] for variable, count in counts.items() if count == most)

    def options(self, state: State) -> Branches:
        fields = self.fields
        variable = fields.owner[(state[1] if self._is_listed else self.candidates(state)).bit_length() - 1]
        listed = self._as_listed(variable, state[0] & fields.masks[variable])
        if not self._sorts_values:
            return listed
        choices = sorted(listed.choices, key=lambda choice: -self.values_left(state, variable, choice))
        return _options(variable, choices, state[0])

    def _listed_options(self, variable: int, left: int) -> Branches:
        return _options(variable, list(bits_of(left) if self._infers else self.fields.choices[variable]), left)

    def values_left(self, state: State, variable: int, choice: int) -> int:
        """How many a choice leaves to the variables that are still unassigned."""
        others = state[1] ^ self.fields.flags[variable]
        narrowed = self.narrower.forward(state[0], others, variable, choice)
        return (narrowed & self.fields.values_of(others)).bit_count()

    def child(self, state: State, variable: int, choice: int) -> State:
        """For a choice that breaks no constraint."""
        fields, remaining = self.fields, state[0]
        others = state[1] ^ fields.flags[variable]
        narrowed = self.narrower.forward(remaining, others, variable, choice)
        if not self._infers:
            return narrowed, others, KEPT
        if self._keeps_arcs and fields.occupied(narrowed) == fields.all_flags:
            changed = fields.occupied(narrowed ^ remaining) | self.narrower.linked[variable]
            narrowed = self.narrower.arcs(narrowed, others, changed)
        if (narrowed + fields.all_values) & fields.all_flags == fields.all_flags:
            return narrowed, others, KEPT
        return narrowed, state[1], choice

    def successors(self, state: State) -> list[Step]:
        """Every child, the refused ones too."""
        options = self.options(state)
        children = {choice: self.child(state, options.variable, choice) for _place, choice in options.open}
        return [(choice, children.get(choice, (*state[:2], choice)), 1) for choice in options.choices]

    def is_tied(self, state: State) -> bool:
        """Whether the order of the listing had to decide between equally good variables or values."""
        if not self._is_listed and self.candidates(state).bit_count() > 1:
            return True
        options = self.options(state)
        counts = [self.values_left(state, options.variable, choice) for _place, choice in options.open]
        return self._sorts_values and len(set(counts)) < len(counts)


def _options(variable: int, choices: list[int], remaining: int) -> Branches:
    allowed = [(place, choice) for place, choice in enumerate(choices) if remaining >> choice & 1]
    return Branches(variable, choices, allowed, bytes([ILLEGAL]) * len(choices))
