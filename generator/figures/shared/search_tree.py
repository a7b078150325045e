"""The first view of a run's search tree, as SVG and as DOT. Once it is opened, `tree_boxes.js` draws its boxes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct

from generator.figures.shared import steps
from generator.figures.shared.boxes import PADDING, Box, as_dot, as_svg
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Item, Room, fold
from generator.figures.shared.forbidden import ForbiddenMove, forbidden_moves, forbidden_picture
from generator.figures.shared.forest import FIGURE_WIDTH, place
from generator.figures.shared.layout import Point
from generator.figures.shared.pictures import LINE, Picture, wrapped
from generator.figures.shared.stepping import recorded_steps, stepped_visits
from generator.kinds.shared.drawing import text_width
from generator.language import _, ngettext, number, sentences
from generator.search.strategy import Strategy
from generator.search.view import Fate, SearchView, TreeNode

BUDGET, LONGEST_ROUTE, TALLEST = 60, 36, 2400
# A tree with no more repeats than this shows them all. Any other shows a few, to teach what they are.
FEW_REPEATS, SAMPLE_REPEATS = 8, 4
# The same for refused values, each of which has a reason to show.
FEW_REFUSED, SAMPLE_REFUSED = 24, 8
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
    "dead-end": "⊥",
    "stuck": "!",
    "illegal": "╳",
}


class TreeOptions(NamedTuple):
    nodes: int | None = None
    depth: int | None = None
    illegal: bool = False


class NodeContents(NamedTuple):
    move: str
    picture: Picture
    reason: str = ""  # why it is illegal, if it is


Describe = Callable[[FigureContext, Strategy, SearchView, TreeNode], NodeContents]


class TreeDrawing(Struct, frozen=True):
    width: float
    height: float
    focus: float  # the x to open on
    svg: str
    dot: str
    caption: str
    legend: list[tuple[str, str, str]]  # look, sign, meaning
    items: list[Item]
    boxes: list[Box]
    feet: list[Point]


def _room(context: FigureContext, view: SearchView, options: TreeOptions) -> Room:
    """An author who asks for so many nodes, or such a depth, gets them however wide and tall they come."""
    nodes, depth = options.nodes, options.depth
    if nodes is not None:
        return Room(nodes, route=nodes, depth=depth)
    picture = context.small.draw(context.program.start)
    abreast = max(8, int(FIGURE_WIDTH / max(70, picture.width + 2 * PADDING + 10))) if depth is None else None
    route = max(8, min(LONGEST_ROUTE, int(TALLEST / (picture.height + 70))))
    few, sample = (FEW_REPEATS, SAMPLE_REPEATS) if context.puzzle.has_moves else (FEW_REFUSED, SAMPLE_REFUSED)
    repeats = sample if depth is None and view.generated - view.kept > few else None
    # A search only a little over the budget is better seen whole.
    return Room(view.generated if view.generated <= BUDGET * 1.15 else BUDGET, route, abreast, depth, repeats)


def draw_tree(
    context: FigureContext, name: str, view: SearchView, options: TreeOptions, describe: Describe
) -> TreeDrawing:
    strategy = context.puzzle.strategies[name]

    def forbidden(node: TreeNode) -> list[ForbiddenMove]:
        is_wanted = options.illegal and not node.backward and view.is_expanded(node)
        return forbidden_moves(context, node.state) if is_wanted else []

    items = fold(view, _room(context, view, options), forbidden)
    boxes = [_box(context, strategy, view, item, describe) for item in items]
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
        _caption(strategy, view, view is context.results.view(name), items, any(box.scores for box in boxes)),
        [(look, SIGNS.get(look, ""), meaning) for look, meaning in _meanings(context, strategy) if look in used],
        items,
        boxes,
        feet,
    )


def _box(context: FigureContext, strategy: Strategy, view: SearchView, item: Item, describe: Describe) -> Box:
    if move := item.forbidden:
        return _illegal(item, NodeContents(move.label, forbidden_picture(context, move.state), move.reason))
    if item.number is None:
        return _stub(item, view)
    node = view.node(item.number)
    contents = describe(context, strategy, view, node)
    return _illegal(item, contents) if contents.reason else _node(context, strategy, view, item, node, contents)


def state_and_move(context: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode) -> NodeContents:
    return NodeContents(_move_label(context, strategy, view, node), context.small.draw(node.state))


def _stub(item: Item, view: SearchView) -> Box:
    text = _("+%(count)s more", count=item.folded)
    if item.only is Fate.REPEAT:
        text = ngettext("%(num)s repeat", "%(num)s repeats", item.folded)
    elif item.only is Fate.ILLEGAL:
        text = ngettext("%(num)s refused", "%(num)s refused", item.folded)
    looks = ["stub", "solution" if view.solution else "chain"] if item.route_moves else ["stub"]
    return Box(item, looks, text_width(text) + 12, STUB_HEIGHT, text)


def _illegal(item: Item, contents: NodeContents) -> Box:
    move, picture, why = contents
    reason = wrapped(why, max(_line_length(why), int(picture.width) // 7), 5)
    width = max([picture.width, *map(text_width, reason)]) + 2 * PADDING
    height = picture.height + len(reason) * LINE + PADDING + 2
    return Box(item, ["illegal"], width, height, picture.alt, move, _above(move, width), picture, reason=reason)


def _line_length(reason: str) -> int:
    """A short reason takes two lines, so that its box is narrow."""
    return max(10, min(18, len(reason) // 2 + 3))


def _above(move: str, width: float) -> list[str]:
    return wrapped(move, max(14, int(width) // 7), 3)


def _looks(context: FigureContext, node: TreeNode) -> list[str]:
    looks = [node.fate.name.lower()]
    if node.postponed:
        looks = ["postponed"] if node.fate is Fate.WAITING else [*looks, "postponed"]
    if node.parent is None and not node.backward:
        looks.append("start")
    if node.kept and context.program.is_goal(node.state):
        looks.append("goal")
    if node.kept and node.state in context.dead_ends:
        looks.append("dead-end")
    if node.on_solution:
        looks.append("solution")
    return looks


def _move_label(context: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode) -> str:
    if node.parent is None:
        return steps.root_label(context, strategy, view, node)
    if not context.priced:
        return view.label(node)
    price = context.amount(node.g - view.node(node.parent).g)
    # On a map a move is named for the node below it, and only its cost is news.
    return price if context.model.road_map else f"{view.label(node)} ({price})"


def _node(
    context: FigureContext, strategy: Strategy, view: SearchView, item: Item, node: TreeNode, contents: NodeContents
) -> Box:
    looks, move, picture = _looks(context, node), contents.move, contents.picture
    badge = SIGNS[looks[0]]
    if node.fate is Fate.VISITED and node.taken is not None:
        badge += number(view.visits_by(node.taken))
    if node.number == view.stuck:
        looks.append("stuck")
    badge += "".join(f" {SIGNS[look]}" for look in ("dead-end", "stuck") if look in looks)
    numbers = steps.scores(context, strategy, view, node)
    width = max(picture.width, text_width(badge) + (text_width(numbers) + 8 if numbers else 0)) + 2 * PADDING
    height = picture.height + FOOTER + PADDING + 2
    return Box(item, looks, width, height, picture.alt, move, _above(move, width), picture, badge, numbers)


def _caption(strategy: Strategy, view: SearchView, is_whole: bool, items: list[Item], scored: bool) -> str:
    generated, folded = view.generated, sum(item.folded for item in items)
    skipped_moves, visits = sum(item.route_moves for item in items), view.visits_by(view.steps - 1)
    return sentences(
        ngettext("The search generated %(num)s node.", "The search generated %(num)s nodes.", generated)
        if is_whole
        else ngettext(
            "After visit %(visit)s, the search has generated %(num)s node.",
            "After visit %(visit)s, the search has generated %(num)s nodes.",
            generated,
            visit=visits,
        ),
        _("%(drawn)s are drawn, and %(folded)s are folded into the stubs.", drawn=generated - folded, folded=folded)
        if folded
        else None,
        _("The stub on the solution holds %(states)s of its states.", states=skipped_moves)
        if skipped_moves and view.solution
        else None,
        _(
            "Stepping covers the first %(visits)s visits. "
            "Of later nodes, only the solution and those beside it can be opened.",
            visits=stepped_visits(view),
        )
        if recorded_steps(view) < view.steps
        else None,
        _("g is the cost so far.") if strategy.uses_cost and scored else None,
        _("h is an estimate of the cost still to come.") if strategy.uses_estimates else None,
        _("The sum is %(sum)s = f.", sum=strategy.formula) if all(strategy.priority) else None,
    )


def _meanings(context: FigureContext, strategy: Strategy) -> Iterator[tuple[str, str]]:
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
    yield "pruned", strategy.loop.pruned(strategy)
    yield "stuck", _("where the search is stuck")
    yield "illegal", _("forbidden by a rule") if context.puzzle.has_moves else _("a refused value, and why")
    yield "dead-end", _("a dead end: no goal can be reached from it")
    yield "stub", _("folded nodes")
