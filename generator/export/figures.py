"""Finds a page's figures, and names each for what it shows, so that edits to the prose rename none."""

import posixpath
import re
from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from generator.anchors import slug
from generator.export.cascade import Cascade, StyledNode
from generator.export.page import RenderedPage
from generator.language import _

# Where a figure's class is not the best word for it.
WORDS = {"puzzle": "board", "filmstrip": "route", "captioned": "figure", "drawing": "state"}
LONGEST_PAGE_NAME, LONGEST_SUBJECT = 40, 30  # in Japanese too, a name then fits in 255 bytes
SUBJECTS = ("data-run", "data-route", "data-heuristic", "aria-label")


class PageFigure(NamedTuple):
    name: str  # of its file, without the ending
    kind: str  # its first class, such as `tree` or `table`
    title: str
    node: StyledNode

    @property
    def caption(self) -> str:
        return " ".join(each.text(without=".legend, .figure-title, .downloads") for each in self.node.all("figcaption"))


def styled(page: RenderedPage) -> Cascade:
    sheets = [f"static/{name}" for name in page.sheets]
    return Cascade([page.theme.source(name) for name in (*sheets, "export/still.css")], page.root)


def find_figures(page: RenderedPage, root: StyledNode, with_maps: bool) -> Iterator[PageFigure]:
    """With `with_maps`, the map beside a tree is a figure of its own."""
    taken, start = set[str](), _safe(posixpath.splitext(page.name)[0])[-LONGEST_PAGE_NAME:]

    def name_for(node: StyledNode, word: str) -> str:
        puzzle = f"p{number}" if (number := node.element.get("data-puzzle")) else ""
        blank = "blank" if "room-to-draw" in node.classes or node.first("table.blank") else ""
        name = _safe(f"{start} {puzzle} {word} {_safe(_subject(node))[:LONGEST_SUBJECT]} {blank}")
        name = next(each for each in chain([name], (f"{name}-{n}" for n in count(2))) if each not in taken)
        taken.add(name)
        return name

    for node in root.all("figure[data-title], svg.inline-state"):
        kind = (node.element.get("class") or "figure").split()[0]
        title = node.element.get("data-title") or node.element.get("aria-label", "")
        yield PageFigure(name_for(node, _word(kind, node)), kind, title, node)
        if with_maps and kind == "tree" and (board := node.first(".viewport.map")):
            title = _("The map, as “%(run)s” leaves it", run=_subject(node))
            yield PageFigure(name_for(node, "map"), "map", title, board)


def _word(kind: str, node: StyledNode) -> str:
    if table := node.first("table"):
        return (table.element.get("class") or kind).split()[0]
    if kind == "room-to-draw":
        return "tree" if _subject(node) else "state-graph"
    if kind == "chart":
        return node.element.get("class", "").split()[1]
    return "map" if kind == "puzzle" and node.first(".viewport.map") else WORDS.get(kind, kind)


def _subject(node: StyledNode) -> str:
    """The run, heuristic or state that it is about, or the runs of a race."""
    lanes = " ".join(lane.element.get("data-run", "") for lane in node.all(".lane"))
    return next(filter(None, map(node.element.get, SUBJECTS)), lanes)


def _safe(words: str) -> str:
    """As a file's name on any system, and in `\\includegraphics`."""
    return re.sub(r"-+", "-", slug(re.sub(r"[/._]", " ", words))).strip("-")
