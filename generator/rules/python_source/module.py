"""The puzzle's half of a program: its constants, `START`, `is_goal`, `successors`, `estimate` and `show`.

It is written from the rules as the author gave them, and not from their unrolled terms, so that loops stay loops.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from generator.language import _
from generator.rules.program import Program
from generator.rules.python_source import helpers
from generator.rules.python_source.declarations import Declarations
from generator.rules.python_source.expressions import Translator
from generator.rules.python_source.helpers import comment
from generator.rules.python_source.inference import shape_of
from generator.rules.python_source.moves import MoveWriter, expression, number, text_parts, unpacking
from generator.rules.python_source.printing import ready_made
from generator.rules.python_source.texts import is_tidy, names_can_repeat, sample, text_statement
from generator.rules.python_source.value_shapes import TRUTH
from generator.rules.python_source.wrapping import statement
from generator.rules.spec import ComputedHeuristic

# Decimals round to 28 digits unless told otherwise.
LEAST_PRECISION = 1000


class Function(NamedTuple):
    """A function of the state. `needs` has the variables and definitions that its body reads."""

    name: str
    summary: str
    body: list[str]
    needs: set[str]
    decorator: str = ""
    reads_state: bool = False  # as a whole, and not only its variables


class PuzzleModule:
    """Standard-library Python, for 3.9 and later. Its comments are in the current language.

    The moves and the goal are translated once, for all of a puzzle's runs.
    """

    def __init__(self, program: Program) -> None:
        self.program, self.parsed = program, program.unrolled.parsed
        self.declared = Declarations(program)
        self.variables = list(program.unrolled.variables)
        moves = self._successors()  # first, because it finds out what the state can hold
        self._shared = [self._is_goal(), *self._why_forbidden(), *moves]

    @property
    def translator(self) -> Translator:
        return self.declared.translator

    def source(self, heuristic: str | None, with_estimate: bool) -> str:
        """What one run's estimate needs must not turn up in another's program, so each is finished on a copy."""
        own = copy(self)
        own.declared = self.declared.copy()
        return own._finished(heuristic, with_estimate)

    def _finished(self, heuristic: str | None, with_estimate: bool) -> str:
        functions = [function._replace(needs=set(function.needs)) for function in self._shared]
        if with_estimate:
            functions.append(self._estimate(heuristic))
        functions.append(self._show())
        written = self._with_definitions(functions)
        data = "\n\n".join(self.declared.data())
        used = self.translator.used
        used.update(*(names for helper, names in helpers.HELPERS.items() if helper in used))
        opening = self._opening()
        blocks = [*helpers.helper_functions(used), *written]
        indexes = self.declared.index_lines()
        if indexes:
            blocks.insert(len(blocks) - len(written), "\n".join(indexes))
        if computed := self._computed(heuristic):
            blocks.insert(0, computed.source())
        return "\n\n".join([*opening, data, *blocks]) + "\n"

    def _opening(self) -> list[str]:
        used, settings = self.translator.used, []
        if "Decimal" in used:
            used.update(["DefaultContext", "getcontext"])
            precision = max(LEAST_PRECISION, 4 * self.program.unrolled.digits)
            remark = comment(_("Keep decimals exact."))
            settings.append(f"getcontext().prec = DefaultContext.prec = {precision}  {remark}")
        imports = helpers.import_lines(used)
        return ["\n".join(imports), *settings] if imports else []

    def _function(self, name: str, summary: str, body: list[str]) -> Function:
        """Call this as soon as the body has been translated."""
        return Function(name, summary, body, self.declared.take_needs())

    def _is_goal(self) -> Function:
        goal, scope = expression(self.parsed.goal), self.declared.scope
        test = self.translator.value(goal, scope)
        if not shape_of(goal, scope).is_only(TRUTH):
            test = self.translator.call("bool", test)
        return self._function("is_goal", "", statement("return ", test, 1))

    def _why_forbidden(self) -> Iterator[Function]:
        body = []
        for reason, ban in self.parsed.bans.items():
            body += statement("if ", self.translator.value(ban.tree, self.declared.scope), 1, ":")
            body.append(f"    return {str(reason)!r}")
        if body:
            yield self._function("why_forbidden", _("The rule that a state breaks, if any."), [*body, "return None"])

    def _successors(self) -> list[Function]:
        body = self._moves()
        summary = _("Each legal move, in order: its name, the state that it leads to, and its cost.")
        moves = self._function("successors", summary, body)._replace(reads_state=True)
        moves.needs.update(self.variables)
        if not names_can_repeat(self.program):
            return [moves]
        self.translator.used.add("Counter")
        numbering = _("The legal moves, numbered where two have the same name.")
        return [
            moves._replace(name="legal_moves"),
            self._function("successors", numbering, helpers.NUMBERED_MOVES.splitlines()),
        ]

    def _moves(self) -> list[str]:
        """Written again whenever a move turns out to store a sort of value that the state was not known to hold."""
        while True:
            lines: list[str] = []
            widened = False
            for move, heading in zip(self.parsed.moves, self.declared.headings, strict=True):
                writer = MoveWriter(self.program, self.translator, self.declared.scope)
                writer.write(move, *heading)
                lines += ["", *writer.lines]
                widened |= self.declared.widen(writer.stored)
            if not widened:
                return lines[1:] or ["yield from ()"]

    def _computed(self, heuristic: str | None) -> ComputedHeuristic | None:
        if heuristic is None or heuristic in self.parsed.heuristics:
            return None
        return self.program.unrolled.rules.computed_heuristics[heuristic]

    def _estimate(self, heuristic: str | None) -> Function:
        value: ast.expr = ast.Constant(0)
        if computed := self._computed(heuristic):
            value = self.translator.value(ast.Name(computed.variable), self.declared.scope)
            value = ast.Call(ast.Name(str(heuristic)), [value], [])
        elif heuristic is not None:
            value = number(expression(self.parsed.heuristics[heuristic]), self.declared.scope, self.translator)
        return self._function("estimate", _("A guess at the cost still to come."), statement("return ", value, 1))

    def _show(self) -> Function:
        parts, scope = self._shown_parts(), self.declared.scope
        if is_tidy(sample(self.program.unrolled.show, self.program)):
            return self._function("show", "", text_statement("return ", parts, scope, self.translator))
        name = self.declared.namer.fresh("text")
        lines = text_statement(f"{name} = ", parts, scope, self.translator)
        return self._function("show", "", [*lines, f"return ' '.join({name}.split())"])

    def _shown_parts(self) -> list[str | ast.expr]:
        if self.program.unrolled.rules.show:
            return text_parts(self.parsed.show)
        if len(self.variables) == 1:
            return [ready_made(self.variables[0])]
        parts: list[str | ast.expr] = []
        for name in self.variables:
            parts += [f", {name}: " if parts else f"{name}: ", ready_made(name)]
        return parts

    def _with_definitions(self, functions: list[Function]) -> list[str]:
        """A definition is a line at the top of the function that needs it. If several do, that line calls another."""
        declared = self.declared
        definitions = declared.definitions_for({name for each in functions for name in each.needs})
        lazy = [
            Function(
                declared.namer.spelling(name), "", statement("return ", value, 1), needs, "@lru_cache(maxsize=1)\n"
            )
            for name, (value, needs) in definitions.items()
            if name in declared.lazy
        ]
        functions = [*lazy, *functions]
        for function in functions:
            for name, (_value, needs) in reversed(definitions.items()):
                if name in function.needs and name not in declared.lazy:
                    function.needs.update(needs)
        users = Counter(name for function in functions for name in function.needs)
        shared, lines = [], {}
        for name, (value, needs) in definitions.items():
            if name in declared.lazy:
                continue
            if users[name] > 1:
                heading = f"{declared.namer.fresh(f'find_{name}')}({', '.join(declared.parameters(needs))})"
                shared.append(helpers.function(heading, "", statement("return ", value, 1)))
                value = ready_made(heading)
            lines[name] = statement(f"{declared.scope[name].code} = ", value, 1)
        return [*shared, *(self._written(function, lines) for function in functions)]

    def _written(self, function: Function, definitions: dict[str, list[str]]) -> str:
        parameter, opening = "state", []
        if function.needs.intersection(self.variables):
            if len(self.variables) == 1 and not function.reads_state and not function.needs & self.declared.lazy:
                parameter = self.declared.scope[self.variables[0]].code
            else:
                opening.append(unpacking(self.variables, self.declared.scope))
        opening += [line for name, lines in definitions.items() if name in function.needs for line in lines]
        if "" in function.body:
            opening.append("")
        written = helpers.function(f"{function.name}({parameter})", function.summary, opening + function.body)
        return function.decorator + written
