"""All that is known about a puzzle, each part worked out when it is first wanted."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from generator.diagnostics import ContentError, error
from generator.language import cached_by_language
from generator.puzzles.block import Puzzle
from generator.rules.inverses import candidates
from generator.rules.program import TooManyDigits
from generator.rules.values import decimal_text
from generator.search.audit import Audit, audit
from generator.search.census import Census, take_census
from generator.search.guarantees import Flaw, why_not_optimal
from generator.search.listings.listing import Listing
from generator.search.prover.proof import Proof, allowed_nodes, prove
from generator.search.resources import nodes_that_fit
from generator.search.run import Outcome, Route, Run
from generator.search.search_trace import SearchTrace
from generator.search.settings import DEFAULT_LIMITS
from generator.search.solve import solve
from generator.search.space import Space, Stopped
from generator.search.strategy import Strategy
from generator.search.survey import survey
from generator.search.ties import broke_a_tie
from generator.search.view import SearchView
from generator.search.way_back import WayBack, by_formulas, by_inverting, by_undoing

# Told what is being worked on, and how many states that has covered.
Watcher = Callable[[str, int], None]


class Best(NamedTuple):
    """`proof` is what the answer rests on: "survey", "kind", "forbid", "census", "prover", or "run" with its name."""

    solvable: bool | None
    route: Route | None = None
    solutions: int | None = None
    proof: str = ""
    run: str = ""
    at_least: int | None = None  # where the prover stopped: no solution costs less


class Origin(NamedTuple):
    """A survey that holds a puzzle's start, and all that follows from it."""

    space: Space
    number: int


