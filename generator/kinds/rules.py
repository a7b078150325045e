"""A puzzle written directly in the rule language."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from generator import limits
from generator.diagnostics import Problems
from generator.fields.field import COMMA, Field, Keys
from generator.kinds.shared.drawing import Area, Scene, Sprite, label, rect, widest
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.names import KnownNames, check_spellings
from generator.numerals import plain_digits
from generator.rules.program import Program
from generator.rules.spec import INFINITY, Code, Formula, Literal, MoveRule, Rules, place_of
from generator.rules.typo_checks import is_calculation
from generator.rules.values import Sort, Symbol, Value, is_list

CONSTANTS: dict[str, Literal] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    "inf": INFINITY,
}
MOVE_KEYS = ("name", "for", "if", "do", "cost", "tap")
HEIGHT = 18
SAMPLE = 500


def translate(keys: Keys) -> PuzzleModel:
    if not keys.pairs("state"):
        raise keys["state"].error("the state has no variables", "give each a name and a starting value: `k: 1`")
    listed = keys["moves"]
    if isinstance(listed.content, str) and not listed.is_blank:
        raise listed.error("`moves` needs a list", "start each move with `- name: …`")
    moves, problems = [], Problems()
    for move in [listed] if isinstance(listed.content, dict) else listed.content:
        with problems.gather():
            assert isinstance(move, Field)
            moves.append(_move(move.known_keys(MOVE_KEYS, required=("name", "do")), "picture" in keys))
    problems.raise_any()
    values: dict[str, dict[str, Literal]] = {"let": {}, "state": {}}
    for section, entries in values.items():
        for name, field in keys.pairs(section).items():
            entries[name] = literal(field, [*values["let"]], [*values["state"]])
    define, forbid, heuristics = (
        {name: field.code() for name, field in keys.pairs(section).items()}
        for section in ("define", "forbid", "heuristics")
    )
    show = keys["show"].code() if "show" in keys else ""
    if show and "{" not in show:
        raise keys["show"].error("this would show every state alike", f'put values in braces: "{{{show}}}"')
    rules = Rules(
        values["state"], moves, keys["goal"].code(), values["let"], define, forbid, heuristics, show, by_author=True
    )
    if "picture" not in keys:
        return PuzzleModel(rules)
    picture = keys["picture"].known_keys(("cells", "columns", "symbols"), required=("cells",))
    symbols = {
        name: "" if field.is_blank and not field.comment() else field.text()
        for name, field in picture.pairs("symbols").items()
    }
    printed: dict[str, Any] = {name: symbols if name == "symbols" else field.text() for name, field in picture.items()}
    return PuzzleModel(rules, scene=partial(_scene, picture, symbols), picture=printed)


def literal(field: Field, constants: Sequence[str] = (), variables: Sequence[str] = ()) -> Literal:
    """A value in `let` or `state`. Whatever is not plainly a number, a truth or a list is a word, as typed."""
    if isinstance(field.content, dict):
        raise field.error("rules have no mappings", "use a list, with `index(list, x)` to find a position")
    if isinstance(field.content, list):
        field.check_commas()
        inner = _with_tuples(field.content, constants, variables)
        return (
            inner[0]
            if len(inner) == 1 and isinstance(inner[0], list) and isinstance(field.content[0].content, str)
            else inner
        )
    text, quoted = field.text(), field.style in ("'", '"')
    if text.startswith("= " if quoted else ("=", "＝")):
        code = field.code()
        return Formula(Code(code[1:], lambda offset: code.locate(offset + 1)))
    if quoted:
        return Code(unicodedata.normalize("NFC", field.content), lambda offset: field.place)
    if text in CONSTANTS:
        return CONSTANTS[text]
    is_code_word = re.match(r"[-+]?0\d", plain_digits(text))  # such as 0110
    if not is_code_word and (number := field.number_unless_list()) is not None:
        return int(number) if number.denominator == 1 else Fraction(number)
    if is_calculation(text, [*constants, *variables]) or text in constants:
        raise field.error(
            f"this would be the word “{text}”", f'write `= {text}` for its value, or "{text}" in quotes for the word'
        )
    items = field.items()
    spaced_list = len(items) > 1 and all(item.is_numeral or re.fullmatch(r"[\w.]", item.text()) for item in items)
    if COMMA.search(text) or spaced_list:
        return _with_tuples(items, constants, variables)
    return field.code()


def _with_tuples(items: Sequence[Field], constants: Sequence[str], variables: Sequence[str]) -> list[Literal]:
    """YAML splits `[(1, 2), (3, 4)]` at every comma, and the brackets put it together again."""
    nested: list[list[Literal]] = [[]]
    for item in items:
        text = item.content if isinstance(item.content, str) and item.style in ("", "part") else ""
        bare = text if text.count("(") == text.count(")") or text.startswith("=") else text.lstrip("( ").rstrip(") ")
        nested += [[] for _ in range(text[: text.find(bare)].count("("))] if bare != text else []
        nested[-1].append(
            literal(item if bare == text else item.part(bare, text.find(bare), text), constants, variables)
        )
        for _ in range(min(len(nested) - 1, text[text.find(bare) + len(bare) :].count(")"))):
            nested[-2].append(nested[-1])
            nested.pop()
    if len(nested) > 1:
        raise items[-1].error("a `(` in this list is never closed", "close it, or put the word in quotes")
    return nested[0]


def _move(keys: Keys, pictured: bool) -> MoveRule:
    each, do = (_lines(keys[name]) if name in keys else [] for name in ("for", "do"))
    when, cost = (keys[name].code() if name in keys else "" for name in ("if", "cost"))
    taps = ""
    if "tap" in keys:
        if not pictured:
            raise keys["tap"].error("`tap` names cells of the picture, and there is none", "add `picture: {cells: …}`")
        cells = keys["tap"].code()
        taps = cells.within(
            *(("[_areas[_n] for _n in ", "]") if cells.startswith("[") else ("[_areas[_n] for _n in [", "]]"))
        )
    return MoveRule(keys["name"].code(), do, each, when, cost, taps)


def _lines(field: Field) -> list[Code]:
    return [item.code() for item in field.content] if isinstance(field.content, list) else [field.code()]


def _scene(picture: Keys, symbols: dict[str, str], program: Program) -> Scene:
    """A grid of cells. Rows of different lengths are centred, which draws a triangle."""
    code = picture["cells"].code()
    rows = _rows(picture, program.value(code, program.scope({})))
    values = [literal(field.key) for field in picture.pairs("symbols").values() if field.key]
    if any(isinstance(value, list | Formula | Fraction) or value == INFINITY for value in values):
        raise picture["symbols"].error("a symbol stands for one whole number, truth or word", "put the key in quotes")
    cells = [program.unrolled.algebra.symbol(cell) for row in rows for cell in row]
    values = _as_the_rules_spell_them(values, program)
    lamps = not symbols and all(
        cell.sort in (Sort.TRUTH, Sort.NUMBER) and program.bounds.within(cell.term, 0, 1) for cell in cells
    )
    width = HEIGHT if lamps else widest([*symbols.values(), *_unlisted(program, cells, values)], HEIGHT)
    longest = max(map(len, rows))
    areas = [
        [(longest - len(row)) * width // 2 + c * width, r * HEIGHT, width, HEIGHT]
        for r, row in enumerate(rows)
        for c in range(len(row))
    ]
    background, sprites = "", []
    for n, (x, y, *_size) in enumerate(areas):
        box, which = (x + 1, y + 1, width - 2, HEIGHT - 2), f"index(_values + [_cells[{n}]], _cells[{n}])"
        background += rect(*box, "floor", 3)
        if lamps:
            sprites.append(Sprite(rect(*box, f'{{"piece c2" if _cells[{n}] else "unlit"}}', 3), piece=n))
            continue
        text = f"(_texts + [_cells[{n}]])[{which}]"
        tone = f'{{"floor" if {text} == "" else _tones[{which}]}}'
        sprites.append(
            Sprite(rect(*box, tone, 3) + label(x + width / 2, y + HEIGHT / 2, f"{{{text}}}", "on-piece"), piece=n)
        )
    tones = [f"piece c{(3, 2, 1, 4, 5, 6, 7, 0)[n % 8]}" for n in range(len(values))] + ["piece c1"]
    let: dict[str, Any] = {
        "_cells": cells,
        "_values": values,
        "_texts": list(symbols.values()),
        "_tones": tones,
        "_areas": areas,
    }
    return Scene(longest * width, len(rows) * HEIGHT, background, sprites, let, places=[Area(*area) for area in areas])


def _as_the_rules_spell_them(values: list[Literal], program: Program) -> list[Literal]:
    words = [value for value in values if isinstance(value, str)]
    check_spellings({word: place_of(word) for word in words})
    known = KnownNames(program.words)
    meant = {word: found for word in words if (found := known.find(word)) and found not in words}
    return [meant.get(value, value) if isinstance(value, str) else value for value in values]


def _rows(picture: Keys, cells: Value) -> list[list[Value]]:
    rows = cells if isinstance(cells, tuple) and all(isinstance(row, tuple) for row in cells) else (cells,)
    grid: list[list[Value]] = [list(row) if isinstance(row, tuple) else [row] for row in rows]
    flat = [cell for row in grid for cell in row]
    if not 0 < len(flat) <= limits.STATE_VALUES or any(map(is_list, flat)):
        help = f"give a list, or a list of rows, with a fixed length up to the limit of {limits.STATE_VALUES:,}"
        raise picture["cells"].error("these cells do not make a grid", help)
    if any(isinstance(cell, Fraction | float) or (isinstance(cell, Symbol) and cell.scale > 1) for cell in flat):
        raise picture["cells"].error("a cell cannot show a decimal", "use whole numbers, truths or words")
    if "columns" not in picture:
        return grid
    columns = picture["columns"].integer(least=1)
    return [flat[first : first + columns] for first in range(0, len(flat), columns)]


def _unlisted(program: Program, cells: list[Symbol], listed: list[Literal]) -> list[str]:
    """The texts of the values that have no symbol, in the states nearest the start, to size the cells by."""
    read, algebra = program.function([cell.term for cell in cells]), program.unrolled.algebra
    seen = {
        (code, cell.sort) for state in program.sample(SAMPLE) for code, cell in zip(read(state), cells, strict=True)
    }
    return [str(value) for code, sort in seen if (value := algebra.value(+code, sort)) not in listed]


EXAMPLE = """\
state:
  number: 1
moves:
  - name: double
    if: 2 * number <= 30
    do: number *= 2
  - name: take away 3
    if: number > 3
    do: number -= 3
goal: number == 11
heuristics:
  difference: abs(number - 11)
description: Start from 1. Double the number or take away 3, and stay between 1 and 30.
goal_text: Reach 11.
"""
KIND = Kind(
    ("state", "moves", "goal"), ("let", "define", "forbid", "heuristics", "show", "picture"), translate, EXAMPLE
)
