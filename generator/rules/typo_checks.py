"""Typing slips that would make a valid puzzle, only not the author's, and end in a confident “no solution”."""

import ast
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from generator.diagnostics import ContentError, Place, suggest
from generator.names import check_spellings, tidied
from generator.numerals import is_number
from generator.rules import syntax
from generator.rules.spec import Literal, place_of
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


def check_signs(do: Sequence[Parsed]) -> None:
    """`x =+ 1` sets `x` to 1."""
    for parsed in do:
        for node in ast.walk(parsed.tree):
            if isinstance(node, ast.Assign) and (
                found := re.search(r"\s=([-+])\s|(?<![=<>!])=(\+)", parsed.segment(node))
            ):
                sign = found[1] or found[2]
                raise parsed.error(node, f"`={sign}` does not change a value, but replaces it", f"write `{sign}=`")


def check_word_spellings(expressions: Sequence[Parsed], words: Iterable[str], constants: Iterable[Literal]) -> None:
    """`Left` in the state and `"left"` in a move would never be equal, unless a constant lists them as two words."""
    places: dict[str, Place] = {}
    for word in words:
        if word not in places:
            places[word] = place_of(word)
    for parsed in expressions:
        for node in ast.walk(parsed.tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value not in places:
                places[node.value] = parsed.place(node)
    plain = {word: place for word, place in places.items() if word.strip() and PLAIN_WORD.fullmatch(tidied(word))}
    check_spellings(plain, told_apart=_vocabularies(constants))


def _vocabularies(values: Iterable[Literal]) -> Iterator[list[str]]:
    """The words of each list, or row of a table, that holds none of them twice."""
    for value in values:
        if isinstance(value, list | tuple):
            words = [item for item in value if isinstance(item, str)]
            if len(set(words)) == len(words):
                yield words
            yield from _vocabularies(value)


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


def compared_words(tree: ast.AST) -> Iterator[list[ast.Constant]]:
    """Groups of words, in each of which at least one must be able to occur."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Compare):
            continue
        sides, right = [node.left, *node.comparators], node.comparators[0]
        if all(isinstance(side, ast.Constant) for side in sides):
            continue
        if isinstance(node.ops[0], ast.In | ast.NotIn):
            choices = _words_among(_items(right))
            if isinstance(right, ast.List | ast.Tuple) and 0 < len(choices) == len(right.elts):
                yield choices
                continue
            sides = [] if isinstance(right, ast.Constant) else [node.left]
        elif not isinstance(node.ops[0], ast.Eq | ast.NotEq):
            continue
        yield from ([word] for side in sides for word in _words_among(_items(side)))


def check_compared_words(
    expressions: Sequence[Parsed],
    words: Iterable[str],
    find: Callable[[ast.AST], Iterable[list[ast.Constant]]] = compared_words,
) -> None:
    """A word that occurs only in comparisons can never be equal to anything."""
    comparisons = [(parsed, choices) for parsed in expressions for choices in find(parsed.tree)]
    compared = {node for _parsed, choices in comparisons for node in choices}
    others = (node for parsed in expressions for node in ast.walk(parsed.tree) if node not in compared)
    known = dict.fromkeys([*words, *(str(node.value) for node in _words_among(others))])
    letters = set("".join(known))
    for parsed, choices in comparisons:
        if not any(node.value in known or node.value in letters for node in choices):
            word = str(choices[0].value)
            is_value = is_number(word) or word in ("true", "false")
            hint = f"in quotes it is a word; write `{word}` without them" if is_value else suggest(word, known)
            raise parsed.error(choices[0], f"no value can ever be the word “{word}”", hint)


def _items(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.List | ast.Tuple) else [node]


def _words_among(nodes: Iterable[ast.AST]) -> list[ast.Constant]:
    return [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value]
