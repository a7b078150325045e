"""Asks Graphviz where boxes go. It sees only sizes, so no font and no author's text can affect a layout."""

from collections.abc import Container, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

# Graphviz's own C functions. `AGraph` takes nearly twice as long: it sets Graphviz up anew for each graph.
from pygraphviz import graphviz

GRAPH, NODE, EDGE = range(3)
CREATE = 1
DEFAULTS = (NODE, b"shape", b"box"), (NODE, b"fixedsize", b"true"), (NODE, b"label", b""), (EDGE, b"arrowhead", b"none")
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
    graph = _graph(sizes, edges, {"splines": "none", **dict(attributes)})
    try:
        graphviz.gvLayout(_context(), graph, engine.encode())
        _status, drawn = graphviz.gvRenderData(_context(), graph, b"plain")
    finally:
        graphviz.gvFreeLayout(_context(), graph)
        graphviz.agclose(graph)
    rows = [line.split() for line in drawn.decode().replace("\\\n", "").splitlines()]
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


@cache
def _context() -> object:
    return graphviz.gvContextWithBuiltins()


def _graph(sizes: Sequence[Point], edges: Sequence[tuple[int, int, int]], attributes: dict[str, str]) -> object:
    graph = graphviz.agraphnew(b"", False, True)  # not strict, and directed
    for name, value in attributes.items():
        graphviz.agattr(graph, GRAPH, name.encode(), value.encode())
    for default in DEFAULTS:
        graphviz.agattr(graph, *default)
    width, height = (graphviz.agattr(graph, NODE, name, b"") for name in (b"width", b"height"))
    weight = graphviz.agattr(graph, EDGE, b"weight", b"1")
    nodes = [graphviz.agnode(graph, b"%d" % number, CREATE) for number in range(len(sizes))]
    for node, (across, down) in zip(nodes, sizes, strict=True):
        graphviz.agxset(node, width, b"%.3f" % (across / POINTS_PER_INCH))
        graphviz.agxset(node, height, b"%.3f" % (down / POINTS_PER_INCH))
    for tail, head, pull in edges:
        edge = graphviz.agedge(graph, nodes[tail], nodes[head], None, CREATE)
        if pull != 1:
            graphviz.agxset(edge, weight, b"%d" % pull)
    return graph
