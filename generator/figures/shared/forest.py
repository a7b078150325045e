"""Places one or more trees: side by side if they fit the page, and otherwise one below another."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.figures.shared.layout import Point, lay_out

MARGIN, GAP = 10, 28
FIGURE_WIDTH = 900


class Forest(NamedTuple):
    width: float
    height: float
    feet: list[Point]  # the middle of each box's lower edge
    dividers: str  # a path between the trees


def place(sizes: Sequence[Point], parents: Sequence[int | None], straight: Container[int]) -> Forest:
    """Boxes come in reading order, so each tree is one run of them."""
    roots = [n for n, parent in enumerate(parents) if parent is None]
    trees = [_one_tree(range(first, end), sizes, parents, straight) for first, end in pairwise([*roots, len(sizes)])]
    abreast = sum(tree.width + GAP for tree in trees) <= FIGURE_WIDTH + GAP
    axis = max(tree.feet[0][0] for tree in trees)
    feet, breaks, along = list[Point](), list[float](), float(MARGIN)
    for tree in trees:
        left, top = (along, MARGIN) if abreast else (MARGIN + axis - tree.feet[0][0], along)
        feet += [(left + x, top + y) for x, y in tree.feet]
        along += (tree.width if abreast else tree.height) + GAP
        breaks.append(along - GAP / 2)
    if abreast:
        width, height = along - GAP + MARGIN, max(tree.height for tree in trees) + 2 * MARGIN
    else:
        width, height = axis + max(tree.width - tree.feet[0][0] for tree in trees) + 2 * MARGIN, along - GAP + MARGIN
    dividers = "".join(f"M{at:g} 0V{height:g}" if abreast else f"M0 {at:g}H{width:g}" for at in breaks[:-1])
    return Forest(width, height, feet, dividers)


def _one_tree(boxes: range, sizes: Sequence[Point], parents: Sequence[int | None], straight: Container[int]) -> Forest:
    edges = [(parent - boxes.start, n - boxes.start) for n in boxes if (parent := parents[n]) is not None]
    levels, tallest = [0], dict[int, float]()
    for parent, _child in edges:
        levels.append(levels[parent] + 1)
    for n, level in zip(boxes, levels, strict=True):
        tallest[level] = max(tallest.get(level, 0), sizes[n][1])
    # A wide fan of edges needs more height, or they merge into one band.
    fan = max(Counter(parent for parent, _child in edges).values(), default=0)
    layout = lay_out(
        [(sizes[n][0], tallest[level]) for n, level in zip(boxes, levels, strict=True)],
        edges,
        straight={n - boxes.start for n in boxes if n in straight},
        ordering="out",
        nodesep="0.16",
        ranksep="0.3" if fan <= 4 else "0.5",
    )
    feet = [(x, y + tallest[level] / 2) for (x, y), level in zip(layout.centres, levels, strict=True)]
    return Forest(layout.width, layout.height, feet, "")
