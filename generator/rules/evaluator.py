"""Runs checked syntax trees on symbolic values. Constants fold away, and what remains is terms."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from generator.diagnostics import Place
from generator.rules import indexing
from generator.rules.algebra import Algebra, Vocabulary
from generator.rules.comparisons import Comparisons
from generator.rules.functions import Functions
from generator.rules.syntax import Parsed
from generator.rules.terms import Circuit, Mistake, Node, Term, bits, check_size
from generator.rules.values import Entry, Sort, Sparse, Unreachable, Value, list_of

T = TypeVar("T")
ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "div", ast.Mod: "mod"}


class Fault(NamedTuple):
    """An error that occurs in the states that meet `condition`. `detail` fills the `{}` of the message."""

    condition: Term
    message: str
    detail: Term
    help: str
    place: Place


class Definition(Struct):
    """A `define` entry, worked out when first used."""

    parsed: Parsed
    scope: "Scope"
    value: "Value | None" = None
    faults: list[Fault] | None = None

    def unworked_chain(self) -> list["Definition"]:
        """This and those that it rests on, in the order written, so that a long chain needs no deep recursion."""
        chain, wanted = list[Definition](), set[str]()
        for name, each in reversed(list(self.scope.items())):
            if isinstance(each, Definition) and each.faults is None and (each is self or name in wanted):
                chain.append(each)
                wanted.update(each.parsed.names)
        return chain[::-1]


Scope = Mapping[str, "Value | Definition"]


class Evaluator:
    parsed: Parsed
    node: ast.AST

    def __init__(self, circuit: Circuit, vocabulary: Vocabulary) -> None:
        self.circuit = circuit
        self.algebra = Algebra(circuit, vocabulary, self._fail)
        self.functions = Functions(self.algebra)
        self.path: list[Term] = []  # the conditions under which the current expression is reached
        self.faults: list[Fault] = []
        self.comparisons = Comparisons()
        self.rules: dict[type, Callable[[Any, Scope], Value]] = {
            ast.Constant: self._constant,
            ast.Name: self._name,
            ast.List: self._list,
            ast.Tuple: self._list,
            ast.BinOp: self._binary,
            ast.UnaryOp: self._unary,
            ast.BoolOp: self._boolean,
            ast.Compare: self._compare,
            ast.IfExp: self._conditional,
            ast.Subscript: self._subscript,
            ast.Call: self._call,
            ast.ListComp: self._comprehension,
            ast.GeneratorExp: self._comprehension,
        }

    def run(self, parsed: Parsed, action: Callable[[Any], T]) -> T:
        """Apply an action to a parsed tree, and give any mistake its place."""
        self.parsed, self.node = parsed, parsed.tree
        try:
            return action(parsed.tree)
        except Mistake as mistake:
            raise self.parsed.error(self.node, mistake.message, mistake.help) from None

    def take_faults(self) -> list[Fault]:
        faults, self.faults = self.faults, []
        return faults

    def under(self, condition: Term, action: Callable[[], T]) -> T | None:
        """Evaluate what a condition guards. None: it is never reached, or is sure to fail if it is."""
        if condition == 0:
            return None
        depth = len(self.path)
        self.path.append(condition)
        try:
            return action()
        except Unreachable:
            return None
        finally:
            del self.path[depth:]

    def _fail(self, condition: Term, message: str, detail: Term, help: str) -> None:
        if condition != 0:
            reached = self.circuit.all_of([*self.path, condition])
            self.faults.append(Fault(reached, message, detail, help, self.parsed.place(self.node)))
        if condition == 1:
            raise Unreachable

    def value(self, node: ast.AST, scope: Scope) -> Value:
        self.circuit.spend(2)
        if (rule := self.rules.get(type(node))) is None:
            self.node = node
            raise Mistake("a slice stands alone in its brackets", "write `grid[i][a:b]`")
        return rule(node, scope)

    def test(self, node: ast.AST, scope: Scope) -> Term:
        """An expression as a condition."""
        if isinstance(node, ast.BoolOp):
            return self._chain(isinstance(node.op, ast.And), (self.test(each, scope) for each in node.values))
        return self.algebra.truth(self.value(node, scope))

    def _chain(self, conjunction: bool, conditions: Iterable[Term]) -> Term:
        """`and` or `or` over conditions that are evaluated one by one, each guarded by those before it."""
        passed: list[Term] = []

        def go() -> None:
            for condition in conditions:
                passed.append(condition)
                if isinstance(condition, Node):
                    self.path.append(condition if conjunction else self.circuit.negate(condition))
                elif condition != conjunction:
                    return

        self.under(1, go)
        return self.circuit.all_of(passed) if conjunction else self.circuit.any_of(passed)

    def _constant(self, node: ast.Constant, scope: Scope) -> Value:
        if isinstance(node.value, float):
            return Fraction(repr(node.value))
        assert isinstance(node.value, int | str)
        if isinstance(node.value, int):
            self.node = node
            check_size(bits(node.value))
        return node.value

    def _name(self, node: ast.Name, scope: Scope) -> Value:
        if (found := scope.get(node.id)) is None:
            self.node = node
            raise Mistake(f"`{node.id}` has no value yet", "give it one before this is worked out")
        return self._defined(found) if isinstance(found, Definition) else found

    def _defined(self, definition: Definition) -> Value:
        if definition.faults is None:
            outer = self.parsed, self.path, self.faults
            for each in definition.unworked_chain():
                self.parsed, self.path, self.faults = each.parsed, [], []
                each.value = self.under(1, partial(self.value, each.parsed.tree, each.scope))
                each.faults = self.faults
            self.parsed, self.path, self.faults = outer
        for fault in definition.faults or ():
            self.faults.append(fault._replace(condition=self.circuit.all_of([*self.path, fault.condition])))
        if definition.value is None:
            raise Unreachable
        return definition.value

    def _list(self, node: ast.List | ast.Tuple, scope: Scope) -> Value:
        return tuple([self.value(item, scope) for item in node.elts])

    def _binary(self, node: ast.BinOp, scope: Scope) -> Value:
        left, right = self.value(node.left, scope), self.value(node.right, scope)
        self.node = node
        self.circuit.spend(4)
        return self.algebra.arithmetic(ARITHMETIC[type(node.op)], left, right)

    def _unary(self, node: ast.UnaryOp, scope: Scope) -> Value:
        if isinstance(node.op, ast.Not):
            return self.algebra.value(self.circuit.negate(self.test(node.operand, scope)), Sort.TRUTH)
        operand = self.value(node.operand, scope)
        self.node = node
        return self.algebra.arithmetic("sub" if isinstance(node.op, ast.USub) else "add", 0, operand)

    def _boolean(self, node: ast.BoolOp, scope: Scope, first: int = 0) -> Value:
        """As in Python, the value of `a or b` is one of the two."""
        algebra, circuit, conjunction = self.algebra, self.circuit, isinstance(node.op, ast.And)
        left = self.value(node.values[first], scope)
        if first + 1 == len(node.values):
            return left
        truth = algebra.truth(left)
        goes_on = truth if conjunction else circuit.negate(truth)
        right = self.under(goes_on, lambda: self._boolean(node, scope, first + 1))
        if right is None or goes_on == 1:
            return left if right is None else right
        self.node = node
        if algebra.symbol(left).sort is algebra.symbol(right).sort is Sort.TRUTH:
            join = circuit.all_of if conjunction else circuit.any_of
            return algebra.value(join([truth, algebra.truth(right)]), Sort.TRUTH)
        return algebra.choose(goes_on, right, left)

    def _compare(self, node: ast.Compare, scope: Scope) -> Value:
        def links() -> Iterator[Term]:
            algebra = self.algebra
            left = self.value(node.left, scope)
            for op, operand in zip(node.ops, node.comparators, strict=True):
                right = self.value(operand, scope)
                self.node = node
                if isinstance(op, ast.Eq | ast.NotEq):
                    holds = algebra.equal(left, right)
                    self.comparisons.note(self.parsed, node, left, [right])
                elif isinstance(op, ast.In | ast.NotIn):
                    holds = algebra.contains(right, left)
                    self._note_search(node, right, left)
                else:
                    holds = algebra.less(left, right) if isinstance(op, ast.Lt | ast.GtE) else algebra.less(right, left)
                yield self.circuit.negate(holds) if isinstance(op, ast.NotEq | ast.NotIn | ast.GtE | ast.LtE) else holds
                left = right

        self.circuit.spend(6)
        return self.algebra.value(self._chain(True, links()), Sort.TRUTH)

    def _note_search(self, node: ast.AST, container: Value, wanted: Value) -> None:
        if isinstance(container, Sparse):
            container = tuple(entry.value for entry in container.entries)
        if isinstance(container, tuple | str):
            self.comparisons.note(self.parsed, node, wanted, container)

    def _conditional(self, node: ast.IfExp, scope: Scope) -> Value:
        condition = self.test(node.test, scope)
        then = self.under(condition, lambda: self.value(node.body, scope))
        otherwise = self.under(self.circuit.negate(condition), lambda: self.value(node.orelse, scope))
        self.node = node
        if then is not None:
            return then if otherwise is None else self.algebra.choose(condition, then, otherwise)
        if otherwise is None:
            raise Unreachable
        return otherwise

    def _subscript(self, node: ast.Subscript, scope: Scope) -> Value:
        base, steps = split_subscripts(node)
        container = self.value(base, scope)
        indexes: list[Term] = []
        for step in steps:
            index = self._index(step, scope)
            self.node = node
            if isinstance(index, slice):
                container = indexing.read(self.algebra, container, indexes)
                items = container if isinstance(container, str) else self.algebra.items(container)
                container, indexes = items[index], []
            elif not indexes and type(container) is tuple and type(index) is int and 0 <= index < len(container):
                container = container[index]
            else:
                indexes.append(index)
        return indexing.read(self.algebra, container, indexes) if indexes else container

    def _index(self, node: ast.expr, scope: Scope) -> Term | slice:
        if not isinstance(node, ast.Slice):
            index = self.value(node, scope)
            self.node = node
            return self.algebra.whole(index)
        parts = [self.value(part, scope) if part else None for part in (node.lower, node.upper, node.step)]
        self.node = node
        lower, upper, step = (None if p is None else self.algebra.constant(p, "the bounds of a slice") for p in parts)
        if step == 0:
            raise Mistake("the step of a slice cannot be 0", "use 1, or -1 to reverse")
        for bound, written in ((lower, node.lower), (upper, node.upper)):
            # `row[:-1]` is meant; `row[i - 1:]` that wraps round is a slip.
            if bound and not isinstance(written, ast.UnaryOp):
                self._fail(int(bound < 0), "the bound {} of this slice is negative", bound, "use `max(0, …)`")
        return slice(lower, upper, step)

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        assert isinstance(node.func, ast.Name)
        if node.func.id in ("all", "any"):
            return self._quantifier(node, node.func.id == "all", scope)
        function = getattr(self.functions, node.func.id)
        arguments = [self.value(argument, scope) for argument in node.args]
        keywords = {str(keyword.arg): self.value(keyword.value, scope) for keyword in node.keywords}
        self.node = node
        self.circuit.spend(10)
        if node.func.id == "count" and len(arguments) == 2:
            self._note_search(node, *arguments)
        try:
            return function(*arguments, **keywords)  # type: ignore[no-any-return]
        except TypeError:
            try:
                inspect.signature(function).bind(*arguments, **keywords)
            except TypeError as misfit:
                raise Mistake(f"`{node.func.id}`: {misfit}", "call it as in Python; there is no `key`") from None
            raise

    def _quantifier(self, node: ast.Call, every: bool, scope: Scope) -> Value:
        self.node = node
        if len(node.args) != 1 or node.keywords:
            raise Mistake("`all` and `any` take one list", "write `any([a, b])`, or `a or b`")
        argument, circuit = node.args[0], self.circuit

        def verdict(present: Term, holds: Term | None) -> Term:
            if every:
                return circuit.any_of([circuit.negate(present), holds or 0])
            return circuit.all_of([present, holds or 0])

        def conditions() -> Iterator[Term]:
            if isinstance(argument, ast.GeneratorExp):
                for present, inner in self.bindings(argument.generators, scope):
                    yield verdict(present, self.under(present, lambda: self.test(argument.elt, inner)))  # noqa: B023
            else:
                for present, item in self.algebra.entries(self.value(argument, scope)):
                    yield verdict(present, self.algebra.truth(item))

        return self.algebra.value(self._chain(every, conditions()), Sort.TRUTH)

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, scope: Scope) -> Value:
        entries = []
        for present, inner in self.bindings(node.generators, scope):
            if (item := self.under(present, lambda: self.value(node.elt, inner))) is not None:  # noqa: B023
                entries.append(Entry(present, item))
            elif present == 1:
                raise Unreachable
        return list_of(entries)

    def bindings(
        self, loops: Sequence[ast.comprehension], scope: Scope, reached: Term = 1
    ) -> Iterator[tuple[Term, Scope]]:
        """The scope of each turn of nested `for` clauses, with the condition on which that turn takes place."""
        loop, circuit = loops[0], self.circuit
        source = (
            self.value(loop.iter, scope) if reached == 1 else self.under(reached, lambda: self.value(loop.iter, scope))
        )
        self.node = loop.iter
        for present, item in self.algebra.entries(() if source is None else source):
            circuit.spend(4 + len(scope) // 50)
            inner = dict(scope)
            self.assign(loop.target, item, inner)
            if reached != 1:
                present = circuit.all_of([reached, present])
            for test in loop.ifs:
                present = circuit.all_of([present, self.under(present, lambda: self.test(test, inner)) or 0])  # noqa: B023
            if present != 0:
                yield from self.bindings(loops[1:], inner, present) if loops[1:] else [(present, inner)]

    def execute(self, module: ast.Module, scope: dict[str, "Value | Definition"], check: "Check") -> None:
        for statement in module.body:
            if isinstance(statement, ast.AugAssign):
                old, change = self.value(statement.target, scope), self.value(statement.value, scope)
                self.node = statement
                value = self.algebra.arithmetic(ARITHMETIC[type(statement.op)], old, change)
                self.assign(statement.target, value, scope, check)
            else:
                assert isinstance(statement, ast.Assign)
                value = self.value(statement.value, scope)
                for target in statement.targets:
                    self.assign(target, value, scope, check)

    def assign(
        self, target: ast.expr, value: Value, scope: dict[str, "Value | Definition"], check: "Check | None" = None
    ) -> None:
        self.node = target
        if isinstance(target, ast.Tuple | ast.List):
            items = self.algebra.items(value)
            if len(items) != len(target.elts):
                raise Mistake(f"{len(target.elts)} names are given {len(items)} values", "give each name one value")
            for part, item in zip(target.elts, items, strict=True):
                self.assign(part, item, scope, check)
            return
        base, steps = split_subscripts(target)
        if not isinstance(base, ast.Name):
            raise Mistake("only a name, or an item of one, can be assigned", "write `name = …` or `name[i] = …`")
        if steps:
            container, indexes = self._name(base, scope), [self._index(step, scope) for step in steps]
            self.node = target
            value = indexing.write(self.algebra, container, indexes, value)
        if check:
            check(base.id, value)
        scope[base.id] = value


# Raises a Mistake if the name may not take the value.
Check = Callable[[str, Value], None]


def split_subscripts(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    steps: list[ast.expr] = []
    while isinstance(node, ast.Subscript):
        steps.insert(0, node.slice)
        node = node.value
    return node, steps
