"""Queens on a chessboard, of which none attacks another."""

from functools import partial
from itertools import product

from generator import limits
from generator.fields.field import Keys
from generator.kinds.scenes.choices import ChoiceScene, VariableDrawing
from generator.kinds.shared.constraint_fields import RULE_KEYS
from generator.kinds.shared.drawing import Area, label, path, placed, rect, squares, text_width
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _
from generator.rules.constraints.spec import Condition, Declaration, Different, constraint_rules
from generator.rules.spec import verbatim

# Up to this size, each node of a tree shows the board.
LARGEST_IN_A_NODE = 8
BOARD, LARGEST_CELL, SMALLEST_CELL, NODE_BOARD = 290, 40, 15, 64
# About 20 across, round the origin.
CROWN = "M-7.5 5L-9.5 -5L-4.5 -0.5L-3.2 -8L0 -1.5L3.2 -8L4.5 -0.5L9.5 -5L7.5 5zM-7.5 6.2h15v2.3h-15z"


def translate(keys: Keys) -> PuzzleModel:
    size = keys["size"].integer(1, limits.QUEENS)
    names = [f"Q{row}" for row in range(1, size + 1)]
    apart = Condition(
        "all(abs(queens[a] - queens[b]) != b - a for a, b in combinations(range(size), 2))",
        verbatim(_("same diagonal")),
    )
    columns = Different(names, _("same column"))
    rules = constraint_rules(
        [Declaration(name, list(range(1, size + 1))) for name in names],
        {"size": size},
        define={"queens": f"[{', '.join(names)}]"},
        different=[columns] if size > 1 else [],
        conditions=[apart],
        show=" ".join(f"{{{name}}}" for name in names),
        blank=".",
    )
    return PuzzleModel(
        rules,
        goal_text=_("Put a queen in every row, so that no two share a column or a diagonal."),
        description=_("Q1 is the column of the queen in row 1, and so on."),
        scene=partial(_chessboard, size, max(10, NODE_BOARD // max(size, 5)), False)
        if size <= LARGEST_IN_A_NODE
        else None,
        board=partial(_chessboard, size, max(SMALLEST_CELL, min(LARGEST_CELL, BOARD // size)), True),
    )


def _chessboard(size: int, cell: int, is_labelled: bool, _program: object) -> ChoiceScene:
    left, top = (text_width(f"Q{size}") + 6, 17) if is_labelled else (0, 0)
    dark = [(row, column) for row, column in product(range(size), repeat=2) if (row + column) % 2]
    background = rect(left, top, size * cell, size * cell, "sheet") + squares(dark, cell, "floor", left, top)
    background += rect(left, top, size * cell, size * cell, "grid-line")
    for n in range(size) if is_labelled else ():
        background += label(left - 5, top + (n + 0.5) * cell, f"Q{n + 1}", "faint row-name")
        background += label(left + (n + 0.5) * cell, 7, str(n + 1), "faint", 11)
    rows = [[Area(left + n * cell, top + row * cell, cell, cell) for n in range(size)] for row in range(size)]
    invitation = _("Tap a square to put its row’s queen there. Tap a queen to take her off.")
    return ChoiceScene(
        left + size * cell, top + size * cell, background, (), variables=list(map(_row, rows)), invitation=invitation
    )


def _row(cells: list[Area]) -> VariableDrawing:
    cell, arm = cells[0].width, round(cells[0].width / 6, 1)
    middles = [area.middle for area in cells]
    return VariableDrawing(
        [cells[0]._replace(width=cell * len(cells))],
        chosen=[placed(x, y, path(CROWN, "piece entry"), cell / 23) for x, y in middles],
        gone=[
            path(f"M{x - arm:g} {y - arm:g}l{2 * arm} {2 * arm}m0 {-2 * arm}l{-2 * arm} {2 * arm}", "struck")
            for x, y in middles
        ],
        targets=cells,
    )


KIND = Kind(("size",), RULE_KEYS, translate, "size: 4\n", has_moves=False)
