"""Sliding blocks of any shape, as in Klotski."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from generator import limits
from generator.fields.field import Keys
from generator.kinds.shared.boards import DIRECTIONS, Board, Square, area, column_name, connected, read_board, shifted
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
from generator.kinds.shared.handling import NOT_HERE, Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, listed
from generator.rules.spec import Literal, MoveRule, Rules

CELL, MARGIN = 16, 14
EMPTY, WALL = 0, 1
CROWDED = 4
WAY_IS_FREE = "all(cells[cell] == 0 for cell in needs)"
LEGEND = "use a letter for each piece, `.` for an empty cell and `#` for a wall"
# A lower bound on the moves that take a piece so many rows and columns.
FEWEST_MOVES: dict[str, Callable[[int, int], int]] = {
    "slide": lambda rows, columns: bool(rows) + bool(columns),
    "step": lambda rows, columns: rows + columns,
    "piece": lambda rows, columns: int(bool(rows or columns)),
}


@dataclass
class Family:
    """Pieces that can stand in for each other. In the state, their cells hold `code`, `code + 1`… in reading order."""

    letter: str
    shape: list[Square]  # from its first cell
    code: int
    spots: list[Square]  # where that cell can be
    target: Square | None
    pieces: int = 0

    def cover(self, spot: Square) -> list[Square]:
        return [shifted(spot, offset) for offset in self.shape]


def translate(keys: Keys) -> PuzzleModel:
    board, goal = (
        read_board(keys[name], lambda cell: cell.isalnum() or cell in ".#", LEGEND, limits.PIECE_BOARD_CELLS)
        for name in ("board", "goal")
    )
    if not board.where("."):
        raise board.error((0, 0), "the board has no empty cell, so nothing could move", LEGEND)
    metric = keys.choice("metric", FEWEST_MOVES)
    families, cells = _families(board, _targets(board, goal))
    grid = _Grid(board, len(board.where(".")))
    let: dict[str, Literal] = {"letters": [".", "#", *(family.letter for family in families for _cell in family.shape)]}
    define: dict[str, str] = {}
    moves = [_moves(grid, family, metric, let, define, number) for number, family in enumerate(families, 1)]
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
        scene=lambda program: _scene(grid, families),
        board=lambda program: _tray(grid, families),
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


@dataclass
class _Grid:
    board: Board
    empty_cells: int

    def number(self, cell: Square) -> int:
        return cell[0] * self.board.width + cell[1]

    def numbers(self, cells: list[Square]) -> list[int]:
        return [self.number(cell) for cell in cells]

    def name(self, cell: Square) -> str:
        return f"{column_name(cell[1])}{cell[0] + 1}"


def _shape(cells: list[Square]) -> list[Square]:
    return [shifted(cell, cells[0], -1) for cell in cells]


def _targets(board: Board, goal: Board) -> dict[str, Square]:
    if (goal.height, goal.width) != (board.height, board.width):
        raise goal.error(
            (0, 0), "the goal is not the size of the board", f"give it {board.height} rows of {board.width}"
        )
    pieces, wanted, walls = board.pieces(".#"), goal.pieces(".#"), set(board.where("#"))
    if not wanted:
        raise goal.error((0, 0), "the goal shows no piece", "draw the pieces that matter, where they must end")
    for letter, cells in wanted.items():
        if letter not in pieces:
            raise goal.error(cells[0], f"the board has no piece `{letter}`", "use the board's letters")
        if _shape(cells) != _shape(pieces[letter]) or walls.intersection(cells):
            raise goal.error(cells[0], f"`{letter}` cannot lie like this", "keep its shape, and keep it off the walls")
    if moved := set(goal.where("#")) - walls:
        raise goal.error(min(moved), "the board has no wall here", "walls stay where they are")
    return {letter: cells[0] for letter, cells in wanted.items()}


def _families(board: Board, targets: dict[str, Square]) -> tuple[list[Family], list[int]]:
    floor = dict.fromkeys(cell for cell, character in board if character != "#")
    codes = {cell: EMPTY if cell in floor else WALL for cell, _character in board}
    families: list[Family] = []
    for letter, cells in board.pieces(".#").items():
        if apart := set(cells) - set(connected(cells[0], set(cells))):
            raise board.error(min(apart), f"`{letter}` is in two parts", "give each piece its own letter")
        shape = _shape(cells)
        family = next(
            (each for each in families if each.shape == shape and not each.target and letter not in targets), None
        )
        if family is None:
            spots = [spot for spot in floor if all(shifted(spot, offset) in floor for offset in shape)]
            family = Family(letter, shape, 2 + sum(len(each.shape) for each in families), spots, targets.get(letter))
            families.append(family)
        family.pieces += 1
        codes.update({cell: family.code + part for part, cell in enumerate(cells)})
    return families, list(codes.values())


def _journeys(grid: _Grid, family: Family, metric: str) -> Iterator[tuple[Square, Square, list[Square]]]:
    """Each origin and destination, with the cells that must be empty."""
    spots = set(family.spots)
    for origin in family.spots:
        own = family.cover(origin)
        if metric == "piece":
            # Every step onto a new spot takes at least one more of the empty cells.
            for spot, steps in connected(origin, spots).items():
                if 0 < steps <= grid.empty_cells:
                    entered = [cell for cell in family.cover(spot) if cell not in own]
                    if len(entered) <= grid.empty_cells:
                        yield origin, spot, entered
            continue
        for way in DIRECTIONS:
            swept, spot = list[Square](), shifted(origin, way)
            while spot in spots:
                entered = [cell for cell in family.cover(spot) if cell not in own and cell not in swept]
                if len(swept := swept + entered) > grid.empty_cells:
                    break
                yield origin, spot, swept
                if metric == "step":
                    break
                spot = shifted(spot, way)


def _moves(
    grid: _Grid, family: Family, metric: str, let: dict[str, Literal], define: dict[str, str], number: int
) -> MoveRule:
    journeys, parts = list(_journeys(grid, family, metric)), range(len(family.shape))
    let[f"slides{number}"] = [
        [
            f"{family.letter} {grid.name(origin)} → {grid.name(spot)}",
            *(grid.numbers(cells) for cells in (family.cover(origin), family.cover(spot), needed)),
            shifted(spot, origin, -1),
        ]
        for origin, spot, needed in journeys
    ]
    free = WAY_IS_FREE
    if metric == "piece":
        # With few empty cells each origin has few spots around it. With many, one flood for each piece is smaller.
        crowded = grid.empty_cells <= CROWDED
        free = (_flood_each_origin if crowded else _flood_each_piece)(grid, family, number, let, define)
    return MoveRule(
        "{label}",
        each=[f"n, (label, old, new, needs, by) in enumerate(slides{number})"],
        when=f"cells[old[0]] == {family.code} and {free}",
        do=[
            " = ".join(f"cells[old[{part}]]" for part in parts) + " = 0",
            ", ".join(f"cells[new[{part}]]" for part in parts)
            + " = "
            + ", ".join(str(family.code + part) for part in parts),
        ],
        gestures=f"[[old[0] if cells[old[0]] == {family.code} else {NOT_HERE}, by[1], by[0], new[0]]]",
    )


def _flood(name: str, fits: str, seeds: str, links: str, rounds: int, define: dict[str, str]) -> str:
    """A spot is reached if the piece fits there, and it is a seed or lies next to a spot reached a round earlier."""
    further = "false"
    for steps in range(max(1, rounds)):
        define[f"{name}_{steps}"] = (
            f"[fit and (seed or {further}) for fit, seed, near in zip({fits}, {seeds}, {links})]"
        )
        further = f"any({name}_{steps}[n] for n in near)"
    return f"{name}_{steps}"


def _flood_each_origin(
    grid: _Grid, family: Family, number: int, let: dict[str, Literal], define: dict[str, str]
) -> str:
    positions = {journey[:2]: n for n, journey in enumerate(_journeys(grid, family, "piece"))}
    around = [[(origin, shifted(spot, way)) for way in DIRECTIONS] for origin, spot in positions]
    let[f"beside{number}"] = [any(origin == spot for origin, spot in pairs) for pairs in around]
    let[f"links{number}"] = [[positions[pair] for pair in pairs if pair in positions] for pairs in around]
    define[f"fits{number}"] = f"[{WAY_IS_FREE} for _, _, _, needs, _ in slides{number}]"
    return (
        _flood(f"reach{number}", f"fits{number}", f"beside{number}", f"links{number}", grid.empty_cells, define) + "[n]"
    )


def _flood_each_piece(grid: _Grid, family: Family, number: int, let: dict[str, Literal], define: dict[str, str]) -> str:
    spots, firsts = family.spots, f"firsts{number}"
    let[firsts] = grid.numbers(spots)
    let[f"spot{number}"] = [spots.index(cell) if cell in spots else 0 for cell, _ in grid.board]
    let[f"covers{number}"] = covers = [grid.numbers(family.cover(spot)) for spot in spots]
    let[f"under{number}"] = [
        [n for n, cover in enumerate(covers) if grid.number(cell) in cover] for cell, _ in grid.board
    ]
    let[f"links{number}"] = [
        [spots.index(near) for way in DIRECTIONS if (near := shifted(spot, way)) in spots] for spot in spots
    ]
    define[f"stands{number}"] = f"[cells[first] == {family.code} for first in {firsts}]"
    reaches = []
    for twin in range(family.pieces):
        here, room, fits = (f"{name}{number}_{twin}" for name in ("here", "room", "fits"))
        define[here] = f"[yes and sum(stands{number}[:n]) == {twin} for n, yes in enumerate(stands{number})]"
        define[room] = f"[code == 0 or any({here}[n] for n in over) for code, over in zip(cells, under{number})]"
        define[fits] = f"[all({room}[cell] for cell in cover) for cover in covers{number}]"
        reach = _flood(
            f"reach{number}_{twin}", fits, here, f"links{number}", min(grid.empty_cells + 1, len(spots)), define
        )
        reaches.append(f"{here}[spot{number}[old[0]]] and {reach}[spot{number}[new[0]]]")
    return f"({' or '.join(reaches)})"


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


def _pieces(grid: _Grid, families: list[Family], corner: int, edge: float = 0, size: float = FONT_SIZE) -> list[Sprite]:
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


def _scene(grid: _Grid, families: list[Family]) -> Scene:
    width, height = grid.board.width * CELL + 2, grid.board.height * CELL + 2
    background = rect(0, 0, width, height, "floor", 3) + _walls_and_targets(grid.board, families, 1)
    return Scene(width, height, background, _pieces(grid, families, 1))


def _tray(grid: _Grid, families: list[Family]) -> Scene:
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


EXAMPLE = "board: |\n  AABC\n  AADE\n  FG..\ngoal: |\n  ....\n  ..AA\n  ..AA\nstrategies: [bfs, astar]\n"
KIND = Kind(("board", "goal"), ("metric",), translate, EXAMPLE)
