"""Works out what a page asks of a puzzle, as plain data that can be cached."""

from msgspec.structs import replace

from generator.diagnostics import Place
from generator.figures.shared import verdicts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import context_of
from generator.figures.shared.measures import measure
from generator.figures.shared.records import DrawnFigure, FigureCall, Placement
from generator.figures.shared.thumbnail import thumbnail
from generator.pages.cached_puzzle import PuzzleNames
from generator.pages.context import PageContext
from generator.pages.records import PuzzleCard, RunCell
from generator.pages.theme import theme_for
from generator.pages.variants import solve_variant
from generator.puzzles.block import BlockSource
from generator.records import dumps
from generator.search.methods import METHODS
from generator.search.strategy import Method


class PuzzleSolver:
    def __init__(self, text: str, place: Place, context: PageContext) -> None:
        folder = context.folder and replace(context.folder, digests={})  # so that it tells what this block reads
        source = BlockSource(text, place.line, place.column - 1, folder)
        self.results = solve_variant(source, context.seed, context.variant or 1, context.watcher)
        self.puzzle = self.results.puzzle
        self.figure_context, self.questions = context_of(self.results), context.project.questions
        self.theme = theme_for(context.project.templates, context.figure_fingerprint)

    def names(self) -> PuzzleNames:
        return PuzzleNames(
            self.puzzle.id, self.puzzle.explain, list(self.puzzle.strategies), "vary" in self.puzzle.keys
        )

    def data_files(self) -> dict[str, str]:
        folder = self.puzzle.source.folder
        return folder.digests if folder else {}

    def summary_json(self) -> str:
        return dumps(self.results.summary(with_paths=False))

    def route_part(self, run: str | None, part: str) -> list[str] | bool | None:
        return self.results.tied(run) if run and part == "tied" else self.results.route_part(run, part)

    def card(self) -> PuzzleCard:
        puzzle, picture = self.puzzle, thumbnail(self.figure_context, self.theme, self.questions)
        if self.questions:
            return PuzzleCard(puzzle.id, puzzle.kind, picture)
        summary = self.results.summary(with_paths=False)
        # One run for each method: that under the method's own name, or else the first.
        cells: dict[str, RunCell] = {}
        for name, run in sorted(summary["runs"].items(), key=lambda pair: pair[0] != pair[1]["method"]):
            own_name = "" if name == run["method"] else name
            cell = RunCell(own_name, run["outcome"], run["optimal"], run["cost"], run["visited"])
            cells.setdefault(_column(puzzle.strategies[name].method), cell)
        verdict = verdicts.short_verdict(self.figure_context)
        states, solvable = summary["space"]["states"], summary["best"]["solvable"]
        return PuzzleCard(puzzle.id, puzzle.kind, picture, verdict, states, cells, solvable)

    def measure(self, call: FigureCall) -> dict[str, str]:
        return measure(self.figure_context, call)

    def figure(self, call: FigureCall, placement: Placement) -> tuple[DrawnFigure, dict[str, bytes]]:
        """With its files."""
        canvas = Canvas(self.figure_context, self.theme, placement, self.questions)
        return canvas.draw(call), canvas.files


def _column(method: Method) -> str:
    """Two names for one search share a column of the overview."""
    original = METHODS[method.variant_of or method.name]
    return original.name if (original.repeats, original.worse) == (method.repeats, method.worse) else method.name
