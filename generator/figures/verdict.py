"""Whether the puzzle can be done, and what that rests on."""

from markupsafe import Markup

from generator.figures.shared import arguments, verdicts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.evidence import evidence


def draw(canvas: Canvas, folded: bool = False) -> Markup:
    context = canvas.context
    found = evidence(context)
    return canvas.render(
        "verdict",
        headline=verdicts.headline(context),
        grounds=verdicts.grounds(context),
        evidence=found,
        positions=[context.small.draw(state) for state in found.positions] if found else [],
        folded=folded,
    )


FIGURE = Figure(draw, {"folded": arguments.truth})
