"""The runs side by side on one map, under one slider."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from generator.diagnostics import error
from generator.figures.shared import arguments, gathering, race_data
from generator.figures.shared.board_map import board_of
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.gathered_map import GatheredMap
from generator.figures.shared.lanes import DESK, HALL, PHONE, arrange
from generator.figures.shared.network_map import NetworkMap
from generator.figures.shared.networks import road_network, state_network
from generator.figures.shared.race_map import RaceMap
from generator.figures.shared.run_verdicts import outcome_word
from generator.language import _, listed, ngettext, sentences
from generator.search.resources import without_collection
from generator.search.run import Outcome

MapChoice = Callable[[FigureContext, Sequence[str]], RaceMap]


class Lane(NamedTuple):
    run: str
    visited: int
    waiting: int
    result: str
    is_best: bool
    svg: str


@without_collection()
def draw(canvas: Canvas, runs: Sequence[str] = (), choose_map: MapChoice | None = None) -> Markup:
    context, results = canvas.context, canvas.results
    if not (runs := list(runs or context.puzzle.strategies)):
        raise error("`race` needs a run, and this puzzle has none", help="list some under `strategies`")
    track, name = (choose_map or _choose_map)(context, runs), canvas.new_name("race")
    data = {
        "dots": track.data(),
        "visitsPerPiece": race_data.VISITS_PER_PIECE,
        "runs": [_pieces(canvas, track, run, f"{name}.{lane}") for lane, run in enumerate(runs, 1)],
    }
    lanes = [_lane(context, track, run) for run in runs]
    return canvas.render(
        "race",
        id=canvas.anchor(name, "visit"),
        script=canvas.offer_data(f"{name}.js", data),
        title=_("The race of %(runs)s", runs=listed([_("“%(name)s”", name=run) for run in runs])),
        map=track,
        lanes=lanes,
        longest=max(lane.visited for lane in lanes),
        desk=arrange(track, len(runs), DESK),
        phone=arrange(track, len(runs), PHONE),
        hall=arrange(track, len(runs), HALL),
        has_route=any(results.run(run).route for run in runs),
        caption=sentences(track.caption, _rounds_note(context, runs)),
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


def _pieces(canvas: Canvas, track: RaceMap, run: str, name: str) -> list[object]:
    """A run's first piece, and the addresses of any others."""
    pieces = race_data.run_pieces(canvas.results.view(run), track.spots(run), track.revisits(run))
    return [next(pieces), *(canvas.offer_data(f"{name}.{n}.js", piece) for n, piece in enumerate(pieces, 2))]


def _rounds_note(context: FigureContext, runs: Sequence[str]) -> str | None:
    in_rounds = any(context.puzzle.strategies[run].loop.in_rounds for run in runs)
    return _("A search in rounds clears its map for each round.") if in_rounds else None


def _lane(context: FigureContext, track: RaceMap, name: str) -> Lane:
    run = context.results.run(name)
    said = [context.length_of(run.route)] if run.route else []
    if run.route and not context.puzzle.has_moves:
        said = [ngettext("%(num)s solution", "%(num)s solutions", len(run.arrivals))]
    if run.outcome is not Outcome.SOLVED:
        said.append(outcome_word(run.outcome))
    waiting = len(context.results.view(name).schedule.waiting)
    return Lane(
        name,
        run.visited,
        waiting,
        " · ".join(said),
        bool(context.puzzle.has_moves and context.results.is_optimal(name)),
        track.finish(name),
    )


FIGURE = Figure(draw, listed_arguments=("runs", arguments.run_name), replaces_explanation=True)
