"""The runs side by side on one map, under one slider."""

import json
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from generator import limits
from generator.diagnostics import error
from generator.figures.shared import arguments, gathering
from generator.figures.shared.board_map import board_of
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.gathered_map import GatheredMap
from generator.figures.shared.network_map import NetworkMap
from generator.figures.shared.networks import road_network, state_network
from generator.figures.shared.race_data import run_data
from generator.figures.shared.race_map import RaceMap
from generator.figures.shared.run_verdicts import outcome_word
from generator.language import _, listed, sentences
from generator.search.resources import without_collection
from generator.search.run import Outcome

# The room for all the lanes, in pixels, so that they share a screen with the slider.
DESK, PHONE = (990, 690), (326, 600)
TEXT_WIDTH = 622
LANE_PADDING, LANE_HEADING = 20, 100
NARROWEST_MAP, MOST_COLUMNS = 135, 5


class Lane(NamedTuple):
    run: str
    visited: int
    waiting: int
    result: str
    is_best: bool
    svg: str


class Arrangement(NamedTuple):
    columns: int
    map_width: int


@without_collection()
def draw(canvas: Canvas, runs: Sequence[str] = ()) -> Markup:
    context, results = canvas.context, canvas.results
    if not (runs := list(runs or context.puzzle.strategies)):
        raise error("`race` needs a run, and this puzzle has none", help="list some under `strategies`")
    too_long = [run for run in runs if results.run(run).visited > limits.RACED_VISITS]
    left_out = too_long and _(
        "Left out of the race for making more than %(most)s visits: %(runs)s.",
        most=limits.RACED_VISITS,
        runs=listed(too_long),
    )
    if not (runs := [run for run in runs if run not in too_long]):
        return Markup("<p>{}</p>").format(left_out)
    track, name = _choose_map(context, runs), canvas.new_name("race")
    data = {
        "dots": track.data(),
        "runs": [run_data(results.view(run).schedule, track.spots(run), track.revisits(run)) for run in runs],
    }
    lanes = [_lane(context, track, run) for run in runs]
    desk = _arrange(track, len(runs), DESK)
    return canvas.render(
        "race",
        id=canvas.anchor(name),
        script=canvas.offer(f"{name}.js", f"puzzlepress.receive(document.currentScript, {json.dumps(data)});\n"),
        map=track,
        lanes=lanes,
        longest=max(lane.visited for lane in lanes),
        desk=desk,
        phone=_arrange(track, len(runs), PHONE),
        wide=desk.columns * (desk.map_width + LANE_PADDING) > 1.15 * TEXT_WIDTH,
        has_route=any(results.run(run).route for run in runs),
        caption=sentences(track.caption, _rounds_note(context, runs), left_out or None),
    )


def _choose_map(context: FigureContext, runs: Sequence[str]) -> RaceMap:
    if board := context.once(board_of):
        return board
    if roads := road_network(context):
        return NetworkMap(context, roads)
    if not (space := context.results.space):
        return GatheredMap(context, gathering.by_estimate(context, runs))
    if states := state_network(context, space):
        return NetworkMap(context, states)
    return GatheredMap(context, gathering.by_distance(context, space, runs))


def _rounds_note(context: FigureContext, runs: Sequence[str]) -> str | None:
    in_rounds = any(context.puzzle.strategies[run].loop.in_rounds for run in runs)
    return _("A search in rounds clears its map for each round.") if in_rounds else None


def _lane(context: FigureContext, track: RaceMap, name: str) -> Lane:
    run = context.results.run(name)
    said = [context.length_of(run.route)] if run.route else []
    if run.outcome is not Outcome.SOLVED:
        said.append(outcome_word(run.outcome))
    waiting = len(context.results.view(name).schedule.waiting)
    return Lane(
        name, run.visited, waiting, " · ".join(said), bool(context.results.is_optimal(name)), track.finish(name)
    )


def _arrange(track: RaceMap, lanes: int, room: tuple[int, int]) -> Arrangement:
    """The columns that give the largest maps, with a liking for few rows and for full ones."""
    merits = {}
    for columns in range(1, min(lanes, room[0] // (NARROWEST_MAP + LANE_PADDING), MOST_COLUMNS) + 1):
        rows = ceil(lanes / columns)
        by_width = min(track.widest, room[0] / columns - LANE_PADDING)
        by_height = max(1, room[1] / rows - LANE_HEADING) * track.width / track.height
        # If the lanes cannot all be seen at once, they may as well be legible.
        width = min(by_width, max(by_height, 2 * NARROWEST_MAP if rows > 2 else NARROWEST_MAP))
        filled = lanes / (rows * columns)
        merits[Arrangement(columns, round(width))] = min(by_width, by_height) * filled**1.5 / rows**0.15
    return max(merits, key=merits.__getitem__)


FIGURE = Figure(draw, listed_arguments=("runs", arguments.run_name))
