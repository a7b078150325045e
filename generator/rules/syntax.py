"""Parsing with `ast`, and the check that nothing outside the permitted subset is used."""

import ast
import re
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from generator import limits, numerals
from generator.diagnostics import ContentError, Place, error, suggest
from generator.rules.spec import Code, place_of

FUNCTIONS = (
    *("abs", "min", "max", "sum", "all", "any", "len", "range", "zip", "enumerate"),
    *("product", "permutations", "combinations", "sorted", "reversed", "count", "index"),
)
PERMITTED = (
    *(ast.Module, ast.Expression, ast.Assign, ast.AugAssign, ast.Name, ast.Constant, ast.List, ast.Tuple),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Subscript, ast.Slice, ast.Call, ast.keyword),
    *(ast.ListComp, ast.GeneratorExp, ast.comprehension, ast.Load, ast.Store),
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.USub, ast.UAdd, ast.Not, ast.And, ast.Or),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)
REFUSALS: dict[type[ast.AST], tuple[str, str]] = {
    ast.Attribute: ("rules have no attributes or methods", "write `count(list, x)` or `index(list, x)`"),
    ast.Div: (
        "`/` is not part of the rule language",
        "`//` divides and rounds down; for an exact ratio, multiply: `a == 2 * b`",
    ),
    ast.Pow: ("`**` is not part of the rule language", "multiply, or list the powers in `let`"),
    ast.Is: ("`is` is not part of the rule language", "compare with `==`"),
    ast.IsNot: ("`is not` is not part of the rule language", "compare with `!=`"),
    ast.BitXor: (
        "`^` is not part of the rule language",
        "square with `x * x`; flip a 0 or 1 with `1 - x`, a truth with `not x`",
    ),
    ast.Set: ("rules have no sets", "write a list: `[1, 2]`"),
    ast.Dict: ("rules have no dictionaries", "use a list, with `index(list, x)` to find a position"),
    ast.Expr: (
        "`do` holds assignments, and this is not one",
        "write `name = value`; inside `[ ]`, YAML splits a line at its commas",
    ),
}
SUBSET = "rules use + - * // %, comparisons, in, and, or, not, if-else, indexing, lists and comprehensions"
# How mathematics and other languages write an operator, and how rules do.
FOREIGN_SIGNS = {
    "≥|≧|=>": ">=",
    "≤|≦|=<": "<=",
    "≠|<>|!==": "!=",
    "===": "==",
    r"&&|∧|\bAND\b": "and",
    r"\|\||∨|\bOR\b": "or",
    r"!(?!=)|¬|\bNOT\b": "not",
    r"\bmod\b": "%",
    r"\+\+": "+= 1",
    ":=|←": "=",
}
# What word processors and full-width keyboards make of code. Each keeps its column.
TYPOGRAPHY = str.maketrans("“”‘’−–×（）［］，＝＋－＊％＜＞！０１２３４５６７８９", "\"\"''--*()[],=+-*%<>!0123456789")
# Python and Jinja read a decimal as a float, which is exact only to 15 digits.
LONG_DECIMAL = re.compile(r"(?=[\d.]{17})\d*\.\d+")
QUOTED = re.compile(r"""("[^"\n]*"|'[^'\n]*')""")
TEXT_PART = re.compile(r"""\{\{|\}\}|\{((?:[^{}"']|"[^"]*"|'[^']*')*)\}|[{}]""")


class Parsed(Struct, frozen=True):
    """A checked syntax tree, and the way back from its nodes to the file."""

    tree: ast.AST
    text: str
    source: str
    shift: int
    fallback: Place

    def place(self, node: ast.AST) -> Place:
        return place_of(self.source, max(0, _offset(self.text, node) + self.shift), self.fallback)

    def error(self, node: ast.AST, message: str, help: str) -> ContentError:
        return error(message, self.place(node), help)

    def segment(self, node: ast.AST) -> str:
        """A node as it was typed, without the words in it."""
        return _without_words(ast.get_source_segment(self.text, node) or "")

    @property
    def is_authors(self) -> bool:
        """Whether a person typed it, and not a kind."""
        return isinstance(self.source, Code)

    @property
    def names(self) -> set[str]:
        return {name.id for name in _free_names(self.tree)}

    def check_names(self, known: Collection[str]) -> None:
        """Report an unknown name even where no state would lead to it."""
        for name in _free_names(self.tree):
            if name.id not in known:
                hint = suggest(name.id, known)
                quoting = f'; a word is quoted: "{name.id}"' if hint.startswith("choose") else ""
                raise self.error(name, f"unknown name `{name.id}`", hint + quoting)


