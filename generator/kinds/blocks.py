"""Sliding blocks of any shape, as in Klotski."""

from collections.abc import Callable

from generator import limits
from generator.fields.field import Keys
from generator.kinds.parts.blocks.families import NumberedBoard, read_families, read_targets
from generator.kinds.parts.blocks.moves import family_moves
from generator.kinds.scenes import blocks as scenes
from generator.kinds.shared.boards import read_board
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, listed
from generator.rules.spec import Literal, Rules

LEGEND = "use a letter for each piece, `.` for an empty cell and `#` for a wall"
# A lower bound on the moves that take a piece so many rows and columns.
FEWEST_MOVES: dict[str, Callable[[int, int], int]] = {
    "slide": lambda rows, columns: bool(rows) + bool(columns),
    "step": lambda rows, columns: rows + columns,
    "piece": lambda rows, columns: int(bool(rows or columns)),
}


def translate(keys: Keys) -> PuzzleModel:
    board, goal = (
        read_board(keys[name], lambda cell: cell.isalnum() or cell in ".#", LEGEND, limits.PIECE_BOARD_CELLS)
        for name in ("board", "goal")
    )
    if not board.where("."):
        raise board.error((0, 0), "the board has no empty cell, so nothing could move", LEGEND)
    metric = keys.choice("metric", FEWEST_MOVES)
    families, cells = read_families(board, read_targets(board, goal))
    grid = NumberedBoard(board, len(board.where(".")))
    let: dict[str, Literal] = {"letters": [".", "#", *(family.letter for family in families for _cell in family.shape)]}
    define: dict[str, str] = {}
    moves = [family_moves(grid, family, metric, let, define, number) for number, family in enumerate(families, 1)]
    wanted = [(family, family.target) for family in families if family.target]
    let["away"] = [
        [grid.number(spot), family.code, FEWEST_MOVES[metric](abs(spot[0] - target[0]), abs(spot[1] - target[1]))]
        for family, target in wanted
        for spot in family.spots
    ]
    rows = (range(first, first + board.width) for first in range(0, len(cells), board.width))
    starts = f"range(0, {len(cells)}, {board.width})"
    rules = Rules(
        let=let,
        state={"cells": cells},
        define=define,
        moves=moves,
        goal=" and ".join(f"cells[{grid.number(target)}] == {family.code}" for family, target in wanted),
        heuristics={"distance": "sum(far for spot, code, far in away if cells[spot] == code)"},
        show=" / ".join("".join(f"{{letters[cells[{cell}]]}}" for cell in row) for row in rows),
    )
    ways = {
        "slide": _("A move slides one piece in a straight line, any distance."),
        "step": _("A move slides one piece by one cell."),
        "piece": _("A move slides one piece as far as you like, round corners too."),
    }
    return PuzzleModel(
        rules,
        description=ways[metric],
        goal_text=_(
            "Bring %(pieces)s to the place shown.", pieces=listed([family.letter for family, _target in wanted])
        ),
        show_names={"grid": f"[[letters[code] for code in cells[at:at + {board.width}]] for at in {starts}]"},
        scene=lambda program: scenes.small(grid, families),
        board=lambda program: scenes.large(grid, families),
        consistent_heuristics=("distance",),
        reversible=True,
        handling=Handling(
            Manner.SLIDE,
            _("Drag a piece, or tap it and then where it goes."),
            _("there is no room for the piece to slide that way"),
        ),
        assumptions=[
            _("The pieces are %(pieces)s.", pieces=listed(sorted(set("".join(board.rows)) - {".", "#"}))),
            ways[metric],
            _("Pieces never turn, and never leave the board."),
        ],
        picture={"cells": "[letters[code] for code in cells]", "columns": board.width, "symbols": {".": ""}},
    )


EXAMPLE = "board: |\n  AABC\n  AADE\n  FG..\ngoal: |\n  ....\n  ..AA\n  ..AA\nstrategies: [bfs, astar]\n"
KIND = Kind(("board", "goal"), ("metric",), translate, EXAMPLE)
