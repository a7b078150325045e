"""Variables, their values, and the conditions that they must meet."""

import re
from collections.abc import Collection, Iterator

from generator.diagnostics import error
from generator.fields.field import Field, Keys
from generator.kinds.scenes.choices import ChoiceScene, value_table
from generator.kinds.scenes.number_grid import number_grid
from generator.kinds.shared.constraint_fields import RULE_KEYS
from generator.kinds.shared.kind import Kind, PuzzleModel, of_constraints
from generator.kinds.shared.literals import literal
from generator.language import _
from generator.names import check_spellings
from generator.rules.constraints.program import ConstraintProgram
from generator.rules.constraints.spec import Declaration, constraint_rules
from generator.rules.spec import Formula, Literal, place_of

DECLARED = re.compile(r"(?P<name>[^\[\],，、]+?) *(?P<lengths>(?:\[[^\[\]]+\] *)*)(?:[,，、] *|$)")
LENGTH = re.compile(r"\[([^\[\]]+)\]")
# `1..9`, `1 to n` and `1-9`. A dash between anything but two numbers would be part of a word, or a subtraction.
RANGE = re.compile(r"(?P<low>[^.…]+?) *(?:\.\.\.?|…|．．| to ) *(?P<high>[^.…]+)")
DASHED_RANGE = re.compile(r"(?P<low>\d+) *[-–~〜～] *(?P<high>\d+)")
AMONG_HELP = "list them all, or write `= range(1, 6) + [9]`"
LONGEST_IN_A_CELL = 2


def translate(keys: Keys) -> PuzzleModel:
    if not keys.pairs("variables"):
        raise keys["variables"].error("there are no variables", "give each a name and its values: `x: 1..9`")
    if keys.keys().isdisjoint([*RULE_KEYS, "forbid"]):
        raise keys["variables"].error("nothing constrains these variables", "add `different` or `must`")
    let: dict[str, Literal] = {}
    for name, field in keys.pairs("let").items():
        let[name] = literal(field, [*let])
    declarations = [each for field in keys.pairs("variables").values() for each in _declarations(field, let)]
    _check_names(declarations)
    define = {name: field.code() for name, field in keys.pairs("define").items()}
    return PuzzleModel(
        constraint_rules(declarations, let, define=define),
        goal_text=_("Give every variable one of its values."),
        board=of_constraints(_board),
    )


def _declarations(field: Field, constants: Collection[str]) -> Iterator[Declaration]:
    assert field.key
    written, values, end = field.key.code(), _values(field, constants), 0
    while end < len(written):
        if not (found := DECLARED.match(written, end)):
            raise field.key.error(f"cannot read `{written}` as variables", "write `x`, `x, y, z` or `seat[3]`")
        name, end = written.part(*found.span("name")), found.end()
        if " " in name:
            help = f"for one variable write `{name.replace(' ', '_')}`, and for several put commas between"
            raise field.key.error(f"`{name}` cannot be a name, since it has a space", help)
        lengths = LENGTH.finditer(written, *found.span("lengths"))
        yield Declaration(name, values, [written.part(*length.span(1)) for length in lengths])


def _values(field: Field, constants: Collection[str]) -> Literal:
    if isinstance(field.content, dict):
        raise field.error("values stand in square brackets", "write a list as `[a, b, c]`, or a range as `1..9`")
    items = field.content if isinstance(field.content, list) else [field]
    if dots := next((item for item in items if item.content in ("..", "...", "…")), None):
        raise dots.error("dots cannot stand for values that are left out", "list them all, or write a range: `1..9`")
    ranges = [_range(item, constants, is_alone=len(items) == 1) for item in items]
    if len(items) == 1 and ranges[0]:
        return ranges[0]
    if listed := next((item for item, span in zip(items, ranges, strict=True) if span), None):
        raise listed.error("a range cannot stand among other values", AMONG_HELP)
    if isinstance(field.content, str) and not field.style and field.text() in constants:
        return Formula(field.code())
    values = literal(field, [*constants])
    if isinstance(field.content, str) and not isinstance(values, list | Formula):
        raise field.error(f"`{field.text()}` is only one value", "write a range as `1..9`, or a list as `[a, b, c]`")
    return values


def _range(field: Field, constants: Collection[str], is_alone: bool) -> Formula | None:
    if not isinstance(field.content, str) or field.style not in ("", "part") or field.text().startswith("="):
        return None
    code = field.code()
    found = RANGE.fullmatch(code) or (is_alone and DASHED_RANGE.fullmatch(code))
    if not found or (" to " in code and not re.match(r"-?\d", code)):
        return None
    low, high = (code.part(*found.span(end)) for end in ("low", "high"))
    if "(" not in code and (", " in code or "," in low):
        raise field.error("a range cannot stand among other values", AMONG_HELP)
    if low.isalpha() and high.isalpha() and low not in constants and high not in constants:
        raise field.error("only whole numbers make a range", f"list every word: `[{low}, …, {high}]`")
    return Formula(low.within("range(", ", ").followed_by(high.within("(", ") + 1)")))


def _check_names(declarations: list[Declaration]) -> None:
    places = {}
    for name, _values, _lengths in declarations:
        if name in places:
            raise error(f"`{name}` is declared twice", place_of(name), "keep one of them")
        places[name] = place_of(name)
    words = [each.values for each in declarations if isinstance(each.values, list)]
    spelled = {word: place_of(word) for values in reversed(words) for word in values if isinstance(word, str)}
    check_spellings(spelled, told_apart=[[word for word in values if isinstance(word, str)] for values in words])


def _board(program: ConstraintProgram) -> ChoiceScene:
    """A puzzle that is one table of short values is drawn as that table."""
    match list(program.unrolled.variables.values()):
        case [tuple(rows)] if all(isinstance(row, tuple) and not isinstance(row[0], tuple) for row in rows):
            texts = [program.value_text(0, position) for position in range(len(program.codes[0]))]
            if max(map(len, texts)) <= LONGEST_IN_A_CELL:
                return number_grid(program, [[""] * (len(program.variables) // len(rows))] * len(rows))
    return value_table(program)


EXAMPLE = """\
variables:
  Ann, Bo, Cy: [red, green, blue]
different: [Ann, Bo, Cy]
must:
  Ann is not in red: Ann != "red"
  Bo is in blue or red: Bo in ["blue", "red"]
  if Cy is in red, Bo is not in blue: Cy != "red" or Bo != "blue"
  Cy is not in green: Cy != "green"
description: Three friends wear three colours.
"""
KIND = Kind(("variables",), ("let", "define", *RULE_KEYS), translate, EXAMPLE, has_moves=False)
