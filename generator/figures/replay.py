"""The author's own moves, state by state."""

from markupsafe import Markup

from generator import limits
from generator.diagnostics import ContentError, error
from generator.figures.shared import arguments, as_typed
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Argument, Figure
from generator.figures.solution import draw_route
from generator.language import _, sentences
from generator.search.run import Route


def draw(canvas: Canvas, moves: list[str] | str, start: str | None = None) -> Markup:
    context = canvas.context
    route = route_of(context, moves, start)
    return draw_route(canvas, route, _("Move by move"), _caption(context, route), limits.REPLAY_MOVES, whose="replay")


def _caption(context: FigureContext, route: Route) -> str:
    arrives = context.program.is_goal(route.states[-1])
    return sentences(
        _("This takes %(length)s.", length=context.length_of(route)), _("It ends at a goal.") if arrives else None
    )


def route_of(context: FigureContext, moves: list[str] | str, start: str | None = None) -> Route:
    first = context.program.start if start is None else as_typed.state_named(context, start)
    if isinstance(moves, str):
        if not context.model.read_moves:
            raise _not_a_list()
        moves = context.model.read_moves(context.program, first, moves)
    return as_typed.follow(context.program, first, moves)


def _move_names(argument: Argument) -> list[str] | str:
    if isinstance(argument.value, str):
        return argument.value
    if not isinstance(argument.value, list) or len(argument.value) > limits.REPLAY_MOVES:
        raise _not_a_list()
    return [arguments.text(argument._replace(value=move)) for move in argument.value]


def _not_a_list() -> ContentError:
    return error(f"`replay` takes a list of up to {limits.REPLAY_MOVES:,} moves", help='write `replay(["I", "C"])`')


FIGURE = Figure(draw, {"moves": _move_names, "start": arguments.optional_text}, for_students=True)
