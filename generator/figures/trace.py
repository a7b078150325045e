"""The table of a run's steps, filled in or as an exercise."""

from collections.abc import Iterator
from functools import cache

from markupsafe import Markup
from msgspec.structs import replace

from generator import limits
from generator.figures.shared import arguments, blanks, methods
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.paper import PRINTED_WIDTH
from generator.figures.shared.rounds import bound_of, bound_title
from generator.figures.shared.stepping_words import STATE, trace_words
from generator.figures.shared.steps import scores
from generator.figures.shared.tables import LISTED_ROWS, Table, Value
from generator.language import _
from generator.rules.program import State
from generator.search.strategy import Strategy
from generator.search.view import Fate, SearchView, TreeNode

# Each row repeats the frontier and the visited states, so a file's size grows with the square of its steps.
CSV_ROWS, CSV_ENTRIES = 2_000, 100_000
# What an exercise allows for: the characters of a node's score, and the nodes that wait for each of its rows.
SCORE_LENGTH, WAITING_PER_ROW = 7, 0.4
FRONTIER_SHARE = 2  # of the width, where each other list has 1; as in `figures.css`


def draw(
    canvas: Canvas,
    run: str,
    blank: bool = False,
    columns: list[str] | None = None,
    rows: int | None = None,
    with_conventions: bool = True,
) -> Markup:
    context, strategy = canvas.context, canvas.results.puzzle.strategies[run]
    if blank:
        table = _exercise(context, run, _headings(strategy).with_columns(columns), rows)
    else:
        table = steps_table(context, run, rows or LISTED_ROWS).with_columns(columns)
    if with_conventions:
        table.notes.append(methods.conventions(strategy))
    title = _("The steps of “%(run)s”", run=run)
    return canvas.table(table, "trace blank" if blank else "trace", title, run)


def _headings(strategy: Strategy) -> Table:
    bound = {"bound": bound_title(strategy)} if strategy.loop.in_rounds else {}
    columns = {"step": _("Step"), **bound, "taken": _("Taken")}
    columns |= {"kept": _("Children kept"), "dropped": _("Children dropped")}
    columns |= {"frontier": _("Frontier, next first"), "visited": _("Visited")}
    return Table(list(columns.values()), [], keys=list(columns))


def _exercise(context: FigureContext, name: str, headings: Table, rows: int | None) -> Table:
    strategy, length = context.puzzle.strategies[name], rows or blanks.row_count(context.results.view(name).steps)
    scored = strategy.uses_cost or strategy.uses_estimates
    entry = len(context.program.text(context.program.start)) + 1 + (SCORE_LENGTH if scored else 0)
    width = PRINTED_WIDTH * FRONTIER_SHARE / len(headings.columns)
    lines = blanks.lines_for(round(entry * length * WAITING_PER_ROW), width)
    return blanks.emptied(headings, range(1, length + 1), lines)


def steps_table(context: FigureContext, name: str, listed: int = LISTED_ROWS) -> Table:
    view, strategy = context.results.view(name), context.puzzle.strategies[name]
    return first_steps(_headings(strategy), _rows(context, strategy, view), view.steps, listed)


def first_steps(headings: Table, every_row: Iterator[list[Value]], steps: int, listed: int) -> Table:
    rows: list[list[Value]] = []
    entries = 0
    for row in every_row:
        rows.append(row)
        entries += sum(len(cell) for cell in row if isinstance(cell, list))
        if len(rows) >= listed and (len(rows) == CSV_ROWS or entries > CSV_ENTRIES):
            break
    table = replace(headings, rows=rows, listed=listed, scrolls=True, follows_steps=True)
    if steps > len(rows):
        table.csv_ending = _("These are the first %(shown)s of %(steps)s steps.", shown=len(rows), steps=steps)
    if steps > listed:
        table.notes += [
            _("These are the first %(shown)s of %(steps)s steps.", shown=listed, steps=steps),
            _("The CSV has the first %(count)s.", count=len(rows)) if table.csv_ending else _("The CSV has them all."),
        ]
    return table


def _rows(context: FigureContext, strategy: Strategy, view: SearchView) -> Iterator[list[Value]]:
    @cache
    def entry(node: TreeNode) -> str:
        numbers = scores(context, strategy, view, node)
        return context.program.text(node.state) + (f" ({numbers})" if numbers else "")

    words = trace_words()
    visited: dict[State, str] = {}
    for step, frontier in enumerate(view.frontiers()):
        node = view.taken_at(step)
        children, taken = view.children(node), entry(node)
        if node.parent is None and strategy.loop.in_rounds:
            visited = {}
        if node.fate is Fate.SKIPPED:
            taken = words["skipped"].replace(STATE, taken)
        else:
            visited[node.state] = context.program.text(node.state)
        bound = [bound_of(context, strategy, view.round_of(node))] if strategy.loop.in_rounds else []
        kept = [entry(child) + _kept_for(view, child, words) for child in children if child.kept]
        dropped = [f"{entry(child)}: {words[child.fate.name.lower()]}" for child in children if not child.kept]
        yield [step + 1, *bound, taken, kept, dropped, list(map(entry, frontier)), list(visited.values())]


def _kept_for(view: SearchView, node: TreeNode, words: dict[str, str]) -> str:
    if node.replaces is None:
        return ""
    return ": " + words["reopened" if view.node(node.replaces).fate is Fate.VISITED else "replaces"]


FIGURE = Figure(
    draw,
    {
        "run": arguments.run_name,
        "blank": arguments.truth,
        "columns": arguments.names,
        "rows": arguments.whole_number(1, limits.TABLE_ROWS),
    },
)
