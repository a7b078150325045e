"""Finds the methods and settings that visit states in a given order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from generator.rules.program import Program, State
from generator.search.search_trace import SearchTrace
from generator.search.solve import solve
from generator.search.strategy import CHOICES, METHODS, Limits, Strategy, strategy_for

# `iterative`, `recursive` and `heuristic` are `bfs` and `dfs` under other defaults.
FAMILIES = ("bfs", "dfs", "ucs", "greedy", "astar", "dls", "ids", "idastar", "beam", "exhaustive")
DEEPEST = 10
WIDEST = 4
Settings = dict[str, Sequence[Any]]


class Candidate(NamedTuple):
    method: str
    values: tuple[Any, ...]  # one for each of the method's options
    strategy: Strategy


class Match(NamedTuple):
    """A method, and for each setting that matters the values that work, in any combination."""

    method: str
    settings: Settings


class Verdict(NamedTuple):
    matches: list[Match]
    whole: bool  # the matches end where the order does
    explained: int  # how many of the visits some method explains
    expected: dict[str | None, list[Match]]  # after those: what comes next (None: the search ends), and by which


def match(program: Program, order: Sequence[str]) -> Verdict:
    options = {method: _options(program, method) for method in FAMILIES}
    alive, horizon = list(_candidates(options)), 1
    while True:
        # Most candidates go astray within a few visits, so the horizon grows only for those that have not.
        horizon = min(horizon * 4, len(order) + 1)
        seen: dict[Strategy, list[str]] = {}
        for candidate in alive:
            if candidate.strategy not in seen:
                seen[candidate.strategy] = list(map(program.text, _visits(program, candidate.strategy, horizon, order)))
        agreed = {strategy: _common_length(visits, order) for strategy, visits in seen.items()}
        explained = max(agreed.values())
        alive = [candidate for candidate in alive if agreed[candidate.strategy] == explained]
        if explained < horizon:
            break
    by_next: dict[str | None, list[Candidate]] = defaultdict(list)
    for candidate in alive:
        by_next[next(iter(seen[candidate.strategy][explained:]), None)].append(candidate)
    if explained < len(order):
        return Verdict([], False, explained, {state: _summarise(group, options) for state, group in by_next.items()})
    return Verdict(_summarise(by_next.get(None, alive), options), None in by_next, explained, {})


def _options(program: Program, method: str) -> Settings:
    """Each setting's values, the default first."""
    default = METHODS[method]
    choices: Settings = {
        **{name: sorted(values, key=lambda value: value != getattr(default, name)) for name, values in CHOICES.items()},
        "heuristic": program.heuristics or [None],
        "depth": range(DEEPEST + 1),
        "first_depth": (0, 1),
        "width": range(1, WIDEST + 1),
        "depth_first": (False, True),
    }
    if not program.heuristics:
        choices = {
            name: [v for v in values if v not in ("estimate", "refuse", "postpone")] for name, values in choices.items()
        }
        if default.uses_estimates and method != "idastar":
            return {"repeats": ()}
    return {name: choices[name] for name in default.settings() if name in choices}


def _candidates(options: dict[str, Settings]) -> Iterator[Candidate]:
    for method, settings in options.items():
        for values in product(*settings.values()):
            yield Candidate(method, values, strategy_for(method, **dict(zip(settings, values, strict=True))))


def _visits(program: Program, strategy: Strategy, most: int, order: Sequence[str]) -> list[State]:
    run = solve(program, strategy, Limits(visits=most))
    visits = SearchTrace(program, strategy, run).order()
    # Under an early goal test the goal is never taken, yet some answer keys list it last.
    if run.route and visits[-1] != run.route.states[-1] and strategy.goal_test == "generation":
        return visits if list(map(program.text, visits)) == list(order) else [*visits, run.route.states[-1]][:most]
    return visits


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )


def _summarise(candidates: list[Candidate], options: dict[str, Settings]) -> list[Match]:
    """Cover each method's candidates with boxes, grown from the candidate nearest the defaults."""
    matches = []
    for method, settings in options.items():
        working = [candidate.values for candidate in candidates if candidate.method == method]
        working.sort(
            key=lambda values: sum(
                value != choices[0] for value, choices in zip(values, settings.values(), strict=True)
            )
        )
        works, covered = set(working), set[tuple[Any, ...]]()
        for seed in working:
            if seed in covered:
                continue
            box = [[value] for value in seed]
            for axis, choices in enumerate(settings.values()):
                box[axis] = [v for v in choices if works.issuperset(product(*box[:axis], [v], *box[axis + 1 :]))]
            covered.update(product(*box))
            pairs = zip(settings.items(), box, strict=True)
            matches.append(
                Match(
                    method,
                    {
                        name: values
                        for (name, choices), values in pairs
                        if len(values) < len(choices) or name in ("depth", "width")
                    },
                )
            )
    return matches
