"""Works out what a page asks of a puzzle, as plain data that can be remembered."""

from typing import Any

from generator.diagnostics import Place
from generator.figures.shared import verdicts
from generator.figures.shared.context import FigureContext
from generator.pages.context import PageContext
from generator.pages.fragments import Fragments
from generator.pages.theme import theme_for
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.results import Results

OVERVIEW = ("outcome", "optimal", "cost", "visited")
SAME_METHOD = {"iterative": "bfs", "recursive": "dfs"}


class Answers:
    def __init__(self, text: str, place: Place, context: PageContext) -> None:
        self.puzzle = read_puzzle(BlockSource(text, place.line, place.column - 1))
        self.results = Results(self.puzzle, context.watcher)
        self.context, self.questions = FigureContext(self.results), context.project.questions
        self.theme = theme_for(context.project.templates, context.figure_fingerprint)

    def head(self) -> dict[str, Any]:
        puzzle = self.puzzle
        return {
            "id": puzzle.id,
            "explain": puzzle.explain,
            "runs": list(puzzle.strategies),
            "heuristics": self.results.program.heuristics,
        }

    def summary(self) -> dict[str, Any]:
        return self.results.summary(with_paths=False)

    def route_part(self, run: str | None, part: str) -> Any:
        results = self.results
        if run and part == "order":
            return list(map(results.program.text, results.story(run).order()))
        return results.route_summary(results.run(run).route if run else results.best.route)[part]

    def card(self) -> dict[str, Any]:
        """What the index shows of the puzzle."""
        card: dict[str, Any] = {
            "id": self.puzzle.id,
            "kind": self.puzzle.kind,
            "picture": self._fragments().thumbnail(),
            "verdict": "",
            "states": None,
            "runs_by_method": {},
        }
        if self.questions:
            return card
        summary = self.summary()
        # One run for each method: that under the method's own name, or else the first.
        runs: dict[str, Any] = {}
        for name, run in sorted(summary["runs"].items(), key=lambda pair: pair[0] != pair[1]["method"]):
            shown = {part: run[part] for part in OVERVIEW} | {"name": "" if name == run["method"] else name}
            runs.setdefault(SAME_METHOD.get(run["method"], run["method"]), shown)
        verdict = verdicts.short_verdict(self.context)
        return card | {"verdict": verdict, "states": summary["space"]["states"], "runs_by_method": runs}

    def figure(self, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
        return self._fragments().draw(name, arguments)

    def _fragments(self) -> Fragments:
        return Fragments(self.context, self.theme, self.questions)
