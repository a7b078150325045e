"""The values that every variable has left, all in one whole number, so that one `&` narrows them all at once.

Each variable has a field, with a bit for each value, and above those a flag bit that is always 0 there. The flags make
sets of variables. They also catch the carry of an addition, which tells for every field at once whether it is empty.
The first variable and the first value have the highest bits, so of two solutions the greater number comes first.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate


def bits_of(mask: int) -> Iterator[int]:
    """The positions of its bits, highest first."""
    while mask:
        yield (bit := mask.bit_length() - 1)
        mask ^= 1 << bit


class BitFields:
    """A *choice* is the position of one value's bit."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.length = sum(sizes) + len(sizes)
        self.lowest = [self.length - end for end in accumulate(size + 1 for size in sizes)]
        self.choices = [range(low + size - 1, low - 1, -1) for low, size in zip(self.lowest, sizes, strict=True)]
        self.flags = [1 << (low + size) for low, size in zip(self.lowest, sizes, strict=True)]
        self.masks = [flag - (1 << low) for low, flag in zip(self.lowest, self.flags, strict=True)]
        self.owner = [field for field, size in reversed(list(enumerate(sizes))) for _bit in range(size + 1)]
        self.all_flags, self.all_values = sum(self.flags), sum(self.masks)
        self._all_lowest = sum(1 << low for low in self.lowest)
        self.values_of = lru_cache(10_000)(self._values_of)

    def _values_of(self, flags: int) -> int:
        return sum(self.masks[field] for field in self.named_by(flags))

    def position(self, choice: int) -> int:
        """Among its variable's values."""
        return self.choices[self.owner[choice]].start - choice

    def first(self, flags: int) -> int:
        return self.owner[flags.bit_length() - 1]

    def named_by(self, flags: int) -> list[int]:
        return [self.owner[bit] for bit in bits_of(flags)]

    def occupied(self, remaining: int) -> int:
        """The flags of the fields that are not empty."""
        return (remaining + self.all_values) & self.all_flags

    def with_fewest(self, remaining: int, among: int) -> int:
        """Of some fields, the flags of those with the fewest values. It takes one from each until some run out."""
        all_values, all_flags, all_lowest = self.all_values, self.all_flags, self._all_lowest
        while (occupied := (remaining + all_values) & among) == among:
            remaining &= (remaining | all_flags) - all_lowest
        return among ^ occupied
