"""A search tree that is too large for a page, laid out again. It shows the screen's own boxes, so it weighs little."""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from generator.figures.shared.boxes import edge_path
from generator.figures.shared.context import FigureContext
from generator.figures.shared.paper import id_for, page_for
from generator.figures.shared.search_tree import TreeDrawing
from generator.figures.shared.tree_splitting import LINK_WIDTH, Branch, span, split
from generator.kinds.shared.drawing import short

MARGIN, BETWEEN_LEVELS, LINK_HEIGHT = 4, 20, 22
BOX_OPENING = re.compile(r'<g class="[^"]*" data-item="(\d+)"')
DASHED_EDGES = {"stub", "repeat", "refused", "beyond", "illegal"}  # as in `drawing.css`


class Level(NamedTuple):
    height: int
    svg: str


class Part(NamedTuple):
    """Each level is a picture of its own, so that a page can end between two."""

    width: int
    levels: list[Level]
    is_tall: bool


class PaperTree(NamedTuple):
    screen_svg: str  # with an id on each box
    scale: float
    parts: list[Part]
    has_links: bool


def paper_tree(context: FigureContext, tree: TreeDrawing, owner: str) -> PaperTree | None:
    """None if it fits as it is."""
    page, boxes = context.once(page_for), tree.boxes
    if page.holds(tree):
        return None
    solution = {n for n, box in enumerate(boxes) if "solution" in box.looks}
    widths, parents = [box.size[0] for box in boxes], [box.item.parent for box in boxes]
    branches = split(widths, parents, solution, int(page.width) - 2 * MARGIN)
    painter = _Painter(tree, id_for(owner, tree.svg), [branch for branch in branches if branch.box is None])
    parts = []
    for branch in branches:
        levels = list(painter.levels(branch))
        is_tall = sum(level.height for level in levels) > page.height
        parts.append(Part(ceil(span(branch.outline)) + 2 * MARGIN, levels, is_tall))
    named = BOX_OPENING.sub(lambda box: f'{box[0]} id="{painter.name}{box[1]}"', tree.svg)
    return PaperTree(named, page.scale, parts, bool(painter.letters))


def _letters(number: int) -> str:
    """A to Z, and then AA."""
    before, last = divmod(number, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


class _Painter:
    def __init__(self, tree: TreeDrawing, name: str, linked: Sequence[Branch]) -> None:
        self.boxes, self.feet, self.name = tree.boxes, tree.feet, name
        self.letters = {part: _letters(n) for n, part in enumerate(linked)}

    def levels(self, part: Branch) -> Iterator[Level]:
        for depth, level in enumerate(part.levels()):
            tallest = max(LINK_HEIGHT if each.box is None else self.boxes[each.box].size[1] for each, *_ in level)
            bottom = ceil(tallest) + (BETWEEN_LEVELS if depth else MARGIN)
            edges: dict[str, str] = {}
            shapes = ""
            for branch, x, above in level:
                shapes += self._shape(branch, round(x) + MARGIN, bottom)
                if above is not None:
                    look, path = self._edge(branch, round(x) + MARGIN, bottom, round(above) + MARGIN)
                    edges[look] = edges.get(look, "") + path
            lines = "".join(f'<path class="{look}" d="{path}"/>' for look, path in sorted(edges.items()))
            yield Level(bottom, lines + shapes)

    def _shape(self, branch: Branch, x: int, bottom: int) -> str:
        if branch.box is not None:
            screen_x, screen_y = self.feet[branch.box]
            return f'<use href="#{self.name}{branch.box}" x="{short(x - screen_x)}" y="{short(bottom - screen_y)}"/>'
        letter = self.letters[branch.leads_to or branch]
        return (
            f'<g class="tree-link"><rect x="{x - LINK_WIDTH // 2}" y="{bottom - LINK_HEIGHT}" width="{LINK_WIDTH}" '
            f'height="{LINK_HEIGHT}" rx="4"/><text x="{x}" y="{bottom - 7}">{"→ " if branch.leads_to else ""}{letter}'
            "</text></g>"
        )

    def _edge(self, branch: Branch, x: int, bottom: int, above: int) -> tuple[str, str]:
        box = None if branch.box is None else self.boxes[branch.box]
        look = "link solution" if branch.on_solution else "link"
        if box is None:
            return look, f"M{above} 0C{above} 14 {x} 5 {x} {BETWEEN_LEVELS}V{bottom - LINK_HEIGHT}"
        if not branch.on_solution and DASHED_EDGES.intersection(box.looks):
            look = "link dashed"
        return look, edge_path(box, (x, bottom), (above, 0))
