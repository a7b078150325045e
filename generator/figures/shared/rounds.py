"""The rounds of a search under a rising bound."""

from decimal import Decimal

from generator.figures.shared.context import FigureContext
from generator.figures.shared.tables import LISTED_ROWS, Table, Value
from generator.language import _
from generator.search.strategy import Bound, Strategy
from generator.search.view import Round


def bound_title(strategy: Strategy) -> str:
    return _("Bound on g + h") if strategy.loop.bound is Bound.COST else _("Depth limit")


def bound_of(context: FigureContext, strategy: Strategy, played: Round) -> int | Decimal:
    return context.shown(played.bound) if strategy.loop.bound is Bound.COST else played.bound


def rounds_table(context: FigureContext, name: str) -> Table | None:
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
