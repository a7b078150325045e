"""A maze: whole or round the walker for a tree, and large for the board."""

from msgspec.structs import replace

from generator import bitmaps
from generator.kinds.shared.boards import Board, Square
from generator.kinds.shared.drawing import (
    Scene,
    Sprite,
    circle,
    grid_lines,
    label,
    legible,
    path,
    placed,
    rect,
    squares,
    text_width,
)
from generator.rules.program import Program
from generator.rules.spec import Literal
from generator.rules.terms import slots_read

BARRED = "x"
ROW_AND_COLUMN = {0, 1}  # the first slots of a state
WHOLE_IN_A_NODE = 14
WINDOW = 2
MARKER = 9
# More cells of one tone than this are drawn as a bitmap, to keep the page light.
MOST_SQUARES = 5_000


def barred(board: Board, program: Program) -> Board:
    """With `BARRED` on each cell of floor that `forbid` rules out, however the walker would come to it."""
    by_place = [ban for _reason, ban in program.unrolled.bans if set(slots_read(ban)) <= ROW_AND_COLUMN]
    if not by_place:
        return board
    bans, rows = program.function(by_place), [list(row) for row in board.rows]
    for (row, column), sign in board:
        state = (row, column, *program.start[2:])
        if sign not in "#G" and program.within_bounds(state) and any(bans(state)):
            rows[row][column] = BARRED
    return replace(board, rows=["".join(row) for row in rows])


def small(board: Board) -> Scene:
    return _whole(board) if max(board.height, board.width) <= WHOLE_IN_A_NODE else _window(board)


def cell_size(board: Board) -> int:
    return 16 if max(board.height, board.width) <= 40 else 4


def _tone(character: str) -> str:
    if character.isdigit() and character != "1":
        return f"toll t{(int(character) + 2) // 3}"
    return {"#": "wall", "G": "exit", "g": "exit", BARRED: "barred"}.get(character, "floor")


def floor_plan(board: Board, size: int, left: int = 0) -> str:
    by_tone: dict[str, list[Square]] = {}
    for cell, character in board:
        by_tone.setdefault(_tone(character), []).append(cell)
    floor = rect(left, 0, board.width * size, board.height * size, "floor")
    return floor + "".join(_layer(board, cells, size, tone, left) for tone, cells in by_tone.items() if tone != "floor")


def crosses(board: Board, size: int) -> str:
    inset = size // 2 - 3
    strokes = (f"M{c * size + inset} {r * size + inset}l6 6m0-6l-6 6" for r, c in board.where(BARRED))
    return path("".join(strokes), "cross")


def _layer(board: Board, cells: list[Square], size: int, tone: str, left: int) -> str:
    if len(cells) <= MOST_SQUARES:
        return squares(cells, size, tone, left)
    rows = [["0"] * board.width for _row in board.rows]
    for row, column in cells:
        rows[row][column] = "1"
    return placed(left, 0, f'<g class="{tone}">{bitmaps.as_shape(["".join(row) for row in rows])}</g>', size)


def _whole(board: Board) -> Scene:
    size = 9 if board.width <= 9 else 7
    width, height = board.width * size, board.height * size
    frame = max(width, text_width(f"{board.height},{board.width}"))
    left = (frame - width) // 2
    walker = circle(f"column * {size} + {left + size / 2}", f"row * {size} + {size / 2}", max(3, size * 0.36), "walker")
    caption = label(frame / 2, height + 9, "{row + 1},{column + 1}")
    return Scene(frame, height + 16, floor_plan(board, size, left), [Sprite(walker + caption)])


def large(board: Board, size: int) -> Scene:
    background, exits = floor_plan(board, size), [((c + 0.5) * size, (r + 0.5) * size) for r, c in board.where("Gg")]
    if size >= 16:
        background += grid_lines(board.height, board.width, size)
        background += path("".join(f"M{x - 3.5:g} {y + 5:g}v-10l8 3-8 3" for x, y in exits), "flag")
        background += crosses(board, size)
        background += "".join(
            label((c + 0.5) * size, (r + 0.5) * size, digit, size=legible(11, board.width * size, most=size))
            for (r, c), digit in board
            if digit.isdigit()
        )
    else:  # the cells are too small to find the two ends by
        background += "".join(circle(x, y, MARKER, "exit") for x, y in exits)
    x, y = f"column * {size} + {size // 2}", f"row * {size} + {size // 2}"
    face = circle(0, 0, 6.4, "walker") + path("M-2.1-2v1M2.1-2v1M-2.6 1.9q2.6 2.4 5.2 0", "smile")
    walker = Sprite(placed(x, y, face, 1 if size >= 16 else MARKER / 6.4), piece=0)
    return Scene(board.width * size, board.height * size, background, [walker], trail=f"[{x}, {y}]", cell=size)


def _window(board: Board, size: int = 9) -> Scene:
    """The cells around the walker, since the whole of a large maze cannot be read at the size of a node."""
    side = 2 * WINDOW + 1
    width = max(side * size, text_width(f"{board.height},{board.width}"))
    left = (width - side * size) / 2
    rows = ["#" * board.width] * WINDOW + board.rows + ["#" * board.width] * WINDOW
    tones = {character: _tone(character) for character in sorted({*"".join(rows)})}
    numbers = {character: number for number, character in enumerate(tones)}
    around = [[numbers[character] for character in "#" * WINDOW + row + "#" * WINDOW] for row in rows]
    # That makes pictures lighter, but on a huge board the extra look-ups would pass the limit on unrolling.
    omits_floor = board.height * board.width <= MOST_SQUARES
    cells = [
        Sprite(
            rect(left + c * size, r * size, size, size, f"{{tones[around[row + {r}][column + {c}]]}}"),
            when=f"around[row + {r}][column + {c}] != {numbers.get('.', -1)}" if omits_floor else "",
        )
        for r in range(side)
        for c in range(side)
    ]
    floor = rect(left, 0, side * size, side * size, "floor")
    walker = circle(width / 2, side * size / 2, 3.5, "walker") + label(
        width / 2, side * size + 9, "{row + 1},{column + 1}"
    )
    names: dict[str, Literal] = {"around": around, "tones": list(tones.values())}
    return Scene(width, side * size + 16, floor, [*cells, Sprite(walker)], let=names)
