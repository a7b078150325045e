"""Hill climbing: move to the child that looks best, for as long as that is an improvement, and never back up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from generator.language import _, ngettext
from generator.search.listings import parts
from generator.search.listings.listing import Line, Listing, Role, block
from generator.search.log import PRUNED
from generator.search.node import Node
from generator.search.search import Search
from generator.search.settings import Repeats
from generator.search.strategy import Count, Loop, Method, Priority, Strategy
from generator.search.tree import Tree


def climb(search: Search) -> Iterator[Node]:
    tree, log = Tree(search), search.log
    sideways, most_sideways = 0, search.strategy.count(SIDEWAYS)
    node, others = tree.roots[0], list[Node]()
    while True:
        tree.visit(node)
        for other in others:
            log.remove(other.number, PRUNED)
        if tree.is_goal(node.state):
            yield node
            return
        children = tree.expand(node)
        best = min(children, key=attrgetter("h"), default=None)
        sideways = sideways + 1 if best and best.h == node.h else 0
        if best is None or best.h > node.h or sideways > most_sideways:
            break
        node, others = best, [child for child in children if child is not best]
    for child in children:
        log.remove(child.number, PRUNED)
    search.stuck = node


def listing(run: Strategy) -> Listing:
    most, choosing = run.count(SIDEWAYS), Role.CHOOSE | Role.END
    counting = Line("sideways = sideways + 1 if best and best.h == node.h else 0", choosing)
    is_stuck = f"best.h > node.h or sideways > {most}" if most else "best.h >= node.h"
    return block(
        "def search(start):",
        Line("node = start", Role.START),
        Line("sideways = 0", remark=_("equal steps in a row")) if most else None,
        block(
            "while True:",
            parts.visiting(run, "continue"),
            Line(f"children = {parts.expansion(run)}", Role.EXPAND),
            Line("best = min(children, key=lambda child: child.h, default=None)", choosing),
            counting if most else None,
            block(Line(f"if best is None or {is_stuck}:", choosing), Line("return None", Role.END, _("stuck"))),
            Line("node = best", Role.CHOOSE, _("the other children are forgotten")),
        ),
    )


def _remarks(run: Strategy, visits: Sequence[Node]) -> Iterator[tuple[int, str]]:
    sideways = 0
    for before, node in pairwise(visits):
        sideways = sideways + 1 if node.h == before.h else 0
        if sideways:
            said = _(
                "Its estimate is no lower, so this is a step sideways: %(step)s in a row, of at most %(most)s.",
                step=sideways,
                most=run.count(SIDEWAYS),
            )
            yield node.number, said


def _convention(most: int) -> str:
    if not most:
        return _("every step must lower the estimate")
    return ngettext(
        "at most %(num)s step in a row may leave the estimate as it is",
        "at most %(num)s steps in a row may leave the estimate as it is",
        most,
    )


SIDEWAYS = Count("sideways", default=0, likely=range(11), convention=_convention)
HILL_CLIMBING = Loop(
    climb,
    order=lambda program, strategy: lambda node: (node.h, node.number),
    listing=listing,
    settings=("children", "heuristic"),
    rule=lambda run: _("take the first child with the lowest h"),
    reason=lambda run: _("the first child of lowest estimate, and leaves any others behind for good"),
    remarks=_remarks,
    pruned=lambda run: _("left behind"),
    may_stick=True,
)
METHOD = Method(
    "hill_climbing",
    HILL_CLIMBING,
    priority=Priority(h=1),
    repeats=Repeats.ALLOW,
    counts=(SIDEWAYS,),
    needs_heuristic=True,
    title=lambda run: _("Hill climbing"),
    idea=lambda run: _(
        "This search moves to the child that looks nearest to the goal, and forgets the others. "
        "It needs almost no memory, and cannot back up when no child looks better."
    ),
    weakness=lambda run: _("It looks only one move ahead, and never takes a move back."),
)
