"""The whole space as a graph, or level by level if it is too large to draw."""

from markupsafe import Markup

from generator.figures.shared import charts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.space_drawing import DOTTED_STATES, state_graph
from generator.language import _


def draw(canvas: Canvas) -> Markup:
    space = canvas.whole_space("state_graph")
    if space.size > DOTTED_STATES:
        return canvas.table(charts.level_summary(space), "levels", _("The whole space, by level"))
    return canvas.render("state_graph", graph=state_graph(canvas.context, space), states=space.size)


FIGURE = Figure(draw)
