"""What a value can be, as far as that decides how its Python is written."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

# A longer list is never a record whose positions have meanings of their own.
LONGEST_RECORD = 12


class Shape(NamedTuple):
    """`parts` has a shape for each position of a list, or a single one for all its items."""

    sorts: frozenset[str]
    parts: tuple["Shape", ...] = ()

    def may_be(self, other: "Shape") -> bool:
        return bool(self.sorts & other.sorts)

    def is_only(self, *others: "Shape") -> bool:
        return self.sorts <= {sort for other in others for sort in other.sorts}

    @property
    def item(self) -> "Shape":
        """Any one item of a list, or letter of a word."""
        return either([*self.parts, WORD] if self.may_be(WORD) else self.parts)

    @property
    def leaf(self) -> "Shape":
        """Any single value in it, however deep."""
        return either([Shape(self.sorts - LIST.sorts), *(part.leaf for part in self.parts)])

    def unpacked(self, count: int) -> tuple["Shape", ...]:
        return self.parts if len(self.parts) == count and not self.may_be(WORD) else (self.item,) * count

    def holding(self, value: "Shape", depth: int) -> "Shape":
        """After `value` is assigned to an item so many indexes down."""
        if depth == 0:
            return either([self, value])
        return list_of(self.item.holding(value, depth - 1))

    def with_digits(self, always: bool = False) -> "Shape":
        """The engine shows a truth as 0 or 1 once the state has chosen between it and another sort of value."""
        sorts = self.sorts
        if self.may_be(TRUTH) and (always or not self.is_only(TRUTH)):
            sorts = sorts - TRUTH.sorts | DIGIT.sorts
        return Shape(sorts, tuple(part.with_digits(always) for part in self.parts))


NOTHING = Shape(frozenset())
WHOLE = Shape(frozenset({"whole"}))
DECIMAL = Shape(frozenset({"decimal"}))  # or infinite
WORD = Shape(frozenset({"word"}))
TRUTH = Shape(frozenset({"truth"}))
DIGIT = Shape(frozenset({"digit"}))  # True or False in Python, and 1 or 0 in the engine
LIST = Shape(frozenset({"list"}))
OF_TYPE = {int: WHOLE, bool: TRUTH, str: WORD, float: DECIMAL, Fraction: DECIMAL}


def list_of(*parts: Shape) -> Shape:
    if len(parts) > LONGEST_RECORD or len(set(parts)) == 1:
        return Shape(LIST.sorts, (either(parts),))
    return Shape(LIST.sorts, parts)


def either(shapes: Iterable[Shape]) -> Shape:
    distinct = set(shapes)
    if len(distinct) == 1:
        return distinct.pop()
    sorts = frozenset(sort for shape in distinct for sort in shape.sorts)
    lists = [shape.parts for shape in distinct if shape.parts]
    if len({len(parts) for parts in lists}) > 1:
        return Shape(sorts, (either(part for parts in lists for part in parts),))
    return Shape(sorts, tuple(map(either, zip(*lists, strict=True))))


def shape_of_value(value: object, leaf: Shape | None = None) -> Shape:
    """`leaf`, if given, stands for every single value in it."""
    if isinstance(value, tuple):
        return list_of(*(shape_of_value(item, leaf) for item in value))
    return leaf or OF_TYPE[type(value)]
