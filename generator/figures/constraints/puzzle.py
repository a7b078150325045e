"""The empty board and its rules, as a picture that stands still."""

from typing import Any

from markupsafe import Markup

from generator.figures.constraints.shared.context import narrowed
from generator.figures.constraints.shared.painter import room_for
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure


def draw(canvas: Canvas) -> Markup:
    return canvas.render("constraints/puzzle", **board_and_rules(canvas))


def board_and_rules(canvas: Canvas) -> dict[str, Any]:
    context = narrowed(canvas.context)
    start = context.large.draw(context.program.start)
    return {
        "start": start,
        "room": room_for(start),
        "goal_text": canvas.searchable(context.puzzle.goal_text),
        "description": canvas.searchable(context.puzzle.description),
        "clues": list(map(canvas.searchable, context.program.rules.clues)),
    }


FIGURE = Figure(draw, for_students=True)
