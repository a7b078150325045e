"""What each cell of an author's picture shows: its text, its colour, and a font size at which the text fits."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from generator.diagnostics import ContentError, error, suggest
from generator.kinds.scenes.picture import Picture, Shown, as_the_rules_spell_them
from generator.kinds.shared.colours import Paint, named_colour, paint, paint_tables
from generator.kinds.shared.drawing import FONT_SIZE, bold_width, widest
from generator.names import KnownNames
from generator.rules.program import Program, State, TooManyDigits
from generator.rules.spec import place_of
from generator.rules.terms import Node, Term, nodes_under
from generator.rules.text import constant_text
from generator.rules.values import Sort, Symbol

BLANKS = ("_", ".", "")
PALETTE_ORDER = (3, 2, 1, 4, 5, 6, 7, 0)
PLAIN, LIT, UNLIT = Paint("piece c1"), Paint("piece c2"), Paint("unlit")
SAMPLE, WALKS, WALK = 500, 6, 60
# Longer numbers, near the start and far from it, are set smaller rather than widen every cell.
NEAR_DIGITS, FAR_DIGITS = 9, 4
SIZE_SCALE = 100
DIGIT = bold_width("0")


class CellLooks:
    """`values` are those with a look of their own. Each table has one more entry, for all other values."""

    def __init__(self, picture: Picture, program: Program, cells: list[Symbol]) -> None:
        self.program, self.cells = program, cells
        words = KnownNames(program.words)
        symbols, colours = (as_the_rules_spell_them(each, words) for each in (picture.symbols, picture.colours))
        for value in colours:
            if isinstance(value, str) and value not in words.names:
                raise error(f"no cell can hold `{value}`", place_of(value), suggest(value, words.names))
        self.lamps = not symbols and all(
            cell.sort in (Sort.TRUTH, Sort.NUMBER) and program.bounds.within(cell.term, 0, 1) for cell in cells
        )
        held = program.words if any(cell.sort in (Sort.WORD, Sort.MIXED) for cell in cells) else []
        if self.lamps:
            symbols = {0: "", 1: ""}
        symbols |= {word: "" for word in held if word in BLANKS and word not in symbols}
        listed = [*symbols, *colours, *filter(named_colour, held)]
        self.values = list(dict.fromkeys(listed))
        self.texts = [symbols.get(value, constant_text(value)) for value in self.values]
        self.paints = [self._paint(n, colours) for n in range(len(self.values))] + [PLAIN]
        self.visible = [
            bool(text) or self.lamps or each.fill != "none"
            for text, each in zip([*self.texts, "?"], self.paints, strict=True)
        ]
        self.width = 0 if self.lamps else widest([*symbols.values(), *self._texts_to_expect(symbols)], 0)

    def _paint(self, position: int, colours: dict[Shown, str]) -> Paint:
        value = self.values[position]
        if colour := colours.get(value) or named_colour(str(value)) or named_colour(self.texts[position]):
            return paint(colour)
        if self.lamps:
            return LIT if value else UNLIT
        return Paint(f"piece c{PALETTE_ORDER[position % len(PALETTE_ORDER)]}")

    def tables(self, room: float) -> dict[str, Any]:
        """For the scene's `let`, where text may be `room` long."""
        program = self.program
        scope = program.scope({"_values": self.values, "_cells": self.cells})  # type: ignore[dict-item]
        found = program.value("[index(_values + [_cell], _cell) for _cell in _cells]", scope)
        assert isinstance(found, tuple)
        looks = [program.unrolled.algebra.symbol(each) for each in found]
        pick, own = program.unrolled.circuit.pick, [_size(bold_width(text), room) for text in self.texts]
        sizes = [
            Symbol(pick(look.term, [*own, self._fitting_size(cell, room)]), scale=SIZE_SCALE)
            for cell, look in zip(self.cells, looks, strict=True)
        ]
        tables = {"_cells": self.cells, "_looks": looks, "_texts": self.texts, "_sizes": sizes}
        return tables | {"_visible": self.visible} | paint_tables(self.paints)

    def _texts_to_expect(self, symbols: dict[Shown, str]) -> set[str]:
        """The values that cells show near the start, on some walks away from it, and at the goal."""
        program, states = self.program, self.program.sample(SAMPLE)
        far = list(_walks(program)) if len(states) >= SAMPLE else []
        near = self._shown_in(states)
        if near != _capped(near, NEAR_DIGITS):  # the numbers run away, so only those before the goal matter
            with suppress(ContentError):
                first_goal = next((n for n, state in enumerate(states) if program.is_goal(state)), len(states))
                near = _capped(self._shown_in(states[: first_goal + 1]), NEAR_DIGITS)
        values = {*self._shown_in([program.start]), *self._wanted(), *near, *_capped(self._shown_in(far), FAR_DIGITS)}
        return {constant_text(value) for value in values if value not in symbols}

    def _shown_in(self, states: list[State]) -> set[Any]:
        read, algebra = self.program.function([cell.term for cell in self.cells]), self.program.unrolled.algebra
        sorts = [cell.sort for cell in self.cells]
        codes = {pair for state in states for pair in zip(read(state), sorts, strict=True)}
        return {algebra.value(+code, sort) for code, sort in codes}

    def _wanted(self) -> Iterator[Any]:
        """The values that the goal asks a cell to have."""
        sorts = {cell.term: cell.sort for cell in self.cells}
        for node in nodes_under([self.program.goal]):
            if node.op == "eq" and node.args[0] in sorts and not isinstance(code := node.args[1], Node):
                low, high = self.program.bounds.of(node.args[0])
                if low <= code <= high:
                    yield self.program.unrolled.algebra.value(code, sorts[node.args[0]])

    def _fitting_size(self, cell: Symbol, room: float) -> Term:
        """The font size for whatever value the cell may come to hold."""
        circuit = self.program.unrolled.circuit
        match cell.sort:
            case Sort.TRUTH:
                return circuit.pick(cell.term, [self._own_size(truth, room) for truth in (False, True)])
            case Sort.NUMBER:
                return self._number_size(cell.term, room)
            case Sort.WORD:
                return self._word_size(cell.term, room)
        half, is_word = circuit.divide("div", cell.term, 2), circuit.ne(circuit.divide("mod", cell.term, 2), 0)
        return circuit.choose(is_word, self._word_size(half, room), self._number_size(half, room))

    def _own_size(self, value: Shown, room: float) -> int:
        return _size(0 if value in self.values else bold_width(constant_text(value)), room)

    def _word_size(self, code: Term, room: float) -> Term:
        high = self.program.bounds.of(code)[1]
        words = self.program.words[: max(0, high) + 1]
        sizes = [self._own_size(word, room) for word in words]
        return self.program.unrolled.circuit.pick(code, sizes or [_size(0, room)])

    def _number_size(self, number: Term, room: float) -> Term:
        circuit, (low, high) = self.program.unrolled.circuit, self.program.bounds.of(number)
        longest = max(len(str(low)), len(str(high)))
        lengths = [max(1, int(room / DIGIT))]
        while lengths[-1] < longest:
            # Far past what can be read, a few large steps keep the browser's data small.
            readable = lengths[-1] < 3 * lengths[0]
            lengths.append(min(longest, lengths[-1] * 5 // 4 + 1 if readable else lengths[-1] * 3))
        # The minus sign counts as a digit.
        magnitude = number if low >= 0 else circuit.extreme("max", [number, circuit.mul(number, -10)])
        size: Term = _size(lengths[-1] * DIGIT, room)
        for length in reversed(lengths[:-1]):
            size = circuit.choose(circuit.lt(magnitude, 10**length), _size(length * DIGIT, room), size)
        return size


def _size(width: float, room: float) -> int:
    """In hundredths, for a text that is this wide at the full size."""
    return int(FONT_SIZE * SIZE_SCALE * (room / width if width > room else 1))


def _capped(values: set[Any], digits: int) -> set[Any]:
    largest = 10**digits - 1
    return {largest if type(value) is int and abs(value) > largest else value for value in values}


def _walks(program: Program) -> Iterator[State]:
    """The states on a few random routes, which are the same in every build."""
    random = Random(0)
    for _walk in range(WALKS):
        state = program.start
        # A mistake in the rules is for the search to report, if it ever comes this far.
        with suppress(TooManyDigits, ContentError):
            for _step in range(WALK):
                if not (steps := program.successors(state)):
                    break
                yield (state := steps[int(random.random() * len(steps))][1])
