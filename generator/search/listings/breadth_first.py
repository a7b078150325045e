"""Breadth-first search, as a page shows it."""

from generator.language import _
from generator.search.listings.listing import Line, Listing, Role
from generator.search.listings.parts import search_by_frontier
from generator.search.strategy import Strategy


def listing(run: Strategy) -> Listing:
    return search_by_frontier(
        run,
        "deque([start])",
        Line("node = frontier.popleft()", Role.TAKE, _("the oldest")),
        Line("frontier.append(child)", Role.KEEP, _("at the back")),
    )
