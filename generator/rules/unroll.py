"""From rules to terms: one `Move` for each turn of each `for`, over a state flattened into slots."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from generator import limits
from generator.diagnostics import ContentError, Place, Problems, error
from generator.rules.algebra import Vocabulary
from generator.rules.evaluator import Definition, Evaluator, Fault, Scope
from generator.rules.parsing import BUILT_IN, ParsedMove, ParsedRules, identifier, parse_expression
from generator.rules.spec import INFINITY, Formula, Literal, MoveRule, Rules, place_of
from generator.rules.syntax import Parsed
from generator.rules.terms import Circuit, Mistake, Node, Term, bits, fixed_slots
from generator.rules.text import Text, text_of
from generator.rules.values import Restart, Sort, Sparse, Symbol, Value, is_list, leaves

# The message of the one fault that is a limit met, and no mistake of the author's.
TOO_MANY_DIGITS = "digits"


class Move(Struct):
    name: Text
    guard: Term
    bans: list[tuple[str, Term]]  # each `forbid` reason, as a condition on the state before the move
    enabled: Term  # the guard, and no ban
    updates: dict[int, Term]
    may_stall: bool  # it may leave the state as it is, and is then no move
    cost: Symbol
    faults: list[Fault]
    rule: MoveRule
    bindings: Mapping[str, Value]


class Checked(NamedTuple):
    """A value that depends on the state, and the faults that working it out can meet."""

    symbol: Symbol
    faults: list[Fault]


def unroll(rules: Rules, digits: int, place: Place, unrolled_as: "type[Unrolled]") -> "Unrolled":
    parsed, circuit, vocabulary = ParsedRules(rules, place), Circuit(digits), Vocabulary()
    sorts: dict[str, Sort] = {}
    while True:
        try:
            return unrolled_as(parsed, digits, Evaluator(circuit, vocabulary), sorts)
        except Restart:
            continue
        except RecursionError:
            raise error("these rules nest too deeply to unroll", place, "use shorter chains of `define`") from None
        except Mistake as mistake:
            raise error(mistake.message, place, mistake.help) from None


class Unrolled:
    """`sorts` holds what earlier attempts learnt of each state variable, such as that it mixes words and numbers."""

    def __init__(self, parsed: ParsedRules, digits: int, evaluator: Evaluator, sorts: dict[str, Sort]) -> None:
        self.parsed, self.digits, self.evaluator, self.sorts = parsed, digits, evaluator, sorts
        self.rules, self.place = parsed.rules, parsed.place
        self.circuit, self.algebra = evaluator.circuit, evaluator.algebra
        self.constants: dict[str, Value] = {**BUILT_IN}
        self.variables: dict[str, Value] = {}
        self.slots_of: dict[str, range] = {}
        self.start: list[int] = []
        for name, literal in self.rules.let.items():
            self.constants[identifier(name)] = self.literal(literal, self.constants, self.place_of(name))
        self._lay_out_state()
        self.scope = self.scope_for(self.variables)
        self.moves: list[Move] = []
        self._ruled_out: list[tuple[ParsedMove, Mapping[str, Value]]] = []
        problems = Problems()
        for move in parsed.moves:
            with problems.gather():
                self._unroll_rule(move)
            if self.circuit.steps_left < 0:
                problems.raise_any()
        with problems.gather():
            self.goal = Checked(
                Symbol(self.condition(self.parsed.goal, self.scope), Sort.TRUTH), evaluator.take_faults()
            )
            self.heuristics = {name: self._estimate(each) for name, each in parsed.heuristics.items()}
            self.show = self.text(self.parsed.show, self.scope, gaps=True) if self.rules.show else self.listing()
            self.show_faults = evaluator.take_faults()
            self.bans = [(reason, self.condition(ban, self.scope)) for reason, ban in parsed.bans.items()]
            self.ban_faults = evaluator.take_faults()
        problems.raise_any()
        self.algebra.vocabulary.settle()
        evaluator.comparisons.refuse_hopeless(self.constants)

    def place_of(self, source: str) -> Place:
        return place_of(source, otherwise=self.place)

    def literal(self, literal: Literal, known: Mapping[str, Value], place: Place) -> Value:
        if isinstance(literal, Formula):
            value = self.value(parse_expression(literal.source, known, place), known)
            self._refuse_faults()
            return value
        if isinstance(literal, list | tuple):
            if all(type(item) is int for item in literal):
                return tuple(literal)
            return tuple([self.literal(item, known, place) for item in literal])
        return str(literal) if isinstance(literal, str) else literal  # type: ignore[return-value]

    def _refuse_faults(self) -> None:
        """Among constants, a fault is certain."""
        for fault in self.evaluator.take_faults():
            raise error(fault.message.format(fault.detail), fault.place, fault.help)

    def _lay_out_state(self) -> None:
        starting = dict(self.constants)
        for written, literal in self.rules.state.items():
            name, place = identifier(written), self.place_of(written)
            starting[name] = self.literal(literal, starting, place)
            try:
                self._add_variable(name, starting[name])
            except Mistake as mistake:
                raise error(mistake.message, place, mistake.help) from None

    def _add_variable(self, name: str, value: Value) -> None:
        first, symbols = len(self.start), list[Symbol]()
        for leaf in leaves(value, self.circuit):
            symbols.append(self.algebra.symbol(leaf))
            if first + len(symbols) > limits.STATE_VALUES:
                raise Mistake(
                    f"the state passes the limit of {limits.STATE_VALUES:,} values", "move what never changes to `let`"
                )
        for symbol in symbols:
            self.sorts[name] = self.sorts.get(name, symbol.sort).joined(symbol.sort)
        self.start += [self._stored(name, symbol) for symbol in symbols]  # type: ignore[misc]
        if any(abs(number) >= self._too_large(name) for number in self.start[first:]):
            raise Mistake(
                f"this number passes the limit of {self.digits} digits", "raise it with `limits: {digits: …}`"
            )
        self.slots_of[name] = range(first, len(self.start))
        slots = count(first)

        def shaped(part: Value) -> Value:
            if isinstance(part, tuple):
                return tuple(map(shaped, part))
            return Symbol(self.circuit.slot(next(slots)), self.sorts[name])

        self.variables[name] = shaped(value)

    def _stored(self, name: str, symbol: Symbol) -> Term:
        if symbol.scale > 1 or bits(symbol.term) == INFINITY:
            raise Mistake("a state holds no decimals and no `inf`", "count in a smaller unit, such as tenths")
        if self.sorts[name].joined(symbol.sort) is not self.sorts[name]:
            self.sorts[name] = self.sorts[name].joined(symbol.sort)
            raise Restart
        return self.algebra.convert(symbol, self.sorts[name])

    def _too_large(self, name: str) -> int:
        if self.sorts[name] in (Sort.TRUTH, Sort.WORD):
            return INFINITY
        return int(10**self.digits) * (2 if self.sorts[name] is Sort.MIXED else 1)

    def scope_for(self, variables: Mapping[str, Value]) -> dict[str, "Value | Definition"]:
        scope: dict[str, Value | Definition] = {**self.constants, **variables}
        for name, parsed in self.parsed.definitions.items():
            scope[name] = Definition(parsed, scope)
        self.circuit.spend(len(self.parsed.definitions) + len(scope) // 50)
        return scope

    def value(self, parsed: Parsed, scope: Scope, reached: Term = 1) -> Value:
        """An expression's value. Where it is sure to fail any value will do, since its fault is on record."""
        evaluator = self.evaluator
        value = evaluator.run(parsed, lambda tree: evaluator.under(reached, lambda: evaluator.value(tree, scope)))
        return 0 if value is None else value

    def condition(self, parsed: Parsed, scope: Scope, reached: Term = 1) -> Term:
        evaluator = self.evaluator
        if isinstance(parsed.tree, ast.List | ast.Tuple | ast.ListComp | ast.GeneratorExp):
            help = "join conditions with `and`, `or`, `all` or `any`; compare a list with `name == [1, 2]`"
            raise parsed.error(parsed.tree, "a condition is needed here, and this is a list", help)
        if isinstance(parsed.tree, ast.Constant) and not isinstance(parsed.tree.value, bool):
            raise parsed.error(parsed.tree, "a condition is needed here", f"compare it: `name == {parsed.text}`")
        return evaluator.run(parsed, lambda tree: evaluator.under(reached, lambda: evaluator.test(tree, scope))) or 0

    def number(self, parsed: Parsed, scope: Scope, reached: Term = 1) -> Symbol:
        value, evaluator = self.value(parsed, scope, reached), self.evaluator
        number = evaluator.run(parsed, lambda _: evaluator.under(reached, lambda: self.algebra.number(value)))
        return number or Symbol(0)

    def text(self, parts: list[str | Parsed], scope: Scope, reached: Term = 1, gaps: bool = False) -> Text:
        """`gaps` allows filtered lists, in a text whose spare spaces will be squeezed out."""
        result: list[str | Symbol] = []
        for part in parts:
            if isinstance(part, str):
                result.append(part)
            else:
                value = self.value(part, scope, reached)
                result += self.evaluator.run(
                    part,
                    lambda _: text_of(self._with_gaps(value) if gaps else value, self.circuit),  # noqa: B023
                )
        return tuple(result)

    def _with_gaps(self, value: Value) -> Value:
        """An empty word stands for each item that a filter leaves out."""
        if isinstance(value, Sparse) and not any(is_list(entry.value) for entry in value.entries):
            return tuple(self.algebra.choose(present, item, "") for present, item in value.entries)
        return tuple(map(self._with_gaps, value)) if isinstance(value, tuple) else value

    def listing(self) -> Text:
        """A state's text where `show` gives none."""
        parts: list[str | Symbol] = []
        for name, value in self.variables.items():
            if len(self.variables) > 1:
                parts.append(f", {name}: " if parts else f"{name}: ")
            parts += text_of(value, self.circuit)
        return tuple(parts)

    def _estimate(self, parsed: Parsed) -> Checked:
        return Checked(self.number(parsed, self.scope), self.evaluator.take_faults())

    def _unroll_rule(self, parsed: ParsedMove) -> None:
        self.evaluator.take_faults()
        turns = []
        for turn in self._turns(parsed.each, self.constants):
            turns.append({name: value for name, value in turn.items() if self.constants.get(name) is not value})
            if len(self.moves) + len(turns) > limits.UNROLLED_MOVES:
                message = f"these moves unroll past the limit of {limits.UNROLLED_MOVES:,}"
                raise error(message, self.place_of(parsed.rule.name), "index a list in `let` by the state instead")
        self._refuse_faults()
        for bindings in turns:
            move = self._move(parsed, bindings)  # type: ignore[arg-type]
            if move.guard != 0 or move.faults:
                self.moves.append(move)
            elif parsed.reasoned:
                self._ruled_out.append((parsed, move.bindings))

    def moves_ruled_out(self, most: int) -> list[Move]:
        """The first of those that no state allows, as they would be if it did. A player may try one all the same."""
        moves, sorts = [], dict(self.sorts)
        for parsed, bindings in self._ruled_out[:most]:
            self.circuit.renew()
            with suppress(ContentError, Mistake, Restart):  # `if` was there to keep `do` from this
                moves.append(replace(self._move(parsed._replace(when=None), bindings), guard=0, bans=[], faults=[]))
            self.sorts.update(sorts)
        return moves

    def _turns(self, clauses: list[Parsed], scope: Scope) -> Iterator[Scope]:
        if not clauses:
            yield scope
            return
        evaluator = self.evaluator
        turns = evaluator.run(
            clauses[0], lambda tree: evaluator.under(1, lambda: list(evaluator.bindings(tree.generators, scope)))
        )
        for _, inner in turns or ():
            yield from self._turns(clauses[1:], inner)

    def _move(self, parsed: ParsedMove, bindings: Mapping[str, Value]) -> Move:
        circuit = self.circuit
        circuit.spend(20)
        after = {**self.scope, **bindings}
        guard = self.condition(parsed.when, after) if parsed.when else 1
        if guard == 0 or not all(self._execute(statements, after, guard) for statements in parsed.do):
            return self._failing_move(parsed, bindings)
        variables: dict[str, Value] = {name: after[name] for name in self.variables}  # type: ignore[misc]
        updates, known = self._updates(variables), fixed_slots(guard)
        changes = circuit.any_of(circuit.ne(new, known.get(slot, circuit.slot(slot))) for slot, new in updates.items())
        if changes == 0:
            return self._failing_move(parsed, bindings)
        then = self.scope_for(variables) if self.parsed.bans else self.scope
        bans = [(reason, self.condition(ban, then, guard)) for reason, ban in self.parsed.bans.items()]
        enabled = circuit.all_of([guard, *(circuit.negate(ban) for _, ban in bans)])
        made, seen = circuit.all_of([enabled, changes]), {**after, **self.variables}
        cost = self._cost(parsed.cost, seen, made) if parsed.cost else Symbol(1)
        name = self.text(parsed.name, seen, guard)
        faults = self.evaluator.take_faults()
        for variable, slots in self.slots_of.items():
            if variables[variable] is not self.variables[variable]:
                faults += self._digit_faults([updates[slot] for slot in slots if slot in updates], variable, enabled)
        return Move(name, guard, bans, enabled, updates, changes != 1, cost, faults, parsed.rule, bindings)

    def _failing_move(self, parsed: ParsedMove, bindings: Mapping[str, Value]) -> Move:
        """A move that is never made. If trying it can fail, it keeps a name for that error."""
        faults, scope = self.evaluator.take_faults(), {**self.scope, **bindings}
        parts = [part if isinstance(part, str) or part.names <= scope.keys() else "…" for part in parsed.name]
        name = self.text(parts, scope) if faults else ()
        self.evaluator.take_faults()
        return Move(name, 0, [], 0, {}, False, Symbol(1), faults, parsed.rule, bindings)

    def _execute(self, statements: Parsed, scope: dict[str, "Value | Definition"], reached: Term) -> bool:
        """False if the statements are sure to fail."""
        evaluator = self.evaluator

        def run(tree: ast.Module) -> bool:
            evaluator.execute(tree, scope, self._check_assignment)
            return True

        return bool(evaluator.run(statements, lambda tree: evaluator.under(reached, lambda: run(tree))))

    def _check_assignment(self, name: str, value: Value) -> None:
        if name in self.constants or name in self.parsed.definitions:
            raise Mistake(f"`{name}` cannot be assigned", "only names under `state`, and new temporary names, can")
        if name in self.variables and not self._same_shape(value, self.variables[name]):
            help = "a list in the state keeps its length, and a single value stays single"
            raise Mistake(f"this changes the shape of `{name}`", help)
        if name in self.variables:
            for new, old in zip(leaves(value, self.circuit), leaves(self.variables[name], self.circuit), strict=True):
                if new is not old:
                    self._stored(name, self.algebra.symbol(new))

    def _same_shape(self, new: Value, old: Value) -> bool:
        if new is old or not isinstance(old, tuple):
            return new is old or not isinstance(new, tuple | Sparse)
        return isinstance(new, tuple) and len(new) == len(old) and all(map(self._same_shape, new, old))

    def _updates(self, variables: Mapping[str, Value]) -> dict[int, Term]:
        updates = {}
        for name, value in variables.items():
            if value is not self.variables[name]:
                pairs = zip(leaves(value, self.circuit), leaves(self.variables[name], self.circuit), strict=True)
                for slot, (new, old) in zip(self.slots_of[name], pairs, strict=True):
                    if new is not old and new != old:
                        updates[slot] = self._stored(name, self.algebra.symbol(new))
        return updates

    def _cost(self, parsed: Parsed, scope: Scope, made: Term) -> Symbol:
        cost = self.number(parsed, scope, made)
        if bits(cost.term) == INFINITY:
            raise parsed.error(parsed.tree, "a cost cannot be `inf`", "rule the move out with `if`")
        if (negative := self.circuit.all_of([made, self.circuit.lt(cost.term, 0)])) != 0:
            help = "a cost is 0 or more"
            self.evaluator.faults.append(Fault(negative, "the cost is negative", 0, help, parsed.place(parsed.tree)))
        return cost

    def _digit_faults(self, terms: list[Term], variable: str, enabled: Term) -> list[Fault]:
        circuit, too_large = self.circuit, self._too_large(variable)
        grown = [term for term in terms if (_grows(term) if isinstance(term, Node) else abs(term) >= too_large)]
        if not grown or too_large == INFINITY:
            return []
        long = circuit.any_of(circuit.le(too_large, circuit.absolute(term)) for term in grown)
        return [Fault(circuit.all_of([enabled, long]), TOO_MANY_DIGITS, 0, "", self.place)]


def _grows(node: Node) -> bool:
    return node.op != "slot" and node.bits > 1
