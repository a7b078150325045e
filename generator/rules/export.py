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
        self.reasons: list[list[Any]] = []  # each text once, since thousands of moves may share it
        self._reason_numbers: dict[Text, int] = {}
        self._first_users: dict[object, int] = {}

    def term(self, term: Term) -> int | str:
        if not isinstance(term, Node):
            return "inf" if term == INFINITY else str(term)
        if term not in self.positions:
            for node in nodes_under([term], skip=self.positions):
                self.nodes.append([node.op, self._data(node), *map(self.term, node.args)])
                self.positions[node] = len(self.nodes) - 1
        return self.positions[term]

    def _data(self, node: Node) -> Any:
        """A table is written out once. Other nodes that use it give the position of the first."""
        if node.op not in ("table", "row"):
            return node.data
        if (first := self._first_users.setdefault(node.data, len(self.nodes))) < len(self.nodes):
            return first
        return " ".join(
            map(str, node.data) if node.op == "table" else (",".join(map(str, row)) for row in node.data.rows)
        )

    def symbol(self, symbol: Symbol) -> list[Any]:
        return [self.term(symbol.term), symbol.sort.value, str(symbol.scale)]

    def text(self, text: Text) -> list[Any]:
        return [self.symbol(part) if isinstance(part, Symbol) else part for part in text]

    def rules(self) -> dict[str, Any]:
        program = self.program
        return {
            "start": list(map(str, program.start)),
            "goal": self.term(program.goal),
            "show": self.text(program.unrolled.show),
            "scale": str(program.scale),
            "roundsCosts": program.unrolled.rules.rounds_costs,
            "moves": [self.move(move, cost) for move, cost in zip(program.moves, program.costs, strict=True)],
        }

    def move(self, move: Move, cost: Term) -> dict[str, Any]:
        return {
            "name": self.text(move.name),
            "guard": self.term(move.guard),
            "bans": [[reason, self.term(ban)] for reason, ban in move.bans if ban != 0],
            "faults": [self.term(fault.condition) for fault in move.faults],
            "updates": [[slot, self.term(term)] for slot, term in move.updates.items()],
            "cost": self.term(cost),
        }

    def playing(self, move: Move, scope: Mapping[str, Any], with_gestures: bool) -> dict[str, Any]:
        """What only a player needs of a move: its gestures, and each condition that can fail, after its reason."""
        program, rule, scope = self.program, move.rule, {**scope, **move.bindings}
        program.unrolled.circuit.renew()
        conditions = [(reason, program.condition(condition, scope)) for reason, condition in rule.reasons.items()]
        gestures = program.value(rule.gestures, scope) if with_gestures and rule.gestures else ()
        return {
            "needs": [[self._reason(reason, scope), self.term(holds)] for reason, holds in conditions if holds != 1],
            "gestures": self._nested(gestures) if isinstance(gestures, tuple) else [],
        }

    def _reason(self, source: str, scope: Mapping[str, Any]) -> int:
        text = self.program.template(source, scope)
        if text not in self._reason_numbers:
            self._reason_numbers[text] = len(self.reasons)
            self.reasons.append(self.text(text))
        return self._reason_numbers[text]

    def _nested(self, value: Value) -> Any:
        if isinstance(value, tuple):
            return list(map(self._nested, value))
        return self.term(self.program.unrolled.algebra.symbol(value).term)
