"""Says the goal of an author's rules in words, for readers who should not have to read code."""

import ast
from contextlib import suppress
from functools import reduce
from itertools import pairwise

from generator.diagnostics import ContentError
from generator.language import _
from generator.puzzles.goal_nouns import Nouns, NoWords, is_flat, spaced
from generator.rules.conditions import MIRRORED
from generator.rules.program import Program
from generator.rules.terms import conjuncts, fixed_slots
from generator.rules.values import Value

Test = type[ast.cmpop]
LONGEST_SENTENCE = 240
OPPOSITES: dict[Test, Test] = {ast.Eq: ast.NotEq, ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.In: ast.NotIn}
OPPOSITES |= {opposite: test for test, opposite in OPPOSITES.items()}


def goal_in_words(program: Program, pictured: bool = False) -> str:
    """A sentence that means just what the goal does, or else one that claims nothing about it."""
    if pictured and program.only_goal:
        return _("Reach the position shown as the goal.")
    tree = program.unrolled.parsed.goal.tree
    assert isinstance(tree, ast.expr)
    # A part that the goal never comes to test may be no valid expression on its own.
    with suppress(NoWords, ContentError, RecursionError):
        if len(condition := _Conditions(program).clause(tree)) <= LONGEST_SENTENCE:
            return _("Reach a position where %(condition)s.", condition=condition)
    return _("Reach a position that counts as solved.")


class _Conditions:
    def __init__(self, program: Program) -> None:
        self.unrolled, self.nouns = program.unrolled, Nouns(program)

    def clause(self, tree: ast.expr, holds: bool = True, within: str = "") -> str:
        """That a condition holds, or that it does not. It may stand `within` an "and" or an "or"."""
        match tree:
            case ast.UnaryOp(ast.Not(), inner):
                return self.clause(inner, not holds, within)
            case ast.BoolOp(operator, parts):
                return self._joined(parts, isinstance(operator, ast.And), holds, within)
            case ast.Compare() if len(steps := _steps(tree)) > 1:
                return self._joined(steps, True, holds, within)
            case ast.Compare(left, [test], [right]):
                return self._comparison(left, type(test) if holds else OPPOSITES[type(test)], right)
            case ast.Call(ast.Name("all" | "any" as word), [items]):
                return self._quantified(items, (word == "all") == holds, holds) or self._fixed(tree, holds)
            case ast.Name(name) if name in self.unrolled.parsed.definitions and self.nouns.is_truth(tree):
                definition = self.unrolled.parsed.definitions[name].tree
                assert isinstance(definition, ast.expr)
                return self.clause(definition, holds, within)
        if self.nouns.is_constant(tree):
            raise NoWords
        return _is(self.nouns.noun(tree), *self._truth(tree, holds))

    def _truth(self, tree: ast.expr, holds: bool) -> tuple[Test, str]:
        """What a value must be to count as true, or as false."""
        if self.nouns.is_truth(tree):
            return ast.Eq, self.nouns.written(holds)
        return (ast.NotEq if holds else ast.Eq), "0"

    def _joined(self, parts: list[ast.expr], is_and: bool, holds: bool, within: str) -> str:
        word = "and" if is_and == holds else "or"
        pair = _("%(first)s and %(second)s") if word == "and" else _("%(first)s or %(second)s")
        clauses = (self.clause(part, holds, word) for part in parts)
        joined = reduce(lambda first, second: pair % {"first": first, "second": second}, clauses)
        return joined if within in ("", word) else f"({joined})"

    def _comparison(self, left: ast.expr, test: Test, right: ast.expr) -> str:
        nouns = self.nouns
        if test in (ast.In, ast.NotIn):
            return self._membership(left, test, right)
        if nouns.is_constant(left):
            left, test, right = right, MIRRORED.get(test, test), left
        if nouns.is_constant(left) or (test in MIRRORED and isinstance(nouns.value(left), tuple)):
            raise NoWords
        if test is ast.Eq and (order := self._sorted(left, right) or self._sorted(right, left)):
            return order
        values = nouns.value(right)
        if test is ast.Eq and nouns.is_constant(right) and isinstance(values, tuple) and is_flat(values):
            return self._list_is(nouns.list_name(left), values)
        return _is(nouns.noun(left), test, nouns.noun(right))

    def _membership(self, item: ast.expr, test: Test, items: ast.expr) -> str:
        nouns = self.nouns
        if not nouns.is_constant(items):
            name, value = nouns.list_name(items), nouns.noun(item)
            return _each(name, False, ast.Eq, value) if test is ast.In else _each(name, True, ast.NotEq, value)
        if not is_flat(nouns.value(items)):
            raise NoWords
        return _is(nouns.noun(item), test, nouns.noun(items))

    def _sorted(self, items: ast.expr, other: ast.expr) -> str:
        name, form = ast.unparse(items), ast.unparse(other)
        if form == f"sorted({name})":
            return _("%(list)s is in ascending order", list=self.nouns.list_name(items))
        if form in (f"sorted({name}, reverse=true)", f"sorted({name}, reverse=True)", f"reversed(sorted({name}))"):
            return _("%(list)s is in descending order", list=self.nouns.list_name(items))
        return ""

    def _quantified(self, items: ast.expr, every: bool, holds: bool) -> str:
        """`all` or `any`. To deny one is to assert the other, of the opposite."""
        match items:
            case ast.Name():
                return _each(self.nouns.list_name(items), every, *self._truth(items, holds))
            case ast.GeneratorExp(ast.Compare(left, [sign], [right]), [loop]) | ast.ListComp(
                ast.Compare(left, [sign], [right]), [loop]
            ) if not loop.ifs and not isinstance(sign, ast.In | ast.NotIn):
                test = type(sign) if holds else OPPOSITES[type(sign)]
                if name := self._neighbours(left, right, loop):
                    return _each(name, every, test, _("the next one"))
                if _is_item_against_value(left, right, loop) and not self.nouns.is_constant(loop.iter):
                    return _each(self.nouns.list_name(loop.iter), every, test, self.nouns.noun(right))
        return ""

    def _neighbours(self, left: ast.expr, right: ast.expr, loop: ast.comprehension) -> str:
        """The list, if these are each of its values and the next."""
        first, second, target = map(ast.unparse, (left, right, loop.target))
        match left, loop.iter:
            case ast.Subscript(ast.Name(name) as items), _ if (first, second) == (
                f"{name}[{target}]",
                f"{name}[{target} + 1]",
            ):
                values = self.nouns.value(items)
                if isinstance(values, tuple) and self.nouns.value(loop.iter) == tuple(range(len(values) - 1)):
                    return self.nouns.list_name(items)
            case _, ast.Call(_, [ast.Name(name) as items, _]) if target == f"({first}, {second})":
                if ast.unparse(loop.iter) == f"zip({name}, {name}[1:])":
                    return self.nouns.list_name(items)
        return ""

    def _fixed(self, tree: ast.expr, holds: bool) -> str:
        """However a condition is written, it may come to giving each value of one list."""
        unrolled, term = self.unrolled, self.unrolled.algebra.symbol(self.nouns.value(tree)).term
        term = term if holds else unrolled.circuit.negate(term)
        fixed = fixed_slots(term)
        for name, slots in unrolled.slots_of.items():
            if fixed.keys() == set(slots) and len(fixed) == len(conjuncts(term)) and is_flat(unrolled.variables[name]):
                values = tuple(unrolled.algebra.value(fixed[slot], unrolled.sorts[name]) for slot in slots)
                return self._list_is(spaced(name), values)
        raise NoWords

    def _list_is(self, name: str, values: tuple[Value, ...]) -> str:
        if len(set(values)) == 1:
            return _each(name, True, ast.Eq, self.nouns.written(values[0]))
        return _is(name, ast.Eq, self.nouns.written(values))


