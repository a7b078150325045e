"""The prover for constraint puzzles: it counts their solutions, whatever runs the author chose.

It backtracks with forward checking and the fewest values first, and looks further than a run does: at where a value
can go (`places.py`), and at how large a sum can get (`sum_bounds.py`).
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from generator import limits
from generator.rules.constraints.program import ConstraintProgram
from generator.rules.constraints.sums import as_sum
from generator.rules.constraints.unrolling import Constraint
from generator.rules.terms import conjuncts, is_op, slots_read
from generator.search.constraints.inference import Narrower
from generator.search.constraints.places import Places
from generator.search.constraints.sum_bounds import SumBounds
from generator.search.constraints.tables import Tables, tables_of
from generator.search.resources import without_collection
from generator.search.search import LimitReached

# So many tests of a constraint take about as long as a node.
CHECKS_PER_NODE = 6
REPORT_EVERY = 20_000


class SolutionCount(NamedTuple):
    found: int
    is_complete: bool
    solutions: list[int]  # some of those found, always with the first in the order listed. Each is its values' bits
    nodes: int


@without_collection()
def count_solutions(
    program: ConstraintProgram,
    most_nodes: int,
    progress: Callable[[int], None] | None = None,
    enough: int | None = None,
) -> SolutionCount:
    """It may stop once it has found `enough`."""
    prover = Prover(program, most_nodes, progress)
    found, first, kept, is_complete = 0, 0, [], True
    try:
        for solution in islice(prover.solutions(), enough):
            found += 1
            if solution > first:
                first = solution
            if found <= limits.KEPT_SOLUTIONS:
                kept.append(solution)
    except LimitReached:
        is_complete = False
    return SolutionCount(
        found,
        is_complete and not prover.is_spent and found != enough,
        sorted({first, *kept} - {0}, reverse=True),
        prover.nodes,
    )


def _taken_apart(constraint: Constraint) -> list[Constraint]:
    """`a < b and b < c` narrows sooner as two. Where one part guards another against an error, they stay together."""
    if constraint.faults or not is_op(constraint.term, "and"):
        return [constraint]
    return [constraint._replace(term=part, scope=slots_read(part)) for part in conjuncts(constraint.term)]


class Prover:
    def __init__(self, program: ConstraintProgram, most_nodes: int, progress: Callable[[int], None] | None) -> None:
        constraints = [part for each in program.constraints for part in _taken_apart(each)]
        tables = tables_of(program) if len(constraints) == len(program.constraints) else Tables(program, constraints)
        self.most_nodes, self.progress, self.own = most_nodes, progress, program.fields
        self.nodes, self.is_spent = 0, False
        self.sums: list[list[SumBounds]] = [[] for _variable in program.variables]
        start, tested = tables.start, []
        for constraint in tables.wide:
            total = as_sum(program, constraint.term)
            # With one variable open, the bounds of a sum leave just the values that a test would.
            if not total or constraint.faults:
                tested.append(constraint)
            if total:
                bounds = SumBounds(self.own, total)
                start = self._within(start, [bounds])
                for variable in total.parts:
                    self.sums[variable].append(bounds)
        self.narrower = Narrower(tables, tested, most_nodes * CHECKS_PER_NODE)
        self.places = places = Places(program, start)
        self.start = 0 if places.is_crowded else places.with_copies(start)
        all_values, own_values = places.fields.all_values, self.own.all_values
        self._kept_by = cache(lambda choice: all_values ^ places.with_copies(own_values ^ tables.kept_by(choice)))

    def solutions(self) -> Iterator[int]:
        places, fields, kept_by = self.places, self.places.fields, self._kept_by
        is_in_wide = [bool(sums or wides) for sums, wides in zip(self.sums, self.narrower.wides, strict=True)]
        all_values, all_flags = fields.all_values, fields.all_flags
        choice_at, left_open = places.choice_at, places.left_open
        owner, next_stop = self.own.owner, 0
        stack = [(self.start, all_flags)]
        while stack:
            remaining, unsettled = stack.pop()
            if not unsettled:
                yield remaining >> places.shift
                continue
            if self.nodes >= next_stop and not (next_stop := self._take_stock()):
                return
            left = remaining & fields.masks[fields.first(fields.with_fewest(remaining, unsettled))]
            while left:  # lowest bit first, so that the first value ends on top of the stack
                choice = choice_at[(left & -left).bit_length() - 1]
                left &= left - 1
                self.nodes += 1
                child, still_open = remaining & kept_by(choice), unsettled & left_open(choice)
                if (child + all_values) & all_flags != all_flags:
                    continue
                if not is_in_wide[owner[choice]] or (child := self._after_wides(child, still_open, choice)):
                    stack.append((child, still_open))

    def _take_stock(self) -> int:
        """When to do so next, or 0 if the budget is spent."""
        if self.progress:
            self.progress(self.nodes)
        self.is_spent = self.nodes >= self.most_nodes
        return 0 if self.is_spent else min(self.most_nodes, self.nodes + REPORT_EVERY)

    def _after_wides(self, remaining: int, unsettled: int, choice: int) -> int:
        """0 if some field is then empty."""
        places, variable, checks = self.places, self.own.owner[choice], self.narrower.checks
        before = remaining >> places.shift
        after = self._within(before, self.sums[variable])
        if after:
            after = self.narrower.forward(after, unsettled >> places.shift, variable, choice)
        self.nodes += 1 + (self.narrower.checks - checks) // CHECKS_PER_NODE
        if self.own.occupied(after) != self.own.all_flags:
            return 0
        remaining ^= places.with_copies(before ^ after)
        return remaining if places.fields.occupied(remaining) == places.fields.all_flags else 0

    def _within(self, remaining: int, sums: list[SumBounds]) -> int:
        """0 if some variable has no value left."""
        for total in sums:
            if self.own.occupied(remaining) != self.own.all_flags:
                return 0
            self.nodes += len(total.parts) // 2
            remaining &= ~total.ruled_out(remaining)
        return remaining if self.own.occupied(remaining) == self.own.all_flags else 0
