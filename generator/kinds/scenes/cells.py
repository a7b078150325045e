"""The picture of `kind: rules`: cells in a grid, or wherever `at` puts them."""

from itertools import pairwise
from typing import NamedTuple

from generator import limits
from generator.kinds.scenes.cell_looks import SIZE_SCALE, CellLooks
from generator.kinds.scenes.picture import Picture, Point
from generator.kinds.shared.colours import looked_up
from generator.kinds.shared.drawing import BOARD_ROOM, FONT_SIZE, Area, Scene, Sprite, extent, label, path, raised, rect
from generator.rules.program import Program
from generator.rules.values import Symbol

SMALLEST, LARGEST, SPINE = 18, 30, 20
BORDER = 2  # the room for a box's line
PADDING = 3


class CellSize(NamedTuple):
    width: int
    height: int
    upright: bool = False  # its text runs downwards


class CellScenes:
    def __init__(self, picture: Picture, program: Program) -> None:
        self.picture, self.rows = picture, picture.rows(program)
        cells = [cell for row in self.rows for cell in row]
        self.points, self.lines = picture.points(program, len(cells)), picture.lines(program, len(cells))
        self.looks = CellLooks(picture, program, cells)

    def small(self) -> Scene:
        return self._scene(CellSize(max(SMALLEST, self.looks.width), SMALLEST), edge=0)

    def board(self) -> Scene:
        """Cells as large as there is room for. Words that would not fit side by side on a phone stand like books."""
        length = self.looks.width
        flat = [CellSize(max(side, length + (side - SMALLEST) // 2), side) for side in range(LARGEST, SMALLEST - 1, -4)]
        books = [CellSize(side, length + 6, True) for side in range(LARGEST, SPINE - 1, -2) if length >= 2 * SPINE]
        fitting = (cell for cell in flat + books if max(extent(self._areas(cell))) <= BOARD_ROOM)
        return self._scene(next(fitting, flat[-1]), edge=1.5)

    def _areas(self, cell: CellSize) -> list[Area]:
        gap = min(cell.width, cell.height) - 10 if self.lines else 2 if self.points else 0
        across, down = cell.width + gap, cell.height + gap
        corners = self._placed(self.points, across, down) if self.points else self._in_rows(across, down)
        return [Area(x, y, cell.width, cell.height) for x, y in corners]

    def _in_rows(self, across: int, down: int) -> list[tuple[int, int]]:
        """Rows of different lengths are centred, which draws a triangle."""
        longest = max(map(len, self.rows))
        (tall, wide), border = self.picture.boxes or (1, 1), BORDER if self.picture.boxes else 0
        return [
            (
                (longest - len(row)) * across // 2 + c * across + (c // wide + 1) * border,
                r * down + (r // tall + 1) * border,
            )
            for r, row in enumerate(self.rows)
            for c in range(len(row))
        ]

    def _placed(self, points: list[Point], across: int, down: int) -> list[tuple[int, int]]:
        """The author's positions, at the smallest scale that keeps every two cells apart."""
        scale, ordered = 0.0, sorted(points)
        for n, (x, y) in enumerate(ordered):
            for other_x, other_y in ordered[n + 1 :]:
                if (other_x - x) * scale >= across:
                    break
                scale = max(scale, 1 / max((other_x - x) / across, abs(other_y - y) / down))
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        if scale * max(max(xs) - left, max(ys) - top) > limits.PLACED_CELLS * max(across, down):
            raise self.picture.keys["at"].error(
                f"this picture would pass the limit of {limits.PLACED_CELLS} cells across",
                "it is enlarged until the nearest two cells are apart, so space the cells more evenly",
            )
        return [(round((x - left) * scale), round((y - top) * scale)) for x, y in points]

    def _scene(self, cell: CellSize, edge: float) -> Scene:
        """A cell with an `edge` is raised."""
        areas, looks = self._areas(cell), self.looks
        let = looks.tables((cell.height if cell.upright else cell.width) - PADDING)
        radius = min(cell.width, cell.height) / 2 - 1 if self.points or self.lines else 3
        background, sprites = self._lines(areas) + self._borders(areas), []
        for n, area in enumerate(areas):
            box = (area.x + 1, area.y + 1, area.width - 2, area.height - 2)
            background += rect(*box, "floor socket" if self.lines else "floor", radius)
            tone, fill, ink = looked_up(looks.paints, f"_looks[{n}]")
            shapes = (
                raised(*box, tone, radius, edge, fill) if edge and not looks.lamps else rect(*box, tone, radius, fill)
            )
            x, y = area.middle
            if not looks.lamps:
                shapes += _text(n, x, y - edge / 2, ink, let["_sizes"][n], cell.upright)
            unknown, gone = label(x, y, "?", "faint"), rect(*box, "floor", radius)
            sprites.append(Sprite(shapes, f"_visible[_looks[{n}]]", unknown, piece=n, gone=gone))
        width, height = extent(areas, BORDER if self.picture.boxes else 0)
        return Scene(width, height, background, sprites, let, places=areas)

    def _lines(self, areas: list[Area]) -> str:
        ends = ((*areas[first].middle, *areas[second].middle) for first, second in self.lines)
        return path("".join("M{:g} {:g}L{:g} {:g}".format(*each) for each in ends), "join")

    def _borders(self, areas: list[Area]) -> str:
        if not self.picture.boxes:
            return ""
        (tall, wide), columns, half = self.picture.boxes, len(self.rows[0]), BORDER // 2
        right, bottom = extent(areas, half)
        upright = (f"M{_between(areas[c - 1], areas[c])[0]:g} {half}V{bottom}" for c in range(wide, columns, wide))
        firsts = areas[::columns]
        level = (
            f"M{half} {_between(above, below)[1]:g}H{right}"
            for r, (above, below) in enumerate(pairwise(firsts), 1)
            if r % tall == 0
        )
        return path("".join([f"M{half} {half}H{right}V{bottom}H{half}z", *upright, *level]), "border")


def _text(n: int, x: float, y: float, ink: str, size: Symbol, upright: bool) -> str:
    font = "" if size.term == FONT_SIZE * SIZE_SCALE else f' font-size="{{_sizes[{n}]}}"'
    look, centring = (f"{ink} spine", "") if upright else (ink, ' dy=".35em"')
    return f'<text class="{look}" x="{x:g}" y="{y:g}"{centring}{font}>{{(_texts + [_cells[{n}]])[_looks[{n}]]}}</text>'


def _between(first: Area, second: Area) -> Point:
    (x, y), (other_x, other_y) = first.middle, second.middle
    return (x + other_x) / 2, (y + other_y) / 2
