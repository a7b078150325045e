"""The fewest pushes that a Sokoban position needs, and the positions that are lost already."""

from collections.abc import Sequence

import numpy as np

from generator.kinds.bounds.matching import cheapest_matching
from generator.kinds.shared.boards import DIRECTIONS, Square, shifted
from generator.rules.arrays import Array
from generator.rules.lower_bound import HOPELESS, LowerBound

# More pushes than all the boxes of a board could need.
NEVER = 1 << 24


class Warehouse:
    """Squares are numbered as in `floor`, and the number after the last stands for every wall."""

    def __init__(self, floor: Sequence[Square], targets: Sequence[Square]) -> None:
        number, self.wall = {cell: n for n, cell in enumerate(floor)}, len(floor)
        self.beside = [[number.get(shifted(cell, by), self.wall) for cell in floor] for by in DIRECTIONS]
        self.is_target = np.isin(np.arange(len(floor)), [number[cell] for cell in targets])
        self.pushes = np.array([self._pushes_to(number[cell]) for cell in targets], np.int64).T
        # From a dead square, not even a lone box can reach a target.
        is_dead = np.append(self.pushes.min(1) == NEVER, True)
        up, down, left, right = np.array(self.beside)
        self.axes = [
            (one, other, (one == self.wall) | (other == self.wall) | (is_dead[one] & is_dead[other]))
            for one, other in ((up, down), (left, right))
        ]
        self.is_dead = is_dead[:-1]

    def _pushes_to(self, target: int) -> list[int]:
        """For a lone box on each square, found by pulling one away from the target."""
        pushes, found = [NEVER] * self.wall, [target]
        pushes[target] = 0
        for square in found:
            for way in self.beside:
                before = way[square]
                if before != self.wall and way[before] != self.wall and pushes[before] == NEVER:
                    pushes[before] = pushes[square] + 1
                    found.append(before)
        return pushes

    def has_frozen_box(self, boxes: Array) -> Array:
        """Whether a box off the targets is among some that all hold each other fast, both across and down."""
        frozen = np.zeros((self.wall + 1, len(boxes)), bool)
        frozen[:-1] = boxes.T
        while True:
            held = frozen[:-1].copy()
            for one, other, is_blocked in self.axes:
                held &= is_blocked[:, None] | frozen[one] | frozen[other]
            if np.array_equal(held, frozen[:-1]):
                return np.asarray(held[~self.is_target].any(0))
            frozen[:-1] = held

    def fewest_pushes(self, boxes: Array) -> Array:
        """`boxes` has a row for each position, with 1 where a box stands. Each box needs a target of its own."""
        fewest = np.full(len(boxes), HOPELESS)
        alive = (~boxes[:, self.is_dead].any(1) & ~self.has_frozen_box(boxes)).nonzero()[0]
        squares = boxes[alive].nonzero()[1].reshape(len(alive), self.pushes.shape[1])
        pushes = cheapest_matching(self.pushes, squares)
        fewest[alive] = np.where(pushes < NEVER, pushes, HOPELESS)
        return fewest


def push_bound(floor: Sequence[Square], targets: Sequence[Square], box_slots: range) -> LowerBound:
    boxes = len(targets)
    return LowerBound(Warehouse(floor, targets).fewest_pushes, box_slots, effort=2 + boxes**2 / 4 + boxes**3 / 200)
