"""A `grid`'s moves, directions and goal, as sentences for its readers."""

from collections.abc import Mapping, Sequence

from generator.kinds.parts.grid.board import ANYTHING, EMPTY, GridBoard
from generator.kinds.parts.grid.goal import Goal
from generator.kinds.parts.grid.patterns import Pattern
from generator.kinds.parts.grid.placements import SQUARE_WAYS, STAGGERED_WAYS
from generator.kinds.scenes.counters import Looks
from generator.kinds.shared.boards import Square
from generator.language import _, listed, ngettext, number, sentences

# So that a line never breaks inside a pattern.
TIE = "\xa0"
MOST_LISTED = 12


def moves_in_words(patterns: Sequence[Pattern], shown: Mapping[str, str]) -> str:
    by_name: dict[str, list[str]] = {}
    for pattern in patterns[:MOST_LISTED]:
        sides = (_side(side, pattern.width, shown) for side in (pattern.before, pattern.after))
        by_name.setdefault(pattern.name, []).append(f"{TIE}→ ".join(sides))
    moves = [f"{name} ({_(', ').join(each)})" for name, each in by_name.items()]
    text = _("%(some)s, and more", some=_(", ").join(moves)) if patterns[MOST_LISTED:] else listed(moves)
    return _("Moves: %(moves)s.", moves=text)


def _side(cells: Sequence[str], width: int, shown: Mapping[str, str]) -> str:
    rows = (cells[first : first + width] for first in range(0, len(cells), width))
    return f"{TIE}/{TIE}".join(TIE.join(shown.get(text, text) for text in row) for row in rows)


def directions_in_words(ways: Sequence[Square], board: GridBoard) -> str:
    known = STAGGERED_WAYS if board.staggered else SQUARE_WAYS
    if list(ways) == known["right"]:
        return _("Each is made only as it is written.")
    if len(board.rows) == 1 or set(ways) == set(known["both"]):
        return _("Each can also be made the other way round.") if ways[1:] else _("Each is made from right to left.")
    if set(ways) == set(known["all"]):
        return (
            _("Each can be made in all six directions.")
            if board.staggered
            else _("Each can be made in all four directions.")
        )
    arrows = (["↖↑↗", "← →", "↙↓↘"][down + 1][(across > 0) - (across < 0) + 1] for down, across in ways)
    return _("Each can be made in these directions: %(arrows)s.", arrows=" ".join(arrows))


def goal_in_words(goal: Goal, board: GridBoard, looks: Looks) -> str:
    if goal.counts:
        counts = [_count(piece, count, looks) for piece, count in goal.counts.items()]
        return _("Finish with exactly %(counts)s.", counts=listed(counts))
    if set(goal.cells) == {EMPTY}:
        return _("Clear the board.")
    if set(goal.cells) == {EMPTY, ANYTHING}:  # there is no piece to draw
        cells = [name for name, wanted in zip(board.names, goal.cells, strict=True) if wanted == EMPTY]
        return _("Leave %(cells)s empty.", cells=listed(cells))
    return sentences(_("Match the goal."), _("A “?” may be anything.") if ANYTHING in goal.cells else "")


def _count(piece: str, count: int, looks: Looks) -> str:
    if piece == EMPTY:
        return ngettext("%(num)s empty cell", "%(num)s empty cells", count)
    if len(looks.texts.keys() - {EMPTY}) == 1:
        return ngettext("%(num)s piece", "%(num)s pieces", count)
    return f"{number(count)}{TIE}×{TIE}{looks.shown[piece]}"
