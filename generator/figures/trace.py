"""The table of a run's steps, filled in or as an exercise."""

from collections.abc import Iterator
from functools import cache
from math import ceil

from markupsafe import Markup

from generator.figures.shared import arguments, methods
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.stepping_words import STATE, trace_words
from generator.figures.shared.steps import scores
from generator.figures.shared.tables import LISTED_ROWS, Table, Value, bound_of, bound_title
from generator.language import _
from generator.rules.program import State
from generator.search.strategy import Strategy
from generator.search.view import Fate, SearchView, TreeNode

BLANK_ROWS, SPARE_ROWS = 30, 3
# Each row repeats the frontier and the visited states, so a file's size grows with the square of its steps.
CSV_ROWS, CSV_ENTRIES = 2_000, 100_000


def draw(canvas: Canvas, run: str, blank: bool = False, with_conventions: bool = True) -> Markup:
    context, strategy = canvas.context, canvas.results.puzzle.strategies[run]
    table = exercise(context, run) if blank else steps_table(context, run)
    if with_conventions:
        table.notes.append(methods.conventions(strategy))
    title = _("The steps of “%(run)s”", run=run)
    return canvas.table(table, "trace blank" if blank else "trace", title, run)


def _columns(strategy: Strategy) -> list[str]:
    bound = [bound_title(strategy)] if strategy.loop.in_rounds else []
    lists = [_("Children kept"), _("Children dropped"), _("Frontier, next first"), _("Visited")]
    return [_("Step"), *bound, _("Taken"), *lists]


def exercise(context: FigureContext, name: str) -> Table:
    """It has spare rows, so that its length gives nothing away."""
    columns = _columns(context.puzzle.strategies[name])
    length = min(BLANK_ROWS, ceil((context.results.view(name).steps + SPARE_ROWS) / 5) * 5)
    return Table(columns, [[step + 1, *[""] * (len(columns) - 1)] for step in range(length)])


def steps_table(context: FigureContext, name: str) -> Table:
    view, strategy = context.results.view(name), context.puzzle.strategies[name]
    rows: list[list[Value]] = []
    entries = 0
    for row in _rows(context, strategy, view):
        rows.append(row)
        entries += sum(len(cell) for cell in row if isinstance(cell, list))
        if len(rows) >= LISTED_ROWS and (len(rows) == CSV_ROWS or entries > CSV_ENTRIES):
            break
    table = Table(_columns(strategy), rows, listed=LISTED_ROWS, scrolls=True, follows_steps=True)
    if view.steps > len(rows):
        table.csv_ending = _("These are the first %(shown)s of %(steps)s steps.", shown=len(rows), steps=view.steps)
    if view.steps > LISTED_ROWS:
        table.notes += [
            _("These are the first %(shown)s of %(steps)s steps.", shown=LISTED_ROWS, steps=view.steps),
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


FIGURE = Figure(draw, {"run": arguments.run_name, "blank": arguments.truth})
