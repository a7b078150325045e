"""The built-in functions. `all` and `any` live in the evaluator, because each item guards those after it."""

import itertools
import math
from collections.abc import Iterable, Sequence

from generator import limits
from generator.rules.algebra import Algebra, word_order
from generator.rules.terms import Mistake, Node, Term
from generator.rules.values import Entry, Sort, Sparse, Unreachable, Value, is_list, list_of


class Functions:
    """One method for each function, under its name and with its signature."""

    def __init__(self, algebra: Algebra) -> None:
        self._algebra, self._circuit = algebra, algebra.circuit

    def abs(self, number: Value, /) -> Value:
        symbol = self._algebra.number(number)
        return self._algebra.value(self._circuit.absolute(symbol.term), scale=symbol.scale)

    def min(self, first: Value, /, *more: Value, default: "Value | None" = None) -> Value:
        return self._extreme("min", (first, *more) if more else first, default)

    def max(self, first: Value, /, *more: Value, default: "Value | None" = None) -> Value:
        return self._extreme("max", (first, *more) if more else first, default)

    def sum(self, items: Value, /, start: Value = 0) -> Value:
        algebra = self._algebra
        if is_list(start):
            for item in algebra.items(items):
                start = algebra.arithmetic("add", start, item)
            return start
        terms, scale = algebra.numbers([start, *(algebra.choose(*entry, 0) for entry in algebra.entries(items))])
        return algebra.value(self._circuit.add(terms), scale=scale)

    def len(self, items: Value, /) -> Value:
        return self._algebra.value(self._algebra.length(items))

    def range(self, first: Value, second: "Value | None" = None, step: Value = 1, /) -> Value:
        given = (0, first, step) if second is None else (first, second, step)
        start, stop, stride = (self._algebra.constant(each, "the bounds of `range`") for each in given)
        if not stride:
            raise Mistake("the step of `range` cannot be 0", "use 1 to count up, -1 to count down")
        self._circuit.spend(max(0, (stop - start) // stride))
        return tuple(range(start, stop, stride))

    def zip(self, *lists: Value) -> Value:
        if not any(isinstance(each, Sparse) for each in lists):
            return tuple(zip(*map(self._algebra.items, lists), strict=False))
        return self._tuples(zip(*map(self._algebra.packed, lists), strict=False))

    def enumerate(self, items: Value, /, start: Value = 0) -> Value:
        first = self._algebra.constant(start, "the start of `enumerate`")
        return list_of([Entry(e.present, (n, e.value)) for n, e in enumerate(self._algebra.packed(items), first)])

    def product(self, *lists: Value, repeat: Value = 1) -> Value:
        times = self._size(repeat)
        self._circuit.spend(times * len(lists))
        factors = [self._algebra.entries(each) for each in lists] * times
        count = 1
        for factor in factors:
            count = min(count * len(factor), limits.UNROLLING_STEPS)
        self._circuit.spend(count * (len(factors) + 2))
        return self._tuples(itertools.product(*factors))

    def permutations(self, items: Value, size: "Value | None" = None, /) -> Value:
        entries = self._algebra.entries(items)
        length = len(entries) if size is None else self._size(size)
        # Twenty factors are already past the limit; more would only be slow to multiply.
        count = math.perm(len(entries), min(length, 20)) if length <= len(entries) else 0
        self._circuit.spend((count + 1) * (length + 2))
        return self._tuples(itertools.permutations(entries, length))

    def combinations(self, items: Value, size: Value, /) -> Value:
        entries, length = self._algebra.entries(items), self._size(size)
        count = math.comb(len(entries), min(length, len(entries) - length, 30)) if length <= len(entries) else 0
        self._circuit.spend((count + 1) * (length + 2))
        return self._tuples(itertools.combinations(entries, length))

    def sorted(self, items: Value, /, *, reverse: Value = False) -> Value:
        algebra = self._algebra
        result = list(algebra.items(items))
        if all(type(item) is int for item in result):
            result.sort()
        elif all(isinstance(item, str) for item in result):
            result.sort(key=lambda word: word_order(str(word)))
        else:
            self._circuit.spend(len(result) ** 2)
            for sweep in range(len(result)):  # odd-even transposition: its comparisons do not depend on the values
                for left in range(sweep % 2, len(result) - 1, 2):
                    a, b = result[left : left + 2]
                    swap = algebra.less(b, a)
                    result[left : left + 2] = algebra.choose(swap, b, a), algebra.choose(swap, a, b)
        return tuple(result[:: -1 if algebra.constant(reverse, "`reverse`") else 1])

    def reversed(self, items: Value, /) -> Value:
        return list_of(list(self._algebra.entries(items))[::-1])

    def count(self, items: Value, wanted: Value, /) -> Value:
        return self._algebra.value(self._circuit.add(self._algebra.matches(items, wanted)))

    def index(self, items: Value, wanted: Value, /) -> Value:
        algebra, circuit = self._algebra, self._circuit
        if (position := algebra.position_in_table(items, wanted)) is None:
            position, count = self._position(items, wanted)
        else:
            count = algebra.length(items)
        algebra.fail(circuit.eq(position, count), "`index` finds no such item in its list", 0, "test with `in` first")
        return algebra.value(position)

    def _position(self, items: Value, wanted: Value) -> tuple[Term, Term]:
        """And the position that means that there is no such item."""
        algebra, circuit = self._algebra, self._circuit
        entries = algebra.packed(items)
        if is_list(wanted) or isinstance(items, Sparse):
            return circuit.find(1, algebra.matches(list_of(list(entries)), wanted)), len(entries)
        terms = algebra.unify([wanted, *(entry.value for entry in entries)])[0]
        return circuit.find(terms[0], terms[1:]), len(entries)

    def _size(self, value: Value) -> int:
        if (size := self._algebra.constant(value, "the size of a selection")) < 0:
            raise Mistake("the size of a selection cannot be negative", "use 0 or more")
        return size

    def _tuples(self, groups: Iterable[Sequence[Entry]]) -> Value:
        all_of = self._circuit.all_of
        return list_of([Entry(all_of([e.present for e in group]), tuple([e.value for e in group])) for group in groups])

    def _extreme(self, op: str, items: Value, default: "Value | None") -> Value:
        algebra, circuit = self._algebra, self._circuit
        entries = algebra.entries(items)
        values = [entry.value for entry in entries]
        if values and not isinstance(items, Sparse) and not any(map(self._needs_comparing, values)):
            terms, scale = algebra.numbers(values)
            return algebra.value(circuit.extreme(op, terms), scale=scale)
        if default is None:
            empty = circuit.negate(algebra.truth(items))
            algebra.fail(empty, f"`{op}` of an empty list", 0, f"add a default: `{op}([…], default=0)`")
            if not values:
                raise Unreachable
        best = values[0] if default is None else default
        found: Term = 0
        for present, item in entries:
            better: Term = 1
            if isinstance(found, Node) or found:
                better = algebra.less(item, best) if op == "min" else algebra.less(best, item)
            best = algebra.choose(
                circuit.all_of([present, circuit.any_of([circuit.negate(found), better])]), item, best
            )
            found = circuit.any_of([found, present])
        return best

    def _needs_comparing(self, value: Value) -> bool:
        return is_list(value) or self._algebra.symbol(value).sort is Sort.WORD
