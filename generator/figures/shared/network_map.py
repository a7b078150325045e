"""A graph as dots, for a race. It shrinks to any width while its text does not, so labels show only where they fit."""

from collections.abc import Callable, Collection, Sequence
from html import escape
from itertools import combinations, starmap
from math import dist, hypot
from typing import NamedTuple

from generator.figures.shared.context import FigureContext
from generator.figures.shared.detours import bends
from generator.figures.shared.geometry import Curve, Spot, arrowhead, xy
from generator.figures.shared.labels import Label, place_labels
from generator.figures.shared.layout import Point
from generator.figures.shared.race_map import RaceMap, finish_spots, route_legs, search_looks

WIDTH, TALLEST = 400, 440
MARGINS = 30, 28
SMALLEST_DOT, LARGEST_DOT = 3.5, 10
FEW_DOTS, FEW_LABELS = 30, 8  # so few need little room
# With more links than this they are left straight, as there would be no room to go round.
MOST_BENT = 150


class Link(NamedTuple):
    source: int
    target: int
    both_ways: bool
    price: str = ""
    faint: bool = False


class Network(NamedTuple):
    points: Sequence[Point]
    links: Sequence[Link]
    names: Sequence[str]  # an empty one is left out
    start: int
    goals: Collection[int]
    spots: Callable[[str], Sequence[int]]  # for a run: each node's point
    caption: str
    labelled: bool = True  # otherwise a name shows only under the pointer
    shape: float | None = None  # width over height, if the points may be stretched to it


class Stroke(NamedTuple):
    path: str
    middle: Point
    arrow: str


class NetworkMap(RaceMap):
    def __init__(self, context: FigureContext, network: Network) -> None:
        self.context, self.network, self.caption = context, network, network.caption
        self.look = "network roads" if context.model.road_map else "network"
        self.shows_goal = bool(network.goals)
        points = _fitted(network.points, network.shape)
        nearest = min(filter(None, starmap(dist, combinations(points, 2))), default=WIDTH)
        self.radius = max(SMALLEST_DOT, min(LARGEST_DOT, nearest * 0.34))
        bent = self._bends(points)
        middles = [_middle(points[a], points[b], bend) for (a, b, *_), bend in zip(network.links, bent, strict=True)]
        left, top = (min(point[axis] for point in points + middles) - MARGINS[axis] for axis in (0, 1))
        self.width, self.height = (
            round(max(point[axis] for point in points + middles) + MARGINS[axis] - (left, top)[axis]) for axis in (0, 1)
        )
        self.widest = self.width * (0.72 if len(points) <= (FEW_LABELS if network.labelled else FEW_DOTS) else 1.3)
        self.points = [(x - left, y - top) for x, y in points]
        self.strokes = [
            _stroke(self.points[link.source], (x - left, y - top), self.points[link.target])
            for link, (x, y) in zip(network.links, middles, strict=True)
        ]
        self.roads = context.gallery.add(self._roads())
        self.dots, self.prices = self._dots_and_prices()

    def _bends(self, points: Sequence[Point]) -> list[float]:
        """Faint links are many, and only curve enough to be told from the others."""
        links = self.network.links
        if len(links) > MOST_BENT:
            return [0] * len(links)
        size = self.radius, self.radius
        clear = iter(bends([Spot(point, size) for point in points], [link[:2] for link in links if not link.faint]))
        return [12 + dist(points[a], points[b]) / 7 if faint else next(clear) for a, b, *_, faint in links]

    def _roads(self) -> str:
        paths: dict[str, list[str]] = {"lane-link far": [], "lane-link": []}
        for link, stroke in zip(self.network.links, self.strokes, strict=True):
            arrow = "" if link.both_ways or link.faint else stroke.arrow
            paths["lane-link far" if link.faint else "lane-link"].append(stroke.path + arrow)
        return "".join(f'<path class="{look}" d="{"".join(each)}"/>' for look, each in paths.items() if each)

    def _dots_and_prices(self) -> tuple[list[str], str]:
        """The two ends are named first, then the other nodes, and the costs get what room is left."""
        network = self.network
        order = sorted(range(len(self.points)), key=lambda n: (n != network.start, n not in network.goals))
        priced = [(link.price, stroke.middle) for link, stroke in zip(network.links, self.strokes, strict=True)]
        wanted = [Label(network.names[n] if network.labelled else "", self.points[n], self.radius + 1) for n in order]
        wanted += [Label(price, middle, 0) for price, middle in priced if price]
        roads = [(self.points[a], self.points[b]) for a, b, *_, faint in network.links if not faint]
        texts = place_labels(wanted, (self.width, self.height), roads, shortens=bool(self.context.model.road_map))
        names = dict(zip(order, texts, strict=False))
        radius = 100 * self.radius / (hypot(self.width, self.height) / 2**0.5)  # as SVG measures a radius
        dots = [
            (f"<title>{escape(network.names[n])}</title>" if network.names[n] else "")
            + f'<circle class="frame" cx="{x / self.width:.1%}" cy="{y / self.height:.1%}" r="{radius:.1f}%"/>'
            + names[n]
            for n, (x, y) in enumerate(self.points)
        ]
        return dots, "".join(texts[len(order) :])

    def spots(self, run: str) -> Sequence[int]:
        return self.network.spots(run)

    def finish(self, run: str) -> str:
        view, spots, network = self.context.results.view(run), self.spots(run), self.network
        visited, waiting = finish_spots(view, spots)
        legs = route_legs(view, spots)
        route = [
            stroke.path
            for (source, target, both_ways, *_), stroke in zip(network.links, self.strokes, strict=True)
            if (source, target) in legs or (both_ways and (target, source) in legs)
        ]
        dots = []
        for spot, dot in enumerate(self.dots):
            looks = {
                "spot": True,
                "start": spot == network.start,
                "goal": spot in network.goals,
                **search_looks(spot, visited, waiting),
            }
            dots.append(f'<g class="{" ".join(look for look, holds in looks.items() if holds)}">{dot}</g>')
        return (
            f'<svg viewBox="0 0 {self.width} {self.height}"><use href="#{self.roads}"/>'
            f'<path class="route" d="{"".join(route)}"/></svg>'
            f'<g class="prices">{self.prices}</g>{"".join(dots)}'
        )


def _fitted(points: Sequence[Point], shape: float | None) -> list[Point]:
    across, down = (max(values) - min(values) for values in zip(*points, strict=True))
    room = WIDTH - 2 * MARGINS[0]
    if shape:
        scales = room / (across or 1), room / shape / (down or 1)
    else:
        scale = 1 / (max(across / room, down / (TALLEST - 2 * MARGINS[1])) or 1)
        scales = scale, scale
    return [(x * scales[0], y * scales[1]) for x, y in points]


def _middle(source: Point, target: Point, bend: float) -> Point:
    (ax, ay), (bx, by) = source, target
    aside = bend / 2 / (dist(source, target) or 1)
    return (ax + bx) / 2 + aside * (by - ay), (ay + by) / 2 - aside * (bx - ax)


def _stroke(source: Point, middle: Point, target: Point) -> Stroke:
    """The arrow stands along the link, clear of both the cost and the dot."""
    control = 2 * middle[0] - (source[0] + target[0]) / 2, 2 * middle[1] - (source[1] + target[1]) / 2
    curve = Curve(source, control, target)
    bend = f"Q{xy(control)}" if dist(control, middle) > 0.5 else ""
    return Stroke(f"M{xy(source)}{bend} {xy(target)}", middle, arrowhead(curve.at(0.6), curve.at(0.72)))
