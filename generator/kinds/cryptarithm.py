"""A sum in which each letter stands for a digit of its own. Its constraints go by columns, from both ends."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from generator import limits
from generator.diagnostics import error
from generator.fields.field import Field, Keys
from generator.kinds.scenes.choices import ChoiceScene, value_table
from generator.kinds.shared.constraint_fields import RULE_KEYS
from generator.kinds.shared.drawing import Area, label, path, placed, rect
from generator.kinds.shared.kind import Kind, PuzzleModel, of_constraints
from generator.language import _
from generator.rules.constraints.program import ConstraintProgram
from generator.rules.constraints.spec import Condition, Declaration, Different, constraint_rules

HELP = "write it like `SEND + MORE = MONEY`"
# Under the words of a sum that is typed as on paper.
RULED_LINE = re.compile(r"[-_=—─]{3,}")
BASE = 10
CELL, ROW = 32, 38
# A longer sum is written out on the page, and only its letters are drawn.
MOST_DRAWN_WORDS = 9


def translate(keys: Keys) -> PuzzleModel:
    *addends, total = words = _read_sum(keys["sum"])
    # Column by column from the right, as one adds.
    columns = (word[-place] for place in range(1, len(total) + 1) for word in words if place <= len(word))
    letters = list(dict.fromkeys(sign for sign in columns if not sign.isdigit()))
    leading = dict.fromkeys(word[0] for word in words if not word[0].isdigit())
    written = f"{' + '.join(addends)} = {total}"
    spelled = ["".join(sign if sign.isdigit() else f"{{{sign}}}" for sign in word) for word in words]
    rules = constraint_rules(
        [Declaration(letter, list(range(BASE))) for letter in letters],
        different=[Different(letters, _("that digit is taken"))] if len(letters) > 1 else [],
        conditions=[
            *(Condition(f"{letter} != 0", _("no word starts with 0")) for letter in leading),
            *_columns(addends, total),
        ],
        show=f"{' + '.join(spelled[:-1])} = {spelled[-1]}",
        blank="",
    )
    return PuzzleModel(
        rules,
        goal_text=_("Give each letter a digit of its own, so that %(sum)s.", sum=written),
        description=_("No word starts with 0."),
        board=of_constraints(partial(_column_sum, words) if len(words) <= MOST_DRAWN_WORDS else value_table),
    )


def _read_sum(field: Field) -> list[str]:
    """The words that are added, and then their total."""
    text = unicodedata.normalize("NFKC", field.text())
    if RULED_LINE.search(text):
        above, below = RULED_LINE.split(text, maxsplit=1)
        text = f"{' + '.join(above.replace('+', ' ').split())} = {below}"
    if odd := re.search(r"[^\w\s+=]|_", text):
        message = f"`{odd[0]}` cannot stand in this sum"
        raise error(message, field.locate(odd.start(), text), f"{HELP}; for `A - B = C` write `C + B = A`")
    sides = sorted(
        ([word.strip() for word in side.split("+")] for side in re.split("==?", text)), key=len, reverse=True
    )
    if len(sides) != 2 or len(sides[0]) < 2 or len(sides[1]) != 1:
        raise field.error("this is not a sum of words with one word as its total", HELP)
    words = [*sides[0], *sides[1]]
    if bad := [word for word in words if not re.fullmatch(r"\w+", word)]:
        raise field.error(f"`{bad[0]}` is not one word" if bad[0] else "a word is missing from this sum", HELP)
    _check_letters(field, words)
    difference = _difference(words[:-1], words[-1])
    if difference != "0" and "*" not in difference:
        raise field.error("the letters cancel out, and the digits that remain do not add up", "check each word")
    return words


def _check_letters(field: Field, words: Sequence[str]) -> None:
    letters = sorted({sign for word in words for sign in word if sign not in "0123456789"})
    if odd := [letter for letter in letters if not letter.isidentifier()]:
        raise field.error(f"`{odd[0]}` is neither a letter nor a digit from 0 to 9", HELP)
    if twins := [letter for letter in letters if letter.islower() and letter.upper() in letters]:
        raise field.error(f"`{twins[0]}` and `{twins[0].upper()}` may be one letter or two", "write all in capitals")
    if "O" in letters and (mixed := [word for word in words if "0" in word and not word.isdigit()]):
        raise field.error(f"`{mixed[0]}` has a zero, which may be meant as `O`", "write `O`, or rename that letter")
    if not 0 < len(letters) <= BASE:
        raise field.error(f"this sum has {len(letters)} different letters", f"it needs 1 to {BASE}, one for each digit")
    if len(words) > limits.SUM_WORDS or max(map(len, words)) > limits.SUM_WORD_LENGTH:
        message = f"this passes the limit of {limits.SUM_WORDS} words of {limits.SUM_WORD_LENGTH} letters"
        raise field.error(message, "use a shorter sum")
    if longer := [word for word in words if len(word) > len(words[-1])]:
        raise field.error(f"`{longer[0]}` is longer than the total `{words[-1]}`", "check the spelling of both")
    if padded := [word for word in words if word[0] == "0"]:
        raise field.error(f"`{padded[0]}` starts with 0", "no word may")


def _columns(addends: Sequence[str], total: str) -> Iterator[Condition]:
    """The right-hand columns must end in the total's digits. The left-hand ones may fall short only by a carry."""
    for cut in range(1, len(total)):
        low = _difference([word[-cut:] for word in addends], total[-cut:])
        if any(map(str.isalpha, low)):
            yield Condition(
                f"({low}) % {BASE**cut} == 0", _("column %(column)s from the right does not add up", column=cut)
            )
    for cut in reversed(range(1, len(total))):
        high = _difference([word[:-cut] for word in addends], total[:-cut])
        most_carried = sum(BASE ** min(cut, len(word)) - 1 for word in addends) // BASE**cut
        if any(map(str.isalpha, high)):
            reason = _("no carry can make column %(column)s from the left add up", column=len(total) - cut)
            yield Condition(f"{-most_carried} <= {high} <= 0", reason)
    yield Condition(f"{_difference(addends, total)} == 0", _("the sum does not add up"))


