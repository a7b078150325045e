"""A puzzle with other values for its fields, and the tables of a sweep over one or two of them."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod

from msgspec.structs import replace

from generator import limits
from generator.diagnostics import ContentError, error, suggest
from generator.figures.shared import verdicts
from generator.figures.shared.context import FigureContext, context_of
from generator.figures.shared.tables import Table, Value
from generator.language import _
from generator.puzzles.results import Results, results_of

MEASURES = ("moves", "cost", "solutions", "states")


def varied(original: Results, changes: Mapping[str, str], solved: bool) -> FigureContext:
    try:
        results = results_of(original.puzzle.varied(changes), original.watcher)
        if solved:
            results.best  # noqa: B018 (so that an error while searching names the values too)
    except ContentError as failure:
        first = failure.diagnostics[0]
        values = " and ".join(f"`{name}: {value}`" for name, value in changes.items())
        message = f"with {values}, {first.message}"
        raise ContentError(first._replace(message=message)) if first.path else error(message, help=first.help) from None
    return context_of(results)


def unquoted(value: str) -> str:
    return value.strip('"')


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


def grid(
    original: Results, values: Mapping[str, list[str]], columns: list[str] | None, blank: bool
) -> tuple[Table, str]:
    """The table and its title. The first name heads the rows, and the second the columns."""
    (down, heads), (across, tops) = values.items()
    check_grid(values, columns or (), MEASURES)
    # One space is held at a time, and which number to show is known only once all are seen.
    cells = [
        [_numbers(varied(original, {down: head, across: top}, not blank), blank) for top in tops] for head in heads
    ]
    priced = any(is_priced for row in cells for is_priced, _values in row)
    shown = columns[0] if columns else "cost" if priced else "moves"
    headings = sweep_headings(down, priced=True)
    title = grid_title(headings.columns[headings.keys.index(shown)], down, across)
    rows: list[list[Value]] = [
        [unquoted(head), *(numbers[shown] for _is_priced, numbers in row)]
        for head, row in zip(heads, cells, strict=True)
    ]
    return Table([down, *grid_headings(across, tops)], rows, lines_to_write=int(blank)), title


def check_grid(values: Mapping[str, list[str]], columns: Sequence[str], measures: Sequence[str]) -> None:
    if prod(map(len, values.values())) > limits.SWEEP_CELLS:
        raise error(f"this grid passes the limit of {limits.SWEEP_CELLS} cells", help="use fewer values")
    if len(columns) > 1 or not set(columns) <= set(measures):
        raise error("a grid shows one number in each cell", help=suggest("", measures))


def grid_title(measure: str, down: str, across: str) -> str:
    return _("%(measure)s, as “%(rows)s” and “%(columns)s” vary", measure=measure, rows=down, columns=across)


def grid_headings(name: str, values: Sequence[str]) -> list[str]:
    return [f"{name} = {unquoted(value)}" for value in values]


def _numbers(context: FigureContext, blank: bool) -> tuple[bool, Mapping[str, Value]]:
    if blank:
        return context.priced, dict.fromkeys(MEASURES, "")
    results, route = context.results, context.results.best.route
    return context.priced, {
        "moves": len(route.moves) if route else verdicts.short_verdict(context),
        "cost": context.shown(route.cost) if route else verdicts.short_verdict(context),
        "solutions": results.best.solutions,
        "states": results.space.size if results.space else _("not known"),
    }
