"""The puzzle's half of a program: `VALUES`, a `must(…)` for each constraint, and `show`.

Constraints are written from their terms, so that each names just the variables that it has in the engine.
"""

import ast
import keyword
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from generator.language import _
from generator.rules import scalar
from generator.rules.constraints.program import ConstraintProgram, differing
from generator.rules.constraints.unrolling import Constraint, Plain
from generator.rules.python_source.helpers import comment, function
from generator.rules.python_source.wrapping import constant_lines
from generator.rules.spec import verbatim
from generator.rules.terms import is_op

WIDTH = 110
# What compiled terms may mention besides the variables.
OUR_NAMES = re.compile(r"abs|min|max|sum|inf|WORDS|[tv]\d+")
MUST = """\
CONSTRAINTS = {variable: [] for variable in VALUES}

def must(variables, test):
    for variable in variables:
        CONSTRAINTS[variable].append((variables, test))"""
TRUTHS_AS_WORDS = "assignment = {name: str(v).lower() if type(v) is bool else v for name, v in assignment.items()}"
ALL_DIFFERENT = """\
def all_different(*variables, done=set()):
    for pair in combinations(sorted(variables), 2):
        if pair not in done:
            done.add(pair)
            must(pair, lambda a, b: a != b)"""


def puzzle_source(program: ConstraintProgram) -> str:
    groups, writer = _whole_groups(program), _Writer(program)
    rules = [line for group in groups for line in _call("all_different", writer.names(group))]
    rules += writer.constraints({pair for group in groups for pair in combinations(sorted(group), 2)})
    tables = [line for name, table in writer.tables.items() for line in _constant(name, table)]
    blocks = [
        _values(program),
        MUST,
        ALL_DIFFERENT if groups else "",
        "\n".join(tables),
        "\n".join(rules),
        _show(program),
    ]
    return "\n\n".join(filter(None, blocks))


def _whole_groups(program: ConstraintProgram) -> list[list[int]]:
    pairs = {each.scope for each in program.constraints if differing(each)}
    return [each for each in program.unrolled.groups if len(each) > 1 and pairs >= {*combinations(sorted(each), 2)}]


def _constant(name: str, value: object) -> list[str]:
    return constant_lines(f"{name} = ", value, rows_apart=False)


def _call(name: str, arguments: tuple[str, ...]) -> list[str]:
    return constant_lines(name, arguments, rows_apart=False)


def _written(values: Sequence[Plain]) -> str:
    first, last = values[0], values[-1]
    if (
        type(first) is int
        and type(last) is int
        and len(values) > 3
        and list(values) == [*range(first, first + len(values))]
    ):
        return f"range({first}, {last + 1})"
    return repr([str(value) if isinstance(value, str) else value for value in values])


def _values(program: ConstraintProgram) -> str:
    lines = []
    for values, group in groupby(program.variables, lambda variable: variable.values):
        names = tuple(str(variable.name) for variable in group)
        if len(names) > 3:
            lines += constant_lines("**dict.fromkeys(", names, rows_apart=False, after=f", {_written(values)}),")
        else:
            lines += [f"{name!r}: {_written(values)}," for name in names]
    return "VALUES = {\n" + textwrap.indent("\n".join(lines), "    ") + "\n}"


def _show(program: ConstraintProgram) -> str:
    """Where the author's `show` calculates, the program lists the values instead."""
    spelled = [TRUTHS_AS_WORDS] if any(isinstance(each.values[0], bool) for each in program.variables) else []
    parts = [part for part in program.shown_parts if not isinstance(part, str)]
    if not program.rules.show or not all(is_op(symbol.term, "slot") for symbol, _scope, _blank in parts):
        listing = "', '.join(f'{name} = {assignment[name]}' for name in VALUES if name in assignment)"
        return function("show(assignment)", "", [*spelled, f"return {listing} or {_('nothing chosen')!r}"])
    form = " ".join("".join(verbatim(part) if isinstance(part, str) else "{}" for part in program.shown_parts).split())
    names = tuple(str(program.variables[scope[0]].name) for _symbol, scope, _blank in parts)
    blank = repr(program.rules.blank) if program.rules.blank else "name"
    body = [*_constant("names", names), f"return {form!r}.format(*(assignment.get(name, {blank}) for name in names))"]
    return function("show(assignment)", "", [*spelled, *body])


