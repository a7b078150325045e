"""What the operators mean, on constants and symbols alike."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce

from generator.alphabet import base_letters
from generator.rules.spec import INFINITY
from generator.rules.terms import Circuit, Mistake, Node, Rows, Term, bits, check_size
from generator.rules.values import (
    Entry,
    Restart,
    Sort,
    Sparse,
    Symbol,
    Value,
    decimal_scale,
    is_list,
    list_of,
)

# Records a fault: its condition, its message with `{}` for the term that follows, and a help line.
Fail = Callable[[Term, str, Term, str], None]
# A table of words with more rows than this is looked up, and not compared row by row.
FEW_ROWS = 16


def word_order(word: str) -> tuple[str, str]:
    """As Python orders text, except that an accented letter goes where the page's language puts it."""
    return base_letters(word), word


class Vocabulary:
    """Numbers the words, in alphabetical order once some rule turns out to need that."""

    def __init__(self) -> None:
        self.codes: dict[str, int] = {}
        self.words: list[str] = []
        self.ordered = False

    def code(self, word: str) -> int:
        if word not in self.codes:
            self.codes[word] = len(self.words)
            self.words.append(word)
        return self.codes[word]

    def settle(self) -> None:
        if self.ordered and self.words != (in_order := sorted(self.words, key=word_order)):
            self.words, self.codes = in_order, {word: code for code, word in enumerate(in_order)}
            raise Restart


