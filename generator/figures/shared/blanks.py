"""Exercises: a figure's frame, with room to write in. No size here follows the answer closely."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec.structs import replace

from generator.figures.shared.boxes import PADDING
from generator.figures.shared.context import FigureContext
from generator.figures.shared.geometry import MARGIN, Drawing, Spot
from generator.figures.shared.paper import PAGE_WIDTH
from generator.figures.shared.tables import LISTED_ROWS, Table, Value

if TYPE_CHECKING:
    from generator.figures.shared.canvas import Canvas

ROW_COUNTS, SPARE_ROWS = (10, 20, 40, 60, 100, LISTED_ROWS), 2
# In pixels: the width of a handwritten character, and the room between two levels of a tree.
HANDWRITING, BETWEEN_LEVELS = 9, 50
LEVELS, MOST_LINES, DOT_SPACING = 5, 4, 20


def row_count(needed: int) -> int:
    """One of a few round lengths, so that a table is long enough and does not tell the count."""
    return next((count for count in ROW_COUNTS if count >= needed + SPARE_ROWS), ROW_COUNTS[-1])


def lines_for(characters: int, width: float) -> int:
    return min(MOST_LINES, ceil(characters * HANDWRITING / width))


def emptied(table: Table, heads: Sequence[Value], lines: int = 1) -> Table:
    """The table's headings, over a row for each head with so many lines to write on."""
    rows: list[list[Value]] = [[head, *[""] * (len(table.columns) - 1)] for head in heads]
    return replace(table, rows=rows, lines_to_write=lines)


def room_to_draw(canvas: "Canvas", title: str, task: str, run: str = "", depth: int | None = None) -> Markup:
    return canvas.render("room_to_draw", sheet=_start_on_dots(canvas.context, depth), title=title, task=task, run=run)


def _start_on_dots(context: FigureContext, depth: int | None) -> Drawing:
    picture = context.small.draw(context.program.start)
    width, height = picture.width + 2 * PADDING, picture.height + 2 * PADDING
    start = Spot((PAGE_WIDTH / 2, MARGIN + height / 2), (width, height))
    levels = LEVELS if depth is None else depth
    bottom = round(2 * MARGIN + height + levels * (max(height, 2 * DOT_SPACING) + BETWEEN_LEVELS))
    rows = "".join(f"M{DOT_SPACING // 2} {y}H{PAGE_WIDTH}" for y in range(DOT_SPACING // 2, bottom, DOT_SPACING))
    svg = (
        f'<path class="guide-dots" stroke-dasharray="0 {DOT_SPACING}" d="{rows}"/>'
        f'<g class="start">{start.frame(5)}{picture.use((PAGE_WIDTH - picture.width) / 2, MARGIN + PADDING)}</g>'
    )
    return Drawing(PAGE_WIDTH, bottom, svg, {"start"}, PAGE_WIDTH / 2)
