"""One sentence for each step of a search: what happened, and why."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Item
from generator.language import _, listed, ngettext, number, sentences
from generator.search.record import BEYOND, NEVER_KEPT, REFUSED, REPEAT, SKIPPED, VISITED
from generator.search.search_trace import SearchNode, SearchTrace
from generator.search.strategy import Strategy

LONGEST_NAME = 24


def weight_of(strategy: Strategy) -> Decimal:
    return Decimal(strategy.weight.numerator) / strategy.weight.denominator


def scores(context: FigureContext, story: SearchTrace, node: SearchNode) -> str:
    """The numbers that this method goes by."""
    strategy, g = story.strategy, context.amount(node.g)
    if not strategy.uses_estimates:
        return f"g={g}" if strategy.uses_cost else ""
    h = story.estimate(node.state)
    if strategy.method not in ("astar", "idastar"):
        return f"g={g} h={context.amount(h)}" if strategy.uses_cost else f"h={context.amount(h)}"
    if strategy.weight == 1:
        return f"{g}+{context.amount(h)}={context.amount(node.g + h)}"
    weight, exact = weight_of(strategy), context.results.amount
    return f"{g}+{number(weight)}×{context.amount(h)}={number(exact(node.g) + weight * exact(h))}"


def narrate(context: FigureContext, story: SearchTrace, items: list[Item]) -> list[list[Any]]:
    """For the opening and each drawn node that is taken: the step, the item, the frontier's size, the sentence."""
    taken = sorted(
        (step, position)
        for position, item in enumerate(items)
        if item.serial is not None and (step := story.step(item.serial)) is not None
    )
    waiting_at_first = sum(root.step == 0 for root in story.log.roots.values())
    script: list[list[Any]] = [[-1, None, waiting_at_first, _("Nothing has been visited yet.")]]
    for step, position in taken:
        script.append(
            [
                step,
                position,
                story.waiting_after(step),
                sentences(_unseen(step - script[-1][0] - 1), _told(context, story, step)),
            ]
        )
    last = len(story.log.taken) - 1
    if script[-1][0] < last:
        script.append([last, None, story.waiting_after(last), _unseen(last - script[-1][0])])
    script[-1][3] = sentences(script[-1][3], ending(context, story))
    return script


def _unseen(steps: int) -> str:
    return (
        ngettext("%(num)s step passes in the folded branches.", "%(num)s steps pass in the folded branches.", steps)
        if steps
        else ""
    )


def _told(context: FigureContext, story: SearchTrace, step: int) -> str:
    serial = story.log.taken[step]
    node = story.node(serial)
    state = context.program.text(node.state)
    if len(state) > LONGEST_NAME and context.model.scene:
        state = _("the position shown")
    if story.log.fates[serial] == SKIPPED:
        if story.strategy.branch_and_bound:
            return _("Skip %(state)s: it already costs as much as the best solution so far.", state=state)
        return _("Skip %(state)s: that state has been visited since this node was made.", state=state)
    taking = _(
        "Visit %(number)s takes %(state)s, %(why)s.",
        number=story.visit_number(step),
        state=state,
        why=_why(story, serial),
    )
    if story.strategy.method != "bidirectional" and context.program.is_goal(node.state):
        return sentences(taking, _("It is a goal."))
    return sentences(taking, _children(story, step, node.depth), *_improvements(context, story, step))


def _improvements(context: FigureContext, story: SearchTrace, step: int) -> Iterator[str]:
    for child in story.children_at(step):
        if (rival := story.log.rivals.get(child)) is not None:
            new, old = story.node(child), story.node(rival)
            values = {
                "state": context.program.text(new.state),
                "new": context.amount(new.g),
                "old": context.amount(old.g),
            }
            if story.log.fates[rival] == VISITED:
                yield _("%(state)s is reopened, since %(new)s beats %(old)s.", **values)
            else:
                yield _("%(state)s replaces a dearer node, since %(new)s beats %(old)s.", **values)


def _why(story: SearchTrace, serial: int) -> str:
    strategy = story.strategy
    if serial in story.log.roots:
        return _("the root of a tree")
    if serial in story.log.postponed:
        return _("the most promising postponed node, as nothing else waits")
    if strategy.frontier == "queue":
        return _("the node that has waited longest")
    if strategy.frontier == "stack":
        return _("the first untried child of the deepest node")
    if strategy.method in ("greedy", "beam"):
        return _("which has the lowest estimate")
    return _("which has the lowest f") if strategy.method == "astar" else _("the cheapest node that waits")


def _children(story: SearchTrace, step: int, depth: int) -> str:
    children = story.children_at(step)
    if story.run.limit == "digits" and step + 1 == len(story.log.taken):
        return ""
    if not children:
        if story.strategy.method in ("dls", "ids") and depth == story.bound_at(step):
            return _("It is at the depth limit, and is not expanded.")
        return _("No child follows from it.")
    fates = story.log.fates[children.start : children.stop]
    postponed = sum(child in story.log.postponed for child in children) if story.log.postponed else 0
    kept = len(fates) - sum(map(fates.count, NEVER_KEPT)) - postponed
    parts = [
        kept and ngettext("%(num)s kept", "%(num)s kept", kept),
        postponed
        and ngettext("%(num)s postponed for a higher estimate", "%(num)s postponed for a higher estimate", postponed),
        (count := fates.count(REFUSED))
        and ngettext("%(num)s refused for a higher estimate", "%(num)s refused for a higher estimate", count),
        (count := fates.count(BEYOND)) and _("%(count)s past the bound", count=count),
        (count := fates.count(REPEAT)) and ngettext("%(num)s dropped as a repeat", "%(num)s dropped as repeats", count),
    ]
    return _("Children: %(fates)s.", fates=listed([part for part in parts if isinstance(part, str)]))


def ending(context: FigureContext, story: SearchTrace) -> str:
    """How a run ended, in no stronger words than it proved."""
    run = story.run
    if run.limit:
        so_far = run.route and _("The best route so far takes %(length)s.", length=context.length_of(run.route))
        return sentences(stopped_by(context, run.limit), so_far or _("That does not show whether there is a solution."))
    if run.route:
        return _("The search ends with a route of %(length)s.", length=context.length_of(run.route))
    if run.outcome == "gave_up":
        return _("The search gives up: nothing waits, but it passed over some moves, so this proves nothing.")
    return _("Everything has been tried, so there is no solution.")


def stopped_by(context: FigureContext, limit: str) -> str:
    limits = context.puzzle.limits
    if limit == "visits":
        return _("The search stops at its limit of %(visits)s visits.", visits=limits.visits)
    if limit == "states":
        return _("The survey stops at its limit of %(states)s states.", states=limits.states)
    if limit == "digits":
        return _("It stops where a number passes the limit of %(digits)s digits.", digits=limits.digits)
    return _("It stops at the limit on memory.")
