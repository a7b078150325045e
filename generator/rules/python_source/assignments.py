"""A move's `do` as Python. A tuple is copied into a list just before its items are assigned."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

from generator.rules.evaluator import split_subscripts
from generator.rules.python_source.expressions import Translator
from generator.rules.python_source.inference import shape_of, unpack
from generator.rules.python_source.names import Binding, Scope, names_in, varies
from generator.rules.python_source.printing import bare, code, ready_made, sign
from generator.rules.python_source.value_shapes import DECIMAL, LIST, NOTHING, Shape
from generator.rules.python_source.wrapping import statement


def as_plain(written: ast.stmt) -> tuple[list[ast.expr], ast.expr]:
    """The targets and the value, with `a += b` read as `a = a + b`."""
    if isinstance(written, ast.AugAssign):
        return [written.target], ast.BinOp(written.target, written.op, written.value)
    assert isinstance(written, ast.Assign)
    return written.targets, written.value


def places(written: ast.stmt) -> Iterator[tuple[str, list[ast.expr]]]:
    """Each name that a statement assigns to, with the indexes that follow it."""
    for target in as_plain(written)[0]:
        for place, _shape in unpack(target, NOTHING):
            base, indexes = split_subscripts(place)
            if isinstance(base, ast.Name):
                yield base.id, indexes


class Assignments:
    """Writes statements one after another, and keeps `scope` true to what they have done."""

    def __init__(self, translator: Translator, scope: Scope, variables: Sequence[str], depth: int) -> None:
        self.translator, self.scope, self.depth = translator, dict(scope), depth
        self.assignable = set(variables)
        self.lines: list[str] = []

    def write(self, written: ast.stmt) -> None:
        targets, value = as_plain(written)
        self._protect_outer_names(written)
        levels = self._levels_to_open(written)
        if levels is None:
            self._write_by_copying(targets, value)
            return
        for name, count in levels.items():
            self._open(name, count)
        before = dict(self.scope)
        for target in targets:
            self._bind(target, shape_of(value, before), varies(written, before))
        # An index is worked out between two assignments, when a name may be a list or a tuple.
        during = self.scope | {name: binding for name, binding in before.items() if binding.open_levels}
        left = [bare(self.translator.target(target, during)) for target in targets]
        if isinstance(written, ast.AugAssign) and self._can_update_in_place(written, before):
            self._line(f"{left[0]} {sign(written.op)}= ", self.translator.value(written.value, before))
        else:
            self._line(" = ".join(left) + " = ", self.translator.value(value, before))

    def _line(self, before: str, value: ast.expr) -> None:
        self.lines += statement(before, value, self.depth)

    def _protect_outer_names(self, written: ast.stmt) -> None:
        """A loop's variable may be assigned, but the next turn must find it as it was."""
        for name, _indexes in places(written):
            if name in self.scope and name not in self.assignable:
                copy = self.translator.namer.fresh(name)
                self._line(f"{copy} = ", self.translator.value(ready_made(name), self.scope))
                self.scope[name] = self.scope[name]._replace(code=copy, declared=False)
            self.assignable.add(name)

    def _levels_to_open(self, written: ast.stmt) -> dict[str, int] | None:
        """None where Python's own assignment will not do: anything but the items of one list, or of its rows."""
        depths: dict[str, set[int]] = defaultdict(set)
        for name, indexes in places(written):
            if any(isinstance(index, ast.Slice) for index in indexes[:-1]):
                return None
            depths[name].add(len(indexes))
        levels = {name: max(found) for name, found in depths.items() if found != {0}}
        for name, count in levels.items():
            if len(depths[name]) > 1 or count > 2 or name not in self.scope:
                return None
            if count == 2 and not self.scope[name].shape.item.is_only(LIST):
                return None
        return levels

    def _open(self, name: str, levels: int) -> None:
        binding = self.scope[name]
        if binding.open_levels == levels:
            return
        closed = self.translator.value(ready_made(name), self.scope)
        rows = closed if levels == 1 else self.translator.call("map", ready_made("list"), closed)
        self._line(f"{binding.code} = ", self.translator.call("list", rows))
        self.scope[name] = binding._replace(open_levels=levels)

    def _can_update_in_place(self, written: ast.AugAssign, scope: Scope) -> bool:
        if isinstance(target := written.target, ast.Name) and target.id in scope and scope[target.id].open_levels:
            return False
        has_decimals = any(shape_of(side, scope).may_be(DECIMAL) for side in (written.target, written.value))
        return not has_decimals or isinstance(written.op, ast.Add | ast.Sub)

    def _bind(self, target: ast.expr, value: Shape, changing: bool) -> None:
        for place, shape in unpack(target, value):
            base, indexes = split_subscripts(place)
            if not isinstance(base, ast.Name):
                continue
            old = self.scope.get(base.id, Binding(self.translator.namer.spelling(base.id), NOTHING))
            if not indexes:
                self.scope[base.id] = Binding(old.code, shape, changing)
                continue
            depth = sum(not isinstance(index, ast.Slice) for index in indexes)
            new = old.shape.holding(shape, depth)
            if any(varies(index, self.scope) for index in indexes):
                new = new.with_digits()
            self.scope[base.id] = old._replace(shape=new, varies=old.varies or changing)

    def _write_by_copying(self, targets: Sequence[ast.expr], value: ast.expr) -> None:
        """One target at a time, from left to right, with each item replaced in a copy."""
        if len(targets) > 1:
            value = self._kept(value)
        for target in targets:
            if isinstance(target, ast.Tuple | ast.List):
                items = self._kept(value)
                for position, part in enumerate(target.elts):
                    self._write_by_copying([part], ast.Subscript(items, ast.Constant(position), ast.Load()))
            else:
                self._replace(target, value)

    def _kept(self, value: ast.expr) -> ast.expr:
        name = self.translator.namer.fresh("assigned")
        self._line(f"{name} = ", self.translator.value(value, self.scope))
        self.scope[name] = Binding(name, shape_of(value, self.scope), varies(value, self.scope))
        return ready_made(name)

    def _replace(self, target: ast.expr, value: ast.expr) -> None:
        base, indexes = split_subscripts(target)
        translator = self.translator
        new = translator.value(value, self.scope)
        if indexes:
            path = ast.Tuple([self._index_value(index) for index in indexes], ast.Load())
            new = translator.call("replaced", translator.value(base, self.scope), path, new)
        self._bind(target, shape_of(value, self.scope), varies(ast.Tuple([target, value]), self.scope))
        self._line(f"{code(translator.target(base, self.scope))} = ", new)
        if isinstance(base, ast.Name):
            self.scope[base.id] = self.scope[base.id]._replace(open_levels=0)

    def _index_value(self, node: ast.expr) -> ast.expr:
        index = self.translator.index(node, self.scope)
        if not isinstance(index, ast.Slice):
            return index
        return self.translator.call(
            "slice", *(part or ast.Constant(None) for part in (index.lower, index.upper, index.step))
        )


def split_off_new_values(
    statements: Sequence[ast.stmt], variables: Sequence[str]
) -> tuple[Sequence[ast.stmt], dict[str, ast.expr]]:
    """If `do` ends by giving whole variables values that do not depend on each other, the child is just those values.

    Returns the statements before them, and the values. Otherwise all the statements, and no values.
    """
    changes = [any(name in variables for name, _indexes in places(each)) for each in statements]
    first = changes.index(True) if any(changes) else len(statements)
    values: dict[str, ast.expr] = {}
    for written in statements[first:]:
        targets, value = as_plain(written)
        pairs = [(targets[0], value)]
        if isinstance(targets[0], ast.Tuple) and isinstance(value, ast.Tuple):
            pairs = list(zip(targets[0].elts, value.elts, strict=False))
        new = {target.id: part for target, part in pairs if isinstance(target, ast.Name) and target.id in variables}
        if len(targets) > 1 or len(new) < len(pairs) or values.keys() & names_in(value):
            return statements, {}
        values |= new
    return statements[:first], values
