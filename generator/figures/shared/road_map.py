"""A `graph` puzzle drawn as its own map, with costs, estimates and a route."""

from collections.abc import Container, Sequence
from html import escape
from itertools import combinations, pairwise

from generator.figures.shared.context import FigureContext
from generator.figures.shared.detours import bends
from generator.figures.shared.geometry import MARGIN, Drawing, Spot, connect, through_label
from generator.figures.shared.layout import Point, lay_out
from generator.figures.shared.pictures import state_key
from generator.figures.shared.race_map import search_looks
from generator.kinds.shared.drawing import text_width
from generator.kinds.shared.kind import RoadMap
from generator.rules.program import State
from generator.search.run import Route

MAP_NODES, MAP_ROADS = 60, 150
NOTE_LINE = 13
Curves = list[tuple[str, Point]]  # each road's path, and the place for its cost


def town_numbers(context: FigureContext) -> dict[State, int]:
    """Each node's state, with its place in the map's list. Empty if the puzzle has no map that can be drawn."""
    plan, program = context.model.road_map, context.program
    if plan is None or len(plan.nodes) > MAP_NODES or len(plan.roads) > MAP_ROADS:
        return {}
    by_name = {program.usual_text(state): state for state in program.named_states or ()}
    if not by_name.keys() >= set(plan.nodes):
        return {}
    return {by_name[name]: number for number, name in enumerate(plan.nodes)}


def road_map(
    context: FigureContext,
    route: Route | None = None,
    heuristics: Sequence[str] = (),
    visited: Container[int] = (),
    waiting: Container[int] = (),
) -> Drawing | None:
    plan, program, towns = context.model.road_map, context.program, town_numbers(context)
    if plan is None or not towns:
        return None
    notes = [_estimates(context, heuristics, state) for state in towns]
    sizes = list(map(_size, plan.nodes, notes))
    ends, prices = road_ends(plan), road_prices(context, plan)
    spots, curves = (
        as_positioned(plan, sizes, ends)
        if plan.positions
        else _as_laid_out(plan, sizes, ends, prices, towns[program.start])
    )

    travelled = [towns[state] for state in route.states] if route else []
    legs = set(pairwise(travelled))
    parts, labels = [], []
    for road, (source, target), price, (path, (x, y)) in zip(plan.roads, ends, prices, curves, strict=True):
        used = (source, target) in legs or (road.both_ways and (target, source) in legs)
        if path:
            parts.append(f'<path class="link {"solution" if used else "near"}" d="{path}"/>')
        if price:
            labels.append(f'<text class="price" x="{x:.0f}" y="{y + 4:.0f}">{price}</text>')
    for number, (name, note, state, spot) in enumerate(zip(plan.nodes, notes, towns, spots, strict=True)):
        looks = {
            "start": state == program.start,
            "goal": program.is_goal(state),
            "solution": number in travelled,
            **search_looks(number, visited, waiting),
        }
        parts.append(_town(spot, name, note, state, [look for look, holds in looks.items() if holds]))
    corners = [(x + w / 2, y + h / 2) for (x, y), (w, h) in spots] + [(x + 12, y + 12) for _path, (x, y) in curves]
    width, height = (round(max(corner[axis] for corner in corners)) + MARGIN for axis in (0, 1))
    return Drawing(width, height, "".join(parts + labels), {"start", "goal"}, spots[towns[program.start]].centre[0])


def _estimates(context: FigureContext, heuristics: Sequence[str], state: State) -> list[str]:
    """A line for each heuristic. One alone is called h."""
    return [
        f"{name if len(heuristics) > 1 else 'h'}={context.amount(context.program.estimate(name)(state))}"
        for name in heuristics
    ]


def town_places(context: FigureContext, plan: RoadMap, start: int) -> list[Point]:
    if plan.positions:
        return _positions(plan)
    sizes = [_size(name, []) for name in plan.nodes]
    spots, _curves = _as_laid_out(plan, sizes, road_ends(plan), road_prices(context, plan), start)
    return [spot.centre for spot in spots]


def _positions(plan: RoadMap) -> list[Point]:
    return [(x, -y) for x, y in (plan.positions[name] for name in plan.nodes)]


def _size(name: str, notes: Sequence[str]) -> Point:
    return max(14, *map(text_width, [name, *notes])) + 14, 23 + NOTE_LINE * len(notes) if notes else 24


