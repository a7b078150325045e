"""What a live expression works with: names, exact numbers, and values as text."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from jinja2 import StrictUndefined, Undefined, UndefinedError

from generator import limits
from generator.decimals import as_decimal
from generator.diagnostics import error, suggest
from generator.language import _, number

CALL = "()"  # added to the name of whatever is called, so that a run may share a name with a figure
OPERATORS = {"+": operator.add, "*": operator.mul, "**": operator.pow, "/": operator.truediv, "%": operator.mod}


class Names:
    """Something whose parts an expression may name. Nothing else has attributes."""

    def names(self) -> Mapping[str, Any]:
        raise NotImplementedError

    def look_up(self, name: str) -> Any:
        if name not in (known := self.names()):
            if name.endswith(CALL):
                raise error(f"unknown figure or function `{name.removesuffix(CALL)}`", help=suggest(name, known))
            raise error(f"unknown name `{name}`", help=f"{suggest(name, known)}; text stands in quotes")
        return exact_if_decimal(known[name])


def exact_if_decimal(value: Any) -> Any:
    if not isinstance(value, Decimal):
        return value
    return exact(value) if value.is_finite() else math.inf


class NotKnown(UndefinedError):
    pass


class Unknown(StrictUndefined):
    """A `null` of the results. It may be tested with `is none`, and any other use is an error."""

    def __eq__(self, other: object) -> bool:  # type: ignore[override]
        return other is None or self._fail_with_undefined_error()

    def __ne__(self, other: object) -> bool:  # type: ignore[override]
        return not self == other


def arithmetic(sign: str, left: Any, right: Any) -> Any:
    for side in (left, right):
        if isinstance(side, Undefined):
            side._fail_with_undefined_error()
        if not isinstance(side, int | Fraction):
            raise error(f"`{sign}` needs two numbers", help="join text with `~`")
    if sign == "**" and right.denominator > 1:
        raise error("a power must be a whole number", help="roots would not be exact")
    digits = [len(str(max(abs(side.numerator), side.denominator))) for side in (left, right)]
    if (digits[0] * abs(right) if sign == "**" else sum(digits)) > limits.WORKING_DIGITS:
        raise error(f"this number could pass the limit of {limits.WORKING_DIGITS:,} digits", help="use smaller numbers")
    return exact(OPERATORS[sign](Fraction(left), right))


def exact(number: Fraction | Decimal | str) -> int | Fraction:
    fraction = Fraction(number)
    return fraction if fraction.denominator > 1 else fraction.numerator


def _range(*bounds: int) -> list[int]:
    if len(numbers := range(*bounds)) > limits.PROSE_LIST:
        raise error(f"this range passes the limit of {limits.PROSE_LIST:,} items", help="use a shorter one")
    return list(numbers)


def joined(items: Any, separator: str = "") -> str:
    parts = list(map(printed, items))
    if sum(map(len, parts)) + len(parts) * len(separator) > limits.PAGE_BYTES:
        raise error(f"this text passes the limit of {limits.PAGE_BYTES:,} characters", help="join fewer items")
    return separator.join(parts)


def rounded(value: Any, places: int = 0) -> int | Fraction:
    """Halves go up, as people expect."""
    unit = arithmetic("**", 10, -places)
    return exact(arithmetic("+", arithmetic("/", value, unit), Fraction(1, 2)) // 1 * unit)


class Shown:
    """A result that is not text: a figure, or the nothing that `check` gives."""


class FalseClaim(Exception):
    pass


def printed(value: Any) -> str:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value == math.inf:
        return "∞"
    if isinstance(value, int | Fraction):
        return number(value if isinstance(value, int) else as_decimal(value))
    if isinstance(value, list | tuple):
        return joined(value, _(", "))
    if isinstance(value, Names) and not isinstance(value, Shown):
        raise error("this is a whole record, not a value", help="name one of its parts: " + suggest("", value.names()))
    if not isinstance(value, str):
        raise error(
            "this has no value that could be printed", help="a figure, or `check`, stands alone between `{{` and `}}`"
        )
    if re.search(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufdd0\ufdd1\ufffe\uffff]", value):
        raise error("this text holds a control character", help="remove the backslash escape")
    return value


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "range()": _range,
    "len()": len,
    "min()": min,
    "max()": max,
    "sum()": sum,
    "abs()": abs,
    "round()": rounded,
}
