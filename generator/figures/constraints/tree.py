"""A run's search tree, in which refused values are crossed out. The board stands beside it as a reader steps."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from generator.figures import tree
from generator.figures.constraints.remaining import board_at
from generator.figures.constraints.shared.context import narrowed
from generator.figures.constraints.shared.stepping import stepping_data
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Item
from generator.figures.shared.maps import RunMap
from generator.figures.shared.pictures import text_picture
from generator.figures.shared.search_tree import NodeContents
from generator.language import _
from generator.search.constraints.choice_trace import ChoiceTrace
from generator.search.settings import Inference
from generator.search.strategy import Strategy
from generator.search.view import SearchView, TreeNode

# With no more, a Sudoku is as wide as a phone's tree.
MARGIN = 1


def _describe(general: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode) -> NodeContents:
    """Where the board is too large for a node, the node is known by its last choice."""
    context = narrowed(general)
    choice = view.label(node) or _("start")
    reason = "" if node.kept else context.program.why_refused(node.state)
    if not context.small.scene:
        return NodeContents("", text_picture(choice, context.gallery), reason)
    with_marks = strategy.inference is not Inference.NONE
    return NodeContents(choice, context.small.with_marks(node.state, with_marks), reason)


def _board_and_steps(
    general: FigureContext, run: str, view: SearchView, items: Sequence[Item]
) -> tuple[RunMap | None, dict[str, Any]]:
    context = narrowed(general)
    assert isinstance(view, ChoiceTrace)
    if view.solution:
        last = view.node(view.solution[0][-1])
    else:
        last = view.taken_at(view.steps - 1) if view.steps else view.node(0)
    picture = board_at(context, view, last, context.puzzle.strategies[run].inference is not Inference.NONE)
    width, height = picture.width + 2 * MARGIN, picture.height + 2 * MARGIN
    board = RunMap(width, height, width / 2, picture.use(MARGIN, MARGIN), waits=view is context.results.view(run))
    return board, stepping_data(context, run, view, items) | {"margin": MARGIN}


draw = partial(tree.draw, parts=tree.TreeParts(_describe, _board_and_steps))
FIGURE = replace(tree.FIGURE, draw=draw)
