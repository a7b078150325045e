"""Labels of one size on a map of any size. Each is shown from the least width at which it covers nothing."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise
from math import atan2, cos, pi
from typing import NamedTuple

from generator.figures.shared.layout import Point
from generator.kinds.shared.drawing import text_width

# The map's widths in pixels, at each of which `race.css` shows more labels.
NARROW, WIDE = (140, 210), (280, 360, 440)
LINE = 12
# Generous widths at 12 px are still enough at the labels' 11 px, once shrunk by this.
SHRINK = 0.9
SIDES, CORNERS = ((0, -1), (0, 1), (1, 0), (-1, 0)), ((1, -1), (-1, -1), (1, 1), (-1, 1))
# The angle of each, and the cosine of how near to that a road must run to cross a label there.
DIRECTIONS = {(x, y): (atan2(y, x), cos(pi / 8 if x else pi / 2.8)) for x, y in (*SIDES, *CORNERS)}
# A name keeps this much further from other dots than from its own, so that it is not taken for theirs.
BERTH = 4
# Shortened names would be clutter if more than this share of the dots still had none.
MOST_UNNAMED = 0.4
CENTRED = 0, 0
Side = tuple[int, int]
Bounds = tuple[float, float, float, float]


class Label(NamedTuple):
    text: str
    point: Point
    radius: float  # of the dot that it stands beside. With none, it stands on the point


class Placing:
    """A label keeps its side at every width, so one that fits a narrow map fits all wider ones."""

    def __init__(self, labels: Sequence[Label], size: Point, sides: Mapping[int, Side] | None = None) -> None:
        self.labels, self.size = labels, size
        self.sides = dict(sides or {})
        self.shown_from: dict[int, int] = {}

    def fit(self, choices: Mapping[int, Sequence[Side]], width: int, avoided: Iterable[int]) -> dict[int, Side]:
        """Those of some labels that find a free side, first come first served."""
        scale = width / self.size[0]
        berth = BERTH if width in WIDE else 0
        dots = [_dot(label, scale, berth) for label in self.labels if label.radius]
        bare_dots = [_dot(label, scale, 0) for label in self.labels if label.radius]
        taken = [_box(self.labels[n], self.sides.get(n, CENTRED), scale) for n in avoided]
        found, room = {}, (width, self.size[1] * scale)
        for n, sides in choices.items():
            label, others = self.labels[n], bare_dots
            if label.radius:
                others = dots.copy()
                others.remove(_dot(label, scale, berth))
            for side in sides:
                box = _box(label, side, scale)
                if _is_free(box, others, room) and _is_free(box, taken, room):
                    found[n] = side
                    taken.append(box)
                    break
        return found

    def show(self, found: Mapping[int, Side], width: int) -> None:
        self.sides |= found
        self.shown_from |= dict.fromkeys(found, width)

    def widen(self, choices: Mapping[int, Sequence[Side]], spared: Sequence[int] = ()) -> None:
        """Gives each label a side, and leaves room for the `spared` ones where it can."""
        for width in WIDE:
            for avoided in (spared, ()) if spared else [()]:
                if left := {n: sides for n, sides in choices.items() if n not in self.sides}:
                    self.show(self.fit(left, width, [*self.sides, *avoided]), width)

    def narrow(self, group: Sequence[int], others: Sequence[int]) -> None:
        """On a narrow map a few scattered labels would only be clutter, so a group shows whole or not at all."""
        for width in reversed(NARROW):
            if not all(n in self.sides for n in group):
                return
            found = self.fit({n: [self.sides[n]] for n in group}, width, [n for n in others if n in self.sides])
            if len(found) < len(group):
                return
            self.show(found, width)


def place_labels(
    labels: Sequence[Label], size: Point, roads: Sequence[tuple[Point, Point]], shortens: bool
) -> list[str]:
    """The markup of each. Those beside dots have the first choice of room, in their order."""
    names = {n: _sides(label, roads) for n, label in enumerate(labels) if label.text and label.radius}
    prices = {n: [CENTRED] for n, label in enumerate(labels) if label.text and not label.radius}
    placing = Placing(labels, size)
    placing.widen(names, spared=list(prices))
    placing.widen(prices)
    placing.narrow(list(names), [])
    placing.narrow(list(prices), list(names))
    markup = [""] * len(labels)
    for n, sides in (names | prices).items():
        look = f"from-{placing.shown_from[n]}" if n in placing.sides else "unplaced"
        markup[n] = _markup(labels[n], size, placing.sides.get(n, sides[0]), look)
    if shortens:
        for n, short in _shortened(placing, names).items():
            markup[n] += short
    return markup


def _shortened(placing: Placing, names: Mapping[int, Sequence[Side]]) -> dict[int, str]:
    """The markup of each name's first letters, for the widths at which the whole name does not show."""
    whole = [placing.labels[n].text for n in names]
    markup = dict.fromkeys(names, "")
    for width, until in pairwise((*NARROW, *WIDE)):
        shown = [n for n, least in placing.shown_from.items() if least < until]
        missing = {n: sides for n, sides in names.items() if n not in shown}
        labels = [
            label._replace(text=first_letters(label.text, whole)) if n in missing else label
            for n, label in enumerate(placing.labels)
        ]
        found = Placing(labels, placing.size, placing.sides).fit(missing, width, shown)
        if len(missing) - len(found) <= MOST_UNNAMED * len(names):
            for n, side in found.items():
                markup[n] += _markup(labels[n], placing.size, side, f"short-{width}")
    return markup