def _difference(addends: Sequence[str], total: str) -> str:
    """The addends less the total, as an expression with each letter once."""
    weights, constant = dict[str, int](), 0
    for word, sign in [*((word, 1) for word in addends), (total, -1)]:
        for place, letter in enumerate(reversed(word)):
            if letter.isdigit():
                constant += sign * int(letter) * BASE**place
            else:
                weights[letter] = weights.get(letter, 0) + sign * BASE**place
    terms = [f"{'-' if weight < 0 else '+'} {abs(weight)} * {letter}" for letter, weight in weights.items() if weight]
    return " ".join([str(constant), *terms])


def _column_sum(words: Sequence[str], program: ConstraintProgram) -> ChoiceScene:
    """The sum, and below it the digits that each letter may be."""
    height, places = len(words) * ROW + 22, len(words[-1])
    table = value_table(program, top=height)
    width = max(table.width, (places + 2) * CELL)
    right = (width + (places + 1) * CELL) / 2
    rule = (len(words) - 1) * ROW + 2
    background = table.background + path(f"M{right - (places + 1) * CELL:g} {rule:g}H{right:g}", "box-line")
    background += label(right - (places + 0.5) * CELL, rule - ROW / 2, "+", "ink", 22)
    cells: dict[str, list[Area]] = {}
    for row, word in enumerate(words):
        for place, sign in enumerate(reversed(word), 1):
            area = Area(right - place * CELL + 1, row * ROW + (7 if row == len(words) - 1 else 0), CELL - 2, ROW - 3)
            background += _sign(area, sign, "ink given") if sign.isdigit() else rect(*area, "chip-slot", 4)
            cells.setdefault(sign, []).append(area)
    variables = []
    for variable, shapes in zip(program.variables, table.variables, strict=True):
        areas, name = cells[variable.name], escape(variable.name)
        corners = "".join(label(area.x + 6, area.y + 7, name, "faint", 11) for area in areas)
        digits = ["".join(placed(2, 3, _sign(area, str(digit), "entry")) for area in areas) for digit in range(BASE)]
        variables.append(
            shapes._replace(
                areas=[*areas, *shapes.areas],
                chosen=[chip + corners + digit for chip, digit in zip(shapes.chosen, digits, strict=True)],
                empty=shapes.empty + "".join(_sign(area, name, "ink") for area in areas),
            )
        )
    invitation = _("Tap a letter in the sum and then a digit, or tap a digit in the letter’s row.")
    return ChoiceScene(width, table.height, background, (), variables=variables, invitation=invitation)


def _sign(area: Area, text: str, tone: str) -> str:
    return label(*area.middle, text, tone, 21)


KIND = Kind(("sum",), RULE_KEYS, translate, "sum: TO + GO = OUT\n", has_moves=False)
