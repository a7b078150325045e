"""The moves of a `grid`: before-and-after patterns, and the pieces that they can make."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from generator import limits
from generator.diagnostics import ContentError, Place, Problems, error, suggest
from generator.fields.field import Field
from generator.kinds.parts.grid.board import (
    ANYTHING,
    EMPTY,
    NO_CELL,
    GridBoard,
    Rows,
    refuse_lost_cells,
    split_rows,
)
from generator.language import _
from generator.names import KnownNames, check_spellings, is_symbol

ARROW = re.compile(r"(?P<both><[-=–—]{1,2}>|[↔⇔⟷])|[-=–—−－]{1,2}[>＞]|[→⇒⟶➔➜➡]\ufe0f?")
LISTED_MOVE = re.compile(r"(?:(?P<name>[^,;:\s][^,;:\n]{0,99}): +)?(?P<pattern>[^,;\s][^,;\n]*)")
OTHER_FIELDS = ("directions", "colours", "symbols", "strategies")
EXAMPLE = "write the cells before the move and after it, as in `F T _ -> _ T F`"


class Pattern(Struct, frozen=True):
    """Its cells are listed row by row."""

    name: str
    field: Field
    width: int
    before: tuple[str, ...]
    after: tuple[str, ...]
    # Where a `?` moves: for the cell that it goes to, the one that it comes from. Any other `?` stays as it is.
    carried: dict[int, int]

    @property
    def changed(self) -> list[int]:
        return [
            at
            for at, (old, new) in enumerate(zip(self.before, self.after, strict=True))
            if new not in (old, ANYTHING) or at in self.carried
        ]

    @property
    def height(self) -> int:
        return len(self.before) // self.width


def read_patterns(field: Field, board: GridBoard) -> list[Pattern]:
    patterns, problems, named = list[Pattern](), Problems(), list(_named(field, _("move"), board.pieces))
    if not named:
        raise field.error("`moves` has no move", f"{EXAMPLE}, after its name and a colon")
    for name, written in named:
        with problems.gather():
            patterns += _patterns(name, written, board)
    problems.raise_any()
    check_spellings({name: written.place for name, written in reversed(named)})
    _check_pieces(patterns, board)
    return patterns


def _named(field: Field, name: str, pieces: Collection[str]) -> Iterator[tuple[str, Field]]:
    """A name may have a list of patterns, and a list may do without names."""
    if isinstance(field.content, dict):
        for own_name, value in field.pairs().items():
            if own_name in OTHER_FIELDS and value.key:
                raise value.key.error(f"`{own_name}` is no move", "start its line as far left as `moves`")
            yield from _named(value, own_name, pieces)
    elif isinstance(field.content, list):
        for item in field.content:
            yield from _named(item, name, pieces)
    else:
        parts = list(LISTED_MOVE.finditer(text := field.text()))
        if parts and all(_arrows(part["pattern"], pieces) for part in parts) and (parts[1:] or parts[0]["name"]):
            yield from (
                (part["name"] or name, field.part(part["pattern"], part.start("pattern"), text)) for part in parts
            )
        else:
            yield name, field


def _arrows(text: str, pieces: Collection[str]) -> list[re.Match[str]]:
    """Where `→` is a piece, the arrow is written another way."""
    return [arrow for arrow in ARROW.finditer(text) if arrow[0] not in pieces]


def _patterns(name: str, field: Field, board: GridBoard) -> list[Pattern]:
    """With `<->` there are two."""
    refuse_lost_cells(field, board.pieces)
    text = field.text()
    arrows = _arrows(text, board.pieces)
    if len(arrows) != 1:
        problem = "more than one arrow" if arrows else "no arrow that points to the right"
        raise field.error(f"this move has {problem}", f"{EXAMPLE}; several patterns make a list")
    spans = ((0, arrows[0].start()), (arrows[0].end(), len(text)))
    before, after = (_side(field, text, *span, board) for span in spans)
    if not before or not after:
        raise field.error(f"this move has no cells {'after' if before else 'before'} its arrow", EXAMPLE)
    if len({len(row) for row in before + after}) > 1 or len(before) != len(after):
        sizes = [" + ".join(str(len(row)) for row in side) for side in (before, after)]
        cells = "cell" if sizes[0] == "1" else "cells"
        message = f"this move has {sizes[0]} {cells} before its arrow, and {sizes[1]} after it"
        raise field.error(
            message, "show the same cells on both sides, in rows of one length, with `_` for an empty one"
        )
    if len(before) > 1 and board.staggered:
        raise field.error(
            "on staggered rows, a pattern is one line of cells", "`directions: all` tries it all six ways"
        )
    first, second = (tuple(cell.text for row in side for cell in row) for side in (before, after))
    sides = [(first, second), (second, first)] if arrows[0]["both"] else [(first, second)]
    patterns = [_pattern(name, field, len(before[0]), *_spelled(*each, board.pieces)) for each in sides]
    if not patterns[0].changed:
        raise field.error("this move changes nothing", EXAMPLE)
    return patterns


def _side(field: Field, text: str, start: int, end: int, board: GridBoard) -> Rows:
    found = re.compile(r"[^/／\n]+").finditer(text, start, end)
    rows = [row for row in split_rows([field.part(row[0], row.start(), text) for row in found], board.pieces) if row]
    for cell in (cell for row in rows for cell in row if cell.text == NO_CELL):
        raise cell.where.error(
            "a move cannot name `#`, where there is no cell", "write `?` for a cell that may be anything"
        )
    return rows


def _spelled(before: Sequence[str], after: Sequence[str], pieces: Collection[str]) -> list[tuple[str, ...]]:
    """As the board spells them. But where `x` becomes `X`, they are two pieces."""
    known = KnownNames(pieces)
    return [tuple(text if is_symbol(text) else known.find(text) or text for text in side) for side in (before, after)]


def _pattern(name: str, field: Field, width: int, before: tuple[str, ...], after: tuple[str, ...]) -> Pattern:
    left, reached = ([at for at, text in enumerate(side) if text == ANYTHING] for side in (before, after))
    if set(reached) <= set(left):
        return Pattern(name, field, width, before, after, {})
    if len(left) != len(reached) or set(left) & set(reached):
        help = "name the pieces, and list a pattern for each; a `?` can move only if all of them move to other cells"
        raise field.error("it is not clear which piece each `?` after the arrow stands for", help)
    return Pattern(name, field, width, before, after, dict(zip(reached, left, strict=True)))


def possible_pieces(patterns: Sequence[Pattern], board: GridBoard) -> list[str]:
    """Those on the board, and those that moves can make of them. It has `_` if a cell can be empty."""
    possible = dict.fromkeys([ANYTHING, *board.start])
    while made := [
        text
        for pattern in patterns
        if possible.keys() >= set(pattern.before)
        for text in pattern.after
        if text not in possible
    ]:
        possible |= dict.fromkeys(made)
    return list(possible)[1:]


def _check_pieces(patterns: Sequence[Pattern], board: GridBoard) -> None:
    possible, problems = possible_pieces(patterns, board), Problems()
    for pattern in patterns:
        if text := next((text for text in pattern.before if text not in (*possible, ANYTHING)), None):
            place = pattern.field.locate(max(0, pattern.field.text().find(text)), pattern.field.text())
            problems += no_such_piece(text, place, possible).diagnostics
    problems.raise_any()
    if len(possible) > limits.PIECES + 1:
        raise patterns[0].field.error(f"these moves pass the limit of {limits.PIECES} different pieces", "use fewer")


def no_such_piece(text: str, place: Place, possible: Collection[str]) -> ContentError:
    if text == EMPTY:
        return error("no cell is ever empty", place, "on the board, write `_` or `.` for an empty cell")
    hint = suggest(text, possible)
    if any(len(piece) > 1 and text in piece for piece in possible) and not hint.startswith("did"):
        hint += "; on the board, put a space between every two cells"
    return error(f"there is no `{text}` on the board, and no move makes one", place, hint)
