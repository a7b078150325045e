"""From constraint rules to variables and terms: a constraint for each pair that differs, and each turn of an `all`."""

import ast
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from generator import limits
from generator.diagnostics import Place, Problems, error
from generator.language import _
from generator.rules import conditions, typo_checks
from generator.rules.constraints import condition_checks
from generator.rules.constraints.spec import Condition, ConstraintRules, Declaration, Different
from generator.rules.evaluator import Evaluator, Fault, Scope
from generator.rules.parsing import ParsedRules, identifier, parse_expression, parse_text
from generator.rules.syntax import Parsed, bound_names
from generator.rules.terms import Mistake, Node, Term, slots_read
from generator.rules.text import symbols_in, text_of
from generator.rules.unroll import Unrolled
from generator.rules.values import Sort, Sparse, Symbol, Value, is_list, leaves

Plain = int | str  # a value as an author writes it


class Variable(NamedTuple):
    """Its number is also its slot."""

    name: str
    values: Sequence[Plain]


class Constraint(NamedTuple):
    scope: tuple[int, ...]  # the variables that it reads
    term: Term
    reason: str
    clue: str
    faults: Sequence[Fault]


class UnrolledConstraints(Unrolled):
    rules: ConstraintRules

    def __init__(self, parsed: ParsedRules, digits: int, evaluator: Evaluator, sorts: dict[str, Sort]) -> None:
        self.unknowns: list[Variable] = []
        self.constraints: dict[tuple[Term, ...], Constraint] = {}  # by their terms, so that each is there once
        self.groups: list[list[int]] = []  # the variables that `different` names outright, group by group
        self._written: list[Parsed] = []
        self._numbers: set[str] = set()  # the names of variables that are neither words nor switches
        super().__init__(parsed, digits, evaluator, sorts)
        self._all_values = [each.values for each in self.unknowns]
        evaluator.comparisons.also_mismatched = condition_checks.Families(self._all_values).mismatch
        problems = Problems()
        for rule in self.rules.all_rules:
            with problems.gather():
                if isinstance(rule, Different):
                    self._unroll_different(rule)
                else:
                    self._unroll_condition(rule)
            if self.circuit.steps_left < 0:
                break
        problems.raise_any()
        self._check_for_typos()
        self.algebra.vocabulary.settle()
        evaluator.comparisons.refuse_hopeless(self.constants)

    def _lay_out_state(self) -> None:
        for declaration in self.rules.declarations:
            place = self.place_of(declaration.name)
            values, lengths = self._values(declaration, place), self._lengths(declaration, place)
            self._check_size(prod(lengths), len(values), place)
            if isinstance(values[0], int) and not {*values} <= {0, 1}:
                self._numbers.add(identifier(declaration.name))
            first: Value = values[0]
            for length in reversed(lengths):
                first = (first,) * length
            self._add_variable(identifier(declaration.name), first)
            for indexes in product(*map(range, lengths)):
                self.unknowns.append(Variable(declaration.name + "".join(f"[{n}]" for n in indexes), values))
        for number, label in enumerate(self.rules.labels):
            self.unknowns[number] = self.unknowns[number]._replace(name=label)

    def _values(self, declaration: Declaration, place: Place) -> Sequence[Plain]:
        given, name = self.literal(declaration.values, self.constants, place), f"`{declaration.name}`"
        values = given if isinstance(given, tuple) else (given,)
        if not values:
            raise error(f"{name} has no values", place, "write a list, or a range from low to high: `1..9`")
        if len(values) > limits.VARIABLE_VALUES:
            raise error(f"{name} passes the limit of {limits.VARIABLE_VALUES:,} values", place, "give it fewer")
        plain = [value for value in values if isinstance(value, int | str)]
        if len(plain) < len(values) or len({isinstance(value, str) for value in plain}) > 1:
            help = "count in a smaller unit" if any(isinstance(each, Fraction) for each in values) else "use one sort"
            raise error(f"the values of {name} must be all whole numbers, all words, or true and false", place, help)
        if len(set(plain)) < len(plain):
            twice = next(value for value in plain if plain.count(value) > 1)
            raise error(f"{name} has the value `{twice}` twice", place, "each would count as a solution; keep one")
        if any(isinstance(value, int) and abs(value) >= 10**self.digits for value in plain):
            raise error(f"a value of {name} passes the limit of {self.digits} digits", place, "use smaller numbers")
        for value in plain:
            self.algebra.symbol(value)  # so that every word has its number before they are put in order
        return plain

    def _lengths(self, declaration: Declaration, place: Place) -> list[int]:
        lengths = [
            self.value(parse_expression(each, self.constants, place), self.constants) for each in declaration.lengths
        ]
        self._refuse_faults()
        if not all(type(length) is int and length > 0 for length in lengths):
            raise error("a length is a whole number, 1 or more", place, f"write `{declaration.name}[3]`")
        return [length for length in lengths if isinstance(length, int)]

    def _check_size(self, variables: int, values_each: int, place: Place) -> None:
        if len(self.unknowns) + variables > limits.VARIABLES:
            raise error(f"this passes the limit of {limits.VARIABLES:,} variables", place, "use a smaller puzzle")
        if sum(len(each.values) for each in self.unknowns) + variables * values_each > limits.ALL_VALUES:
            message = f"the variables pass the limit of {limits.ALL_VALUES:,} values in all"
            raise error(message, place, "use fewer variables, or narrower ranges")

    def _parse(self, source: str) -> Parsed:
        parsed = parse_expression(source, self.scope, self.place)
        if parsed.is_authors:
            self._written.append(parsed)
        return parsed

    def _unroll_different(self, rule: Different) -> None:
        items = list(map(self._parse, rule.items))
        values = [self.value(item, self.scope) for item in items]
        faults, are_lists = self.evaluator.take_faults(), {is_list(value) for value in values}
        if rule.may_be_groups and len(are_lists) > 1:
            help = "for one group write `[[a, b, row]]`, and for two `[[a, b], row]`"
            raise items[0].error(items[0].tree, "this mixes single variables and lists", help)
        groups: list[tuple[Parsed, Value]] = [(items[0], tuple(values))]
        if rule.may_be_groups and all(are_lists):
            groups = [
                (item, each) for item, value in zip(items, values, strict=True) for each in self._groups(item, value)
            ]
        for item, group in groups:
            self.evaluator.run(item, lambda _tree: self._unroll_group(group, rule, faults, item))  # noqa: B023

    def _groups(self, item: Parsed, value: Value) -> Sequence[Value]:
        """A list of lists is a group for each, unless it was declared as a table."""
        is_declared = isinstance(item.tree, ast.Name) and item.tree.id in self.variables
        return value if isinstance(value, tuple) and any(map(is_list, value)) and not is_declared else [value]

    def _unroll_group(self, group: Value, rule: Different, faults: Sequence[Fault], written: Parsed) -> None:
        members = list(leaves(group, self.circuit))
        if any(isinstance(member, Sparse) for member in members):
            raise Mistake("the length of this list depends on the variables", "write this rule under `must`")
        if len(members) < 2:
            raise Mistake("one value has nothing to differ from", "list those that differ together: `[[a, b, c]]`")
        for left, right in combinations(members, 2):
            differs = self.circuit.negate(self.algebra.equal(left, right))
            if differs == 0 and not isinstance(left, Symbol):
                raise Mistake(f"two given values of this group are both {self._named(left)}", "check both")
            if differs == 0:
                raise Mistake(f"this lists {self._named(left)} twice", "no value differs from itself; remove one")
            if faults or (differs != 1 and (differs,) not in self.constraints):
                own = [fault for fault in faults if {*slots_read(fault.condition)} <= {*slots_read(differs)}]
                self._add(differs, rule.reason or self._clash(left, right), rule.clue, own, written)
        terms = [member.term for member in members if isinstance(member, Symbol)]
        self.groups.append([term.data for term in terms if isinstance(term, Node) and term.op == "slot"])

    def _clash(self, left: Value, right: Value) -> str:
        if not isinstance(left, Symbol):
            left, right = right, left
        if isinstance(right, Symbol):
            return _("%(first)s and %(second)s must differ", first=self._named(left), second=self._named(right))
        return _("%(value)s is taken", value=self._named(right))

    def _named(self, member: Value) -> str:
        if isinstance(member, Symbol):
            return ", ".join(self.unknowns[slot].name for slot in slots_read(member.term))
        return "".join(map(str, text_of(member, self.circuit)))

    def _unroll_condition(self, rule: Condition) -> None:
        parsed = self._parse(rule.source)
        reason = parse_text(rule.reason, {*self.scope, *bound_names(parsed)}, self.place)
        if parsed.is_authors:
            conditions.check_condition(
                parsed, [name for name, each in self.variables.items() if isinstance(each, tuple)]
            )
            condition_checks.check_tested_numbers(parsed, self._numbers - set(bound_names(parsed)))
        for holds, scope in self._turns_of(parsed, rule.is_forbidden):
            faults = self.evaluator.take_faults()
            words = self.text(reason, scope)
            if symbols_in(words):
                raise error(
                    "a reason cannot show a variable's value", self.place_of(rule.reason), "show only constants"
                )
            if holds == 0 and not faults:
                raise parsed.error(parsed.tree, "no values can ever meet this", "check its names and indexes")
            if self.algebra.vocabulary.ordered:
                condition_checks.check_word_order(parsed, holds, self._all_values)
            self._add(holds, "".join(map(str, words)), rule.clue, faults, parsed)

    def _turns_of(self, parsed: Parsed, is_forbidden: bool) -> Iterator[tuple[Term, Scope]]:
        """What must hold, with the names that it was worked out from. To forbid `any(…)` forbids each turn."""
        circuit, evaluator = self.circuit, self.evaluator
        match parsed.tree:
            case ast.Call(ast.Name(name), [items], []) if name == ("any" if is_forbidden else "all"):
                turns = evaluator.run(parsed, lambda _tree: evaluator.under(1, lambda: self._turns_in(items)))
                self._refuse_faults()
            case _:
                turns = [(1, parsed.tree, self.scope)]
        for present, part, scope in turns or ():
            if isinstance(part, ast.AST):
                truth = self.condition(replace(parsed, tree=part), scope, present)
            else:
                truth = evaluator.run(parsed, lambda _tree: self.algebra.truth(part))  # noqa: B023
            yield circuit.any_of([circuit.negate(present), circuit.negate(truth) if is_forbidden else truth]), scope

    def _turns_in(self, items: ast.expr) -> list[tuple[Term, "ast.AST | Value", Scope]]:
        match items:
            case ast.GeneratorExp(item, loops) | ast.ListComp(item, loops):
                return [(present, item, scope) for present, scope in self.evaluator.bindings(loops, self.scope)]
            case ast.List(parts) | ast.Tuple(parts):
                return [(1, part, self.scope) for part in parts]
        entries = self.algebra.entries(self.evaluator.value(items, self.scope))
        return [(present, value, self.scope) for present, value in entries]

    def _add(self, term: Term, reason: str, clue: str, faults: Sequence[Fault], written: Parsed) -> None:
        self.evaluator.faults += [fault for fault in faults if fault.condition == 1]
        self._refuse_faults()
        key = term, *(fault.condition for fault in faults)
        if key == (1,) or key in self.constraints:
            return
        if len(self.constraints) == limits.CONSTRAINTS:
            self.circuit.steps_left = -1  # so that no later rule is tried
            raise written.error(
                written.tree, f"this passes the limit of {limits.CONSTRAINTS:,} constraints", "use fewer"
            )
        self.constraints[key] = Constraint(slots_read(*key), term, reason, clue, faults)

    def _check_for_typos(self) -> None:
        definitions = [each for each in self.parsed.definitions.values() if each.is_authors]
        written = [*self._written, *definitions]
        if not written:
            return
        values = [value for unknown in self.unknowns for value in unknown.values]
        constants = (leaf for value in self.constants.values() for leaf in leaves(value, self.circuit))
        words = list(dict.fromkeys(word for word in (*values, *constants) if isinstance(word, str)))
        for parsed in written:
            conditions.check_logic(parsed)
            condition_checks.check_comparisons(parsed)
            condition_checks.check_alternatives(parsed, words)
        typo_checks.check_compared_words(written, words, condition_checks.sought_words)
