"""A block's `vary`: what may be drawn, and the draws themselves.

A key must match its sheet on every machine and in every release. So a draw is a hash of the seed and its own number,
and nothing here may change what a given hash picks. tests/pages/test_variants.py pins that.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import count
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from generator.fields.field import Field, spelled
from generator.numerals import plain_digits

RANGE = re.compile(r"(-?\d{1,18}) *(?:\.\.\.?|…) *(-?\d{1,18})")
LIKE_A_RANGE = re.compile(r"\d *(?:[-–~:]|\.\.|to) *\d|^range")
# Up to this many combinations are shuffled, so that running out of them is certain. More are sampled.
MOST_SHUFFLED = 5_000


def seeded_hash(seed: str, *parts: object) -> int:
    return int.from_bytes(sha256(ascii((seed, *parts)).encode()).digest())


class Numbers(Struct, frozen=True):
    """`1..9`"""

    field: Field
    numbers: range

    @property
    def size(self) -> int:
        return len(self.numbers)

    def pick(self, index: int) -> Field:
        return replace(self.field, content=str(self.numbers[index]), style="part")


class EachOf(Struct, frozen=True):
    """A list or a mapping whose items are drawn one by one. With no parts it is a value that is not drawn at all."""

    field: Field
    parts: Sequence["Options"] = ()

    @property
    def size(self) -> int:
        return prod(part.size for part in self.parts)

    def pick(self, index: int) -> Field:
        if not self.parts:
            return self.field
        items, own = _picks(self.parts, index), self.field.content
        return replace(
            self.field, content=dict(zip(own, items, strict=True)) if isinstance(own, dict) else items, style=""
        )


class OneOf(Struct, frozen=True):
    choices: Sequence["Options"]

    @property
    def size(self) -> int:
        return sum(choice.size for choice in self.choices)

    def pick(self, index: int) -> Field:
        for choice in self.choices:
            if index < choice.size:
                return choice.pick(index)
            index -= choice.size
        raise IndexError(index)


Options = Numbers | EachOf | OneOf


def _picks(parts: Sequence[Options], index: int) -> list[Field]:
    picked = []
    for part in parts:
        index, own = divmod(index, part.size)
        picked.append(part.pick(own))
    return picked


class Vary(Struct, frozen=True):
    field: Field
    options: Mapping[str, Options]
    any_start: bool

    @property
    def size(self) -> int:
        return prod(options.size for options in self.options.values())

    def values(self, index: int) -> dict[str, Field]:
        """Names are taken in alphabetical order, so that the order of the lines changes no draw."""
        names = sorted(self.options)
        picked = _picks([self.options[name] for name in names], index)
        return {
            name: replace(value, key=self.field.pairs()[name].key) for name, value in zip(names, picked, strict=True)
        }

    def shuffled(self, seed: str) -> Iterator[int]:
        """Each combination's index once, in the order in which they are tried."""
        size = self.size
        if size <= MOST_SHUFFLED:
            yield from sorted(range(size), key=lambda index: seeded_hash(seed, index))
            return
        seen: set[int] = set()
        for attempt in count():
            words = (seeded_hash(seed, attempt, word) << 256 * word for word in range(size.bit_length() // 256 + 2))
            if (index := sum(words) % size) not in seen:
                seen.add(index)
                yield index
            if len(seen) == size:
                return


def read_vary(field: Field, lengths: Mapping[str, int]) -> Vary:
    """`lengths` has the number of items of each value that the block itself gives, and 0 for a single value."""
    if not field.pairs():
        raise field.error("`vary` names nothing to draw", "write `start: any` under it, or a field and its range")
    drawn = {name: value for name, value in field.pairs().items() if not _is_any_start(name, value)}
    options = {name: _options(value, lengths.get(name)) for name, value in drawn.items()}
    return Vary(field, options, len(drawn) < len(field.pairs()))


def _is_any_start(name: str, value: Field) -> bool:
    return spelled(name) == "start" and isinstance(value.content, str) and spelled(value.text()) == "any"


def _options(field: Field, length: int | None) -> Options:
    if numbers := _numbers(field):
        return EachOf(field, [numbers] * length) if length else numbers
    if isinstance(field.content, dict) and (each := _with_ranges(field)).size > 1:
        return each
    items = [] if isinstance(field.content, dict) else field.items(spaces=False)
    if not items or (isinstance(field.content, str) and len(items) == 1):
        is_range = isinstance(field.content, str) and LIKE_A_RANGE.search(field.text())
        help = "write a range of whole numbers as `1..9`" if is_range else "write `1..9`, `[3, 5, 8]`, or `start: any`"
        raise field.error("this is neither a range nor a list to draw from", help)
    if length != 0 and any(map(_numbers, items)):
        return EachOf(field, [_with_ranges(item) for item in items])
    one_of = OneOf([_with_ranges(item) for item in items])
    # Where the block has a list, single values are for its items, as in `costs: [1, 2, 5]`.
    are_single = all(isinstance(item.content, str) and item.is_numeral for item in items)
    return EachOf(field, [one_of] * length) if length and are_single else one_of


def _with_ranges(field: Field) -> Options:
    items = field.content.values() if isinstance(field.content, dict) else field.content
    parts = [] if isinstance(items, str) else [_with_ranges(item) for item in items]
    return _numbers(field) or EachOf(field, parts if any(part.size > 1 for part in parts) else ())


def _numbers(field: Field) -> Numbers | None:
    is_plain = isinstance(field.content, str) and not field.is_blank
    if not (found := is_plain and RANGE.fullmatch(plain_digits(field.text()))):
        return None
    first, last = int(found[1]), int(found[2])
    if first > last:
        raise field.error("this range is empty", f"put the lower end first: `{last}..{first}`")
    return Numbers(field, range(first, last + 1))


def written(value: Field) -> str:
    """A value on one line."""
    if isinstance(value.content, dict):
        return "{" + ", ".join(f"{key}: {written(inner)}" for key, inner in value.content.items()) + "}"
    if isinstance(value.content, list):
        return "[" + ", ".join(map(written, value.content)) + "]"
    return " / ".join(value.content.strip().splitlines())
