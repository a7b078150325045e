"""Rush Hour: cars slide along their own lanes, until `A` reaches the right edge."""

from typing import NamedTuple

from generator import limits
from generator.fields.field import Keys
from generator.kinds.scenes import vehicles
from generator.kinds.shared.boards import DOWN, RIGHT, Board, Square, read_board, shifted
from generator.kinds.shared.drawing import (
    Scene,
    Sprite,
    colour,
    grid_lines,
    label,
    path,
    placed,
    plain,
    rect,
    small_print,
    squares,
)
from generator.kinds.shared.handling import NOT_HERE, Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, listed, sentences
from generator.rules.spec import MoveRule, Rules

CELL = 15
KERB, DRIVE = 3, 12
WALLS, EMPTY = "x#", ".o"
LEGEND = "use a capital letter for each car, `.` or `o` for an empty cell and `x` for a wall"


class Car(NamedTuple):
    letter: str
    length: int
    horizontal: bool
    lane: list[Square]  # from wall to wall
    at: int


def translate(keys: Keys) -> PuzzleModel:
    board = read_board(
        keys["board"],
        lambda cell: cell.isalpha() or cell in WALLS + EMPTY,
        LEGEND,
        limits.PIECE_BOARD_CELLS,
        square=True,
    )
    pieces = board.pieces(WALLS + EMPTY)
    if "A" not in pieces:
        raise board.error((0, 0), "the board has no car `A`", "`A` is the car that must reach the right edge")
    _refuse_red_x(board, pieces)
    cars = [_car(board, letter, pieces[letter]) for letter in sorted(pieces)]
    red = cars[0]
    if not red.horizontal:
        raise board.error(
            pieces["A"][0], "`A` stands upright, and could never reach the right edge", "lay it along a row"
        )
    farthest = 1 if keys.choice("metric", ("slide", "step")) == "step" else max(board.height, board.width) - 2
    crossing: list[list[list[int]]] = [[] for _cell in board]
    for number, car in enumerate(cars):
        for position, (row, column) in enumerate(car.lane):
            crossing[row * board.width + column].append([number, position])
    lanes = [[row * board.width + column for row, column in car.lane] for car in cars]
    ahead = f"{{grid[lanes[car][way[0]] // {board.width}][lanes[car][way[0]] % {board.width}]}}"
    slide = MoveRule(
        "{letters[car]} {arrows[car][by > 0]} {abs(by)}",
        each=[
            f"car in range({len(cars)})",
            "origin in range(len(lanes[car]) - size[car] + 1)",
            "by in distances if 0 <= origin + by <= len(lanes[car]) - size[car]",
            "way in [range(origin - 1, origin + by - 1, -1) if by < 0 else range(origin + size[car], "
            "origin + size[car] + by)]",
        ],
        when="at[car] == origin and all(not taken[lanes[car][p]] for p in way)",
        do=["at[car] = origin + by"],
        # A longer slide is refused at its first blocked cell, which a slide of one cell has the reason for.
        reasons={_("car %(car)s is in the way", car=ahead): "not taken[lanes[car][way[0]]]"},
        gestures=(f"[[car if at[car] == origin else {NOT_HERE}, by * level[car], by * (1 - level[car]), car]]"),
    )
    out = board.width - red.lane[0][1] - red.length
    rules = Rules(
        let={
            "letters": [car.letter for car in cars],
            "arrows": [list("←→" if car.horizontal else "↑↓") for car in cars],
            "size": [car.length for car in cars],
            "lanes": lanes,
            "crossing": crossing,
            "distances": [sign * far for sign in (-1, 1) for far in range(1, max(1, farthest) + 1)],
            "ground": [["x" if cell in WALLS else "." for cell in row] for row in board.rows],
        },
        state={"at": [car.at for car in cars]},
        define={
            "covering": "[[letters[car] for car, p in here if p - size[car] < at[car] <= p] for here in crossing]",
            "taken": "[any(p - size[car] < at[car] <= p for car, p in here) for here in crossing]",
            "grid": (
                f"[[(covering[r * {board.width} + c] + [bare])[0] for c, bare in enumerate(row)] for r, "
                "row in enumerate(ground)]"
            ),
        },
        moves=[slide],
        goal=f"at[0] == {out}",
        heuristics={
            "blockers": (
                f"(at[0] != {out}) + sum(p - size[0] >= at[0] and taken[cell] for p, cell in enumerate(lanes[0]))"
            )
        },
        show=" / ".join("".join(f"{{grid[{r}][{c}]}}" for c in range(board.width)) for r in range(board.height)),
    )
    return PuzzleModel(
        rules,
        description=sentences(
            _("Cars slide forwards and backwards, and never turn."),
            _("A move takes one car one cell.") if farthest == 1 else _("A slide of any length is one move."),
        ),
        goal_text=_("Drive the red car A to the right edge."),
        show_names={"grid": "grid"},
        scene=lambda program: _scene(board, cars),
        board=lambda program: _car_park(board, cars),
        consistent_heuristics=("blockers",),
        reversible=True,
        impossible=_("A wall stands between the red car and the edge.") if red.lane[-1][1] < board.width - 1 else "",
        handling=Handling(
            Manner.SLIDE,
            _("Drag a car along its lane, or tap it and then where it goes."),
            _("a car only slides along its own lane, as far as it is free"),
            let={"level": [int(car.horizontal) for car in cars]},
        ),
        assumptions=[
            _("The exit is on the right, in the row of car A."),
            _("The cars are %(cars)s.", cars=listed([car.letter for car in cars])),
        ],
        observed={_("Columns that the front of A reaches"): f"at[0] + {red.lane[0][1] + red.length}"},
        picture={"cells": "grid", "symbols": {".": ""}},
    )


