"""Text with values of the state in it: move names, `show`, and the markup of pictures."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from generator.rules.terms import Circuit, Mistake
from generator.rules.values import Sort, Sparse, Symbol, Value, decimal_text, fraction_text

Text = tuple[str | Symbol, ...]


def constant_text(value: int | str) -> str:
    """Truths are written as rules write them."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def text_of(value: Value, circuit: Circuit) -> Text:
    """Items stand apart by spaces, and rows by slashes."""
    if isinstance(value, Sparse):
        raise Mistake(
            "a list whose length depends on the state cannot be shown", 'write `x if … else ""` for each item'
        )
    if isinstance(value, tuple):
        circuit.spend(len(value) * 2 + 1)
        gap = " / " if any(isinstance(item, tuple) for item in value) else " "
        return tuple(part for item in value for part in (gap, *text_of(item, circuit)))[1:]
    if isinstance(value, Fraction):
        return (fraction_text(value),)
    if isinstance(value, Symbol):
        return (value,)
    circuit.spend(len(shown := constant_text(value)) // 10)
    return (shown,)


def spelling(symbol: Symbol, words: Sequence[str]) -> Callable[[int], str]:
    """How to write the values of a symbol."""
    match symbol.sort:
        case Sort.WORD:
            return words.__getitem__
        case Sort.TRUTH:
            return ("false", "true").__getitem__
        case Sort.MIXED:
            return lambda code: words[code // 2] if code % 2 else str(code // 2)
    return (lambda number: str(+number)) if symbol.scale == 1 else lambda number: decimal_text(number, symbol.scale)


def symbols_in(text: Text) -> list[Symbol]:
    return [part for part in text if isinstance(part, Symbol)]
