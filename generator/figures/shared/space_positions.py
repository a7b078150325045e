"""Lays a state graph out by the author's `positions`, an expression for each state's x and y."""

from collections.abc import Callable
from itertools import combinations

from generator import limits
from generator.diagnostics import ContentError, error
from generator.figures.shared.clearings import Clearings
from generator.figures.shared.detours import bends
from generator.figures.shared.geometry import MARGIN, Curve, Spot, curve_between
from generator.figures.shared.layout import Point
from generator.figures.shared.space_graph import Edge, SpaceGraph, Vertex
from generator.figures.shared.space_layout import GraphLayout
from generator.rules.program import Program, State
from generator.rules.terms import Mistake

# Between the nearest two vertices. The wider ones are tried in turn while labels are cramped.
DOT_GAP, GAP, LABEL_GAPS = 12, 36, (50, 65, 80, 100, 120, 150, 190, 250, 340)
# Where a label may stand along its edge, the best first.
LABEL_SHARES = (0.5, *(0.5 + side * step / 20 for step in range(1, 9) for side in (-1, 1)))
# The drawing stops growing once only this share of the labels lies over other edges, or it is this large.
CRAMPED, ROOMY = 0.1, 850
FARTHEST = 10**15


def at_positions(graph: SpaceGraph, expression: str) -> GraphLayout:
    places = _evened(_places(graph, expression))
    layout = None
    for gap in LABEL_GAPS if graph.labels else [GAP if graph.pictured else DOT_GAP]:
        spots = _spread(graph.vertices, places, gap)
        ends = [(edge.source, edge.target) for edge in graph.edges]
        # Labelled edges pass further from the vertices, which separates those that run along one row.
        berth = gap / 4 if graph.labels else 0
        obstacles = [Spot(centre, (width + berth, height + berth)) for centre, (width, height) in spots]
        curves = [
            curve_between(spots[source], spots[target], bend)
            for (source, target), bend in zip(ends, bends(obstacles, ends), strict=True)
        ]
        if not graph.labels:
            return _framed(graph, spots, curves, [])
        if found := _labels(graph.edges, spots, curves):
            labels, cramped = found
            layout = _framed(graph, spots, curves, labels)._replace(is_crowded=cramped > 0)
            if cramped <= CRAMPED * len(curves) or max(layout.width, layout.height) > ROOMY:
                break
    if layout is None:
        raise error("these `positions` leave no room for the labels", help="leave out `labels`, or `positions`")
    return layout


def _places(graph: SpaceGraph, expression: str) -> list[Point]:
    taken: dict[Point, Vertex] = {}
    try:
        place_of = _compiled(graph.context.program, expression)
        places = [place_of(vertex.state) for vertex in graph.vertices]
    except ContentError as failure:
        first = failure.diagnostics[0]
        raise error(f"in `positions`: {first.message}", help=first.help) from None
    for vertex, (x, y) in zip(graph.vertices, places, strict=True):
        if (other := taken.setdefault((x, y), vertex)) is not vertex:
            message = f"`positions` puts “{other.text}” and “{vertex.text}” at the same place, {x:g}, {y:g}"
            raise error(message, help=f"use all that tells states apart: {_variables(graph.context.program)}")
    return places


def _compiled(program: Program, expression: str) -> Callable[[State], Point]:
    usage = f"write an x and a y, with a comma between, from {_variables(program)}"
    if not expression.strip():
        raise error("two numbers are needed", help=usage)
    unrolled, scope = program.unrolled, program.scope({})
    unrolled.evaluator.take_faults()
    value = program.value(expression, scope)
    if not isinstance(value, tuple) or len(value) != 2:
        raise error("two numbers are needed", help=usage)
    try:
        symbols = [unrolled.algebra.number(each) for each in value]
    except Mistake as mistake:
        raise error(mistake.message, help=mistake.help) from None
    terms = [symbol.term for symbol in symbols]
    read = program.function(terms, unrolled.evaluator.take_faults(), "working out the place")

    def place_of(state: State) -> Point:
        x, y = read(state)
        if max(abs(x), abs(y)) > FARTHEST:
            raise error("a place is too far out to draw", help="keep each number within 15 digits")
        return x / symbols[0].scale, y / symbols[1].scale

    return place_of


