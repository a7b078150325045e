"""Draws partial assignments. `constraint_rules.js` puts the same shapes together in the browser."""

from collections.abc import Iterator
from typing import Any

from generator.figures.shared.pictures import Painter, Picture
from generator.kinds.scenes.choices import ChoiceScene
from generator.kinds.shared.drawing import rect
from generator.rules.constraints.program import ConstraintProgram
from generator.rules.program import State

ROOM, MOST_ZOOM, FILLS_A_PHONE = 380, 1.4, 300


def room_for(board: Picture) -> float:
    """How wide and high a page may show it. Its text is drawn at reading size already."""
    if board.width >= FILLS_A_PHONE:
        return board.width
    return min(ROOM, MOST_ZOOM * max(board.width, board.height))


class ChoicePainter(Painter):
    program: ConstraintProgram
    scene: ChoiceScene | None

    def visible(self, state: State) -> list[str]:
        return list(self._shapes(state, with_marks=False))

    def _draw(self, state: State, before: State | None) -> Picture:
        return super()._draw(state, before)._replace(is_lettered=True)

    def with_marks(self, state: State, with_marks: bool = True, lit: int | None = None) -> Picture:
        """With the values that are left, as pencil marks. The variable that is `lit` has just been chosen."""
        scene = self.scene
        assert scene
        light = [] if lit is None else [rect(*area, "lit", 3) for area in scene.variables[lit].areas]
        markup = "".join([self.background, *light, *self._shapes(state, with_marks)])
        return Picture(self.gallery.add(markup), scene.width, scene.height, self.program.text(state), is_lettered=True)

    def _shapes(self, state: State, with_marks: bool) -> Iterator[str]:
        chosen = self.program.chosen(state)
        for variable, shapes in enumerate(self.scene.variables if self.scene else ()):
            if variable in chosen:
                yield shapes.filled + shapes.chosen[chosen[variable]]
                continue
            yield shapes.empty
            if with_marks:
                left = self.program.left_for(variable, state)
                yield from (mark for position, mark in enumerate(shapes.left) if position in left)
                yield from (mark for position, mark in enumerate(shapes.gone) if position not in left)

    def as_plain_data(self) -> dict[str, Any] | None:
        if not (scene := self.scene):
            return None
        variables = [shapes._asdict() for shapes in scene.variables]
        return {"width": scene.width, "height": scene.height, "background": scene.background, "variables": variables}
