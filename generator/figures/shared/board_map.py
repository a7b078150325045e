"""A maze's board, flooded by a search."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from generator.figures.shared.context import FigureContext
from generator.figures.shared.geometry import Drawing
from generator.kinds.shared.kind import Grid
from generator.rules.program import State

MARKED = ord("x")
# Walls are drawn over the flood, so a stretch may pass under them. That saves most of a large maze's markup.
STRETCH = re.compile(rb"x(?:[x#]*x)?")
# Cells smaller than this are filled while they wait, as an outline would not show.
OUTLINED_FROM = 16
# A small board is enlarged to fill this room.
ROOM, MOST_ZOOM = 300, 2.5


class Board:
    """A spot is a cell, counted row by row."""

    def __init__(self, context: FigureContext, grid: Grid) -> None:
        self.context, self.size = context, grid.cell_size
        self.rows, self.columns = len(grid.rows), len(grid.rows[0])
        self._cells = re.sub("[^#]", ".", "".join(grid.rows)).encode()

    def spot_of(self, state: State) -> int:
        return state[0] * self.columns + state[1]

    def draw(self, visited: Iterable[int], waiting: Iterable[int], route: Sequence[int]) -> Drawing:
        """The flood is drawn in units of one cell, under the board's own picture."""
        (row, column), size, waiting = self.context.program.start, self.size, sorted(set(waiting))
        width, height = self.columns * size, self.rows * size
        zoom = round(max(1, min(MOST_ZOOM, ROOM / max(width, height))), 2)
        look = "board-map" if size >= OUTLINED_FROM else "board-map fine"
        squares = "".join("M{1} {0}h1v1h-1z".format(*divmod(spot, self.columns)) for spot in waiting)
        svg = (
            f'<g class="{look}" data-columns="{self.columns}" data-rows="{self.rows}" transform="scale({zoom})">'
            f'<g transform="scale({size})">'
            f'<rect class="open" width="{self.columns}" height="{self.rows}"/>'
            f'<path class="flooded" d="{self._stretches(visited)}"/><path class="queued" d="{squares}"/></g>'
            f'<g class="walls">{self.context.large.background}</g><g transform="scale({size})">'
            f'<path class="route" d="{self._line(route)}"/>'
            f'<path class="origin" d="M{column + 0.5} {row + 0.5}h0"/><path class="here"/></g></g>'
        )
        return Drawing(round(width * zoom), round(height * zoom), svg, set(), (column + 0.5) * size * zoom)

    def _stretches(self, spots: Iterable[int]) -> str:
        cells = bytearray(self._cells)
        for spot in spots:
            cells[spot] = MARKED
        strokes = []
        for row in range(self.rows):
            pen = None
            for stretch in STRETCH.finditer(cells, row * self.columns, (row + 1) * self.columns):
                start, end = stretch.span()
                move = f"M{start % self.columns} {row}.5" if pen is None else f"m{start - pen} 0"
                strokes.append(f"{move}h{end - start}")
                pen = end
        return "".join(strokes)

    def _line(self, route: Sequence[int]) -> str:
        """Steps in one direction make one stroke."""
        if not route:
            return ""
        cells = [divmod(spot, self.columns) for spot in route]
        steps = ((after[1] - before[1], after[0] - before[0]) for before, after in pairwise(cells))
        strokes = [f"M{cells[0][1]}.5 {cells[0][0]}.5"]
        for (across, down), same in groupby(steps):
            count = len(list(same))
            if across and down:
                strokes.append(f"l{across * count} {down * count}")
            else:
                strokes.append(f"h{across * count}" if across else f"v{down * count}")
        return "".join(strokes)
