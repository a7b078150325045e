"""The whole state space as SVG, with the best routes marked."""

from collections.abc import Iterator
from html import escape
from math import cos, dist, pi, sin

from generator.figures.shared.clearings import Clearings
from generator.figures.shared.geometry import Drawing, Spot
from generator.figures.shared.layout import Point
from generator.figures.shared.pictures import LINE, crossed_out, state_key
from generator.figures.shared.space_graph import PADDING, Edge, SpaceGraph, Vertex
from generator.figures.shared.space_layout import GraphLayout
from generator.kinds.shared.drawing import text_width

# Later ones are drawn over earlier ones.
EDGE_LOOKS = ("far", "illegal", "near", "solution")
INKS = 6  # as in `maps.css`
# Where the name of a dot may stand: above it if it can, and otherwise as little round from there as will do.
NAME_ANGLES = [side * step * pi / 6 for step in range(7) for side in (1, -1)]


def draw_graph(graph: SpaceGraph, layout: GraphLayout) -> Drawing:
    inks = _inks(graph.edges) if layout.is_crowded else {}
    strokes: dict[str, list[str]] = {}
    for edge, path in sorted(
        zip(graph.edges, layout.paths, strict=True), key=lambda each: EDGE_LOOKS.index(each[0].look)
    ):
        strokes.setdefault(inks.get(edge, edge.look), []).append(path)
    parts = [f'<path class="link {look}" d="{"".join(paths)}"/>' for look, paths in strokes.items()]
    parts += [
        _label(edge, centre, inks.get(edge, edge.look))
        for edge, centre in zip(graph.edges, layout.labels, strict=False)
        if edge.label
    ]
    parts += [_vertex(vertex, spot) for vertex, spot in zip(graph.vertices, layout.spots, strict=True)]
    if not graph.pictured:
        parts += _names_of_dots(graph.vertices, layout)
    looks = {look for vertex in graph.vertices for look in vertex.looks} | {edge.look for edge in graph.edges}
    if any(edge.both_ways for edge in graph.edges):
        looks.add("both ways")
    return Drawing(layout.width, layout.height, "".join(parts), looks, layout.spots[0].centre[0])


def _inks(edges: list[Edge]) -> dict[Edge, str]:
    """A label and its edge share a colour, which tells them from the edges that pass by."""
    plain = [edge for edge in edges if edge.look == "near"]
    numbers = {label: n for n, label in enumerate(dict.fromkeys(edge.label for edge in plain))}
    return {edge: f"near inked ink-{numbers[edge.label] % INKS}" for edge in plain}


def _lines(lines: list[str], look: str, x: float, top: float) -> str:
    return "".join(
        f'<text class="{look}" x="{x:g}" y="{top + n * LINE - 3:g}">{escape(line)}</text>'
        for n, line in enumerate(lines, 1)
    )


def _label(edge: Edge, centre: Point, look: str) -> str:
    (x, y), (width, height) = centre, edge.label_size
    ground = f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width:g}" height="{height:g}"/>'
    return f'<g class="link-label {look}">{ground}{_lines(list(edge.label), "move", x, y - height / 2)}</g>'


def _vertex(vertex: Vertex, spot: Spot) -> str:
    inside = ""
    if picture := vertex.picture:
        x, top = spot.centre[0], spot.centre[1] - spot.size[1] / 2 + PADDING
        corner = x - picture.width / 2, top
        inside = crossed_out(picture, *corner) if vertex.reason else picture.use(*corner)
        inside += _lines(vertex.notes, "reason" if vertex.reason else "role", x, top + picture.height)
    return (
        f'<g class="spot {" ".join(vertex.looks)}" data-state="{state_key(vertex.state)}">'
        f"<title>{escape(vertex.text)}</title>{spot.frame(5)}{inside}</g>"
    )


def _names_of_dots(vertices: list[Vertex], layout: GraphLayout) -> Iterator[str]:
    """A name that would lie over an edge or a dot wherever it stood is left to the legend."""
    for vertex, spot in zip(vertices, layout.spots, strict=True):
        if not vertex.role:
            continue
        (x, y), width = spot.centre, text_width(vertex.role)
        room = Clearings(
            [other for other in layout.spots if dist(other.centre, spot.centre) < 2 * width + LINE],
            [curve for curve in layout.curves if curve.may_pass(spot.centre, 2 * width + LINE)],
        )
        boxes = [
            Spot((x + (width / 2 + 13) * sin(angle), y - (LINE / 2 + 11) * cos(angle)), (width, LINE - 2))
            for angle in NAME_ANGLES
        ]
        for box in boxes:
            is_inside = width / 2 <= box.centre[0] <= layout.width - width / 2
            if is_inside and room.is_free(box) and not room.curves_under(box):
                yield _lines([vertex.role], "role", round(box.centre[0]), round(box.centre[1] - LINE / 2))
                break
