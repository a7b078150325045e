"""The table of all runs."""

from markupsafe import Markup
from msgspec.structs import replace

from generator.figures import comparison
from generator.figures.constraints.shared import tables
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared import blanks
from generator.figures.shared.canvas import Canvas
from generator.language import _


def draw(canvas: Canvas, blank: bool = False, columns: list[str] | None = None) -> Markup:
    context, title = narrowed(canvas.context), _("The methods compared")
    if blank:
        exercise = blanks.emptied(tables.comparison_headings(), list(context.puzzle.strategies))
        return canvas.table(exercise.with_columns(columns), "comparison blank", title)
    table = canvas.table(tables.comparison(context).with_columns(columns), "comparison", title)
    return canvas.render("comparison", table=table, findings=tables.findings(context))


FIGURE = replace(comparison.FIGURE, draw=draw)
