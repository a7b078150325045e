"""All that is known about a constraint puzzle. Its prover counts the solutions, and there is no survey."""

from functools import cache, cached_property, partial
from typing import Any

from msgspec.structs import replace

from generator import limits
from generator.puzzles.block import Puzzle
from generator.puzzles.results import Best, Results, Watcher
from generator.rules.constraints.bits import bits_of
from generator.rules.constraints.program import KEPT, ConstraintProgram
from generator.rules.program import State
from generator.search.constraints.choice_trace import ChoiceTrace
from generator.search.constraints.counting import SolutionCount, count_solutions
from generator.search.run import Outcome, Route, Run
from generator.search.solve import solve
from generator.search.strategy import Strategy


class ConstraintResults(Results):
    program: ConstraintProgram

    def __init__(self, puzzle: Puzzle, watcher: Watcher | None = None) -> None:
        super().__init__(puzzle, watcher)
        self.run_of = cache(self._run_of)
        self.proof_nodes = puzzle.limits.proof or limits.COUNTING_NODES
        if "visits" not in puzzle.given_limits:
            most_values = max(map(len, self.program.codes))
            self.limits = replace(self.limits, visits=min(limits.CONSTRAINT_VISITS, limits.TRIED_VALUES // most_values))

    @cached_property
    def survey_limit(self) -> None:
        return None

    @property
    def space(self) -> None:
        return None

    def _run(self, name: str) -> Run:
        if self.watcher:
            self.watcher(name, 0)
        return self.run_of(self.puzzle.strategies[name])

    def _run_of(self, strategy: Strategy) -> Run:
        run = solve(self.program, strategy, self.limits)
        self.work_done += run.generated
        return run

    def _view(self, name: str) -> ChoiceTrace:
        return ChoiceTrace(self.program, self.puzzle.strategies[name], self.run(name))

    @cached_property
    def count(self) -> SolutionCount:
        progress = partial(self.watcher, "proof") if self.watcher else None
        count = count_solutions(self.program, self.proof_nodes, progress)
        self.work_done += count.nodes
        return count

    @cached_property
    def best(self) -> Best:
        """Where the prover stopped, a run may know more."""
        count = self.count
        if count.is_complete:
            return Best(count.found > 0, self._route_to(self.solutions), count.found, "prover")
        for name, strategy in self.puzzle.strategies.items():
            run = self.run(name)
            if run.outcome is Outcome.UNSOLVABLE or (strategy.method.exhaustive and run.outcome is Outcome.SOLVED):
                return Best(bool(run.route), self._route_to(self.solutions), len(run.arrivals), "run", name)
        return Best(True if self.solutions else None, self._route_to(self.solutions))

    @cached_property
    def solutions(self) -> list[State]:
        """Those that are at hand, in the order listed."""
        found = set(self.count.solutions)
        if not self.count.is_complete:
            found.update(route.states[-1][0] for name in self.puzzle.strategies if (route := self.run(name).route))
        return [(values, 0, KEPT) for values in sorted(found, reverse=True)]

    @property
    def solutions_seen(self) -> int:
        """There are at least so many."""
        if self.best.solutions is not None:
            return self.best.solutions
        return max(
            self.count.found, len(self.solutions), *(len(self.run(name).arrivals) for name in self.puzzle.strategies)
        )

    def _route_to(self, solutions: list[State]) -> Route | None:
        """To the first, with the variables in the order listed."""
        if not solutions:
            return None
        values, fields = solutions[0][0], self.program.fields
        unassigned = [sum(fields.flags[first:]) for first in range(len(fields.flags) + 1)]
        return Route([(values, flags, KEPT) for flags in unassigned], list(bits_of(values)), len(fields.flags))

    def is_optimal(self, name: str) -> bool | None:
        """Every solution takes one choice for each variable."""
        return True if self.run(name).route else None

    def trace(self, name: str) -> ChoiceTrace:
        view = self.view(name)
        assert isinstance(view, ChoiceTrace)
        return view

    def tied(self, name: str) -> bool:
        return self.trace(name).broke_a_tie()

    def _assignment(self, route: Route | None) -> dict[str, object] | None:
        return self.program.assignment(route.states[-1]) if route else None

    def best_summary(self, with_paths: bool = True) -> dict[str, Any]:
        return super().best_summary(with_paths) | {"assignment": self._assignment(self.best.route)}

    def space_summary(self) -> dict[str, Any]:
        program = self.program
        sizes = {"variables": len(program.variables), "constraints": len(program.constraints)}
        return super().space_summary() | sizes | {"assignments": program.assignments}

    def run_summary(self, name: str, with_paths: bool, with_order: bool) -> dict[str, Any]:
        run = self.run(name)
        more = {"refused": run.generated - self.view(name).kept, "assignment": self._assignment(run.route)}
        return super().run_summary(name, with_paths, with_order) | more
