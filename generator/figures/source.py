"""The block that defines the puzzle, in a fold."""

from markupsafe import Markup

from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.highlighting import code_block
from generator.language import _


def draw(canvas: Canvas) -> Markup:
    puzzle = canvas.results.puzzle
    drawn = "\n# " + _("Drawn: %(values)s", values=puzzle.drawn_values) if puzzle.drawn_values else ""
    return canvas.render("source", code=Markup(code_block(puzzle.source.text.rstrip() + drawn, "yaml")))


FIGURE = Figure(draw)
