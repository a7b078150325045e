"""Reading and writing list items, by constant or by a value from the state."""

from collections.abc import Sequence
from itertools import accumulate, chain

from generator.rules.algebra import Algebra
from generator.rules.terms import Mistake, Node, Term
from generator.rules.values import Entry, Sparse, Unreachable, Value, is_list, list_of


def read(algebra: Algebra, container: Value, indexes: Sequence[Term]) -> Value:
    """`container[i][j]…`. A chain is read as one flat table, so that a large board costs one look-up."""
    circuit = algebra.circuit
    candidates: Sequence[Value] = (container,)
    selector: Term = 0
    for index in indexes:
        rows = [_row(algebra, candidate) for candidate in candidates]
        check_index(algebra, index, circuit.pick(selector, [algebra.length(each) for each in candidates]))
        circuit.spend(len(rows))
        if len(rows) == 1 and not isinstance(index, Node):
            if not 0 <= index < len(rows[0]):
                raise Unreachable
            candidates = (rows[0][index],)
            continue
        if len({len(row) for row in rows}) == 1:
            start = circuit.mul(selector, len(rows[0]))
        else:
            start = circuit.pick(selector, list(accumulate(map(len, rows[:-1]), initial=0)))
        circuit.spend(sum(map(len, rows)) // 50)
        candidates, selector = tuple(chain.from_iterable(rows)), circuit.add([start, index])
        if not candidates:
            raise Unreachable
        if len(candidates) == 1:
            selector = 0
    return _pick(algebra, selector, candidates)


def write(algebra: Algebra, container: Value, indexes: Sequence[Term | slice], value: Value) -> Value:
    """A copy of the container with `[i][j]…` replaced."""
    if not indexes:
        return value
    if isinstance(container, str):
        raise Mistake("a word cannot be changed letter by letter", "keep the letters in a list")
    items, index, rest = list(algebra.items(container)), indexes[0], indexes[1:]
    if isinstance(index, slice):
        new = algebra.items(write(algebra, tuple(items[index]), rest, value))
        if len(new) != len(items[index]):
            raise Mistake(f"this puts {len(new)} items in the place of {len(items[index])}", "a list keeps its length")
        items[index] = new
        return tuple(items)
    if not isinstance(index, Node):
        check_index(algebra, index, len(items))
        items[index] = write(algebra, items[index], rest, value)
        return tuple(items)
    plain = [each for each in indexes if not isinstance(each, slice)]
    if len(plain) < len(indexes):
        raise Mistake("a slice cannot be assigned below an index that depends on the state", "assign the whole row")
    read(algebra, container, plain)  # only for its checks of the indexes
    return _scatter(algebra, container, plain, value, 1)


def check_index(algebra: Algebra, index: Term, length: Term) -> None:
    circuit = algebra.circuit
    size = "its list" if isinstance(length, Node) else f"a list of {length}"
    outside = circuit.any_of([circuit.lt(index, 0), circuit.le(length, index)])
    help = "indexes run from 0 to `len(list) - 1` and never wrap round; test the index first, with `if` or `and`"
    algebra.fail(outside, f"index {{}} is outside {size}", index, help)


def _row(algebra: Algebra, value: Value) -> Sequence[Value]:
    if isinstance(value, Sparse):
        return [entry.value for entry in algebra.packed(value)]
    return value if isinstance(value, tuple) else algebra.items(value)


def _pick(algebra: Algebra, selector: Term, candidates: Sequence[Value]) -> Value:
    if not isinstance(selector, Node):
        return candidates[selector if 0 <= selector < len(candidates) else 0]
    if not is_list(candidates[0]):
        terms, sort, scale = algebra.unify(candidates)
        return algebra.value(algebra.circuit.pick(selector, terms), sort, scale)
    rows = [algebra.entries(candidate) for candidate in candidates]
    longest = max(rows, key=len)
    entries = []
    for position, filler in enumerate(longest):
        algebra.circuit.spend(len(rows))
        column = [row[position] if position < len(row) else Entry(0, filler.value) for row in rows]
        present = algebra.circuit.ne(algebra.circuit.pick(selector, [entry.present for entry in column]), 0)
        entries.append(Entry(present, _pick(algebra, selector, [entry.value for entry in column])))
    return list_of(entries)


def _scatter(algebra: Algebra, container: Value, indexes: Sequence[Term], value: Value, chosen: Term) -> Value:
    if not indexes or chosen == 0:
        return algebra.choose(chosen, value, container)
    circuit = algebra.circuit
    return tuple(
        _scatter(algebra, item, indexes[1:], value, circuit.all_of([chosen, circuit.eq(indexes[0], position)]))
        for position, item in enumerate(algebra.items(container))
    )
