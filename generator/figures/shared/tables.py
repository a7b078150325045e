"""The tables: comparison, trace, rounds, routes and sweeps. Each is also offered as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from itertools import islice
from math import ceil
from typing import NamedTuple

from generator.figures.shared import run_verdicts, verdicts
from generator.figures.shared.context import FigureContext
from generator.figures.shared.steps import scores, stopped_by
from generator.language import _, listed, ngettext, number, sentences
from generator.search.methods import EXHAUSTIVE_DEPTH_FIRST
from generator.search.run import Outcome
from generator.search.search_trace import SearchTrace
from generator.search.settings import Repeats
from generator.search.solve import solve
from generator.search.strategy import Bound
from generator.search.view import Fate, SearchView, TreeNode

Value = str | int | Decimal | list[str] | None
TRACE_OPEN, TRACE_ROWS, TRACE_ITEMS = 25, 150, 10
BLANK_ROWS, SPARE_ROWS = 30, 3
ROUTES_LISTED, ROUTE_MOVES_LISTED = 40, 60
# Much of Europe splits a CSV file on `;`, and then the quotes around a field protect nothing inside it.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@])""")


class TableCell(NamedTuple):
    text: str
    bar: int | None = None  # per cent
    items: Sequence[str] = ()


@dataclass
class Table:
    """The first column heads each row. Numbers in the `bars` columns are drawn to the scale of their column."""

    columns: list[str]
    rows: list[list[Value]]
    bars: Sequence[int] = ()
    notes: list[str] = field(default_factory=list)
    open_rows: int | None = None  # the rest fold
    row_steps: Sequence[int] = ()
    all_solved: bool = False  # then a narrow screen can do without the outcomes

    @property
    def numeric(self) -> list[bool]:
        return [any(isinstance(row[n], int | Decimal) for row in self.rows) for n in range(len(self.columns))]

    @property
    def cells(self) -> list[list[TableCell]]:
        tops = {
            n: max((value for row in self.rows if isinstance(value := row[n], int | Decimal)), default=0)
            for n in self.bars
        }
        return [[_cell(value, tops.get(n)) for n, value in enumerate(row)] for row in self.rows]

    @property
    def csv(self) -> str:
        """With a byte-order mark, by which spreadsheets know UTF-8."""
        csv.writer(text := io.StringIO()).writerows(
            [list(map(_inert, self.columns)), *(list(map(_inert, row)) for row in self.rows)]
        )
        return "\ufeff" + text.getvalue()


def _cell(value: Value, top: int | Decimal | None) -> TableCell:
    if isinstance(value, list):
        more = (
            [_("+%(count)s more", count=len(value) - TRACE_ITEMS)]
            if len(value) > TRACE_ITEMS + 1
            else value[TRACE_ITEMS:]
        )
        return TableCell("", items=value[:TRACE_ITEMS] + more)
    if value is None or isinstance(value, str):
        return TableCell("–" if value is None else value)
    return TableCell(number(value), round(100 * value / top) if top else None)


def _inert(value: Value) -> Value:
    """A spreadsheet would run text that starts like a formula, wherever its own separator makes a cell begin."""
    text = "; ".join(value) if isinstance(value, list) else value
    return FORMULA_START.sub("'", text) if isinstance(text, str) else text


def comparison(context: FigureContext) -> Table:
    results, best = context.results, context.results.best.route
    rows: list[list[Value]] = []
    for name in context.puzzle.strategies:
        run = results.run(name)
        route = run.route
        above = results.amount(route.cost - best.cost) if route and best else None
        length: list[Value] = [len(route.moves), results.amount(route.cost)] if route else [None, None]
        rows.append(
            [
                name,
                run_verdicts.outcome_word(run.outcome),
                *length[: 1 + context.priced],
                above,
                run.visited,
                run.generated,
                run.max_frontier,
            ]
        )
    columns = [_("Run"), _("Outcome"), _("Moves"), *[_("Cost")] * context.priced]
    columns += [_("Above the best"), _("Visited"), _("Generated"), _("Largest frontier")]
    meanings = _(
        "Above the best: how much more than the optimum the route takes. Visited: "
        "nodes taken from the frontier, the goal included. "
        "Generated: the start and every child, dropped ones too. Largest frontier: the most nodes that waited at once."
    )
    return Table(
        columns,
        rows,
        range(2, len(columns)),
        [meanings],
        all_solved=all(results.run(name).outcome is Outcome.SOLVED for name in context.puzzle.strategies),
    )


