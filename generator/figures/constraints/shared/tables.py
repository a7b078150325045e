"""The tables that compare searches over a constraint puzzle."""

from math import prod

from msgspec.structs import replace

from generator.figures.constraints.shared.context import ConstraintContext
from generator.figures.shared.run_verdicts import outcome_word
from generator.figures.shared.tables import Table, Value
from generator.figures.shared.verdicts import SUPERSCRIPTS
from generator.language import _, listed, sentences
from generator.search.constraints.methods import RECURSIVE
from generator.search.run import Outcome, Run
from generator.search.settings import Inference, VariableOrder

ORDERS = (VariableOrder.LISTED, VariableOrder.FEWEST_VALUES)
LONGEST_NUMBER = 12


def comparison_headings() -> Table:
    columns = {"run": _("Run"), "outcome": _("Outcome"), "found": _("Solutions found"), "visited": _("Visited")}
    columns |= {"refused": _("Values refused"), "max_frontier": _("Largest frontier")}
    meanings = _(
        "Visited: partial assignments taken from the frontier, the empty one and the solutions included. "
        "Values refused: those tried and found to fail. Largest frontier: the most nodes that waited at once."
    )
    return Table(list(columns.values()), [], range(3, len(columns)), [meanings], keys=list(columns))


def comparison(context: ConstraintContext) -> Table:
    rows: list[list[Value]] = []
    runs = {name: context.results.run(name) for name in context.puzzle.strategies}
    for name, run in runs.items():
        refused = run.generated - context.results.view(name).kept
        rows.append([name, outcome_word(run.outcome), len(run.arrivals), run.visited, refused, run.max_frontier])
    return replace(
        comparison_headings(), rows=rows, all_solved=all(run.outcome is Outcome.SOLVED for run in runs.values())
    )


def findings(context: ConstraintContext) -> str:
    names = [_("“%(name)s”", name=name) for name in context.puzzle.strategies if context.results.run(name).limit]
    return _("A limit stopped %(runs)s.", runs=listed(names)) if names else ""


def savings_headings() -> Table:
    columns = {"checking": _("Checking"), "listed": _("Variables as listed"), "fewest_values": _("Fewest values first")}
    note = _(
        "Each number is the visits that backtracking makes until it finds a solution, or has shown that there is none."
    )
    return Table(list(columns.values()), [], notes=[note], keys=list(columns))


def ways_to_check() -> dict[Inference | None, str]:
    return {
        None: _("Only at the end"),
        Inference.NONE: _("At each choice"),
        Inference.FORWARD: _("Forward checking"),
        Inference.ARCS: _("Arc consistency"),
    }


def _backtracking(context: ConstraintContext, inference: Inference, order: VariableOrder) -> Run:
    return context.results.run_of(RECURSIVE.strategy(inference=inference, variable=order))


def savings(context: ConstraintContext) -> Table:
    rows: list[list[Value]] = []
    for inference, words in ways_to_check().items():
        if inference is None:
            rows.append([words, _rounded(_blind_visits(context)), None])
        else:
            runs = (_backtracking(context, inference, order) for order in ORDERS)
            rows.append(
                [words, *(_("at least %(count)s", count=run.visited) if run.limit else run.visited for run in runs)]
            )
    table = replace(savings_headings(), rows=rows)
    table.notes.append(_("The first is calculated, and not run."))
    return table


def _blind_visits(context: ConstraintContext) -> int | None:
    """A search that checks only full assignments visits every partial one that comes before the first solution."""
    results, sizes = context.results, list(map(len, context.program.codes))
    if results.best.solvable is False:
        return sum(prod(sizes[:depth]) for depth in range(len(sizes) + 1))
    in_order = (_backtracking(context, inference, VariableOrder.LISTED).route for inference in reversed(Inference))
    if not (first := results.best.route if results.count.is_complete else next(filter(None, in_order), None)):
        return None
    visits, before = 1, 0
    for variable, position in context.program.chosen(first.states[-1]).items():
        before = before * sizes[variable] + position
        visits += before + 1
    return visits


def _rounded(count: int | None) -> Value:
    if count is None or len(digits := str(count)) <= LONGEST_NUMBER:
        return _("not known") if count is None else count
    rounded_down = f"{digits[0]} × 10{str(len(digits) - 1).translate(SUPERSCRIPTS)}"
    return _("at least %(count)s", count=rounded_down)


def what_is_saved(context: ConstraintContext) -> str:
    """It compares only runs that finished."""

    def step(words: str, before: Run, after: Run) -> str | None:
        if after.limit or before.limit or before.visited == after.visited:
            return None
        return _(
            "%(idea)s takes the visits from %(before)s to %(after)s.",
            idea=words,
            before=before.visited,
            after=after.visited,
        )

    early, forward, arcs = (_backtracking(context, inference, VariableOrder.LISTED) for inference in Inference)
    ordered = _backtracking(context, Inference.FORWARD, VariableOrder.FEWEST_VALUES)
    return sentences(
        step(_("Forward checking"), early, forward),
        step(_("Adding the fewest values first"), forward, ordered),
        _("Arc consistency does more work at each visit, so fewer visits need not mean less time.")
        if arcs.visited < forward.visited
        else None,
    )
