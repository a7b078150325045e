"""A pattern as a move of the rule language: its name at each place, its gestures, and why it may be refused."""

from collections import Counter
from collections.abc import Mapping, Sequence

from generator.kinds.parts.grid.board import ANYTHING, EMPTY
from generator.kinds.parts.grid.patterns import Pattern
from generator.kinds.parts.grid.placements import Placed
from generator.language import _
from generator.rules.spec import MoveRule, verbatim

Trip = tuple[int, int]  # the cell of a pattern that a piece leaves, and the one that it goes to


def trips(pattern: Pattern) -> list[Trip]:
    """The ways to see the move as carrying a piece, the plainest first. A move that only turns pieces has none."""
    before, after, changed = pattern.before, pattern.after, pattern.changed
    if pattern.carried:
        return [(start, end) for end, start in pattern.carried.items()]
    filled, emptied = ([at for at in changed if side[at] == EMPTY] for side in (before, after))
    if not (filled and emptied) and sorted(before) != sorted(after):
        # One that leaves a trail, as in `K _ -> x K`.
        trails = [(start, end) for end in filled for start in changed if before[start] == after[end]]
        return trails or _captures(pattern)
    found = []
    for end in (at for at in changed if after[at] != EMPTY):
        starts = [at for at in changed if before[at] == after[end]] or emptied
        found.append((max(starts, key=lambda start: _apart(pattern, start, end)), end))
    return sorted(found, key=lambda trip: trip[0] not in emptied) + _shoves(pattern)


def _captures(pattern: Pattern) -> list[Trip]:
    """One piece lands on another, as in `K p -> _ K` and `2 2 -> _ 4`."""
    changed = pattern.changed
    starts = [at for at in changed if pattern.after[at] == EMPTY]
    ends = [at for at in changed if at not in starts]
    return [(start, ends[0]) for start in starts] if len(ends) == 1 else []


def _shoves(pattern: Pattern) -> list[Trip]:
    """In `A A _ -> _ A A`, either piece may be pushed along."""
    before, after = pattern.before, pattern.after
    if pattern.height == 1 and before[-1] == after[0] == EMPTY and before[:-1] == after[1:]:
        return [(at, at + 1) for at in range(len(before) - 1) if before[at] != EMPTY]
    if pattern.height == 1 and before[0] == after[-1] == EMPTY and before[1:] == after[:-1]:
        return [(at, at - 1) for at in range(1, len(before)) if before[at] != EMPTY]
    return []


def _apart(pattern: Pattern, first: int, second: int) -> int:
    return sum(abs(a - b) for a, b in zip(divmod(first, pattern.width), divmod(second, pattern.width), strict=True))


def turns_pieces(patterns: Sequence[Pattern]) -> bool:
    """Of the patterns that share a name. Among flips of two coins, `H T -> T H` is a flip too."""
    return not all(map(trips, patterns)) and all(EMPTY not in (*each.before, *each.after) for each in patterns)


def move_rule(pattern: Pattern, table: str, is_turn: bool, shown: Mapping[str, str]) -> MoveRule:
    """`table` has a row for each place: its name, and its cells. `shown` is what a reader calls each piece."""
    cells = [f"cell{at + 1}" for at in range(len(pattern.before))]
    ways = [] if is_turn else list(dict.fromkeys(trips(pattern)))
    tests = [
        f"cells[{cells[at]}] != {EMPTY!r}" if text == ANYTHING else f"cells[{cells[at]}] == {text!r}"
        for at, text in enumerate(pattern.before)
        if text != ANYTHING or at in pattern.carried.values()
    ]
    values = [
        f"cells[{cells[pattern.carried[at]]}]" if at in pattern.carried else repr(pattern.after[at])
        for at in pattern.changed
    ]
    gestures = [(ends[0], *ends) for ends in ways or _touches(pattern)]
    return MoveRule(
        verbatim(pattern.name) + " {where}",
        each=[f"where, {', '.join(cells)} in {table}"],
        when=" and ".join(tests),
        do=[f"{', '.join(f'cells[{cells[at]}]' for at in pattern.changed)} = {', '.join(values)}"],
        reasons=_reasons(pattern, cells, ways[0] if ways else None, shown),
        gestures="[" + ", ".join(f"[{', '.join(cells[at] for at in each)}]" for each in gestures) + "]",
    )


def _touches(pattern: Pattern) -> list[tuple[int, ...]]:
    """A stroke from one end of the changed cells to the other, or where they have a middle, a tap on that."""
    changed = pattern.changed
    strokes: list[tuple[int, ...]] = [(changed[0], changed[-1]), (changed[-1], changed[0])] if changed[1:] else []
    return [*strokes, (changed[len(changed) // 2],)] if len(changed) % 2 else strokes


def place_names(move: Placed, is_turn: bool, names: Sequence[str]) -> list[str]:
    pattern, places = move
    if not is_turn and (ways := trips(pattern)):
        labels = [" → ".join(names[cells[at]] for at in ways[0]) for cells in places]
    else:
        spans = [[cells[at] for at in pattern.changed] for cells in places]
        # A pattern that fits the same cells both ways round is named from its own first cell.
        are_distinct = len(set(map(frozenset, spans))) == len(spans)
        labels = [_span(sorted(cells) if are_distinct else cells, names) for cells in spans]
    counts = Counter(labels)
    # Such as a piece that is turned over beside another, which may lie on either side of it.
    return [
        label if counts[label] == 1 else f"{label} ({_span(cells, names)})"
        for label, cells in zip(labels, places, strict=True)
    ]


def _span(cells: Sequence[int], names: Sequence[str]) -> str:
    return "–".join(names[cell] for cell in dict.fromkeys([cells[0], cells[-1]]))


def _reasons(pattern: Pattern, cells: Sequence[str], trip: Trip | None, shown: Mapping[str, str]) -> dict[str, str]:
    """The piece in hand is tested first and where it lands next, so the refusal speaks of what the reader did."""
    reasons = {}
    for at in dict.fromkeys([*(trip or ()), *range(len(cells))]):
        held, cell, wanted = f"cells[{cells[at]}]", f"{{names[{cells[at]}]}}", pattern.before[at]
        if wanted == EMPTY:
            reasons[_("%(cell)s is not empty", cell=cell)] = f"{held} == {EMPTY!r}"
        elif wanted != ANYTHING or at in pattern.carried.values():
            reasons[_("there is no piece on %(cell)s", cell=cell)] = f"{held} != {EMPTY!r}"
        if wanted in (EMPTY, ANYTHING):
            continue
        if trip and at == trip[0]:
            in_hand = f"{{shown[index(pieces, {held})]}}"
            reason = _("%(piece)s cannot move like that", piece=in_hand)
        else:
            move, piece = verbatim(pattern.name), verbatim(shown[wanted])
            reason = _("“%(move)s” needs %(piece)s on %(cell)s", move=move, piece=piece, cell=cell)
        reasons[reason] = f"{held} == {wanted!r}"
    return reasons
