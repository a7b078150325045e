"""The table that compares all the runs, and what it shows."""

from collections.abc import Sequence

from msgspec.structs import replace

from generator.figures.shared import run_verdicts
from generator.figures.shared.context import FigureContext
from generator.figures.shared.tables import Table, Value
from generator.language import _, listed, sentences
from generator.search.run import Outcome


def comparison_headings(context: FigureContext) -> Table:
    columns = {"run": _("Run"), "outcome": _("Outcome"), "moves": _("Moves"), "cost": _("Cost")}
    columns |= {"above": _("Above the best"), "visited": _("Visited"), "generated": _("Generated")}
    columns |= {"max_frontier": _("Largest frontier")}
    if not context.priced:
        del columns["cost"]
    meanings = _(
        "Above the best: how much more than the optimum the route takes. Visited: "
        "nodes taken from the frontier, the goal included. "
        "Generated: the start and every child, dropped ones too. Largest frontier: the most nodes that waited at once."
    )
    return Table(list(columns.values()), [], range(2, len(columns)), [meanings], keys=list(columns))


def comparison(context: FigureContext) -> Table:
    results, best = context.results, context.results.best.route
    rows: list[list[Value]] = []
    for name in context.puzzle.strategies:
        run = results.run(name)
        route = run.route
        above = context.shown(route.cost - best.cost) if route and best else None
        length: list[Value] = [len(route.moves), context.shown(route.cost)] if route else [None, None]
        rows.append(
            [
                name,
                run_verdicts.outcome_word(run.outcome),
                *(length if context.priced else length[:1]),
                above,
                run.visited,
                run.generated,
                run.max_frontier,
            ]
        )
    all_solved = all(results.run(name).outcome is Outcome.SOLVED for name in context.puzzle.strategies)
    return replace(comparison_headings(context), rows=rows, all_solved=all_solved)


def findings(context: FigureContext) -> str:
    """A few sentences on what the comparison shows."""
    results, names = context.results, list(context.puzzle.strategies)
    runs = {name: results.run(name) for name in names}

    def quoted(chosen: Sequence[str]) -> str:
        return listed([_("“%(name)s”", name=name) for name in chosen])

    said = []
    optimal, missed = ([name for name in names if results.is_optimal(name) is verdict] for verdict in (True, False))
    if optimal and len(names) > 1:
        said.append(
            _("Every run found a best route.")
            if optimal == names
            else _("A best route was found by %(runs)s.", runs=quoted(optimal))
        )
    if missed:
        worst, route = max(
            ((name, route) for name in missed if (route := runs[name].route)), key=lambda pair: pair[1].cost
        )
        said.append(
            _("The worst route is that of %(run)s: %(length)s.", run=quoted([worst]), length=context.length_of(route))
        )
    visits = {name: run.visited for name, run in runs.items() if run.outcome in (Outcome.SOLVED, Outcome.UNSOLVABLE)}
    if len(set(visits.values())) > 1:
        least, most = min(visits.values()), max(visits.values())
        fewest, busiest = ([name for name, count in visits.items() if count == extreme] for extreme in (least, most))
        said.append(
            _(
                "Of the runs that reached an answer, "
                "%(fewest)s visited the fewest nodes (%(least)s) and %(busiest)s the most (%(most)s).",
                fewest=quoted(fewest),
                least=least,
                busiest=quoted(busiest),
                most=most,
            )
        )
    if stopped := [name for name, run in runs.items() if run.outcome is Outcome.LIMIT]:
        said.append(_("A limit stopped %(runs)s, which proves nothing.", runs=quoted(stopped)))
    if gave_up := [name for name, run in runs.items() if run.outcome is Outcome.GAVE_UP]:
        said.append(_("Moves that were passed over left %(runs)s without an answer.", runs=quoted(gave_up)))
    if stuck := [name for name, run in runs.items() if run.stuck]:
        said.append(
            _("A lack of moves that looked better left %(runs)s stuck, which proves nothing.", runs=quoted(stuck))
        )
    return sentences(*said)
