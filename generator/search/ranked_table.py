"""Gives each key a place of its own by counting, so that nothing is hashed, probed for or moved as a table grows."""

from collections import Counter
from functools import cached_property
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from generator.rules.arrays import Array
from generator.rules.packed import Field, KeyLayout, Keys
from generator.rules.program import Program
from generator.rules.terms import Node
from generator.search.state_table import KeyTable

MOST_PLACES = 1 << 26
# The most bits that one table is looked up by: half of a list in some order, and a run of values that are free.
ORDER_BITS, DIGIT_BITS = 24, 14


class Lookup(NamedTuple):
    """What some bits of a key add to its place."""

    shift: int
    amounts: Array


class Digits(NamedTuple):
    """A variable whose slots may each hold any value of their range."""

    fields: list[Field]

    @property
    def ways(self) -> int:
        return prod(field.high - field.low + 1 for field in self.fields)

    def lookups(self, unit: int) -> list[Lookup]:
        found: list[Lookup] = []
        for field in self.fields:
            amounts = np.arange(1 << field.bits) * unit
            if found and len(found[-1].amounts) << field.bits <= 1 << DIGIT_BITS:
                found[-1] = Lookup(found[-1].shift, np.add.outer(amounts, found[-1].amounts).ravel())
            else:
                found.append(Lookup(field.shift, amounts))
            unit *= field.high - field.low + 1
        return found


class Order(NamedTuple):
    """A variable that holds the same values in any order. Its second half picks a run of places, the first a place."""

    fields: list[Field]
    values: Counter[int]

    @property
    def ways(self) -> int:
        return factorial(len(self.fields)) // prod(map(factorial, self.values.values()))

    def lookups(self, unit: int) -> list[Lookup]:
        middle = len(self.fields) // 2
        first, second = self.fields[:middle], self.fields[middle:]
        (first_bits, used), (second_bits, taken) = self._fillings(first), self._fillings(second)
        # The tally of what each second half leaves for the first.
        left = prod(times + 1 for times in self.values.values()) - 1 - taken
        run_lengths = used.searchsorted(left, "right") - used.searchsorted(left)
        return [
            _lookup(first, first_bits, (np.arange(len(used)) - used.searchsorted(used)) * unit),
            _lookup(second, second_bits, (run_lengths.cumsum() - run_lengths) * unit),
        ]

    def _fillings(self, fields: list[Field]) -> tuple[Array, Array]:
        """Each way to fill the fields: its bits, and a tally with a digit for each value. Sorted by the tally."""
        values, most = np.array(list(self.values)), np.array(list(self.values.values()))
        units = (most + 1).cumprod() // (most + 1)
        bits = tallies = np.zeros(1, np.int64)
        for field in fields:
            fillings, chosen = (tallies[:, None] // units % (most + 1) < most).nonzero()
            bits = bits[fillings] | values[chosen] - field.low << field.shift - fields[0].shift
            tallies = tallies[fillings] + units[chosen]
        order = tallies.argsort(kind="stable")
        return bits[order], tallies[order]


def _lookup(fields: list[Field], bits: Array, amounts: Array) -> Lookup:
    table = np.zeros(1 << sum(field.bits for field in fields), np.int32)
    table[bits] = amounts
    return Lookup(fields[0].shift, table)


class Ranking:
    """A place is a number with a digit for each variable."""

    def __init__(self, program: Program, layout: KeyLayout) -> None:
        self.parts = [_part(program, layout, slots) for slots in program.unrolled.slots_of.values() if slots]
        self.count = prod(part.ways for part in self.parts)
        self.fits = layout.words == 1 and self.count <= MOST_PLACES
        self._is_key = self.count == 1 << layout.bits

    @cached_property
    def _lookups(self) -> list[Lookup]:
        found, unit = [], 1
        for part in self.parts:
            found += [Lookup(shift, amounts.astype(np.int32, copy=False)) for shift, amounts in part.lookups(unit)]
            unit *= part.ways
        return found

    def places(self, key: Array) -> Array:
        key = key.view(np.int64)
        if self._is_key:
            return key
        first, *others = (amounts.take(key >> shift & len(amounts) - 1) for shift, amounts in self._lookups)
        return sum(others, first).astype(np.intp)


def _part(program: Program, layout: KeyLayout, slots: range) -> Digits | Order:
    fields = layout.fields[slots.start : slots.stop]
    if len(slots) > 1 and -(-len(slots) // 2) * fields[0].bits <= ORDER_BITS and _only_reordered(program, slots):
        return Order(fields, Counter(program.start[slots.start : slots.stop]))
    return Digits(fields)


def _only_reordered(program: Program, slots: range) -> bool:
    """Whether each move copies these slots to one another, each once."""
    for move in program.moves:
        updates = {slot: term for slot, term in move.updates.items() if slot in slots}
        if {term.data for term in updates.values() if isinstance(term, Node) and term.op == "slot"} != updates.keys():
            return False
    return True


class RankedTable(KeyTable):
    def __init__(self, ranking: Ranking, earlier: KeyTable) -> None:
        """Takes over the keys of another table, with their numbers."""
        super().__init__(1)
        self.ranking, self.table = ranking, np.full(ranking.count, -1, np.int32)
        self.keys, self.size = earlier.keys, earlier.size
        self._place_from(0)

    def sort_from(self, first: int) -> None:
        """Numbers the last keys again, in order. Their children then lie near one another in the table."""
        self.keys[0][first : self.size].sort()
        self._place_from(first)

    def _place_from(self, first: int) -> None:
        self.table[self.ranking.places(self.keys[0][first : self.size])] = np.arange(first, self.size, dtype=np.int32)

    def _probe(self, keys: Keys, insert: bool) -> Array:
        places = self.ranking.places(keys[0])
        return self._claim(places, keys) if insert else self.table.take(places)

    def _grow_table(self, needed: int) -> None:
        pass
