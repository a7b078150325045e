"""The table of a run's steps, filled in or as an exercise."""

from markupsafe import Markup

from generator.figures.shared import arguments, methods, tables
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _


def draw(canvas: Canvas, run: str, blank: bool = False, with_conventions: bool = True) -> Markup:
    table, strategy = tables.trace(canvas.context, run, blank), canvas.results.puzzle.strategies[run]
    if with_conventions:
        table.notes.append(methods.conventions(strategy))
    title = _("%(method)s, step by step", method=strategy.title)
    return canvas.table(table, "trace blank" if blank else "trace", title, run)


FIGURE = Figure(draw, {"run": arguments.run_name, "blank": arguments.truth})
