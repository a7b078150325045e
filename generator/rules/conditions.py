"""Conditions that, as they are written, are always true or never true."""

import ast
import operator
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from generator.rules.syntax import Parsed

ORDERINGS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
MIRRORED: dict[type, type[ast.cmpop]] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
# Past this many demands on one value the condition was not typed by hand.
MOST_DEMANDS = 20
ONLY_A_VALUE = (
    "a condition is needed here, and this is only a value",
    "repeat the comparison, as in `x == 1 or x == 2`, or write `x in [1, 2]`",
)


class Demand(NamedTuple):
    """`subject` compared by `op` with a number or word that is written out."""

    subject: ast.expr
    op: type
    value: int | Fraction | str

    def allows(self, value: int | Fraction | str) -> bool:
        if self.op in (ast.Eq, ast.NotEq):
            return (value == self.value) == (self.op is ast.Eq)
        # Words are ordered by the page's language, so any order may hold.
        return isinstance(value, str) or isinstance(self.value, str) or ORDERINGS[self.op](value, self.value)


def check_condition(parsed: Parsed, lists: Collection[str] = ()) -> None:
    """A part of a condition that is true whatever the state: the `2` of `x == 1 or 2`, or one of its `lists`."""
    parts = [parsed.tree]
    for part in parts:
        match part:
            case ast.BoolOp(values=operands):
                if value := next(filter(_is_value, operands), None):
                    raise parsed.error(value, *ONLY_A_VALUE)
                parts += operands
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                parts.append(operand)
            case ast.Name(id=name) if name in lists:
                help = f"write `all({name})` or `any({name})`, or compare it"
                raise parsed.error(part, "a condition is needed here, and this is a list", help)


def check_logic(parsed: Parsed) -> None:
    """Anywhere in an expression: `x == (1 or 2)`, `x == 3 and x == 4`, `5 < x < 3`, `x % 2 == 2`."""
    for node in ast.walk(parsed.tree):
        match node:
            case ast.BoolOp(op=ast.Or(), values=[first, second, *_]) if _is_value(second):
                if _is_value(first) or (isinstance(first, ast.Compare) and isinstance(first.ops[0], ast.Eq)):
                    raise parsed.error(second, *ONLY_A_VALUE)
            case ast.BoolOp(op=ast.And(), values=operands):
                _refuse_contradictions(parsed, node, operands)
            case ast.Compare():
                _refuse_contradictions(parsed, node, [node])


def _is_value(node: ast.expr) -> bool:
    return isinstance(node, ast.List) or _written_value(node) is not None


def _written_value(node: ast.expr) -> int | Fraction | str | None:
    match node:
        case ast.Constant(value=bool()):
            return None
        case ast.Constant(value=int() | str() as value):
            return value
        case ast.Constant(value=float(decimal)):
            return Fraction(str(decimal))
        case ast.UnaryOp(op=ast.USub(), operand=operand) if isinstance(
            number := _written_value(operand), int | Fraction
        ):
            return -number
    return None


def _refuse_contradictions(parsed: Parsed, node: ast.AST, parts: list[ast.expr]) -> None:
    by_subject: dict[str, list[Demand]] = {}
    for part in parts:
        for demand in _demands(part) if isinstance(part, ast.Compare) else ():
            by_subject.setdefault(ast.dump(demand.subject), []).append(demand)
    for demands in by_subject.values():
        if len(demands) <= MOST_DEMANDS and not _can_be_met(demands):
            subject = ast.unparse(demands[0].subject)
            help = "check each name and index; to allow either of two cases, join them with `or`"
            raise parsed.error(node, f"this can never be true, whatever `{subject}` is", help)


def _demands(comparison: ast.Compare) -> Iterator[Demand]:
    sides = pairwise([comparison.left, *comparison.comparators])
    for op, (left, right) in zip(map(type, comparison.ops), sides, strict=True):
        first, second = _written_value(left), _written_value(right)
        if op in (ast.In, ast.NotIn):
            continue
        if first is None and second is not None:
            yield Demand(left, op, second)
        elif second is None and first is not None:
            yield Demand(right, MIRRORED.get(op, op), first)


def _demands_of_form(subject: ast.expr) -> list[Demand]:
    """What a remainder, a count or a truth value meets of itself."""
    match subject:
        case ast.BinOp(op=ast.Mod(), right=ast.Constant(value=int(divisor))) if divisor > 0:
            return [Demand(subject, ast.GtE, 0), Demand(subject, ast.Lt, divisor)]
        case ast.Call(func=ast.Name(id="abs" | "len" | "count" | "index")):
            return [Demand(subject, ast.GtE, 0)]
        case ast.Call(func=ast.Name(id="all" | "any")):
            return [Demand(subject, ast.GtE, 0), Demand(subject, ast.LtE, 1)]
    return []


def _can_be_met(demands: list[Demand]) -> bool:
    """If any value meets them all, so does one that they name, or one between or beyond the numbers that they name."""
    demands = demands + _demands_of_form(demands[0].subject)
    words = [demand.value for demand in demands if isinstance(demand.value, str)]
    numbers = sorted({demand.value for demand in demands if not isinstance(demand.value, str)}) or [0]
    between = [Fraction(low + high, 2) for low, high in pairwise(numbers)]
    candidates: list[int | Fraction | str] = [*words, *numbers, *between, numbers[0] - 1, numbers[-1] + 1]
    return any(all(demand.allows(value) for demand in demands) for value in candidates)
