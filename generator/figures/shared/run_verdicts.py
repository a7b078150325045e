"""How one run ended, and why it missed the best route if it did."""

from dataclasses import replace
from itertools import pairwise

from generator.figures.shared.context import FigureContext
from generator.figures.shared.steps import ending
from generator.language import _, ngettext, sentences

# An audit reads every state in a plain loop, so a page makes one unasked only up to this size.
UNASKED_AUDIT = 50_000


def outcome_word(outcome: str) -> str:
    return {
        "solved": _("solved"),
        "unsolvable": _("no solution"),
        "gave_up": _("gave up"),
        "limit": _("stopped at a limit"),
    }[outcome]


def run_verdict(context: FigureContext, name: str) -> str:
    results = context.results
    run, optimal = results.run(name), results.is_optimal(name)
    said = [ending(context, results.story(name))]
    if optimal:
        said.append(_("No route is better."))
    elif optimal is False:
        best = results.best.route
        said.append(
            _("The best takes %(length)s.", length=context.length_of(best))
            if best
            else _("Another run found a better one.")
        )
        said.append("" if run.limit else why_missed(context, name))
    elif run.route:
        said.append(_("Whether a better one exists is not known."))
    elif run.outcome == "gave_up" and results.best.solvable:
        said.append(_("In fact there is a solution."))
    if results.puzzle.strategies[name].exhaustive and run.log.goals:
        said.append(ngettext("It reached a goal %(num)s time.", "It reached a goal %(num)s times.", len(run.log.goals)))
    return sentences(*said, _stranded(context, name))


def _stranded(context: FigureContext, name: str) -> str:
    strategy, space = context.puzzle.strategies[name], context.results.space
    if strategy.worse != "refuse" or not space or not space.goals or space.size > UNASKED_AUDIT:
        return ""
    audit = context.results.audit(strategy.heuristic)
    return stranded_sentence(audit.stranded, audit.solvable)


def stranded_sentence(stranded: int, solvable: int) -> str:
    if not stranded:
        return _("From every solvable position, some route reaches a goal without ever raising the estimate.")
    return _(
        "A search that refuses every move to a higher estimate gives up from "
        "%(stranded)s of the %(solvable)s solvable positions.",
        stranded=stranded,
        solvable=solvable,
    )


def why_missed(context: FigureContext, name: str) -> str:
    """Why a finished run missed the optimum."""
    strategy, best = context.puzzle.strategies[name], context.results.best.route
    estimates = list(map(context.program.estimate(strategy.heuristic), best.states)) if best else []
    must_climb = any(after > before for before, after in pairwise(estimates))
    reason = context.results.why_not_optimal(strategy if must_climb else replace(strategy, worse="allow"))
    if reason == "estimates":
        return _blame_estimates(context, name)
    reasons = {
        "refuses": _(
            "It refuses any move that raises the estimate, "
            "so it cannot see a route that must get worse before it gets better."
        ),
        "first found": _("A depth-first search stops at the first goal that it meets, however long the way there was."),
        "greedy": _("It goes by the estimate alone, and never counts what a route has cost."),
        "beam": _("It goes by levels and estimates, and may throw away the node that the best route needs."),
        "counts moves": _("It looks for the fewest moves, and here the fewest moves are not the cheapest."),
        "forgets": _("It keeps the first route to each state, and drops a later one even when that is cheaper."),
        "deep start": _("Its first round is already deep enough to meet a longer route first."),
        "weighted": _("A weight above 1 inflates the estimates, which trades the guarantee for speed."),
        "early test": _("It stops as soon as a goal is generated, while a cheaper route is still waiting."),
    }
    if reason == "refuses" and strategy.exhaustive and strategy.repeats in ("visited", "generated"):
        return sentences(reasons["forgets"], _("It also refuses any move that raises the estimate."))
    return reasons.get(reason or "", "")


def _blame_estimates(context: FigureContext, name: str) -> str:
    results, strategy = context.results, context.puzzle.strategies[name]
    if route := results.best.route:
        estimate, left = context.program.estimate(strategy.heuristic), route.cost
        for state, move in zip(route.states, [*route.moves, None], strict=True):
            if estimate(state) > left:
                return _(
                    "The heuristic overestimates: at %(state)s, on the best route, "
                    "it says %(estimate)s where %(true)s is enough.",
                    state=context.program.text(state),
                    estimate=context.amount(estimate(state)),
                    true=context.amount(left),
                )
            left -= 0 if move is None else context.program.step_cost(move, state)
        if strategy.repeats in ("visited", "replace"):
            return _(
                "The heuristic is not consistent, so a state can be visited by a dear route first, "
                "and this run never reopens one."
            )
    return _("Its heuristic gives no guarantee here.")
