"""One state, drawn within a line of text."""

from markupsafe import Markup

from generator.figures.shared import arguments, as_typed
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure


def draw(canvas: Canvas, text: str) -> Markup:
    state = as_typed.state_named(canvas.context, text)
    return canvas.render("state", picture=canvas.context.pictured.draw(state))


FIGURE = Figure(draw, {"text": arguments.text}, for_students=True, inline=True)
