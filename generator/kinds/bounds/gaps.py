"""The gap heuristic of pancakes as one look-up for each pair, which stays quick on a tall stack."""

from collections.abc import Sequence

import numpy as np

from generator.rules.arrays import Array
from generator.rules.lower_bound import LowerBound


def gap_bound(apart: Sequence[Sequence[int]], size: int) -> LowerBound:
    """`apart[upper][lower]` is 1 for two that do not touch in the goal. 0 is the plate."""
    table = np.array(apart, np.int8)

    def bound(states: Array) -> Array:
        pairs = states[:, :size].astype(np.int16) * len(table)
        pairs[:, :-1] += states[:, 1:size]
        return np.asarray(table.take(pairs).sum(1))

    return LowerBound(bound, effort=size / 100)
