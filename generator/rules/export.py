"""The back end for the browser: terms as plain data, which a small interpreter there evaluates."""

from collections.abc import Mapping
from typing import Any

from generator.rules.program import Program
from generator.rules.spec import INFINITY
from generator.rules.terms import Node, Term, nodes_under
from generator.rules.text import Text
from generator.rules.unroll import Move
from generator.rules.values import Symbol, Value


class Exporter:
    """A term becomes its node's position in `nodes`, or for a constant a string of digits, which JSON keeps exact."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.positions: dict[Node, int] = {}
        self.nodes: list[list[Any]] = []

    def term(self, term: Term) -> int | str:
        if not isinstance(term, Node):
            return "inf" if term == INFINITY else str(term)
        for node in nodes_under([term], skip=self.positions):
            data = " ".join(map(str, node.data)) if node.op == "table" else node.data
            self.nodes.append([node.op, data, *map(self.term, node.args)])
            self.positions[node] = len(self.nodes) - 1
        return self.positions[term]

    def symbol(self, symbol: Symbol) -> list[Any]:
        return [self.term(symbol.term), symbol.sort.value, str(symbol.scale)]

    def text(self, text: Text) -> list[Any]:
        return [self.symbol(part) if isinstance(part, Symbol) else part for part in text]

    def rules(self, scope: Mapping[str, Any] | None) -> dict[str, Any]:
        """`scope` holds the names that the moves' taps use. Without it, they have none."""
        program = self.program
        return {
            "start": list(map(str, program.start)),
            "goal": self.term(program.goal),
            "show": self.text(program.unrolled.show),
            "scale": str(program.scale),
            "moves": [self._move(move, cost, scope) for move, cost in zip(program.moves, program.costs, strict=True)],
        }

    def _move(self, move: Move, cost: Term, scope: Mapping[str, Any] | None) -> dict[str, Any]:
        areas: Value = ()
        if scope is not None and move.rule.taps and move.updates:
            areas = self.program.value(move.rule.taps, {**scope, **move.bindings})
        return {
            "name": self.text(move.name),
            "guard": self.term(move.guard),
            "bans": [[reason, self.term(ban)] for reason, ban in move.bans if ban != 0],
            "faults": [self.term(fault.condition) for fault in move.faults],
            "updates": [[slot, self.term(term)] for slot, term in move.updates.items()],
            "cost": self.term(cost),
            "taps": self._nested(areas) if isinstance(areas, tuple) else [],
        }

    def _nested(self, value: Value) -> Any:
        if isinstance(value, tuple):
            return list(map(self._nested, value))
        return self.term(self.program.unrolled.algebra.symbol(value).term)