def _refuse_red_x(board: Board, pieces: dict[str, list[Square]]) -> None:
    """The boxed game calls its red car `X`, in the third row of six, and another car `A`."""
    rows_of = {letter: {row for row, _column in cells} for letter, cells in pieces.items()}
    if board.height == 6 and rows_of.get("X") == {2} and rows_of["A"] != {2}:
        message = "`X` stands where the red car usually does, but the car that must get out is `A`"
        raise board.error(pieces["X"][0], message, "exchange the two letters; if `A` is meant, give `X` another letter")


def _car(board: Board, letter: str, cells: list[Square]) -> Car:
    way = RIGHT if cells[0][0] == cells[-1][0] else DOWN
    if len(cells) < 2 or cells != [shifted(cells[0], way, n) for n in range(len(cells))]:
        help = "a car is two or more cells in a line, with a letter of its own; a wall is a small `x`"
        raise board.error(cells[-1], f"`{letter}` is not a car", help)
    road = {cell for cell, character in board if character not in WALLS}
    lane = list(cells)
    while shifted(lane[0], way, -1) in road:
        lane.insert(0, shifted(lane[0], way, -1))
    while shifted(lane[-1], way) in road:
        lane.append(shifted(lane[-1], way))
    return Car(letter, len(cells), way == RIGHT, lane, lane.index(cells[0]))


def _tone(number: int) -> str:
    return colour(1 + (number - 1) % 7) if number else "piece hero"


def _corner(car: Car, number: int, cell: int, margin: int) -> tuple[str, str]:
    top, left = (margin + cell * each for each in car.lane[0])
    slid = f"at[{number}] * {cell}"
    return (f"{left} + {slid}", f"{top}") if car.horizontal else (f"{left}", f"{top} + {slid}")


def _scene(board: Board, cars: list[Car]) -> Scene:
    width, height = board.width * CELL + 2, board.height * CELL + 2
    background = rect(0, 0, width, height, "floor", 3) + squares(board.where(WALLS), CELL, "wall", 1, 1)
    background += path(f"M{width + 1} {cars[0].lane[0][0] * CELL + 4}l5 4.5l-5 4.5z", "exit")
    sprites = []
    for number, car in enumerate(cars):
        x, y = _corner(car, number, CELL, 2)
        long, wide = car.length * CELL - 2, CELL - 2
        across, down = (long, wide) if car.horizontal else (wide, long)
        name = label(f"{x} + {across / 2}", f"{y} + {down / 2}", plain(car.letter), "on-piece")
        sprites.append(Sprite(rect(x, y, across, down, _tone(number), 4) + name))
    return Scene(width + 7, height, background, sprites)


def _car_park(board: Board, cars: list[Car]) -> Scene:
    cell = vehicles.CELL
    width, height = board.width * cell + 2 * KERB, board.height * cell + 2 * KERB
    size = small_print(max(width + DRIVE, height))
    lane = KERB + cars[0].lane[0][0] * cell
    background = rect(0, 0, width, height, "wall", 4)
    background += rect(KERB - 0.5, KERB - 0.5, width - 2 * KERB + 1, height - 2 * KERB + 1, "floor", 2)
    background += grid_lines(board.height, board.width, cell, KERB)
    background += squares(board.where(WALLS), cell, "wall", KERB, KERB)
    background += rect(width - KERB, lane, KERB + DRIVE, cell, "floor")
    background += path(f"M{width - 1} {lane + 6}h5v-3.5l6 5.5-6 5.5v-3.5h-5z", "exit")
    sprites = [
        Sprite(
            placed(
                *_corner(car, n, cell, KERB), vehicles.vehicle(car.letter, car.length, car.horizontal, _tone(n), size)
            ),
            piece=n,
        )
        for n, car in enumerate(cars)
    ]
    return Scene(width + DRIVE, height, background, sprites, cell=cell)


EXAMPLE = "board: |\n  BB...C\n  D..E.C\n  DAAE.C\n  D..E..\n  F...GG\n  F.HHH.\nstrategies: [bfs, astar]\n"
KIND = Kind(("board",), ("metric",), translate, EXAMPLE)
