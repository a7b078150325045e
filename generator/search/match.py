"""Finds the methods and settings that visit states in a given order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from generator.rules.program import Program, State
from generator.search.methods import METHODS
from generator.search.search_trace import SearchTrace
from generator.search.settings import CHOICES, REQUIRED, Children, Limits, Ties, Worse
from generator.search.solve import solve
from generator.search.strategy import Method, Strategy

NEED_A_HEURISTIC = (Worse.REFUSE, Worse.POSTPONE, Ties.ESTIMATE, Children.ESTIMATE)
DEEPEST = 10
WIDEST = 4
# For each setting, some of its values.
Options = dict[str, Sequence[Any]]


class Candidate(NamedTuple):
    method: str
    values: tuple[Any, ...]  # one for each of the method's options
    strategy: Strategy


class Match(NamedTuple):
    """A method, and for each setting that matters the values that work, in any combination."""

    method: str
    settings: Options


class MatchReport(NamedTuple):
    matches: list[Match]
    whole: bool  # the matches end where the order does
    explained: int  # how many of the visits some method explains
    expected: dict[str | None, list[Match]]  # after those: what comes next (None: the search ends), and by which


def match(program: Program, order: Sequence[str]) -> MatchReport:
    options = {method.name: _options(program, method) for method in _methods_to_try(program)}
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
        return MatchReport(
            [], False, explained, {state: _summarise(group, options) for state, group in by_next.items()}
        )
    return MatchReport(_summarise(by_next.get(None, alive), options), None in by_next, explained, {})


def _methods_to_try(program: Program) -> list[Method]:
    """Not those that are another under other defaults, nor those that would rank nodes by an estimate of 0."""
    methods = [
        method
        for method in METHODS.values()
        if not method.variant_of and not method.loop.two_sided
        if program.heuristics or not method.priority.h or method.loop.bound
    ]
    return sorted(methods, key=lambda method: method.exhaustive)


def _options(program: Program, method: Method) -> Options:
    """Each setting's values, the default first."""
    choices: Options = {
        "heuristic": [*program.heuristics] or [None],
        "depth": range(DEEPEST + 1),
        "first_depth": (0, 1),
        "width": range(1, WIDEST + 1),
        "depth_first": (False, True),
        **{count.name: count.likely for count in method.counts},
    }
    for name, values in CHOICES.items():
        default = getattr(method.strategy(), name)
        usable = [value for value in values if program.heuristics or value not in NEED_A_HEURISTIC]
        choices[name] = [default, *(value for value in usable if value is not default)]
    return {name: choices[name] for name in method.settings if name in choices}


def _candidates(options: dict[str, Options]) -> Iterator[Candidate]:
    for method, settings in options.items():
        for values in product(*settings.values()):
            yield Candidate(method, values, METHODS[method].strategy(**dict(zip(settings, values, strict=True))))


def _visits(program: Program, strategy: Strategy, most: int, order: Sequence[str]) -> list[State]:
    run = solve(program, strategy, Limits(visits=most))
    visits = SearchTrace(program, strategy, run).order()
    # Under an early goal test the goal is never taken, yet some answer keys list it last.
    if run.route and visits[-1] != run.route.states[-1] and strategy.tests_early:
        return visits if list(map(program.text, visits)) == list(order) else [*visits, run.route.states[-1]][:most]
    return visits


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )


def _summarise(candidates: list[Candidate], options: dict[str, Options]) -> list[Match]:
    """Cover each method's candidates with boxes, grown from the candidate nearest the defaults."""
    matches = []
    for method, settings in options.items():
        working = [candidate.values for candidate in candidates if candidate.method == method]
        working.sort(key=partial(_changes, settings))
        works, covered = set(working), set[tuple[Any, ...]]()
        for seed in working:
            if seed in covered:
                continue
            box = [[value] for value in seed]
            for axis, choices in enumerate(settings.values()):
                box[axis] = [v for v in choices if works.issuperset(product(*box[:axis], [v], *box[axis + 1 :]))]
            covered.update(product(*box))
            matches.append(Match(method, _settings_that_matter(settings, box)))
    return matches


def _changes(settings: Options, values: tuple[Any, ...]) -> int:
    """How many of the values are not the default."""
    return sum(value != choices[0] for value, choices in zip(values, settings.values(), strict=True))


def _settings_that_matter(settings: Options, box: list[list[Any]]) -> Options:
    """Those where some value fails, and those that a block must give."""
    pairs = zip(settings.items(), box, strict=True)
    return {name: values for (name, choices), values in pairs if len(values) < len(choices) or name in REQUIRED}
