"""How many solutions there are, and what that rests on."""

from markupsafe import Markup
from msgspec.structs import replace

from generator.figures import verdict
from generator.figures.constraints.shared import verdicts
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.evidence import Evidence


def draw(canvas: Canvas, folded: bool = False) -> Markup:
    context = narrowed(canvas.context)
    findings = verdicts.evidence(context)
    return canvas.render(
        "verdict",
        headline=verdicts.headline(context),
        grounds=verdicts.grounds(context),
        evidence=Evidence(findings, "", []) if findings else None,
        positions=[],
        folded=folded,
    )


FIGURE = replace(verdict.FIGURE, draw=draw)
