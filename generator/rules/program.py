"""Compiled rules, as search and figures see them: a start, a goal test, successors, estimates and text."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, cached_property
from typing import Any, NoReturn

from generator.diagnostics import FILE_START, Place, error
from generator.rules import scalar
from generator.rules.evaluator import Fault
from generator.rules.move_patterns import pivot, required_slots
from generator.rules.parsing import parse_expression, parse_text
from generator.rules.scalar import State as State
from generator.rules.scalar import Step as Step
from generator.rules.spec import Literal, Rules, verbatim
from generator.rules.state_bounds import reachable_bounds
from generator.rules.terms import Mistake, Node, Term, conjuncts, fixed_slot, fixed_slots
from generator.rules.text import Text, spelling, symbols_in
from generator.rules.unroll import TOO_MANY_DIGITS, Move, Unrolled, unroll
from generator.rules.values import Sort, Symbol, Value

Estimate = Callable[[State], int]
# Up to about this many moves are compiled at once, into one function. More are compiled as a search comes to them.
FEW_MOVES = 64
SHOWING = "working out `show`"


class TooManyDigits(Exception):
    """A move led to a number longer than `limits.digits`."""


class Program:
    """Costs and estimates are whole numbers of `1 / scale`, so that decimals add and tie exactly."""

    unrolled_as = Unrolled

    def __init__(self, rules: Rules, digits: int = 100, place: Place = FILE_START) -> None:
        self.unrolled = unrolled = unroll(rules, digits, place, self.unrolled_as)
        self.start: State = tuple(unrolled.start)
        self.moves: Sequence[Move] = unrolled.moves
        self.heuristics = rules.heuristic_names
        self.goal = unrolled.goal.symbol.term
        unrolled.circuit.renew()
        priced = [move.cost for move in self.moves] + [each.symbol for each in unrolled.heuristics.values()]
        self.scale = max((symbol.scale for symbol in priced), default=1)
        try:
            self.costs = [self._in_scale(move.cost) for move in self.moves]
            self.estimate_terms = {name: self._in_scale(each.symbol) for name, each in unrolled.heuristics.items()}
        except Mistake as mistake:
            raise error(mistake.message, place, mistake.help) from None
        self.bounds = reachable_bounds(unrolled)
        self.bounds.learn(fault.condition for move in self.moves for fault in move.faults)
        for move in self.moves:
            move.faults = self.possible(move.faults)
        self.estimate = cache(self._estimate)
        self._namer = cache(lambda move: self.printer([self.moves[move].name]))
        if reason := self.forbidden(self.start):
            raise error(
                f"the start is forbidden: {reason}", unrolled.place_of(reason), "change the start, or this rule"
            )

    def starting_at(self, state: State) -> "Program":
        """For a state that the start leads to, so that its bounds hold. The two share their compiled code."""
        moved = copy(self)
        moved.start, moved.successors, moved.is_goal = state, self.successors, self.is_goal
        return moved

    def variables_in(self, state: State) -> dict[str, Value]:
        def filled(variable: Value) -> Value:
            if isinstance(variable, tuple):
                return tuple(map(filled, variable))
            assert isinstance(variable, Symbol) and isinstance(variable.term, Node)
            return self.unrolled.algebra.value(state[variable.term.data], variable.sort)

        return {name: filled(variable) for name, variable in self.unrolled.variables.items()}

    def _in_scale(self, symbol: Symbol) -> Term:
        return self.unrolled.circuit.rescale(symbol.term, self.scale // symbol.scale)

    def possible(self, faults: Sequence[Fault]) -> list[Fault]:
        distinct = {fault.condition: fault for fault in reversed(faults)}
        return [fault for fault in reversed(distinct.values()) if self.bounds.possible(fault.condition)]

    @cached_property
    def uniform_cost(self) -> int | None:
        """What every move costs, if that is one and the same constant."""
        costs = {cost for cost, move in zip(self.costs, self.moves, strict=True) if move.enabled != 0} or {self.scale}
        only = costs.pop()
        return None if costs or isinstance(only, Node) else only

    @cached_property
    def successors(self) -> Callable[[State], list[Step]]:
        """The legal moves from a state, in order. Where one slot rules out most moves, each value has its own code."""
        if len(self.start) == 1 and (table := scalar.step_table(self.moves, self.costs)) is not None:
            return table.__getitem__
        slot = pivot(self.moves)
        if slot is None:
            return scalar.compile_steps(self._statements(range(len(self.moves)), None), self.bounds, self._fail_move)
        by_value: dict[int | None, list[int]] = {None: []}
        for number, move in enumerate(self.moves):
            by_value.setdefault(required_slots(move).get(slot), []).append(number)

        def statements(value: int) -> list[scalar.Statement]:
            return self._statements(sorted(by_value.get(value, []) + by_value[None]), (slot, value))

        (low, high), circuit = self.bounds.slots[slot], self.unrolled.circuit
        if (high - low + 1) * max(map(len, by_value.values())) <= FEW_MOVES and not by_value[None]:
            branches = {value: statements(value) for value in range(low, high + 1)}
            return scalar.compile_branches(circuit.slot(slot), branches, circuit, self.bounds, self._fail_move)
        compiled: dict[int, Callable[[State], list[Step]]] = {}

        def successors(state: State) -> list[Step]:
            try:
                return compiled[state[slot]](state)
            except KeyError:
                compiled[state[slot]] = scalar.compile_steps(statements(state[slot]), self.bounds, self._fail_move)
                return successors(state)

        return successors

    def _statements(self, numbers: Sequence[int], given: tuple[int, int] | None) -> list[scalar.Statement]:
        return [
            each._replace(conditions=[term for term in each.conditions if not given or fixed_slot(term) != given])
            for number in numbers
            for each in scalar.move_statements(number, self.moves[number], self.costs[number], self.bounds)
        ]

    @cached_property
    def is_goal(self) -> Callable[[State], bool]:
        return self.function([self.goal], self.unrolled.goal.faults, "testing the goal", single=True)

    def _estimate(self, name: str | None) -> Estimate:
        if name is None:
            return lambda state: 0
        if name not in self.estimate_terms:
            computed = self.unrolled.rules.computed_heuristics[name]
            estimate, slots, scale = computed.make(), self.unrolled.slots_of[computed.variable], self.scale
            return lambda state: estimate(state[slots.start : slots.stop]) * scale
        faults = self.unrolled.heuristics[name].faults
        return self.function([self.estimate_terms[name]], faults, f"working out `{name}`", single=True)

    def forbidden(self, state: State) -> str | None:
        """The reason why a state may not be, if there is one."""
        bans = self.unrolled.bans
        met = (
            self.function([ban for _, ban in bans], self.unrolled.ban_faults, "testing `forbid`")(state) if bans else ()
        )
        return bans[int(met.index(True))][0] if any(met) else None

    def refusal(self, state: State, name: str) -> str | None:
        """The `forbid` reason that stops the move of this name."""
        steps = self.forbidden_steps(state)
        return next((reason for move, _child, reason in steps if self.move_name(move, state) == name), None)

    def forbidden_steps(self, state: State) -> list[tuple[int, State, str]]:
        """The moves that only `forbid` stops, in order: each one's number, its result and the first reason."""
        steps = []
        for number, outcome in self._bannable_moves:
            move = self.moves[number]
            allowed, *values = outcome(state)
            met, updated = values[: len(move.bans)], values[len(move.bans) :]
            if allowed and any(met):
                updates = dict(zip(move.updates, updated, strict=True))
                child = tuple(updates.get(slot, value) for slot, value in enumerate(state))
                steps.append((number, child, move.bans[met.index(True)][0]))
        return steps

    @cached_property
    def _bannable_moves(self) -> list[tuple[int, Callable[[State], Any]]]:
        """Each move that a rule may stop, with a function for its guard, its bans and its updates."""
        return [
            (number, self.function([move.guard, *(ban for _, ban in move.bans), *move.updates.values()]))
            for number, move in enumerate(self.moves)
            if any(ban != 0 for _, ban in move.bans)
        ]

    @cached_property
    def text(self) -> Callable[[State], str]:
        show = self.printer([self.unrolled.show], self.unrolled.show_faults)
        return lambda state: " ".join(show(state)[0].split())

    @cached_property
    def usual_text(self) -> Callable[[State], str]:
        """A state as its kind writes it, whatever notation the author has chosen."""
        usual = self.unrolled.rules.usual_show
        if usual is None:
            return self.text
        show = self.printer([self.template(usual, self.scope({})) if usual else self.unrolled.listing()])
        return lambda state: " ".join(show(state)[0].split())

    def move_name(self, move: int, state: State) -> str:
        return self._namer(move)(state)[0].strip()

    def named_steps(self, state: State) -> list[tuple[str, Step]]:
        """The successors with their names, numbered where an author's rules give two the same."""
        seen: dict[str, int] = {}
        named = []
        for step in self.successors(state):
            name = self.move_name(step[0], state)
            seen[name] = seen.get(name, 0) + 1
            named.append((name if seen[name] == 1 else f"{name} ({seen[name]})", step))
        return named

    def step_cost(self, move: int, state: State) -> int:
        return next(cost for number, _, cost in self.successors(state) if number == move)

    def move_between(self, before: State, after: State) -> int:
        """The first of the cheapest moves from one state to the other."""
        return min((cost, move) for move, child, cost in self.successors(before) if child == after)[1]

    def sample(self, most: int) -> list[State]:
        """The states nearest the start, breadth first."""
        found, seen = [self.start], {self.start}
        with suppress(TooManyDigits):
            for state in found:
                if len(found) >= most:
                    break
                fresh = dict.fromkeys(child for _, child, _ in self.successors(state) if child not in seen)
                seen.update(fresh)
                found += fresh
        return found

    def step_name(self, move: int, state: State) -> str:
        """A legal move's name, as `named_steps` gives it."""
        if self._names_are_distinct:
            return self.move_name(move, state)
        return next(name for name, step in self.named_steps(state) if step[0] == move)

    @cached_property
    def fixed_move_names(self) -> set[str]:
        """The names that do not depend on the state."""
        return {"".join(map(str, move.name)).strip() for move in self.moves if not symbols_in(move.name)}

    @property
    def _names_are_distinct(self) -> bool:
        return len(self.fixed_move_names) == len(self.moves)

    @cached_property
    def goal_slots(self) -> dict[int, int]:
        """The slots that every goal agrees on, as far as the goal's form shows."""
        return fixed_slots(self.goal)

    @property
    def only_goal(self) -> State | None:
        if len(self.goal_slots) < len(self.start):
            return None
        state = tuple(self.goal_slots[slot] for slot in range(len(self.start)))
        return state if self.within_bounds(state) and self.is_goal(state) else None

    def within_bounds(self, state: State) -> bool:
        """The compiled code leaves out checks that no state within them could fail."""
        return all(low <= value <= high for value, (low, high) in zip(state, self.bounds.slots, strict=True))

    @property
    def goal_is_exact(self) -> bool:
        """Whether `goal_slots` is all that the goal asks."""
        return len(self.goal_slots) == len(conjuncts(self.goal))

    @property
    def named_states(self) -> list[State] | None:
        """Every state, where the state is a single word that moves name outright, as in a graph."""
        if len(self.start) != 1 or list(self.unrolled.sorts.values()) != [Sort.WORD]:
            return None
        if not all(map(required_slots, self.moves)):
            return None
        return [(code,) for code in range(self.bounds.slots[0][0], self.bounds.slots[0][1] + 1)]

    @property
    def words(self) -> list[str]:
        return self.unrolled.algebra.vocabulary.words

    def encode(self, other: "Program") -> State | None:
        """The start of a puzzle that differs from this one in nothing else, as a state of this one."""
        mine, theirs = self.unrolled, other.unrolled
        if (theirs.slots_of, theirs.rules.let) != (mine.slots_of, mine.rules.let):
            return None
        return tuple(
            mine.algebra.vocabulary.code(other.words[other.start[slot]])
            if mine.sorts[name] is Sort.WORD
            else other.start[slot]
            for name, slots in mine.slots_of.items()
            for slot in slots
        )

    def scope(self, constants: Mapping[str, Literal]) -> dict[str, Any]:
        """The rules' names, and more constants, for expressions that are compiled later, such as a picture's."""
        unrolled = self.unrolled
        unrolled.circuit.renew()
        return {
            **unrolled.scope,
            **{name: unrolled.literal(value, {}, unrolled.place) for name, value in constants.items()},
        }

    def value(self, source: str, scope: Mapping[str, Any]) -> Value:
        return self.unrolled.value(parse_expression(source, scope, self.unrolled.place), scope)

    def condition(self, source: str, scope: Mapping[str, Any]) -> Term:
        return self.unrolled.condition(parse_expression(source, scope, self.unrolled.place), scope)

    def template(self, source: str, scope: Mapping[str, Any]) -> Text:
        return self.unrolled.text(parse_text(source, scope, self.unrolled.place), scope)

    def function(
        self, terms: Sequence[Term], faults: Sequence[Fault] = (), doing: str = "", single: bool = False
    ) -> Callable[[State], Any]:
        live = self.possible(faults)
        conditions = [fault.condition for fault in live]
        return scalar.compile_values(
            terms, conditions, self.bounds, lambda state: self._fail(live, state, doing), single
        )

    def printer(
        self, texts: Sequence[Text], faults: Sequence[Fault] = (), quote: Callable[[str], str] = str
    ) -> Callable[[State], list[str]]:
        """A function that fills the texts in. `quote` is applied to the words that it puts there."""
        symbols = list(dict.fromkeys(symbol for text in texts for symbol in symbols_in(text)))
        if not symbols and not faults:
            constant = ["".join(map(str, text)) for text in texts]
            return lambda state: constant
        numbers = {symbol: f"{{{n}}}" for n, symbol in enumerate(symbols)}
        formats = [
            "".join(numbers[part] if isinstance(part, Symbol) else verbatim(part) for part in text).format
            for text in texts
        ]
        words = list(map(quote, self.words))
        spellers = [spelling(symbol, words) for symbol in symbols]
        values = self.function([symbol.term for symbol in symbols], faults, SHOWING)

        def fill(state: State) -> list[str]:
            spelled = [spell(value) for spell, value in zip(spellers, values(state), strict=True)]
            return [fill_in(*spelled) for fill_in in formats]

        return fill

    def _fail_move(self, state: State, move: int) -> NoReturn:
        self._fail(self.moves[move].faults, state, f"making the move “{self.move_name(move, state)}”")

    def _fail(self, faults: Sequence[Fault], state: State, doing: str) -> NoReturn:
        for fault in faults:
            met, detail = self.function([fault.condition, fault.detail])(state)
            if met and fault.message == TOO_MANY_DIGITS:
                raise TooManyDigits
            if met:
                text = self.unrolled.listing() if doing == SHOWING else self.unrolled.show
                shown = self.printer([text])(state)[0]
                raise error(
                    f"{fault.message.format(detail)}, when {doing} in the state “{shown}”", fault.place, fault.help
                )
        raise AssertionError("a fault was signalled, and none is met")
