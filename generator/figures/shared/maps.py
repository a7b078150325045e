"""The map on which one run is stepped. A spot is a numbered place on it, which `maps.js` can paint."""

from collections.abc import Callable
from typing import NamedTuple

from generator.figures.shared.board_map import Board
from generator.figures.shared.context import FigureContext
from generator.figures.shared.road_map import road_map, town_numbers
from generator.rules.program import State


class RunMap(NamedTuple):
    width: float
    height: float
    focus: float
    svg: str  # the run's finish
    spot_of: Callable[[State], int]
    leads: bool  # the map comes first, and the tree beside it


def run_map(context: FigureContext, run: str) -> RunMap | None:
    route, strategy = context.results.run(run).route, context.puzzle.strategies[run]
    if context.model.grid:
        board = Board(context, context.model.grid)
        spot_of = board.spot_of
        drawing = board.draw(*_finish(context, run, spot_of), [*map(spot_of, route.states)] if route else [])
        return RunMap(drawing.width, drawing.height, drawing.focus, drawing.svg, spot_of, leads=True)
    if not (towns := town_numbers(context)):
        return None
    heuristic = strategy.heuristic if strategy.uses_estimates else None
    roads = road_map(context, route, heuristic, *_finish(context, run, towns.__getitem__))
    assert roads
    return RunMap(roads.width, roads.height, roads.focus, roads.svg, towns.__getitem__, leads=False)


def _finish(context: FigureContext, run: str, spot_of: Callable[[State], int]) -> tuple[set[int], set[int]]:
    """The spots that were visited, and those that still wait."""
    view = context.results.view(run)
    spots, schedule = view.measure_states(spot_of), view.schedule
    return {spots[node] for node in schedule.last_visits()}, {spots[node] for node in schedule.waiting}
