"""A puzzle's runs as Python programs that stand alone."""

from collections.abc import Callable
from functools import cache, cached_property

from generator.puzzles.results import Results
from generator.rules.python_source import PuzzleModule
from generator.search.listings.whole_program import whole_program


class Programs:
    def __init__(self, results: Results) -> None:
        self.results = results

    @cached_property
    def _puzzle_source(self) -> Callable[[str | None, bool], str]:
        return cache(PuzzleModule(self.results.program).source)

    def source(self, name: str) -> str:
        """It stops where the run did, even if that was at a limit on memory or digits, which it cannot see."""
        results = self.results
        if not results.puzzle.has_moves:
            return self._of_constraints(name)
        strategy, run = results.puzzle.strategies[name], results.run(name)
        puzzle = self._puzzle_source(strategy.heuristic if strategy.uses_estimates else None, strategy.uses_estimates)
        most_visits = run.visited if run.limit else results.puzzle.limits.visits
        way_back = results.way_back if strategy.loop.two_sided else None
        return whole_program(results.program, puzzle, strategy, results.listing(name), most_visits, way_back)

    def _of_constraints(self, name: str) -> str:
        from generator.search.constraints.whole_program import whole_program as constraint_program

        results, run = self.results, self.results.run(name)
        strategy, most_visits = results.puzzle.strategies[name], run.visited if run.limit else results.limits.visits
        return constraint_program(results.program, strategy, results.listing(name), most_visits)
