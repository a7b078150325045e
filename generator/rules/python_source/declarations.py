"""What `let`, `state` and `define` become: the scope of every other expression, and the program's data."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy

from generator.language import _
from generator.rules import syntax
from generator.rules.evaluator import Definition
from generator.rules.parsing import BUILT_IN, identifier
from generator.rules.program import Program
from generator.rules.python_source.expressions import Translator
from generator.rules.python_source.helpers import comment
from generator.rules.python_source.inference import shape_of
from generator.rules.python_source.moves import packed
from generator.rules.python_source.names import Binding, Namer, names_in, varies
from generator.rules.python_source.printing import code, ready_made
from generator.rules.python_source.tables import INDEXED_ROWS, Tables, trees_of
from generator.rules.python_source.value_shapes import DECIMAL, DIGIT, TRUTH, WHOLE, WORD, Shape, either, shape_of_value
from generator.rules.python_source.wrapping import constant_lines, statement
from generator.rules.spec import Formula
from generator.rules.syntax import Parsed
from generator.rules.values import Sort, Value

# Past this, tables are set several rows to a line.
LINES_WITH_ROWS_APART = 24
LOOKUPS = {"set": "set({})", "positions": "{{item: at for at, item in reversed(tuple(enumerate({})))}}"}
OF_SORT = {Sort.TRUTH: TRUTH, Sort.NUMBER: WHOLE, Sort.WORD: WORD, Sort.MIXED: either([WHOLE, WORD])}


class Declarations:
    def __init__(self, program: Program) -> None:
        self.program, self.unrolled = program, program.unrolled
        parsed = self.unrolled.parsed
        self.definitions = {name: each.tree for name, each in parsed.definitions.items()}
        self.constants = [name for name in self.unrolled.constants if name not in BUILT_IN]
        self.formulas = {
            identifier(name): syntax.expression(value.source, self.unrolled.place).tree
            for name, value in self.unrolled.rules.let.items()
            if isinstance(value, Formula)
        }
        mentions = Counter(name for tree in self._trees() for name in names_in(tree))
        self.namer = Namer({*mentions, *self.constants, *self.unrolled.variables, *self.definitions}, self.constants)
        self.translator = Translator(self.namer, self._long_lists())
        self.tables = Tables(self.unrolled, self.namer, mentions)
        self.headings = [self.tables.heading(move) for move in parsed.moves]
        self.lazy = {name for name in self.definitions if self._can_fail(name)}
        self.wanted = {table for table, _column in self.tables.indexes.values()}
        if self.tables.indexes:
            self.translator.used.add("group_rows")
        self.leaves = {name: OF_SORT[self.unrolled.sorts.get(name, Sort.NUMBER)] for name in self.unrolled.variables}
        self.scope = {
            "true": Binding("True", TRUTH),
            "false": Binding("False", TRUTH),
            "inf": Binding("Decimal('Infinity')", DECIMAL, declared=True),
        }
        self._declare_constants()
        self._declare_state()

    def copy(self) -> "Declarations":
        """Whatever is translated with it leaves this one as it is."""
        other = copy(self)
        other.translator, other.wanted = self.translator.copy(), set(self.wanted)
        other.namer = other.translator.namer
        return other

    def _long_lists(self) -> set[str]:
        """Those that can be given lookups. A formula is worked out before the lookups are, so none that it reads."""
        in_formulas = {name for tree in self.formulas.values() for name in names_in(tree)}
        constants = self.unrolled.constants.items()
        return {
            name for name, value in constants if isinstance(value, tuple) and len(value) > INDEXED_ROWS
        } - in_formulas

    def _trees(self) -> Iterator[ast.AST]:
        parsed = self.unrolled.parsed
        yield from (*self.formulas.values(), *self.definitions.values())
        for part in (parsed.goal, *parsed.bans.values(), *parsed.heuristics.values(), *parsed.show):
            if isinstance(part, Parsed):
                yield part.tree
        for move in parsed.moves:
            yield from trees_of(move)

    def _can_fail(self, name: str) -> bool:
        """Such a definition is worked out only where it is used, since a condition may be guarding it."""
        definition = self.unrolled.scope[name]
        assert isinstance(definition, Definition)
        if definition.faults is None:
            return True
        # What is known of reachable states does not hold for the children that `forbid` tests.
        return bool(definition.faults if self.unrolled.bans else self.program.possible(definition.faults))

    def _value_of(self, constant: str) -> Value:
        return self.tables.narrowed.get(constant, self.unrolled.constants[constant])

    def _declare_constants(self) -> None:
        for name in self.constants:
            if name in self.tables.narrowed:
                self.formulas.pop(name, None)
            formula = self.formulas.get(name)
            shape = shape_of(formula, self.scope) if formula else shape_of_value(self._value_of(name))
            self.scope[name] = Binding(self.namer.spelling(name), shape, declared=True)

    def _declare_state(self) -> None:
        for name, value in self.unrolled.variables.items():
            shape = shape_of_value(value, self.leaves[name])
            self.scope[name] = Binding(self.namer.spelling(name), shape, varies=True, declared=True)
        for name, tree in self.definitions.items():
            spelled = self.namer.spelling(name) + ("(state)" if name in self.lazy else "")
            self.scope[name] = Binding(spelled, shape_of(tree, self.scope), varies(tree, self.scope), declared=True)

    def widen(self, stored: Mapping[str, Shape]) -> bool:
        """Note the variables in which Python will hold a truth or a decimal for the engine's whole number."""
        before = dict(self.leaves)
        for name, shape in stored.items():
            if self.leaves[name].may_be(WHOLE):
                leaf = shape.leaf.with_digits(always=True)
                self.leaves[name] = either([self.leaves[name], *filter(leaf.may_be, (DIGIT, DECIMAL))])
        if self.leaves == before:
            return False
        self._declare_state()
        return True

    def take_needs(self) -> set[str]:
        """The declared names that have been translated since the last call."""
        needs, self.translator.declared = self.translator.declared, set()
        self.wanted |= needs
        if "inf" in needs:
            self.translator.used.add("Decimal")
        if needs & self.lazy:
            self.translator.used.add("lru_cache")
        return needs

    def definitions_for(self, needs: set[str]) -> dict[str, tuple[ast.expr, set[str]]]:
        """The Python of the definitions that these names rest on, in order, each with the names that it reads."""
        found = {}
        for name, tree in reversed(self.definitions.items()):
            if name in needs:
                found[name] = self.translator.value(tree, self.scope), self.take_needs()
                needs = needs | found[name][1]
        return dict(reversed(found.items()))

    def parameters(self, needs: set[str]) -> list[str]:
        """What a function must be given, to read these names."""
        changing = [name for name in (*self.unrolled.variables, *self.definitions) if name in needs]
        return list(dict.fromkeys("state" if name in self.lazy else self.scope[name].code for name in changing))

    def data(self) -> list[str]:
        """A paragraph for the constants that have been used, if any, and one for the start."""
        formulas = {}
        for name, tree in reversed(self.formulas.items()):
            if name in self.wanted:
                formulas[name] = self.translator.value(tree, self.scope)
                self.take_needs()
        constants = self._constant_lines(formulas, rows_apart=True)
        if len(constants) > LINES_WITH_ROWS_APART:
            constants = self._constant_lines(formulas, rows_apart=False)
        names = code(packed([ready_made(self.scope[name].code) for name in self.unrolled.variables]))
        values = tuple(self.program.variables_in(self.program.start).values())
        start = [
            comment(_("Each state holds: %(names)s", names=names)),
            *constant_lines("START = ", values[0] if len(values) == 1 else values, rows_apart=True),
        ]
        return ["\n".join(paragraph) for paragraph in (constants, start) if paragraph]

    def _constant_lines(self, formulas: Mapping[str, ast.expr], rows_apart: bool) -> list[str]:
        lines = []
        for name in self.constants:
            before = f"{self.scope[name].code} = "
            if name in formulas:
                lines += statement(before, formulas[name], 0)
            elif name in self.wanted:
                lines += constant_lines(before, self.translator.exact(self._value_of(name)), rows_apart)
        return lines

    def index_lines(self) -> list[str]:
        indexes = self.tables.indexes.items()
        lines = [f"{name} = group_rows({self.scope[table].code}, {column})" for name, (table, column) in indexes]
        lookups = self.translator.lookups.items()
        return lines + [f"{name} = {LOOKUPS[sort].format(self.scope[items].code)}" for (sort, items), name in lookups]
