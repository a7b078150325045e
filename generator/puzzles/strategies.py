"""Reads the `strategies` of a block."""

from dataclasses import replace
from typing import Any

from generator import limits
from generator.diagnostics import Place, Problems, suggest
from generator.fields.field import Field, Keys, spelled
from generator.names import check_spellings
from generator.search.strategy import CHOICES, DEFAULT_METHODS, METHODS, Strategy, strategy_for

SETTINGS = ("method", *CHOICES, "heuristic", "weight", "depth", "first_depth", "width", "depth_first")
INSTEAD = {
    "ties": "it has no priorities to tie; order the children with `children`",
    "worse": "only depth-first methods take it; `children: estimate` tries the best child first",
    "goal_test": "it goes on after a solution, so there is no first goal to stop at",
    "weight": "only `astar` takes it",
    "depth": "only `dls` takes it; `ids` takes `first_depth`",
    "first_depth": "only `ids` takes it",
    "width": "only `beam` takes it",
    "depth_first": "only `exhaustive` takes it; otherwise use `dfs`",
}


def read_strategies(field: Field | None, heuristics: list[str] | None) -> dict[str, Strategy]:
    """`heuristics` is None if the puzzle itself could not be read."""
    default = heuristics[0] if heuristics else None
    if field is None:
        return {method: replace(METHODS[method], heuristic=default) for method in DEFAULT_METHODS}
    runs, places, problems = dict[str, Strategy](), dict[str, Place](), Problems()
    for named, settings in _entries(field):
        with problems.gather():
            keys = settings.known_keys(SETTINGS) if settings else Keys()
            method = _method(keys.get("method", named), "method" in keys or not settings)
            name = method if spelled(named.text()) == spelled(method) else named.text()
            if name in runs:
                raise named.error(f"two runs are called `{name}`", f"name them: `second: {{method: {method}}}`")
            runs[name], places[name] = _strategy(method, keys, named, heuristics), named.place
    problems.raise_any()
    check_spellings(places)
    if len(runs) > limits.RUNS:
        raise field.error(f"this passes the limit of {limits.RUNS} runs", "use several puzzle blocks")
    return runs


def _entries(field: Field) -> list[tuple[Field, Field | None]]:
    if isinstance(field.content, dict):
        return [(settings.key, settings) for settings in field.content.values() if settings.key]
    items = (
        field.content
        if isinstance(field.content, list) and any(isinstance(i.content, dict) for i in field.content)
        else field.items()
    )
    return [entry for item in items for entry in (_entries(item) if isinstance(item.content, dict) else [(item, None)])]


def _method(field: Field, explicit: bool) -> str:
    if not explicit and spelled(field.text()) not in map(spelled, METHODS):
        hint = suggest(field.text(), METHODS)
        raise field.error(f"unknown method `{field.text()}`", f"a run with a name of its own needs `method: …`; {hint}")
    return field.choice(METHODS, "method")


def _strategy(method: str, keys: Keys, named: Field, heuristics: list[str] | None) -> Strategy:
    depth_first = method == "exhaustive" and keys.truth("depth_first", False)
    applicable = strategy_for(method, depth_first).settings()
    settings: dict[str, Any] = {"heuristic": heuristics[0] if heuristics else None}
    for name, field in keys.items():
        if name != "method" and name not in applicable:
            hint = "only `children` applies to it" if method == "bidirectional" else INSTEAD[name]
            raise (field.key or field).error(f"`{name}` cannot apply to `{method}`", hint)
        if name in CHOICES:
            settings[name] = field.choice(CHOICES[name], f"value for `{name}`")
        elif name == "heuristic" and heuristics is not None:
            settings[name] = field.choice(heuristics, "heuristic")
        elif name == "weight":
            if not (weight := field.decimal()):
                raise field.error("`weight` must be more than 0", "with no weight on the estimate, A* is `ucs`")
            settings[name] = weight
        elif name in ("depth", "first_depth", "width"):
            settings[name] = field.integer(least=int(name == "width"))
    for needed in ("depth", "width"):
        if needed in applicable and needed not in keys:
            raise named.error(f"`{method}` needs `{needed}`", f"write `{method}: {{{needed}: 3}}`")
    strategy = strategy_for(method, depth_first, **settings)
    if "heuristic" in keys and not strategy.uses_estimates:
        help = "it is used by `greedy`, `astar`, `idastar` and `beam`, and with `worse` or an `estimate` order"
        raise keys["heuristic"].error(f"`{method}` would never look at this heuristic", help)
    return strategy
