"""Sokoban: push every box onto a target."""

from functools import partial

from generator import limits
from generator.diagnostics import counted
from generator.fields.field import Keys
from generator.kinds.parts.sokoban_lurd import read_lurd
from generator.kinds.readers import sokoban_levels
from generator.kinds.scenes import characters
from generator.kinds.shared.boards import DIRECTIONS, Board, Square, connected, direction_names, read_board, shifted
from generator.kinds.shared.drawing import BOARD_ROOM, Scene, Sprite, circle, path, placed, rect, squares
from generator.kinds.shared.handling import NOT_HERE, Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, ngettext, sentences
from generator.rules.lower_bound import LowerBound
from generator.rules.program import Program
from generator.rules.spec import MoveRule, Rules

CELL, DRAWN = 12, 30
METRICS = ("move", "push")
SHOW_NAMES = {
    "row": "spots[keeper][0]",
    "column": "spots[keeper][1]",
    "boxes": "[place for place, there in zip(places, box) if there == 1]",
}
LEGEND = "use `#` wall, `@` keeper, `$` box, `.` target, `*` box on a target, `+` keeper on a target, and spaces"


def translate(keys: Keys) -> PuzzleModel:
    board = read_board(keys["board"], "#@+$*. -_".__contains__, LEGEND, limits.STATE_VALUES, ragged=True)
    if board.height > 2 and "# # #" in board.rows[0] and not any(row[1::2].strip() for row in board.rows):
        raise board.error((0, 1), "each space between these cells would be floor", "write the cells side by side")
    keeper, boxes, targets = board.only("@+", "keepers"), board.where("$*"), board.where(".*+")
    if len(boxes) != len(targets) or not boxes:
        raise board.error(
            (0, 0),
            f"the board has {counted(len(boxes), 'box', 'boxes')} and {counted(len(targets), 'target')}",
            "give it as many of each, and at least one",
        )
    floor = sorted({*connected(keeper, {cell for cell, character in board if character != "#"}), *boxes, *targets})
    number = {cell: n for n, cell in enumerate(floor)}
    by_pushes = "metric" in keys and keys["metric"].choice(METRICS, "metric") == "push"
    step = MoveRule(
        "{pushes[way] if box[to] == 1 else walks[way]}",
        each=["here, way, to, beyond in steps"],
        # Before a wall, `beyond` is the box's own cell, so that the box blocks itself.
        when="keeper == here and (box[to] == 0 or box[beyond] == 0)",
        do=["box[beyond] = max(box[beyond], box[to])", "box[to] = 0", "keeper = to"],
        cost="box[to]" if by_pushes else "",
        reasons={
            _("only the keeper can move a box, by pushing it from behind"): "keeper == here",
            _("a wall is behind that box"): "beyond != to",
            _("the keeper cannot push two boxes at once"): "box[beyond] == 0",
        },
        # The keeper's step, and the same push made by dragging the box.
        gestures=(
            f"[[0 if keeper == here else {NOT_HERE}, across[way], down[way], 0], "
            f"[1 + to if box[to] == 1 else {NOT_HERE}, across[way], down[way], 1 + beyond]]"
        ),
    )
    walks = direction_names()
    pushes = [_("push %(way)s", way=way) for way in walks]
    rules = Rules(
        let={
            "walks": walks,
            "pushes": pushes,
            "spots": floor,
            "places": [f"{row + 1},{column + 1}" for row, column in floor],
            "steps": [
                [number[cell], way, number[to], number.get(shifted(to, by), number[to])]
                for cell in floor
                for way, by in enumerate(DIRECTIONS)
                if (to := shifted(cell, by)) in number
            ],
            "targets": [number[cell] for cell in targets],
            "away": [min(abs(row - r) + abs(column - c) for r, c in targets) for row, column in floor],
        },
        state={"keeper": number[keeper], "box": [int(cell in boxes) for cell in floor]},
        moves=[step],
        goal="all(box[target] == 1 for target in targets)",
        heuristics={"distance": "sum(there * far for there, far in zip(box, away))"},
        show='@ {places[keeper]} $ {[place if there == 1 else "" for place, there in zip(places, box)]}',
    )
    cornered = any(_in_corner(cell, number) for cell in board.where("$"))
    pushing = _("The keeper walks one step at a time, and can push one box but never pull.")
    return PuzzleModel(
        rules,
        description=sentences(pushing, _("A push costs 1, and walking is free.") if by_pushes else ""),
        goal_text=_("Push every box onto a target."),
        show_names=SHOW_NAMES,
        scene=lambda program: _scene(board, floor, targets),
        board=lambda program: _warehouse(board, floor, targets),
        read_moves=partial(read_lurd, walks, pushes),
        counted=lambda count: ngettext("%(num)s step", "%(num)s steps", count),
        consistent_heuristics=("distance",),
        lower_bound=lambda program: _lower_bound(program, floor, targets),
        impossible=_("A box starts in a corner that is no target, and can never be pushed out.") if cornered else "",
        handling=Handling(
            Manner.SLIDE,
            _("Drag the keeper, tap where to go, or use the arrow keys."),
            _("a wall is in the way"),
            has_walker=True,
            let={"down": [by[0] for by in DIRECTIONS], "across": [by[1] for by in DIRECTIONS]},
        ),
        assumptions=[pushing],
        observed={_("Boxes on targets at once"): "sum(box[target] for target in targets)"},
    )


