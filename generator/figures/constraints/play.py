"""The board, to be filled in by the reader. This is the figure that stands where the block does."""

import re
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from generator.figures.constraints import puzzle
from generator.figures.constraints.shared.browser_rules import rules_data
from generator.figures.constraints.shared.context import narrowed
from generator.figures.constraints.shared.playing_words import hint_words, tally, words
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.race_data import packed
from generator.kinds.scenes.choices import ChoiceScene
from generator.kinds.shared.drawing import FONT_SIZE
from generator.puzzles.constraint_results import ConstraintResults
from generator.rules.constraints.program import ConstraintProgram

# More values than this are chosen from a list.
MOST_KEYS = 26
SMALLEST_TEXT, LEAST_ZOOM = 11, 0.8
TEXT_SIZE = re.compile(r'<text [^>]*?(?:font-size="([\d.]+)")?>')


def draw(canvas: Canvas) -> Markup:
    context = narrowed(canvas.context)
    program, scene = context.program, context.large.scene
    assert scene
    hints = None if canvas.questions else _hints(context.results)
    data: dict[str, Any] = context.once(rules_data) | {
        "scene": None,
        "givens": list(_givens(program, scene)),
        "hints": hints,
        "wording": words() | (hint_words() if hints else {}),
    }
    # The values of each variable that has a cell, in which a tap cannot say which value is meant.
    keyed = {
        tuple(variable["values"])
        for variable, shapes in zip(data["variables"], scene.variables, strict=True)
        if not shapes.targets or len(shapes.areas) > 1
    }
    keys = next(iter(keyed)) if len(keyed) == 1 and max(map(len, keyed)) <= MOST_KEYS else ()
    return canvas.render(
        "constraints/play",
        **puzzle.board_and_rules(canvas),
        id=canvas.anchor("play"),
        script=canvas.offer_data("play.js", data),
        keys=keys,
        swatches=scene.swatches,
        least_zoom=_least_zoom(scene),
        has_list=bool(keyed and not keys),
        opening={"invitation": scene.invitation, "tally": tally(0, len(program.variables)), "hints": bool(hints)},
    )


def _least_zoom(scene: ChoiceScene) -> float:
    """How far a phone may shrink the board, and still show the text that it opens with."""
    opening = scene.background + "".join(shapes.empty for shapes in scene.variables)
    return max([LEAST_ZOOM, *(SMALLEST_TEXT / float(size or FONT_SIZE) for size in TEXT_SIZE.findall(opening))])


def _givens(program: ConstraintProgram, scene: ChoiceScene) -> Iterator[dict[str, Any]]:
    """Each with the variables that must differ from it, since their constraints hold only its value."""
    numbers = {variable.name: number for number, variable in enumerate(program.variables)}
    for name, area in scene.givens.items():
        groups = (rule.items for rule in program.rules.different if name in rule.items)
        rivals = {numbers[item] for group in groups for item in group if item in numbers}
        yield {"area": area, "value": str(program.unrolled.constants[name]), "rivals": sorted(rivals)}


def _hints(results: ConstraintResults) -> dict[str, Any] | None:
    """None where nothing is known that could help."""
    if results.best.solvable is None:
        return None
    positions = [position for each in results.solutions for position in results.program.chosen(each).values()]
    return {
        "solutions": packed(positions),
        "count": results.solutions_seen,
        "isCounted": results.best.solutions is not None,
    }


FIGURE = Figure(draw, for_students=True)
