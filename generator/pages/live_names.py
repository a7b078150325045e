"""The names and calls that a live expression can use."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from generator import figures
from generator.diagnostics import error
from generator.figures.shared.records import FigureCall
from generator.pages.cached_puzzle import CachedPuzzle
from generator.pages.live_values import CALL, FUNCTIONS, FalseClaim, Names, NotKnown, Shown, Unknown, exact_if_decimal

RESERVED = ("best", "space", "runs")
ROUTE_PARTS = ("path", "actions", "order", "tied")


class Withheld(Exception):
    """The students' edition has met a value that comes from solving."""


class FigureRequest(Shown):
    def __init__(self, puzzle: CachedPuzzle, call: FigureCall) -> None:
        self.puzzle, self.call = puzzle, call


class Replay(FigureRequest, Names):
    """A figure, unless one of its numbers is asked for."""

    def names(self) -> Mapping[str, Any]:
        return _measures(self)


def _measures(request: FigureRequest) -> dict[str, Decimal]:
    """Working one out is a common exercise, so students never see it."""
    if request.puzzle.context.project.questions:
        raise Withheld
    return {name: Decimal(digits) for name, digits in request.puzzle.measure(request.call).items()}


class ResultPart(Names):
    """A part of the results, under the names of `solve --json`."""

    def __init__(self, puzzle: CachedPuzzle, *path: str) -> None:
        self.puzzle, self.path = puzzle, path
        self.run = path[1] if path[:-1] == ("runs",) else None
        self.has_route = self.run is not None or path == ("best",)

    def names(self) -> Mapping[str, Any]:
        if self.puzzle.context.project.questions:
            raise Withheld
        record = self.puzzle.summary
        for step in self.path:
            record = record[step]
        if not self.has_route:
            return dict(record)
        # These take work, so they are fetched only when they are looked up.
        return {**record, **dict.fromkeys(ROUTE_PARTS if self.run else ("path", "actions"))}

    def look_up(self, name: str) -> Any:
        value = super().look_up(name)
        if self.has_route and name in ROUTE_PARTS:
            value = self.puzzle.route_part(self.run, name)
        if isinstance(value, dict):
            return ResultPart(self.puzzle, *self.path, name)
        return Unknown(f"`{self.path[-1]}.{name}` is not known", exc=NotKnown) if value is None else value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ResultPart) and self.names() == other.names()

    def __repr__(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.names().items())


class Runs(Names):
    def __init__(self, puzzle: CachedPuzzle) -> None:
        self.puzzle = puzzle

    def names(self) -> Mapping[str, Any]:
        return {name: ResultPart(self.puzzle, "runs", name) for name in self.puzzle.names.runs}


class LivePuzzle(Names):
    """A puzzle's results, and a call for each figure. The drawing is left for later."""

    def __init__(self, puzzle: CachedPuzzle) -> None:
        self.puzzle = puzzle

    @cached_property
    def _names(self) -> dict[str, Any]:
        runs = Runs(self.puzzle)
        parts = {"best": ResultPart(self.puzzle, "best"), "space": ResultPart(self.puzzle, "space"), "runs": runs}
        calls = {name + CALL: partial(self._request, name) for name in figures.NAMES}
        return {**runs.names(), **parts, **calls, "estimate" + CALL: self._estimate}

    def _estimate(self, /, *values: object, **named_values: object) -> object:
        return exact_if_decimal(_measures(self._request("estimate", *values, **named_values))["value"])

    def names(self) -> Mapping[str, Any]:
        return self._names

    def _request(self, name: str, /, *values: object, **named_values: object) -> FigureRequest:
        """A run carries its own puzzle, so `tree(small.iterative)` means `small.tree(small.iterative)`."""
        owners = {value.puzzle for value in (*values, *named_values.values()) if isinstance(value, ResultPart)}
        if len(owners) > 1:
            raise error("these runs belong to different puzzles", help="give each puzzle a call of its own")
        named = tuple((key, _plain(value)) for key, value in named_values.items())
        return (Replay if name == "replay" else FigureRequest)(
            owners.pop() if owners else self.puzzle, FigureCall(name, tuple(map(_plain, values)), named)
        )


class PageNames(Names):
    """The nearest puzzle's names, and every puzzle that has an id."""

    def __init__(self, nearest: LivePuzzle | None, by_id: Mapping[str, LivePuzzle]) -> None:
        self.nearest, self.by_id = nearest, by_id

    def names(self) -> Mapping[str, Any]:
        return {**FUNCTIONS, "check()": _check, **(self.nearest.names() if self.nearest else {}), **self.by_id}

    def look_up(self, name: str) -> Any:
        if not self.nearest and name not in self.names():
            raise error(
                f"`{name}` needs a puzzle, and this page has none",
                help="add a `puzzle` block, or write `\\{{` to show the braces",
            )
        return super().look_up(name)


def _check(claim: object) -> object:
    holds = bool(claim)
    if not isinstance(claim, bool):
        raise error("`check` needs a claim that is true or false", help="compare two things: `check(best.moves == 15)`")
    if not holds:
        raise FalseClaim
    return Shown()


def _plain(value: object) -> object:
    """An argument as data, by which its figure is cached. A run is its name, and `best` is None."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, ResultPart) and value.has_route:
        return value.run
    if value is None or isinstance(value, int | str | Fraction):
        return value
    str(value)  # an unknown value says so itself
    raise error("a figure cannot take this value", help='give it a run, a number, a list, or text in quotes: `"1432"`')
