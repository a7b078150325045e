"""A chart of how many states lie at each depth."""

from markupsafe import Markup

from generator.figures.shared import charts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _


def draw(canvas: Canvas) -> Markup:
    return canvas.chart(charts.depth_chart(canvas.context), "depths", _("Positions by depth"))


FIGURE = Figure(draw)