def findings(context: FigureContext) -> str:
    """A few sentences on what the comparison shows."""
    results, names = context.results, list(context.puzzle.strategies)
    runs = {name: results.run(name) for name in names}

    def quoted(chosen: Sequence[str]) -> str:
        return listed([_("“%(name)s”", name=name) for name in chosen])

    said = []
    optimal, missed = ([name for name in names if results.is_optimal(name) is verdict] for verdict in (True, False))
    if optimal and len(names) > 1:
        said.append(
            _("Every run found a best route.")
            if optimal == names
            else _("A best route was found by %(runs)s.", runs=quoted(optimal))
        )
    if missed:
        worst, route = max(
            ((name, route) for name in missed if (route := runs[name].route)), key=lambda pair: pair[1].cost
        )
        said.append(
            _("The worst route is that of %(run)s: %(length)s.", run=quoted([worst]), length=context.length_of(route))
        )
    visits = {name: run.visited for name, run in runs.items() if run.outcome in (Outcome.SOLVED, Outcome.UNSOLVABLE)}
    if len(set(visits.values())) > 1:
        least, most = min(visits.values()), max(visits.values())
        fewest, busiest = ([name for name, count in visits.items() if count == extreme] for extreme in (least, most))
        said.append(
            _(
                "Of the runs that reached an answer, "
                "%(fewest)s visited the fewest nodes (%(least)s) and %(busiest)s the most (%(most)s).",
                fewest=quoted(fewest),
                least=least,
                busiest=quoted(busiest),
                most=most,
            )
        )
    if stopped := [name for name, run in runs.items() if run.outcome is Outcome.LIMIT]:
        said.append(_("A limit stopped %(runs)s, which proves nothing.", runs=quoted(stopped)))
    if gave_up := [name for name, run in runs.items() if run.outcome is Outcome.GAVE_UP]:
        said.append(_("Moves that were passed over left %(runs)s without an answer.", runs=quoted(gave_up)))
    return sentences(*said)


def trace(context: FigureContext, name: str, blank: bool = False) -> Table:
    """A `blank` one has spare rows, so that its length gives nothing away."""
    view, strategy = context.results.view(name), context.puzzle.strategies[name]
    columns = [
        _("Step"),
        _("Taken"),
        _("Children kept"),
        _("Children dropped"),
        _("Frontier, next first"),
        _("Visited"),
    ]
    steps = view.steps
    if blank:
        return Table(
            columns,
            [[step + 1, "", "", "", "", ""] for step in range(min(BLANK_ROWS, ceil((steps + SPARE_ROWS) / 5) * 5))],
        )
    rows: list[list[Value]] = []
    visited: dict[str, None] = {}

    @cache
    def entry(node: TreeNode) -> str:
        numbers = scores(context, strategy, view, node)
        return context.program.text(node.state) + (f" ({numbers})" if numbers else "")

    for step, frontier in enumerate(islice(view.frontiers(), TRACE_ROWS)):
        node = view.taken_at(step)
        children, taken = view.children(node), entry(node)
        if node.parent is None and strategy.loop.in_rounds:
            visited = {}
        if node.fate is Fate.SKIPPED:
            taken = _("%(state)s, skipped", state=taken)
        else:
            visited[context.program.text(node.state)] = None
        kept = [entry(child) + _kept_for(view, child) for child in children if child.kept]
        dropped = [f"{entry(child)}: {_dropped_for(child)}" for child in children if not child.kept]
        rows.append([step + 1, taken, kept, dropped, list(map(entry, frontier)), list(visited)])
    notes = [_("These are the first %(shown)s of %(steps)s steps.", shown=len(rows), steps=steps)] * (steps > len(rows))
    return Table(columns, rows, notes=notes, open_rows=TRACE_OPEN, row_steps=range(len(rows)))


