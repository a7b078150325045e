"""`{{ … }}` in prose: a small part of Jinja's expressions, in its sandbox."""

import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, Undefined, nodes
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from generator import limits
from generator.decimals import as_decimal
from generator.diagnostics import ContentError, error, suggest
from generator.pages.live_values import (
    CALL,
    FalseClaim,
    Names,
    NotKnown,
    Shown,
    Unknown,
    arithmetic,
    exact,
    joined,
    printed,
    rounded,
)
from generator.rules.syntax import LONG_DECIMAL

FILTERS = (
    "abs",
    "first",
    "join",
    "last",
    "length",
    "list",
    "lower",
    "max",
    "min",
    "reverse",
    "round",
    "sort",
    "sum",
    "upper",
)
PERMITTED = (
    *(
        nodes.Name,
        nodes.Const,
        nodes.List,
        nodes.Tuple,
        nodes.Getattr,
        nodes.Getitem,
        nodes.Slice,
        nodes.Call,
        nodes.Keyword,
    ),
    *(
        nodes.Filter,
        nodes.Test,
        nodes.BinExpr,
        nodes.UnaryExpr,
        nodes.Compare,
        nodes.Operand,
        nodes.CondExpr,
        nodes.Concat,
    ),
)
SIGNS = {"eq": "==", "ne": "!=", "gt": ">", "gteq": ">=", "lt": "<", "lteq": "<=", "notin": "not in"}
QUOTES = str.maketrans("“”‘’\xa0\u3000", "\"\"''  ")


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(("+", "*", "**", "/", "%"))

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, Undefined):
            obj._fail_with_undefined_error()
        if not isinstance(obj, Names):
            raise error(
                f"this value has no `{attribute.removesuffix(CALL)}`", help=f"use a filter: {', '.join(FILTERS)}"
            )
        return obj.look_up(attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        return self.getattr(obj, argument) if isinstance(argument, str) else obj[argument]

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return arithmetic(operator, left, right)


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=StrictUndefined, optimized=False)
    own = {
        "join": joined,
        "round": rounded,
        "decimal": exact,
        "upper": lambda text: printed(text).upper(),
        "lower": lambda text: printed(text).lower(),
        "reverse": lambda items: items[::-1],
        "sum": sum,
        "min": min,
        "max": max,
        "sort": sorted,
    }
    sandbox.filters = {**{name: sandbox.filters[name] for name in FILTERS}, **own}
    sandbox.tests = {
        "none": lambda value: value is None or isinstance(value, Unknown),
        "even": sandbox.tests["even"],
        "odd": sandbox.tests["odd"],
    }
    return sandbox


