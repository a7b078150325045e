"""Expressions of the rule language as Python. Every list becomes a tuple, which can be hashed and safely shared."""

import ast
from collections.abc import Container, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from generator.rules.evaluator import split_subscripts
from generator.rules.python_source.inference import loop_names, shape_of
from generator.rules.python_source.names import Namer, Scope, varies
from generator.rules.python_source.printing import ready_made
from generator.rules.python_source.value_shapes import DECIMAL, LIST, WORD
from generator.rules.values import fraction_text

# In Python these give something to loop over that is not a tuple.
ITERATORS = ("range", "zip", "enumerate", "product", "permutations", "combinations", "sorted", "reversed")
TAKE_LISTS = ("zip", "product")
TAKE_ONE_LIST = ("sum", "all", "any", "enumerate", "permutations", "combinations", "sorted")
DECIMAL_DIVISION = {ast.FloorDiv: "floor_divide", ast.Mod: "modulo"}


class Translator:
    """It notes what its Python mentions: helpers and imports in `used`, an author's declared names in `declared`."""

    def __init__(self, namer: Namer, long_lists: Container[str] = ()) -> None:
        self.namer, self.long_lists = namer, long_lists
        self.lookups: dict[tuple[str, str], str] = {}  # by its sort and the long list that it is made of, its name
        self.used: set[str] = set()
        self.declared: set[str] = set()

    def copy(self) -> "Translator":
        other = Translator(self.namer.copy(), self.long_lists)
        other.lookups, other.used, other.declared = dict(self.lookups), set(self.used), set(self.declared)
        return other

    def call(self, function: str, *arguments: ast.expr) -> ast.Call:
        self.used.add(function)
        return ast.Call(ready_made(function), list(arguments), [])

    def exact(self, value: object) -> Any:
        """A constant as the program holds it."""
        if isinstance(value, tuple):
            return value if {*map(type, value)} <= {int} else tuple(map(self.exact, value))
        if not isinstance(value, Fraction | float):
            return value
        if value % 1 == 0:
            return int(Fraction(str(value)))
        self.used.add("Decimal")
        return Decimal(fraction_text(value) if isinstance(value, Fraction) else repr(value))

    def value(self, node: ast.AST, scope: Scope) -> ast.expr:
        match node:
            case ast.Name() | ast.Subscript():
                return self._read(node, scope)
            case ast.Constant(value):
                return ast.Constant(self.exact(value))
            case ast.List(items) | ast.Tuple(items):
                return ast.Tuple([self.value(item, scope) for item in items], ast.Load())
            case ast.BinOp():
                return self._arithmetic(node, scope)
            case ast.UnaryOp(op, operand):
                return ast.UnaryOp(op, self.value(operand, scope))
            case ast.BoolOp(op, values):
                return ast.BoolOp(op, [self.value(value, scope) for value in values])
            case ast.IfExp(test, body, orelse):
                return ast.IfExp(*(self.value(part, scope) for part in (test, body, orelse)))
            case ast.Compare():
                return self._comparison(node, scope)
            case ast.Call() | ast.ListComp() | ast.GeneratorExp():
                return self._result(node, scope)
        return ast.Constant(None)  # a misplaced slice, in a branch that is never taken

    def _result(self, node: ast.expr, scope: Scope) -> ast.expr:
        """Of a call or a comprehension, as a tuple where Python would give an iterator."""
        match node:
            case ast.Call(ast.Name("reversed"), [items]) if shape_of(items, scope).is_only(LIST):
                return ast.Subscript(self.value(items, scope), ast.Slice(step=ast.Constant(-1)), ast.Load())
            case ast.Call(ast.Name(function)) if function not in ITERATORS:
                return self._call(function, node, scope)
        return self.call("tuple", self.iterable(node, scope))

    def iterable(self, node: ast.expr, scope: Scope) -> ast.expr:
        """A value that is only looped over, once, and so need not be a tuple."""
        match node:
            case ast.Call(ast.Name(function)):
                return self._call(function, node, scope)
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops, scope)
        return self.value(node, scope)

    def whole(self, node: ast.expr, scope: Scope) -> ast.expr:
        """The rules take `0.5 * 4` for a whole number, and Python does not."""
        value = self.value(node, scope)
        return self.call("int", value) if shape_of(node, scope).may_be(DECIMAL) else value

    def index(self, node: ast.expr, scope: Scope) -> ast.expr:
        if isinstance(node, ast.Slice):
            return ast.Slice(*(part and self.whole(part, scope) for part in (node.lower, node.upper, node.step)))
        return self.whole(node, scope)

    def target(self, node: ast.expr, scope: Scope) -> ast.expr:
        match node:
            case ast.List(items) | ast.Tuple(items):
                return ast.Tuple([self.target(item, scope) for item in items], ast.Store())
            case ast.Subscript(container, index):
                return ast.Subscript(self.target(container, scope), self.index(index, scope), ast.Store())
            case ast.Name(name) if name in scope:
                return ready_made(scope[name].code)
        return ready_made("_")

    def enter_loop(self, loop: ast.comprehension, scope: Scope, may_hide: bool = False) -> Scope:
        """The scope inside a loop. A Python function has only one scope, so its names may not hide others."""
        inner = dict(scope)
        for name, binding in loop_names(loop, scope).items():
            spelled = self.namer.spelling(name)
            inner[name] = binding._replace(code=self.namer.fresh(name) if name in scope and not may_hide else spelled)
        return inner

    def _read(self, node: ast.expr, scope: Scope) -> ast.expr:
        """A name, or an item of something. What has been opened into a list is read as a tuple again."""
        base, indexes = split_subscripts(node)
        levels = 0
        if isinstance(base, ast.Name) and base.id in scope:
            binding = scope[base.id]
            read: ast.expr = ready_made(binding.code)
            levels = binding.open_levels
            if binding.declared:
                self.declared.add(base.id)
        else:
            read = ready_made(self.namer.spelling(base.id)) if isinstance(base, ast.Name) else self.value(base, scope)
        for index in indexes:
            read = ast.Subscript(read, self.index(index, scope), ast.Load())
            if not isinstance(index, ast.Slice):
                levels -= 1
        if levels == 2:
            return self.call("tuple", self.call("map", ready_made("tuple"), read))
        return self.call("tuple", read) if levels == 1 else read

    def _arithmetic(self, node: ast.BinOp, scope: Scope) -> ast.expr:
        operands = (node.left, node.right)
        shapes = [shape_of(operand, scope) for operand in operands]
        if any(shape.may_be(DECIMAL) for shape in shapes):
            if helper := DECIMAL_DIVISION.get(type(node.op)):
                return self.call(helper, *(self.value(operand, scope) for operand in operands))
            if any(shape.may_be(LIST) for shape in shapes):
                return ast.BinOp(self.whole(node.left, scope), node.op, self.whole(node.right, scope))
        return ast.BinOp(self.value(node.left, scope), node.op, self.value(node.right, scope))

    def _comparison(self, node: ast.Compare, scope: Scope) -> ast.expr:
        operands = [self.value(operand, scope) for operand in (node.left, *node.comparators)]
        if isinstance(node.ops[-1], ast.In | ast.NotIn):
            wanted, container = [node.left, *node.comparators][-2:]
            # Only a constant word is looked for as a run of letters.
            if shape_of(container, scope).may_be(WORD):
                if varies(wanted, scope) or not shape_of(wanted, scope).is_only(WORD):
                    operands[-1] = self.call("tuple", operands[-1])
            elif isinstance(container, ast.Call):
                operands[-1] = self.iterable(container, scope)
            elif lookup := self._lookup("set", container, scope):
                operands[-1] = lookup
        return ast.Compare(operands[0], node.ops, operands[1:])

    def _lookup(self, sort: str, items: ast.expr, scope: Scope) -> ast.expr | None:
        """What to search in place of a long constant list, which Python would go through item by item."""
        if not (isinstance(items, ast.Name) and items.id in self.long_lists and scope[items.id].declared):
            return None
        if (sort, items.id) not in self.lookups:
            self.lookups[sort, items.id] = self.namer.fresh(f"{sort}_of_{items.id}")
        return ready_made(self.lookups[sort, items.id])

    def _call(self, function: str, node: ast.Call, scope: Scope) -> ast.expr:
        if function in ("count", "index") and len(node.args) == 2:
            items, wanted = (self.value(argument, scope) for argument in node.args)
            if function == "index" and (positions := self._lookup("positions", node.args[0], scope)):
                return ast.Subscript(positions, wanted, ast.Load())
            if shape_of(node.args[0], scope).may_be(WORD):
                items = self.call("tuple", items)
            return method_call(items, function, wanted)
        is_extreme = function in ("min", "max")
        takes_list = function in TAKE_ONE_LIST or (is_extreme and len(node.args) == 1)
        other = self.whole if function in ITERATORS else self.value
        arguments = [
            self.iterable(argument, scope)
            if function in TAKE_LISTS or (takes_list and position == 0)
            else other(argument, scope)
            for position, argument in enumerate(node.args)
        ]
        # Python refuses a default beside several values, where it could never apply.
        options = [] if is_extreme and not takes_list else node.keywords
        call = self.call(function, *arguments)
        call.keywords = list({each.arg: ast.keyword(each.arg, other(each.value, scope)) for each in options}.values())
        return call

    def _comprehension(self, item: ast.expr, loops: Sequence[ast.comprehension], scope: Scope) -> ast.expr:
        clauses = []
        for loop in loops:
            items = self.iterable(loop.iter, scope)
            scope = self.enter_loop(loop, scope, may_hide=loop is loops[0])
            target = self.target(loop.target, scope)
            clauses.append(ast.comprehension(target, items, [self.value(test, scope) for test in loop.ifs], 0))
        return ast.GeneratorExp(self.value(item, scope), clauses)


def method_call(owner: ast.expr, method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(owner, method, ast.Load()), list(arguments), [])
