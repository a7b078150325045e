"""A puzzle's rules as written, whether by an author or by a kind."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias, cast

from msgspec import Struct

from generator.diagnostics import FILE_START, Place

# Estimates are whole numbers or infinite. Python compares the two exactly.
INFINITY = cast(int, math.inf)


class Code(str):
    """Source text that knows where in the file each of its characters stands."""

    locate: Callable[[int], Place]

    def __new__(cls, text: str, locate: Callable[[int], Place]) -> "Code":
        code = super().__new__(cls, text)
        code.locate = locate
        return code

    def within(self, before: str, after: str) -> "Code":
        return Code(before + self + after, lambda offset: self.locate(min(max(0, offset - len(before)), len(self))))

    def part(self, start: int, end: int | None = None) -> "Code":
        return Code(self[start:end], lambda offset: self.locate(start + offset))

    def followed_by(self, other: "Code") -> "Code":
        length = len(self)
        return Code(self + other, lambda at: self.locate(at) if at < length else other.locate(at - length))


class Formula(Struct, frozen=True):
    """A value in `let` or `state` that is given as `= expression`."""

    source: str


Literal: TypeAlias = "int | Fraction | str | Formula | Sequence[Literal]"


class MoveRule(Struct, frozen=True):
    name: str
    do: Sequence[str]
    each: Sequence[str] = ()
    when: str = ""
    cost: str = ""
    # Only a player needs the rest. Where `when` fails, the first of these conditions that fails gives the reason.
    reasons: Mapping[str, str] = {}
    gestures: str = ""  # an expression for the ways to make this move by hand: see kinds/shared/handling.py


class ComputedHeuristic(Struct, frozen=True):
    """A kind's heuristic that is written in Python. It is made only if it is used, since that may take seconds."""

    variable: str  # the list in the state that it reads
    make: Callable[[], Callable[[Sequence[int]], int]]
    source: Callable[[], str]  # plain Python that defines the same function, under the heuristic's name


class Rules(Struct, frozen=True):
    state: Mapping[str, Literal]
    moves: Sequence[MoveRule]
    goal: str
    let: Mapping[str, Literal] = {}
    define: Mapping[str, str] = {}
    forbid: Mapping[str, str] = {}
    heuristics: Mapping[str, str] = {}
    show: str = ""
    usual_show: str | None = None  # the kind's `show`, where an author has given another
    by_author: bool = False  # and so worth checking for slips
    rounds_costs: bool = False  # on the page, since their many decimals only stand for a number such as √2
    computed_heuristics: Mapping[str, ComputedHeuristic] = {}

    @property
    def heuristic_names(self) -> list[str]:
        """Where both have a name, the one in the rule language is meant."""
        return list(dict.fromkeys([*self.heuristics, *self.computed_heuristics]))


def place_of(source: str, offset: int = 0, otherwise: Place = FILE_START) -> Place:
    return source.locate(offset) if isinstance(source, Code) else otherwise


def verbatim(text: str) -> str:
    """Text made safe to stand in a `name` or `show`, where braces would open an expression."""
    return text.replace("{", "{{").replace("}", "}}")