def road_ends(plan: RoadMap) -> list[tuple[int, int]]:
    return [(plan.nodes.index(road.source), plan.nodes.index(road.target)) for road in plan.roads]


def road_prices(context: FigureContext, plan: RoadMap) -> list[str]:
    return [
        context.amount(int(road.cost * context.program.scale)) if context.priced and road.source != road.target else ""
        for road in plan.roads
    ]


def _town(spot: Spot, name: str, notes: Sequence[str], state: State, looks: list[str]) -> str:
    x, y = spot.centre
    baseline = y - spot.size[1] / 2 + 16
    text = f'<text class="ink" x="{x:g}" y="{baseline:g}">{escape(name)}</text>'
    for n, note in enumerate(notes, 1):
        text += f'<text class="faint" x="{x:g}" y="{baseline + 1 + n * NOTE_LINE:g}">{escape(note)}</text>'
    return f'<g class="spot {" ".join(looks)}" data-state="{state_key(state)}">{spot.frame(10)}{text}</g>'


def as_positioned(
    plan: RoadMap, sizes: Sequence[Point], ends: list[tuple[int, int]], road_room: int = 34, least_extent: int = 280
) -> tuple[list[Spot], Curves]:
    """The author's positions, scaled until no boxes touch and each road has room for its cost."""
    points = _positions(plan)
    joined = {frozenset(pair) for pair in ends}
    needs = []
    for a, b in combinations(range(len(points)), 2):
        room = road_room if frozenset((a, b)) in joined else 8
        apart = [
            (((sizes[a][axis] + sizes[b][axis]) / 2 + room), abs(points[a][axis] - points[b][axis])) for axis in (0, 1)
        ]
        needs.append(min((wanted / given for wanted, given in apart if given), default=0))
    extent = max(max(point[axis] for point in points) - min(point[axis] for point in points) for axis in (0, 1)) or 1
    scale = min(max([*needs, least_extent / extent]), 4000 / extent)
    spots = [Spot((x * scale, y * scale), size) for (x, y), size in zip(points, sizes, strict=True)]
    detours = bends(spots, ends)
    # A road that bends may reach further up or left than any town.
    middles = [connect(spots[a], spots[b], bend, False)[1] for (a, b), bend in zip(ends, detours, strict=True)]
    boxes = spots + [Spot(middle, (20, 12)) for middle in middles]
    left, top = (min(centre[axis] - size[axis] / 2 for centre, size in boxes) - MARGIN for axis in (0, 1))
    spots = [Spot((round(x - left), round(y - top)), size) for (x, y), size in spots]
    curves = [
        connect(spots[a], spots[b], bend, not road.both_ways) if a != b else ("", spots[a].centre)
        for road, (a, b), bend in zip(plan.roads, ends, detours, strict=True)
    ]
    return spots, curves


def _as_laid_out(
    plan: RoadMap, sizes: Sequence[Point], ends: list[tuple[int, int]], prices: list[str], start: int
) -> tuple[list[Spot], Curves]:
    """Left to right from the start. Each cost is a small box halfway along its road, so Graphviz keeps room for it."""
    order = [start]
    for node in order:
        order += [
            other
            for other in dict.fromkeys(b if a == node else a for a, b in ends if node in (a, b))
            if other not in order
        ]
    rank = {node: n for n, node in enumerate(order)}
    turned = [road.both_ways and rank.get(b, 0) < rank.get(a, 0) for road, (a, b) in zip(plan.roads, ends, strict=True)]
    halves = [
        ((b, len(sizes) + n), (len(sizes) + n, a)) if turn else ((a, len(sizes) + n), (len(sizes) + n, b))
        for n, ((a, b), turn) in enumerate(zip(ends, turned, strict=True))
    ]
    boxes = [*sizes, *((text_width(price) + 2, 12) if price else (1, 1) for price in prices)]
    layout = lay_out(
        boxes, [half for pair in halves for half in pair], rankdir="LR", nodesep="0.22", ranksep="0.2", splines="true"
    )
    centres = [(x + MARGIN, y + MARGIN) for x, y in layout.centres]
    curves = []
    for road, (first, second) in zip(plan.roads, halves, strict=True):
        before, after = ([(x + MARGIN, y + MARGIN) for x, y in layout.curves[half]] for half in (first, second))
        path = through_label(before, after, None if road.both_ways else "last")
        curves.append(("" if road.source == road.target else path, centres[first[1]]))
    return [Spot(centre, size) for centre, size in zip(centres, sizes, strict=False)], curves
