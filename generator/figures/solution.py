"""A route that a search found, state by state."""

from markupsafe import Markup

from generator.diagnostics import error
from generator.figures.shared import arguments, filmstrip
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.stuck import stuck_sentences
from generator.language import _
from generator.search.run import Route

LONGEST_TRAIL = 20_000


def draw(canvas: Canvas, run: str | None = None) -> Markup:
    if run and canvas.results.run(run).stuck:
        return draw_way_to_stuck(canvas, run)
    route = canvas.results.run(run).route if run else canvas.results.best.route
    if route is None:
        raise error(f"`{run or 'best'}` has no route to show", help="it found none, or none is proved to be the best")
    return draw_route(
        canvas,
        route,
        route_title(run),
        _("This takes %(length)s.", length=canvas.context.length_of(route)),
        whose=run or "best",
    )


def draw_way_to_stuck(canvas: Canvas, run: str) -> Markup:
    stuck, title = canvas.results.run(run).stuck, _("The way of “%(run)s” to where it is stuck", run=run)
    assert stuck
    return draw_route(canvas, stuck.route, title, stuck_sentences(canvas.context, canvas.results.view(run)), whose=run)


def route_title(run: str | None) -> str:
    return _("The route of “%(run)s”", run=run) if run else _("A best route")


def draw_route(
    canvas: Canvas, route: Route, title: str, caption: str = "", longest: int = filmstrip.LONGEST, whose: str = "best"
) -> Markup:
    """Where a state is a place on a board, the route is drawn across the board once."""
    context, scene = canvas.context, canvas.context.large.scene
    if scene and (scene.trail or scene.shows_route):
        trail = context.large.trail(route.states) if len(route.states) <= LONGEST_TRAIL else None
        legs = filmstrip.legs(context, route, longest)
        return canvas.render("filmstrip", frames=[], legs=legs, title=title, whose=whose, caption=caption, trail=trail)
    frames = filmstrip.frames(context, route, longest)
    return canvas.render("filmstrip", frames=frames, legs=[], title=title, whose=whose, caption=caption, trail=None)


FIGURE = Figure(draw, {"run": arguments.run_or_best})
