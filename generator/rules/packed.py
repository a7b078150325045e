"""The array back end for states held as keys: a move changes the bits of its slots, and no child is ever unpacked."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from generator.rules.arrays import Array, ArrayCode, Scope, narrowest
from generator.rules.bounds import Interval, hull
from generator.rules.move_patterns import Scatter
from generator.rules.program import Program, State
from generator.rules.terms import Node, Term
from generator.rules.unroll import Move

Keys = list[Array]  # an array for each word of a key
WORD_BITS = 64
WORD = (1 << WORD_BITS) - 1
# With fewer keys, the calls cost more than the slots that are not read.
UNPACKED_AT_ONCE = 2_000


class Field(NamedTuple):
    """The bits of a key that hold a slot's value, less `low`."""

    word: int
    shift: int
    low: int
    high: int

    @property
    def span(self) -> Interval:
        return self.low, self.high

    @property
    def bits(self) -> int:
        return (self.high - self.low).bit_length()

    @property
    def ones(self) -> int:
        return (1 << self.bits) - 1


class KeyLayout:
    """Slots in order, each in as few bits as its range needs, and none split between two words."""

    def __init__(self, ranges: Sequence[Interval]) -> None:
        self.fields: list[Field] = []
        word = shift = 0
        for low, high in ranges:
            bits = (high - low).bit_length()
            if shift + max(1, bits) > WORD_BITS:
                word, shift = word + 1, 0
            self.fields.append(Field(word, shift, low, high))
            shift += bits
        self.words, self.bits = word + 1, word * WORD_BITS + shift
        low, high = hull(ranges)
        self.kind = np.int64 if narrowest(low, high) is object else narrowest(low, high)
        # As columns, to unpack many slots at once. Numbers may wrap round on the way, and end up right.
        self._shifts = np.array([[field.shift] for field in self.fields], np.uint64)
        self._ones = np.array([[field.ones] for field in self.fields], np.uint64).astype(self.kind)
        self._lows = np.array([[field.low] for field in self.fields], self.kind)

    def pack(self, rows: Array) -> Keys:
        keys = [np.zeros(len(rows), np.uint64) for _ in range(self.words)]
        for field, column in zip(self.fields, rows.T, strict=True):
            keys[field.word] |= _as_word(column) - (field.low & WORD) << field.shift
        return keys

    def columns(self, keys: Keys, slots: slice) -> Array:
        """For each slot, its values."""
        fields = self.fields[slots]
        words = keys[fields[0].word] if fields[0].word == fields[-1].word else [keys[field.word] for field in fields]
        values: Array = np.empty((len(fields), len(keys[0])), self.kind)
        np.right_shift(words, self._shifts[slots], out=values, casting="unsafe")
        values &= self._ones[slots]
        values += self._lows[slots]
        return values

    def unpack(self, keys: Keys) -> Array:
        return self.columns(keys, slice(None)).T


class _ColumnsWhenRead:
    """Indexed as a table of columns is, but a slot that is never read is never unpacked."""

    def __init__(self, unpack: Callable[[slice], Array]) -> None:
        self._run = cache(lambda start, stop: unpack(slice(start, stop)))

    def __getitem__(self, slots: int | slice) -> Array:
        return self._run(slots.start, slots.stop) if isinstance(slots, slice) else self._run(slots, slots + 1)[0]


class KeyBlock(NamedTuple):
    """All the uses of one move: the keys that it applies to, what they become, and at what cost."""

    sources: Array  # positions among the keys
    earlier: Array  # how many moves before this one apply to each
    children: Keys
    costs: Array | int


