"""The children that a `forbid` or `unsafe` rule refused, with the author's reasons."""

from typing import NamedTuple

from generator.diagnostics import ContentError
from generator.figures.shared.context import FigureContext
from generator.figures.shared.pictures import Picture, text_picture
from generator.rules.program import State


class ForbiddenMove(NamedTuple):
    move: int
    label: str
    state: State  # where it would lead
    reason: str


def forbidden_moves(context: FigureContext, state: State) -> list[ForbiddenMove]:
    """In the order of the moves."""
    program = context.program
    return [
        ForbiddenMove(move, program.move_name(move, state), child, reason)
        for move, child, reason in program.forbidden_steps(state)
    ]


def forbidden_picture(context: FigureContext, state: State) -> Picture:
    """Its `alt` is the state's text. `show` need only work for legal states: where it fails, values are listed."""
    try:
        return context.small.draw(state)
    except ContentError:
        program = context.program
        return text_picture(program.printer([program.unrolled.listing()])(state)[0], context.gallery)
