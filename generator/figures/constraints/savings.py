"""What checking early, forward checking, arc consistency and ordering each save."""

from markupsafe import Markup

from generator.figures.constraints.shared import tables
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared import arguments, blanks
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _


def draw(canvas: Canvas, blank: bool = False, columns: list[str] | None = None) -> Markup:
    context, title = narrowed(canvas.context), _("What each idea saves")
    if blank:
        exercise = blanks.emptied(tables.savings_headings(), list(tables.ways_to_check().values()))
        return canvas.table(exercise.with_columns(columns), "savings blank", title)
    table = canvas.table(tables.savings(context).with_columns(columns), "savings", title)
    return canvas.render("comparison", table=table, findings="" if columns else tables.what_is_saved(context))


FIGURE = Figure(draw, {"blank": arguments.truth, "columns": arguments.names})
