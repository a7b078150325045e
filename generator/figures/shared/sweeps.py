"""A puzzle with other values for its fields, and the grid of a sweep over two of them."""

from collections.abc import Mapping

from generator import limits
from generator.diagnostics import ContentError, error, suggest
from generator.figures.shared import tables, verdicts
from generator.figures.shared.context import FigureContext
from generator.language import _
from generator.puzzles.results import Results

MEASURES = ("moves", "cost", "solutions", "states")


def varied(original: Results, changes: Mapping[str, str], solved: bool) -> FigureContext:
    try:
        results = Results(original.puzzle.varied(changes), original.watcher)
        if solved:
            results.best  # noqa: B018 (so that an error while searching names the values too)
    except ContentError as failure:
        first = failure.diagnostics[0]
        values = " and ".join(f"`{name}: {value}`" for name, value in changes.items())
        message = f"with {values}, {first.message}"
        raise ContentError(first._replace(message=message)) if first.path else error(message, help=first.help) from None
    return FigureContext(results)


def unquoted(value: str) -> str:
    return value.strip('"')


def grid(
    original: Results, values: Mapping[str, list[str]], columns: list[str] | None, blank: bool
) -> tuple[tables.Table, str]:
    """The table and its title. The first name heads the rows, and the second the columns."""
    (down, heads), (across, tops) = values.items()
    if len(heads) * len(tops) > limits.SWEEP_CELLS:
        raise error(f"this grid passes the limit of {limits.SWEEP_CELLS} cells", help="use fewer values")
    if columns and (len(columns) > 1 or columns[0] not in MEASURES):
        raise error("a grid shows one number in each cell", help=suggest("", MEASURES))
    # One space is held at a time, and which number to show is known only once all are seen.
    cells = [
        [_numbers(varied(original, {down: head, across: top}, not blank), blank) for top in tops] for head in heads
    ]
    priced = any(is_priced for row in cells for is_priced, _values in row)
    shown = columns[0] if columns else "cost" if priced else "moves"
    headings = tables.sweep_headings(down, priced=True)
    title = _(
        "%(measure)s, as “%(rows)s” and “%(columns)s” vary",
        measure=headings.columns[headings.keys.index(shown)],
        rows=down,
        columns=across,
    )
    rows: list[list[tables.Value]] = [
        [unquoted(head), *(numbers[shown] for _is_priced, numbers in row)]
        for head, row in zip(heads, cells, strict=True)
    ]
    columns = [down, *(f"{across} = {unquoted(top)}" for top in tops)]
    return tables.Table(columns, rows, lines_to_write=int(blank)), title


def _numbers(context: FigureContext, blank: bool) -> tuple[bool, Mapping[str, tables.Value]]:
    if blank:
        return context.priced, dict.fromkeys(MEASURES, "")
    results, route = context.results, context.results.best.route
    return context.priced, {
        "moves": len(route.moves) if route else verdicts.short_verdict(context),
        "cost": context.shown(route.cost) if route else verdicts.short_verdict(context),
        "solutions": results.best.solutions,
        "states": results.space.size if results.space else _("not known"),
    }
