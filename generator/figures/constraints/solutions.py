"""Several solutions side by side."""

from markupsafe import Markup

from generator import limits
from generator.diagnostics import error
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared import arguments
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.filmstrip import Frame
from generator.language import _

USUALLY_SHOWN = 12
# Of large boards fewer are shown: as many as cover this area, in pixels.
USUAL_AREA = 1_000_000


def draw(canvas: Canvas, most: int | None = None) -> Markup:
    context = narrowed(canvas.context)
    if not (shown := context.results.solutions):
        raise error("there is no solution to show", help="none was found")
    # A map of dots has no names, and would mean little away from its tree.
    painter = context.small if context.small.scene and not context.model.regions else context.large
    first = painter.draw(shown[0])
    shown = shown[: most or min(USUALLY_SHOWN, max(2, int(USUAL_AREA / (first.width * first.height))))]
    frames = [Frame(number, "", painter.draw(state)) for number, state in enumerate(shown, 1)]
    is_all = len(shown) == context.results.best.solutions
    title = _("Every solution") if is_all else _("Some of the solutions")
    return canvas.render("filmstrip", frames=frames, legs=[], title=title, whose="solutions", caption="", trail=None)


FIGURE = Figure(draw, {"most": arguments.whole_number(1, limits.DRAWN_SOLUTIONS)})
