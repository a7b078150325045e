"""A move's `name` and a state's `show` as Python. An author's words only ever stand in literals made by `repr`."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from generator.rules.move_patterns import required_slots
from generator.rules.program import Program
from generator.rules.python_source.expressions import Translator, method_call
from generator.rules.python_source.helpers import SHOWS_DECIMALS, SHOWS_LISTS, SHOWS_TRUTHS
from generator.rules.python_source.inference import shape_of
from generator.rules.python_source.names import Scope
from generator.rules.python_source.printing import code, ready_made
from generator.rules.python_source.value_shapes import DECIMAL, DIGIT, LIST, TRUTH, WHOLE, WORD
from generator.rules.python_source.wrapping import indented, statement
from generator.rules.spec import verbatim
from generator.rules.text import Text, symbols_in
from generator.rules.unroll import Move
from generator.rules.values import Sort, Symbol

Parts = Sequence[str | ast.expr]
# A longer expression is easier to read on a line of its own than between braces.
LONGEST_FIELD = 40
LONGEST_STRING = 88


def text(parts: Parts, scope: Scope, translator: Translator) -> ast.expr:
    parts = [part for part in parts if part != ""]
    if all(isinstance(part, str) for part in parts):
        return ast.Constant("".join(map(str, parts)))
    written = [part if isinstance(part, str) else _field(part, scope, translator) for part in parts]
    if isinstance(only := parts[0], ast.expr) and isinstance(field := written[0], ast.expr) and len(parts) == 1:
        shape = shape_of(only, scope)
        is_text = shape.is_only(WORD, LIST, TRUTH, DECIMAL)
        return field if is_text else translator.call("str", field)
    if string := _f_string(written):
        return ready_made(string)
    template = "".join(verbatim(part) if isinstance(part, str) else "{}" for part in written)
    return method_call(ast.Constant(template), "format", *(part for part in written if not isinstance(part, str)))


def text_statement(before: str, parts: Parts, scope: Scope, translator: Translator) -> list[str]:
    """A text that is too long for a line becomes f-strings one below another, with each row of a board on its own."""
    pieces: list[list[str | ast.expr]] = [[]]
    for part in parts:
        if isinstance(part, str):
            pieces[-1].append(part)
            if " / " in part:
                pieces.append([])
            continue
        field = _field(part, scope, translator)
        if len(_f_string([*pieces[-1], field])) > LONGEST_STRING:
            pieces.append([])
        pieces[-1].append(field)
    strings = [_f_string(piece) for piece in pieces if any(piece)]
    if all(strings) and sum(map(len, strings)) > LONGEST_STRING:
        return [f"{before}(", *indented(strings), ")"]
    return statement(before, text(parts, scope, translator), 1)


def _field(node: ast.expr, scope: Scope, translator: Translator) -> ast.expr:
    """An expression of which `str` gives the engine's text."""
    shape = shape_of(node, scope)
    if shape.is_only(WORD, WHOLE):
        return translator.value(node, scope)
    if shape.is_only(WHOLE, DIGIT):
        return translator.call("int", translator.value(node, scope))
    if isinstance(node, ast.List | ast.Tuple) and shape.leaf.may_be(DIGIT) and shape.leaf.may_be(TRUTH):
        gap = " / " if shape.item.may_be(LIST) else " "
        return text([part for item in node.elts for part in (gap, item)][1:], scope, translator)
    if shape.is_only(LIST) and shape.item.is_only(WORD, WHOLE):
        items = translator.iterable(node, scope)
        words = items if shape.item.is_only(WORD) else translator.call("map", ready_made("str"), items)
        return method_call(ast.Constant(" "), "join", words)
    value, leaf = translator.value(node, scope), shape.leaf
    if leaf.may_be(DIGIT):
        value = translator.call("as_numbers", value)
    if shape.may_be(LIST):
        translator.used.add(SHOWS_LISTS)
    if leaf.may_be(TRUTH):
        translator.used.add(SHOWS_TRUTHS)
    if leaf.may_be(DECIMAL):
        translator.used.update([SHOWS_DECIMALS, "Decimal"])
    return translator.call("as_text", value)


def _f_string(parts: Parts) -> str:
    """Empty if there is none. Before Python 3.12 its fields can hold neither a backslash nor its own quotes."""
    fields = {part: code(part) for part in parts if not isinstance(part, str)}
    template = "".join(verbatim(part) if isinstance(part, str) else f"{{{fields[part]}}}" for part in parts)
    for field in fields.values():
        if len(field) > LONGEST_FIELD or not field.isprintable() or "\\" in field or '"' in field:
            return ""
        if "'" in field and '"' in template:
            return ""
    return f"f{template!r}"


def sample(shown: Text, program: Program) -> str:
    """A text with something in place of each value: spaces if a word could bring stray ones, or be empty."""
    fillers = {symbol: "x" if _is_plain(symbol, program) else "  " for symbol in symbols_in(shown)}
    return "".join(part if isinstance(part, str) else fillers[part] for part in shown)


def _is_plain(symbol: Symbol, program: Program) -> bool:
    words = program.words if symbol.sort in (Sort.WORD, Sort.MIXED) else []
    untidy = [number for number, word in enumerate(words) if not word or not is_tidy(word)]
    if not untidy or symbol.sort is Sort.MIXED:
        return not untidy
    program.bounds.learn([symbol.term])
    return program.bounds.within(symbol.term, 0, untidy[0] - 1)


def is_tidy(shown: str) -> bool:
    return shown == " ".join(shown.split())


def names_can_repeat(program: Program) -> bool:
    """Whether two moves from one state might have the same name."""
    by_name: dict[str, list[Move]] = defaultdict(list)
    for move in program.moves:
        if symbols_in(move.name):
            return program.unrolled.rules.by_author  # a kind gives its moves distinct names
        by_name["".join(map(str, move.name)).strip()].append(move)
    return not all(len(moves) == 1 or _exclude_each_other(moves) for moves in by_name.values())


def _exclude_each_other(moves: Sequence[Move]) -> bool:
    """Whether each needs a different value in one and the same slot of the state."""
    needs = [required_slots(move) for move in moves]
    return any(len({need[slot] for need in needs if slot in need}) == len(moves) for slot in needs[0])
