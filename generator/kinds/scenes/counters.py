"""The picture of a `grid`: round pieces in the hollows of a wooden board."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from generator.fields.field import Field, Keys
from generator.kinds.parts.grid.board import EMPTY, SIGNS, GridBoard
from generator.kinds.parts.grid.patterns import no_such_piece
from generator.kinds.shared.boards import column_name
from generator.kinds.shared.colours import Paint, looked_up, named_colour, paint, paint_tables, read_colour
from generator.kinds.shared.drawing import (
    BOARD_ROOM,
    Area,
    Scene,
    Sprite,
    bold_width,
    circle,
    extent,
    label,
    path,
    raised,
    rect,
    small_print,
    widest,
)
from generator.names import KnownNames
from generator.rules.spec import Literal

DOT, SMALL, LARGE = 11, 19, 30
RIM, MARGIN = 3, 12
ROW_OF_A_TRIANGLE = math.sqrt(3) / 2
PALETTE_ORDER = (1, 7, 3, 4, 6, 0, 2, 5)  # those that stand out from the wood come first
HOLLOW = 0.3  # its radius, as a share of a cell


class Looks(NamedTuple):
    """By piece. `colours` has only those that the author chose."""

    texts: dict[str, str]
    colours: dict[str, str]

    @property
    def shown(self) -> dict[str, str]:
        """What a sentence calls each."""
        return {piece: text or piece for piece, text in self.texts.items()}

    @property
    def paints(self) -> list[Paint]:
        pieces = [piece for piece in self.texts if piece != EMPTY]
        tones = {piece: Paint(f"piece c{PALETTE_ORDER[n % len(PALETTE_ORDER)]}") for n, piece in enumerate(pieces)}
        return [
            paint(self.colours[piece]) if piece in self.colours else tones.get(piece, Paint("floor"))
            for piece in self.texts
        ]


def read_looks(keys: Keys, possible: Sequence[str]) -> Looks:
    """Where all pieces are alike, as pegs are, a letter would say nothing."""
    known = KnownNames([*possible, EMPTY])

    def by_piece(name: str) -> dict[str, Field]:
        fields = {}
        for written, field in keys.pairs(name).items():
            if (piece := known.find(SIGNS.get(written, written))) is None:
                raise no_such_piece(written, (field.key or field).place, possible)
            fields[piece] = field
        return fields

    are_alike = len(set(possible) - {EMPTY}) == 1
    texts = {piece: "" if piece == EMPTY or (are_alike and piece.isascii()) else piece for piece in possible}
    for piece, field in by_piece("symbols").items():
        if piece in texts:
            texts[piece] = "" if field.is_blank and not field.comment() else field.text()
    named = {piece: named_colour(piece) or named_colour(text) for piece, text in texts.items()}
    colours = {piece: colour for piece, colour in named.items() if colour}
    return Looks(texts, colours | {piece: read_colour(field) for piece, field in by_piece("colours").items()})


def small_scene(board: GridBoard, looks: Looks) -> Scene:
    side = SMALL if any(looks.texts.values()) else DOT
    areas = _areas(board, widest(looks.texts.values(), side) if side == SMALL else side, side, 0, 0)
    dots = path("".join(_disc(area, side * 0.2) for area in areas), "floor socket hollow")
    return Scene(*extent(areas), dots, _sprites(areas, looks, 0.75, 0), _let(looks))


def large_scene(board: GridBoard, looks: Looks) -> Scene:
    columns = max(map(len, board.layout))
    side = max(SMALL + 2, min(LARGE, (BOARD_ROOM - MARGIN - 2 * RIM) // columns))
    is_one_row = len(board.rows) == 1
    left, top = (0, 0) if is_one_row else (MARGIN + 7, 0) if board.staggered else (MARGIN, MARGIN)
    width = max(side, round(max(map(bold_width, looks.texts.values()))) + 10)
    areas = _areas(board, width, side, left + RIM, top + RIM)
    width, height = extent(areas, RIM)
    hollows = "".join(_disc(area, side * HOLLOW) for area in areas)
    background = _wood(areas, board.staggered) + path(hollows, "side")
    # The goal shows this board too, at about half the size.
    background += _coordinates(board, areas, small_print(2 * max(width, height)))
    sprites = _sprites(areas, looks, side / 12, 1.5)
    return Scene(width, height + MARGIN if is_one_row else height, background, sprites, _let(looks), places=areas)


def _let(looks: Looks) -> dict[str, Literal]:
    visible = [piece != EMPTY or bool(text) or piece in looks.colours for piece, text in looks.texts.items()]
    return {"_texts": list(looks.texts.values()), "_visible": visible, **paint_tables(looks.paints)}


def _areas(board: GridBoard, width: int, height: int, left: float, top: float) -> list[Area]:
    across, down = (width / 2, round(height * ROW_OF_A_TRIANGLE)) if board.staggered else (width, height)
    return [Area(left + column * across, top + row * down, width, height) for row, column in board.cells]


def _disc(area: Area, radius: float) -> str:
    (x, y), radius = area.middle, round(radius, 1)
    return f"M{x - radius:g} {y:g}a{radius:g} {radius:g} 0 1 0 0 -.01z"


def _wood(areas: Sequence[Area], staggered: bool) -> str:
    """Rounded patches under the cells overlap, and so make one board of any shape."""
    if not staggered:
        return "".join(
            rect(x - RIM, y - RIM, width + 2 * RIM, height + 2 * RIM, "timber", RIM) for x, y, width, height in areas
        )
    rows = [list(row) for _y, row in groupby(areas, lambda area: area.y)]
    ends = [row[-1] for row in rows] + [row[0] for row in reversed(rows)]
    outline = "L".join("{:g} {:g}".format(*area.middle) for area in ends)
    return f'<path class="timber plinth" stroke-width="{areas[0].width + 2 * RIM:g}" d="M{outline}z"/>'


def _coordinates(board: GridBoard, areas: Sequence[Area], size: float) -> str:
    """What the moves' names call the cells. Staggered rows are numbered straight on, so each shows its first."""
    middles = dict(zip(board.cells, (area.middle for area in areas), strict=True))
    if len(board.rows) == 1:
        marks = {
            name: (x, y + areas[0].height / 2 + RIM + 7)
            for name, (x, y) in zip(board.names, middles.values(), strict=True)
        }
    elif board.staggered:
        firsts = {square[0]: square for square in reversed(middles)}.values()
        aside = areas[0].width * 0.6 + RIM + 8
        marks = {board.names[board.numbers[each]]: (middles[each][0] - aside, middles[each][1]) for each in firsts}
    else:
        marks = {column_name(column): (x, 5) for (_row, column), (x, _y) in middles.items()}
        marks |= {str(row + 1): (5, y) for (row, _column), (_x, y) in middles.items()}
    return "".join(label(x, y, name, "faint", size) for name, (x, y) in marks.items())