def _lower_bound(program: Program, floor: list[Square], targets: list[Square]) -> LowerBound:
    """A push is a step too, so it holds under both metrics."""
    from generator.kinds.bounds.pushes import push_bound

    return push_bound(floor, targets, program.unrolled.slots_of["box"])


def _in_corner(cell: Square, floor: dict[Square, int]) -> bool:
    up, down, left, right = (shifted(cell, by) not in floor for by in DIRECTIONS)
    return (up or down) and (left or right)


def _scene(board: Board, floor: list[Square], targets: list[Square]) -> Scene:
    background = squares(board.where("#"), CELL, "wall") + squares(floor, CELL, "floor")
    background += "".join(circle((column + 0.5) * CELL, (row + 0.5) * CELL, 2.5, "exit") for row, column in targets)
    sprites = [
        Sprite(
            rect(cell[1] * CELL + 1, cell[0] * CELL + 1, CELL - 2, CELL - 2, _wood(cell, targets))
            + path(f"M{cell[1] * CELL + 2} {cell[0] * CELL + 2}l8 8m0-8l-8 8", "plank"),
            f"box[{n}] == 1",
        )
        for n, cell in enumerate(floor)
    ]
    x, y = (f"spots[keeper][{axis}] * {CELL} + {CELL // 2}" for axis in (1, 0))
    return Scene(board.width * CELL, board.height * CELL, background, [*sprites, Sprite(circle(x, y, 4.5, "walker"))])


def _wood(cell: Square, targets: list[Square]) -> str:
    return "piece c3" if cell in targets else "piece crate"


def _warehouse(board: Board, floor: list[Square], targets: list[Square]) -> Scene:
    """It is drawn in cells of `DRAWN`, and scaled to cells as large as there is room for."""
    size = max(CELL, min(DRAWN, (BOARD_ROOM - 10) // max(board.width, board.height)))
    scale, walls = size / DRAWN, board.where("#")
    mortar = "".join(f"M{c * DRAWN} {r * DRAWN}h30m-30 15h30m-22-15v15m15 0v15" for r, c in walls)
    ground = squares(floor, DRAWN, "floor") + squares(walls, DRAWN, "brick") + path(mortar, "mortar")
    for row, column in targets:
        x, y = (column + 0.5) * DRAWN, (row + 0.5) * DRAWN
        ground += circle(x, y, 8, "ring") + circle(x, y, 3.5, "exit")
    braces = path("M6 6h18v18h-18zM6 21l15-15M9 24l15-15", "brace")
    crates = [
        Sprite(
            placed(cell[1] * size, cell[0] * size, rect(2, 2, 26, 26, _wood(cell, targets), 2) + braces, scale),
            f"box[{n}] == 1",
            piece=1 + n,
        )
        for n, cell in enumerate(floor)
    ]
    left, top = (f"spots[keeper][{axis}] * {size}" for axis in (1, 0))
    keeper = Sprite(placed(left, top, placed(DRAWN / 2, 0, characters.keeper()), scale), piece=0)
    return Scene(board.width * size, board.height * size, placed(0, 0, ground, scale), [*crates, keeper], cell=size)


EXAMPLE = "board: |\n  ######\n  #    #\n  # $$ #\n  #@ ..#\n  ######\nstrategies: [bfs, astar]\n"
KIND = Kind(("board",), ("metric",), translate, EXAMPLE, sokoban_levels.READER)
