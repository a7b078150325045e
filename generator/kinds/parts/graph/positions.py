"""Reads where the nodes of a map stand."""

from fractions import Fraction

from generator.fields.field import Field
from generator.names import KnownNames


def read_positions(field: Field | None, nodes: KnownNames, owner: str) -> dict[str, tuple[float, float]]:
    """`owner` is the kind's word for a node."""
    given = field.for_each(nodes, owner, "position") if field else []
    return dict(zip(nodes.names, map(_position, given), strict=False))


def _position(field: Field) -> tuple[float, float]:
    numbers = [item.maybe_number() for item in field.items()]
    match numbers:
        case [Fraction() as x, Fraction() as y] if max(abs(x), abs(y)) < 10**12:
            return float(x), float(y)
    raise field.error("a position is two numbers", "write `[x, y]`, with y going up")
