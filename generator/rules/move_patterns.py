"""Patterns in unrolled moves that the back ends turn into faster code."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.rules.terms import Node, Term, fixed_slots, is_op
from generator.rules.unroll import Move


class Scatter(NamedTuple):
    """`state[first + offset] = value`, which unrolling had spread over `size` slots."""

    first: int
    size: int
    offset: Term
    value: Term


def split_updates(move: Move) -> tuple[dict[int, Term], list[Scatter]]:
    """A move's updates of fixed slots, and those of a slot that the state chooses."""
    groups: dict[tuple[int, Term, Term], list[int]] = {}
    for slot, term in move.updates.items():
        if isinstance(term, Node) and term.op == "if":
            chosen, value, old = term.args
            if (
                isinstance(chosen, Node)
                and isinstance(old, Node)
                and (chosen.op, old.op, old.data) == ("eq", "slot", slot)
            ):
                index, position = chosen.args
                if not isinstance(position, Node):
                    groups.setdefault((slot - position, index, value), []).append(slot)
    scatters = [
        Scatter(first, len(slots), index, value)
        for (first, index, value), slots in groups.items()
        if len(slots) > 2 and slots == list(range(first, first + len(slots)))
    ]
    spread = {slot for scatter in scatters for slot in range(scatter.first, scatter.first + scatter.size)}
    return {slot: term for slot, term in move.updates.items() if slot not in spread}, scatters


def slot_run(terms: Sequence[Term]) -> range | None:
    """The slots, if the terms are neighbouring slots in order."""
    if not all(is_op(term, "slot") for term in terms):
        return None
    slots = [term.data for term in terms if isinstance(term, Node)]
    run = range(slots[0], slots[0] + len(slots))
    return run if slots == list(run) else None


def required_slots(move: Move) -> dict[int, int]:
    """The slot values without which a move can neither be made nor fail."""
    conditions = [condition for condition in (move.enabled, *(fault.condition for fault in move.faults)) if condition]
    required = [fixed_slots(condition).items() for condition in conditions]
    return dict(set(required[0]).intersection(*required[1:])) if required else {}


def pivot(moves: Sequence[Move]) -> int | None:
    """A slot whose value rules out most moves, like the blank's position or a graph's current node."""
    tally = Counter(slot for move in moves for slot in sorted(required_slots(move)))
    for slot, count in tally.most_common(1):
        if count >= 8 and 2 * count > len(moves):
            return slot
    return None
