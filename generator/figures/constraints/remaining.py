"""The board as a run has it at one visit, with the values that each variable has left."""

from markupsafe import Markup

from generator import limits
from generator.figures.constraints.shared.context import ConstraintContext, narrowed
from generator.figures.constraints.solution import board
from generator.figures.shared import arguments
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.pictures import Picture
from generator.figures.tree import view_until
from generator.language import _
from generator.search.constraints.choice_trace import ChoiceTrace
from generator.search.view import TreeNode


def draw(canvas: Canvas, run: str, step: int | None = None) -> Markup:
    context, visit = narrowed(canvas.context), step or 1
    view = view_until(canvas, run, visit)
    assert isinstance(view, ChoiceTrace)
    node = view.taken_at(view.steps - 1)
    title = _("The values that “%(run)s” has left at visit %(visit)s", run=run, visit=visit)
    caption = _("The last choice was %(choice)s.", choice=view.label(node)) if node.depth else ""
    return board(canvas, board_at(context, view, node, with_marks=True), title, f"{run} {visit}", caption)


def board_at(context: ConstraintContext, view: ChoiceTrace, node: TreeNode, with_marks: bool) -> Picture:
    return context.large.with_marks(node.state, with_marks, view.variable_of(node))


FIGURE = Figure(draw, {"run": arguments.run_name, "step": arguments.whole_number(1, limits.VISITS)})
