"""Bidirectional search, as a page shows it."""

from generator.language import _
from generator.search.listings.listing import Line, Listing, Role, block, guard
from generator.search.listings.parts import each_child
from generator.search.strategy import Strategy


def listing(run: Strategy) -> Listing:
    return block(
        "def search(start):",
        Line("forward = Side([start], successors)", Role.START),
        Line("backward = Side(map(Node, GOALS), predecessors)", Role.START),
        "meeting, best = start.state, (0 if is_goal(start.state) else inf)",
        block(
            "while forward.frontier and backward.frontier:",
            "side, other = sorted([forward, backward], key=Side.lowest_g)",
            block(
                "if side.lowest_g() + other.lowest_g() >= best:",
                Line("break", Role.STOP, remark=_("no meeting can be better")),
            ),
            Line("node = side.pop()", Role.TAKE, _("the lowest %(score)s", score=run.formula)),
            Line("visit(node)", Role.VISIT),
            block(
                each_child(run, "node, side.moves"),
                "rival = side.reached.get(child.state)",
                guard("rival and rival.g <= child.g", Role.REPEAT, "continue", remark=_("reached as cheaply before")),
                Line("side.add(child)", Role.KEEP),
                "twin = other.reached.get(child.state)",
                block(
                    Line("if twin and child.g + twin.g < best:", Role.MEET, remark=_("the sides meet")),
                    "meeting, best = child.state, child.g + twin.g",
                ),
            ),
        ),
        Line("return forward.join(backward, meeting) if best < inf else None", Role.END),
    )