class _Writer(ast.NodeTransformer):
    """It also turns the slots of compiled terms into names, and the numbers of words into the words."""

    def __init__(self, program: ConstraintProgram) -> None:
        self.program, self.tables, self.parameters = program, dict[str, object](), list[str]()
        for number, variable in enumerate(program.variables):
            name = re.sub(r"\W+", "_", variable.name.rstrip("]"))
            name = name if name.isascii() and name[0].isalpha() else "x"
            while keyword.iskeyword(name) or OUR_NAMES.fullmatch(name) or name in self.parameters:
                name += f"_{number}"
            self.parameters.append(name)

    def names(self, variables: Sequence[int]) -> tuple[str, ...]:
        return tuple(str(self.program.variables[variable].name) for variable in variables)

    def constraints(self, covered: set[tuple[int, int]]) -> Iterator[str]:
        """The numbers that a kind rules out for one variable, as a Sudoku's givens do, share a line."""
        taken: dict[int, list[int]] = {}
        for constraint in self.program.constraints:
            match differing(constraint):
                case [_variable, int(value)] if not constraint.clue and not self._is_word(constraint.scope[0]):
                    taken.setdefault(constraint.scope[0], []).append(value)
                case sides if not sides or constraint.scope not in covered:
                    yield from self._must(constraint)
        for variable, values in sorted(taken.items()):
            yield f"must({[*self.names([variable])]}, lambda value: value not in {sorted(values)})"

    def _must(self, constraint: Constraint) -> Iterator[str]:
        source, tables = scalar.source_of(constraint.term, self.program.bounds)
        self.tables |= {name: table for name, table in tables.items() if name != "inf"}
        body = [ast.unparse(statement) for statement in self.visit(ast.parse(source)).body[0].body]
        parameters = ", ".join(self.parameters[variable] for variable in constraint.scope)
        opening, test = (
            f"must({[*self.names(constraint.scope)]},",
            f"lambda {parameters}: {body[-1].removeprefix('return ')})",
        )
        remark = f"  {comment(constraint.clue)}" if constraint.clue else ""
        if len(body) > 1:
            yield from [function(f"test({parameters})", "", body), f"{opening} test){remark}"]
        elif len(opening + test + remark) < WIDTH:
            yield f"{opening} {test}{remark}"
        else:
            yield from [opening + remark, f"     {test}"]

    def _is_word(self, variable: int | None) -> bool:
        return variable is not None and isinstance(self.program.variables[variable].values[0], str)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        sides = [node.left, *node.comparators]
        words = [self._as_word(side) for side in sides]
        has_variable = any(self._is_word(_slot(side)) for side in sides)
        if isinstance(node.ops[0], ast.Eq | ast.NotEq) and has_variable and words[0] and words[1]:
            return ast.Compare(words[0], node.ops, [words[1]])
        return self.generic_visit(node)

    def _as_word(self, node: ast.expr) -> ast.expr | None:
        if (slot := _slot(node)) is not None and self._is_word(slot):
            return ast.Name(self.parameters[slot])
        if isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value < len(self.program.words):
            return ast.Constant(str(self.program.words[node.value]))
        return None

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if (slot := _slot(node)) is None:
            return self.generic_visit(node)
        if not self._is_word(slot):
            return ast.Name(self.parameters[slot])
        self.tables["WORDS"] = tuple(map(str, self.program.words))
        return ast.Name(f"WORDS.index({self.parameters[slot]})")


def _slot(node: ast.expr) -> int | None:
    match node:
        case ast.Subscript(ast.Name("s"), ast.Constant(int(slot))):
            return slot
    return None
