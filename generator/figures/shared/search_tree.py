"""A run's search tree as SVG and as DOT, with what the browser needs to step through it."""

from collections.abc import Iterator
from dataclasses import dataclass

from generator.figures.shared import steps
from generator.figures.shared.boxes import PADDING, Box, as_dot, as_svg
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Item, Room, fold
from generator.figures.shared.forest import FIGURE_WIDTH, place
from generator.figures.shared.pictures import state_key, wrapped
from generator.figures.shared.stepping import Moment, script
from generator.kinds.shared.drawing import text_width
from generator.language import _, ngettext, number, sentences
from generator.search.strategy import Bound, Strategy
from generator.search.view import Fate, SearchView, TreeNode

BUDGET, LONGEST_ROUTE, TALLEST = 60, 36, 2400
FOOTER, STUB_HEIGHT = 14, 22
# So that the looks survive a monochrome print.
SIGNS = {
    "visited": "#",
    "waiting": "…",
    "repeat": "↺",
    "refused": "✕",
    "postponed": "↷",
    "beyond": ">",
    "skipped": "↺",
    "withdrawn": "−",
    "pruned": "−",
}


@dataclass(frozen=True)
class TreeDrawing:
    width: float
    height: float
    focus: float  # the x to open on
    svg: str
    dot: str
    caption: str
    legend: list[tuple[str, str, str]]  # look, sign, meaning
    steps: list[Moment]


def _room(context: FigureContext, view: SearchView, nodes: int | None, depth: int | None) -> Room:
    """An author who asks for so many nodes, or such a depth, gets them however wide and tall they come."""
    if nodes is not None:
        return Room(nodes, route=nodes, depth=depth)
    picture = context.small.draw(context.program.start)
    abreast = max(8, int(FIGURE_WIDTH / max(70, picture.width + 2 * PADDING + 10))) if depth is None else None
    route = max(8, min(LONGEST_ROUTE, int(TALLEST / (picture.height + 70))))
    # A search only a little over the budget is better seen whole.
    return Room(view.generated if view.generated <= BUDGET * 1.15 else BUDGET, route, abreast, depth)


def draw_tree(context: FigureContext, name: str, nodes: int | None = None, depth: int | None = None) -> TreeDrawing:
    view, strategy = context.results.view(name), context.puzzle.strategies[name]
    items = fold(view, _room(context, view, nodes, depth))
    drawn = [view.node(item.number) for item in items if item.number is not None]
    in_turn = sorted((node for node in drawn if node.kept), key=view.frontier_key)
    ranks = {node.number: rank for rank, node in enumerate(in_turn)}
    boxes = [
        _stub(view, items, item)
        if item.number is None
        else _node(context, strategy, view, item, view.node(item.number), ranks)
        for item in items
    ]
    solution = {n for n, box in enumerate(boxes) if "solution" in box.looks}
    width, height, feet, dividers = place([box.size for box in boxes], [item.parent for item in items], solution)
    svg = f'<path class="divider" d="{dividers}"/>' if dividers else ""
    svg += "".join(
        as_svg(n, box, feet[n], None if box.item.parent is None else feet[box.item.parent])
        for n, box in enumerate(boxes)
    )
    used = {look for box in boxes for look in box.looks}
    return TreeDrawing(
        width,
        height,
        feet[0][0],
        svg,
        as_dot(name, boxes),
        _caption(strategy, view, items, any(box.scores for box in boxes)),
        [(look, SIGNS.get(look, ""), meaning) for look, meaning in _meanings() if look in used],
        script(context, name, items),
    )


def _stub(view: SearchView, items: list[Item], item: Item) -> Box:
    above = None if item.parent is None else items[item.parent].number
    born = -1 if above is None else view.node(above).taken
    text = _("+%(count)s more", count=item.folded)
    looks = ["stub", "solution"] if item.route_moves else ["stub"]
    return Box(
        item, looks, text_width(text) + 12, STUB_HEIGHT, text, data=f' data-born="{born}" data-folded="{item.folded}"'
    )


