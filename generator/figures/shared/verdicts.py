"""What the results mean, in plain words and never more than was proved."""

from decimal import Decimal

from generator.figures.shared.context import FigureContext
from generator.figures.shared.steps import stopped_by
from generator.language import _, ngettext, number, sentences
from generator.search.prover.proof import Proof

# From here on, a count is easier to take in as a power of ten.
HUGE = 10**12
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def headline(context: FigureContext) -> str:
    best = context.results.best
    if best.route is None:
        if best.solvable:
            return _("It can be done, but the best solution is not known.")
        return _("It is not known whether this can be done.") if best.solvable is None else _("It cannot be done.")
    if not best.route.moves:
        return _("The start is already a goal.")
    length = context.length_of(best.route)
    space = context.results.space
    # A reader counts solutions by their moves, and two moves may have the same result.
    count = space.best_move_sequences if space else best.solutions
    if count is None:
        return _("The best solution takes %(length)s.", length=length)
    if count == 1:
        return _("The best solution takes %(length)s, and no other is as good.", length=length)
    if count != best.solutions:
        return _(
            "The best solution takes %(length)s, and %(count)s different sequences of moves are that good.",
            length=length,
            count=_readable(count),
        )
    if context.priced:  # the others may take more moves
        return _(
            "The best solution takes %(length)s, and %(count)s different routes have that cost.",
            length=length,
            count=_readable(count),
        )
    return _(
        "The best solution takes %(length)s, and %(count)s different routes are that good.",
        length=length,
        count=_readable(count),
    )


def _readable(count: int) -> str:
    if count < HUGE:
        return number(count)
    leading, power = f"{Decimal(count):.1e}".split("e+")
    written = f"{number(Decimal(leading))}\xa0×\xa010{power.translate(SUPERSCRIPTS)}"
    return _("about %(count)s", count=written)


def grounds(context: FigureContext) -> str:
    results = context.results
    best = results.best
    if space := results.space:
        if best.solvable:
            reached = ngettext("%(num)s position can be reached.", "%(num)s positions can be reached.", space.size)
            return sentences(context.model.equally_good, reached)
        return sentences(context.model.impossible, _none_is_a_goal(space.size))
    if best.proof == "census":
        tried = _("A separate search proves it: it followed every route until it reached a goal or became hopeless.")
        return sentences(context.model.equally_good if best.route else None, tried)
    if best.proof == "kind" and best.route:
        return sentences(context.model.equally_good, _("How many solutions there are is not known."))
    if best.proof == "kind":
        return context.model.impossible
    if best.proof == "forbid":
        return _("The rule “%(reason)s” forbids the goal itself.", reason=results.goal_forbidden_by)
    unsurveyed = sentences(_("The survey did not see every position."), stopped_by(context, str(results.survey_limit)))
    if best.proof == "run":
        return sentences(_("The run “%(run)s” proves it.", run=best.run), unsurveyed)
    if best.proof == "prover":
        return sentences(_how_proved(results.proof), unsurveyed)
    possible = None if results.proof.route else context.model.possible
    return sentences(possible, _how_far_proved(context, results.proof), unsurveyed)


def _how_proved(proof: Proof) -> str:
    if not proof.is_guided:
        if proof.route:
            return _("A separate search proves it: it tried every position that costs less to reach.")
        return _("A separate search proves it: it tried every position that can be reached.")
    if proof.route:
        return _(
            "A separate A* search proves it: with an estimate that is never too high, it ruled out every better route."
        )
    return _("A separate search proves it: every position that it reached is a dead end.")


def _how_far_proved(context: FigureContext, proof: Proof) -> str:
    if not proof.at_least:
        return ""
    if context.priced:
        # Rounded up, it would say more than was proved.
        shown = _("Any solution costs at least %(cost)s.", cost=number(context.results.amount(proof.at_least)))
    else:
        moves = -(-proof.at_least // context.program.scale)
        shown = _("Any solution takes at least %(length)s.", length=context.model.counted(moves))
    stopped = _("The search for a proof stopped after %(nodes)s nodes.", nodes=proof.nodes) if proof.nodes else ""
    return sentences(shown, stopped)


def _none_is_a_goal(positions: int) -> str:
    if positions == 2:
        return _("Only 2 positions can be reached, and neither is a goal.")
    return ngettext(
        "Only %(num)s position can be reached, and it is no goal.",
        "All %(num)s positions that can be reached were tried, and none is a goal.",
        positions,
    )


def short_verdict(context: FigureContext) -> str:
    best = context.results.best
    if best.solutions and not context.puzzle.has_moves:
        return ngettext("%(num)s solution", "%(num)s solutions", best.solutions)
    if best.route and context.puzzle.has_moves:
        return context.length_of(best.route)
    return _("solvable") if best.solvable else _("not known") if best.solvable is None else _("no solution")