def _sprites(areas: Sequence[Area], looks: Looks, inset: float, edge: float) -> list[Sprite]:
    """A piece with an `edge` is raised."""
    sprites, paints, has_text = [], looks.paints, any(looks.texts.values())
    for number, area in enumerate(areas):
        look = f"index(pieces, cells[{number}])"
        tone, fill, ink = looked_up(paints, look)
        box = [
            round(each, 1) for each in (area.x + inset, area.y + inset, area.width - 2 * inset, area.height - 2 * inset)
        ]
        left, top, width, height = box
        radius, (x, y) = height / 2, area.middle
        shapes = (
            raised(left, top, width, height, tone, radius, edge, fill)
            if edge
            else rect(left, top, width, height, tone, radius, fill)
        )
        if has_text:
            shapes += label(x, y - edge / 2, f"{{_texts[{look}]}}", ink, _font_size(looks, height) if edge else 12)
        gone = circle(x, y, radius * 0.6, "floor")
        sprites.append(Sprite(shapes, f"_visible[{look}]", label(x, y, "?", "ink name"), number, gone))
    return sprites


def _font_size(looks: Looks, height: float) -> int:
    """A single sign fills its piece."""
    return round(height * 0.6) if max(map(bold_width, looks.texts.values())) < 17 else 12
