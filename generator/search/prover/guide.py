"""Tells the search which states are goals, and how much each must still cost by the heuristics or the kind's bound."""

from collections.abc import Callable

import numpy as np

from generator.rules.arrays import Array, ArrayProgram
from generator.rules.lower_bound import HOPELESS, LowerBound
from generator.search.prover.reached import with_room
from generator.search.state_table import Packing, table_for

# The compiled rules hold every line's result until they end, and may take this many bytes for them.
WORKING_BYTES = 1 << 27
# A kind's bound is given rows with at most this many values in all.
VALUES_AT_ONCE = 1 << 21
# So many lines, run for one row, take as long as one node of the search.
LINES_PER_NODE, LINES_PER_NODE_PAST_64_BITS = 1_000, 5
# And calling NumPy for one line takes as long as so many nodes.
NODES_PER_LINE = 3


def rows_at_once(code: ArrayProgram, function: Callable[[Array], object]) -> int:
    return max(1, WORKING_BYTES // (code.lines_of[function] * np.dtype(code.kind).itemsize))


def effort_per_row(code: ArrayProgram, function: Callable[[Array], object]) -> float:
    return code.lines_of[function] / (LINES_PER_NODE_PAST_64_BITS if code.kind is object else LINES_PER_NODE)


def _in_pieces(function: Callable[[Array], Array], rows: Array, step: int) -> list[Array]:
    return [function(rows[first : first + step]) for first in range(0, len(rows), step)]


class Guide:
    def __init__(self, code: ArrayProgram, packing: Packing, bound: LowerBound | None) -> None:
        self.code, self.bound = code, bound
        self.effort = 0.0  # so far, in nodes
        self._seen = table_for(len(bound.reads), packing) if bound and bound.reads else None
        self._remembered = np.empty(0, np.int64)

    @property
    def held_bytes(self) -> int:
        seen = self._seen
        return seen.size * (seen.key_bytes + self._remembered.itemsize) + seen.table.nbytes if seen else 0

    def bounds(self, rows: Array) -> Array:
        if not self.bound:
            estimates = self._run(self.code.estimates, rows)
            return np.asarray(np.minimum(estimates, HOPELESS) if estimates.dtype == object else estimates, np.int64)
        if not self._seen or not (reads := self.bound.reads):
            return self._work_out(self.bound, rows)
        seen, known = self._seen, self._seen.size
        parts = np.zeros((len(rows), seen.width), rows.dtype)
        parts[:, : len(reads)] = rows[:, reads.start : reads.stop]
        numbers = seen.add(seen.pack(parts))
        if seen.size > known:
            fresh = slice(known, seen.size)
            self._remembered = with_room(self._remembered, seen.size)
            self._remembered[fresh] = self._work_out(self.bound, seen.rows(fresh)[:, : len(reads)])
        return self._remembered.take(numbers)

    def are_goals(self, rows: Array) -> Array:
        return self._run(self.code.goals, rows)

    def _run(self, function: Callable[[Array], Array], rows: Array) -> Array:
        pieces = _in_pieces(function, rows, rows_at_once(self.code, function))
        self.effort += len(rows) * effort_per_row(self.code, function)
        self.effort += len(pieces) * NODES_PER_LINE * self.code.lines_of[function]
        return np.concatenate(pieces)

    def _work_out(self, bound: LowerBound, rows: Array) -> Array:
        self.effort += bound.effort * len(rows)
        step = max(1, VALUES_AT_ONCE // rows.shape[1])
        found, scale = np.concatenate(_in_pieces(bound.of, rows, step), dtype=np.int64), self.code.program.scale
        return found if scale == 1 else np.minimum(found, HOPELESS // scale + 1) * scale
