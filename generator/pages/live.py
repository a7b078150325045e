"""The names and calls that a live expression can use."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from generator import limits
from generator.diagnostics import error, suggest
from generator.pages.expressions import CALL, FUNCTIONS, FalseClaim, Names, NotKnown, Shown, Unknown, as_decimal
from generator.pages.solved import Solved
from generator.records import dumps

CALLS = (
    "explain",
    "comparison",
    "tree",
    "solution",
    "routes",
    "state",
    "trace",
    "state_graph",
    "depths",
    "audit",
    "sweep",
    "play",
    "replay",
    "source",
)
RESERVED = ("best", "space", "runs")
ROUTE_PARTS = ("path", "actions", "order")


class Withheld(Exception):
    """The students' edition has met a value that comes from solving."""


@dataclass
class Figure(Shown):
    solved: Solved
    name: str
    arguments: tuple[Any, ...] = ()
    level: int = 2  # of its headings


class Record(Names):
    """A part of the results, under the names of `solve --json`."""

    def __init__(self, solved: Solved, *path: str) -> None:
        self.solved, self.path = solved, path

    def names(self) -> Mapping[str, Any]:
        if self.solved.questions:
            raise Withheld
        record = self.solved.ask("summary")
        for step in self.path:
            record = record[step]
        lazy = ROUTE_PARTS if self.path[0] == "runs" else ROUTE_PARTS[:2] if self.path == ("best",) else ()
        return {**record, **dict.fromkeys(lazy)}

    def look_up(self, name: str) -> Any:
        value = super().look_up(name)
        if name in ROUTE_PARTS:
            value = self.solved.ask("route_part", self.path[1] if self.path[0] == "runs" else None, name)
        if isinstance(value, dict):
            return Record(self.solved, *self.path, name)
        return Unknown(f"`{self.path[-1]}.{name}` is not known", exc=NotKnown) if value is None else value


class Runs(Names):
    def __init__(self, solved: Solved) -> None:
        self.solved = solved

    def names(self) -> Mapping[str, Any]:
        return {name: Record(self.solved, "runs", name) for name in self.solved.head["runs"]}


class LivePuzzle(Names):
    """Each public method is one of the calls. It checks its arguments, and leaves the drawing for later."""

    def __init__(self, solved: Solved) -> None:
        self.solved = solved

    @cached_property
    def _names(self) -> dict[str, Any]:
        runs = Runs(self.solved)
        records = {"best": Record(self.solved, "best"), "space": Record(self.solved, "space"), "runs": runs}
        return {**runs.names(), **records, **{name + CALL: getattr(self, name) for name in CALLS}}

    def names(self) -> Mapping[str, Any]:
        return self._names

    def _run(self, run: object, or_best: bool = False) -> tuple[Solved, str | None]:
        """A run carries its own puzzle, so `tree(small.iterative)` means `small.tree(small.iterative)`."""
        if isinstance(run, Record) and run.path[0] == "runs":
            return run.solved, run.path[1]
        if isinstance(run, str) and run in self.solved.head["runs"]:
            return self.solved, run
        if or_best and (run == "best" or (isinstance(run, Record) and run.path == ("best",))):
            return run.solved if isinstance(run, Record) else self.solved, None
        raise error("this call needs one of the puzzle's runs", help=suggest(str(run), self.solved.head["runs"]))

    def explain(self) -> Figure:
        return Figure(self.solved, "explain")

    def comparison(self) -> Figure:
        return Figure(self.solved, "comparison")

    def tree(self, run: object, depth: object = None, nodes: object = None) -> Figure:
        solved, name = self._run(run)
        return Figure(
            solved,
            "tree",
            (name, _whole("depth", depth, 0, limits.DRAWN_NODES), _whole("nodes", nodes, 1, limits.DRAWN_NODES)),
        )

    def solution(self, run: object = "best") -> Figure:
        solved, name = self._run(run, or_best=True)
        return Figure(solved, "solution", (name,))

    def routes(self) -> Figure:
        return Figure(self.solved, "routes")

    def state(self, text: object) -> Figure:
        return Figure(self.solved, "state", (_text(text),))

    def trace(self, run: object, blank: object = False) -> Figure:
        solved, name = self._run(run)
        if not isinstance(blank, bool):
            raise error("`blank` must be true or false", help="write `blank=true`")
        return Figure(solved, "blank_trace" if blank else "trace", (name,))

    def state_graph(self) -> Figure:
        return Figure(self.solved, "state_graph")

    def depths(self) -> Figure:
        return Figure(self.solved, "depths")

    def audit(self, heuristic: object = None) -> Figure:
        known = self.solved.head["heuristics"]
        if (name := next(iter(known), "") if heuristic is None else _text(heuristic)) not in known:
            raise error(f"this puzzle has no heuristic `{name}`".removesuffix(" ``"), help=suggest(name, known))
        return Figure(self.solved, "audit", (name,))

    def sweep(self, **fields: object) -> Figure:
        match list(fields.items()):
            case [(name, list() | tuple() as values)] if 0 < len(values) <= limits.SWEEP_VALUES and _is_plain(values):
                return Figure(self.solved, "sweep", (name, [dumps(_decimals(value)) for value in values]))
        raise error(
            f"`sweep` varies one field, over a list of up to {limits.SWEEP_VALUES} values",
            help="write `sweep(discs=range(1, 9))`",
        )

    def source(self) -> Figure:
        return Figure(self.solved, "source")

    def play(self) -> Figure:
        return Figure(self.solved, "play")

    def replay(self, moves: object, start: object = None) -> Figure:
        if not isinstance(moves, list | tuple) or len(moves) > limits.REPLAY_MOVES:
            raise error(
                f"`replay` takes a list of up to {limits.REPLAY_MOVES:,} moves", help='write `replay(["I", "C"])`'
            )
        return Figure(self.solved, "replay", (list(map(_text, moves)), None if start is None else _text(start)))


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


def _whole(name: str, value: object, least: int, most: int) -> int | None:
    if value is None or (type(value) is int and least <= value <= most):
        return value
    raise error(
        f"`{name}` must be a whole number from {least} to the limit of {most:,}", help=f"write `{name}={least + 2}`"
    )


def _decimals(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(_decimals, value))
    return as_decimal(value) if isinstance(value, Fraction) else value


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if isinstance(value, list | tuple) else isinstance(value, int | str | Fraction)


def _text(value: object) -> str:
    if not _is_plain(value):
        str(value)  # an unknown value says so itself
        raise error("this call needs text", help='put it in quotes: `"1432"`')
    return " ".join(map(_text, value)) if isinstance(value, list | tuple) else str(_decimals(value))
