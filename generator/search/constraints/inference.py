"""Which values a choice rules out: forward checking, and arc consistency."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from generator.rules.constraints.bits import bits_of
from generator.rules.constraints.unrolling import Constraint
from generator.search.constraints.tables import Tables
from generator.search.run import Limit
from generator.search.search import LimitReached


class WideScope(NamedTuple):
    """Three variables or more, whose constraints narrow one of them once all the others have their values."""

    constraints: list[Constraint]
    flags: int
    masks: int
    kept: dict[int, int]  # by the bits of the others' values


class Narrower:
    """Each search has its own, so that its count of `checks` does not depend on what ran before it."""

    def __init__(self, tables: Tables, wide_constraints: Iterable[Constraint], most_checks: float) -> None:
        self.tables, self.fields, self.most_checks = tables, tables.fields, most_checks
        self.checks = 0  # of wide constraints
        self.wides: list[list[WideScope]] = [[] for _variable in tables.program.variables]
        # By variable, the flags of those that share a wide constraint with it.
        self.linked = [0] * len(self.wides)
        by_scope = defaultdict[tuple[int, ...], list[Constraint]](list)
        for constraint in wide_constraints:
            by_scope[constraint.scope].append(constraint)
        for scope, constraints in by_scope.items():
            flags = sum(self.fields.flags[variable] for variable in scope)
            wide = WideScope(constraints, flags, sum(self.fields.masks[variable] for variable in scope), {})
            for variable in scope:
                self.wides[variable].append(wide)
                self.linked[variable] |= flags

    def forward(self, remaining: int, unassigned: int, variable: int, choice: int) -> int:
        """The values that are left after a choice. `unassigned` no longer holds its variable."""
        narrowed = remaining & self.tables.kept_by(choice)
        for wide in self.wides[variable]:
            if (last := unassigned & wide.flags).bit_count() == 1:
                masks, other = self.fields.masks, self.fields.first(last)
                given = (remaining & (wide.masks ^ masks[other] ^ masks[variable])) | (1 << choice)
                narrowed &= wide.kept.get(given) or self._learn(wide, given, other)
        return narrowed

    def _learn(self, wide: WideScope, given: int, variable: int) -> int:
        self.checks += len(wide.constraints) * (len(self.fields.choices[variable]) + wide.flags.bit_count())
        if self.checks > self.most_checks:
            raise LimitReached(Limit.CHECKS)
        self.tables.suppose(given, wide.masks ^ self.fields.masks[variable])
        wide.kept[given] = self.fields.all_values ^ self.tables.ruled_out(wide.constraints, variable)
        return wide.kept[given]

    def arcs(self, remaining: int, unassigned: int, changed: int) -> int:
        """Removes each value that some other variable has no partner for, starting from those that have `changed`.

        It stops as soon as a variable has no value left.
        """
        fields, kept_by_any = self.fields, self.tables.kept_by_any
        owner, masks, flags = fields.owner, fields.masks, fields.flags
        all_values, all_flags = fields.all_values, fields.all_flags
        changed &= unassigned
        while changed:
            variable = owner[changed.bit_length() - 1]
            changed ^= flags[variable]
            if self.wides[variable] and self._has_wide_arc(variable, unassigned):
                narrowed = self._supported_by(variable, remaining, unassigned)
            else:
                narrowed = remaining & kept_by_any(remaining & masks[variable])
            if narrowed != remaining:
                if (narrowed + all_values) & all_flags != all_flags:
                    return narrowed
                changed |= ((narrowed ^ remaining) + all_values) & unassigned
                remaining = narrowed
        return remaining

    def _has_wide_arc(self, variable: int, unassigned: int) -> bool:
        return any((unassigned & wide.flags).bit_count() == 2 for wide in self.wides[variable])

    def _supported_by(self, variable: int, remaining: int, unassigned: int) -> int:
        """The values that the forward check of at least one of a variable's values would leave."""
        others, choices = unassigned ^ self.fields.flags[variable], bits_of(remaining & self.fields.masks[variable])
        return reduce(or_, (self.forward(remaining, others, variable, choice) for choice in choices))
