"""A tour so far: its line, and on the large board its cells' numbers."""

from collections.abc import Iterator
from math import dist

from generator.kinds.parts.maze.tour_graph import Tour
from generator.kinds.scenes.maze import barred, crosses, floor_plan
from generator.kinds.shared.boards import Board, Square
from generator.kinds.shared.drawing import Scene, Sprite, circle, label, path, placed, squares, text_width
from generator.rules.program import Program

CELL, DISC, WALKER = 28, 8.5, 10
KNIGHT = "M-5 6h10.4c.4-6-.4-10.6-5-11.4l-1.2-1.8-.9 2-4.1 4.6.6 1.9 1.7.4 3.2-1.7c-.4 2.4-4.2 2.9-4.7 6z"
SMILE = "M-3-3v1.5M3-3v1.5M-3.8 2.8q3.8 3.5 7.6 0"


def _number(cell: Square) -> str:
    return f"order[{cell[0]}][{cell[1]}]"


def _follows(tour: Tour, cell: Square, before: Square) -> str:
    """Whether the tour stepped from one to the other. A closed tour gives its start a second number."""
    if before == tour.start:
        return f"{_number(cell)} == 2"
    return f"({_number(before)} > 0 and {_number(cell)} == {_number(before)} + 1)"


def _chequered(tour: Tour, board: Board, size: int) -> str:
    return floor_plan(board, size) + squares([cell for cell in tour.neighbours if sum(cell) % 2], size, "chequer")


def small(tour: Tour, program: Program) -> Scene:
    """The whole line is one shape, with a stroke for each cell, since a page has hundreds of these pictures."""
    board = barred(tour.board, program)
    size = 9 if max(board.height, board.width) <= 10 else 6
    width, height = board.width * size, board.height * size
    frame = max(width, text_width(f"{board.height},{board.width}"))

    def stroke(cell: Square) -> str:
        """Back to the cell before, in units of one cell."""
        others = tour.neighbours[cell]
        across, down = (
            " + ".join(f"{other[axis] - cell[axis]} * ({_follows(tour, cell, other)})" for other in others) or "0"
            for axis in (1, 0)
        )
        return f"M{cell[1]} {cell[0]}l{{{across}}} {{{down}}}"

    entered = "".join(f"M{c} {r}.5h{{1 if {_number((r, c))} > 0 else 0}}" for r, c in tour.neighbours)
    line = placed(0.5, 0.5, path("".join(map(stroke, tour.neighbours)), "tour-thread"))
    left = (frame - width) // 2
    walker = circle(f"column * {size} + {left + size / 2}", f"row * {size} + {size / 2}", 3.2, "walker")
    caption = label(frame / 2, height + 9, "{row + 1},{column + 1}")
    shapes = placed(left, 0, path(entered, "tour-entered") + line, size) + walker + caption
    return Scene(frame, height + 16, placed(left, 0, _chequered(tour, board, size)), [Sprite(shapes)])


def large(tour: Tour, program: Program, is_knight: bool) -> Scene:
    """No sprite covers another, so they may be redrawn in any order."""
    board = barred(tour.board, program)
    x, y = f"column * {CELL} + {CELL // 2}", f"row * {CELL} + {CELL // 2}"
    costs = "".join(label(*_middle(cell), sign) for cell, sign in board if sign.isdigit())
    face = circle(0, 0, WALKER, "walker") + (path(KNIGHT, "knight") if is_knight else path(SMILE, "smile"))
    walkers = [
        Sprite(placed(x, y, face, 1.15), when="steps < length", piece=0),
        Sprite(circle(x, y, WALKER, "tour-end"), when="steps == length", piece=0),
    ]
    sprites = [*_strokes(tour), *(_disc(tour, cell) for cell in tour.neighbours), *walkers]
    background = _chequered(tour, board, CELL) + costs + crosses(board, CELL)
    return Scene(board.width * CELL, board.height * CELL, background, sprites, cell=CELL, shows_route=True)


def _middle(cell: Square) -> tuple[float, float]:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def _strokes(tour: Tour) -> Iterator[Sprite]:
    for cell, others in tour.neighbours.items():
        for other in (each for each in others if each > cell):
            (x, y), (far_x, far_y) = ends = _middle(cell), _middle(other)
            across, down = ((far - near) * DISC / dist(*ends) for near, far in ((x, far_x), (y, far_y)))
            line = f"M{x + across:.1f} {y + down:.1f}L{far_x - across:.1f} {far_y - down:.1f}"
            is_used = f"{_follows(tour, cell, other)} or {_follows(tour, other, cell)}"
            yield Sprite(path(line, "tour-line"), when=is_used)


def _disc(tour: Tour, cell: Square) -> Sprite:
    number, is_start = _number(cell), cell == tour.start
    text = label(*_middle(cell), "1" if is_start else f"{{{number}}}", size=11 if len(tour.neighbours) < 100 else 8)
    return Sprite(
        circle(*_middle(cell), DISC, "tour-stop first" if is_start else "tour-stop") + text,
        when=f"{number} > 0 and ({number} <= steps or steps == length)",
    )
