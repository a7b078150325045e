"""Typing slips that would make a valid puzzle, only not the author's, and end in a confident “no solution”."""

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence

from generator.diagnostics import suggest
from generator.rules.syntax import Parsed


def check_temporaries(do: Sequence[Parsed], readers: Iterable[Parsed], variables: Collection[str]) -> None:
    """A name that `do` assigns and nothing reads is a state variable misspelt."""
    read = {
        node.id
        for parsed in (*do, *readers)
        for node in ast.walk(parsed.tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    for parsed in do:
        for statement in ast.walk(parsed.tree):
            for target in statement.targets if isinstance(statement, ast.Assign) else ():
                names = [name for name in getattr(target, "elts", [target]) if isinstance(name, ast.Name)]
                for name in names:
                    hint = suggest(name.id, variables)
                    unused = name.id not in variables and name.id not in read
                    if unused and (name is target or hint.startswith("did")):
                        raise parsed.error(name, f"`{name.id}` is not part of the state, and is never used", hint)


def check_compared_words(expressions: Sequence[Parsed], words: Iterable[str]) -> None:
    """A word that occurs only in comparisons can never be equal to anything."""
    compared = {node: parsed for parsed in expressions for node in _compared_words(parsed.tree)}
    if not compared:
        return
    others = (
        node
        for parsed in expressions
        for node in ast.walk(parsed.tree)
        if isinstance(node, ast.Constant) and node not in compared
    )
    known = dict.fromkeys([*words, *(node.value for node in others if isinstance(node.value, str))])
    for node, parsed in compared.items():
        if not any(str(node.value) in word if len(str(node.value)) < 2 else node.value == word for word in known):
            raise parsed.error(node, f"no value can ever be the word “{node.value!s}”", suggest(str(node.value), known))


def _compared_words(tree: ast.AST) -> Iterator[ast.Constant]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            sides = [node.left, *node.comparators]
            if isinstance(node.ops[0], ast.In | ast.NotIn):
                sides = [node.left] if not isinstance(sides[1], ast.Constant) else []
            if not all(isinstance(side, ast.Constant) for side in (node.left, *node.comparators)):
                items = (item for side in sides for item in getattr(side, "elts", [side]))
                yield from (
                    item
                    for item in items
                    if isinstance(item, ast.Constant) and isinstance(item.value, str) and item.value
                )