class Algebra:
    def __init__(self, circuit: Circuit, vocabulary: Vocabulary, fail: Fail) -> None:
        self.circuit, self.vocabulary, self.fail = circuit, vocabulary, fail
        # By a list's id, since it would be slow to hash. The list is kept, so that its id is never another's.
        self._tables: dict[int, tuple[Value, Rows | None]] = {}

    def symbol(self, value: Value) -> Symbol:
        if type(value) is int:
            return Symbol(value)
        if isinstance(value, Symbol):
            return value
        match value:
            case bool():
                return Symbol(int(value), Sort.TRUTH)
            case str():
                return Symbol(self.vocabulary.code(value), Sort.WORD)
            case Fraction():
                check_size(value.denominator.bit_length() * 4)
                scale = decimal_scale(value)
                return Symbol(int(value * scale), scale=scale)
            case tuple() | Sparse():
                raise Mistake("a single value is needed here, and this is a list", "take one item, as in `list[0]`")
        return Symbol(value)

    def value(self, term: Term, sort: Sort = Sort.NUMBER, scale: int = 1) -> Value:
        """The opposite of `symbol`: a constant wherever the term is one."""
        if isinstance(term, Node):
            return Symbol(term, sort, scale)
        if sort is Sort.MIXED:
            term, sort = term // 2, Sort.WORD if term % 2 else Sort.NUMBER
        if sort is Sort.WORD:
            return self.vocabulary.words[term]
        if sort is Sort.TRUTH:
            return bool(term)
        return term if term == INFINITY else Fraction(term, scale) if term % scale else term // scale

    def convert(self, symbol: Symbol, sort: Sort, scale: int = 1) -> Term:
        if sort is not Sort.MIXED or symbol.sort is Sort.MIXED:
            return self.circuit.rescale(symbol.term, scale // symbol.scale)
        if scale > 1:
            raise Mistake("decimals and words cannot stand in each other's place", "use whole numbers here")
        return self.circuit.add([self.circuit.mul(symbol.term, 2), int(symbol.sort is Sort.WORD)])

    def unify(self, values: Sequence[Value]) -> tuple[list[Term], Sort, int]:
        """Terms for the values, all to be read in one way."""
        self.circuit.spend(len(values) // 10)
        types = {*map(type, values)}
        if types <= {int}:
            return list(values), Sort.NUMBER, 1  # type: ignore[arg-type]
        if types == {str}:
            return list(map(self.vocabulary.code, values)), Sort.WORD, 1  # type: ignore[arg-type]
        self.circuit.spend(len(values) * 2)
        symbols = list(map(self.symbol, values))
        sort, scale = symbols[0].sort, symbols[0].scale
        for symbol in symbols:
            if symbol.sort is not sort or symbol.scale != scale:
                return self._converted(symbols)
        return [symbol.term for symbol in symbols], sort, scale

    def _converted(self, symbols: list[Symbol]) -> tuple[list[Term], Sort, int]:
        sort = reduce(Sort.joined, {symbol.sort for symbol in symbols})
        scale = max(symbol.scale for symbol in symbols)
        return [self.convert(symbol, sort, scale) for symbol in symbols], sort, scale

    def number(self, value: Value) -> Symbol:
        symbol = self.symbol(value)
        complaint = "a number is needed here, and this is a word"
        if symbol.sort is Sort.WORD:
            raise Mistake(complaint, "words can be compared, but not calculated with")
        if symbol.sort is Sort.MIXED:
            is_word = self.circuit.ne(self.circuit.divide("mod", symbol.term, 2), 0)
            self.fail(is_word, complaint, 0, "test for the word first, with `and` or `if`")
            return Symbol(self.circuit.divide("div", symbol.term, 2))
        return symbol

    def numbers(self, values: Sequence[Value]) -> tuple[list[Term], int]:
        terms, _, scale = self.unify([value if type(value) is int else self.number(value) for value in values])
        return terms, scale

    def whole(self, value: Value) -> Term:
        if type(value) is int:
            return value
        number = self.number(value)
        if number.scale > 1 or bits(number.term) == INFINITY:
            raise Mistake("a whole number is needed here", "decimals and `inf` are for costs and estimates")
        return number.term

    def constant(self, value: Value, what: str) -> int:
        if isinstance(term := self.whole(value), Node):
            raise Mistake(f"{what} cannot depend on the state", "go over all positions, and test each with `if`")
        return term

    def entries(self, value: Value) -> Sequence[Entry]:
        if isinstance(value, Sparse):
            self.circuit.spend(len(value.entries))
            return value.entries
        return [Entry(1, item) for item in self.items(value)]

    def items(self, value: Value) -> tuple[Value, ...]:
        if isinstance(value, Sparse):
            raise Mistake("the length of this list depends on the state", "use `x if … else y` in place of a filter")
        if not isinstance(value, tuple | str):
            help = "write a list as `[1, 2]`; a word in the state has no letters, so spell it out as `[c, o, l, d]`"
            raise Mistake("a list is needed here, and this is a single value", help)
        self.circuit.spend(len(value))
        return tuple(value)

    def length(self, value: Value) -> Term:
        if isinstance(value, tuple):
            return len(value)
        return self.circuit.add([entry.present for entry in self.entries(value)])

    def truth(self, value: Value) -> Term:
        if isinstance(value, Sparse):
            return self.circuit.any_of(entry.present for entry in value.entries)
        if not isinstance(value, Symbol):
            return int(bool(value))
        if value.sort is Sort.WORD and "" not in self.vocabulary.codes:
            raise Mistake(
                "a word is neither true nor false", 'compare it, as in `lamp == "on"`, or store true and false'
            )
        blanks: list[Value] = {Sort.WORD: [""], Sort.MIXED: ["", 0]}.get(value.sort, [0])  # type: ignore[assignment]
        return self.circuit.negate(self.circuit.any_of(self.equal(value, blank) for blank in blanks))

    def arithmetic(self, op: str, left: Value, right: Value) -> Value:
        circuit = self.circuit
        if is_list(left) or is_list(right):
            return self._list_arithmetic(op, left, right)
        if op == "mul":
            first, second = self.number(left), self.number(right)
            check_size(bits(scale := first.scale * second.scale))
            return self.value(circuit.mul(first.term, second.term), scale=scale)
        (a, b), scale = self.numbers([left, right])
        if op in ("add", "sub"):
            return self.value(circuit.add([a, b]) if op == "add" else circuit.sub(a, b), scale=scale)
        self.fail(circuit.eq(b, 0), "division by zero", 0, "test the divisor first, with `and` or `if`")
        return self.value(circuit.divide(op, a, b), scale=scale if op == "mod" else 1)

    def _list_arithmetic(self, op: str, left: Value, right: Value) -> Value:
        if op == "add" and is_list(left) and is_list(right):
            return list_of([*self.entries(left), *self.entries(right)])
        if op == "mul":
            repeated, times = (left, right) if is_list(left) else (right, left)
            items, count = self.items(repeated), max(0, self.constant(times, "the length of a list"))
            self.circuit.spend(max(1, len(items)) * count)
            return items * count
        raise Mistake("lists can only be joined to lists with `+`, or repeated with `*`", "use a comprehension")

    def equal(self, left: Value, right: Value) -> Term:
        circuit = self.circuit
        if isinstance(left, int | str) and isinstance(right, int | str):
            return int(left == right)
        if is_list(left) != is_list(right):
            raise Mistake("this compares a list with a single value", "use `in`, or take one item of the list")
        if isinstance(left, tuple) and isinstance(right, tuple):
            circuit.spend(2 * len(left) + 4)
            return circuit.all_of(map(self.equal, left, right)) if len(left) == len(right) else 0
        if is_list(left):
            pairs = zip(self.packed(left), self.packed(right), strict=False)
            alike = [circuit.choose(a.present, self.equal(a.value, b.value), 1) for a, b in pairs]
            return circuit.all_of(
                [circuit.eq(self.length(left), self.length(right)), *(circuit.ne(x, 0) for x in alike)]
            )
        symbols = [self.symbol(left), self.symbol(right)]
        sorts = {symbol.sort for symbol in symbols}
        if Sort.WORD in sorts and not sorts <= {Sort.WORD, Sort.MIXED}:
            return 0
        return circuit.eq(*self.unify(symbols)[0])

    def less(self, left: Value, right: Value) -> Term:
        circuit = self.circuit
        if isinstance(left, str) and isinstance(right, str):
            return int(word_order(left) < word_order(right))
        if is_list(left) and is_list(right):
            first, second = self.items(left), self.items(right)
            answer: Term = int(len(first) < len(second))
            for a, b in reversed(list(zip(first, second, strict=False))):
                answer = circuit.any_of([self.less(a, b), circuit.all_of([self.equal(a, b), answer])])
            return answer
        if self.symbol(left).sort is self.symbol(right).sort is Sort.WORD:
            self.vocabulary.ordered = True
            return circuit.lt(*self.unify([left, right])[0])
        return circuit.lt(*self.numbers([left, right])[0])

    def contains(self, container: Value, wanted: Value) -> Term:
        if isinstance(container, str) and isinstance(wanted, str):
            return int(wanted in container)
        if (position := self.position_in_table(container, wanted)) is not None:
            return self.circuit.ne(position, self.length(container))
        return self.circuit.any_of(self.matches(container, wanted))

    def position_in_table(self, container: Value, wanted: Value) -> Term | None:
        """Where a list of words stands among many constant ones, or else their number. None for any other search."""
        if not isinstance(container, tuple) or len(container) <= FEW_ROWS or not isinstance(wanted, tuple):
            return None
        if not all(isinstance(item, str) or (isinstance(item, Symbol) and item.sort is Sort.WORD) for item in wanted):
            return None
        if id(container) not in self._tables:
            self._tables[id(container)] = container, self._table_of_words(container)
        table = self._tables[id(container)][1]
        if table is None or len(table.rows[0]) != len(wanted):
            return None
        return self.circuit.find_row([self.symbol(item).term for item in wanted], table)

    def _table_of_words(self, rows: tuple[Value, ...]) -> Rows | None:
        self.circuit.spend(len(rows))
        of_words = [row for row in rows if isinstance(row, tuple) and set(map(type, row)) == {str}]
        if len(of_words) < len(rows) or len(set(map(len, of_words))) > 1:
            return None
        return Rows([tuple(map(self.vocabulary.code, row)) for row in of_words])  # type: ignore[arg-type]

    def matches(self, container: Value, wanted: Value) -> list[Term]:
        """For each item, the condition that it is there and equals `wanted`."""
        return [self.circuit.all_of([present, self.equal(item, wanted)]) for present, item in self.entries(container)]

    def choose(self, condition: Term, then: Value, otherwise: Value) -> Value:
        circuit = self.circuit
        if not isinstance(condition, Node) or then is otherwise:
            return then if condition else otherwise
        if isinstance(then, tuple) and isinstance(otherwise, tuple) and len(then) == len(otherwise):
            circuit.spend(len(then))
            return tuple(self.choose(condition, a, b) for a, b in zip(then, otherwise, strict=True))
        if is_list(then) and is_list(otherwise):
            arms = ((condition, then), (circuit.negate(condition), otherwise))
            return list_of(
                [Entry(circuit.all_of([on, e.present]), e.value) for on, arm in arms for e in self.entries(arm)]
            )
        (a, b), sort, scale = self.unify([then, otherwise])
        return self.value(circuit.choose(condition, a, b), sort, scale)

    def packed(self, value: Value) -> Sequence[Entry]:
        """A list's entries with the absent ones squeezed out, so that the n-th entry is the n-th item."""
        entries = self.entries(value)
        if not isinstance(value, Sparse):
            return entries
        circuit = self.circuit
        circuit.spend(len(entries) ** 2)
        before: list[Term] = [0]
        for entry in entries:
            before.append(circuit.add([before[-1], entry.present]))
        result = []
        for position in range(len(entries)):
            item = entries[-1].value
            for source in reversed(range(position, len(entries) - 1)):
                here = circuit.all_of([entries[source].present, circuit.eq(before[source], position)])
                item = self.choose(here, entries[source].value, item)
            result.append(Entry(circuit.lt(position, before[-1]), item))
        return result
