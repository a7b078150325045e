"""One sentence for each step of a search: what happened, and why."""

from collections.abc import Iterator

from generator.decimals import as_decimal
from generator.figures.shared.context import FigureContext
from generator.language import _, listed, ngettext, number, sentences
from generator.search.run import Limit, Outcome, Run
from generator.search.strategy import Bound, Strategy
from generator.search.view import Fate, SearchView, TreeNode

LONGEST_NAME = 24


def scores(context: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode) -> str:
    """The numbers that this method goes by."""
    g = context.amount(node.g) if strategy.uses_cost else ""
    if not strategy.uses_estimates:
        return g and f"g={g}"
    h = view.estimate(node)
    times_g, times_h = strategy.method.priority
    if not times_g or not times_h:
        return f"g={g} h={context.amount(h)}" if g else f"h={context.amount(h)}"
    if times_g == times_h == strategy.weight == 1:
        return f"{g}+{context.amount(h)}={context.amount(node.g + h)}"
    weight, exact = as_decimal(times_h * strategy.weight), context.results.amount
    terms = [
        text if factor == 1 else f"{number(factor)}×{text}"
        for factor, text in ((times_g, g), (weight, context.amount(h)))
    ]
    return f"{'+'.join(terms)}={number(times_g * exact(node.g) + weight * exact(h))}"


def unseen(steps: int) -> str:
    return (
        ngettext("%(num)s step passes in the folded branches.", "%(num)s steps pass in the folded branches.", steps)
        if steps
        else ""
    )


def told(context: FigureContext, name: str, step: int) -> str:
    view, strategy = context.results.view(name), context.puzzle.strategies[name]
    node = view.taken_at(step)
    state = _name(context, node) or _("the position shown")
    if node.fate is Fate.SKIPPED:
        if strategy.branch_and_bound:
            return _("Skip %(state)s: it already costs as much as the best solution so far.", state=state)
        return _("Skip %(state)s: that state has been visited since this node was made.", state=state)
    taking = _(
        "Visit %(number)s takes %(state)s, %(why)s.", number=view.visits_by(step), state=state, why=_why(strategy, node)
    )
    if is_solution(context, strategy, node):
        return sentences(taking, _("It is a goal."))
    if context.results.run(name).limit is Limit.DIGITS and step + 1 == view.steps:
        return taking
    finds_goal = strategy.tests_early and any(
        child.kept and context.program.is_goal(child.state) for child in view.children(node)
    )
    early = _("A kept child is a goal.") if finds_goal else None
    return sentences(taking, _children(strategy, view, node), *_improvements(context, view, node), early)


def _name(context: FigureContext, node: TreeNode) -> str | None:
    """None for a state that is better known by its picture."""
    text = context.program.text(node.state)
    return None if len(text) > LONGEST_NAME and context.model.scene else text


def is_solution(context: FigureContext, strategy: Strategy, node: TreeNode) -> bool:
    """A search from both ends has goals as its roots, and tests none."""
    return not strategy.loop.two_sided and context.program.is_goal(node.state)


def is_at_depth_limit(strategy: Strategy, view: SearchView, node: TreeNode) -> bool:
    return strategy.loop.bound is Bound.DEPTH and node.depth == view.round_of(node).bound


def returning(context: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode, calls: int) -> str:
    """Why the call for a node returns, and with it so many calls in all."""
    state = _name(context, node) or _("the last position")
    if is_solution(context, strategy, node):
        why = _("The solution is written down, and the call for %(state)s returns to look for others.", state=state)
    elif is_at_depth_limit(strategy, view, node):
        why = _("The call for %(state)s may go no deeper, so it returns.", state=state)
    else:
        why = _("The call for %(state)s has no child left to try, so it returns.", state=state)
    if calls == 1:
        return why
    others = ngettext(
        "%(num)s more call has no child left, and returns too.",
        "%(num)s more calls have no child left, and return too.",
        calls - 1,
    )
    return sentences(why, others)


def resuming(context: FigureContext, caller: TreeNode | None, following: TreeNode) -> str:
    """Where a recursive search goes on, once calls have returned."""
    if caller:
        state = _name(context, caller) or _("the position shown")
        return _("The search backs up to %(state)s, which has another child to try.", state=state)
    if following.postponed:
        return _("The stack is empty, so the search turns to the nodes that it postponed.")
    return _("The stack is empty and the round is over. The next round goes further.")


def _improvements(context: FigureContext, view: SearchView, node: TreeNode) -> Iterator[str]:
    for new in view.children(node):
        if new.replaces is not None:
            old = view.node(new.replaces)
            values = {
                "state": context.program.text(new.state),
                "new": context.amount(new.g),
                "old": context.amount(old.g),
            }
            if old.fate is Fate.VISITED:
                yield _("%(state)s is reopened, since %(new)s beats %(old)s.", **values)
            else:
                yield _("%(state)s replaces a more expensive node, since %(new)s beats %(old)s.", **values)


def _why(strategy: Strategy, node: TreeNode) -> str:
    if node.parent is None:
        return _("the root of a tree")
    if node.postponed:
        return _("the most promising postponed node, as nothing else waits")
    return strategy.loop.reason(strategy)


def _children(strategy: Strategy, view: SearchView, node: TreeNode) -> str:
    children = view.children(node)
    if not children:
        if is_at_depth_limit(strategy, view, node):
            return _("It is at the depth limit, and is not expanded.")
        return _("No child follows from it.")
    fates = [child.fate for child in children]
    postponed = sum([child.postponed for child in children])
    kept = sum([child.kept for child in children]) - postponed
    parts = [
        kept and ngettext("%(num)s kept", "%(num)s kept", kept),
        postponed
        and ngettext("%(num)s postponed for a higher estimate", "%(num)s postponed for a higher estimate", postponed),
        (count := fates.count(Fate.REFUSED))
        and ngettext("%(num)s refused for a higher estimate", "%(num)s refused for a higher estimate", count),
        (count := fates.count(Fate.BEYOND)) and _("%(count)s past the bound", count=count),
        (count := fates.count(Fate.REPEAT))
        and ngettext("%(num)s dropped as a repeat", "%(num)s dropped as repeats", count),
    ]
    return _("Children: %(fates)s.", fates=listed([part for part in parts if isinstance(part, str)]))


def ending(context: FigureContext, run: Run) -> str:
    """How a run ended, in no stronger words than it proved."""
    if run.limit:
        so_far = run.route and _("The best route so far takes %(length)s.", length=context.length_of(run.route))
        return sentences(stopped_by(context, run.limit), so_far or _("That does not show whether there is a solution."))
    if run.route:
        return _("The search ends with a route of %(length)s.", length=context.length_of(run.route))
    if run.outcome is Outcome.GAVE_UP:
        return _("The search gives up: nothing waits, but it passed over some moves, so this proves nothing.")
    return _("Everything has been tried, so there is no solution.")


def stopped_by(context: FigureContext, limit: str) -> str:
    limits = context.puzzle.limits
    if limit == Limit.VISITS:
        return _("The search stops at its limit of %(visits)s visits.", visits=limits.visits)
    if limit == "states":
        return _("The survey stops at its limit of %(states)s states.", states=limits.states)
    if limit == Limit.DIGITS:
        return _("It stops where a number passes the limit of %(digits)s digits.", digits=limits.digits)
    return _("It stops at the limit on memory.")
