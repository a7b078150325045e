"""Boxes, and the lines and arrows between them."""

from math import dist, hypot
from typing import Literal, NamedTuple

from generator.figures.shared.layout import Point

MARGIN = 12


class Drawing(NamedTuple):
    width: float
    height: float
    svg: str
    looks: set[str]
    focus: float = 0


class Spot(NamedTuple):
    centre: Point
    size: Point

    def rim(self, towards: Point, gap: float = 2) -> Point:
        """Where a line from the centre leaves the box."""
        (x, y), dx, dy = self.centre, towards[0] - self.centre[0], towards[1] - self.centre[1]
        reach = max(abs(dx) / (self.size[0] / 2 + gap), abs(dy) / (self.size[1] / 2 + gap), 1)
        return x + dx / reach, y + dy / reach

    def frame(self, radius: float) -> str:
        (x, y), (width, height) = self
        return (
            f'<rect class="frame" x="{x - width / 2:g}" y="{y - height / 2:g}" '
            f'width="{width:g}" height="{height:g}" rx="{radius:g}"/>'
        )


def xy(point: Point) -> str:
    return f"{round(point[0])} {round(point[1])}"


def arrowhead(before: Point, tip: Point) -> str:
    length = dist(before, tip) or 1
    dx, dy = ((tip[axis] - before[axis]) / length for axis in (0, 1))
    left, right = ((tip[0] - 7 * dx + side * dy, tip[1] - 7 * dy - side * dx) for side in (3.5, -3.5))
    return f"M{xy(left)}L{xy(tip)}L{xy(right)}"


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: Point
    control: Point
    end: Point

    @property
    def span(self) -> float:
        return dist(self.start, self.end)

    def at(self, share: float) -> Point:
        (ax, ay), (bx, by), (cx, cy) = self
        first, second, third = (1 - share) ** 2, 2 * share * (1 - share), share**2
        return first * ax + second * bx + third * cx, first * ay + second * by + third * cy

    def may_pass(self, point: Point, within: float) -> bool:
        """False only if it keeps further away."""
        xs, ys = zip(*self, strict=True)
        return bool(
            min(xs) - within <= point[0] <= max(xs) + within and min(ys) - within <= point[1] <= max(ys) + within
        )

    def path(self, arrow: bool) -> str:
        line = f"M{xy(self.start)}Q{xy(self.control)} {xy(self.end)}"
        return line + arrowhead(self.control, self.end) if arrow else line


def curve_between(source: Spot, target: Spot, bend: float) -> Curve:
    (ax, ay), (bx, by) = source.centre, target.centre
    length = hypot(bx - ax, by - ay) or 1
    control = (ax + bx) / 2 + bend * (by - ay) / length, (ay + by) / 2 - bend * (bx - ax) / length
    return Curve(source.rim(control), control, target.rim(control))


def connect(source: Spot, target: Spot, bend: float, arrow: bool) -> tuple[str, Point]:
    """A path from one box to another, and its middle."""
    curve = curve_between(source, target, bend)
    return curve.path(arrow), curve.at(0.5)


def through_label(before: list[Point], after: list[Point], tip: Literal["first", "last"] | None) -> str:
    """One path of the two curves that Graphviz led into a label and out of it, with an arrowhead at the `tip`."""
    path = f"M{xy(before[0])}C{' '.join(map(xy, before[1:]))}L{xy(after[0])}C{' '.join(map(xy, after[1:]))}"
    if tip is None:
        return path
    from_tip = [*before, *after] if tip == "first" else [*before, *after][::-1]
    behind = next((point for point in from_tip if dist(point, from_tip[0]) > 5), from_tip[-1])
    return path + arrowhead(behind, from_tip[0])
