"""Works moves backwards: from a state, every state from which one move could have made it."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.rules.program import Program
from generator.rules.terms import Node, Term, fixed_slots, slots_read
from generator.rules.unroll import TOO_MANY_DIGITS, Move
from generator.rules.values import Sort

# Dividing by `k` can be undone in `k` ways. A move with more ways than this counts as one that cannot be inverted.
MOST_WAYS = 16
SIGNS = {"add": " + ", "sub": " - ", "mul": " * "}

# What a slot held before the move: a constant, or Python in which `{0}` is the first slot after the move.
Before = int | str


class Unknown(NamedTuple):
    """A term of the state before a move, and the value that it is known to have had."""

    term: Node
    value: str


def candidates(program: Program) -> list[tuple[Before, ...]] | None:
    """Among these is every state that leads to a given one; the moves tell which. None if some move hides its past."""
    found: list[tuple[Before, ...]] = []
    if Sort.MIXED in program.unrolled.sorts.values():
        return None
    for move in program.moves:
        # A move that can fail might do so in a state that no route reaches.
        if any(fault.message != TOO_MANY_DIGITS for fault in move.faults):
            return None
        if move.enabled != 0:
            if (ways := _ways_back(move, len(program.start))) is None:
                return None
            found += ways
    return list(dict.fromkeys(found))


def _ways_back(move: Move, size: int) -> list[tuple[Before, ...]] | None:
    unchanged: dict[int, Before] = {slot: f"{{{slot}}}" for slot in range(size) if slot not in move.updates}
    ways = [unchanged | fixed_slots(move.guard)]
    while len(ways[0]) < size:
        solved = [_one_more_slot(move, known) for known in ways]
        ways = [way for each in solved for way in each]
        if not 0 < len(ways) <= MOST_WAYS:
            return None
    return [tuple(way[slot] for slot in range(size)) for way in ways]


def _one_more_slot(move: Move, known: Mapping[int, Before]) -> list[dict[int, Before]]:
    """From the first update that has just one unknown slot in it, and can be solved for that."""
    for slot, term in move.updates.items():
        if isinstance(term, Node) and _is_unknown(term, known):
            pending = [Unknown(term, f"{{{slot}}}")]
            while 0 < len(pending) <= MOST_WAYS and pending[0].term.op != "slot":
                pending = [inner for each in pending for inner in _undone(each, known)]
            if pending and pending[0].term.op == "slot":
                return [{**known, each.term.data: each.value} for each in pending]
    return []


def _is_unknown(term: Term, known: Mapping[int, Before]) -> bool:
    return any(slot not in known for slot in slots_read(term))


def _undone(outer: Unknown, known: Mapping[int, Before]) -> list[Unknown]:
    """The values that its one unknown operand could have had. Empty if they cannot be told."""
    node, value = outer
    unknown = [at for at, arg in enumerate(node.args) if _is_unknown(arg, known)]
    others = [_python(arg, known) for at, arg in enumerate(node.args) if at not in unknown]
    if len(unknown) != 1 or None in others:
        return []
    inner, last = node.args[unknown[0]], node.args[-1]
    assert isinstance(inner, Node)
    match node.op:
        case "add":
            values = [" - ".join([value, *map(str, others)]).replace(" - -", " + ")]
        case "sub":
            values = [f"{others[0]} - {value}" if unknown[0] else f"{value} + {others[0]}"]
        case "mul" if isinstance(last, int):
            values = [f"{value} // {last}"]
        case "div" if isinstance(last, int) and 0 < last <= MOST_WAYS:
            values = [f"{value} * {last}", *(f"{value} * {last} + {rest}" for rest in range(1, last))]
        case _:
            values = []
    return [Unknown(inner, f"({each})") for each in values]


def _python(term: Term, known: Mapping[int, Before]) -> str | None:
    if not isinstance(term, Node):
        return str(term)
    if term.op == "slot":
        return str(known[term.data])
    parts = [_python(arg, known) for arg in term.args]
    return f"({SIGNS[term.op].join(map(str, parts))})" if term.op in SIGNS and None not in parts else None
