"""The board of a `colouring`: a box for each region, and a line for each border."""

from collections.abc import Sequence
from html import escape
from itertools import combinations, product
from math import dist
from statistics import fmean

from generator.figures.shared.detours import bends, hidden
from generator.figures.shared.geometry import MARGIN, Spot
from generator.figures.shared.layout import POINTS_PER_INCH, Point, lay_out
from generator.figures.shared.road_map import MAP_NODES, as_positioned, road_ends
from generator.kinds.scenes.choices import ChoiceScene, VariableDrawing
from generator.kinds.shared import colours
from generator.kinds.shared.colours import Paint
from generator.kinds.shared.drawing import Area, bold_width, circle, colour, label, path, rect, text_width
from generator.kinds.shared.kind import RoadMap
from generator.language import _
from generator.rules.constraints.program import ConstraintProgram

DOT, DOT_GAP, HEIGHT, ROAD_ROOM = 7, 16, 42, 16
GAPS, SEEDS, WIDTH_FOR_A_BEND, LEAST_EXTENT = (16, 28, 42), range(1, 7), 40, 190
SMALL_DOT, SMALL_GAP, SMALL_EXTENT = 6, 17, 110


def coloured_map(regions: RoadMap, program: ConstraintProgram, small: bool = False) -> ChoiceScene:
    names = [str(value) for value in program.variables[0].values]
    paints = [_paint(name, number) for number, name in enumerate(names)]
    least = max(DOT_GAP * len(names), *map(text_width, names))
    sizes = [(round(max(least, bold_width(region))) + 12, HEIGHT) for region in regions.nodes]
    ends = road_ends(regions)
    placed = regions._replace(positions=_positions(regions, sizes, ends))
    spots, curves = as_positioned(placed, sizes, ends, ROAD_ROOM, LEAST_EXTENT)
    if small:
        return _dots(spots, ends, paints)
    width, height = (max(centre[axis] + size[axis] / 2 for centre, size in spots) + MARGIN for axis in (0, 1))
    variables = [_region(spot, region, names, paints) for spot, region in zip(spots, regions.nodes, strict=True)]
    background = path("".join(line for line, _middle in curves), "link")
    return ChoiceScene(
        round(width),
        round(height),
        background,
        (),
        variables=variables,
        invitation=_("Tap a region, then a colour."),
        swatches=[rect(-DOT, -DOT, 2 * DOT, 2 * DOT, tone, DOT, fill) for tone, fill, _ink in paints],
    )


def _paint(name: str, number: int) -> Paint:
    written = colours.written_colour(name)
    return colours.paint(written) if written else Paint(colour(number + 1), "")


def _positions(regions: RoadMap, sizes: Sequence[Point], ends: Sequence[tuple[int, int]]) -> dict[str, Point]:
    """Without the author's, the best of a few layouts: the fewest borders under a box, then narrow and straight."""
    if regions.positions:
        return dict(regions.positions)

    def faults(spots: Sequence[Spot]) -> tuple[int, float]:
        xs, bent = [spot.centre[0] for spot in spots], sum(map(bool, bends(spots, ends)))
        return hidden(spots, ends), max(xs) - min(xs) + WIDTH_FOR_A_BEND * bent

    tries = product(GAPS, SEEDS) if len(sizes) <= MAP_NODES else [(GAPS[-1], SEEDS[0])]
    spots = min((_laid_out(sizes, ends, gap, seed) for gap, seed in tries), key=faults)
    up = -1 if spots[0].centre[1] <= fmean(spot.centre[1] for spot in spots) else 1  # the first is in the upper half
    return {region: (x, up * y) for region, ((x, y), _size) in zip(regions.nodes, spots, strict=True)}


def _laid_out(sizes: Sequence[Point], ends: Sequence[tuple[int, int]], gap: int, seed: int) -> list[Spot]:
    """Graphviz makes a border an inch long, so the boxes are measured in such borders."""
    scale = (fmean(width for width, _height in sizes) + 1.5 * gap) / POINTS_PER_INCH
    boxes = [((width + gap) / scale, (height + gap) / scale) for width, height in sizes]
    centres = lay_out(boxes, ends, "neato", start=str(seed), maxiter="120", overlap="vpsc").centres
    return [Spot((x * scale, y * scale), size) for (x, y), size in zip(centres, sizes, strict=True)]


def _region(spot: Spot, region: str, names: Sequence[str], paints: Sequence[Paint]) -> VariableDrawing:
    """A colour is also written out, or marked by its initial, so that a print in grey can be read."""
    (x, y), (width, height) = spot
    area = Area(x - width / 2, y - height / 2, width, height)
    chosen, left = [], []
    for number, (name, (tone, fill, ink)) in enumerate(zip(names, paints, strict=True)):
        chosen.append(
            rect(*area, tone, 9, fill) + label(x, y - 9, escape(region), ink) + label(x, y + 9, escape(name), ink, 11)
        )
        middle = x + (number - (len(names) - 1) / 2) * DOT_GAP
        dot = rect(middle - DOT, y + 10 - DOT, 2 * DOT, 2 * DOT, tone, DOT, fill)
        left.append(dot + label(middle, y + 9.5, escape(name[0]), ink, 11))
    empty = rect(*area, "frame", 9) + label(x, y - 9, escape(region), "ink name")
    return VariableDrawing([Area(area.x - 4, area.y - 4, width + 8, height + 8)], chosen, empty, left)


def _dots(spots: Sequence[Spot], ends: Sequence[tuple[int, int]], paints: Sequence[Paint]) -> ChoiceScene:
    xs, ys = zip(*(spot.centre for spot in spots), strict=True)
    nearest = min(dist(first.centre, second.centre) for first, second in combinations(spots, 2)) or 1
    scale = min(SMALL_GAP / nearest, SMALL_EXTENT / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1))
    edge = SMALL_DOT + 1
    points = [
        (round((x - min(xs)) * scale) + edge, round((y - min(ys)) * scale) + edge) for x, y in zip(xs, ys, strict=True)
    ]
    lines = "".join("M{} {}L{} {}".format(*points[first], *points[second]) for first, second in ends)
    variables = []
    for x, y in points:
        area = Area(x - SMALL_DOT, y - SMALL_DOT, 2 * SMALL_DOT, 2 * SMALL_DOT)
        chosen = [rect(*area, tone, SMALL_DOT, fill) for tone, fill, _ink in paints]
        variables.append(VariableDrawing([area], chosen, circle(x, y, SMALL_DOT - 1.5, "frame")))
    width, height = (max(point[axis] for point in points) + edge for axis in (0, 1))
    return ChoiceScene(width, height, path(lines, "link"), (), variables=variables)
