"""The table of states against moves."""

from typing import NamedTuple

from markupsafe import Markup

from generator import limits
from generator.diagnostics import error
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.forbidden import forbidden_moves
from generator.figures.shared.tables import Table, Value
from generator.language import _
from generator.rules.program import State
from generator.search.space import DEAD, Space

# With more names of moves than this, most cells would be empty, so each move gets a row.
MOST_COLUMNS = 16


class Transition(NamedTuple):
    move: int
    name: str
    result: str
    forbidden: bool = False


def draw(canvas: Canvas) -> Markup:
    context, space = canvas.context, canvas.whole_space("transitions")
    _check(space.size, limits.TABULATED_STATES, "states")
    moves_from, count = [], 0
    states = space.states(range(space.size))
    for state in states:
        moves_from.append(_transitions(context, state))
        count += len(moves_from[-1])
        _check(count, limits.TABULATED_MOVES, "moves")
    heads = [[context.program.text(state), _role(space, number)] for number, state in enumerate(states)]
    names = list(dict.fromkeys(move.name for move in sorted(move for moves in moves_from for move in moves)))
    table = _by_state(heads, moves_from, names) if len(names) <= MOST_COLUMNS else _by_move(heads, moves_from)
    return canvas.table(table, "transitions", _("Where each move leads"))


def _check(count: int, most: int, things: str) -> None:
    if count > most:
        message = f"this puzzle passes the limit of {most:,} {things} that `transitions` can list"
        raise error(message, help="list a smaller case of the puzzle, or use `depths()`")


def _transitions(context: FigureContext, state: State) -> list[Transition]:
    program = context.program
    found = []
    for name, (move, child, cost) in program.named_steps(state):
        price = f" ({_('cost %(cost)s', cost=context.amount(cost))})" if context.priced else ""
        found.append(Transition(move, name, program.text(child) + price))
    for refused in forbidden_moves(context, state):
        found.append(Transition(refused.move, refused.label, f"✕ {refused.reason}", forbidden=True))
    return sorted(found)


def _role(space: Space, number: int) -> str:
    left = space.moves_left[number]
    holds = {_("start"): not number, _("goal"): not left, _("dead end"): left == DEAD}
    return _(", ").join(role for role in holds if holds[role])


def _by_state(heads: list[list[str]], moves_from: list[list[Transition]], names: list[str]) -> Table:
    rows: list[list[Value]] = []
    for head, moves in zip(heads, moves_from, strict=True):
        # A forbidden move may share its name with another.
        results = ["; ".join(move.result for move in moves if move.name == name) for name in names]
        rows.append([*head, *(result or None for result in results)])
    notes = [_("Each cell is the position that its column’s move leads to, or a dash where the move cannot be made.")]
    return Table([_("Position"), _("Note"), *names], rows, notes=notes + _about_crosses(moves_from), scrolls=True)


def _by_move(heads: list[list[str]], moves_from: list[list[Transition]]) -> Table:
    rows: list[list[Value]] = []
    for head, moves in zip(heads, moves_from, strict=True):
        rows += [[*head, move.name, move.result] for move in moves] or [[*head, None, None]]
    notes = [_("Each row is one move from a position."), *_about_crosses(moves_from)]
    return Table([_("Position"), _("Note"), _("Move"), _("Leads to")], rows, notes=notes, scrolls=True)


def _about_crosses(moves_from: list[list[Transition]]) -> list[str]:
    if any(move.forbidden for moves in moves_from for move in moves):
        return [_("✕ marks a move that a rule forbids, with the reason.")]
    return []


FIGURE = Figure(draw)
