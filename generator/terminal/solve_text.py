"""What `build-site solve` prints by default: the verdict, a solution or the evidence, and the table of runs."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from generator.diagnostics import printable
from generator.figures.shared import run_comparison, verdicts
from generator.figures.shared.context import FigureContext, context_of
from generator.figures.shared.evidence import Finding, evidence
from generator.figures.shared.tables import Table
from generator.puzzles.block import Puzzle
from generator.puzzles.results import Watcher, results_of
from generator.terminal.messages import columns

LISTED_STATES = 40


class Description(NamedTuple):
    """The parts that are worded differently for a puzzle with moves and for one with constraints."""

    verdict: str
    solution: str
    findings: Sequence[Finding]
    comparison: Callable[[], Table]
    visits_of: Callable[[str], Iterable[str]]  # by a run's name


def as_text(puzzle: Puzzle, trace: bool, watcher: Watcher | None) -> str:
    context = context_of(results_of(puzzle, watcher))
    described = _with_moves(context) if puzzle.has_moves else _with_constraints(context)
    parts = [f"{puzzle.id or puzzle.kind} (line {puzzle.source.first_line - 1}): {described.verdict}"]
    if puzzle.drawn_values:
        parts.append(printable(f"Drawn: {puzzle.drawn_values}"))
    if described.solution:
        parts.append(printable(described.solution))
    if described.findings:
        parts.append(columns(described.findings, left=2))
    if puzzle.strategies:
        table = described.comparison()
        parts.append(columns([table.columns, *([cell.text for cell in row] for row in table.cells)], left=2))
    if trace:
        parts += [printable(f"{run}: {'; '.join(described.visits_of(run))}") for run in puzzle.strategies]
    return "\n\n".join(parts)


def _with_moves(context: FigureContext) -> Description:
    results, text = context.results, context.program.text
    route = results.best.route.states if results.best.route else []
    findings = []
    if found := evidence(context):
        positions = [
            Finding("" if row else found.positions_label, text(each)) for row, each in enumerate(found.positions)
        ]
        findings = [*found.findings, *positions]
    return Description(
        verdict=f"{verdicts.headline(context)} {verdicts.grounds(context)}",
        solution=" → ".join(map(text, route[:LISTED_STATES])) + (" → …" if len(route) > LISTED_STATES else ""),
        findings=findings,
        comparison=lambda: run_comparison.comparison(context),
        visits_of=lambda run: map(text, results.view(run).order()),
    )


def _with_constraints(general: FigureContext) -> Description:
    from generator.figures.constraints.shared import tables, verdicts
    from generator.figures.constraints.shared.context import narrowed

    context, route = narrowed(general), general.results.best.route

    def choices_of(run: str) -> list[str]:
        view = general.results.view(run)
        return ["start", *(view.label(view.taken_at(step)) for step in range(1, view.steps))]

    return Description(
        verdict=f"{verdicts.headline(context)} {verdicts.grounds(context)}",
        solution=context.program.text(route.states[-1]) if route else "",
        findings=verdicts.evidence(context),
        comparison=lambda: tables.comparison(context),
        visits_of=choices_of,
    )
