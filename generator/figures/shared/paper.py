"""Drawings on paper. The sizes here are true of both A4 and Letter, within the margins of `print.css`."""

from base64 import b32encode
from hashlib import blake2s
from math import ceil
from typing import NamedTuple, Protocol

from generator.figures.shared.context import FigureContext

# In CSS pixels.
PRINTED_WIDTH, PRINTED_HEIGHT = 680, 940
CAPTION_ROOM = 120
# The smallest text is then just 7 pt: that of a box, or that of a picture which sets its own size.
USUAL_SCALE, SAFE_SCALE = 0.82, 0.852
# In a drawing's own units.
PAGE_WIDTH = int(PRINTED_WIDTH / SAFE_SCALE)
LEAST_OVERLAP = 40


class Drawn(Protocol):
    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    @property
    def svg(self) -> str: ...


class Page(NamedTuple):
    """The room for a drawing, in its own units, when it is printed as small as it may be."""

    scale: float
    width: float
    height: float  # above a caption
    full_height: float

    def holds(self, drawing: Drawn) -> bool:
        return drawing.width <= self.width and drawing.height <= self.height


class Tile(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    row: int
    column: int


class Tiling(NamedTuple):
    """A drawing that is too large for a page: turned, or cut into tiles that overlap."""

    id: str  # of the group that holds the drawing, which each tile shows a part of
    scale: float
    is_turned: bool
    tiles: list[Tile]


def page_for(context: FigureContext) -> Page:
    start = context.small.draw(context.program.start)
    markup = context.gallery[start.id] + "".join(context.gallery.used_by(context.gallery[start.id]).values())
    scale = SAFE_SCALE if "font-size" in markup else USUAL_SCALE
    return Page(scale, PRINTED_WIDTH / scale, (PRINTED_HEIGHT - CAPTION_ROOM) / scale, PRINTED_HEIGHT / scale)


def id_for(*parts: str) -> str:
    """It follows from the drawing, so that pages can be joined into one file."""
    return "d" + b32encode(blake2s("".join(parts).encode(), digest_size=5).digest()).decode()[:6]


def tiling(context: FigureContext, drawing: Drawn, owner: str) -> Tiling | None:
    """None if it fits as it is. Tiles overlap by more than a box, so that each box is whole in one of them."""
    page = context.once(page_for)
    if page.holds(drawing):
        return None
    name, width, height = id_for(owner, drawing.svg), ceil(drawing.width), ceil(drawing.height)
    if height <= page.width and width <= page.full_height:
        return Tiling(name, page.scale, True, [Tile(0, 0, width, height, 1, 1)])
    box = context.small.draw(context.program.start)
    overlap = min(max(box.width, box.height) + LEAST_OVERLAP, page.width / 2)
    upright = _tiles(_spans(width, page.width, overlap), _spans(height, page.height, overlap))
    turned = _tiles(_spans(width, page.height, overlap), _spans(height, page.width, overlap))
    return Tiling(name, page.scale, len(turned) < len(upright), min(upright, turned, key=len))


def _spans(length: int, room: float, overlap: float) -> list[tuple[int, int]]:
    """The fewest equal stretches that cover the length, each as its start and its size."""
    count = max(1, ceil((length - overlap) / (room - overlap)))
    step = (length - overlap) / count
    return [(round(n * step), round(step + overlap)) for n in range(count)]


def _tiles(across: list[tuple[int, int]], down: list[tuple[int, int]]) -> list[Tile]:
    return [
        Tile(left, top, width, height, row, column)
        for row, (top, height) in enumerate(down, 1)
        for column, (left, width) in enumerate(across, 1)
    ]
