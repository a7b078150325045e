"""The block that defines the puzzle, in a fold."""

from markupsafe import Markup

from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.highlighting import code_block


def draw(canvas: Canvas) -> Markup:
    return canvas.render("source", code=Markup(code_block(canvas.results.puzzle.source.text.rstrip(), "yaml")))


FIGURE = Figure(draw)