class Unreadable(Exception):
    def __init__(self, offset: int, message: str, help: str) -> None:
        self.offset, self.message, self.help = offset, message, help


def expression(source: str, fallback: Place) -> Parsed:
    return _parse(source.replace("\n", " "), "eval", source, 0, fallback)


def assignments(source: str, fallback: Place) -> Parsed:
    return _parse(source, "exec", source, 0, fallback)


def clause(source: str, fallback: Place) -> Parsed:
    """A `for` clause, parsed as the tail of a comprehension."""
    opening = "[0 " if source.startswith("for ") else "[0 for "
    parsed = _parse(opening + source.replace("\n", " ") + "]", "eval", source, -len(opening), fallback)
    if not isinstance(parsed.tree, ast.ListComp):
        raise parsed.error(parsed.tree, "this is not a `for` clause", "write it as `i in range(3)`")
    return parsed


def text_parts(source: str, fallback: Place) -> Sequence[str | Parsed]:
    """The plain runs and the `{…}` expressions of a `name` or `show`."""
    # An author's text has places of its own, but a kind's is the same for many moves and many puzzles.
    return list(_text_parts(source, fallback)) if isinstance(source, Code) else _kinds_text_parts(source, fallback)


@lru_cache(maxsize=1024)
def _kinds_text_parts(source: str, fallback: Place) -> Sequence[str | Parsed]:
    return tuple(_text_parts(source, fallback))


def _text_parts(source: str, fallback: Place) -> Iterator[str | Parsed]:
    end = 0
    for part in TEXT_PART.finditer(source):
        yield source[end : part.start()]
        end = part.end()
        if part[1] is not None:
            if spec := re.search(r":[<>^]?[\d.,]*[dfs]?$", part[1]):
                place = place_of(source, part.start(1) + spec.start(), fallback)
                raise error("a value here takes no format", place, "remove the colon and what follows it")
            yield _parse(part[1].replace("\n", " "), "eval", source, part.start(1), fallback)
        elif len(part[0]) == 2:
            yield part[0][0]
        else:
            place = place_of(source, part.start(), fallback)
            raise error(f"this `{part[0]}` has no partner", place, "double it to show the brace itself")
    yield source[end:]


def _parse(text: str, mode: str, source: str, shift: int, fallback: Place) -> Parsed:
    shift += len(text) - len(text.lstrip())
    text = text.strip()
    if not text.isascii():
        text = "".join(run if odd % 2 else run.translate(TYPOGRAPHY) for odd, run in enumerate(QUOTED.split(text)))
    if isinstance(source, Code) and len(text) <= limits.EXPRESSION_LENGTH:
        _check_numbers(_without_words(text), mode, lambda offset: place_of(source, max(0, offset + shift)))
    try:
        return Parsed(_checked_tree(text, mode), text, source, shift, fallback)
    except Unreadable as problem:
        place = place_of(source, max(0, problem.offset + shift), fallback)
        raise error(problem.message, place, problem.help) from None


def _without_words(text: str) -> str:
    return QUOTED.sub(lambda word: "_" * len(word[0]), text)


def _check_numbers(text: str, mode: str, place: Callable[[int], Place]) -> None:
    """Python would read `1.200` as a decimal and `1,000` as two numbers, whatever the page's language."""
    for decimal in re.finditer(r"(?<![\w.])\d+\.\d{3}(?![\w.])", text):
        numerals.read_number(decimal[0], place(decimal.start()))
    for run in re.finditer(r"(?<![\w.])\d[\d.]*(?:, *-?\d[\d.]*)+", text):
        numerals.check_list(run[0], place(run.start()))
        before = text[: run.start()]
        is_bracketed = sum(map(before.count, "([")) > sum(map(before.count, ")]"))
        if mode == "eval" and not is_bracketed and numerals.is_number(run[0]):
            raise numerals.number_or_list(run[0], place(run.start()))


