"""The start and the goal, which stand where the block does."""

from markupsafe import Markup

from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.road_map import road_map
from generator.language import _

# Where a state is a place on the board, a board wider than this is drawn once, with both ends on it.
WIDEST_TWICE = 260


def draw(canvas: Canvas) -> Markup:
    context, puzzle = canvas.context, canvas.results.puzzle
    scene, heuristics = context.large.scene, context.program.heuristics
    shown_once = scene and scene.trail and scene.width > WIDEST_TWICE
    goal = None if shown_once else context.large.goal(puzzle.goal_text or _("The goal"))
    return canvas.render(
        "puzzle",
        start=context.large.draw(context.program.start),
        goal=goal,
        goal_text=puzzle.goal_text,
        condition="" if goal or puzzle.goal_text else puzzle.model.rules.goal,
        description=puzzle.description,
        map=road_map(context, None, heuristics[0] if len(heuristics) == 1 else None),
    )


FIGURE = Figure(draw, for_students=True)
