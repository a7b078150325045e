"""An expression on one line. `ast.unparse` would add brackets that nobody writes, as in `sum((x for x in row))`."""

import ast

# How tightly each form binds.
CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, ATOM = range(9)
OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.Or: ("or", OR),
    ast.And: ("and", AND),
    ast.Not: ("not ", NOT),
    ast.Eq: ("==", COMPARISON),
    ast.NotEq: ("!=", COMPARISON),
    ast.Lt: ("<", COMPARISON),
    ast.LtE: ("<=", COMPARISON),
    ast.Gt: (">", COMPARISON),
    ast.GtE: (">=", COMPARISON),
    ast.In: ("in", COMPARISON),
    ast.NotIn: ("not in", COMPARISON),
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.FloorDiv: ("//", PRODUCT),
    ast.Mod: ("%", PRODUCT),
    ast.UAdd: ("+", SIGN),
    ast.USub: ("-", SIGN),
}
# One operand of a chain: the words before it, itself, and how tightly it must bind to need no brackets.
Link = tuple[str, ast.expr, int]


def ready_made(source: str) -> ast.Name:
    """Source that is ready made, to stand where a name could."""
    return ast.Name(source, ast.Load())


def sign(operator: ast.AST) -> str:
    return OPERATORS[type(operator)][0]


def precedence(node: ast.expr) -> int:
    if isinstance(node, ast.BoolOp | ast.BinOp | ast.UnaryOp):
        return OPERATORS[type(node.op)][1]
    if isinstance(node, ast.Compare):
        return COMPARISON
    return CHOICE if isinstance(node, ast.IfExp) else ATOM


def code(node: ast.expr, least: int = CHOICE) -> str:
    """In brackets, if it binds less tightly than `least`."""
    match node:
        case ast.Name(name):
            return name
        case ast.Constant(value):
            return repr(value)
        case ast.Subscript(container, index):
            return f"{code(container, ATOM)}[{code(index)}]"
        case ast.Slice(lower, upper, step):
            bounds = (lower, upper, step) if step else (lower, upper)
            return ":".join(code(bound) if bound else "" for bound in bounds)
        case ast.Attribute(owner, method):
            return f"({code(owner)}).{method}" if _is_number(owner) else f"{code(owner, ATOM)}.{method}"
        case ast.Call(function, [ast.GeneratorExp() as items], []):
            return code(function) + code(items)
        case ast.Call(function, arguments, options):
            named = [f"{option.arg}={code(option.value)}" for option in options]
            return f"{code(function)}({', '.join([*map(code, arguments), *named])})"
        case ast.Tuple(items):
            return f"({code(items[0])},)" if len(items) == 1 else f"({', '.join(map(code, items))})"
    chain = " ".join(before + code(operand, tightness) for before, operand, tightness in links(node))
    return f"({chain})" if isinstance(node, ast.GeneratorExp) or precedence(node) < least else chain


def bare(node: ast.expr) -> str:
    """As `code`, where a tuple needs no brackets."""
    if isinstance(node, ast.Tuple) and len(node.elts) > 1:
        return ", ".join(map(code, node.elts))
    return code(node)


def links(node: ast.expr) -> list[Link]:
    """The operands of an operator or the clauses of a comprehension, between which a long line may be broken."""
    level = precedence(node)
    match node:
        case ast.BoolOp(op, [first, *rest]):  # `and` is clearer in brackets under `or`
            return [("", first, NOT), *((f"{sign(op)} ", value, NOT) for value in rest)]
        case ast.BinOp(left, op, right):
            start = links(left) if precedence(left) == level else [("", left, level)]
            return [*start, (f"{sign(op)} ", right, level + 1)]
        case ast.Compare(left, ops, rights):
            return [("", left, SUM), *((f"{sign(op)} ", right, SUM) for op, right in zip(ops, rights, strict=True))]
        case ast.UnaryOp(op, operand):
            return [(sign(op), operand, level)]
        case ast.IfExp(test, body, orelse):
            return [("", body, OR), ("if ", test, OR), ("else ", orelse, CHOICE)]
    assert isinstance(node, ast.GeneratorExp)
    clauses: list[Link] = [("", node.elt, CHOICE)]
    for loop in node.generators:
        clauses += [(f"for {bare(loop.target)} in ", loop.iter, OR), *(("if ", test, OR) for test in loop.ifs)]
    return clauses


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int)
