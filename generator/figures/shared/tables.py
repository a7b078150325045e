"""The tables: comparison, rounds, routes and sweeps. Each is also offered as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from generator.diagnostics import error, suggest
from generator.figures.shared import run_verdicts, verdicts
from generator.figures.shared.context import FigureContext
from generator.figures.shared.paper import PRINTED_WIDTH
from generator.figures.shared.pictures import Picture
from generator.figures.shared.steps import stopped_by
from generator.kinds.shared.drawing import text_width
from generator.language import _, listed, ngettext, number, sentences
from generator.search.methods import EXHAUSTIVE_DEPTH_FIRST
from generator.search.run import Outcome
from generator.search.search_trace import SearchTrace
from generator.search.settings import Repeats
from generator.search.solve import solve
from generator.search.strategy import Bound, Strategy
from generator.search.view import Round


class Pictured(NamedTuple):
    """A state that the page draws and the CSV writes, and the text that follows it."""

    picture: Picture
    after: str = ""


Value = str | int | Decimal | list[str] | Pictured | None
UNFRAMED_ROWS, LISTED_ROWS, TRACE_ITEMS = 20, 150, 10
ROUTES_LISTED, ROUTE_MOVES_LISTED = 40, 60
# On paper: the pixels round a cell, the size of its text beside a drawing's, and the length past which it may wrap.
PRINTED_PADDING, PRINTED_TEXT_SCALE, UNBROKEN_LENGTH = 10, 0.9, 12
# Much of Europe splits a CSV file on `;`, and then the quotes around a field protect nothing inside it.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@])""")


class TableCell(NamedTuple):
    text: str
    bar: int | None = None  # per cent
    items: Sequence[str] = ()
    picture: Picture | None = None


@dataclass
class Table:
    """The first column heads each row. Numbers in the `bars` columns are drawn to the scale of their column."""

    columns: list[str]
    rows: list[list[Value]]
    bars: Sequence[int] = ()
    notes: list[str] = field(default_factory=list)
    listed: int | None = None  # how many rows the page shows; the CSV has them all
    csv_ending: str = ""  # the file's last line, where the rows are not all that there are
    scrolls: bool = False  # within a frame of its own, if it is long
    wraps: bool = False  # its cells are too long to keep to one line
    follows_steps: bool = False  # its rows are a run's steps, from the first
    all_solved: bool = False  # then a narrow screen can do without the outcomes
    keys: Sequence[str] = ()  # what `columns=` calls each column in any language; otherwise its heading
    lines_to_write: int = 0  # in each row of an exercise

    def with_columns(self, wanted: Sequence[str] | None) -> "Table":
        """The first column, which heads the rows, and then those named."""
        if wanted is None:
            return self
        keys = self.keys or self.columns
        chosen = list(dict.fromkeys([0, *map(self._column_named, wanted)]))
        return replace(
            self,
            columns=[self.columns[n] for n in chosen],
            keys=[keys[n] for n in chosen],
            rows=[[row[n] for n in chosen] for row in self.rows],
            bars=[place for place, n in enumerate(chosen) if n in self.bars],
            all_solved=False,
        )

    def _column_named(self, name: str) -> int:
        keys = self.keys or self.columns
        if name in keys:
            return keys.index(name)
        for n, (key, heading) in enumerate(zip(keys, self.columns, strict=True)):
            if name.casefold() in (key.casefold(), heading.casefold()):
                return n
        raise error(f"this table has no column `{name}`", help=suggest(name, keys))

    @property
    def is_framed(self) -> bool:
        return self.scrolls and len(self.rows) > UNFRAMED_ROWS

    @property
    def folds_on_paper(self) -> bool:
        """Whether its columns are too wide for a page. Those of a trace or an exercise share out the width."""
        if self.follows_steps or self.lines_to_write:
            return False
        headings = [[max(heading.split(), key=len, default="") for heading in self.columns]]
        widths = (max(map(_printed_width, column)) for column in zip(*headings, *self.rows[: self.listed], strict=True))
        return sum(width + PRINTED_PADDING for width in widths) > PRINTED_WIDTH

    @property
    def numeric(self) -> list[bool]:
        return [any(isinstance(row[n], int | Decimal) for row in self.rows) for n in range(len(self.columns))]

    @property
    def cells(self) -> list[list[TableCell]]:
        tops = {
            n: max((value for row in self.rows if isinstance(value := row[n], int | Decimal)), default=0)
            for n in self.bars
        }
        return [[_cell(value, tops.get(n)) for n, value in enumerate(row)] for row in self.rows[: self.listed]]

    @property
    def csv(self) -> str:
        """With a byte-order mark, by which spreadsheets know UTF-8."""
        rows: list[Sequence[Value]] = [self.columns, *self.rows]
        if self.csv_ending:
            rows.append([self.csv_ending, *[""] * (len(self.columns) - 1)])
        csv.writer(text := io.StringIO()).writerows(map(_inert, row) for row in rows)
        return "\ufeff" + text.getvalue()


