"""The values of the rule language while it is unrolled: constants, and symbols that depend on the state."""

from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from generator.rules.terms import Circuit, Term


class Sort(Enum):
    """How a term's whole number is to be read."""

    TRUTH = "truth"
    NUMBER = "number"
    WORD = "word"  # a position in the vocabulary
    MIXED = "mixed"  # twice a number, or twice a word's position plus one

    __hash__ = object.__hash__  # an enum's own is written in Python, and every symbol's hash needs it

    def joined(self, other: "Sort") -> "Sort":
        if self is other:
            return self
        return Sort.NUMBER if {self, other} == {Sort.TRUTH, Sort.NUMBER} else Sort.MIXED


class Symbol(Struct, frozen=True):
    """A single value as a term. A decimal is the term divided by `scale`, a power of ten."""

    term: Term
    sort: Sort = Sort.NUMBER
    scale: int = 1


class Entry(NamedTuple):
    present: Term
    value: "Value"


class Sparse(Struct, frozen=True):
    """A list whose length depends on the state, as after `if` in a comprehension."""

    entries: tuple[Entry, ...]


Value: TypeAlias = "int | Fraction | str | Symbol | Sparse | tuple[Value, ...]"
LISTS = tuple, Sparse


class Unreachable(Exception):
    """The evaluation has met a certain fault, so whatever would follow on this branch has no value."""


class Restart(Exception):
    """The compiler has learnt something that changes how values are encoded."""


def is_list(value: Value) -> bool:
    return isinstance(value, LISTS)


def list_of(entries: list[Entry]) -> Value:
    if all(entry.present == 1 for entry in entries):
        return tuple(entry.value for entry in entries)
    return Sparse(tuple(entries))


def leaves(value: Value, circuit: Circuit) -> Iterator[Value]:
    if not isinstance(value, tuple):
        yield value
        return
    circuit.spend(1 + len(value) // 4)
    for item in value:
        if isinstance(item, tuple):
            yield from leaves(item, circuit)
        else:
            yield item


def decimal_text(amount: int, scale: int) -> str:
    """`amount / scale` written out exactly."""
    if scale == 1 or not isinstance(amount, int):
        return str(amount)
    whole, fraction = divmod(abs(amount), scale)
    sign, decimals = "-" if amount < 0 else "", str(fraction).zfill(len(str(scale)) - 1)
    return f"{sign}{whole}.{decimals}".rstrip("0").rstrip(".")


def fraction_text(number: Fraction) -> str:
    scale = decimal_scale(number)
    return decimal_text(int(number * scale), scale)


def decimal_scale(number: Fraction) -> int:
    scale = 1
    while scale % number.denominator:
        scale *= 10
    return scale
