"""What a search goes by, and how it ended."""

from generator.decimals import as_decimal
from generator.figures.shared.context import FigureContext
from generator.figures.shared.stuck import stuck_sentences
from generator.language import _, number, sentences
from generator.search.run import Limit, Outcome
from generator.search.strategy import Bound, Strategy
from generator.search.view import SearchView, TreeNode


def scores(context: FigureContext, strategy: Strategy, view: SearchView, node: TreeNode) -> str:
    """The numbers that this method goes by."""
    return score_text(context, strategy, node.g, view.estimate(node) if strategy.uses_estimates else 0)


def score_text(context: FigureContext, strategy: Strategy, cost: int, estimate: int) -> str:
    g = context.amount(cost) if strategy.uses_cost else ""
    if not strategy.uses_estimates:
        return g and f"g={g}"
    h = context.amount(estimate)
    times_g, times_h = strategy.method.priority
    if not times_g or not times_h:
        return f"g={g} h={h}" if g else f"h={h}"
    # Rounded terms may not add up to their rounded sum.
    equals = "≈" if any(map(context.is_rounded, (cost, estimate))) else "="
    if times_g == times_h == strategy.weight == 1:
        return f"{g}+{h}{equals}{context.amount(cost + estimate)}"
    weight, exact = as_decimal(times_h * strategy.weight), context.results.amount
    terms = [text if factor == 1 else f"{number(factor)}×{text}" for factor, text in ((times_g, g), (weight, h))]
    return f"{'+'.join(terms)}{equals}{number(context.rounded(times_g * exact(cost) + weight * exact(estimate)))}"


def root_label(context: FigureContext, strategy: Strategy, view: SearchView, root: TreeNode) -> str:
    if not strategy.loop.in_rounds:
        return _("goal") if root.backward else _("start")
    bound = view.round_of(root).bound
    return f"f ≤ {context.amount(bound)}" if strategy.loop.bound is Bound.COST else _("depth ≤ %(depth)s", depth=bound)


def ending(context: FigureContext, name: str) -> str:
    """How a run ended, in no stronger words than it proved."""
    run = context.results.run(name)
    if run.limit:
        so_far = run.route and _("The best route so far takes %(length)s.", length=context.length_of(run.route))
        return sentences(stopped_by(context, run.limit), so_far or _("That does not show whether there is a solution."))
    if run.route:
        met = (
            _("No meeting that is still to come could be cheaper than the best so far.")
            if len(run.solution) > 1
            else ""
        )
        return sentences(met, _("The search ends with a route of %(length)s.", length=context.length_of(run.route)))
    if run.stuck:
        unproved = _("That does not show whether there is a solution.")
        return sentences(stuck_sentences(context, context.results.view(name)), unproved)
    if run.outcome is Outcome.GAVE_UP:
        return _("The search gives up. It passed over some moves, so this proves nothing.")
    if run.predecessors:
        return _("One side has nothing left to try, and the sides have not met, so there is no solution.")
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
