"""How one run ended, and why it missed the best route if it did."""

from itertools import pairwise

from msgspec.structs import replace

from generator.figures.shared.context import FigureContext
from generator.figures.shared.steps import ending
from generator.language import _, ngettext, sentences
from generator.search.guarantees import Flaw
from generator.search.run import Outcome
from generator.search.settings import Repeats, Worse

# An audit reads every state in a plain loop, so a page makes one unasked only up to this size.
UNASKED_AUDIT = 50_000


def outcome_word(outcome: Outcome) -> str:
    return {
        Outcome.SOLVED: _("solved"),
        Outcome.UNSOLVABLE: _("no solution"),
        Outcome.GAVE_UP: _("gave up"),
        Outcome.STUCK: _("stuck"),
        Outcome.LIMIT: _("stopped at a limit"),
    }[outcome]


def run_verdict(context: FigureContext, name: str) -> str:
    results = context.results
    run, optimal = results.run(name), results.is_optimal(name)
    said = [ending(context, name)]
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
    elif run.outcome in (Outcome.GAVE_UP, Outcome.STUCK) and results.best.solvable:
        said.append(_("In fact there is a solution."))
    if results.puzzle.strategies[name].method.exhaustive and run.arrivals:
        said.append(ngettext("It reached a goal %(num)s time.", "It reached a goal %(num)s times.", len(run.arrivals)))
    return sentences(*said, _stranded(context, name))


def _stranded(context: FigureContext, name: str) -> str:
    strategy, space = context.puzzle.strategies[name], context.results.space
    if strategy.worse is not Worse.REFUSE or not space or not space.goals or space.size > UNASKED_AUDIT:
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
    reason = context.results.why_not_optimal(strategy if must_climb else replace(strategy, worse=Worse.ALLOW))
    if reason is Flaw.UNTRUSTED_ESTIMATES:
        return _blame_estimates(context, name)
    reasons = {
        Flaw.REFUSES_MOVES: _(
            "It refuses any move that raises the estimate, "
            "so it cannot see a route that must get worse before it gets better."
        ),
        Flaw.NO_GUARANTEE: strategy.method.weakness(strategy),
        Flaw.COUNTS_MOVES: _("It looks for the fewest moves, and here the fewest moves are not the cheapest."),
        Flaw.KEEPS_FIRST_ROUTE: _(
            "It keeps the first route to each state, and drops a later one even when that is cheaper."
        ),
        Flaw.DEEP_START: _("Its first round is already deep enough to meet a longer route first."),
        Flaw.WEIGHTED: _("A weight above 1 inflates the estimates, which trades the guarantee for speed."),
        Flaw.EARLY_TEST: _("It stops as soon as a goal is generated, while a cheaper route is still waiting."),
    }
    forgets = strategy.repeats.skips_visited or strategy.repeats is Repeats.GENERATED
    if reason is Flaw.REFUSES_MOVES and strategy.method.exhaustive and forgets:
        return sentences(reasons[Flaw.KEEPS_FIRST_ROUTE], _("It also refuses any move that raises the estimate."))
    return reasons[reason] if reason else ""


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
        if strategy.repeats.skips_visited or strategy.repeats is Repeats.REPLACE:
            return _(
                "The heuristic is not consistent, so a state can be visited by a more expensive route first, "
                "and this run never reopens one."
            )
    return _("Its heuristic gives no guarantee here.")