class _Rewriter(NodeTransformer):
    """Looks every name up in one `Names`, and makes decimals exact."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if not isinstance(node, PERMITTED):
            raise error(
                "this is not part of a live expression",
                help="use names, numbers, lists, arithmetic, comparisons and calls",
            )
        if isinstance(node, nodes.Filter) and node.name not in FILTERS:
            raise error(f"unknown filter `{node.name}`", help=suggest(node.name, FILTERS))
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name):
            node.node.name += CALL
        elif isinstance(node, nodes.Call) and isinstance(node.node, nodes.Getattr):
            node.node.attr += CALL
        node = super().generic_visit(node)
        if isinstance(node, nodes.Name):
            return (
                nodes.Const(None)
                if node.name == "null"
                else nodes.Getattr(nodes.Name("page", "load"), node.name, "load")
            )
        if isinstance(node, nodes.Const) and isinstance(node.value, float):
            return nodes.Filter(nodes.Const(repr(node.value)), "decimal", [], [], None, None)
        if isinstance(node, nodes.Concat):
            return nodes.Filter(nodes.List(node.nodes), "join", [], [], None, None)
        return node


def _compiled(expression: nodes.Node) -> Template:
    tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), expression)])
    with warnings.catch_warnings(action="ignore"):  # Python has views on `2[1:]`, which fails anyway when it is run
        return _sandbox().from_string(tree.set_lineno(1).set_environment(_sandbox()))  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def _parse(source: str) -> tuple[nodes.Node, Template]:
    if max(source.count(bracket) for bracket in "([") > limits.EXPRESSION_DEPTH * 5:
        raise RecursionError
    if re.search(r"\*\* *[\w.]+ *\*\*|(?:^|[^\w)\] ]) *- *[\w.]+ *\*\*", source):
        raise error("this power could be read in two ways", help="add brackets, as in `2 ** (3 ** 2)` or `-(2 ** 2)`")
    if LONG_DECIMAL.search(source):
        raise error("a decimal in an expression has a limit of 15 digits", help="write it as a division")
    match _sandbox().parse(f"{{{{{re.sub('^[-+]', lambda sign: ' ' + sign[0], source)} }}}}").body:
        case [nodes.Output(nodes=[nodes.Tuple()])]:
            raise error("a comma here makes a list", help="write a number without separators, and a list in `[ ]`")
        case [nodes.Output(nodes=[expression])]:
            tree = _Rewriter().visit(expression)
            return tree, _compiled(tree)
    raise error("this is not one expression", help="write one value between `{{` and `}}`")


def _run(template: Template, page: Names) -> Any:
    return template.make_module({"page": page}).result  # type: ignore[attr-defined]


def _typed(source: str) -> tuple[nodes.Node, Template]:
    return _parse(source if re.search("[\"']", source) else source.translate(QUOTES))


def evaluate(source: str, page: Names) -> Any:
    with _explaining_failure():
        try:
            result = _run(_typed(source)[1], page)
        except FalseClaim:
            found = shortfall(source, page)[1]
            message = f"`{' '.join(source.split())}` is false" + (f": it comes to {found}" if found else "")
            raise error(message, help="fix the claim, and the prose that rests on it") from None
        return result if isinstance(result, Shown) else printed(result)


def check_syntax(source: str) -> None:
    with _explaining_failure():
        _typed(source)


def holds(condition: str, names: Names) -> bool:
    """One that rests on a value that is not known does not hold."""
    with _explaining_failure():
        try:
            result = _run(_typed(condition)[1], names)
            is_true = bool(result)
        except NotKnown:
            return False
    if not isinstance(result, bool):
        raise error(f"`{condition}` is neither true nor false", help="compare two things: `best.moves == 6`")
    return is_true


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except (RecursionError, SyntaxError, MemoryError):
        raise error(f"this expression nests past the limit of {limits.EXPRESSION_DEPTH}", help="split it up") from None
    except TemplateError as failure:
        unknown = isinstance(failure, NotKnown)
        help = (
            "a limit stopped the work, or there is no solution; test it with `is none`"
            if unknown
            else "write it like `{{ best.moves }}`"
        )
        raise error(
            str(failure.message) if unknown else f"cannot read this expression: {failure.message}", help=help
        ) from None
    except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as failure:
        reason = "division by zero" if isinstance(failure, ZeroDivisionError) else re.sub(r"^\w+\.", "", str(failure))
        raise error(f"cannot work this out: {reason}", help="check the values and the arguments") from None


@lru_cache(maxsize=256)
def _comparisons(source: str) -> list[tuple[list[Template], list[str]]]:
    """Each one's sides, and the signs between them."""
    return [
        (
            [_compiled(side) for side in (comparison.expr, *(operand.expr for operand in comparison.ops))],
            [SIGNS.get(operand.op, operand.op) for operand in comparison.ops],
        )
        for comparison in nodes.Output([_typed(source)[0]]).find_all(nodes.Compare)
    ]


def shortfall(source: str, page: Names) -> tuple[float, str]:
    """For a false claim: how far apart the numbers that it compares are, and its comparisons with their values."""
    gaps, written = [], []
    for sides, signs in _comparisons(source):
        try:
            values = [_run(side, page) for side in sides]
        except (ContentError, TemplateError, FalseClaim):  # a comparison that `and` or `or` had guarded
            continue
        if all(isinstance(value, int | Fraction) for value in values):
            gaps.append(min(abs(left - right) for left, right in pairwise(values)))
        texts = list(map(_as_typed, values))
        written.append(" ".join(part for pair in zip(texts, [*signs, ""], strict=True) for part in pair).strip())
    return min(gaps, default=math.inf), "; ".join(written)


def _as_typed(value: Any) -> str:
    if value is None or isinstance(value, Undefined):
        return "none"
    return str(as_decimal(value)) if isinstance(value, Fraction) else f"{value!r:.300}"
