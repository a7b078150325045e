"""Names, in words, the values that a goal is about."""

import ast
from fractions import Fraction

from msgspec.structs import replace

from generator.language import _
from generator.rules.program import Program
from generator.rules.text import text_of
from generator.rules.values import Sort, Symbol, Value, leaves

LONGEST_LIST = 24
SIGNS: dict[type[ast.operator], str] = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×"}


class NoWords(Exception):
    """The goal has a form that cannot be said exactly."""


class Nouns:
    def __init__(self, program: Program) -> None:
        self.unrolled, self.scope = program.unrolled, program.scope({})

    def noun(self, tree: ast.expr) -> str:
        if self.is_constant(tree):
            return self.written(self.value(tree))
        match tree:
            case ast.Name(name):
                return spaced(name)
            case ast.Subscript(items, index):
                return self._item(items, index)
            case ast.Call(ast.Name(function), [items, *others], []):
                return self._total(function, self.list_name(items), others)
            case ast.BinOp(left, sign, right) if not isinstance(self.value(tree), tuple):
                return self._calculation(left, sign, right)
        raise NoWords

    def _item(self, items: ast.expr, index: ast.expr) -> str:
        match items:
            case ast.Subscript(ast.Name(name), row):
                place = {"row": self._position(row), "column": self._position(index), "list": spaced(name)}
                return _("row %(row)s, column %(column)s of %(list)s", **place)
        return _("value %(position)s of %(list)s", position=self._position(index), list=self.list_name(items))

    def _position(self, index: ast.expr) -> int:
        if isinstance(index, ast.Slice) or not isinstance(position := self.value(index), int):
            raise NoWords
        return position + 1

    def _total(self, function: str, name: str, others: list[ast.expr]) -> str:
        match function, others:
            case "sum", []:
                return _("the sum of %(list)s", list=name)
            case "min", []:
                return _("the smallest value of %(list)s", list=name)
            case "max", []:
                return _("the largest value of %(list)s", list=name)
            case "count", [item]:
                return _("the number of times that %(value)s occurs in %(list)s", value=self.noun(item), list=name)
        raise NoWords

    def _calculation(self, left: ast.expr, sign: ast.operator, right: ast.expr) -> str:
        is_sum = isinstance(sign, ast.Add | ast.Sub)
        first = self._operand(left, (ast.Add, ast.Sub, ast.Mult) if is_sum else (ast.Mult,))
        second = self._operand(right, (ast.Mult,) if is_sum else ())
        if isinstance(sign, ast.Mod):
            return _("the remainder of %(number)s divided by %(divisor)s", number=first, divisor=second)
        if type(sign) not in SIGNS:
            raise NoWords
        return f"{first} {SIGNS[type(sign)]} {second}"

    def _operand(self, tree: ast.expr, unbracketed: tuple[type[ast.operator], ...]) -> str:
        is_plain = isinstance(tree, ast.Name) or self.is_constant(tree)
        is_clear = is_plain or (isinstance(tree, ast.BinOp) and isinstance(tree.op, unbracketed))
        return self.noun(tree) if is_clear else f"({self.noun(tree)})"

    def list_name(self, tree: ast.expr) -> str:
        """Of a list of single values that depends on the state."""
        if not isinstance(tree, ast.Name) or self.is_constant(tree) or not is_flat(self.value(tree)):
            raise NoWords
        return spaced(tree.id)

    def written(self, value: Value) -> str:
        if isinstance(value, bool):
            return _("true") if value else _("false")
        if not isinstance(value, tuple):
            return "".join(map(str, text_of(value, self.unrolled.circuit)))
        if not 0 < len(self.leaves(value)) <= LONGEST_LIST:
            raise NoWords
        return (_(", ") if is_flat(value) else " / ").join(map(self.written, value))

    def value(self, tree: ast.expr) -> Value:
        return self.unrolled.value(replace(self.unrolled.parsed.goal, tree=tree), self.scope)

    def leaves(self, value: Value) -> list[Value]:
        return list(leaves(value, self.unrolled.circuit))

    def is_constant(self, tree: ast.expr) -> bool:
        return all(isinstance(each, int | float | str | Fraction) for each in self.leaves(self.value(tree)))

    def is_truth(self, tree: ast.expr) -> bool:
        """Whether it is true or false, or a list of such values."""
        return all(isinstance(each, Symbol) and each.sort is Sort.TRUTH for each in self.leaves(self.value(tree)))


def is_flat(value: Value) -> bool:
    return isinstance(value, tuple) and not any(isinstance(item, tuple) for item in value)


def spaced(name: str) -> str:
    return name.replace("_", " ").strip()
