"""Asks Graphviz where boxes go. It sees only sizes, so no font and no author's text can affect a layout."""

import io
from collections.abc import Container, Iterable, Sequence
from contextlib import redirect_stderr
from functools import lru_cache
from typing import NamedTuple

import graphviz
import pygraphviz

POINTS_PER_INCH = 72
STRAIGHT = 50  # the weight of an edge that is to be kept upright
Point = tuple[float, float]


class Layout(NamedTuple):
    width: float
    height: float
    centres: list[Point]
    curves: dict[tuple[int, int], list[Point]]  # Bézier control points, if `splines` was asked for


def lay_out(
    sizes: Sequence[Point],
    edges: Iterable[tuple[int, int]],
    engine: str = "dot",
    straight: Container[int] = (),
    **attributes: str,
) -> Layout:
    """Edges into the `straight` boxes are kept upright, so that a route reads straight down the page."""
    weighted = tuple([(tail, head, STRAIGHT if head in straight else 1) for tail, head in edges])
    return _laid_out(tuple(sizes), weighted, engine, tuple(attributes.items()))


def pulled_together(sizes: Sequence[Point], edges: Iterable[tuple[int, int]]) -> Layout:
    """Boxes go wherever their edges pull them, with the first in the upper half."""
    layout = lay_out(sizes, edges, "neato", start="1", maxiter="120")
    if layout.centres[0][1] <= layout.height / 2:
        return layout
    return layout._replace(centres=[(x, layout.height - y) for x, y in layout.centres])


# Trees of one shape come up again and again: in several runs, in translations, in a set of exercises.
@lru_cache(maxsize=512)
def _laid_out(
    sizes: tuple[Point, ...],
    edges: tuple[tuple[int, int, int], ...],
    engine: str,
    attributes: tuple[tuple[str, str], ...],
) -> Layout:
    described = graphviz.Digraph(
        graph_attr={"splines": "none", **dict(attributes)},
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
        edge_attr={"arrowhead": "none"},
    )
    # Numbers need no quoting, and `node` and `edge` would take longer over it than the layout does.
    described.body += [
        f"{n} [width={w / POINTS_PER_INCH:.3f} height={h / POINTS_PER_INCH:.3f}]\n" for n, (w, h) in enumerate(sizes)
    ]
    described.body += [
        f"{tail} -> {head}\n" if weight == 1 else f"{tail} -> {head} [weight={weight}]\n"
        for tail, head, weight in edges
    ]
    graph = pygraphviz.AGraph(string=described.source)
    try:
        with redirect_stderr(io.StringIO()):  # where pygraphviz remarks on large graphs
            drawn = graph.draw(format="plain", prog=engine)
        rows = [line.split() for line in drawn.decode().replace("\\\n", "").splitlines()]
    finally:
        graph.close()
    width, height = (float(each) * POINTS_PER_INCH for each in rows[0][2:4])

    def point(x: str, y: str) -> Point:
        return round(float(x) * POINTS_PER_INCH), round(height - float(y) * POINTS_PER_INCH)

    centres = {int(row[1]): point(row[2], row[3]) for row in rows if row[0] == "node"}
    curves = {
        (int(row[1]), int(row[2])): [point(row[4 + 2 * n], row[5 + 2 * n]) for n in range(int(row[3]))]
        for row in rows
        if row[0] == "edge" and row[3].isdigit()
    }
    return Layout(round(width), round(height), [centres[n] for n in range(len(centres))], curves)
