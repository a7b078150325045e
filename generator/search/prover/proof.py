"""What the prover tries, in what order, and what it has shown when it ends."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator import limits as fixed
from generator.rules.lower_bound import LowerBound
from generator.rules.program import Program
from generator.rules.spec import INFINITY
from generator.search.run import Route
from generator.search.settings import DEFAULT_LIMITS, Limits
from generator.search.space import Progress

# A kind's tables take seconds to build, so the heuristics in the rules are first given this many nodes.
FIRST_TRY = 200_000
# Fewer nodes than this are not worth loading NumPy for.
FEWEST_NODES = 10_000
# Where numbers can grow without end, there may be nothing to find, and no search can show that.
SHARE_IF_ENDLESS = 10


class Proof(NamedTuple):
    """With a `limit`, only `at_least` was proved. Without one, `route` is a cheapest, or there is no solution."""

    route: Route | None
    at_least: int
    nodes: int
    limit: str | None = None  # "proof", "memory", or "rules" for a state that could not be worked out
    is_guided: bool = False  # by a lower bound


def allowed_nodes(program: Program, limits: Limits) -> int:
    """Unless the author sets it, it shrinks with `states`: whoever cuts the survey short wants a quick build."""
    if limits.proof is not None:
        return limits.proof
    nodes = fixed.PROOF_NODES * min(limits.states, DEFAULT_LIMITS.states) // DEFAULT_LIMITS.states
    may_grow = any(high - low >= 10**limits.digits for low, high in program.bounds.slots)
    return nodes // SHARE_IF_ENDLESS if may_grow and program.unrolled.rules.by_author else nodes


def prove(
    program: Program,
    most_nodes: int,
    heuristics: Sequence[str] = (),
    stronger: Callable[[Program], LowerBound] | None = None,
    known: Route | None = None,
    progress: Progress | None = None,
) -> Proof:
    """`heuristics` must never overestimate. `known` is a solution to beat."""
    if most_nodes < FEWEST_NODES:
        at_least = max((program.estimate(name)(program.start) for name in heuristics), default=0)
        if at_least == INFINITY:
            return Proof(None, 0, 0, None, is_guided=True)
        return Proof(known, at_least, 0, "proof")
    from generator.search.prover.levels import search_in_levels

    if not stronger or most_nodes <= FIRST_TRY:
        return search_in_levels(program, most_nodes, heuristics, known, progress)
    first = search_in_levels(program, FIRST_TRY, heuristics, known, progress)
    if not first.limit:
        return first
    second = search_in_levels(program, most_nodes - FIRST_TRY, stronger(program), first.route, progress)
    return second._replace(at_least=max(first.at_least, second.at_least), nodes=first.nodes + second.nodes)
