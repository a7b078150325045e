"""Every loop-free route to a goal, counted by length."""

from markupsafe import Markup

from generator.figures.shared import charts, tables
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.kinds.shared.kind import count_moves
from generator.language import _, ngettext, sentences


def draw(canvas: Canvas) -> Markup:
    said, lengths, listing = tables.routes(canvas.context)
    chart = canvas.chart(charts.length_chart(lengths), "lengths", _("Routes by length")) if len(lengths) > 1 else None
    if len(lengths) == 1:
        said = sentences(said, _only_length(min(lengths), lengths.total()))
    table = canvas.table(listing, "routes", _("The routes")) if listing.rows else None
    return canvas.render("routes", said=said, by_length=chart, listing=table)


def _only_length(moves: int, routes: int) -> str:
    if routes == 1:
        return _("This takes %(length)s.", length=count_moves(moves))
    return ngettext("Every route found takes %(num)s move.", "Every route found takes %(num)s moves.", moves)


FIGURE = Figure(draw)