class Results:
    def __init__(self, puzzle: Puzzle, watcher: Watcher | None = None, origin: Origin | None = None) -> None:
        self.puzzle, self.program, self.watcher, self.origin = puzzle, puzzle.program, watcher, origin
        self.run, self.view, self.audit = cache(self._run), cache(self._view), cache(self._audit)
        self.limits = puzzle.limits
        self._surveyed: Space | None = None  # no run waits for a survey, but it can use one
        self.work_done = 0  # nodes generated and states surveyed
        self.proof_nodes = allowed_nodes(self.program, puzzle.limits)

    @cached_property
    def survey(self) -> Space | Stopped:
        origin, progress = self.origin, partial(self.watcher, "survey") if self.watcher else None
        found = (origin and origin.space.seen_from(origin.number, self.program)) or survey(
            self.program, self.puzzle.limits, progress, self.puzzle.model.fewest_states
        )
        self.work_done += sum(found.depths)
        self._surveyed = found if isinstance(found, Space) else None
        return found

    @property
    def space(self) -> Space | None:
        return self.survey if not self.survey_limit and isinstance(self.survey, Space) else None

    @cached_property
    def survey_limit(self) -> str | None:
        """The limit that stops the survey. Where the kind's count shows which, the survey is not made for this."""
        model, most = self.puzzle.model, self.puzzle.limits.states
        is_too_large = model.fewest_states > most and not model.rules.forbid
        if is_too_large and nodes_that_fit(self.program, most, DEFAULT_LIMITS.states) > most:
            return "states"
        return self.survey.limit if isinstance(self.survey, Stopped) else None

    def _run(self, name: str) -> Run:
        strategy = self.puzzle.strategies[name]
        way_back = self.way_back if strategy.loop.two_sided else None
        if self.watcher:
            self.watcher(name, 0)
        run = solve(self.program, strategy, self.puzzle.limits, way_back, self._surveyed)
        self.work_done += run.generated
        return run

    def _view(self, name: str) -> SearchView:
        return SearchTrace(self.program, self.puzzle.strategies[name], self.run(name))

    def listing(self, name: str) -> Listing:
        return _listing(self.puzzle.strategies[name])

    def _audit(self, heuristic: str | None) -> Audit:
        assert self.space
        return audit(self.space, self.program.estimate(heuristic))

    @cached_property
    def way_back(self) -> WayBack:
        program, model = self.program, self.puzzle.model
        if states := program.named_states:
            return by_inverting(program, states)
        place = self.puzzle.place_of_run(
            next(name for name, run in self.puzzle.strategies.items() if run.loop.two_sided)
        )
        can_undo = model.reversible or (self.space and self.space.reversible)
        formulas = None if can_undo else candidates(program)
        if not can_undo and formulas is None:
            fact = "some of this puzzle's cannot" if self.space else "the survey stopped before it could show that"
            help = "use `ucs` or `bfs`; moves that only add, subtract, or multiply or divide by a constant would do too"
            raise error(f"`bidirectional` needs moves that can be undone, and {fact}", place, help)
        # A survey shows only that the reachable states can be undone, so then the goals must be among them.
        if (model.reversible or not self.space) and (goal := program.only_goal):
            goals = [] if program.forbidden(goal) else [goal]
        elif space := self.space:
            goals = sorted(space.states(space.goals))
        else:
            help = "raise `limits: {states: …}`, or give a goal that is a single state"
            raise error("`bidirectional` needs to know every goal, and the survey stopped early", place, help)
        return by_undoing(program, goals) if formulas is None else by_formulas(program, goals, formulas)

    def why_not_optimal(self, strategy: Strategy) -> Flaw | None:
        sound = strategy.heuristic is None or strategy.heuristic in self.puzzle.model.consistent_heuristics
        return why_not_optimal(strategy, self.program.uniform_cost is not None, sound)

    @cached_property
    def best(self) -> Best:
        best = self._best()
        # A drawn start may be a dead end of a puzzle that is sound.
        is_sound = self.origin and len(self.origin.space.goals)
        if best.solvable is False and self.puzzle.model.doubts and not is_sound:
            raise ContentError(*self.puzzle.model.doubts)
        return best

    def _best(self) -> Best:
        if space := self.space:
            return Best(bool(space.goals), space.best_route, space.best_solutions, "survey")
        if self.puzzle.model.impossible:
            return Best(False, None, 0, "kind")
        if self.goal_forbidden_by:
            return Best(False, None, 0, "forbid")
        if (census := self.census) and census.solutions is not None:
            return Best(census.route is not None, census.route, census.solutions, "census")
        if self.puzzle.model.equally_good and (route := (census and census.route) or self.cheapest_found):
            return Best(True, route, None, "kind")
        return self._best_by_searching()

    @cached_property
    def census(self) -> Census | None:
        if not (guide := self.puzzle.model.guide):
            return None
        census = take_census(self.program, self.program.estimate(guide), self.puzzle.limits.visits)
        self.work_done += census.visits
        return census

    def _best_by_searching(self) -> Best:
        runs = {name: self.run(name) for name in self.puzzle.strategies}
        proved = [
            (len(run.route.moves), run.route.moves, name)
            for name, run in runs.items()
            if run.route
            and run.outcome is Outcome.SOLVED
            and self.why_not_optimal(self.puzzle.strategies[name]) is None
        ]
        if proved:
            name = min(proved, key=lambda each: each[:2])[2]
            return Best(True, runs[name].route, None, "run", name)
        for name, run in runs.items():
            if run.outcome is Outcome.UNSOLVABLE:
                return Best(False, None, 0, "run", name)
        if not (proof := self.proof).limit:
            return Best(proof.route is not None, proof.route, None if proof.route else 0, "prover")
        return Best(True if proof.route or self.puzzle.model.possible else None, at_least=proof.at_least)

    @property
    def goal_forbidden_by(self) -> str | None:
        """The reason of a `forbid` rule that holds in the one goal."""
        program = self.program
        # A rule may fail in a goal that no route reaches, and that is no error.
        with suppress(ContentError, TooManyDigits):
            return program.forbidden(goal) if program.unrolled.bans and (goal := program.only_goal) else None
        return None

    @property
    def cheapest_found(self) -> Route | None:
        routes = [route for name in self.puzzle.strategies if (route := self.run(name).route)]
        routes += [self.census.route] if self.census and self.census.route else []
        return min(routes, key=lambda route: (route.cost, len(route.moves)), default=None)

    @cached_property
    def proof(self) -> Proof:
        """Only what the kind vouches for guides it, and never an author's heuristic."""
        model, watcher = self.puzzle.model, self.watcher
        trusted = [name for name in model.consistent_heuristics if name in self.program.estimate_terms]
        progress = partial(watcher, "proof") if watcher else None
        proof = prove(self.program, self.proof_nodes, trusted, model.lower_bound, self.cheapest_found, progress)
        self.work_done += proof.nodes
        return proof

    def is_optimal(self, name: str) -> bool | None:
        if (route := self.run(name).route) is None:
            return None
        if self.origin:
            return bool(route.cost == self.origin.space.cost_left[self.origin.number])
        if self.best.route:
            return route.cost == self.best.route.cost
        others = (self.run(other).route for other in self.puzzle.strategies)
        return False if any(other and other.cost < route.cost for other in others) else None

    def tied(self, name: str) -> bool:
        return broke_a_tie(self.puzzle.strategies[name], self.view(name))

    def route_part(self, run: str | None, part: str) -> list[str] | None:
        """The `path` or `actions` of a run or of the best route, or a run's `order`."""
        if run and part == "order":
            return list(map(self.program.text, self.view(run).order()))
        texts: list[str] | None = self.route_summary(self.run(run).route if run else self.best.route)[part]
        return texts

    def amount(self, scaled: int) -> int | Decimal:
        """A cost or an estimate in the author's own units."""
        text = decimal_text(scaled if scaled == float("inf") else int(scaled), self.program.scale)
        return int(text) if text.lstrip("-").isdigit() else Decimal(text)

    def summary(self, with_paths: bool = True, with_order: bool = False) -> dict[str, Any]:
        """The record that `solve --json` prints. What is not known is None."""
        space = self.space_summary()  # first, for the runs to use
        runs = {name: self.run_summary(name, with_paths, with_order) for name in self.puzzle.strategies}
        return {
            "id": self.puzzle.id,
            "kind": self.puzzle.kind,
            **({"drawn": self.puzzle.drawn_values} if self.puzzle.drawn_values else {}),
            "space": space,
            "best": self.best_summary(with_paths),
            "runs": runs,
        }

    def best_summary(self, with_paths: bool = True) -> dict[str, Any]:
        best = self.best
        at_least = best.route.cost if best.route else best.at_least
        return {
            "solvable": best.solvable,
            "solutions": best.solutions,
            "at_least": None if at_least is None else self.amount(at_least),
            **self.route_summary(best.route, with_paths),
        }

    def origin_summary(self) -> dict[str, Any]:
        """As much of `best_summary` as the origin's survey gives at once."""
        assert self.origin
        space, number = self.origin
        if space.moves_left[number] < 0:
            return {"solvable": False, "moves": None, "cost": None}
        return {"solvable": True, "moves": int(space.moves_left[number]), "cost": self.amount(space.cost_left[number])}

    def route_summary(self, route: Route | None, with_paths: bool = True) -> dict[str, Any]:
        summary: dict[str, Any] = {"moves": route and len(route.moves), "cost": route and self.amount(route.cost)}
        if with_paths:
            summary["path"] = route and list(map(self.program.text, route.states))
            summary["actions"] = route and list(map(self.program.step_name, route.moves, route.states))
        return summary

    def space_summary(self) -> dict[str, Any]:
        space, hardest = self.space, None
        if space and space.hardest:
            state, number = space.hardest
            moves, cost = int(space.moves_left[number]), self.amount(space.cost_left[number])
            hardest = {"state": self.program.text(state), "moves": moves, "cost": cost}
        return {
            "complete": space is not None,
            "states": space and space.size,
            "goals": space and len(space.goals),
            "dead_ends": space and space.dead_ends_among(range(space.size)),
            "depths": space and space.depths,
            "hardest": hardest,
            "limit": self.survey_limit,
        }

    def run_summary(self, name: str, with_paths: bool, with_order: bool) -> dict[str, Any]:
        run, strategy = self.run(name), self.puzzle.strategies[name]
        summary = {
            "method": strategy.method.name,
            "outcome": run.outcome.value,
            "limit": run.limit and run.limit.value,
            "optimal": self.is_optimal(name),
            **self.route_summary(run.route, with_paths),
            "visited": run.visited,
            "expanded": run.expanded,
            "generated": run.generated,
            "max_frontier": run.max_frontier,
        }
        if strategy.method.exhaustive:
            summary["found"] = len(run.arrivals)
            summary["longest"] = max((arrival.moves for arrival in run.arrivals), default=None)
        if strategy.loop.may_stick:
            summary["stuck_at"] = run.stuck and self.program.text(run.stuck.route.states[-1])
            summary["stuck_after"] = run.stuck and len(run.stuck.route.moves)
            summary["stuck_estimate"] = run.stuck and self.amount(run.stuck.estimate)
        if with_paths:
            summary["tied"] = self.tied(name)
        if with_order:
            summary["order"] = self.route_part(name, "order")
        return summary


@cached_by_language
def _listing(strategy: Strategy) -> Listing:
    return strategy.loop.listing(strategy)


def results_of(puzzle: Puzzle, watcher: Watcher | None = None, origin: Origin | None = None) -> Results:
    if puzzle.has_moves:
        return Results(puzzle, watcher, origin)
    from generator.puzzles.constraint_results import ConstraintResults

    return ConstraintResults(puzzle, watcher)
