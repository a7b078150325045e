"""A row of labelled pieces that is to be put in order, as `swap`, `pancakes` and `tiles` have."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from generator import limits
from generator.fields.field import Field, Keys
from generator.rules.spec import Literal


@dataclass(frozen=True)
class Pieces:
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

    def label(self, piece: str) -> str:
        """The expression for a piece's label."""
        return f"labels[{piece}]" if "labels" in self.let else piece

    def shown(self, row: str) -> str:
        return f"{{[labels[piece] for piece in {row}]}}" if "labels" in self.let else f"{{{row}}}"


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
    by_label = {label_of(piece): piece.maybe_number() for piece in start if label_of(piece) not in blanks}
    order = sorted(by_label, key=lambda text: (by_label[text] is None, by_label[text] or 0, text.casefold(), text))
    numbers = {**dict.fromkeys(blanks, 0), **{text: number for number, text in enumerate(order, 1)}}
    starting = [numbers[label_of(piece)] for piece in start]
    if goal is None:
        return Pieces(["_", *order], starting, sorted(starting, key=lambda number: (number == 0, number)))
    left = Counter(starting)
    for piece in goal:
        left[number := numbers.get(label_of(piece), -1)] -= 1
        if left[number] < 0:
            problem = (
                f"the start has no `{piece.text()}`" if number < 0 else f"the goal has `{piece.text()}` once too often"
            )
            raise piece.error(problem, "the goal holds the same pieces as the start")
    if len(goal) != len(start):
        raise keys["goal"].error(f"the goal has {len(goal)} pieces, and the start has {len(start)}", "list them all")
    return Pieces(["_", *order], starting, [numbers[label_of(piece)] for piece in goal])
