"""The table of all runs, and what it shows."""

from markupsafe import Markup

from generator.figures.shared import arguments, blanks, run_comparison
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _


def draw(canvas: Canvas, blank: bool = False, columns: list[str] | None = None) -> Markup:
    context, title = canvas.context, _("The methods compared")
    if blank:
        exercise = blanks.emptied(run_comparison.comparison_headings(context), list(context.puzzle.strategies))
        return canvas.table(exercise.with_columns(columns), "comparison blank", title)
    table = canvas.table(run_comparison.comparison(context).with_columns(columns), "comparison", title)
    return canvas.render("comparison", table=table, findings=run_comparison.findings(context))


FIGURE = Figure(draw, {"blank": arguments.truth, "columns": arguments.names}, replaces_explanation=True)
