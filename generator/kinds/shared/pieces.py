"""A row of labelled pieces that is to be put in order, as `swap`, `pancakes` and `tiles` have."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from generator import limits
from generator.alphabet import alphabetical
from generator.fields.field import Field, Keys
from generator.kinds.shared.colours import Paint, named_colour, paint
from generator.kinds.shared.drawing import colour
from generator.language import _
from generator.names import KnownNames, check_spellings
from generator.numerals import is_number
from generator.rules.spec import Literal

SEPARATORS = frozenset(";-./|>→・:")
CONJUNCTIONS = ("and", "y", "&", "と")
HALF_BRACKETED = re.compile(r"[(\[{“]+\w+|\w+[)\]}”]+")
FRACTION = re.compile(r"(-?\d{1,9})[/⁄]([1-9]\d{0,8})")
DIGIT_DOUBLES = str.maketrans("OolI", "0011")
SEPARATOR_HELP = "separate the pieces with spaces only, or with commas only; put a name that needs more in quotes"


class Pieces(Struct, frozen=True):
    """Pieces are numbered from 1 in sorted order, so that `4 2 3 1` stands for itself. `labels[0]` is the blank."""

    labels: list[str]
    start: list[int]
    goal: list[int]

    @property
    def numbered(self) -> bool:
        return self.labels[1:] == [str(number) for number in range(1, len(self.labels))]

    @property
    def let(self) -> dict[str, Literal]:
        return (
            {"target": self.goal}
            if self.numbered and 0 not in self.start
            else {"target": self.goal, "labels": self.labels}
        )

    @property
    def goal_order(self) -> str:
        labels = [self.labels[piece] for piece in self.goal]
        return (_(", ") if any(" " in label for label in labels) else " ").join(labels)

    @property
    def paints(self) -> list[Paint]:
        """A piece that is called after a colour has that colour."""
        colours = map(named_colour, self.labels)
        return [paint(named) if named else Paint(colour(n)) for n, named in enumerate(colours)]

    def label(self, piece: str) -> str:
        """The expression for a piece's label."""
        return f"labels[{piece}]" if "labels" in self.let else piece

    def listed(self, row: str) -> str:
        """The expression for the labels of a row of pieces."""
        return f"[labels[piece] for piece in {row}]" if "labels" in self.let else row

    def shown(self, row: str) -> str:
        return f"{{{self.listed(row)}}}"


def label_of(field: Field) -> str:
    return unicodedata.normalize("NFKC", field.text())


def read_row(keys: Keys) -> Pieces:
    start, goal = (keys[name].items(characters=True) if name in keys else None for name in ("start", "goal"))
    if not start:
        raise keys["start"].error("`start` has no pieces", "list them: `4 2 3 1`")
    return number_pieces(keys, start, goal)


def number_pieces(
    keys: Keys, start: Sequence[Field], goal: Sequence[Field] | None, blanks: Sequence[str] = ()
) -> Pieces:
    if len(start) > limits.PIECES:
        raise keys["start"].error(f"this passes the limit of {limits.PIECES} pieces", "use fewer")
    _refuse_slips(start, has_goal=goal is not None)
    by_label = {label_of(piece): piece for piece in start if label_of(piece) not in blanks}
    # A goal that has `The` and `the` too says which is to go where.
    in_goal = [label_of(piece) for piece in goal or ()]
    check_spellings({text: piece.place for text, piece in by_label.items()}, told_apart=[in_goal])
    order = sorted(by_label, key=lambda text: _rank(by_label[text]))
    numbers = {**dict.fromkeys(blanks, 0), **{text: number for number, text in enumerate(order, 1)}}
    starting = [numbers[label_of(piece)] for piece in start]
    if goal is None:
        return Pieces(["_", *order], starting, sorted(starting, key=lambda number: (number == 0, number)))
    known, left = KnownNames(numbers), Counter(starting)
    wanted = [numbers.get(known.find(label_of(piece)) or "", -1) for piece in goal]
    for piece, number in zip(goal, wanted, strict=True):
        left[number] -= 1
        if left[number] < 0:
            problem = (
                f"the start has no `{piece.text()}`" if number < 0 else f"the goal has `{piece.text()}` once too often"
            )
            raise piece.error(problem, "the goal holds the same pieces as the start")
    if len(goal) != len(start):
        raise keys["goal"].error(f"the goal has {len(goal)} pieces, and the start has {len(start)}", "list them all")
    return Pieces(["_", *order], starting, wanted)


def _rank(piece: Field) -> tuple[object, ...]:
    """Numbers by their value, `三` and `1/2` among them, and then words in alphabetical order."""
    text = label_of(piece)
    value: Fraction | float | None
    if fraction := FRACTION.fullmatch(text):
        value = Fraction(int(fraction[1]), int(fraction[2]))
    else:
        value = unicodedata.numeric(text, None) if len(text) == 1 else piece.maybe_number()
    return value is None, value or 0, alphabetical(text)


def _refuse_slips(pieces: Sequence[Field], has_goal: bool) -> None:
    """A separator that was taken for a piece, or for part of one, would make another puzzle."""
    labels = [label_of(piece) for piece in pieces]
    numbers = sum(map(_is_plain, labels))
    for position, (piece, label) in enumerate(zip(pieces, labels, strict=True)):
        if piece.style in ("'", '"'):
            continue
        if _is_separator(labels, position, has_goal) or _holds_separator(labels, position):
            raise piece.error(f"this would make a piece called `{label}`", SEPARATOR_HELP)
        digits = label.translate(DIGIT_DOUBLES)
        could_be_meant = len(labels) <= 3 and label.isalpha()
        if digits != label and digits.isdecimal() and numbers == len(labels) - 1 and not could_be_meant:
            letter = next(each for each in label if not each.isdecimal())
            raise piece.error(
                f"this is the letter `{letter}`, among numbers", f"write `{digits}`, or put it in quotes within a list"
            )


def _is_plain(label: str) -> bool:
    return label.isdecimal() or label == "_"


def _is_separator(labels: list[str], position: int, has_goal: bool) -> bool:
    label, others = labels[position], labels[:position] + labels[position + 1 :]
    if label in SEPARATORS and len(labels) > 3 and set(labels[1::2]) == {label} and label not in labels[::2]:
        return True
    if label in SEPARATORS and not has_goal and len(others) > 1 and all(map(is_number, others)):
        return True
    if position == len(labels) - 1:
        return label in (".", ";") and label not in others and not has_goal
    return position == len(labels) - 2 and label in CONJUNCTIONS and _stands_out(label, others)


def _holds_separator(labels: list[str], position: int) -> bool:
    label = labels[position]
    # In `Dr. Mr. Ms.` the last full stop ends no sentence.
    ends_sentence = position == len(labels) - 1 and not any(other.endswith(".") for other in labels[:-1])
    has_full_stop = re.fullmatch(r"\w+\.", label) and (ends_sentence or label[0].isdigit())
    return bool(has_full_stop or HALF_BRACKETED.fullmatch(label)) or label.endswith(";") or _holds_several(label)


def _stands_out(word: str, others: Sequence[str]) -> bool:
    """`y` is a piece among single letters, and a conjunction among numbers or words."""
    return bool(others) and (all(map(is_number, others)) or (len(word) == 1 and min(map(len, others)) > 1))


def _holds_several(label: str) -> bool:
    words = re.split(r"[\s;]+", label)
    if len(words) == 1 or is_number(label):
        return False
    return any(word in CONJUNCTIONS for word in words) or all(len(word) == 1 or is_number(word) for word in words)
