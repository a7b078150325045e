"""Where Graphviz puts a state graph's vertices, and how its edges run between them."""

from collections.abc import Sequence
from math import copysign, dist
from typing import NamedTuple

from generator.figures.shared.geometry import MARGIN, Curve, Spot, curve_between, through_label
from generator.figures.shared.layout import Layout, Point, lay_out, pulled_together
from generator.figures.shared.space_graph import Edge, SpaceGraph

COMFORTABLE_WIDTH = 900


class GraphLayout(NamedTuple):
    width: float
    height: float
    spots: list[Spot]
    paths: list[str]  # one for each edge
    labels: Sequence[Point] = ()  # the centre of each edge's label
    curves: Sequence[Curve] = ()  # of the edges between dots, which “start” and “goal” must keep off
    is_crowded: bool = False  # some labels lie over other edges than their own


def by_level(graph: SpaceGraph) -> GraphLayout:
    """Pictures in ranks, by their distance from the start."""
    vertices, sizes = graph.vertices, [vertex.size for vertex in graph.vertices]
    depths = [vertex.depth for vertex in vertices]
    widest_level, width = max(map(depths.count, set(depths))), max(size[0] for size in sizes)
    across = (max(depths) + 1) * (width + 28)
    sideways = across <= COMFORTABLE_WIDTH or widest_level * (width + 14) > across
    layout = lay_out(
        sizes,
        [(edge.source, edge.target) for edge in graph.edges if depths[edge.target] > depths[edge.source]],
        rankdir="LR" if sideways else "TB",
        nodesep="0.2" if sideways or widest_level > 4 else "0.5",
        ranksep="0.38" if sideways else "0.3",
    )
    spots, margin = _spots(layout, sizes, 2 * MARGIN), 2 * MARGIN
    middle = layout.width / 2 + margin, layout.height / 2 + margin
    paths = []
    for edge in graph.edges:
        source, target = spots[edge.source], spots[edge.target]
        is_step = abs(depths[edge.source] - depths[edge.target]) == 1
        curve = curve_between(source, target, 0 if is_step else _inwards(source, target, middle))
        paths.append(curve.path(arrow=not edge.both_ways and edge.look != "far"))
    return GraphLayout(layout.width + 2 * margin, layout.height + 2 * margin, spots, paths)


def _inwards(source: Spot, target: Spot, middle: Point) -> float:
    """A bend towards the middle of the drawing, which keeps a long curve inside it and off its own column."""
    (ax, ay), (bx, by) = source.centre, target.centre
    side = (middle[0] - ax) * (by - ay) - (middle[1] - ay) * (bx - ax)
    return copysign(min(110, 24 + dist(source.centre, target.centre) / 6), side)


def with_routed_edges(graph: SpaceGraph) -> GraphLayout:
    """Each label is a small box halfway along its edge, so Graphviz keeps room for it and leads other edges round."""
    vertices, first_label = graph.vertices, len(graph.vertices)
    sizes = [vertex.size for vertex in vertices]

    def runs_up(edge: Edge) -> bool:
        return (vertices[edge.source].depth, edge.source) > (vertices[edge.target].depth, edge.target)

    halves = []
    for label, edge in enumerate(graph.edges, first_label):
        upper, lower = (edge.target, edge.source) if runs_up(edge) else (edge.source, edge.target)
        halves.append(((upper, label), (label, lower)))
    layout = lay_out(
        [*sizes, *(edge.label_size for edge in graph.edges)],
        [half for pair in halves for half in pair],
        straight={number for number, vertex in enumerate(vertices) if "solution" in vertex.looks},
        nodesep="0.2",
        ranksep="0.22" if graph.labels else "0.2",
        splines="true",
    )
    paths = []
    for edge, pair in zip(graph.edges, halves, strict=True):
        before, after = ([(x + MARGIN, y + MARGIN) for x, y in layout.curves[half]] for half in pair)
        paths.append(through_label(before, after, None if edge.both_ways else "first" if runs_up(edge) else "last"))
    labels: list[Point] = [(x + MARGIN, y + MARGIN) for x, y in layout.centres[first_label:]]
    return GraphLayout(
        layout.width + 2 * MARGIN, layout.height + 2 * MARGIN, _spots(layout, sizes, MARGIN), paths, labels
    )


def as_dots(graph: SpaceGraph) -> GraphLayout:
    """Wherever the edges pull them."""
    sizes, margin = [vertex.size for vertex in graph.vertices], 3 * MARGIN
    layout = pulled_together(sizes, [(edge.source, edge.target) for edge in graph.edges])
    stretch = min(COMFORTABLE_WIDTH - 2 * margin, 52 * len(sizes) ** 0.5) / max(layout.width, layout.height, 1)
    centres: list[Point] = [(round(x * stretch), round(y * stretch)) for x, y in layout.centres]
    spots = _spots(layout._replace(centres=centres), sizes, margin)
    curves = [curve_between(spots[edge.source], spots[edge.target], 0) for edge in graph.edges]
    paths = [curve.path(arrow=not edge.both_ways) for curve, edge in zip(curves, graph.edges, strict=True)]
    width, height = (round(extent * stretch) + 2 * margin for extent in (layout.width, layout.height))
    return GraphLayout(width, height, spots, paths, curves=curves)


def _spots(layout: Layout, sizes: list[Point], margin: int) -> list[Spot]:
    return [Spot((x + margin, y + margin), size) for (x, y), size in zip(layout.centres, sizes, strict=False)]