def _looks(context: FigureContext, node: TreeNode) -> list[str]:
    looks = [node.fate.name.lower()]
    if node.postponed:
        looks = ["postponed"] if node.fate is Fate.WAITING else [*looks, "postponed"]
    if node.parent is None and not node.backward:
        looks.append("start")
    if node.kept and context.program.is_goal(node.state):
        looks.append("goal")
    if node.on_solution:
        looks.append("solution")
    return looks


def _move_label(context: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode) -> str:
    if node.parent is None:
        return _root_label(context, strategy, view, node)
    if not context.priced:
        return view.label(node)
    price = context.amount(node.g - view.node(node.parent).g)
    # On a map a move is named for the node below it, and only its cost is news.
    return price if context.model.road_map else f"{view.label(node)} ({price})"


def _node(
    context: FigureContext, strategy: Strategy, view: SearchView, item: Item, node: TreeNode, ranks: dict[int, int]
) -> Box:
    looks, move = _looks(context, node), _move_label(context, strategy, view, node)
    badge = SIGNS[looks[0]]
    if node.fate is Fate.VISITED and node.taken is not None:
        badge += number(view.visits_by(node.taken))
    picture, numbers = context.small.draw(node.state), steps.scores(context, strategy, view, node)
    width = max(picture.width, text_width(badge) + (text_width(numbers) + 8 if numbers else 0)) + 2 * PADDING
    data = f' data-born="{node.born}" data-state="{state_key(node.state)}"'
    if node.kept:
        data += f' data-rank="{ranks[node.number]}"' + ("" if node.gone is None else f' data-gone="{node.gone}"')
    above = wrapped(move, max(14, int(width) // 7), 3)
    return Box(
        item,
        looks,
        width,
        picture.height + FOOTER + PADDING + 2,
        picture.alt,
        move,
        above,
        picture,
        badge,
        numbers,
        data,
    )


def _root_label(context: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode) -> str:
    if not strategy.loop.in_rounds:
        return _("goal") if node.backward else _("start")
    bound = view.round_of(node).bound
    return f"f ≤ {context.amount(bound)}" if strategy.loop.bound is Bound.COST else _("depth ≤ %(depth)s", depth=bound)


def _caption(strategy: Strategy, view: SearchView, items: list[Item], scored: bool) -> str:
    generated, folded = view.generated, sum(item.folded for item in items)
    skipped_moves = sum(item.route_moves for item in items)
    summed = all(strategy.priority)
    return sentences(
        ngettext("The search generated %(num)s node.", "The search generated %(num)s nodes.", generated),
        _("%(drawn)s are drawn, and %(folded)s are folded into the stubs.", drawn=generated - folded, folded=folded)
        if folded
        else None,
        _("The red stub holds %(states)s states from the middle of the solution.", states=skipped_moves)
        if skipped_moves
        else None,
        _("g is the cost so far.") if strategy.uses_cost and scored else None,
        _("h is an estimate of the cost still to come.") if strategy.uses_estimates else None,
        _("The sum is %(sum)s = f.", sum=strategy.formula) if summed else None,
    )


def _meanings() -> Iterator[tuple[str, str]]:
    yield "solution", _("on the solution")
    yield "start", _("start")
    yield "goal", _("goal")
    yield "visited", _("visited, in the order numbered")
    yield "waiting", _("still waiting")
    yield "repeat", _("dropped as a repeat")
    yield "skipped", _("skipped in its turn")
    yield "withdrawn", _("withdrawn for a cheaper route")
    yield "refused", _("refused by the heuristic")
    yield "postponed", _("postponed by the heuristic")
    yield "beyond", _("past the bound")
    yield "pruned", _("cut from the beam")
    yield "stub", _("folded nodes")
