"""Beam search, as a page shows it."""

from generator.language import _
from generator.search.listings import parts
from generator.search.listings.listing import Line, Listing, Role, block
from generator.search.settings import Ties
from generator.search.strategy import Strategy


def listing(run: Strategy) -> Listing:
    # The sort is stable, so the oldest wins a tie unless the key says otherwise.
    key = "node.h" if run.ties in (Ties.OLDEST, Ties.ESTIMATE) else f"(node.h, {parts.tie_breaks(run, 'node')})"
    still_cheapest = "below = [node for node in below if node.g == cheapest[node.state]]"
    keep = Line("below.append(child)", Role.KEEP)
    return parts.solutions(run) + block(
        "def search(start):",
        parts.start_test(run),
        Line("level = [start]", Role.START),
        parts.assignments(parts.memory(run)),
        block(
            "while level:",
            "below = []",
            block(
                Line("for node in level:", Role.TAKE),
                parts.skipping(run, "continue"),
                parts.visiting(run, "continue"),
                block(parts.each_child(run), parts.dropping_repeats(run), parts.keeping(run), keep),
            ),
            still_cheapest if run.repeats.compares_costs else None,
            Line(f"below.sort(key=lambda node: {key})", Role.CUT),
            Line(f"level = below[:{run.width}]", Role.CUT, remark=_("the rest are cut")),
        ),
        parts.ending(run),
    )
