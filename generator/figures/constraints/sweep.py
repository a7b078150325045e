"""The number of solutions and the work of each run, as one or two fields vary."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from generator.diagnostics import error, suggest
from generator.figures import sweep
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared import sweeps
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.tables import Table, Value
from generator.language import _
from generator.puzzles.constraint_results import ConstraintResults

SOLUTIONS = "solutions"


def draw(canvas: Canvas, /, **given: Any) -> Markup:
    values, columns, blank = sweep.read_sweep(canvas, given)
    headings = {name: _("Visits of “%(run)s”", run=name) for name in canvas.results.puzzle.strategies}
    headings = {SOLUTIONS: _("Solutions")} | headings
    for column in columns or ():
        if column not in headings:
            raise error(f"this table has no column `{column}`", help=suggest(column, headings))

    def row(changes: Mapping[str, str], measures: list[str]) -> list[Value]:
        context = narrowed(sweeps.varied(canvas.results, changes, solved=not blank))
        return ["" if blank else _measure(context.results, each) for each in measures]

    (down, heads), *second = values.items()
    if not second:
        shown = columns or list(headings)
        tops, title = [headings[each] for each in shown], _("As “%(name)s” varies", name=down)
        cells = [row({down: head}, shown) for head in heads]
    else:
        (across, others), shown = second[0], columns or [SOLUTIONS]
        sweeps.check_grid(values, shown, list(headings))
        tops, title = sweeps.grid_headings(across, others), sweeps.grid_title(headings[shown[0]], down, across)
        cells = [[row({down: head, across: top}, shown)[0] for top in others] for head in heads]
    rows: list[list[Value]] = [[sweeps.unquoted(head), *each] for head, each in zip(heads, cells, strict=True)]
    look = "sweep grid" if second else "sweep"
    table = Table([down, *tops], rows, lines_to_write=int(blank))
    return canvas.table(table, f"{look} blank" if blank else look, title)


def _measure(results: ConstraintResults, measure: str) -> Value:
    if measure in results.puzzle.strategies:
        run = results.run(measure)
        return _("at least %(count)s", count=run.visited) if run.limit else run.visited
    if results.best.solutions is None:
        return _("at least %(count)s", count=results.solutions_seen) if results.solutions else _("not known")
    return results.best.solutions


FIGURE = replace(sweep.FIGURE, draw=draw)
