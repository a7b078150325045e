"""Reads the values that an author gives to the rule language."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from generator.fields.field import COMMA, Field
from generator.numerals import plain_digits
from generator.rules.spec import INFINITY, Code, Formula, Literal
from generator.rules.typo_checks import is_calculation

CONSTANTS: dict[str, Literal] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    "inf": INFINITY,
}


def literal(field: Field, constants: Sequence[str] = (), variables: Sequence[str] = ()) -> Literal:
    """A value in `let` or `state`. Whatever is not plainly a number, a truth or a list is a word, as typed."""
    if isinstance(field.content, dict):
        raise field.error("rules have no mappings", "use a list, with `index(list, x)` to find a position")
    if isinstance(field.content, list):
        field.check_commas()
        inner = _with_tuples(field.content, constants, variables)
        # `[1 2 3]` is one text to YAML, and one list to its author.
        is_spaced_list = len(inner) == 1 and isinstance(inner[0], list) and isinstance(field.content[0].content, str)
        return inner[0] if is_spaced_list else inner
    text, quoted = field.text(), field.style in ("'", '"')
    if text.startswith("= " if quoted else ("=", "＝")):
        return Formula(field.code().part(1))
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
        is_balanced = text.count("(") == text.count(")") or text.startswith("=")
        bare = text if is_balanced else text.lstrip("( ").rstrip(") ")
        start = text.find(bare)
        opened, closed = text[:start].count("("), text[start + len(bare) :].count(")")
        nested += [[] for _ in range(opened)]
        nested[-1].append(literal(item if bare == text else item.part(bare, start, text), constants, variables))
        for _ in range(min(len(nested) - 1, closed)):
            inner = nested.pop()
            nested[-1].append(inner)
    if len(nested) > 1:
        raise items[-1].error("a `(` in this list is never closed", "close it, or put the word in quotes")
    return nested[0]
