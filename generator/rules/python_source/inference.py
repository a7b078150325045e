"""The shape of an expression. A branch that is never taken may hold nonsense, so nothing here fails."""

import ast
from collections.abc import Iterator, Sequence

from generator.rules.python_source.names import Binding, Scope, varies
from generator.rules.python_source.value_shapes import (
    DECIMAL,
    LIST,
    NOTHING,
    TRUTH,
    WHOLE,
    WORD,
    Shape,
    either,
    list_of,
    shape_of_value,
)

FIXED_RESULTS = {"all": TRUTH, "any": TRUTH, "range": list_of(WHOLE), "len": WHOLE, "count": WHOLE, "index": WHOLE}


def shape_of(node: ast.AST, scope: Scope) -> Shape:
    match node:
        case ast.Name(name) if name in scope:
            return scope[name].shape
        case ast.Constant(value):
            return shape_of_value(value)
        case ast.List(items) | ast.Tuple(items):
            return list_of(*(shape_of(item, scope) for item in items))
        case ast.Subscript(container, index):
            return _subscript(shape_of(container, scope), index, scope)
        case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
            return _comprehension(item, loops, scope)
        case ast.Call(ast.Name(function)):
            return _call(function, node, scope)
    return _operation(node, scope)


def _operation(node: ast.AST, scope: Scope) -> Shape:
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return TRUTH
        case ast.UnaryOp(_, operand):
            return _arithmetic([shape_of(operand, scope)])
        case ast.BinOp(_, ast.FloorDiv()):
            return WHOLE
        case ast.BinOp(left, _, right):
            return _arithmetic([shape_of(left, scope), shape_of(right, scope)])
        case ast.BoolOp(_, values):
            return _chosen(either(shape_of(value, scope) for value in values), values[:-1], scope)
        case ast.IfExp(test, body, orelse):
            return _chosen(either([shape_of(body, scope), shape_of(orelse, scope)]), [test], scope)
    return NOTHING


def unpack(target: ast.expr, shape: Shape) -> Iterator[tuple[ast.expr, Shape]]:
    """Each name or item that an assignment sets, with the shape that it is given."""
    if isinstance(target, ast.Tuple | ast.List):
        for part, item in zip(target.elts, shape.unpacked(len(target.elts)), strict=True):
            yield from unpack(part, item)
    else:
        yield target, shape


def loop_names(loop: ast.comprehension, scope: Scope) -> dict[str, Binding]:
    changing = varies(loop.iter, scope)
    targets = unpack(loop.target, shape_of(loop.iter, scope).item)
    return {name.id: Binding(name.id, shape, changing) for name, shape in targets if isinstance(name, ast.Name)}


def _comprehension(item: ast.expr, loops: Sequence[ast.comprehension], scope: Scope) -> Shape:
    for loop in loops:
        scope = {**scope, **loop_names(loop, scope)}
    return list_of(shape_of(item, scope))


def _arithmetic(operands: Sequence[Shape]) -> Shape:
    if lists := [operand for operand in operands if operand.may_be(LIST)]:
        return list_of(either(each.item for each in lists))
    return DECIMAL if either(operands).may_be(DECIMAL) else WHOLE


def _chosen(shape: Shape, choosers: Sequence[ast.expr], scope: Scope) -> Shape:
    changed = shape.with_digits()
    return changed if changed != shape and any(varies(each, scope) for each in choosers) else shape


def _subscript(container: Shape, index: ast.expr, scope: Scope) -> Shape:
    match index:
        case ast.Slice():
            return Shape(container.sorts, (container.item,) if container.parts else ())
        case ast.Constant(int(position)) if position < len(container.parts) and container.is_only(LIST):
            return container.parts[position]
    return _chosen(container.item, [index], scope)


def _call(function: str, node: ast.Call, scope: Scope) -> Shape:
    if function in FIXED_RESULTS or not node.args:
        return FIXED_RESULTS.get(function, WHOLE)
    arguments = [shape_of(argument, scope) for argument in node.args]
    options = [shape_of(option.value, scope) for option in node.keywords]
    item = arguments[0].item
    match function:
        case "abs":
            return _arithmetic(arguments)
        case "sum":
            return _arithmetic([item, *arguments[1:], *options])
        case "min" | "max":
            best = either([*(arguments if arguments[1:] else [item]), *options])
            return best.with_digits(always=not best.may_be(LIST) and not best.may_be(WORD))
        case "sorted":
            return list_of(_chosen(item, node.args, scope))
    return list_of(_item_made_by(function, [each.item for each in arguments], repeated=bool(options)))


def _item_made_by(function: str, items: list[Shape], repeated: bool) -> Shape:
    """`items` has the shape of an item of each argument."""
    match function:
        case "product" if repeated:
            return list_of(either(items))
        case "zip" | "product":
            return list_of(*items)
        case "enumerate":
            return list_of(WHOLE, items[0])
        case "permutations" | "combinations":
            return list_of(items[0])
    return items[0]
