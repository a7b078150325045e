"""The boxes of a search tree, written out as SVG or as DOT."""

from collections import defaultdict
from functools import lru_cache
from html import escape

import graphviz
from msgspec import Struct

from generator.figures.shared.folding import Item
from generator.figures.shared.layout import Point
from generator.figures.shared.pictures import LINE, Picture, crossed_out
from generator.kinds.shared.drawing import rect, short, text_width

PADDING = 5
SOLUTION_EDGE = ' color="#c62828" penwidth=3'
# Where a node has several looks, the later wins.
DOT_LOOKS = {
    "waiting": 'style=dashed color="#1565c0"',
    **dict.fromkeys(
        ("repeat", "refused", "beyond", "skipped", "withdrawn", "pruned", "illegal"), 'style=dotted fontcolor="#666666"'
    ),
    "postponed": 'style=dashed color="#b26a00"',
    "stuck": 'color="#b26a00" penwidth=3',
    "stub": "shape=plaintext",
    "goal": "peripheries=2",
    "solution": 'color="#c62828" penwidth=3',
}

_escaped = lru_cache(maxsize=4096)(escape)


class Box(Struct):
    """One item as drawn: the move's name, and below it the frame."""

    item: Item
    looks: list[str]
    width: float
    height: float
    text: str
    move: str = ""
    above: list[str] = []
    picture: Picture | None = None
    badge: str = ""
    scores: str = ""
    reason: list[str] = []  # why a rule forbids it, in lines
    # These follow from the others.
    size: Point = 0, 0  # with the move's name
    is_named_beside_edge: bool = False  # a short name stands there, where a lone `I` cannot be taken for part of it

    def __post_init__(self) -> None:
        self.size = max([self.width, *map(text_width, self.above)]), self.height + len(self.above) * LINE
        self.is_named_beside_edge = len(self.move) <= 3 and text_width(self.move) + 12 <= self.width / 2


def _contents(box: Box, picture: Picture, x: float, bottom: float) -> str:
    left, top, baseline = x - box.width / 2, bottom - box.height + PADDING, bottom - 4
    corner = x - picture.width / 2
    svg = crossed_out(picture, corner, top) if "illegal" in box.looks else picture.use(corner, top)
    for n, line in enumerate(box.reason, 1 - len(box.reason)):
        svg += f'<text class="reason" x="{short(x)}" y="{short(baseline + n * LINE)}">{_escaped(line)}</text>'
    if box.badge:
        svg += f'<text class="visit" x="{short(left + PADDING)}" y="{short(baseline)}">{_escaped(box.badge)}</text>'
    if box.scores:
        svg += f'<text class="scores" x="{short(left + box.width - PADDING)}" y="{short(baseline)}">{box.scores}</text>'
    return svg


def edge_path(box: Box, foot: Point, parent_foot: Point) -> str:
    x, from_x, from_y = short(foot[0]), short(parent_foot[0]), parent_foot[1]
    top = foot[1] - box.height
    top_of_label = top - len(box.above) * LINE - 2
    gap = min(top_of_label - from_y, 34)
    curve = f"C{from_x} {round(from_y + gap * 0.7)} {x} {round(from_y + gap * 0.25)} {x} {short(from_y + gap)}"
    return f"M{from_x} {short(from_y)}{curve}V{short(top if box.is_named_beside_edge else top_of_label)}"


def as_svg(position: int, box: Box, foot: Point, parent_foot: Point | None) -> str:
    x, bottom = foot
    left, top = x - box.width / 2, bottom - box.height
    edge = f'<path class="edge" d="{edge_path(box, foot, parent_foot)}"/>' if parent_foot else ""
    frame = rect(left, top, box.width, box.height, "frame", 5 if box.picture else 11)
    looks = " ".join(["node", *box.looks] if box.item.number is not None else box.looks)
    parent = "" if box.item.parent is None else f' data-parent="{box.item.parent}"'
    opening = f'<g class="{looks}" data-item="{position}"{parent}'
    if box.picture is None:
        # A stub is a button, so its edge stays outside it.
        label = f'<text x="{short(x)}" y="{short(bottom - 7)}">{_escaped(box.text)}</text>'
        stub = f'{opening} data-folded="{box.item.folded}">{frame}{label}</g>'
        return f'<g class="{"to-route" if "solution" in box.looks else "to-stub"}">{edge}{stub}</g>'
    move_x = x + 5 + text_width(box.move) / 2 if parent_foot and box.is_named_beside_edge else x
    move = ""
    for n, line in enumerate(box.above, 1 - len(box.above)):
        move += f'<text class="move" x="{short(move_x)}" y="{short(top - 4 + n * LINE)}">{_escaped(line)}</text>'
    halo = rect(left - 3, top - 1, box.width + 6, box.height + 4, "halo", 8) if "goal" in box.looks else ""
    contents = _contents(box, box.picture, x, bottom)
    return f"{opening}><title>{_escaped(box.text)}</title>{edge}{move}{halo}{frame}{contents}</g>"


def _dot_text(*lines: str) -> str:
    # Graphviz would read a backslash as an escape, and `&lt;` as an entity.
    escaped = (graphviz.escape(line.replace("&", "&amp;")) for line in lines if line)
    return graphviz.nohtml("\\n".join(escaped))  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _dot_label(*lines: str) -> str:
    return f"label={graphviz.quoting.quote(_dot_text(*lines))}"


def as_dot(name: str, boxes: list[Box]) -> str:
    graph = graphviz.Digraph(graph_attr={"ordering": "out", "label": _dot_text(name)}, node_attr={"shape": "box"})
    # Only the labels hold an author's text, and `node` and `edge` would spend most of their time quoting the rest.
    lines, by_look = graph.body, defaultdict[str, list[int]](list)
    for n, box in enumerate(boxes):
        footer = f"{box.badge} {box.scores}".strip()
        lines.append(f"\t{n} [{_dot_label(box.text, footer, *box.reason)}]\n")
        if box.item.parent is not None:
            heavy = SOLUTION_EDGE if "solution" in box.looks else ""
            lines.append(f"\t{box.item.parent} -> {n} [{_dot_label(box.move)}{heavy}]\n")
        for look in box.looks:
            by_look[look].append(n)
    lines += [f"\t{n} [{attributes}]\n" for look, attributes in DOT_LOOKS.items() for n in by_look.get(look, ())]
    return graph.source  # type: ignore[no-any-return]
