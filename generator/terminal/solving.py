"""What `build-site solve` prints for programs to read: JSON, or a run as Python."""

from collections.abc import Sequence

from generator.diagnostics import error, suggest
from generator.puzzles.block import Puzzle
from generator.puzzles.results import Watcher, results_of
from generator.records import dumps


def as_json(puzzles: Sequence[Puzzle], trace: bool, watcher: Watcher | None) -> str:
    return dumps({"puzzles": [results_of(puzzle, watcher).summary(with_order=trace) for puzzle in puzzles]})


def as_program(puzzles: Sequence[Puzzle], run: str, watcher: Watcher | None) -> str:
    """`run` is the run of that name in the first puzzle that has one, or is written as on a page: `small.astar`."""
    from generator.puzzles.programs import Programs

    runs = {name: (puzzle, name) for puzzle in reversed(puzzles) for name in puzzle.strategies}
    by_id = {f"{puzzle.id}.{name}": (puzzle, name) for puzzle in puzzles if puzzle.id for name in puzzle.strategies}
    if (found := runs.get(run) or by_id.get(run)) is None:
        help = suggest(run, [*runs, *by_id]) if runs else "add a `puzzle` block with `strategies`"
        raise error(f"there is no run `{run}` here", help=help)
    puzzle, name = found
    return Programs(results_of(puzzle, watcher)).source(name).rstrip()
