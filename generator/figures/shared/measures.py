"""Numbers that prose may ask of a puzzle, besides its results: an estimate, and the length of a replay."""

from decimal import Decimal

from generator.diagnostics import error, suggest
from generator.figures import replay
from generator.figures.shared import arguments, as_typed
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Argument, Figure
from generator.figures.shared.records import FigureCall
from generator.names import KnownNames


def measure(context: FigureContext, call: FigureCall) -> dict[str, str]:
    """Each number that the call gives, in digits."""
    if not context.puzzle.has_moves:
        raise error(f"`{call.name}` is for puzzles with moves", help="a constraint puzzle has `best.assignment`")
    figure = MEASURED[call.name]
    _caption, call = arguments.split_caption(figure, call, context.puzzle)
    given = arguments.checked_arguments(figure, call, context.puzzle)
    if call.name == "estimate":
        return {"value": _estimate(context, **given)}  # type: ignore[arg-type]
    route = replay.route_of(context, **given)  # type: ignore[arg-type]
    return {"moves": str(len(route.moves)), "cost": str(context.results.amount(route.cost))}


def _estimate(context: FigureContext, heuristic: str | None = None, state: str | None = None) -> str:
    program = context.program
    if not program.heuristics:
        raise error("this puzzle has no heuristic", help="give it one under `heuristics`")
    at = program.start if state is None else as_typed.state_named(context, state)
    return str(Decimal(context.results.amount(program.estimate(heuristic or program.heuristics[0])(at))))


def _heuristic(argument: Argument) -> str:
    """A run stands for the heuristic that it uses."""
    name, puzzle = arguments.text(argument), argument.puzzle
    run = puzzle.strategies.get(name)
    if found := KnownNames(puzzle.program.heuristics).find(name) or (run and run.heuristic):
        return found
    raise error(f"unknown heuristic `{name}`", help=suggest(name, puzzle.program.heuristics))


MEASURED = {
    "estimate": Figure(_estimate, {"heuristic": _heuristic, "state": arguments.optional_text}),
    "replay": replay.FIGURE,
}
