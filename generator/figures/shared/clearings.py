"""Finds room for a label among the boxes and lines of a drawing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import dist

from generator.figures.shared.geometry import Curve, Spot

CELL = 4
Square = tuple[int, int]


class Clearings:
    """The drawing as a grid of small cells, each with what passes through it."""

    def __init__(self, boxes: Iterable[Spot], curves: Iterable[Curve]) -> None:
        self._filled = {cell for box in boxes for cell in _cells(box)}
        self._curves: defaultdict[Square, set[Curve]] = defaultdict(set)
        for curve in curves:
            samples = 1 + int((dist(curve.start, curve.control) + dist(curve.control, curve.end)) / CELL * 1.5)
            for x, y in (curve.at(sample / samples) for sample in range(samples + 1)):
                self._curves[int(x // CELL), int(y // CELL)].add(curve)

    def is_free(self, box: Spot) -> bool:
        """Of other boxes."""
        return self._filled.isdisjoint(_cells(box))

    def curves_under(self, box: Spot) -> set[Curve]:
        return {curve for cell in _cells(box) for curve in self._curves.get(cell, ())}

    def fill(self, box: Spot) -> None:
        self._filled.update(_cells(box))


def _cells(box: Spot) -> Iterator[Square]:
    columns, rows = (
        range(int((middle - extent / 2) // CELL), int((middle + extent / 2) // CELL) + 1)
        for middle, extent in zip(*box, strict=True)
    )
    return product(columns, rows)
