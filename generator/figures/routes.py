"""Every loop-free route to a goal, counted by length."""

from markupsafe import Markup

from generator.figures.shared import charts, tables
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _


def draw(canvas: Canvas) -> Markup:
    said, lengths, listing = tables.routes(canvas.context)
    chart = canvas.chart(charts.length_chart(lengths), "lengths") if lengths else None
    table = canvas.table(listing, "routes", _("The routes")) if listing.rows else None
    return canvas.render("routes", said=said, by_length=chart, listing=table)


FIGURE = Figure(draw)
