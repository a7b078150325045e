"""Typing slips that would make a valid puzzle, only not the author's, and end in a confident “no solution”."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from generator.diagnostics import ContentError, Place, suggest
from generator.names import check_spellings
from generator.rules import syntax
from generator.rules.spec import place_of
from generator.rules.syntax import Parsed

PLAIN_WORD = re.compile(r"""[\w\s'’"“”.,;:!?。、-]+""")


def is_calculation(text: str, names: Collection[str]) -> bool:
    """Whether a bare value is an expression that lacks its `=`. `1-2`, `1/2` and `fox + hen` are labels."""
    if not re.search(r"[-+*/%^×÷−＋－＊(\[]", text) or re.fullmatch(r"\d+(?:[-/]\d+)+|[-+]\w+", text):
        return False
    try:
        parsed = syntax.expression(re.sub(r"\*\*|[/^÷]+", "*", text), Place())
    except ContentError:
        return False
    if not isinstance(parsed.tree, ast.BinOp | ast.UnaryOp | ast.Call | ast.Subscript | ast.ListComp):
        return False
    has_number = any(isinstance(node, ast.Constant) for node in ast.walk(parsed.tree))
    return parsed.names <= set(names) or (has_number and bool(re.search(r" [-+*/%]+ ", text)))


def check_condition(parsed: Parsed, lists: Collection[str], node: ast.AST | None = None) -> None:
    """A part of a condition that is true whatever the state: the `2` of `x == 1 or 2`, or one of its `lists`."""
    match node := node or parsed.tree:
        case ast.BoolOp(values=parts):
            for part in parts:
                if isinstance(part, ast.Constant | ast.List) and not isinstance(getattr(part, "value", 0), bool):
                    help = "repeat the comparison, as in `x == 1 or x == 2`, or write `x in [1, 2]`"
                    raise parsed.error(part, "a condition is needed here, and this is only a value", help)
                check_condition(parsed, lists, part)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            check_condition(parsed, lists, operand)
        case ast.Name(id=name) if name in lists:
            help = f"write `all({name})` or `any({name})`, or compare it"
            raise parsed.error(node, "a condition is needed here, and this is a list", help)


def check_signs(do: Sequence[Parsed]) -> None:
    """`x =+ 1` sets `x` to 1."""
    for parsed in do:
        for node in ast.walk(parsed.tree):
            if isinstance(node, ast.Assign) and (found := re.search(r"\s=([-+])\s|=(\+)", parsed.segment(node))):
                sign = found[1] or found[2]
                raise parsed.error(node, f"`={sign}` does not change a value, but replaces it", f"write `{sign}=`")


def check_word_spellings(expressions: Sequence[Parsed], words: Iterable[str]) -> None:
    """`Left` in the state and `"left"` in a move would never be equal."""
    places: dict[str, Place] = {}
    for word in words:
        if word not in places:
            places[word] = place_of(word)
    for parsed in expressions:
        for node in ast.walk(parsed.tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value not in places:
                places[node.value] = parsed.place(node)
    check_spellings({word: place for word, place in places.items() if PLAIN_WORD.fullmatch(word)})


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
