"""A maze on a grid, whose cells may cost different amounts to enter."""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from generator.decimals import as_decimal
from generator.diagnostics import Diagnostic, warning
from generator.fields.field import Field, Keys
from generator.kinds.parts.maze.board import read_maze
from generator.kinds.parts.maze.tours import as_tour
from generator.kinds.readers import maze_maps
from generator.kinds.scenes import maze as scenes
from generator.kinds.shared.boards import DIRECTIONS, Board, Square, direction_names
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import Grid, Kind, PuzzleModel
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


def translate(keys: Keys) -> PuzzleModel:
    board, start, exits = read_maze(keys)
    steps = keys.choice("steps", FEWEST_STEPS)
    diagonal, cuts_corners = _diagonal_rules(keys, steps)
    price_of = {sign: WALL if sign == "#" else int(sign) if sign.isdigit() else 1 for sign in set("".join(board.rows))}
    prices = [list(map(price_of.__getitem__, row)) for row in board.rows]
    in_use = set(price_of.values()) - {WALL}
    warnings = _binary_warnings(keys["board"], board)
    board, size = _with_goals(board, exits), scenes.cell_size(board)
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
    maze = PuzzleModel(
        rules,
        description=sentences(
            ways[steps], *corners, *_costs_in_words(in_use != {1}, diagonal), *_goal_costs(exits, prices)
        ),
        goal_text=_("Reach the green cell.") if len(exits) == 1 else _("Reach any green cell."),
        show_names={"row": "row", "column": "column"},
        scene=lambda program: scenes.small(scenes.barred(board, program)),
        board=lambda program: scenes.large(scenes.barred(board, program), size),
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
    return as_tour(maze, keys, board, start, _offsets(steps), diagonal)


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


def _goal_costs(goals: list[Square], prices: list[list[int]]) -> list[str]:
    """`goal` may name a numbered cell, which is then drawn as a goal and without its number."""
    costs = {f"{row + 1},{column + 1}": prices[row][column] for row, column in goals if prices[row][column] != 1}
    return [_("The goal at %(cell)s costs %(cost)s to enter.", cell=cell, cost=cost) for cell, cost in costs.items()]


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


EXAMPLE = "board: |\n  S..#....\n  .#.#.##.\n  .#.5..#.\n  ...##.#G\nstrategies: [bfs, dfs, ucs, astar]\n"
KIND = Kind(
    ("board",),
    ("steps", "diagonal", "cut_corners", "legend", "start", "goal", "tour"),
    translate,
    EXAMPLE,
    maze_maps.READER,
)
