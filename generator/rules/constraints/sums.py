"""Finds the constraints that compare a sum with 0, where each part of the sum depends on one variable."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from generator.rules import scalar
from generator.rules.constraints.program import ConstraintProgram
from generator.rules.spec import INFINITY
from generator.rules.terms import Node, Term, bits, nodes_under, slots_read


class Sum(NamedTuple):
    parts: dict[int, list[int]]  # by variable, what each of its values adds
    constant: int
    is_exact: bool  # the total is 0, and not just 0 or less


def as_sum(program: ConstraintProgram, term: Term) -> Sum | None:
    if not isinstance(term, Node) or term.op not in ("eq", "le", "lt") or INFINITY in map(bits, term.args):
        return None
    parts, constant = dict[int, list[int]](), int(term.op == "lt")
    for part, weight in _weighted_parts(*term.args):
        if not isinstance(part, Node):
            constant += weight * part
            continue
        variable, *others = slots_read(part)
        if others:
            return None
        so_far = parts.get(variable, [0] * len(program.codes[variable]))
        parts[variable] = [
            old + weight * new for old, new in zip(so_far, _values(program, part, variable), strict=True)
        ]
    return Sum(parts, constant, term.op == "eq") if parts else None


def _weighted_parts(left: Term, right: Term) -> Iterator[tuple[Term, int]]:
    """`left - right`, multiplied out. Each node hands its weight down, so a shared one is taken apart only once."""
    weights = Counter({left: 1})
    weights[right] -= 1
    for node in reversed(nodes_under([left, right])):
        factors = _factors(node)
        if factors and (weight := weights.pop(node, 0)):
            for argument, factor in factors:
                weights[argument] += weight * factor
    return ((part, weight) for part, weight in weights.items() if weight)


def _factors(node: Node) -> list[tuple[Term, int]]:
    match node.op, node.args:
        case "add", arguments:
            return [(argument, 1) for argument in arguments]
        case "sub", (first, second):
            return [(first, 1), (second, -1)]
        case "mul", (argument, int(factor)):
            return [(argument, factor)]
    return []


def _values(program: ConstraintProgram, part: Node, variable: int) -> list[int]:
    if part.op == "slot":
        return program.codes[variable]
    value_of = scalar.compile_test(part, [], program.bounds, None)
    return [value_of(program.codes_of({variable: position})) for position in range(len(program.codes[variable]))]
