"""Sliding tiles with one blank, on a board of any shape."""

import re
from itertools import combinations
from math import factorial, isqrt

from generator.fields.field import Field, Keys
from generator.kinds.parts.tiles.groups import pattern_views
from generator.kinds.parts.tiles.heuristics import tile_heuristics
from generator.kinds.readers import tile_boards
from generator.kinds.shared.boards import DIRECTIONS, check_rectangular, direction_names
from generator.kinds.shared.colours import Paint, looked_up, named_colour, paint_tables
from generator.kinds.shared.drawing import RIM, Scene, Sprite, label, raised, rect, tray, widest
from generator.kinds.shared.handling import NOT_HERE, Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.kinds.shared.pieces import Pieces, label_of, number_pieces
from generator.language import _
from generator.rules.lower_bound import LowerBound
from generator.rules.spec import MoveRule, Rules

BLANKS = ("_", "0")
BRACKETED_ROW = re.compile(r"""[(\[]([^()\[\]'"]+)[)\]]""")


def translate(keys: Keys) -> PuzzleModel:
    start, columns = _read(keys["start"])
    goal, goal_columns = _read(keys["goal"], columns) if "goal" in keys else (None, columns)
    if goal_columns != columns:
        raise keys["goal"].error(
            f"the goal has {goal_columns} columns, and the start has {columns}", "give both one shape"
        )
    pieces = number_pieces(keys, start, goal, BLANKS)
    size, rows = len(start), len(start) // columns

    def apart(a: int, b: int) -> int:
        return abs(a // columns - b // columns) + abs(a % columns - b % columns)

    slide = MoveRule(
        "{way}",
        each=[
            f"r, c in product(range({rows}), range({columns}))",
            f"way, dr, dc in ways if 0 <= r + dr < {rows} and 0 <= c + dc < {columns}",
            f"here, there in [[r * {columns} + c, (r + dr) * {columns} + c + dc]]",
        ],
        when="blank == here",
        do=["board[here], board[there], blank = board[there], 0, there"],
        gestures=f"[[there if blank == here else {NOT_HERE}, -dc, -dr, here]]",
    )
    rules = Rules(
        let={
            **pieces.let,
            "ways": [[name, *by] for name, by in zip(direction_names(), DIRECTIONS, strict=True)],
            "away": [[tile and apart(at, pieces.goal.index(tile)) for tile in range(size)] for at in range(size)],
        },
        state={"board": pieces.start, "blank": pieces.start.index(0)},
        moves=[slide],
        goal=f"blank == {pieces.goal.index(0)} and board == target",
        heuristics={
            "manhattan": f"sum(away[at][board[at]] for at in range({size}))",
            "misplaced": "sum(tile != wanted for tile, wanted in zip(board, target) if wanted != 0)",
        },
        computed_heuristics=tile_heuristics(pieces.goal, columns),
        show=f"{{[[labels[tile] for tile in board[at:at + {columns}]] for at in range(0, {size}, {columns})]}}",
    )
    goal_rows = [pieces.goal[first : first + columns] for first in range(0, size, columns)]
    goal_board = " / ".join(" ".join(pieces.labels[tile] for tile in row) for row in goal_rows)
    impossible = _parity_proof(pieces, apart(pieces.start.index(0), pieces.goal.index(0)))
    return PuzzleModel(
        rules,
        description=_("A move slides a tile into the blank, and is named for the way that the blank goes."),
        goal_text=_("Bring every tile to its place."),
        show_names={
            "grid": f"[[labels[tile] for tile in board[at:at + {columns}]] for at in range(0, {size}, {columns})]",
            "tiles": f"[board[at:at + {columns}] for at in range(0, {size}, {columns})]",
            "goal": f"[target[at:at + {columns}] for at in range(0, {size}, {columns})]",
        },
        scene=lambda program: _scene(pieces, columns, on_tray=False),
        board=lambda program: _scene(pieces, columns, on_tray=True),
        consistent_heuristics=("manhattan", "misplaced", "linear_conflict", "patterns"),
        lower_bound=lambda program: _lower_bound(pieces.goal, columns),
        fewest_states=factorial(size) // 2 if min(rows, columns) > 1 else size,
        reversible=True,
        impossible=impossible,
        possible=_parity_suffices() if min(rows, columns) > 1 and not impossible else "",
        handling=Handling(
            Manner.SLIDE,
            _("Slide or tap a tile that is next to the blank."),
            _("a tile can only slide into the blank, from next to it"),
            one_tap=True,
            move_wording=_("blank %(way)s", way="{move}"),
        ),
        assumptions=[_("The goal is %(goal)s.", goal=goal_board)],
        picture={"cells": "[labels[tile] for tile in board]", "columns": columns, "symbols": {"_": ""}},
    )


def _lower_bound(goal: list[int], columns: int) -> LowerBound:
    from generator.kinds.bounds.tile_patterns import pattern_bound

    return pattern_bound(pattern_views(goal, columns), len(goal) // columns, columns)


def _read(field: Field, known_columns: int = 0) -> tuple[list[Field], int]:
    lines = _bracketed_rows(field) or field.rows()
    if isinstance(field.content, list) and all(isinstance(row.content, str) and len(row.items()) == 1 for row in lines):
        one_each = any(label_of(row) in BLANKS for row in lines)
        rows = [lines] if one_each else [row.items(characters=True) for row in lines]
    else:
        spaced = any(len(row.items()) > 1 for row in lines)
        rows = [row.items(characters=not spaced) for row in lines]
    check_rectangular(rows, lines)
    tiles = [tile for row in rows for tile in row]
    columns = len(rows[0]) if rows else 0
    if len(rows) == 1:
        columns = known_columns or isqrt(len(tiles))
        if not known_columns and columns**2 != len(tiles):
            raise field.error(f"{len(tiles)} cells on one line do not fill a square", "separate the rows with `/`")
    seen = set()
    for tile in tiles:
        name = "_" if label_of(tile) in BLANKS else label_of(tile)
        if name in seen:
            raise tile.error(
                "there are two blanks" if name == "_" else f"the tile `{name}` is here twice", "each tile appears once"
            )
        seen.add(name)
    if "_" not in seen:
        raise field.error("this board has no blank", "mark one cell with `_` or `0`")
    return tiles, columns


def _bracketed_rows(field: Field) -> list[Field]:
    """The rows of `(1, 2), (3, 0)`, or of a matrix as a program prints it."""
    is_one_text = isinstance(field.content, str) or (field.style == "flow" and field.start[0] == field.end[0])
    if not is_one_text or field.is_blank or field.comment():
        return []
    text = field.text()
    rows = list(BRACKETED_ROW.finditer(text))
    if len(rows) < 2 or re.search(r"[^()\[\],\s]", BRACKETED_ROW.sub("", text)):
        return []
    return [field.part(row[1], row.start(1), text) for row in rows]


def _parity_proof(pieces: Pieces, blank_distance: int) -> str:
    places = [pieces.goal.index(tile) for tile in pieces.start]
    if (sum(a > b for a, b in combinations(places, 2)) + blank_distance) % 2 == 0:
        return ""
    return _(
        "Parity forbids it. Each move exchanges the blank with one tile and takes the blank one step, so the exchanges "
        "and the steps that remain are always both even or both odd in a solvable position. "
        "Here one is even and the other odd."
    )


def _parity_suffices() -> str:
    return _("Parity allows it, and with at least two rows and two columns that is known to be enough.")


def _scene(pieces: Pieces, columns: int, on_tray: bool) -> Scene:
    """A tile that is at home is green, unless the tiles are called after colours."""
    count, sprites = len(pieces.start), []
    paints = pieces.paints if any(map(named_colour, pieces.labels)) else []
    cell, margin = widest(pieces.labels, 18) + (8 if on_tray else 0), RIM if on_tray else 1
    for at in range(count):
        x, y = margin + at % columns * cell, margin + at // columns * cell
        by_place = Paint(f"piece c{{3 if board[{at}] == target[{at}] else 1}}", fill="")
        tone, fill, ink = looked_up(paints, f"board[{at}]") if paints else by_place
        if on_tray:
            tile = raised(x + 0.75, y + 0.75, cell - 1.5, cell - 1.5, tone, 3, fill=fill)
        else:
            tile = rect(x + 1, y + 1, cell - 2, cell - 2, tone, 2.5, fill)
        name = label(x + cell / 2, y + cell / 2 - (0.75 if on_tray else 0), f"{{labels[board[{at}]]}}", ink)
        sprites.append(Sprite(tile + name, f"board[{at}] != 0", piece=at))
    width, height = columns * cell + 2 * margin, count // columns * cell + 2 * margin
    background = tray(0, 0, width, height) if on_tray else rect(0, 0, width, height, "floor", 4)
    return Scene(width, height, background, sprites, paint_tables(paints), cell=cell)


KIND = Kind(
    ("start",), ("goal",), translate, "start: |\n  4 1 2\n  5 3 _\nstrategies: [bfs, dfs, astar]\n", tile_boards.READER
)
