"""A space too large to draw, as a grid of dots that each stand for many states."""

from collections.abc import Mapping, Sequence
from math import hypot
from typing import Any

from generator.figures.shared.context import FigureContext
from generator.figures.shared.gathering import Gathering, Scale
from generator.figures.shared.race_map import Axis, RaceMap, Tick, finish_spots, route_legs
from generator.search.view import NOWHERE

WIDTH, HEIGHT = 400, 360
STRETCH = 1.5  # rows are at most this much further apart than columns
LARGEST_DOT, SMALLEST_DOT = 15, 2.2
# A dot's radius grows as this power of its count, so that one state still shows beside ten thousand.
GROWTH = 0.22
# A route of more legs than this would hide the map, and is drawn finely, under the dots.
BOLD_LEGS = 120


class GatheredMap(RaceMap):
    """`maps.js` draws the same dots for any other moment."""

    def __init__(self, context: FigureContext, gathering: Gathering) -> None:
        self.context, self.gathering = context, gathering
        self.caption, self.ground = gathering.caption, gathering.ground
        self.shows_goal = gathering.goals_at_foot
        across, up = gathering.across, gathering.up
        self.columns, self.rows = across.size, up.size if up else 1
        self.look = "gathered" if up else "gathered strip"
        wide, high = WIDTH // self.columns, HEIGHT // self.rows if up else 2 * LARGEST_DOT
        self.pitch = wide, min(high, round(STRETCH * wide), 3 * LARGEST_DOT) if up else high
        self.width, self.height = self.pitch[0] * self.columns, self.pitch[1] * self.rows
        self.widest = max(290, min(460, 20 * self.columns)) if up else 600
        self.largest = round(min(LARGEST_DOT, 0.53 * self._spacing()), 2)
        self.fullest = max(gathering.counts.values())
        self.across, self.up = _axis(across), _axis(up) if up else None
        self.whole = context.gallery.add(f'<path class="untouched" d="{self._dots(gathering.counts)}"/>')

    def _spacing(self) -> float:
        """Between the nearest two dots. Where every move changes a parity, they lie as on a chessboard."""
        counts, (across, up) = self.gathering.counts, self.pitch
        gaps = {1: up, self.rows: across}
        found = [gap for apart, gap in gaps.items() if any(spot + apart in counts for spot in counts)]
        return min([*found, hypot(across, up), 2 * min(self.pitch)])

    def spots(self, run: str) -> Sequence[int]:
        return self.gathering.spots[run]

    def revisits(self, run: str) -> Sequence[int]:
        return self.gathering.revisits.get(run, ())

    def data(self) -> dict[str, Any]:
        counts = self.gathering.counts
        return {
            "rows": self.rows,
            "pitch": self.pitch,
            "radii": [SMALLEST_DOT, self.largest],
            "growth": GROWTH,
            "fullest": self.fullest,
            "counts": [counts.get(spot, 0) for spot in range(self.columns * self.rows)],
        }

    def finish(self, run: str) -> str:
        view, spots = self.context.results.view(run), self.spots(run)
        visited, waiting = finish_spots(view, spots, self.revisits(run))
        reached = {spot: count + visited[spot] for spot, count in waiting.items()}
        legs = sorted({(min(leg), max(leg)) for leg in route_legs(view, spots)})
        route = "".join(f"M{self._place(a)} {self._place(b)}" for a, b in legs)
        line = self.height - self.pitch[1] / 2
        goals = f'<path class="goal-line" d="M0 {line:g}H{self.width}"/>' if self.shows_goal else ""
        dots = (
            f'<use href="#{self.whole}"/><path class="queued" d="{self._dots(reached)}"/>'
            f'<path class="flooded" d="{self._dots(visited)}"/>'
        )
        if len(legs) > BOLD_LEGS:
            layers = f'<path class="route tangled" d="{route}"/>{dots}'
        else:
            layers = f'{dots}<path class="route" d="{route}"/>'
        return (
            f'<svg viewBox="0 0 {self.width} {self.height}">{goals}{layers}'
            f'<path class="origin" d="M{self._place(spots[0])}h0"/><path class="here"/></svg>'
        )

    def _centre(self, spot: int) -> tuple[int, int]:
        column, row = divmod(spot, self.rows)
        return int((column + 0.5) * self.pitch[0] + 0.5), int((self.rows - row - 0.5) * self.pitch[1] + 0.5)

    def _place(self, spot: int) -> str:
        return "{} {}".format(*self._centre(spot))

    def _dots(self, counts: Mapping[int, int]) -> str:
        """Each is one arc, which ends a hair's breadth from where it began."""
        dots = []
        for spot in sorted(counts.keys() - {NOWHERE}):
            share = min(counts[spot], self.gathering.counts[spot]) / self.fullest
            radius = int(max(SMALLEST_DOT, self.largest * share**GROWTH) * 10 + 0.5) / 10
            x, y = self._centre(spot)
            dots.append(f"M{x} {round(y - radius, 1):g}a{radius:g} {radius:g} 0 1 0 .1 0z")
        return "".join(dots)


def _axis(scale: Scale) -> Axis:
    return Axis(scale.title, [Tick(round(100 * (bin + 0.5) / scale.size, 1), text) for bin, text in scale.ticks()])
