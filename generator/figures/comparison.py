"""The table of all runs, and what it shows."""

from markupsafe import Markup

from generator.figures.shared import tables
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _


def draw(canvas: Canvas) -> Markup:
    table = canvas.table(tables.comparison(canvas.context), "comparison", _("The methods compared"))
    return canvas.render("comparison", table=table, findings=tables.findings(canvas.context))


FIGURE = Figure(draw, replaces_explanation=True)
