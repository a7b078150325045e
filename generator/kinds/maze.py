"""A maze on a grid, whose cells may cost different amounts to enter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from generator import bitmaps
from generator.decimals import as_decimal
from generator.diagnostics import Diagnostic, warning
from generator.fields.field import Field, Keys
from generator.kinds.readers import maze_maps
from generator.kinds.shared.boards import DIRECTIONS, Board, Square, direction_names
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
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import Grid, Kind, PuzzleModel
from generator.kinds.shared.maze_board import BARRED, barred, read_maze
from generator.kinds.shared.tours import as_tour
from generator.language import _, ngettext, number, sentences
from generator.rules.spec import Literal, MoveRule, Rules

WALL = -1
ROOT_OF_TWO = Fraction("1.41421356")
WRITTEN_ROOT = re.compile(r"(?i)(?:sqrt|√) *\(? *2 *\)?")
# The fewest steps that could cover `across` rows and `along` columns.
FEWEST_STEPS = {
    "orthogonal": "{across} + {along}",
    "king": "max({across}, {along})",
    "knight": "max((max({across}, {along}) + 1) // 2, ({across} + {along} + 2) // 3)",
}
DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KNIGHT = ((-2, -1), (-2, 1), (2, -1), (2, 1), (-1, -2), (1, -2), (-1, 2), (1, 2))
WHOLE_IN_A_NODE = 14
WINDOW = 2
MARKER = 9
# More cells of one tone than this are drawn as a bitmap, to keep the page light.
MOST_SQUARES = 5_000


def translate(keys: Keys) -> PuzzleModel:
    board, start, exits = read_maze(keys)
    steps = keys.choice("steps", FEWEST_STEPS)
    diagonal, cuts_corners = _diagonal_rules(keys, steps)
    price_of = {sign: WALL if sign == "#" else int(sign) if sign.isdigit() else 1 for sign in set("".join(board.rows))}
    prices = [list(map(price_of.__getitem__, row)) for row in board.rows]
    in_use = set(price_of.values()) - {WALL}
    warnings = _binary_warnings(keys["board"], board)
    board, size = _with_goals(board, exits), _cell_size(board)
    let: dict[str, Literal] = {"ways": _ways(steps), "exits": exits, "price": prices}
    rules = Rules(
        let=let if diagonal == 1 else {**let, "diagonal": diagonal},
        state={"row": start[0], "column": start[1]},
        moves=[_step(board, in_use != {1}, diagonal, cuts_corners)],
        goal="[row, column] in exits",
        heuristics={"distance": f"{min(in_use)} * min({_least_cost(steps, diagonal)} for r, c in exits)"},
        show="{row + 1},{column + 1}",
        rounds_costs=diagonal.denominator > 10_000,  # it stands for a root
    )
    ways = {
        "orthogonal": _("A step goes up, down, left or right, and never into a wall."),
        "king": _("A step goes to any of the eight cells around, as a king does in chess, and never into a wall."),
        "knight": _("A step is a knight's jump. It may pass over walls, but not land on one."),
    }
    corners = [] if cuts_corners else [_("A diagonal step needs both cells beside it free.")]
    small = max(board.height, board.width) <= WHOLE_IN_A_NODE
    maze = PuzzleModel(
        rules,
        description=sentences(ways[steps], *corners, *_costs_in_words(in_use != {1}, diagonal)),
        goal_text=_("Reach the green cell.") if len(exits) == 1 else _("Reach any green cell."),
        show_names={"row": "row", "column": "column"},
        scene=lambda program: (_whole if small else _window)(barred(board, program)),
        board=lambda program: _board(barred(board, program), size),
        grid=Grid(board.rows, size),
        counted=lambda count: ngettext("%(num)s step", "%(num)s steps", count),
        consistent_heuristics=("distance",),
        reversible=True,
        handling=_handling(steps),
        assumptions=[ways[steps], *corners],
        observed={_("Rows reached"): "row + 1", _("Columns reached"): "column + 1"},
        warnings=warnings,
    )
    if "tour" not in keys:
        return maze
    return as_tour(maze, keys, board, start, _offsets(steps), diagonal, partial(_cells, board))


def _diagonal_rules(keys: Keys, steps: str) -> tuple[Fraction, bool]:
    """What a diagonal step costs, and whether it may cut a corner."""
    for name in ("diagonal", "cut_corners"):
        if name in keys and steps != "king":
            raise keys[name].error(f"`{name}` is for diagonal steps, and there are none", "add `steps: king`")
    cost = Fraction(1)
    if field := keys.get("diagonal"):
        cost = ROOT_OF_TWO if WRITTEN_ROOT.fullmatch(field.text()) else field.decimal()
    return cost, keys.truth("cut_corners", True)


def _step(board: Board, has_prices: bool, diagonal: Fraction, cuts_corners: bool) -> MoveRule:
    reasons = {
        _("that is off the board"): f"0 <= row + dr < {board.height} and 0 <= column + dc < {board.width}",
        _("a wall is in the way"): f"price[row + dr][column + dc] != {WALL}",
    }
    if not cuts_corners:
        beside = f"price[row + dr][column] != {WALL} and price[row][column + dc] != {WALL}"
        reasons[_("that would cut the corner of a wall")] = f"(dr * dc == 0 or {beside})"
    factors = ["price[row + dr][column + dc]"] if has_prices else []
    factors += ["(1 if dr * dc == 0 else diagonal)"] if diagonal != 1 else []
    return MoveRule(
        "{way}",
        each=["way, dr, dc in ways"],
        when=" and ".join(reasons.values()),
        do=["row += dr", "column += dc"],
        cost=" * ".join(factors),
        reasons=reasons,
        gestures="[[0, dc, dr, 0]]",
    )


def _least_cost(steps: str, diagonal: Fraction) -> str:
    """Of the way to row `r` and column `c` on an empty board."""
    cost = FEWEST_STEPS[steps]
    if diagonal < 1:  # a zigzag beats going straight
        cost = f"diagonal * {cost}"
    elif diagonal >= 2:  # two straight steps do as well
        cost = FEWEST_STEPS["orthogonal"]
    elif diagonal > 1:
        cost += " + (diagonal - 1) * min({across}, {along})"
    return cost.format(across="abs(row - r)", along="abs(column - c)")


def _costs_in_words(has_prices: bool, diagonal: Fraction) -> list[str]:
    words = [_("A numbered cell costs that much to enter; any other costs 1.")] if has_prices else []
    if diagonal != 1:
        factor = "√2" if diagonal == ROOT_OF_TWO else number(as_decimal(diagonal))
        words.append(_("A diagonal step costs %(factor)s times as much as a straight one.", factor=factor))
    return words


def _with_goals(board: Board, goals: list[Square]) -> Board:
    """As it is drawn, with a `G` on each goal and nowhere else."""
    rows = [row.replace("G", ".") for row in board.rows]
    for row, column in goals:
        rows[row] = f"{rows[row][:column]}G{rows[row][column + 1 :]}"
    return replace(board, rows=rows)


def _handling(steps: str) -> Handling:
    if steps == "knight":
        invitation = _("Drag the knight, or tap where it jumps to.")
        return Handling(Manner.JUMP, invitation, _("a knight jumps two cells one way and one across"), has_walker=True)
    invitation = _("Drag the walker, tap where it goes, or use the arrow keys.")
    return Handling(Manner.SLIDE, invitation, _("a wall is in the way"), has_walker=True)


def _binary_warnings(field: Field, board: Board) -> list[Diagnostic]:
    """Programming exercises write a maze in 0 and 1, one of which is a wall."""
    if set("".join(board.rows)) - set("SsGg") != {"0", "1"}:
        return []
    help = "write `#` for a wall and `.` for floor; if they are costs, write `.` for each 1"
    return [warning("this maze has no walls: 0 and 1 are the costs of its cells", field.place, help)]


def _offsets(steps: str) -> Sequence[Square]:
    return {"orthogonal": DIRECTIONS, "king": (*DIRECTIONS, *DIAGONALS), "knight": KNIGHT}[steps]


def _ways(steps: str) -> list[Literal]:
    if steps == "knight":
        return [[f"{'↑↓'[dr > 0]}{abs(dr)} {'←→'[dc > 0]}{abs(dc)}", dr, dc] for dr, dc in KNIGHT]
    names = [*direction_names(), _("up-left"), _("up-right"), _("down-left"), _("down-right")]
    return [[name, *by] for name, by in zip(names, _offsets(steps), strict=False)]


def _cell_size(board: Board) -> int:
    return 16 if max(board.height, board.width) <= 40 else 4


def _tone(character: str) -> str:
    if character.isdigit() and character != "1":
        return f"toll t{(int(character) + 2) // 3}"
    return {"#": "wall", "G": "exit", "g": "exit", BARRED: "barred"}.get(character, "floor")


def _cells(board: Board, size: int, left: int = 0) -> str:
    by_tone: dict[str, list[Square]] = {}
    for cell, character in board:
        by_tone.setdefault(_tone(character), []).append(cell)
    floor = rect(left, 0, board.width * size, board.height * size, "floor")
    return floor + "".join(_layer(board, cells, size, tone, left) for tone, cells in by_tone.items() if tone != "floor")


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
    return Scene(frame, height + 16, _cells(board, size, left), [Sprite(walker + caption)])


def _board(board: Board, size: int) -> Scene:
    background, exits = _cells(board, size), [((c + 0.5) * size, (r + 0.5) * size) for r, c in board.where("Gg")]
    if size >= 16:
        background += grid_lines(board.height, board.width, size)
        background += path("".join(f"M{x - 3.5:g} {y + 5:g}v-10l8 3-8 3" for x, y in exits), "flag")
        if crosses := [f"M{c * size + 5} {r * size + 5}l6 6m0-6l-6 6" for r, c in board.where(BARRED)]:
            background += path("".join(crosses), "cross")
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


EXAMPLE = "board: |\n  S..#....\n  .#.#.##.\n  .#.5..#.\n  ...##.#G\nstrategies: [bfs, dfs, ucs, astar]\n"
KIND = Kind(
    ("board",),
    ("steps", "diagonal", "cut_corners", "legend", "start", "goal", "tour"),
    translate,
    EXAMPLE,
    maze_maps.READER,
)
