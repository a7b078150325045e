"""The puzzle, playable."""

from markupsafe import Markup

from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.playing import play_data
from generator.figures.shared.road_map import road_map


def draw(canvas: Canvas) -> Markup:
    context, hints = canvas.context, not canvas.questions
    return canvas.render(
        "play",
        start=context.large.draw(context.program.start),
        background=context.large.background if context.large.scene else None,
        map=road_map(context),
        script=canvas.offer_data("play.js", play_data(context, hints)),
        hints=hints,
    )


FIGURE = Figure(draw, for_students=True)
