"""Comparisons whose two sides can never be equal, whatever the state: a slip that would end in “no solution”."""

import ast
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

from generator.rules.syntax import Parsed
from generator.rules.values import Sort, Sparse, Symbol, Value


class Mismatch(NamedTuple):
    message: str
    help: str


NUMBER_HELP = 'in quotes, "3" is a word; in `let` and `state`, so is all but a plain number or a value after `= `'
TRUTH_HELP = "only `true` and `false` are truth values; `yes`, `on` and any other text are words"
WHOLE_AND_DECIMAL = Mismatch(
    "this compares a whole number with a decimal, and they are never equal", "count in a smaller unit, such as tenths"
)


def mismatch(left: Value, right: Value) -> Mismatch | None:
    """Why two values differ in their very form, if they do."""
    if isinstance(left, tuple) and isinstance(right, tuple):
        if len(left) != len(right):
            message = f"this compares a list of {len(left)} with a list of {len(right)}, and they are never equal"
            return Mismatch(message, "give both the same length")
        return next(filter(None, map(mismatch, left, right)), None)
    sorts = {_sort(left), _sort(right)}
    word = next((f"the word “{side}”" for side in (left, right) if isinstance(side, str)), "a word")
    if sorts == {Sort.WORD, Sort.NUMBER}:
        return Mismatch(f"this compares {word} with a number, and they are never equal", NUMBER_HELP)
    if sorts == {Sort.WORD, Sort.TRUTH}:
        return Mismatch(f"this compares {word} with true or false, and they are never equal", TRUTH_HELP)
    for whole, decimal in ((left, right), (right, left)):
        if isinstance(whole, Symbol) and whole.scale == 1 and isinstance(decimal, Fraction) and decimal.denominator > 1:
            return WHOLE_AND_DECIMAL
    return None


def _sort(value: Value) -> Sort | None:
    match value:
        case Symbol():
            return value.sort
        case tuple() | Sparse():
            return None
        case str():
            return Sort.WORD
        case bool():
            return Sort.TRUTH
    return Sort.NUMBER


class Comparisons:
    """A comparison in a loop may meet many forms, so it is a slip only if every pair that it meets is mismatched."""

    def __init__(self) -> None:
        self._hopeless: dict[tuple[int, ast.AST], tuple[Parsed, Mismatch]] = {}
        self._sound: set[tuple[int, ast.AST]] = set()
        self.also_mismatched: Callable[[Value, Value], Mismatch | None] = lambda _left, _right: None

    def note(self, parsed: Parsed, node: ast.AST, wanted: Value, candidates: Iterable[Value]) -> None:
        key = id(parsed), node  # equal texts share one tree
        if key in self._sound or not parsed.is_authors:
            return
        for candidate in candidates:
            if (found := mismatch(wanted, candidate) or self.also_mismatched(wanted, candidate)) is None:
                self._sound.add(key)
                self._hopeless.pop(key, None)
                return
            self._hopeless.setdefault(key, (parsed, found))

    def refuse_hopeless(self, constants: Collection[str]) -> None:
        """A test of constants alone is left alone: it chooses between variants of the puzzle."""
        for (_, node), (parsed, found) in self._hopeless.items():
            names = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
            if not names <= set(constants):
                raise parsed.error(node, *found)
