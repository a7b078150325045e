"""Reads the `strategies` of a block."""

from collections.abc import Iterable, Mapping
from typing import Any

from generator import limits
from generator.diagnostics import Place, Problems, suggest
from generator.fields.field import Field, Keys, spelled
from generator.names import check_spellings
from generator.search.methods import DEFAULT_METHODS, METHODS
from generator.search.settings import CHOICES, CONSTRAINT_CHOICES, REQUIRED
from generator.search.strategy import Method, Strategy

MOVE_SETTINGS = tuple(dict.fromkeys(name for method in METHODS.values() for name in method.settings))
SETTINGS = ("method", *MOVE_SETTINGS, *CONSTRAINT_CHOICES)
# Where a method does not take a setting: why not, or what to use instead.
INSTEAD = {
    "ties": "it has no priorities to tie; order the children with `children`",
    "worse": "only depth-first methods take it; `children: estimate` tries the best child first",
    "goal_test": "it goes on after a solution, so there is no first goal to stop at",
}
# By method, the choices that a kind makes for it unless the author does.
Presets = Mapping[str, Mapping[str, str]]


def read_strategies(
    field: Field | None, heuristics: list[str] | None, presets: Presets, has_moves: bool
) -> dict[str, Strategy]:
    """`heuristics` is None if the puzzle itself could not be read."""
    methods = METHODS if has_moves else _constraint_methods()
    if field is None:
        usual = (methods[each.name] for each in DEFAULT_METHODS)
        return {method.name: method.strategy(**_defaults(method, heuristics, presets)) for method in usual}
    runs, places, problems = dict[str, Strategy](), dict[str, Place](), Problems()
    for named, settings in _entries(field):
        with problems.gather():
            keys = settings.known_keys(SETTINGS) if settings else Keys()
            method = _method(keys.get("method", named), "method" in keys or not settings, methods)
            name = method.name if spelled(named.text()) == spelled(method.name) else named.text()
            if name in runs:
                raise named.error(f"two runs are called `{name}`", f"name them: `second: {{method: {method.name}}}`")
            runs[name], places[name] = _strategy(method, keys, named, heuristics, presets), named.place
    problems.raise_any()
    check_spellings(places)
    if len(runs) > limits.RUNS:
        raise field.error(f"this passes the limit of {limits.RUNS} runs", "use several puzzle blocks")
    return runs


def places_of_runs(field: Field) -> list[Place]:
    return [named.place for named, _settings in _entries(field)]


def written_settings(field: Field) -> list[Field | None]:
    return [settings for _named, settings in _entries(field)]


def _entries(field: Field) -> list[tuple[Field, Field | None]]:
    if isinstance(field.content, dict):
        return [(settings.key, settings) for settings in field.content.values() if settings.key]
    items = (
        field.content
        if isinstance(field.content, list) and any(isinstance(i.content, dict) for i in field.content)
        else field.items()
    )
    return [entry for item in items for entry in (_entries(item) if isinstance(item.content, dict) else [(item, None)])]


def _constraint_methods() -> Mapping[str, Method]:
    # Most pages have no constraint puzzle, and need not load these.
    from generator.search.constraints import methods

    return methods.METHODS


def _method(field: Field, explicit: bool, methods: Mapping[str, Method]) -> Method:
    if spelled(field.text()) in {*map(spelled, METHODS)} - {*map(spelled, methods)}:
        help = f"a constraint puzzle takes {_named(methods.values())}; for a second one, write `NAME: {{method: …}}`"
        raise field.error(f"`{field.text()}` is for puzzles with moves", help)
    if not explicit and spelled(field.text()) not in map(spelled, methods):
        hint = suggest(field.text(), methods)
        raise field.error(f"unknown method `{field.text()}`", f"a run with a name of its own needs `method: …`; {hint}")
    return methods[field.choice(methods, "method")]


def _defaults(method: Method, heuristics: list[str] | None, presets: Presets) -> dict[str, Any]:
    choices = {name: CHOICES[name](value) for name, value in presets.get(method.name, {}).items()}
    return {"heuristic": heuristics[0] if heuristics else None, **choices}


def _strategy(method: Method, keys: Keys, named: Field, heuristics: list[str] | None, presets: Presets) -> Strategy:
    if method.depth_first and keys.truth("depth_first", False):
        method = method.depth_first
    settings = _defaults(method, heuristics, presets)
    for name, field in keys.items():
        if name != "method" and name not in method.settings:
            raise (field.key or field).error(f"`{name}` cannot apply to `{method.name}`", _instead(name, method))
        if name not in ("method", "depth_first"):
            settings[name] = _value(name, field, heuristics)
    for needed in REQUIRED:
        if needed in method.settings and needed not in keys:
            raise named.error(f"`{method.name}` needs `{needed}`", f"write `{method.name}: {{{needed}: 3}}`")
    if method.needs_heuristic and heuristics == []:
        help = "add `heuristics: {name: …}`, with an estimate of how far a state is from the goal"
        raise named.error(f"`{method.name}` needs a heuristic, and this puzzle has none", help)
    strategy = method.strategy(**settings)
    if "heuristic" in keys and not strategy.uses_estimates:
        informed = _named(each for each in METHODS.values() if each.priority.h)
        help = f"it is used by {informed}, and with `worse` or an `estimate` order"
        raise keys["heuristic"].error(f"`{method.name}` would never look at this heuristic", help)
    return strategy


def _value(name: str, field: Field, heuristics: list[str] | None) -> object:
    if choices := CHOICES.get(name) or CONSTRAINT_CHOICES.get(name):
        return choices(field.choice([choice.value for choice in choices], f"value for `{name}`"))
    if name == "heuristic":
        return None if heuristics is None else field.choice(heuristics, "heuristic")
    if name == "weight":
        if not (weight := field.decimal()):
            raise field.error("`weight` must be more than 0", "with no weight on the estimate, A* is `ucs`")
        return weight
    return field.integer(least=1 if name == "width" else 0)


def _instead(setting: str, method: Method) -> str:
    if setting in CONSTRAINT_CHOICES:
        return "it is for constraint puzzles, such as `kind: sudoku`"
    if set(method.settings) == set(CONSTRAINT_CHOICES):
        return "on a constraint puzzle a run takes `inference`, `variable` and `values`"
    if len(method.settings) == 1:
        return f"only `{method.settings[0]}` applies to it"
    if setting in INSTEAD:
        return INSTEAD[setting]
    takers = _named(each for each in METHODS.values() if setting in each.settings)
    its_own = ", ".join(f"`{name}`" for name in method.settings)
    return f"it is for {takers}; `{method.name}` takes {its_own}"


def _named(methods: Iterable[Method]) -> str:
    *others, last = (f"`{method.name}`" for method in methods)
    return f"{', '.join(others)} and {last}" if others else last
