"""The methods, each a few settings of one loop, and what each can promise."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

Frontier = Literal["queue", "stack", "heap", "beam", "two heaps"]


@dataclass(frozen=True)
class Limits:
    visits: int = 250_000
    states: int = 1_000_000
    digits: int = 100


@dataclass(frozen=True)
class Strategy:
    method: str
    frontier: Frontier
    repeats: str
    worse: str = "allow"
    goal_test: str = "removal"
    ties: str = "oldest"
    children: str = "listed"
    heuristic: str | None = None
    weight: Fraction = Fraction(1)
    depth: int | None = None
    first_depth: int = 0
    width: int | None = None

    @property
    def exhaustive(self) -> bool:
        return self.method == "exhaustive"

    @property
    def branch_and_bound(self) -> bool:
        return self.exhaustive and self.frontier == "stack" and self.repeats == "cheaper"

    @property
    def priority_weights(self) -> tuple[int, int]:
        """A heap's priority is `a * g + b * h`."""
        if self.method == "astar":
            return self.weight.denominator, self.weight.numerator
        return (0, 1) if self.method == "greedy" else (1, 0)

    @property
    def uses_cost(self) -> bool:
        ordered_by_cost = self.exhaustive and self.frontier == "heap"
        return ordered_by_cost or self.branch_and_bound or self.method in ("ucs", "astar", "idastar", "bidirectional")

    @property
    def uses_estimates(self) -> bool:
        informed = self.method in ("greedy", "astar", "idastar", "beam")
        return informed or self.worse != "allow" or "estimate" in (self.ties, self.children)

    def settings(self) -> list[str]:
        """The settings that can apply to this method."""
        if self.method == "bidirectional":
            return ["children"]
        applies = {
            "repeats": True,
            "worse": self.frontier == "stack",
            "goal_test": not self.exhaustive,
            "ties": self.frontier in ("heap", "beam"),
            "children": True,
            "heuristic": True,
            "weight": self.method == "astar",
            "depth": self.method == "dls",
            "first_depth": self.method == "ids",
            "width": self.method == "beam",
            "depth_first": self.exhaustive,
        }
        return [name for name, does in applies.items() if does]

    def why_not_optimal(self, uniform_costs: bool, sound_estimates: bool) -> str | None:
        """None if a finished run is sure to be a cheapest one, else a key for the first thing that spoils the proof.

        `sound_estimates`: the heuristic is known to be consistent, and so admissible.
        """
        method, informed = self.method, self.method in ("astar", "idastar")
        # By fewest moves a state's first route is a cheapest one, and by lowest g so is the first that is taken.
        orders_by_cost_alone = method == "ucs" or (self.exhaustive and self.frontier == "heap")
        needs_care = informed or (orders_by_cost_alone and not uniform_costs)
        flaws = {
            "refuses": self.worse == "refuse",
            "first found": method in ("recursive", "dfs", "heuristic", "dls"),
            "greedy": method == "greedy",
            "beam": method == "beam",
            "counts moves": method in ("iterative", "bfs", "ids") and not uniform_costs,
            "weighted": self.weight > 1,
            "early test": needs_care and self.goal_test == "generation",
            "forgets": (needs_care and self.repeats == "generated")
            or (self.frontier == "stack" and self.repeats in ("generated", "visited", "replace")),
            "deep start": self.first_depth > 1,
            "estimates": informed and not sound_estimates,
        }
        return next((flaw for flaw, applies in flaws.items() if applies), None)


METHODS = {
    strategy.method: strategy
    for strategy in (
        Strategy("iterative", "queue", "generated"),
        Strategy("recursive", "stack", "visited"),
        Strategy("heuristic", "stack", "visited", worse="postpone"),
        Strategy("exhaustive", "heap", "cheaper"),
        Strategy("bfs", "queue", "generated"),
        Strategy("dfs", "stack", "visited"),
        Strategy("ucs", "heap", "cheaper"),
        Strategy("greedy", "heap", "replace"),
        Strategy("astar", "heap", "cheaper"),
        Strategy("dls", "stack", "path"),
        Strategy("ids", "stack", "path"),
        Strategy("idastar", "stack", "path"),
        Strategy("beam", "beam", "generated"),
        Strategy("bidirectional", "two heaps", "cheaper"),
    )
}
DEFAULT_METHODS = ("iterative", "recursive", "heuristic", "exhaustive")
CHOICES = {
    "repeats": ("allow", "parent", "path", "generated", "visited", "cheaper", "replace"),
    "worse": ("allow", "refuse", "postpone"),
    "goal_test": ("removal", "generation"),
    "ties": ("oldest", "newest", "name", "estimate"),
    "children": ("listed", "reversed", "name", "estimate"),
}


def strategy_for(method: str, depth_first: bool = False, **settings: Any) -> Strategy:
    return replace(METHODS[method], frontier="stack" if depth_first else METHODS[method].frontier, **settings)


def alphabetical(text: str) -> tuple[Any, ...]:
    """The order of names: letter case aside, and with 9 before 10."""
    parts = re.split(r"([0-9]+)", text.casefold())
    return [(len(part), part) if n % 2 else part for n, part in enumerate(parts)], text
