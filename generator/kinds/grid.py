"""Pieces on a board, with moves that are given as before-and-after patterns."""

from collections.abc import Mapping, Sequence
from typing import Any

from generator.diagnostics import Diagnostic, warning
from generator.fields.field import Keys
from generator.kinds.parts.grid.board import ANYTHING, EMPTY, NO_CELL, GridBoard, read_start
from generator.kinds.parts.grid.estimates import estimates, parity_forbids
from generator.kinds.parts.grid.goal import Goal, doubts, read_goal
from generator.kinds.parts.grid.moves import move_rule, place_names, trips, turns_pieces
from generator.kinds.parts.grid.patterns import Pattern, possible_pieces, read_patterns
from generator.kinds.parts.grid.placements import Placed, can_all_be_undone, placements, read_directions
from generator.kinds.parts.grid.wording import directions_in_words, goal_in_words, moves_in_words
from generator.kinds.scenes.counters import Looks, large_scene, read_looks, small_scene
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, sentences
from generator.rules.spec import Literal, MoveRule, Rules

# The evidence for “no solution” counts up to this many different pieces.
MOST_COUNTED = 4


def translate(keys: Keys) -> PuzzleModel:
    board = read_start(keys["board"])
    patterns, ways = read_patterns(keys["moves"], board), read_directions(keys.get("directions"), board)
    moves, possible = placements(patterns, board, ways), possible_pieces(patterns, board)
    goal, looks = read_goal(keys["goal"], board, possible), read_looks(keys, possible)
    turning = {each.name for each in patterns if turns_pieces([other for other in patterns if other.name == each.name])}
    tables, move_rules = _moves(moves, board, turning, looks.shown)
    heuristics, distances = estimates(goal, board, moves, possible)
    grid = f'[[cells[at] if at >= 0 else "{NO_CELL}" for at in row] for row in layout]'
    rules = Rules(
        let={"pieces": possible, "layout": board.layout, **tables, **_target(goal), **distances},
        state={"cells": board.start},
        moves=move_rules,
        goal=_goal_test(goal),
        heuristics=heuristics,
        show="{cells}" if board.layout == [list(board.numbers.values())] else f"{{{grid}}}",
    )
    assumptions = [moves_in_words(patterns, looks.shown), directions_in_words(ways, board)]
    return PuzzleModel(
        rules,
        description=sentences(*assumptions),
        goal_text=goal_in_words(goal, board, looks),
        scene=lambda program: small_scene(board, looks),
        board=lambda program: large_scene(board, looks),
        show_names={"cells": "cells", "grid": grid},
        handling=_handling(patterns, turning, board, looks),
        consistent_heuristics=list(heuristics),
        reversible=can_all_be_undone(moves),
        impossible=_parity_in_words() if parity_forbids(goal, board, moves, possible) else "",
        assumptions=assumptions,
        observed={
            _("Number of %(piece)s", piece=looks.shown[piece]): f"count(cells, {piece!r})"
            for piece in [each for each in possible if each != EMPTY][:MOST_COUNTED]
        },
        names_its_moves=True,
        warnings=_direction_warnings(keys, board, patterns),
        doubts=doubts(goal, board, patterns, possible),
        picture=_picture(board, looks),
    )


def _moves(
    moves: Sequence[Placed], board: GridBoard, turning: set[str], shown: Mapping[str, str]
) -> tuple[dict[str, Literal], list[MoveRule]]:
    """A table of places for each pattern, and the rule that goes through it."""
    tables: dict[str, Literal] = {}
    rules = []
    for number, (pattern, places) in enumerate(moves, 1):
        is_turn = pattern.name in turning
        names = place_names(Placed(pattern, places), is_turn, board.names)
        tables[f"places{number}"] = [[name, *cells] for name, cells in zip(names, places, strict=True)]
        rules.append(move_rule(pattern, f"places{number}", is_turn, shown))
    return tables, rules


def _target(goal: Goal) -> dict[str, Literal]:
    return {"target": goal.cells} if goal.cells else {}


def _goal_test(goal: Goal) -> str:
    if not goal.cells:
        return " and ".join(f"count(cells, {piece!r}) == {count}" for piece, count in goal.counts.items())
    if ANYTHING in goal.cells:
        return f'all(held == wanted for held, wanted in zip(cells, target) if wanted != "{ANYTHING}")'
    return "cells == target"


def _parity_in_words() -> str:
    return _(
        "Parity forbids it. Some cells can be marked, each for one piece, so that every move changes the number of "
        "marked pieces by an even amount. That number is odd at one end of the puzzle, and even at the other."
    )


def _handling(patterns: Sequence[Pattern], turning: set[str], board: GridBoard, looks: Looks) -> Handling:
    turns = [pattern for pattern in patterns if pattern.name in turning or not trips(pattern)]
    invitations = {
        _("Drag a piece, or tap it and then where it goes."): len(turns) < len(patterns),
        _("Tap a cell to change it."): any(len(each.changed) == 1 for each in turns),
        _("To change several cells, drag from the first to the last."): any(len(each.changed) > 1 for each in turns),
    }
    return Handling(
        Manner.PATTERN,
        sentences(*(sentence for sentence, applies in invitations.items() if applies)),
        _("no move does that"),
        let={"names": board.names, "shown": list(looks.shown.values())},
    )


def _direction_warnings(keys: Keys, board: GridBoard, patterns: Sequence[Pattern]) -> list[Diagnostic]:
    if "directions" in keys or len(board.rows) == 1 or any(pattern.height > 1 for pattern in patterns):
        return []
    help = "add `directions: all`; or `directions: right`, if that is what you mean"
    return [warning("these moves go only along the rows, as they are written", keys["moves"].place, help)]


def _picture(board: GridBoard, looks: Looks) -> dict[str, Any]:
    picture: dict[str, Any] = {"cells": "cells"}
    if board.staggered or any(-1 in row for row in board.layout):
        picture["at"] = tuple((column, -row * (1 + board.staggered)) for row, column in board.cells)
    else:
        picture["columns"] = len(board.layout[0])
    symbols = {piece: text for piece, text in looks.texts.items() if text and text != piece}
    return picture | {name: table for name, table in (("symbols", symbols), ("colours", looks.colours)) if table}


EXAMPLE = """\
board: F F _ T T
moves:
  frog slides: F _ -> _ F
  frog jumps: F T _ -> _ T F
  toad slides: _ T -> T _
  toad jumps: _ F T -> T F _
goal: T T _ F F
colours: {F: green, T: brown}
"""
KIND = Kind(("board", "moves", "goal"), ("directions", "colours", "symbols"), translate, EXAMPLE)
