"""Figures with axes: charts, and the lanes of a race at its finish."""

import re
from collections.abc import Iterator
from math import ceil

from generator.export.cascade import StyledNode
from generator.export.pictures.drawings import Drawings
from generator.export.pictures.marks import boxed, label, line
from generator.figures.shared.plates import Block, beside, stacked

# A plot of estimates is square, so that its dots stay round.
BARS, SQUARE = (560, 200), (340, 340)
NARROWEST_LANE, LANE_GAP, TICK_ROOM = 240, 8, 20
WIDTH_FOR_EVERY_NAME = 440


def _ticks(node: StyledNode, selector: str) -> Iterator[tuple[float, str]]:
    """Each with its share of the way along its axis."""
    for tick in node.all(selector):
        if place := re.search(r"([\d.]+)%", tick.element.get("style", "")):
            yield float(place[1]) / 100, tick.text()


def _with_ticks(plot: Block, node: StyledNode, drawings: Drawings, is_ruled: bool) -> Block:
    pen, rule = drawings.palette.faint._replace(size=11), drawings.palette["rule"]
    up, across = list(_ticks(node, ".y-tick, .up-tick")), list(_ticks(node, ".x-tick, .across-tick"))
    left = max((pen.width_of(text) + 6 for _place, text in up), default=0)
    marks = (
        [line((0, 0), (0, plot.height), rule), line((0, plot.height), (plot.width, plot.height), rule)] if up else []
    )
    for place, text in up:
        y = plot.height * (1 - place)
        marks += [label(pen, text, -6, y, "end"), line((0, y), (plot.width, y), rule) if is_ruled else ""]
    marks += [label(pen, text, plot.width * place, plot.height + 11, "middle") for place, text in across]
    whole = Block("".join(marks) + plot.markup, plot.width, plot.height)
    return Block(whole.at(left, 6), left + plot.width, 6 + plot.height + (TICK_ROOM if across else 0))


def chart(figure: StyledNode, drawings: Drawings) -> Block:
    faint, size = drawings.palette.faint, SQUARE if "estimates" in figure.classes else BARS
    plot = _with_ticks(stacked([drawings.copy(svg, size) for svg in figure.all("svg")]), figure, drawings, True)
    lower = stacked([plot, faint.write(figure.text_of(".x-title"), anchor="middle")], 2)
    return stacked([faint.write(figure.text_of(".y-title")), lower], 4, across=0)


def race(figure: StyledNode, drawings: Drawings) -> Block:
    variables, lanes = figure.style.variables, list(figure.all(".lane"))
    width = max(NARROWEST_LANE, float(variables["--desk-map"].removesuffix("px")), _width_for_names(lanes[0]))
    size = width, ceil(width / float(variables["--shape"]))
    headings = [_heading(lane, drawings, width) for lane in lanes]
    tallest, columns = max(heading.height for heading in headings), int(variables["--desk-columns"])
    cards = []
    for lane, heading in zip(lanes, headings, strict=True):
        track = _with_ticks(stacked([drawings.copy(svg, size) for svg in lane.all("svg")]), lane, drawings, False)
        inside = stacked([heading._replace(height=tallest), track], 4, across=0)
        cards.append(boxed(inside, "none", drawings.palette["rule"], (10, 8)))
    rows = [beside(cards[first : first + columns], LANE_GAP) for first in range(0, len(cards), columns)]
    titles = [drawings.palette.faint.write(title.text()) for title in figure.all(".axis-titles > span")]
    return stacked([stacked(rows, LANE_GAP, across=0), beside(titles, 30)])


def _width_for_names(lane: StyledNode) -> int:
    """A map's names say from what width each has room."""
    looks = " ".join(text.get("class", "") for text in lane.element.iter("text"))
    return WIDTH_FOR_EVERY_NAME if "unplaced" in looks else max(map(int, re.findall(r"from-(\d+)", looks)), default=0)


def _heading(lane: StyledNode, drawings: Drawings, width: float) -> Block:
    palette = drawings.palette
    name = palette.ink._replace(size=14, is_bold=True).write(lane.text_of(".runner > strong"), width)
    best = palette.ink._replace(colour=palette["goal"], is_bold=True).write(lane.text_of(".best"))
    result = palette.ink.write(" ".join(each.text(without=".best") for each in lane.all(".result")), width)
    counts = palette.faint.write(" · ".join(count.text() for count in lane.all(".counts > span")), width)
    done = float(next(lane.all(".counts")).style.variables["--done"])
    bar = line((0, 2), (width, 2), palette["rule"], 3) + line((0, 2), (max(2, done * width), 2), palette["accent"], 3)
    return stacked([beside([name, best], down=0.8), result, counts, Block(bar, width, 4)], 2, across=0)
