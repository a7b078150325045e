"""A run's search tree as SVG and as DOT, with what the browser needs to step through it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Any

import graphviz
from graphviz.quoting import quote

from generator.figures import steps
from generator.figures.folding import Item, Room, fold
from generator.figures.forest import FIGURE_WIDTH, place
from generator.figures.layout import Point
from generator.figures.pictures import LINE, Picture, state_key, wrapped
from generator.figures.studio import Studio
from generator.kinds.shared.drawing import text_width
from generator.language import _, ngettext, number, sentences
from generator.search.record import FATE_NAMES, NEVER_KEPT, VISITED
from generator.search.story import SearchNode, Story

BUDGET, LONGEST_ROUTE, TALLEST = 60, 36, 2400
PADDING, FOOTER, STUB_HEIGHT = 5, 14, 22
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
DOT_LOOKS = {
    "solution": ' color="#c62828" penwidth=3',
    "goal": " peripheries=2",
    "waiting": ' style=dashed color="#1565c0"',
    "postponed": ' style=dashed color="#b26a00"',
    "stub": " shape=plaintext",
    **dict.fromkeys(
        ("repeat", "refused", "beyond", "skipped", "withdrawn", "pruned"), ' style=dotted fontcolor="#666666"'
    ),
}


@dataclass
class Box:
    """One item as drawn: the move's name, and below it the frame."""

    item: Item
    looks: list[str]
    width: float
    height: float
    text: str
    move: str = ""
    above: list[str] = field(default_factory=list)
    picture: Picture | None = None
    badge: str = ""
    scores: str = ""
    data: str = ""

    @property
    def size(self) -> Point:
        return max([self.width, *map(text_width, self.above)]), self.height + len(self.above) * LINE


@dataclass(frozen=True)
class Tree:
    width: float
    height: float
    focus: float  # the x to open on
    svg: str
    dot: str
    caption: str
    legend: list[tuple[str, str, str]]  # look, sign, meaning
    steps: list[list[Any]]


def _room(studio: Studio, story: Story, nodes: int | None, depth: int | None) -> Room:
    """An author who asks for so many nodes, or such a depth, gets them however wide and tall they come."""
    if nodes is not None:
        return Room(nodes, route=nodes, depth=depth)
    picture = studio.small.draw(studio.program.start)
    abreast = max(8, int(FIGURE_WIDTH / max(70, picture.width + 2 * PADDING + 10))) if depth is None else None
    route = max(8, min(LONGEST_ROUTE, int(TALLEST / (picture.height + 70))))
    # A search only a little over the budget is better seen whole.
    return Room(story.run.generated if story.run.generated <= BUDGET * 1.15 else BUDGET, route, abreast, depth)


def draw_tree(studio: Studio, name: str, nodes: int | None = None, depth: int | None = None) -> Tree:
    story = studio.results.story(name)
    items = fold(story, _room(studio, story, nodes, depth))
    kept = [item.serial for item in items if item.serial is not None and story.log.fates[item.serial] not in NEVER_KEPT]
    ranks = {serial: rank for rank, serial in enumerate(sorted(kept, key=story.order_in_frontier))}
    boxes = [
        _stub(story, items, item) if item.serial is None else _node(studio, story, item, story.node(item.serial), ranks)
        for item in items
    ]
    solution = {n for n, box in enumerate(boxes) if "solution" in box.looks}
    width, height, feet, dividers = place([box.size for box in boxes], [item.parent for item in items], solution)
    svg = f'<path class="divider" d="{dividers}"/>' if dividers else ""
    svg += "".join(
        _markup(n, box, feet[n], None if box.item.parent is None else feet[box.item.parent])
        for n, box in enumerate(boxes)
    )
    used = {look for box in boxes for look in box.looks}
    return Tree(
        width,
        height,
        feet[0][0],
        svg,
        _dot(name, boxes),
        _caption(story, items, any(box.scores for box in boxes)),
        [(look, SIGNS.get(look, ""), meaning) for look, meaning in _meanings() if look in used],
        steps.narrate(studio, story, items),
    )


def _stub(story: Story, items: list[Item], item: Item) -> Box:
    above = None if item.parent is None else items[item.parent].serial
    born = -1 if above is None else story.step(above)
    text = _("+%(count)s more", count=item.folded)
    looks = ["stub", "solution"] if item.route_moves else ["stub"]
    return Box(
        item, looks, text_width(text) + 12, STUB_HEIGHT, text, data=f' data-born="{born}" data-folded="{item.folded}"'
    )


def _node(studio: Studio, story: Story, item: Item, node: SearchNode, ranks: dict[int, int]) -> Box:
    log, serial = story.log, node.serial
    fate, step = log.fates[serial], story.step(serial)
    looks = [FATE_NAMES[fate]]
    if serial in log.postponed:
        looks = ["postponed"] if looks == ["waiting"] else [*looks, "postponed"]
    badge = f"#{number(story.visit_number(step))}" if fate == VISITED and step is not None else SIGNS[looks[0]]
    if node.parent is None and not node.backward:
        looks.append("start")
    if fate not in NEVER_KEPT and studio.program.is_goal(node.state):
        looks.append("goal")
    if story.on_solution(serial):
        looks.append("solution")
    move = story.move_name(node) if node.parent is not None else _root_label(studio, story, node)
    if node.parent is not None and studio.priced:
        price = studio.amount(node.g - story.node(node.parent).g)
        # On a map a move is named for the node below it, and only its cost is news.
        move = price if studio.translation.road_map else f"{move} ({price})"
    picture, numbers = studio.small.draw(node.state), steps.scores(studio, story, node)
    width = max(picture.width, text_width(badge) + (text_width(numbers) + 8 if numbers else 0)) + 2 * PADDING
    data = f' data-born="{story.born(serial)}" data-state="{state_key(node.state)}"'
    if serial in ranks:
        gone = story.gone(serial)
        data += f' data-rank="{ranks[serial]}"' + ("" if gone is None else f' data-gone="{gone}"')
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


