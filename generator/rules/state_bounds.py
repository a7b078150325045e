"""How far each variable of the state can range."""

from generator.rules.bounds import Bounds, Interval, hull
from generator.rules.terms import Node, Term, fixed_slots
from generator.rules.unroll import Unrolled

ROUNDS_BEFORE_WIDENING = 3


def reachable_bounds(unrolled: Unrolled) -> Bounds:
    """Bounds on every slot that hold in all reachable states. The slots of one variable share theirs."""
    variables = {name: slots for name, slots in unrolled.slots_of.items() if slots}
    owner = [name for name, slots in variables.items() for _ in slots]
    assigned: dict[str, set[Term]] = {
        name: {unrolled.start[slot] for slot in slots} for name, slots in variables.items()
    }
    for move in unrolled.moves:
        # A value that a move asks for counts too, so that a graph's unreachable nodes can be drawn.
        for slot, term in (*move.updates.items(), *fixed_slots(move.guard).items()):
            assigned[owner[slot]].add(term)
    widest = 2 * 10**unrolled.digits
    ranges: dict[str, Interval] = {
        name: hull((term, term) for term in terms if not isinstance(term, Node)) for name, terms in assigned.items()
    }
    for attempt in range(ROUNDS_BEFORE_WIDENING + 3):
        bounds = Bounds([ranges[name] for name in owner])
        bounds.learn(term for terms in assigned.values() for term in terms)
        grown = {name: hull([ranges[name], *map(bounds.of, terms)]) for name, terms in assigned.items()}
        grown = {name: (max(low, -widest), min(high, widest)) for name, (low, high) in grown.items()}
        if grown == ranges:
            return bounds
        if attempt >= ROUNDS_BEFORE_WIDENING:
            grown = {name: span if span == ranges[name] else (-widest, widest) for name, span in grown.items()}
        ranges = grown
    return Bounds([(-widest, widest)] * len(owner))
