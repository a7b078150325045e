"""A hash table of states for NumPy: each is a key of 64-bit words, and whole batches are looked up at once."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from generator.rules.arrays import Array

GOLDEN = np.uint64(0x9E3779B97F4A7C15)
# While it is small the table is kept emptier, since every extra round of probing costs a dozen calls.
ROOMY_UP_TO = 1 << 22


class Packing(NamedTuple):
    """Each value takes one `lane` of a row. Where only its low `bits` are used, words of lanes fold into one."""

    lane: Any
    bits: int

    @property
    def span(self) -> tuple[int, int]:
        return (0, (1 << self.bits) - 1) if self.bits < 8 else (-(1 << self.bits - 1), (1 << self.bits - 1) - 1)

    @property
    def fold(self) -> int:
        return max(1, 8 // self.bits)


PACKINGS = [
    *(Packing(np.int8, bits) for bits in (1, 2, 4, 8)),
    Packing(np.int16, 16),
    Packing(np.int32, 32),
    Packing(np.int64, 64),
]


def packings_for(values: Collection[int]) -> list[Packing]:
    """Those that hold the values, the tightest first."""
    return [packing for packing in PACKINGS if packing.span[0] <= min(values) and max(values) <= packing.span[1]]


class KeyTable:
    """Numbers each distinct key, in the order of the batches that first held it. Keys have an array for each word."""

    def __init__(self, words: int) -> None:
        self.keys = [np.empty(1024, np.uint64) for _ in range(words)]
        self.key_bytes = 8 * words
        self.size = 0
        self.table = np.full(1 << 16, -1, np.int32)

    def find(self, keys: list[Array]) -> Array:
        """The number of each key, or a negative one. Safe while another thread adds: it can only miss the newest."""
        return self._probe(keys, insert=False)

    def add(self, keys: list[Array]) -> Array:
        """The number of each key. New ones are added."""
        self._make_room(self.size + len(keys[0]))
        self._grow_table(self.size + len(keys[0]))
        return self._probe(keys, insert=True)

    def append(self, keys: list[Array]) -> None:
        """Numbers keys that are known to be new. They cannot be found until `restore_places`."""
        self._make_room(end := self.size + len(keys[0]))
        for column, key in zip(self.keys, keys, strict=True):
            column[self.size : end] = key
        self.size = end

    def _probe(self, keys: list[Array], insert: bool) -> Array:
        table = self.table
        places = _places(keys, len(table))
        numbers = found = self._claim(places, keys) if insert else table.take(places)
        pending, stride = None, 0
        while True:
            differs = self.keys[0].take(found, mode="clip") != keys[0]
            for column, key in zip(self.keys[1:], keys[1:], strict=True):
                differs |= column.take(found, mode="clip") != key
            missed = (differs if insert else differs & (found >= 0)).nonzero()[0]
            if not len(missed):
                return numbers
            pending = missed if pending is None else pending.take(missed)
            keys, stride = [key.take(missed) for key in keys], stride + 1
            places = (places.take(missed) + stride) & (len(table) - 1)
            numbers[pending] = found = self._claim(places, keys) if insert else table.take(places)

    def forget_places(self) -> None:
        """Free the hash table, once rows will only be fetched by number."""
        del self.table

    def restore_places(self) -> None:
        self.table = np.full(1, -1, np.int32)
        self._grow_table(self.size)

    def _claim(self, places: Array, keys: list[Array]) -> Array:
        """What the table holds at each place, after filling each empty one with one of the keys that want it."""
        table = self.table
        found = table.take(places)
        wanting = (found < 0).nonzero()[0]
        if len(wanting):
            empty = places.take(wanting)
            # Claims are negative, so that a reader takes them for empty places.
            table[empty] = ~wanting
            winner = ~table.take(empty)
            winners = wanting.compress(winner == wanting)
            end = self.size + len(winners)
            for column, key in zip(self.keys, keys, strict=True):
                key.take(winners, out=column[self.size : end], mode="clip")
            table[places.take(winners)] = found[winners] = np.arange(self.size, end, dtype=np.int32)
            found[wanting] = found.take(winner)
            self.size = end
        return found

    def _make_room(self, needed: int) -> None:
        if needed > len(self.keys[0]):
            grown = [np.empty(4 * needed, np.uint64) for _ in self.keys]  # untouched pages cost nothing
            for old, new in zip(self.keys, grown, strict=True):
                new[: self.size] = old[: self.size]
            self.keys = grown

    def _grow_table(self, needed: int) -> None:
        capacity = len(self.table)
        while needed * (6 if capacity < ROOMY_UP_TO else 2) > capacity:
            capacity *= 4 if capacity < 4 * ROOMY_UP_TO else 2
        if capacity > len(self.table):
            self.table = np.full(capacity, -1, np.int32)
            for first in range(0, self.size, 1 << 16):
                self._restore(first, min(first + (1 << 16), self.size))

    def _restore(self, first: int, end: int) -> None:
        table, numbers, stride = self.table, np.arange(first, end, dtype=np.int32), 0
        places = _places([column[first:end] for column in self.keys], len(table))
        while len(numbers):
            held = table.take(places)
            table[places] = np.where(held < 0, numbers, held)
            lost, stride = (table.take(places) != numbers).nonzero()[0], stride + 1
            numbers, places = numbers.take(lost), (places.take(lost) + stride) & (len(table) - 1)


class StateTable(KeyTable):
    """Makes keys of rows by folding their lanes, which is quick either way."""

    def __init__(self, slots: int, packing: Packing) -> None:
        self.packing = packing
        per_word = 8 // np.dtype(packing.lane).itemsize
        self.words = -(-slots // per_word)
        self.width = self.words * per_word
        self.lane_mask = np.uint64(int.from_bytes(bytes([(1 << min(8, packing.bits)) - 1]) * 8))
        super().__init__(-(-self.words // packing.fold))

    def rows(self, numbers: Array | slice) -> Array:
        fold, bits = self.packing.fold, self.packing.bits
        keys = [column[numbers] for column in self.keys]
        words: Array = np.empty((len(keys[0]), self.words), np.uint64)
        for word in range(self.words):
            key = keys[word // fold]
            np.bitwise_and(key >> (word % fold * bits) if word % fold else key, self.lane_mask, out=words[:, word])
        return np.asarray(words.view(self.packing.lane))

    def pack(self, rows: Array) -> list[Array]:
        fold, bits, words = self.packing.fold, self.packing.bits, rows.view(np.uint64)
        keys = []
        for first in range(0, self.words, fold):
            key: Array = words[:, first]
            for word in range(first + 1, min(first + fold, self.words)):
                key = key | words[:, word] << (word - first) * bits
            keys.append(np.ascontiguousarray(key))
        return keys


class BitTable(StateTable):
    """For a few values that are each 0 or 1. A state's bits are its place, so nothing is hashed or compared."""

    MOST_SLOTS = 25

    def __init__(self, slots: int) -> None:
        super().__init__(32, PACKINGS[0])
        self.table = np.full(1 << slots, -1, np.int32)

    def rows(self, numbers: Array | slice) -> Array:
        bits = np.unpackbits(self.keys[0][numbers].astype("<u4").view(np.uint8), bitorder="little")
        return bits.view(np.int8).reshape(-1, self.width)

    def pack(self, rows: Array) -> list[Array]:
        return [np.packbits(rows.reshape(-1), bitorder="little").view("<u4").astype(np.uint64)]

    def _probe(self, keys: list[Array], insert: bool) -> Array:
        places = keys[0].view(np.int64)
        return self._claim(places, keys) if insert else self.table.take(places)

    def _grow_table(self, needed: int) -> None:
        pass


def table_for(slots: int, packing: Packing) -> StateTable:
    return BitTable(slots) if packing.bits == 1 and slots <= BitTable.MOST_SLOTS else StateTable(slots, packing)


def _places(keys: list[Array], capacity: int) -> Array:
    mixed = keys[0] * GOLDEN
    for key in keys[1:]:
        mixed ^= mixed >> 29
        mixed += key
        mixed *= GOLDEN
    mixed ^= mixed >> 32
    mixed *= GOLDEN
    mixed >>= 64 - (capacity - 1).bit_length()
    return mixed.view(np.int64)