def _steps(comparison: ast.Compare) -> list[ast.expr]:
    """The simple comparisons in `1 < x < 5`, or in `[x, y] == [1, 2]`."""
    match comparison:
        case ast.Compare(ast.List(lefts) | ast.Tuple(lefts), [ast.Eq()], [ast.List(rights) | ast.Tuple(rights)]):
            if len(lefts) == len(rights):
                return [ast.Compare(left, [ast.Eq()], [right]) for left, right in zip(lefts, rights, strict=True)]
    sides = pairwise([comparison.left, *comparison.comparators])
    return [ast.Compare(left, [test], [right]) for test, (left, right) in zip(comparison.ops, sides, strict=True)]


def _is_item_against_value(left: ast.expr, right: ast.expr, loop: ast.comprehension) -> bool:
    """As in `x > 3 for x in row`."""
    item = ast.unparse(loop.target)
    uses_item = any(isinstance(node, ast.Name) and node.id == item for node in ast.walk(right))
    return isinstance(left, ast.Name) and left.id == item and not uses_item


def _is(subject: str, test: Test, value: str) -> str:
    sentences: dict[Test, str] = {
        ast.Eq: _("%(subject)s is %(value)s"),
        ast.NotEq: _("%(subject)s is not %(value)s"),
        ast.Lt: _("%(subject)s is less than %(value)s"),
        ast.LtE: _("%(subject)s is at most %(value)s"),
        ast.Gt: _("%(subject)s is more than %(value)s"),
        ast.GtE: _("%(subject)s is at least %(value)s"),
        ast.In: _("%(subject)s is one of %(value)s"),
        ast.NotIn: _("%(subject)s is none of %(value)s"),
    }
    return sentences[test] % {"subject": subject, "value": value}


def _each(name: str, every: bool, test: Test, value: str) -> str:
    if every and test is ast.NotEq:
        return _("no value of %(list)s is %(value)s", list=name, value=value)
    return _is(
        _("every value of %(list)s", list=name) if every else _("some value of %(list)s", list=name), test, value
    )
