"""The body of `predecessors`, for a puzzle whose moves are worked backwards by formulas."""

from collections.abc import Iterator, Sequence

from generator.rules.inverses import Before
from generator.rules.program import Program
from generator.rules.values import Sort, Value


def working_backwards(program: Program, candidates: Sequence[tuple[Before, ...]]) -> str:
    variables = tuple(program.unrolled.variables.values())
    shape = variables[0] if len(variables) == 1 else variables
    sorts = [program.unrolled.sorts[name] for name, slots in program.unrolled.slots_of.items() for _slot in slots]
    slots = list(_items(shape, "state"))

    def written(before: Before, sort: Sort) -> str:
        if isinstance(before, int):
            return repr(program.unrolled.algebra.value(before, sort))
        return before.format(*slots).removeprefix("(").removesuffix(")")

    states = [_nested(shape, map(written, each, sorts)) for each in candidates]
    most = 10**program.unrolled.digits
    ranges = [
        _range_test(item, low, high, most)
        for item, sort, (low, high) in zip(_items(shape, "before"), sorts, program.bounds.slots, strict=True)
        if sort is Sort.NUMBER and (-most < low or high < most)
    ]
    found = "yield from ((name, before, cost) for name, after, cost in successors(before) if after == state)"
    inner = [f"if {' and '.join(ranges)}:", f"    {found}"] if ranges else [found]
    lines = ["candidates = [", *(f"    {state}," for state in states), "]", "for before in dict.fromkeys(candidates):"]
    return "\n".join([*lines, *(f"    {line}" for line in inner)])


def _range_test(item: str, low: int, high: int, most: int) -> str:
    """An end as far out as `most` is only the limit on digits, and is left out."""
    if high >= most:
        return f"{item} >= {low}"
    return f"{item} <= {high}" if low <= -most else f"{low} <= {item} <= {high}"


def _items(shape: Value, name: str) -> Iterator[str]:
    """The Python for each slot, in order."""
    if isinstance(shape, tuple):
        for index, part in enumerate(shape):
            yield from _items(part, f"{name}[{index}]")
    else:
        yield name


def _nested(shape: Value, items: Iterator[str]) -> str:
    if not isinstance(shape, tuple):
        return next(items)
    parts = [_nested(part, items) for part in shape]
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"