def _variables(program: Program) -> str:
    slots_of = program.unrolled.slots_of
    lists = {name for name, value in program.unrolled.variables.items() if isinstance(value, tuple)}
    return ", ".join(f"`{name}[…]`" if name in lists else f"`{name}`" for name in slots_of)


def _evened(places: list[Point]) -> list[Point]:
    """Each axis in units of its mean step, so that litres may stand against a boat's bank. y grows downwards."""
    axes = []
    for values, sign in zip(zip(*places, strict=True), (1, -1), strict=True):
        least, step = min(values), (max(values) - min(values)) / max(1, len(set(values)) - 1) or 1
        axes.append([sign * (value - least) / step for value in values])
    return list(zip(*axes, strict=True))


def _spread(vertices: list[Vertex], places: list[Point], gap: float) -> list[Spot]:
    """As close together as keeps `gap` between the nearest two."""
    sizes = [vertex.size for vertex in vertices]
    pitch = [max(size[axis] for size in sizes) + gap for axis in (0, 1)]
    distances = (
        (max(abs(ax - bx), abs(ay - by)), first, second)
        for (first, (ax, ay)), (second, (bx, by)) in combinations(enumerate(places), 2)
    )
    nearest, first, second = min(distances, default=(1, 0, 0))
    if max(abs(place[axis]) * pitch[axis] for place in places for axis in (0, 1)) > limits.PLACED_EXTENT * nearest:
        raise error(
            f"to keep “{vertices[first].text}” and “{vertices[second].text}” apart, these `positions` "
            f"pass the limit of {limits.PLACED_EXTENT:,} pixels",
            help="spread the states more evenly, over both x and y",
        )
    return [
        Spot((round(x * pitch[0] / nearest), round(y * pitch[1] / nearest)), size)
        for (x, y), size in zip(places, sizes, strict=True)
    ]


def _labels(edges: list[Edge], spots: list[Spot], curves: list[Curve]) -> tuple[list[Spot], int] | None:
    """A box for each edge's label, and how many of them lie over another edge. None if one has no room."""
    # The margin keeps the arrowheads clear.
    room = Clearings([Spot(centre, (width + 16, height + 16)) for centre, (width, height) in spots], curves)
    labels: dict[int, Spot] = {}
    cramped = 0
    for number in sorted(range(len(edges)), key=lambda number: curves[number].span):
        curve = curves[number]
        free = list(filter(room.is_free, (Spot(curve.at(share), edges[number].label_size) for share in LABEL_SHARES)))
        if not free:
            return None
        labels[number] = min(free, key=lambda box: len(room.curves_under(box)))
        cramped += len(room.curves_under(labels[number])) > 1
        room.fill(labels[number])
    return [labels[number] for number in range(len(edges))], cramped


def _framed(graph: SpaceGraph, spots: list[Spot], curves: list[Curve], labels: list[Spot]) -> GraphLayout:
    """Moved so that all of it, bends included, lies within the margins."""
    points = [curve.at(tenth / 10) for curve in curves for tenth in range(11)]
    points += [(x + side * w, y + side * h) for (x, y), (w, h) in [*spots, *labels] for side in (-0.5, 0.5)]
    xs, ys = zip(*points, strict=True)
    margin = MARGIN if graph.pictured else 3 * MARGIN

    def moved(point: Point) -> Point:
        return round(point[0] + right), round(point[1] + down)

    right, down = round(margin - min(xs)), round(margin - min(ys))
    curves = [Curve(*map(moved, curve)) for curve in curves]
    return GraphLayout(
        round(max(xs) + right + margin),
        round(max(ys) + down + margin),
        [Spot(moved(centre), size) for centre, size in spots],
        [curve.path(arrow=not edge.both_ways) for curve, edge in zip(curves, graph.edges, strict=True)],
        [moved(label.centre) for label in labels],
        curves,
    )