def _kept_for(view: SearchView, node: TreeNode) -> str:
    if node.replaces is None:
        return ""
    return ": " + (
        _("reopened") if view.node(node.replaces).fate is Fate.VISITED else _("replaces a more expensive node")
    )


def _dropped_for(node: TreeNode) -> str:
    return {Fate.REPEAT: _("repeat"), Fate.REFUSED: _("refused"), Fate.BEYOND: _("past the bound")}[node.fate]


def rounds(context: FigureContext, name: str) -> Table | None:
    loop = context.puzzle.strategies[name].loop
    if not loop.in_rounds:
        return None
    by_cost, played = loop.bound is Bound.COST, context.results.view(name).rounds
    rows: list[list[Value]] = [
        [n, context.amount(each.bound) if by_cost else each.bound, each.visited, each.generated]
        for n, each in enumerate(played[:TRACE_ROWS], 1)
    ]
    notes = [_("These are the first %(shown)s of %(rounds)s rounds.", shown=len(rows), rounds=len(played))] * (
        len(played) > len(rows)
    )
    columns = [_("Round"), _("Bound on g + h") if by_cost else _("Depth limit"), _("Visited"), _("Generated")]
    return Table(columns, rows, (2, 3), notes, TRACE_OPEN)


def routes(context: FigureContext) -> tuple[str, Counter[int], Table]:
    """Every loop-free route: a sentence, the count by length, and the shortest ones in full."""
    program, strategy = context.program, EXHAUSTIVE_DEPTH_FIRST.strategy(repeats=Repeats.PATH, one_move_per_child=True)
    run = solve(program, strategy, context.puzzle.limits)
    view, found = SearchTrace(program, strategy, run), sorted(run.arrivals)
    if run.limit:
        said = sentences(
            stopped_by(context, run.limit),
            _("Routes found by then: %(count)s. There may be more, and shorter ones.", count=len(found)),
        )
    else:
        said = ngettext(
            "%(num)s route reaches a goal without repeating a position.",
            "%(num)s routes reach a goal without repeating a position.",
            len(found),
        )
    rows: list[list[Value]] = []
    for moves, cost, goal in found[:ROUTES_LISTED]:
        if moves > ROUTE_MOVES_LISTED:
            break
        nodes = view.lineage(view.node(goal))
        states = " → ".join(program.text(node.state).replace(" ", "\xa0") for node in nodes)
        rows.append([len(rows) + 1, moves, *[context.results.amount(cost)] * context.priced, states])
    notes = [_("These are the %(shown)s shortest of those found.", shown=len(rows))] * (len(found) > len(rows))
    listing = Table([_("Route"), _("Moves"), *[_("Cost")] * context.priced, _("Positions")], rows, notes=notes)
    return said, Counter(arrival.moves for arrival in found), listing


def sweep(name: str, variants: Iterable[tuple[str, FigureContext]]) -> Table:
    """The variants come one at a time, so that only one space is held at once."""
    rows: list[list[Value]] = []
    priced = False
    for value, context in variants:
        results, priced = context.results, priced or context.priced
        route = results.best.route
        length: list[Value] = (
            [len(route.moves), results.amount(route.cost)] if route else [verdicts.short_verdict(context), None]
        )
        rows.append([value, *length, results.best.solutions, results.space.size if results.space else _("not known")])
    columns = [name, _("Optimum, in moves"), _("Cost"), _("Best routes"), _("Positions")]
    if not priced:
        columns, rows = columns[:2] + columns[3:], [row[:2] + row[3:] for row in rows]
    return Table(columns, rows, range(1, len(columns)))
