"""The table of a run's steps over a constraint puzzle. `choice_trace_rows.js` writes the later rows in the same way."""

from collections.abc import Iterator

from markupsafe import Markup
from msgspec.structs import replace

from generator.figures import trace
from generator.figures.constraints.shared.context import ConstraintContext, narrowed
from generator.figures.shared import blanks, methods
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.tables import LISTED_ROWS, Table, Value
from generator.language import _
from generator.rules.program import State
from generator.search.settings import Inference
from generator.search.strategy import Strategy

LINES_TO_WRITE = 2


def draw(
    canvas: Canvas, run: str, blank: bool = False, columns: list[str] | None = None, rows: int | None = None
) -> Markup:
    context, strategy = narrowed(canvas.context), canvas.results.puzzle.strategies[run]
    headings, steps = _headings(strategy), context.results.view(run).steps
    if blank:
        table = blanks.emptied(headings, range(1, (rows or blanks.row_count(steps)) + 1), LINES_TO_WRITE)
    else:
        table = trace.first_steps(headings, _rows(context, run), steps, rows or LISTED_ROWS)
    table = table.with_columns(columns)
    table.notes.append(methods.conventions(strategy))
    return canvas.table(table, "trace blank" if blank else "trace", _("The steps of “%(run)s”", run=run), run)


def _headings(strategy: Strategy) -> Table:
    columns = {"step": _("Step"), "taken": _("Taken")}
    if strategy.inference is not Inference.NONE:
        columns["left"] = _("Values left")
    columns |= {"variable": _("Next variable"), "kept": _("Values kept"), "refused": _("Values refused")}
    return Table(list(columns.values()), [], keys=list(columns))


def _rows(context: ConstraintContext, run: str) -> Iterator[list[Value]]:
    view, program = context.results.trace(run), context.program
    infers = context.puzzle.strategies[run].inference is not Inference.NONE
    for step in range(view.steps):
        node = view.taken_at(step)
        children = view.children(node)
        variable = view.variable_of(children[0]) if children else None
        left: list[Value] = [_values_left(context, node.state)] if infers else []
        kept = [view.value_of(child) for child in children if child.kept]
        refused = [
            f"{view.value_of(child)}: {program.why_refused(child.state)}" for child in children if not child.kept
        ]
        name = None if variable is None else program.variables[variable].name
        yield [step + 1, view.label(node) or _("start"), *left, name, kept, refused]


def _values_left(context: ConstraintContext, state: State) -> list[str]:
    program = context.program
    rows = []
    for variable in program.fields.named_by(state[1]):
        values = (program.value_text(variable, position) for position in program.left_for(variable, state))
        rows.append(f"{program.variables[variable].name}: {' '.join(values)}")
    return rows


FIGURE = replace(trace.FIGURE, draw=draw)
