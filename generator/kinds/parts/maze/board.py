"""Reads a maze's board, its legend and its two ends."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from generator import limits
from generator.fields.field import Field, Keys
from generator.kinds.shared.boards import SPACED_ROW, Board, Square, check_rectangular, read_board
from generator.numerals import plain_digits

USUAL = {"wall": "#", "floor": ". ", "start": "Ss", "goal": "Gg"}
USUAL_HELP = "use `#` for a wall, `.` for floor, `S`, `G`, or a digit for a cost; or add a `legend`"
DIGITS = "0123456789"
CELL = re.compile(r"[(\[]?\s*(\d{1,9})\s*[,、\s]\s*(\d{1,9})\s*[)\]]?")
CELL_HELP = "write it as `row, column`, counting from 1 at the top left"


class Maze(NamedTuple):
    board: Board  # in the usual characters
    start: Square
    goals: list[Square]


def read_maze(keys: Keys) -> Maze:
    legend = _legend(keys)
    board = _board(keys, legend)
    marks = {role: "".join(sign for sign, its in legend.items() if its == role) for role in ("start", "goal")}
    usual = str.maketrans({sign: USUAL[role][0] for sign, role in legend.items()})
    plain = replace(board, rows=[row.translate(usual) for row in board.rows])
    start = _cell(keys["start"], plain) if "start" in keys else board.only(marks["start"] or "S", "starts")
    goals = _goals(keys["goal"], plain) if "goal" in keys else plain.where("G")
    if "tour" in keys:
        if goals:
            message, help = "a tour has no goal cell: it ends when every cell is entered", "remove this, or `tour`"
            raise keys["goal"].error(message, help) if "goal" in keys else board.error(goals[0], message, help)
    elif not 0 < len(goals) <= limits.PIECES:
        message = f"the board has {len(goals) or 'no'} goals"
        help = f"mark from 1 to the limit of {limits.PIECES} cells with `{(marks['goal'] or 'G')[0]}`, or give `goal`"
        raise keys["goal"].error(message, help) if "goal" in keys else board.error((0, 0), message, help)
    return Maze(plain, start, goals)


def _legend(keys: Keys) -> dict[str, str]:
    """Each character's role. A role that the legend leaves out keeps those of its characters that are free."""
    usual = USUAL | {role: _signs(field) for role, field in keys.pairs("file_legend").items()}
    given = keys["legend"].known_keys(USUAL) if "legend" in keys else Keys()
    roles: dict[str, str] = {}
    for role, field in given.items():
        for sign in _signs(field):
            if roles.setdefault(sign, role) != role:
                raise field.error(f"`{sign}` is both `{roles[sign]}` and `{role}`", "give each character one meaning")
    return {sign: role for role, signs in usual.items() if role not in given for sign in signs} | roles


def _signs(field: Field) -> str:
    items = field.content if isinstance(field.content, list) else [field]
    if any(not isinstance(item.content, str) or not item.content for item in items):
        raise field.error("this needs one or more characters", 'put them in quotes, as in `wall: "#"` or `floor: " "`')
    return unicodedata.normalize("NFKC", "".join(str(item.content) for item in items))


def _board(keys: Keys, legend: dict[str, str]) -> Board:
    field = keys["board"]
    given = [*keys.pairs("file_legend").values(), *keys.pairs("legend").values()]
    rows = [str(row.content) for row in field.rows()]
    spaced = [row for row in rows if SPACED_ROW.fullmatch(row)]
    help = "add it to `legend`, as a `wall`, `floor`, `start` or `goal`" if given else USUAL_HELP
    space_is_a_cell = any(" " in _signs(signs) for signs in given) or len(spaced) < len(rows)
    board = read_board(
        field, lambda sign: sign in legend or sign in DIGITS, help, limits.BOARD_CELLS, ragged=space_is_a_cell
    )
    text = "".join(board.rows)
    if " " in text and not given and 2 * len(spaced) > len(rows) and "." in text:
        odd = next(number for number, row in enumerate(rows) if not SPACED_ROW.fullmatch(row))
        raise board.error((odd, 0), "the other rows have a space between their cells", "space this row in the same way")
    if " " in text and text.count(" ") >= sum(text.count(sign) for sign, role in legend.items() if role == "floor") / 2:
        _refuse_empty_lines(field, board)
        # Editors drop the spaces that end a line.
        board = replace(board, rows=[row.ljust(board.width) for row in board.rows]) if board.height > 1 else board
    check_rectangular(board.rows, board.fields)
    return board


def _refuse_empty_lines(field: Field, board: Board) -> None:
    if field.style != "|" and not field.source.path:
        return
    for above, below in pairwise(board.fields):
        if below.start[0] > above.start[0] + 1:
            help = "remove it, or write a floor character such as `.` in it"
            raise replace(above, start=(above.start[0] + 1, 0)).error("this empty line could be a row of floor", help)


def _goals(field: Field, board: Board) -> list[Square]:
    items = field.content if isinstance(field.content, list) else []
    is_several = items and all(not item.is_numeral or "," in item.text() for item in items)
    return list(dict.fromkeys(_cell(item, board) for item in (items if is_several else [field])))


def _cell(field: Field, board: Board) -> Square:
    written = ", ".join(item.text() for item in field.content) if isinstance(field.content, list) else field.text()
    if not (found := CELL.fullmatch(plain_digits(unicodedata.normalize("NFKC", written)))):
        raise field.error(f"`{written}` is not a cell", f"{CELL_HELP}; list several goals as `[[1, 2], [3, 4]]`")
    row, column = int(found[1]), int(found[2])
    if not (1 <= row <= board.height and 1 <= column <= board.width):
        message = f"row {row}, column {column} is off this board of {board.height} rows and {board.width} columns"
        raise field.error(message, CELL_HELP)
    if board.rows[row - 1][column - 1] == "#":
        raise field.error(f"row {row}, column {column} is a wall", CELL_HELP)
    return row - 1, column - 1
