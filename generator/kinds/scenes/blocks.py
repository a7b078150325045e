"""Sliding blocks: flat for a tree, and raised in a wooden tray for the board."""

from generator.kinds.parts.blocks.families import Family, NumberedBoard
from generator.kinds.shared.boards import Board, Square, area, column_name
from generator.kinds.shared.drawing import (
    FONT_SIZE,
    RIM,
    Scene,
    Sprite,
    colour,
    label,
    path,
    plain,
    raised,
    rect,
    small_print,
    squares,
    tray,
)

CELL, MARGIN = 16, 14


def _outline(cells: list[Square], corner: int, edge: float = 0) -> str:
    """A piece that is no rectangle: its cells, inset, and bridged where they touch. `edge` is left off below."""
    boxes = [
        (corner + 1 + column * CELL, corner + 1 + row * CELL, CELL - 2 + dc * CELL, CELL - 2 + dr * CELL - edge)
        for row, column in cells
        for dr, dc in ((0, 0), (0, 1), (1, 0), (1, 1))
        if {(row + dr, column), (row, column + dc), (row + dr, column + dc)} <= set(cells)
    ]
    return "".join(f"M{x} {y}h{width}v{height:g}h{-width}z" for x, y, width, height in boxes)


def _block(family: Family, spot: Square, corner: int, tone: str, edge: float, size: float) -> str:
    """A piece with an `edge` is raised."""
    x, y, width, height = area(cells := family.cover(spot), CELL, corner)
    if width * height == len(cells) * CELL**2:
        box = (x + 1, y + 1, width - 2, height - 2)
        body = raised(*box, tone, 2.5, edge) if edge else rect(*box, tone, 3)
    else:
        x, y, width, height = area([spot], CELL, corner)
        whole = _outline(cells, corner)
        body = path(whole, f"{tone} seamless")
        if edge:
            body += path(whole, "side") + path(_outline(cells, corner, edge), f"{tone} seamless")
    return body + label(x + width / 2, y + (height - edge) / 2, plain(family.letter), "on-piece", size)


def _pieces(
    grid: NumberedBoard, families: list[Family], corner: int, edge: float = 0, size: float = FONT_SIZE
) -> list[Sprite]:
    first_wanted = next(family for family in families if family.target)
    return [
        Sprite(
            _block(
                family, spot, corner, "piece hero" if family is first_wanted else colour(1 + number % 7), edge, size
            ),
            f"cells[{grid.number(spot)}] == {family.code}",
            piece=grid.number(spot),
        )
        for number, family in enumerate(families)
        for spot in family.spots
    ]


def _walls_and_targets(board: Board, families: list[Family], corner: int) -> str:
    targets = [cell for family in families if family.target for cell in family.cover(family.target)]
    return squares(board.where("#"), CELL, "wall", corner, corner) + squares(targets, CELL, "target", corner, corner)


def small(grid: NumberedBoard, families: list[Family]) -> Scene:
    width, height = grid.board.width * CELL + 2, grid.board.height * CELL + 2
    background = rect(0, 0, width, height, "floor", 3) + _walls_and_targets(grid.board, families, 1)
    return Scene(width, height, background, _pieces(grid, families, 1))


def large(grid: NumberedBoard, families: list[Family]) -> Scene:
    """Its columns and rows are named, as in the names of the moves."""
    board, corner = grid.board, MARGIN + 1
    width, height = board.width * CELL + 2 * RIM, board.height * CELL + 2 * RIM
    outside, size = corner - RIM, small_print(corner + max(width, height))
    background = tray(outside, outside, width, height) + _walls_and_targets(board, families, corner)
    for n in range(board.width):
        background += label(corner + (n + 0.5) * CELL, 4, column_name(n), "faint", size)
    for n in range(board.height):
        background += label(4, corner + (n + 0.5) * CELL, str(n + 1), "faint", size)
    return Scene(
        outside + width, outside + height, background, _pieces(grid, families, corner, 1.5, size + 1), cell=CELL
    )
