"""A constraint puzzle, compiled. To search and figures its states are partial assignments, and a move is a choice.

A state is three numbers: the values that remain (see `bits.py`), the flags of the variables that have no value yet, and
`KEPT` or else the choice that was tried there and refused. Terms read another kind of list, each variable's own value.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from math import prod

from generator.diagnostics import FILE_START, Place, error
from generator.language import _
from generator.rules import scalar
from generator.rules.bounds import Bounds
from generator.rules.constraints.bits import BitFields
from generator.rules.constraints.spec import ConstraintRules
from generator.rules.constraints.unrolling import Constraint, Plain, UnrolledConstraints
from generator.rules.parsing import identifier
from generator.rules.program import Program, State
from generator.rules.terms import Node, slots_read
from generator.rules.text import constant_text, spelling
from generator.rules.values import Symbol

KEPT = -1
COMPARISONS = {"eq": operator.eq, "ne": operator.ne, "lt": operator.lt, "le": operator.le}
Test = Callable[[Sequence[int]], int]


class ConstraintProgram(Program):
    unrolled_as = UnrolledConstraints
    unrolled: UnrolledConstraints

    def __init__(self, rules: ConstraintRules, digits: int = 100, place: Place = FILE_START) -> None:
        super().__init__(rules, digits, place)
        self.rules, self.variables = rules, self.unrolled.unknowns
        # As terms see each variable's values.
        self.codes = [[self._code(value) for value in each.values] for each in self.variables]
        self.bounds = Bounds([(min(codes), max(codes)) for codes in self.codes])
        self.constraints = [
            each._replace(faults=self.possible(each.faults)) if each.faults else each
            for each in self.unrolled.constraints.values()
        ]
        self.fields = BitFields([len(codes) for codes in self.codes])
        self.start = self.fields.all_values, self.fields.all_flags, KEPT
        self.is_goal = _is_complete
        self._tests: dict[object, Test] = {}
        self.choice_text = cache(self._choice_text)

    def _code(self, value: Plain) -> int:
        return self.unrolled.algebra.vocabulary.code(value) if isinstance(value, str) else int(value)

    @property
    def assignments(self) -> int:
        """How many ways there are to give every variable a value, whatever the constraints say."""
        return prod(map(len, self.codes))

    @cached_property
    def constraints_on(self) -> list[list[Constraint]]:
        """By variable."""
        found: list[list[Constraint]] = [[] for _variable in self.variables]
        for constraint in self.constraints:
            for variable in constraint.scope:
                found[variable].append(constraint)
        return found

    def test(self, constraint: Constraint) -> Test:
        """It takes a code for every variable, and reads only those of its scope."""
        if (key := (constraint.term, *constraint.faults)) not in self._tests:
            self._tests[key] = self._compiled(constraint)
        return self._tests[key]

    def _compiled(self, constraint: Constraint) -> Test:
        """To compile a plain comparison would take longer than all its tests."""
        match _plain_comparison(constraint):
            case Node(op=op, args=(Node(data=first), Node(data=second))):
                compare = COMPARISONS[op]
                return lambda codes: compare(codes[first], codes[second])
            case Node(op=op, args=(Node(data=variable), int(code))):
                compare = COMPARISONS[op]
                return lambda codes: compare(codes[variable], code)
        faults = [fault.condition for fault in constraint.faults]
        guards = self._guards(constraint) if faults else []
        return scalar.compile_test(constraint.term, faults, self.bounds, partial(self._blame, constraint, guards))

    def _guards(self, constraint: Constraint) -> list[Constraint]:
        """Those that can be tested whenever it can, and can always be worked out."""
        scope = set(constraint.scope)
        near = (each for variable in constraint.scope for each in self.constraints_on[variable])
        return list({id(each): each for each in near if not each.faults and scope.issuperset(each.scope)}.values())

    def _blame(self, constraint: Constraint, guards: Sequence[Constraint], codes: Sequence[int]) -> None:
        """Values that a guard refuses are no error: `index(row, 3)` need only work where the row is all different."""
        if not all(self.test(guard)(codes) for guard in guards):
            return
        choices = [self.fields.choices[each][self.codes[each].index(codes[each])] for each in constraint.scope]
        for fault in constraint.faults:
            met, detail = self.function([fault.condition, fault.detail])(tuple(codes))
            if met:
                message = f"{fault.message.format(detail)}, where {', '.join(map(self.choice_text, choices))}"
                raise error(message, fault.place, fault.help)
        raise AssertionError("a fault was signalled, and none is met")

    def chosen(self, state: State) -> dict[int, int]:
        """For each variable that has a value, in the order listed, that value's position. A refused one counts."""
        (remaining, unassigned, refused), fields = state, self.fields
        choices = [
            (remaining & fields.masks[each]).bit_length() - 1 for each in fields.named_by(fields.all_flags ^ unassigned)
        ]
        choices = choices if refused == KEPT else sorted([*choices, refused], reverse=True)
        return {fields.owner[choice]: fields.position(choice) for choice in choices}

    def left_for(self, variable: int, state: State) -> list[int]:
        """The positions of the values that it still has."""
        return [position for position, choice in enumerate(self.fields.choices[variable]) if state[0] >> choice & 1]

    def codes_of(self, chosen: Mapping[int, int]) -> list[int]:
        """A variable without a value has its first."""
        return [codes[chosen.get(variable, 0)] for variable, codes in enumerate(self.codes)]

    def broken(self, chosen: Mapping[int, int], constraints: Iterable[Constraint]) -> Constraint | None:
        """The first that can be tested, and fails."""
        codes = self.codes_of(chosen)
        testable = (each for each in constraints if all(variable in chosen for variable in each.scope))
        return next((each for each in testable if not self.test(each)(codes)), None)

    def why_refused(self, state: State) -> str:
        remaining, _unassigned, refused = state
        if constraint := self.broken(self.chosen(state), self.constraints_on[self.fields.owner[refused]]):
            return constraint.reason
        emptied = self.fields.first(self.fields.all_flags ^ self.fields.occupied(remaining))
        return _("no value is left for %(variable)s", variable=self.variables[emptied].name)

    def value_text(self, variable: int, position: int) -> str:
        return constant_text(self.variables[variable].values[position])

    def _choice_text(self, choice: int) -> str:
        variable = self.fields.owner[choice]
        return f"{self.variables[variable].name} = {self.value_text(variable, self.fields.position(choice))}"

    def step_name(self, move: int, state: State) -> str:
        return self.choice_text(move)

    @cached_property
    def text(self) -> Callable[[State], str]:
        return self._as_shown if self.rules.show else self._as_listed

    @cached_property
    def usual_text(self) -> Callable[[State], str]:
        return self._as_listed

    def _as_listed(self, state: State) -> str:
        choices = (self.fields.choices[variable][position] for variable, position in self.chosen(state).items())
        return ", ".join(map(self.choice_text, choices)) or _("nothing chosen")

    @cached_property
    def shown_parts(self) -> list[str | tuple[Symbol, tuple[int, ...], str]]:
        """`show`, in which each value comes with the variables that it needs, and what stands there without them."""

        def described(symbol: Symbol) -> tuple[Symbol, tuple[int, ...], str]:
            scope = slots_read(symbol.term)
            return symbol, scope, self.rules.blank or (self.variables[scope[0]].name if len(scope) == 1 else "?")

        return [part if isinstance(part, str) else described(part) for part in self.unrolled.show]

    @cached_property
    def _shown_values(self) -> Callable[[State], Sequence[int]]:
        return self.function([part[0].term for part in self.shown_parts if not isinstance(part, str)])

    def _as_shown(self, state: State) -> str:
        chosen = self.chosen(state)
        values, texts = iter(self._shown_values(tuple(self.codes_of(chosen)))), []
        for part in self.shown_parts:
            if isinstance(part, str):
                texts.append(part)
            else:
                (symbol, scope, blank), value = part, next(values)
                texts.append(spelling(symbol, self.words)(value) if chosen.keys() >= set(scope) else blank)
        return " ".join("".join(texts).split())

    def assignment(self, state: State) -> dict[str, object]:
        """Name → value."""
        found: dict[str, object] = {
            self.variables[variable].name: self.variables[variable].values[position]
            for variable, position in self.chosen(state).items()
        }
        constants = self.unrolled.constants
        return {name: found.get(name, constants.get(identifier(name))) for name in self.rules.reported or found}


def _plain_comparison(constraint: Constraint) -> Node | None:
    """Its term, if that only compares a variable with another, or with a constant. Most constraints do."""
    term = constraint.term
    if constraint.faults or not isinstance(term, Node) or term.op not in COMPARISONS:
        return None
    return term if all(not isinstance(side, Node) or side.op == "slot" for side in term.args) else None


def differing(constraint: Constraint) -> Sequence[Node | int]:
    """The two sides, if it is a plain comparison by `!=`."""
    term = _plain_comparison(constraint)
    return term.args if term and term.op == "ne" else ()


def _is_complete(state: State) -> bool:
    return not state[1]
