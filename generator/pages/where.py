"""A block's `where`: whether a drawn puzzle meets it, and if not how near it comes."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from generator.diagnostics import ContentError
from generator.fields.field import Field
from generator.figures.shared.records import FigureCall
from generator.pages import expressions
from generator.pages.live_values import CALL, FUNCTIONS, Names, NotKnown, Unknown, exact_if_decimal
from generator.puzzles.results import Results

TOKEN = re.compile(r""""[^"]*"|'[^']*'|[()\[\]]|(?<![\w.])(?:and|or|if)\b""")
BY_DISTANCE = ("moves", "cost", "solvable")
BEST = (*BY_DISTANCE, "solutions", "at_least", "path", "actions")


class Miss(NamedTuple):
    """The greater, the nearer."""

    parts_met: int
    closeness: float
    part: str
    found: str


class NeedsSolving(Exception):
    """A part of the condition asks for more than a start's distance from the goal."""


class Lazy(Names):
    """Each value is worked out only if the condition asks for it, since most draws fail at its first part."""

    def __init__(self, label: str, values: Mapping[str, Callable[[], Any]]) -> None:
        self.label, self.values = label, values

    def names(self) -> Mapping[str, Any]:
        return self.values

    def look_up(self, name: str) -> Any:
        value = exact_if_decimal(super().look_up(name)())
        if isinstance(value, dict):
            return Lazy(name, {key: partial(value.get, key) for key in value})
        return Unknown(f"`{self.label}.{name}` is not known", exc=NotKnown) if value is None else value


class Where:
    def __init__(self, field: Field) -> None:
        lines = field.content if isinstance(field.content, list) else [field]
        self.parts = [(part, line) for line in lines for part in _parts(line.text())]
        self.field = field
        for part, line in self.parts:
            with _at(line):
                expressions.check_syntax(part)

    def miss(self, results: Results, by_distance_only: bool = False) -> Miss | None:
        """None if it is met. With `by_distance_only`, the parts that need more than that are taken as met."""
        names, met = _names(results, by_distance_only), 0
        for part, line in self.parts:
            with _at(line):
                try:
                    if not expressions.holds(part, names):
                        gap, found = expressions.shortfall(part, names)
                        return Miss(met, -gap, part, found)
                except NeedsSolving:
                    continue
            met += 1
        return None


def _parts(condition: str) -> Iterator[str]:
    """Those that `and` joins at the top level."""
    depth, joins = 0, list[re.Match[str]]()
    for token in TOKEN.finditer(condition):
        depth += (token[0] in "([") - (token[0] in ")]")
        if not depth and token[0] in ("or", "if"):
            joins = []
            break
        if not depth and token[0] == "and":
            joins.append(token)
    starts, ends = [0, *(join.end() for join in joins)], [*(join.start() for join in joins), len(condition)]
    return (" ".join(condition[start:end].split()) for start, end in zip(starts, ends, strict=True))


@contextmanager
def _at(line: Field) -> Iterator[None]:
    """An error of the condition's own has no place yet."""
    try:
        yield
    except ContentError as failure:
        first = failure.diagnostics[0]
        help = "write it like `best.moves == 6 and astar.visited <= 20`" if "{{" in first.help else first.help
        raise failure if first.line > 1 else line.error(first.message, help) from None


def _estimate(results: Results, /, *values: object, **named_values: object) -> Any:
    from generator.figures.shared.context import context_of
    from generator.figures.shared.measures import measure

    call = FigureCall("estimate", values, tuple(named_values.items()))
    return exact_if_decimal(Decimal(measure(context_of(results), call)["value"]))


def _names(results: Results, by_distance_only: bool) -> Names:
    def solving(work: Callable[..., Any], *values: Any) -> Callable[[], Any]:
        def value() -> Any:
            if by_distance_only:
                raise NeedsSolving
            return work(*values)

        return value

    def best() -> Lazy:
        names = BEST if results.puzzle.has_moves else (*BEST, "assignment")
        values = {name: solving(lambda name: results.best_summary()[name], name) for name in names}
        if results.origin:
            values |= {name: partial(results.origin_summary().get, name) for name in BY_DISTANCE}
        return Lazy("best", values)

    def run(name: str) -> Lazy:
        counts = results.run_summary(name, with_paths=False, with_order=False)
        longer = {part: partial(results.route_part, name, part) for part in ("path", "actions", "order")}
        return Lazy(
            name, {**{key: partial(counts.get, key) for key in counts}, **longer, "tied": partial(results.tied, name)}
        )

    runs = {name: solving(run, name) for name in results.puzzle.strategies}
    functions: dict[str, Callable[[], Any]] = {name: partial(FUNCTIONS.get, name) for name in FUNCTIONS}
    own = {"best": best, "space": solving(results.space_summary), "runs": lambda: Lazy("runs", runs)}
    functions["estimate" + CALL] = solving(lambda: partial(_estimate, results))
    return Lazy("", {**functions, **runs, **own})
