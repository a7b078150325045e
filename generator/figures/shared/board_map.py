"""A maze's board, flooded by a search."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, pairwise, starmap

from generator import bitmaps
from generator.figures.shared.context import FigureContext
from generator.figures.shared.race_map import RaceMap, finish_spots
from generator.kinds.shared.drawing import FONT_SIZE
from generator.kinds.shared.kind import Grid
from generator.rules.program import State
from generator.search.columns import Column, picked
from generator.search.view import NOWHERE

MARKED = ord("x")
# Walls are drawn over the flood, so a stretch may pass under them. That saves most of a large maze's markup.
STRETCH = re.compile(rb"x(?:[x#]*x)?")
# Cells smaller than this are filled while they wait, as an outline would not show.
OUTLINED_FROM = 16
# A flood of more stretches than this is drawn as a bitmap, to keep the page light.
MOST_STRETCHES = 2_000
# A small board is enlarged to fill this room.
ROOM, MOST_ZOOM = 300, 2.5
SMALLEST_TEXT = 11


class Board(RaceMap):
    """A spot is a cell, counted row by row."""

    def __init__(self, context: FigureContext, grid: Grid) -> None:
        self.context, self.size = context, grid.cell_size
        self.rows, self.columns = len(grid.rows), len(grid.rows[0])
        self._cells = re.sub("[^#]", ".", "".join(grid.rows)).encode()
        self._spots: dict[str, Column] = {}
        self._zoom = round(max(1, min(MOST_ZOOM, ROOM / (max(self.rows, self.columns) * self.size))), 2)
        cell = self.size * self._zoom
        self.width, self.height = round(self.columns * cell), round(self.rows * cell)
        self.focus = (context.program.start[1] + 0.5) * cell
        self.widest = max(self.width, 460 if self.columns > 12 else 0)
        self.look = "cells" if self.size >= OUTLINED_FROM else "cells fine"
        # A board's own marks for its goals shrink with its cells.
        goals = (divmod(goal.start(), self.columns) for goal in re.finditer("[Gg]", "".join(grid.rows)))
        marks = "".join(f"M{column}.5 {row}.5h0" for row, column in goals)
        self._goals = f'<path class="destination" d="{marks}"/>' if self.size < OUTLINED_FROM else ""

    def spot_of(self, state: State) -> int:
        return state[0] * self.columns + state[1]

    def spots(self, run: str) -> Sequence[int]:
        if run not in self._spots:
            view, space = self.context.results.view(run), self.context.results.space
            # A search from the goal may reach cells that the survey did not.
            if space and not self.context.puzzle.strategies[run].loop.two_sided:
                self._spots[run] = picked(self._spots_of_states, view.numbers_in(space))
            else:
                self._spots[run] = array("i", view.measure_states(self.spot_of))
        return self._spots[run]

    @cached_property
    def _spots_of_states(self) -> Column:
        """By number in the survey, whose links spare us making a run's moves again. `NOWHERE` finds the last."""
        space = self.context.results.space
        assert space
        return array("i", [*map(self.spot_of, space.states(range(space.size))), NOWHERE])

    def finish(self, run: str) -> str:
        legible_from = round(self.columns * self.size * SMALLEST_TEXT / FONT_SIZE)
        return (
            f'<svg viewBox="0 0 {self.width} {self.height}" style="--legible-from: {legible_from}px">'
            f"{self.draw(run)}</svg>"
        )

    def draw(self, run: str) -> str:
        """The flood is drawn in units of one cell, under the board's own picture."""
        results, (row, column) = self.context.results, self.context.program.start
        visited, waiting = finish_spots(results.view(run), self.spots(run))
        route = results.run(run).route
        if self.size >= OUTLINED_FROM:
            queued = f'<path class="queued" d="{self._squares(waiting)}"/>'
        else:
            queued = self._flood("queued", waiting)
        return (
            f'<g class="board-map {self.look}" data-columns="{self.columns}" data-rows="{self.rows}" '
            f'transform="scale({self._zoom})"><g transform="scale({self.size})">'
            f'<rect class="open" width="{self.columns}" height="{self.rows}"/>'
            f"{self._flood('flooded', visited)}{queued}</g>"
            f'<g class="walls">{self.context.large.background}</g><g transform="scale({self.size})">'
            f'<path class="route" d="{_line(route.states) if route else ""}"/>'
            f'{self._goals}<path class="origin" d="M{column}.5 {row}.5h0"/><path class="here"/></g></g>'
        )

    def _squares(self, spots: Iterable[int]) -> str:
        return "".join(f"M{spot % self.columns} {spot // self.columns}h1v1h-1z" for spot in sorted(spots))

    def _flood(self, look: str, spots: Iterable[int]) -> str:
        """It always has a path, which `maps.js` paints other moments with."""
        cells = bytearray(self._cells)
        for spot in spots:
            cells[spot] = MARKED
        rows = (cells[first : first + self.columns] for first in range(0, len(cells), self.columns))
        stretches = [[stretch.span() for stretch in STRETCH.finditer(row)] for row in rows]
        if sum(map(len, stretches)) <= MOST_STRETCHES:
            return f'<path class="{look}" d="{"".join(starmap(_strokes, enumerate(stretches)))}"/>'
        shape = self.context.gallery.add(bitmaps.as_shape([_bits(row, self.columns) for row in stretches]))
        return f'<use class="bitmap {look}-cells" href="#{shape}"/><path class="{look}"/>'


def _strokes(row: int, stretches: Sequence[tuple[int, int]]) -> str:
    strokes, pen = [], None
    for start, end in stretches:
        move = f"M{start} {row}.5" if pen is None else f"m{start - pen} 0"
        strokes.append(f"{move}h{end - start}")
        pen = end
    return "".join(strokes)


def _bits(stretches: Sequence[tuple[int, int]], columns: int) -> str:
    bits = bytearray(b"0") * columns
    for start, end in stretches:
        bits[start:end] = b"1" * (end - start)
    return bits.decode()


def board_of(context: FigureContext) -> Board | None:
    return Board(context, context.model.grid) if context.model.grid else None


def _line(cells: Sequence[State]) -> str:
    """Steps in one direction make one stroke."""
    steps = ((after[1] - before[1], after[0] - before[0]) for before, after in pairwise(cells))
    strokes = [f"M{cells[0][1]}.5 {cells[0][0]}.5"]
    for (across, down), same in groupby(steps):
        count = len(list(same))
        if across and down:
            strokes.append(f"l{across * count} {down * count}")
        else:
            strokes.append(f"h{across * count}" if across else f"v{down * count}")
    return "".join(strokes)