@lru_cache(maxsize=4096)
def _checked_tree(text: str, mode: str) -> ast.AST:
    if len(text) > limits.EXPRESSION_LENGTH:
        message = f"this expression passes the limit of {limits.EXPRESSION_LENGTH:,} characters"
        raise Unreadable(0, message, "move long lists to `let`")
    if long := LONG_DECIMAL.search(_without_words(text)):
        raise Unreadable(long.start(), "a decimal in an expression has a limit of 15 digits", "give it a name in `let`")
    too_deep = Unreadable(
        0, f"this expression nests past the limit of {limits.EXPRESSION_DEPTH}", "use `sum` or `define`"
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode=mode)
    except SyntaxError as failure:
        if "too many nested" in failure.msg:
            raise too_deep from None
        before = sum(len(line) + 1 for line in text.split("\n")[: (failure.lineno or 1) - 1])
        offset = before + (failure.offset or len(text) + 1) - 1
        raise Unreadable(offset, f"cannot read this: {failure.msg}", _syntax_help(text, mode)) from None
    except (RecursionError, MemoryError):
        raise too_deep from None
    except ValueError as failure:
        raise Unreadable(0, f"cannot read this: {failure}", SUBSET) from None
    pending: list[tuple[ast.AST, ast.AST, int]] = [(tree, tree, 0)]
    while pending:
        node, placed, depth = pending.pop()
        placed = node if hasattr(node, "col_offset") else placed
        if depth > limits.EXPRESSION_DEPTH:
            raise too_deep
        if objection := _objection(node):
            raise Unreadable(_offset(text, placed), *objection)
        pending += [(child, placed, depth + 1) for child in ast.iter_child_nodes(node)][::-1]
    return tree.body if isinstance(tree, ast.Expression) else tree


def _syntax_help(text: str, mode: str) -> str:
    code = _without_words(text)
    for pattern, ours in FOREIGN_SIGNS.items():
        if found := re.search(pattern, code):
            return f"write `{ours}` for `{found[0]}`"
    if re.fullmatch(r"[^(]* for \w.* in .*", code):
        return "put it in `all(…)` or `any(…)`, or in `[…]` for a list"
    return "compare with `==`" if mode == "eval" and re.search(r"(?<![=<>!])=(?!=)", code) else SUBSET


def _objection(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.Constant(value=value) if not isinstance(value, int | float | str) or value == float("inf"):
            return "this value does not exist in rules", "values are numbers, true, false, quoted words and lists"
        case ast.Constant(value=str(word)) if re.search(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", word):
            return "a word cannot hold a control character", "remove the backslash escape"
        case ast.Call(func=ast.Name(id=name)) if name not in FUNCTIONS:
            return f"unknown function `{name}`", suggest(name, FUNCTIONS)
        case ast.Call(func=function) if not isinstance(function, ast.Name | ast.Attribute):
            return "only the built-in functions can be called", suggest("", FUNCTIONS)
        case ast.comprehension(is_async=1) | ast.keyword(arg=None):
            return "this is not part of the rule language", SUBSET
    if not isinstance(node, PERMITTED):
        return REFUSALS.get(type(node), ("this is not part of the rule language", SUBSET))
    return None


@lru_cache(maxsize=4096)
def _free_names(tree: ast.AST) -> list[ast.Name]:
    nodes = list(ast.walk(tree))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    names = [node for node in nodes if isinstance(node, ast.Name) and node not in called]
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return [name for name in names if name.id not in bound]


def bound_names(parsed: Parsed) -> set[str]:
    return {node.id for node in ast.walk(parsed.tree) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}


def _offset(text: str, node: ast.AST) -> int:
    """`ast` counts columns in bytes; authors count characters."""
    *before, line = text.split("\n")[: getattr(node, "lineno", 1)]
    column = len(line.encode()[: getattr(node, "col_offset", 0)].decode(errors="ignore"))
    return sum(len(earlier) + 1 for earlier in before) + column
