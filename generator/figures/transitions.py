"""The table of states against moves."""

from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from generator import limits
from generator.diagnostics import error
from generator.figures.shared import arguments, blanks
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.forbidden import forbidden_moves
from generator.figures.shared.paper import PRINTED_WIDTH
from generator.figures.shared.tables import Pictured, Table, Value
from generator.language import _
from generator.rules.program import State
from generator.search.space import DEAD, Space

# With more names of moves than this, most cells would be empty, so each move gets a row.
MOST_COLUMNS = 16
# States with a longer text are drawn, where they have a picture, and otherwise wrap.
LONGEST_LINE = 22
NARROWEST_BLANK = 60  # pixels


class Transition(NamedTuple):
    move: int
    name: str
    result: str | Pictured
    forbidden: bool = False


def draw(canvas: Canvas, blank: bool = False, columns: list[str] | None = None, rows: int | None = None) -> Markup:
    if blank:
        table = _exercise(canvas, columns, rows)
    elif rows is not None:
        raise error("`rows` gives the length of a blank table", help="add `blank=true`, or leave out `rows`")
    else:
        table = _filled(canvas).with_columns(columns)
    return canvas.table(table, "transitions blank" if blank else "transitions", _("Where each move leads"))


def _exercise(canvas: Canvas, columns: list[str] | None, rows: int | None) -> Table:
    """Only the start is given, and the columns come from the rules, since the rest is for the student to find."""
    context, names = canvas.context, canvas.context.fixed_move_names
    start = context.program.text(context.program.start)
    room_for_each = max(NARROWEST_BLANK, min(len(start), LONGEST_LINE) * blanks.HANDWRITING / 2)
    by_state = bool(names) and (len(columns or names) + 2) * room_for_each <= PRINTED_WIDTH
    headings = (_by_state([], [], names) if by_state else _by_move([], [])).with_columns(columns)
    if rows is None:
        space = canvas.whole_space("transitions")
        _check(space.size, limits.TABULATED_STATES, "states")
        moves_from = (_transitions(context, state, pictured=False) for state in space.states(range(space.size)))
        rows = blanks.row_count(space.size if by_state else sum(len(moves) or 1 for moves in moves_from))
    lines = blanks.lines_for(len(start), PRINTED_WIDTH / len(headings.columns))
    return replace(blanks.emptied(headings, [start, *[""] * (rows - 1)], lines), scrolls=False)


def _filled(canvas: Canvas) -> Table:
    context, space = canvas.context, canvas.whole_space("transitions")
    _check(space.size, limits.TABULATED_STATES, "states")
    states = space.states(range(space.size))
    is_long = any(len(context.program.text(state)) > LONGEST_LINE for state in states)
    pictured = is_long and context.small.scene is not None
    moves_from, count = [], 0
    for state in states:
        moves_from.append(_transitions(context, state, pictured))
        count += len(moves_from[-1])
        _check(count, limits.TABULATED_MOVES, "moves")
    heads: list[list[Value]] = [[_shown(context, state, pictured), _role(space, n)] for n, state in enumerate(states)]
    numbered_names = sorted({(move.move, move.name) for moves in moves_from for move in moves})
    names = list(dict.fromkeys(name for _move, name in numbered_names))
    table = _by_state(heads, moves_from, names) if _fits_columns(moves_from, names) else _by_move(heads, moves_from)
    table.wraps = is_long
    if any(move.forbidden for moves in moves_from for move in moves):
        table.notes.append(_("✕ marks a move that a rule forbids, with the reason."))
    return table


def _check(count: int, most: int, things: str) -> None:
    if count > most:
        message = f"this puzzle passes the limit of {most:,} {things} that `transitions` can list"
        raise error(message, help="list a smaller case of the puzzle, or use `depths()`")


def _shown(context: FigureContext, state: State, pictured: bool, after: str = "") -> str | Pictured:
    return Pictured(context.small.draw(state), after) if pictured else context.program.text(state) + after


def _transitions(context: FigureContext, state: State, pictured: bool) -> list[Transition]:
    found = []
    for name, (move, child, cost) in context.program.named_steps(state):
        price = _("cost %(cost)s", cost=context.amount(cost))
        found.append(Transition(move, name, _shown(context, child, pictured, f" ({price})" if context.priced else "")))
    for refused in forbidden_moves(context, state):
        found.append(Transition(refused.move, refused.label, f"✕ {refused.reason}", forbidden=True))
    return sorted(found)


def _role(space: Space, number: int) -> str:
    left = space.moves_left[number]
    holds = {_("start"): not number, _("goal"): not left, _("dead end"): left == DEAD}
    return _(", ").join(role for role in holds if holds[role])


def _fits_columns(moves_from: list[list[Transition]], names: list[str]) -> bool:
    """A forbidden move may share its name with another, and a cell holds only one."""
    return len(names) <= MOST_COLUMNS and all(len({move.name for move in moves}) == len(moves) for moves in moves_from)


def _by_state(heads: list[list[Value]], moves_from: list[list[Transition]], names: list[str]) -> Table:
    rows: list[list[Value]] = []
    for head, moves in zip(heads, moves_from, strict=True):
        results = {move.name: move.result for move in moves}
        rows.append([*head, *map(results.get, names)])
    notes = [_("Each cell is the position that its column’s move leads to, or a dash where the move cannot be made.")]
    return Table([_("Position"), _("Note"), *names], rows, notes=notes, scrolls=True, keys=["state", "note", *names])


def _by_move(heads: list[list[Value]], moves_from: list[list[Transition]]) -> Table:
    rows: list[list[Value]] = []
    for head, moves in zip(heads, moves_from, strict=True):
        rows += [[*head, move.name, move.result] for move in moves] or [[*head, None, None]]
    notes = [_("Each row is one move from a position.")]
    return Table(
        [_("Position"), _("Note"), _("Move"), _("Leads to")],
        rows,
        notes=notes,
        scrolls=True,
        keys=["state", "note", "move", "result"],
    )


FIGURE = Figure(
    draw, {"blank": arguments.truth, "columns": arguments.names, "rows": arguments.whole_number(1, limits.TABLE_ROWS)}
)
