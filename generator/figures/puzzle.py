"""The start and the goal, as pictures that stand still."""

from typing import Any

from markupsafe import Markup

from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.road_map import road_map
from generator.language import _


def draw(canvas: Canvas) -> Markup:
    return canvas.render("puzzle", **ends(canvas))


def ends(canvas: Canvas) -> dict[str, Any]:
    """What `figures/puzzle.html` shows."""
    context, puzzle = canvas.context, canvas.results.puzzle
    scene, heuristics = context.large.scene, context.program.heuristics
    shown_once = scene and (scene.trail or scene.shows_route)  # where a state is a place, the board has both ends on it
    return {
        "start": context.large.draw(context.program.start),
        "goal": None if shown_once else context.large.goal(puzzle.goal_text or _("The goal")),
        "goal_text": canvas.searchable(puzzle.goal_text),
        "description": canvas.searchable(puzzle.description),
        "map": road_map(context, None, heuristics),
    }


FIGURE = Figure(draw, for_students=True)