class PackedProgram(ArrayCode):
    """`steps` and `goals` for a key for each state."""

    OPENING = ("def function(rows):", " columns, count = columns_of(rows), len(rows[0])")

    def __init__(self, program: Program, span: Interval) -> None:
        super().__init__(program, span)
        self.layout = KeyLayout(self.bounds.slots)
        self.names |= {"KeyBlock": KeyBlock, "as_word": _as_word, "columns_of": self._columns_of}
        self._shifted: dict[tuple[Scope, Node, int], str] = {}

    @cached_property
    def goals(self) -> Callable[[Keys], Array]:
        return self._function(self.goal_faults, "goal", self._write_goals)  # type: ignore[no-any-return]

    @cached_property
    def steps(self) -> Callable[[Keys], tuple[list[KeyBlock], Array]]:
        """The moves, and how many apply to each key."""
        return self._function(self.move_faults, "move", self._write_steps)  # type: ignore[no-any-return]

    def _columns_of(self, keys: Keys) -> Array | _ColumnsWhenRead:
        def unpack(slots: slice) -> Array:
            return self.layout.columns(keys, slots).astype(self.kind, copy=False)

        return unpack(slice(None)) if len(keys[0]) < UNPACKED_AT_ONCE else _ColumnsWhenRead(unpack)

    def _state(self, rows: Keys, position: int) -> State:
        return tuple(self.layout.unpack(rows)[position].tolist())

    def _write_goals(self, top: Scope) -> None:
        """A goal that is one state is one key."""
        values = self.program.goal_slots
        fits = (slot in values and low <= values[slot] <= high for slot, (low, high) in enumerate(self.bounds.slots))
        if self.program.goal_is_exact and all(fits):
            key = self.layout.pack(np.array([[values[slot] for slot in sorted(values)]]))
            top.write("return " + " & ".join(f"(rows[{word}] == {bits[0]})" for word, bits in enumerate(key)))
        else:
            super()._write_goals(top)

    def _write_steps(self, top: Scope) -> None:
        top.write("blocks, everyone = [], np.arange(count)")
        top.write(f"degrees = np.zeros(count, np.{np.min_scalar_type(len(self.program.moves))})")
        for guard, moves in groupby(self._possible_moves(), lambda priced: priced[0].enabled):
            scope = self._scope_under(top, guard)
            if scope is top:
                scope.write("chosen, old, earlier = everyone, rows, degrees.copy()")
            else:
                scope.write("old, earlier = [word.take(chosen) for word in rows], degrees.take(chosen)")
            for later, (move, cost) in enumerate(moves):
                updates, scatters = self._updates(move)
                scope.write("new = old.copy()")
                self._write_updates(scope, updates)
                for scatter in scatters:
                    self._write_scatter(scope, scatter)
                earlier = f"earlier + {later}" if later else "earlier"
                scope.write(f"blocks.append(KeyBlock(chosen, {earlier}, new, {scope.number(cost)}))")
            met = "np.uint8(1)" if scope is top else f"{top.condition(guard)}.view(np.uint8)"
            scope.write(f"degrees += {met} * degrees.dtype.type({later + 1})" if later else f"degrees += {met}")
        top.write("return blocks, degrees")

    def _updates(self, move: Move) -> tuple[dict[int, Term], list[Scatter]]:
        """A scatter serves only slots of one range."""
        updates, scatters = super()._updates(move)
        ranges = (set(self.bounds.slots[first : first + size]) for first, size, _, _ in scatters)
        return (updates, scatters) if all(len(each) == 1 for each in ranges) else (move.updates, [])

    def _write_updates(self, scope: Scope, updates: dict[int, Term]) -> None:
        """Clears each slot's bits, and adds its new value there. Slots that are copied equally far go together."""
        fields = self.layout.fields
        cleared, constants, copied = Counter[int](), Counter[int](), Counter[tuple[int, int, int]]()
        added = []
        for slot, term in updates.items():
            field = fields[slot]
            cleared[field.word] |= field.ones << field.shift
            if not isinstance(term, Node):
                scope.write(self._fitted(scope, term))
                constants[field.word] += term - field.low << field.shift
            elif term.op == "slot" and (source := fields[term.data]).span == field.span:
                copied[field.word, source.word, field.shift - source.shift] |= source.ones << source.shift
            else:
                constants[field.word] -= field.low << field.shift
                added.append((field.word, self._shift(scope, term, field.shift)))
        for (word, source_word, distance), bits in copied.items():
            added.append((word, f"(old[{source_word}] & {bits}) {'>>' if distance < 0 else '<<'} {abs(distance)}"))
        added += [(word, str(value & WORD)) for word, value in constants.items() if value]
        for word, bits in cleared.items():
            scope.write(f"new[{word}] = old[{word}] & {~bits & WORD}")
        for word, code in added:
            scope.write(f"new[{word}] += {code}")

    def _shift(self, scope: Scope, term: Node, shift: int) -> str:
        """Moves without a guard share a scope, and so these."""
        if (key := (scope, term, shift)) not in self._shifted:
            self._shifted[key] = name = f"{'c' if scope.outer else 'v'}{term.serial}_{shift}"
            scope.write(f"{name} = as_word({self._fitted(scope, term)}) << {shift}")
        return self._shifted[key]

    def _write_scatter(self, scope: Scope, scatter: Scatter) -> None:
        """A table gives the chosen slot's lowest bit. It begins and ends with 0, for an index that is out of range."""
        fields = self.layout.fields[scatter.first : scatter.first + scatter.size]
        scope.write(f"at, value = {scope.position(scatter.offset)} + 1, as_word({self._fitted(scope, scatter.value)})")
        for word in sorted({field.word for field in fields}):
            name = f"t{len(self.names)}"
            units = [(field.word == word) << field.shift for field in fields]
            self.names[name] = np.array([0, *units, 0], np.uint64)
            ones, low = fields[0].ones, fields[0].low & WORD
            scope.write(f"unit = {name}.take(at, mode='clip')")
            scope.write(f"new[{word}] = new[{word}] & ~(unit * {ones}) | unit * (value - {low})")


def _as_word(values: Array | int) -> Array:
    return np.array(values, np.int64, ndmin=1).view(np.uint64)
