"""The author's own moves, state by state."""

from markupsafe import Markup

from generator import limits
from generator.diagnostics import error
from generator.figures.shared import arguments, filmstrip
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Argument, Figure
from generator.figures.solution import draw_route
from generator.language import _


def draw(canvas: Canvas, moves: list[str], start: str | None = None) -> Markup:
    context = canvas.context
    first = context.program.start if start is None else filmstrip.state_named(context, start)
    route = filmstrip.follow(context.program, first, moves)
    return draw_route(
        canvas, route, _("Move by move"), filmstrip.replay_caption(context, route), limits.REPLAY_MOVES, whose="replay"
    )


def _move_names(argument: Argument) -> list[str]:
    if not isinstance(argument.value, list) or len(argument.value) > limits.REPLAY_MOVES:
        raise error(f"`replay` takes a list of up to {limits.REPLAY_MOVES:,} moves", help='write `replay(["I", "C"])`')
    return [arguments.text(argument._replace(value=move)) for move in argument.value]


FIGURE = Figure(draw, {"moves": _move_names, "start": arguments.optional_text}, for_students=True)
