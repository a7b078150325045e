"""The map on which one run is stepped. A spot is a numbered place on it, which `maps.js` can paint."""

from collections.abc import Callable
from typing import NamedTuple

from generator.figures.shared.board_map import board_of
from generator.figures.shared.context import FigureContext
from generator.figures.shared.race_map import finish_spots
from generator.figures.shared.road_map import road_map, town_numbers
from generator.rules.program import State


class RunMap(NamedTuple):
    width: float
    height: float
    focus: float
    svg: str  # the run's finish
    spot_of: Callable[[State], int] | None = None
    leads: bool = False  # the map comes first, and the tree beside it
    waits: bool = False  # it is shown only once a reader steps


def run_map(context: FigureContext, run: str) -> RunMap | None:
    if board := context.once(board_of):
        return RunMap(board.width, board.height, board.focus, board.draw(run), board.spot_of, leads=True)
    if not (towns := town_numbers(context)):
        return None
    view, strategy = context.results.view(run), context.puzzle.strategies[run]
    heuristics = [strategy.heuristic] if strategy.uses_estimates and strategy.heuristic else []
    finish = finish_spots(view, view.measure_states(towns.__getitem__))
    roads = road_map(context, context.results.run(run).route, heuristics, *finish)
    assert roads
    return RunMap(roads.width, roads.height, roads.focus, roads.svg, towns.__getitem__)
