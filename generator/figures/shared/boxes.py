"""The boxes of a search tree, written out as SVG or as DOT."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape

import graphviz
from msgspec import Struct

from generator.figures.shared.folding import Item
from generator.figures.shared.layout import Point
from generator.figures.shared.pictures import LINE, Picture, crossed_out
from generator.kinds.shared.drawing import text_width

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

    @property
    def size(self) -> Point:
        return max([self.width, *map(text_width, self.above)]), self.height + len(self.above) * LINE


def _contents(box: Box, picture: Picture, x: float, bottom: float) -> Iterator[str]:
    left, top, baseline = x - box.width / 2, bottom - box.height + PADDING, bottom - 4
    corner = x - picture.width / 2, top
    yield crossed_out(picture, *corner) if "illegal" in box.looks else picture.use(*corner)
    for n, line in enumerate(box.reason, 1 - len(box.reason)):
        yield f'<text class="reason" x="{x:g}" y="{baseline + n * LINE:g}">{escape(line)}</text>'
    if box.badge:
        yield f'<text class="visit" x="{left + PADDING:g}" y="{baseline:g}">{escape(box.badge)}</text>'
    if box.scores:
        yield f'<text class="scores" x="{left + box.width - PADDING:g}" y="{baseline:g}">{box.scores}</text>'


def _is_named_beside_edge(box: Box) -> bool:
    """A short name stands beside its edge, where a lone `I` cannot be taken for part of it."""
    return len(box.move) <= 3 and text_width(box.move) + 12 <= box.width / 2


def edge_path(box: Box, foot: Point, parent_foot: Point) -> str:
    (x, bottom), (from_x, from_y) = foot, parent_foot
    top = bottom - box.height
    top_of_label = top - len(box.above) * LINE - 2
    gap = min(top_of_label - from_y, 34)
    curve = f"C{from_x:g} {from_y + gap * 0.7:.0f} {x:g} {from_y + gap * 0.25:.0f} {x:g} {from_y + gap:g}"
    return f"M{from_x:g} {from_y:g}{curve}V{top if _is_named_beside_edge(box) else top_of_label:g}"


def _frame(box: Box, foot: Point, radius: int) -> str:
    left, top = foot[0] - box.width / 2, foot[1] - box.height
    return f'<rect class="frame" x="{left:g}" y="{top:g}" width="{box.width:g}" height="{box.height:g}" rx="{radius}"/>'


def as_svg(position: int, box: Box, foot: Point, parent_foot: Point | None) -> str:
    x, bottom = foot
    left, top = x - box.width / 2, bottom - box.height
    beside = parent_foot is not None and _is_named_beside_edge(box)
    edge = f'<path class="edge" d="{edge_path(box, foot, parent_foot)}"/>' if parent_foot else ""
    looks = " ".join(["node", *box.looks] if box.item.number is not None else box.looks)
    parent = "" if box.item.parent is None else f' data-parent="{box.item.parent}"'
    opening = f'<g class="{looks}" data-item="{position}"{parent}'
    if box.picture is None:
        # A stub is a button, so its edge stays outside it.
        label = f'<text x="{x:g}" y="{bottom - 7:g}">{escape(box.text)}</text>'
        stub = f'{opening} data-folded="{box.item.folded}">{_frame(box, foot, 11)}{label}</g>'
        return f'<g class="{"to-route" if "solution" in box.looks else "to-stub"}">{edge}{stub}</g>'
    parts = [f"{opening}><title>{escape(box.text)}</title>", edge]
    label_x = x + 5 + text_width(box.move) / 2 if beside else x
    for n, line in enumerate(box.above, 1 - len(box.above)):
        parts.append(f'<text class="move" x="{label_x:g}" y="{top - 4 + n * LINE:g}">{escape(line)}</text>')
    if "goal" in box.looks:
        parts.append(
            f'<rect class="halo" x="{left - 3:g}" y="{top - 1:g}" width="{box.width + 6:g}" '
            f'height="{box.height + 4:g}" rx="8"/>'
        )
    return "".join([*parts, _frame(box, foot, 5), *_contents(box, box.picture, x, bottom), "</g>"])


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
    for n, box in enumerate(boxes):
        footer = f"{box.badge} {box.scores}".strip()
        graph.body.append(f"\t{n} [{_dot_label(box.text, footer, *box.reason)}]\n")
        if box.item.parent is not None:
            heavy = SOLUTION_EDGE if "solution" in box.looks else ""
            graph.body.append(f"\t{box.item.parent} -> {n} [{_dot_label(box.move)}{heavy}]\n")
    for look, attributes in DOT_LOOKS.items():
        graph.body += [f"\t{n} [{attributes}]\n" for n, box in enumerate(boxes) if look in box.looks]
    return graph.source  # type: ignore[no-any-return]
