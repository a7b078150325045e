"""How far a puzzle can be taken from its start: the facts behind “it cannot be done”."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from generator.puzzles.results import Results
from generator.rules.program import State
from generator.rules.terms import Term, nodes_under
from generator.rules.values import Symbol, Value, leaves

# The work spent on one question, in terms worked out. It keeps a large space as cheap as a small one.
BUDGET = 2_000_000
MOST_STATES = 20_000
# Where the survey stopped, the states have to be found again.
MOST_STATES_UNSURVEYED = 2_000


class Refusal(NamedTuple):
    reason: str
    moves: list[str]
    state: State


class ReachableStates:
    """Everything here is read from the states nearest the start, which in most puzzles are all of them."""

    def __init__(self, results: Results) -> None:
        self.program, self.space = results.program, results.space

    @cached_property
    def states(self) -> list[State]:
        moves = self.program.moves
        # A graph's moves are looked up by its node, and are not tried one by one.
        work = 1 if self.program.named_states else len(self.program.start) + len(moves)
        most = max(100, min(MOST_STATES, BUDGET // work))
        if self.space:
            return self.space.states(range(min(most, self.space.size)))
        return self.program.sample(min(most, MOST_STATES_UNSURVEYED))

    @property
    def is_complete(self) -> bool:
        return self.space is not None and len(self.states) == self.space.size

    def values_of(self, expression: str) -> list[Value]:
        return self.values(self.program.value(expression, self.program.scope({})))

    def values(self, value: Value) -> list[Value]:
        """All that a value, or any item of a list, comes to, in the order first met."""
        unrolled = self.program.unrolled
        symbols: list[Symbol] = [unrolled.algebra.symbol(leaf) for leaf in leaves(value, unrolled.circuit)]
        read = self.program.function([symbol.term for symbol in symbols])
        codes = dict.fromkeys(pair for state in self.states for pair in enumerate(read(state)))
        distinct = dict.fromkeys((+code, symbols[position].sort) for position, code in codes)
        return [unrolled.algebra.value(code, sort) for code, sort in distinct]

    def unused_names(self) -> list[str]:
        """Of the rules that give no move in any reachable state. That is known only if every state was read."""
        if not self.is_complete:
            return []
        made = {move for state in self.states for move, _child, _cost in self.program.successors(state)}
        used = {self.program.moves[move].rule.name for move in made}
        return list(dict.fromkeys(rule.name for rule in self.program.unrolled.rules.moves if rule.name not in used))

    def refusals(self) -> list[Refusal]:
        """For each `forbid` reason, all the moves that it stops in the first state where it stops any."""
        program, circuit = self.program, self.program.unrolled.circuit
        circuit.renew()
        cases = [(reason, number) for number, move in enumerate(program.moves) for reason, _ban in move.bans]
        terms = [circuit.all_of([move.guard, ban]) for move in program.moves for _reason, ban in move.bans]
        if not cases:
            return []
        refuses, found = program.function(terms), dict[str, Refusal]()
        for state in self._affordable(terms):
            for (reason, move), refused in zip(cases, refuses(state), strict=True):
                if refused and found.setdefault(reason, Refusal(reason, [], state)).state == state:
                    found[reason].moves.append(program.move_name(move, state))
            if len(found) == len(program.unrolled.bans):
                break
        return list(found.values())

    def _affordable(self, terms: Sequence[Term]) -> list[State]:
        return self.states[: 1 + BUDGET // (len(terms) + len(nodes_under(terms)))]
