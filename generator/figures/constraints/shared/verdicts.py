"""What the results of a constraint puzzle mean, in plain words and never more than was proved."""

from collections.abc import Iterator
from itertools import groupby

from generator.diagnostics import ContentError
from generator.figures.constraints.shared.context import ConstraintContext
from generator.figures.shared.evidence import Finding, some
from generator.language import _, listed, ngettext, sentences
from generator.rules.constraints.program import ConstraintProgram
from generator.search.constraints.choice_tree import most_checks
from generator.search.constraints.counting import count_solutions
from generator.search.run import Limit, Outcome, Run

# Where there is no solution, each of up to so many rules is left out in turn, for a search of so many nodes.
MOST_SUSPECTS, SUSPECT_NODES = 30, 5_000
MOST_GROUPS_LISTED = 8


def headline(context: ConstraintContext) -> str:
    best = context.results.best
    if best.solutions == 1:
        return _("There is one solution, and no other.")
    if best.solutions:
        return _("There are exactly %(count)s solutions.", count=best.solutions)
    if best.solvable is False:
        return _("There is no solution.")
    if not best.solvable:
        return _("It is not known whether there is a solution.")
    if (seen := context.results.solutions_seen) == 1:
        return _("There is a solution. Whether it is the only one is not known.")
    return _("There are at least %(count)s solutions. The exact count is not known.", count=seen)


def grounds(context: ConstraintContext) -> str:
    best = context.results.best
    if best.proof == "run":
        return _("The run “%(run)s” proves it.", run=best.run)
    if best.proof:
        return _("A separate search proves it: it tried every value that the constraints did not rule out.")
    return _("The search that counts solutions stopped at its limit.")


def evidence(context: ConstraintContext) -> list[Finding]:
    """What stands behind “no solution”, so that an author sees a slip at once."""
    if context.results.best.solvable is not False:
        return []
    program = context.program
    findings = list(_values(program))[:MOST_GROUPS_LISTED]
    if suspects := [_("“%(text)s”", text=clue) for clue in _suspects(context)]:
        said = _("Without any one of these there would be a solution: %(rules)s.", rules=listed(suspects))
        findings.append(Finding(_("Rules in conflict"), said))
    return findings


def _values(program: ConstraintProgram) -> Iterator[Finding]:
    for values, group in groupby(range(len(program.variables)), lambda each: program.variables[each].values):
        variables = list(group)
        names = some([program.variables[each].name for each in variables], MOST_GROUPS_LISTED)
        texts = [program.value_text(variables[0], position) for position in range(len(values))]
        yield Finding(_("Values of %(name)s", name=names), some(texts))


def _suspects(context: ConstraintContext) -> Iterator[str]:
    rules = context.program.rules
    for clue in rules.clues if len(rules.clues) <= MOST_SUSPECTS else ():
        try:
            if count_solutions(ConstraintProgram(rules.without(clue)), SUSPECT_NODES, enough=1).found:
                yield clue
        except ContentError:  # that rule kept another from an error
            continue


def ending(context: ConstraintContext, name: str) -> str:
    """How a run ended."""
    run, is_exhaustive = context.results.run(name), context.puzzle.strategies[name].method.exhaustive
    if run.limit and run.arrivals:
        found = ngettext(
            "It has found %(num)s solution by then.", "It has found %(num)s solutions by then.", len(run.arrivals)
        )
        return sentences(_stopped(context, run), found)
    if run.limit:
        return sentences(_stopped(context, run), _("That does not show whether there is a solution."))
    if run.outcome is Outcome.UNSOLVABLE:
        return _("Everything has been tried, so there is no solution.")
    if not is_exhaustive:
        return _("The search finds a solution at visit %(visit)s.", visit=run.visited)
    return ngettext(
        "Everything has been tried, and there is %(num)s solution.",
        "Everything has been tried, and there are %(num)s solutions.",
        len(run.arrivals),
    )


def _stopped(context: ConstraintContext, run: Run) -> str:
    visits = context.results.limits.visits
    if run.limit is Limit.CHECKS:
        return _("The search stops at its limit of %(checks)s checks of constraints.", checks=most_checks(visits))
    if run.limit is Limit.VISITS:
        return _("The search stops at its limit of %(visits)s visits.", visits=visits)
    return _("It stops at the limit on memory.")