def _cell(value: Value, top: int | Decimal | None) -> TableCell:
    if isinstance(value, list):
        more = (
            [_("+%(count)s more", count=len(value) - TRACE_ITEMS)]
            if len(value) > TRACE_ITEMS + 1
            else value[TRACE_ITEMS:]
        )
        return TableCell("", items=value[:TRACE_ITEMS] + more)
    if isinstance(value, Pictured):
        return TableCell(value.after, picture=value.picture)
    if value is None or isinstance(value, str):
        return TableCell("–" if value is None else value)
    return TableCell(number(value), round(100 * value / top) if top else None)


def _printed_width(value: Value) -> float:
    if isinstance(value, Pictured):
        return value.picture.width + 4
    text = number(value) if isinstance(value, int | Decimal) else str(value or "")
    if len(text) > UNBROKEN_LENGTH:
        text = max([text[:UNBROKEN_LENGTH], *text.split(" ")], key=len)
    return text_width(text) * PRINTED_TEXT_SCALE


def _inert(value: Value) -> Value:
    """A spreadsheet would run text that starts like a formula, wherever its own separator makes a cell begin."""
    if isinstance(value, Pictured):
        value = value.picture.alt + value.after
    text = "; ".join(value) if isinstance(value, list) else value
    return FORMULA_START.sub("'", text) if isinstance(text, str) else text


def comparison_headings(context: FigureContext) -> Table:
    columns = {"run": _("Run"), "outcome": _("Outcome"), "moves": _("Moves"), "cost": _("Cost")}
    columns |= {"above": _("Above the best"), "visited": _("Visited"), "generated": _("Generated")}
    columns |= {"max_frontier": _("Largest frontier")}
    if not context.priced:
        del columns["cost"]
    meanings = _(
        "Above the best: how much more than the optimum the route takes. Visited: "
        "nodes taken from the frontier, the goal included. "
        "Generated: the start and every child, dropped ones too. Largest frontier: the most nodes that waited at once."
    )
    return Table(list(columns.values()), [], range(2, len(columns)), [meanings], keys=list(columns))


def comparison(context: FigureContext) -> Table:
    results, best = context.results, context.results.best.route
    rows: list[list[Value]] = []
    for name in context.puzzle.strategies:
        run = results.run(name)
        route = run.route
        above = context.shown(route.cost - best.cost) if route and best else None
        length: list[Value] = [len(route.moves), context.shown(route.cost)] if route else [None, None]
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
    all_solved = all(results.run(name).outcome is Outcome.SOLVED for name in context.puzzle.strategies)
    return replace(comparison_headings(context), rows=rows, all_solved=all_solved)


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
    if stuck := [name for name, run in runs.items() if run.stuck]:
        said.append(
            _("A lack of moves that looked better left %(runs)s stuck, which proves nothing.", runs=quoted(stuck))
        )
    return sentences(*said)


def bound_title(strategy: Strategy) -> str:
    return _("Bound on g + h") if strategy.loop.bound is Bound.COST else _("Depth limit")


def bound_of(context: FigureContext, strategy: Strategy, played: Round) -> int | Decimal:
    return context.shown(played.bound) if strategy.loop.bound is Bound.COST else played.bound


def rounds(context: FigureContext, name: str) -> Table | None:
    strategy = context.puzzle.strategies[name]
    if not strategy.loop.in_rounds:
        return None
    rows: list[list[Value]] = [
        [n, bound_of(context, strategy, each), each.visited, each.generated]
        for n, each in enumerate(context.results.view(name).rounds, 1)
    ]
    columns = [_("Round"), bound_title(strategy), _("Visited"), _("Generated")]
    table = Table(columns, rows, (2, 3), listed=LISTED_ROWS, scrolls=True)
    if len(rows) > LISTED_ROWS:
        table.notes += [
            _("These are the first %(shown)s of %(rounds)s rounds.", shown=LISTED_ROWS, rounds=len(rows)),
            _("The CSV has them all."),
        ]
    return table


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
        rows.append([len(rows) + 1, moves, *[context.shown(cost)] * context.priced, states])
    notes = [_("These are the %(shown)s shortest of those found.", shown=len(rows))] * (len(found) > len(rows))
    listing = Table([_("Route"), _("Moves"), *[_("Cost")] * context.priced, _("Positions")], rows, notes=notes)
    if notes or run.limit:
        listing.csv_ending = sentences(*notes, said)
    return said, Counter(arrival.moves for arrival in found), listing


def sweep(name: str, variants: Iterable[tuple[str, FigureContext]]) -> Table:
    """The variants come one at a time, so that only one space is held at once."""
    rows: list[list[Value]] = []
    priced = False
    for value, context in variants:
        results, priced = context.results, priced or context.priced
        route = results.best.route
        length: list[Value] = (
            [len(route.moves), context.shown(route.cost)] if route else [verdicts.short_verdict(context), None]
        )
        rows.append([value, *length, results.best.solutions, results.space.size if results.space else _("not known")])
    return replace(sweep_headings(name, priced), rows=rows if priced else [row[:2] + row[3:] for row in rows])


def sweep_headings(name: str, priced: bool) -> Table:
    columns = {
        "moves": _("Moves") if priced else _("Optimum, in moves"),  # a cheapest route may not be a shortest
        "cost": _("Cost"),
        "solutions": _("Best routes"),
        "states": _("Positions"),
    }
    if not priced:
        del columns["cost"]
    return Table([name, *columns.values()], [], range(1, len(columns) + 1), keys=["value", *columns])