def first_letters(name: str, names: Sequence[str]) -> str:
    """As few as begin no other name."""
    beginnings = (name[:length] for length in range(1, len(name)))
    return next((each for each in beginnings if sum(other.startswith(each) for other in names) == 1), name)


def _sides(label: Label, roads: Sequence[tuple[Point, Point]]) -> list[Side]:
    """Those that the fewest roads leave by come first, and the corners last."""
    x, y = label.point
    ends = [b if a == label.point else a for a, b in roads if label.point in (a, b)]
    angles = [atan2(end[1] - y, end[0] - x) for end in ends]

    crossed = dict.fromkeys(DIRECTIONS, 0)
    for side, (direction, spread) in DIRECTIONS.items():
        for angle in angles:
            crossed[side] += cos(angle - direction) > spread
    return [*sorted(SIDES, key=crossed.__getitem__), *sorted(CORNERS, key=crossed.__getitem__)]


def _dot(label: Label, scale: float, berth: float) -> Bounds:
    (x, y), radius = label.point, label.radius + berth / scale
    return (x - radius) * scale, (y - radius) * scale, (x + radius) * scale, (y + radius) * scale


def _box(label: Label, side: Side, scale: float) -> Bounds:
    half_width, half_height = text_width(label.text) * SHRINK / 2 + 1, LINE / 2
    gap = label.radius * scale + 2
    x = label.point[0] * scale + side[0] * (gap + half_width)
    y = label.point[1] * scale + side[1] * (gap + half_height)
    return x - half_width, y - half_height, x + half_width, y + half_height


def _is_free(box: Bounds, taken: Sequence[Bounds], size: Point) -> bool:
    left, top, right, bottom = box
    if left < -4 or top < -4 or right > size[0] + 4 or bottom > size[1] + 4:
        return False
    for other_left, other_top, other_right, other_bottom in taken:
        if left < other_right and right > other_left and top < other_bottom and bottom > other_top:
            return False
    return True


def _markup(label: Label, size: Point, side: Side, look: str) -> str:
    x, y = ((label.point[axis] + side[axis] * label.radius) / size[axis] for axis in (0, 1))
    look += {1: " after", -1: " before", 0: ""}[side[0]]
    shift = f'dx="{3 * side[0]}" dy="{4 + 8 * side[1]}"'
    return f'<text class="{look}" x="{x:.1%}" y="{y:.1%}" {shift}>{escape(label.text)}</text>'
