"""Every loop-free route to a goal, counted by length."""

from collections import Counter

from markupsafe import Markup

from generator.figures.shared import charts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.steps import stopped_by
from generator.figures.shared.tables import Table, Value
from generator.kinds.shared.kind import count_moves
from generator.language import _, ngettext, sentences
from generator.search.methods import EXHAUSTIVE_DEPTH_FIRST
from generator.search.search_trace import SearchTrace
from generator.search.settings import Repeats
from generator.search.solve import solve

ROUTES_LISTED, ROUTE_MOVES_LISTED = 40, 60


def draw(canvas: Canvas) -> Markup:
    said, lengths, listing = _all_routes(canvas.context)
    chart = canvas.chart(charts.length_chart(lengths), "lengths", _("Routes by length")) if len(lengths) > 1 else None
    if len(lengths) == 1:
        said = sentences(said, _only_length(min(lengths), lengths.total()))
    table = canvas.table(listing, "routes", _("The routes")) if listing.rows else None
    return canvas.render("routes", said=said, by_length=chart, listing=table)


def _all_routes(context: FigureContext) -> tuple[str, Counter[int], Table]:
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
        rows.append([len(rows) + 1, moves, context.shown(cost), states])
    keys = ["route", "moves", "cost", "states"]
    listing = Table([_("Route"), _("Moves"), _("Cost"), _("Positions")], rows, keys=keys)
    if not context.priced:
        listing = listing.with_columns(["moves", "states"])
    if len(found) > len(rows):
        listing.notes.append(_("These are the %(shown)s shortest of those found.", shown=len(rows)))
    if listing.notes or run.limit:
        listing.csv_ending = sentences(*listing.notes, said)
    return said, Counter(arrival.moves for arrival in found), listing


def _only_length(moves: int, routes: int) -> str:
    if routes == 1:
        return _("This takes %(length)s.", length=count_moves(moves))
    return ngettext("Every route found takes %(num)s move.", "Every route found takes %(num)s moves.", moves)


FIGURE = Figure(draw)