def _root_label(studio: Studio, story: Story, node: SearchNode) -> str:
    bound = story.log.roots[node.serial].bound
    if bound is None or story.strategy.method == "dls":
        return _("goal") if node.backward else _("start")
    return f"f ≤ {studio.amount(bound)}" if story.strategy.method == "idastar" else _("depth ≤ %(depth)s", depth=bound)


def _markup(position: int, box: Box, foot: Point, parent_foot: Point | None) -> str:
    x, bottom = foot
    left, top = x - box.width / 2, bottom - box.height
    looks = " ".join(box.looks)
    # A short name stands beside its edge, where a lone `I` cannot be taken for part of it.
    beside = parent_foot is not None and len(box.move) <= 2
    label_x = x + 5 + text_width(box.move) / 2 if beside else x
    parts = [f'<g class="{"" if box.picture is None else "node "}{looks}" data-item="{position}"{box.data}>']
    if box.picture:
        parts.append(f"<title>{escape(box.text)}</title>")
    if parent_foot:
        (from_x, from_y), to_y = parent_foot, top if beside else top - len(box.above) * LINE - 2
        gap = min(top - len(box.above) * LINE - 2 - from_y, 34)
        curve = f"C{from_x:g} {from_y + gap * 0.7:.0f} {x:g} {from_y + gap * 0.25:.0f} {x:g} {from_y + gap:g}"
        parts.append(f'<path class="edge" d="M{from_x:g} {from_y:g}{curve}V{to_y:g}"/>')
    for n, line in enumerate(reversed(box.above)):
        parts.append(f'<text class="move" x="{label_x:g}" y="{top - 4 - n * LINE:g}">{escape(line)}</text>')
    if "goal" in box.looks:
        parts.append(
            f'<rect class="halo" x="{left - 3:g}" y="{top - 1:g}" width="{box.width + 6:g}" '
            f'height="{box.height + 4:g}" rx="8"/>'
        )
    radius = 11 if box.picture is None else 5
    parts.append(
        f'<rect class="frame" x="{left:g}" y="{top:g}" width="{box.width:g}" height="{box.height:g}" rx="{radius}"/>'
    )
    if box.picture is None:
        parts.append(f'<text x="{x:g}" y="{bottom - 7:g}">{escape(box.text)}</text>')
    else:
        parts.append(box.picture.use(x - box.picture.width / 2, top + PADDING))
        parts.append(f'<text class="visit" x="{left + PADDING:g}" y="{bottom - 4:g}">{escape(box.badge)}</text>')
        if box.scores:
            parts.append(
                f'<text class="scores" x="{left + box.width - PADDING:g}" y="{bottom - 4:g}">{box.scores}</text>'
            )
    return "".join(parts) + "</g>"


def _dot_text(*lines: str) -> str:
    # Graphviz would read a backslash as an escape, and `&lt;` as an entity.
    escaped = (graphviz.escape(line.replace("&", "&amp;")) for line in lines if line)
    return quote(graphviz.nohtml("\\n".join(escaped)))  # type: ignore[no-any-return]


def _dot(name: str, boxes: list[Box]) -> str:
    graph = graphviz.Digraph(graph_attr={"ordering": "out"}, node_attr={"shape": "box"})
    graph.body.append(f"\tlabel={_dot_text(name)}\n")
    for n, box in enumerate(boxes):
        looks = "".join(DOT_LOOKS.get(look, "") for look in box.looks)
        graph.body.append(f"\t{n} [label={_dot_text(box.text, f'{box.badge} {box.scores}'.strip())}{looks}]\n")
        if box.item.parent is not None:
            heavy = DOT_LOOKS["solution"] * ("solution" in box.looks)
            graph.body.append(f"\t{box.item.parent} -> {n} [label={_dot_text(box.move)}{heavy}]\n")
    return graph.source  # type: ignore[no-any-return]


def _caption(story: Story, items: list[Item], scored: bool) -> str:
    generated, folded = story.run.generated, sum(item.folded for item in items)
    skipped_moves = sum(item.route_moves for item in items)
    summed = story.strategy.method in ("astar", "idastar")
    return sentences(
        ngettext("The search generated %(num)s node.", "The search generated %(num)s nodes.", generated),
        _("%(drawn)s are drawn, and %(folded)s are folded into the stubs.", drawn=generated - folded, folded=folded)
        if folded
        else None,
        _("The red stub holds %(states)s states from the middle of the solution.", states=skipped_moves)
        if skipped_moves
        else None,
        _("g is the cost so far.") if story.strategy.uses_cost and scored else None,
        _("h is an estimate of the cost still to come.") if story.strategy.uses_estimates else None,
        _("The sum is g + h = f.") if summed else None,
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
