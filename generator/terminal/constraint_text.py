"""What `build-site solve` prints of a constraint puzzle."""

from generator.diagnostics import printable
from generator.figures.constraints.shared import tables, verdicts
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared.context import context_of
from generator.puzzles.block import Puzzle
from generator.puzzles.results import Watcher, results_of
from generator.terminal.messages import columns


def as_text(puzzle: Puzzle, trace: bool, watcher: Watcher | None) -> str:
    context = narrowed(context_of(results := results_of(puzzle, watcher)))
    parts = [
        f"{puzzle.id or puzzle.kind} (line {puzzle.source.first_line - 1}): "
        f"{verdicts.headline(context)} {verdicts.grounds(context)}"
    ]
    if puzzle.drawn_values:
        parts.append(printable(f"Drawn: {puzzle.drawn_values}"))
    if route := results.best.route:
        parts.append(printable(context.program.text(route.states[-1])))
    if findings := verdicts.evidence(context):
        parts.append(columns(findings, left=2))
    if puzzle.strategies:
        table = tables.comparison(context)
        parts.append(columns([table.columns, *([cell.text for cell in row] for row in table.cells)], left=2))
    for name in puzzle.strategies if trace else ():
        view = results.view(name)
        choices = (view.label(view.taken_at(step)) for step in range(1, view.steps))
        parts.append(printable(f"{name}: {'; '.join(['start', *choices])}"))
    return "\n\n".join(parts)
