"""A move's rule as Python: its loops, its test, its assignments, and the `yield` of the child."""

import ast
from collections.abc import Sequence

from generator.language import _
from generator.rules.parsing import ParsedMove
from generator.rules.program import Program
from generator.rules.python_source.assignments import Assignments, split_off_new_values
from generator.rules.python_source.expressions import Translator, method_call
from generator.rules.python_source.helpers import comment
from generator.rules.python_source.inference import shape_of
from generator.rules.python_source.names import Scope, names_in
from generator.rules.python_source.printing import bare, ready_made
from generator.rules.python_source.tables import Lookup, statements_of
from generator.rules.python_source.texts import sample, text
from generator.rules.python_source.value_shapes import DECIMAL, DIGIT, TRUTH, Shape, either
from generator.rules.python_source.wrapping import indented, statement
from generator.rules.syntax import Parsed

Loops = Sequence[ast.comprehension]


def expression(parsed: Parsed) -> ast.expr:
    assert isinstance(parsed.tree, ast.expr)
    return parsed.tree


def text_parts(parts: Sequence[str | Parsed]) -> list[str | ast.expr]:
    return [part if isinstance(part, str) else expression(part) for part in parts]


def number(node: ast.expr, scope: Scope, translator: Translator) -> ast.expr:
    """A cost or an estimate, which is never left as True or False."""
    value, shape = translator.value(node, scope), shape_of(node, scope)
    if not shape.may_be(either([TRUTH, DIGIT])):
        return value
    return ast.UnaryOp(ast.UAdd(), value) if shape.may_be(DECIMAL) else translator.call("int", value)


def packed(values: Sequence[ast.expr]) -> ast.expr:
    """A state is the tuple of its variables, or its only variable."""
    return values[0] if len(values) == 1 else ast.Tuple(list(values), ast.Load())


def unpacking(variables: Sequence[str], scope: Scope) -> str:
    return f"{', '.join(scope[name].code for name in variables)} = state"


class MoveWriter:
    """`stored` ends up with the shape of what the move leaves in each variable of the state."""

    def __init__(self, program: Program, translator: Translator, scope: Scope) -> None:
        self.program, self.translator, self.scope = program, translator, scope
        self.variables = list(program.unrolled.variables)
        self.lines: list[str] = []
        self.depth = 0
        self.stored: dict[str, Shape] = {}

    def write(self, move: ParsedMove, loops: Loops, conditions: Sequence[ast.expr]) -> None:
        tests = self._place_conditions(loops, conditions)
        self._test(tests[0])
        for loop, after in zip(loops, tests[1:], strict=True):
            self._loop(loop)
            self._test([*loop.ifs, *after])
        self._make_child(move)
        forbidden = " and why_forbidden(child) is None" if self.program.unrolled.bans else ""
        self._open_block([f"if child != state{forbidden}:"])
        cost = number(expression(move.cost), self.scope, self.translator) if move.cost else ast.Constant(1)
        self._add(self._statement("yield ", packed([self._name(move), ready_made("child"), cost])))

    def _statement(self, before: str, node: ast.expr, after: str = "") -> list[str]:
        return statement(before, node, self.depth + 1, after)

    def _add(self, lines: Sequence[str]) -> None:
        self.lines += indented(lines, self.depth)

    def _open_block(self, lines: Sequence[str]) -> None:
        self._add(lines)
        self.depth += 1

    def _place_conditions(self, loops: Loops, conditions: Sequence[ast.expr]) -> list[list[ast.expr]]:
        """The conditions to test before any loop and inside each. One that cannot fail goes as far out as it can."""
        tests: list[list[ast.expr]] = [[] for _level in range(len(loops) + 1)]
        level_of = {name: level for level, loop in enumerate(loops, 1) for name in names_in(loop.target)}
        level = 0
        for condition in conditions:
            if self._cannot_fail(condition, {name: loops[at - 1] for name, at in level_of.items()}):
                level = max([level, *(level_of.get(name, 0) for name in names_in(condition))])
            else:
                level = len(loops)
            tests[level].append(condition)
        return tests

    def _cannot_fail(self, node: ast.expr, loop_of: dict[str, ast.comprehension]) -> bool:
        match node:
            case ast.Constant():
                return True
            case ast.Name(name):
                return name not in self.program.unrolled.parsed.definitions
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                return self._cannot_fail(left, loop_of) and self._cannot_fail(right, loop_of)
            case ast.Subscript(ast.Name(name), ast.Name(index)) if index in loop_of:
                match loop_of[index].iter, self.program.unrolled.variables.get(name):
                    case ast.Call(ast.Name("range"), [ast.Constant(int(stop))]), tuple(items):
                        return stop <= len(items)
        return False

    def _loop(self, loop: ast.comprehension) -> None:
        outer, self.scope = self.scope, self.translator.enter_loop(loop, self.scope)
        target = bare(self.translator.target(loop.target, self.scope))
        match loop.iter:
            case ast.List([only]):  # how rules give a name to a value
                self._add(self._statement(f"{target} = ", self.translator.value(only, outer)))
            case Lookup(table=table, key=key):
                rows = method_call(ready_made(table), "get", self.translator.value(key, outer), ast.Tuple([]))
                self._open_block(self._statement(f"for {target} in ", rows, ":"))
            case items:
                self._open_block(self._statement(f"for {target} in ", self.translator.iterable(items, outer), ":"))

    def _test(self, conditions: Sequence[ast.expr]) -> None:
        if tests := [self.translator.value(condition, self.scope) for condition in conditions]:
            self._open_block(self._statement("if ", ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0], ":"))

    def _make_child(self, move: ParsedMove) -> None:
        statements, values = split_off_new_values(statements_of(move), self.variables)
        assignments = Assignments(self.translator, self.scope, self.variables, self.depth + 1)
        for written in statements:
            assignments.write(written)
        self._add(assignments.lines)
        after = assignments.scope
        new = {name: values.get(name, ready_made(name)) for name in self.variables}
        self.stored = {name: shape_of(value, after) for name, value in new.items()}
        self._add(self._statement("child = ", packed([self.translator.value(value, after) for value in new.values()])))
        if not values:
            self._add([unpacking(self.variables, self.scope) + "  " + comment(_("Take the move back."))])
        self.scope = after | {name: self.scope[name] for name in self.variables}

    def _name(self, move: ParsedMove) -> ast.expr:
        name = text(text_parts(move.name), self.scope, self.translator)
        samples = (sample(each.name, self.program) for each in self.program.moves if each.rule is move.rule)
        return name if all(shown == shown.strip() for shown in samples) else method_call(name, "strip")
