"""Conditions that can be worked out, and yet do not say what their author meant. Each would give a false count."""

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from generator.rules.algebra import word_order
from generator.rules.comparisons import Mismatch
from generator.rules.evaluator import split_subscripts
from generator.rules.syntax import Parsed
from generator.rules.terms import Node, Term, nodes_under
from generator.rules.typo_checks import compared_words
from generator.rules.values import Symbol, Value

CALCULATING = ("abs", "sum", "min", "max", "index")


def check_comparisons(parsed: Parsed) -> None:
    for node in ast.walk(parsed.tree):
        if not isinstance(node, ast.Compare):
            continue
        if sum(isinstance(op, ast.NotEq) for op in node.ops) > 1:
            help = "list them under `different`, or write `a != b and b != c` if the ends may be equal"
            raise parsed.error(node, "a chain of `!=` does not compare its first with its last", help)
        for left, right in pairwise(map(ast.unparse, [node.left, *node.comparators])):
            if left == right:
                raise parsed.error(node, f"this compares `{left}` with itself", "check its names and indexes")


def check_alternatives(parsed: Parsed, words: Collection[str]) -> None:
    for node in ast.walk(parsed.tree):
        match node:
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Constant(str(word))]):
                if len(word) > 1 and word in words:
                    raise parsed.error(node, f"this looks among the letters of “{word}”", f'write `["{word}"]`')
            case ast.BoolOp(ast.Or(), parts):
                shunned = [subject for subject, _value in set(_shunned(parts))]
                if len(set(shunned)) < len(shunned):
                    help = "nothing has two values at once; for neither, join them with `and`"
                    raise parsed.error(node, "this is always true", help)


def _shunned(parts: Iterable[ast.expr]) -> Iterator[tuple[str, object]]:
    """The two sides of each `a != 1`."""
    for part in parts:
        match part:
            case ast.Compare(subject, [ast.NotEq()], [ast.Constant(value)]):
                yield ast.unparse(subject), value


def check_tested_numbers(parsed: Parsed, numbers: Collection[str]) -> None:
    """In `a and b < 3`, only `b` is compared. The `numbers` are the variables that are more than a 0 or a 1."""
    for part in _tested(parsed.tree):
        match split_subscripts(part)[0]:
            case ast.Name(name) if name in numbers:
                help = "compare each on its own, as in `a < 3 and b < 3`"
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult()):
                help = "say what it must equal, with `==`"
            case ast.Call(ast.Name(name)) if name in CALCULATING:
                help = "say what it must equal, with `==`"
            case _:
                continue
        raise parsed.error(part, "a condition is needed here, and this is only a number", help)


def _tested(node: ast.AST) -> Iterator[ast.expr]:
    """The parts of a condition that are taken as true or false."""
    match node:
        case ast.BoolOp(values=parts) | ast.Call(ast.Name("all" | "any"), [ast.List(parts)]):
            for part in parts:
                yield from _tested(part)
        case ast.UnaryOp(ast.Not(), part) | ast.Call(ast.Name("all" | "any"), [ast.GeneratorExp(part)]):
            yield from _tested(part)
        case ast.expr():
            yield node


def sought_words(tree: ast.AST) -> Iterator[list[ast.Constant]]:
    """Each on its own: one misspelt word of `a in ["red", "gren"]` loses solutions, though the other can be met."""
    yield from ([word] for choices in compared_words(tree) for word in choices)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("count" | "index"), [_, ast.Constant(str()) as word]):
                yield [word]


def check_word_order(parsed: Parsed, term: Term, values: Sequence[Sequence[int | str]]) -> None:
    """`<` puts Friday before Monday. The `values` are each variable's."""
    ordered = (side for node in nodes_under([term]) if node.op in ("lt", "le") for side in node.args)
    for variable in (side.data for side in ordered if isinstance(side, Node) and side.op == "slot"):
        for first, second in pairwise(values[variable]):
            if isinstance(first, str) and isinstance(second, str) and word_order(second) < word_order(first):
                message = f"words are compared by the alphabet, which puts “{second}” before “{first}”"
                help = "name their list in `let`, and compare places in it: `index(days, a) < index(days, b)`"
                raise parsed.error(parsed.tree, message, help)


class Families:
    """Lists of words that overlap are one family, such as the colours. A colour is never a pet."""

    def __init__(self, values: Sequence[Sequence[int | str]]) -> None:
        self.values, self._family_of = values, dict[str, frozenset[str]]()
        for listed in dict.fromkeys(map(tuple, values)):
            words = [word for word in listed if isinstance(word, str)]
            family = frozenset(words).union(*{self._family_of[word] for word in words if word in self._family_of})
            self._family_of |= dict.fromkeys(family, family)

    def mismatch(self, left: Value, right: Value) -> Mismatch | None:
        match [*self._words([left, right])]:
            case [first, second] if self._family_of[first] is not self._family_of[second]:
                message = f"this compares words like “{first}” with words like “{second}”, and they are never equal"
                return Mismatch(message, "check which variable takes which words")
        return None

    def _words(self, sides: Iterable[Value]) -> Iterator[str]:
        """One that each side can be."""
        for side in sides:
            term = side.term if isinstance(side, Symbol) else None
            word = self.values[term.data][0] if isinstance(term, Node) and term.op == "slot" else side
            if isinstance(word, str) and word in self._family_of:
                yield word
