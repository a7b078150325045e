"""The board, filled in."""

from markupsafe import Markup
from msgspec.structs import replace

from generator.diagnostics import error
from generator.figures import solution
from generator.figures.constraints.shared.context import narrowed
from generator.figures.constraints.shared.painter import room_for
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.pictures import Picture
from generator.language import _


def draw(canvas: Canvas, run: str | None = None) -> Markup:
    results = narrowed(canvas.context).results
    if not (route := results.run(run).route if run else results.best.route):
        raise error(f"`{run or 'best'}` has no solution to show", help="it found none")
    if run:
        title = _("The solution that “%(run)s” finds", run=run)
    else:
        title = _("The solution") if results.best.solutions == 1 else _("One of the solutions")
        title = _("A solution") if results.solutions_seen == 1 and not results.best.solutions else title
    return board(canvas, canvas.context.large.draw(route.states[-1]), title, run or "best")


def board(canvas: Canvas, picture: Picture, title: str, whose: str, caption: str = "") -> Markup:
    return canvas.render(
        "filmstrip",
        frames=[],
        legs=[],
        title=title,
        whose=whose,
        caption=caption,
        trail=picture,
        room=room_for(picture),
    )


FIGURE = replace(solution.FIGURE, draw=draw)
