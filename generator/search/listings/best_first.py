"""Best-first search, as a page shows it."""

from generator.language import _
from generator.search.listings.listing import Line, Listing, Role
from generator.search.listings.parts import search_by_frontier, tie_breaks
from generator.search.strategy import Strategy


def listing(run: Strategy) -> Listing:
    factors = {"child.g": run.priority.g, "child.h": run.priority.h}
    priority = " + ".join(term if times == 1 else f"{times} * {term}" for term, times in factors.items() if times)
    remark = _("the same order as %(score)s", score=run.formula) if run.weight.denominator > 1 else ""
    return search_by_frontier(
        run,
        "[(0, 0, start)]",
        Line("node = heappop(frontier)[-1]", Role.TAKE, _("the lowest %(score)s", score=run.formula)),
        Line(f"rank = {priority}", Role.KEEP, remark),
        Line(f"heappush(frontier, (rank, {tie_breaks(run, 'child')}, child))", Role.KEEP),
    )
