"""All of a puzzle's rules, parsed, with every name checked before anything is worked out."""

import ast
import keyword
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from generator.diagnostics import Place, Problems, error
from generator.rules import conditions, syntax, typo_checks
from generator.rules.spec import INFINITY, Formula, Literal, MoveRule, Rules, place_of
from generator.rules.syntax import Parsed

BUILT_IN = {"true": True, "false": False, "inf": INFINITY}


class ParsedMove(NamedTuple):
    rule: MoveRule
    each: list[Parsed]
    when: Parsed | None
    do: list[Parsed]
    cost: Parsed | None
    name: list[str | Parsed]
    reasoned: list[Parsed]  # the parts of `when`, if the author gave each its reason


class ParsedRules:
    """`place` is where to report a mistake in text that has no place of its own, such as a kind's."""

    def __init__(self, rules: Rules, place: Place) -> None:
        self.rules, self.place, self.problems = rules, place, Problems()
        self._check_declared_names()
        self.constants = {*BUILT_IN, *map(identifier, rules.let)}
        self.known = {*self.constants, *map(identifier, rules.state)}
        self.definitions: dict[str, Parsed] = {}
        for name, source in rules.define.items():
            self.definitions |= self._expressions({identifier(name): source})
            self.known.add(identifier(name))
        self.moves = []
        for rule in rules.moves:
            with self.problems.gather():
                self.moves.append(self._move(rule))
        self.bans, self.heuristics = self._expressions(rules.forbid), self._expressions(rules.heuristics)
        with self.problems.gather():
            self.goal = parse_expression(rules.goal, self.known, place)
        with self.problems.gather():
            self.show = parse_text(rules.show, self.known, place)
        self.problems.raise_any()
        if rules.by_author:
            self._check_for_typos()

    def _check_declared_names(self) -> None:
        seen = set(BUILT_IN)
        for name in (*self.rules.let, *self.rules.state, *self.rules.define):
            place = place_of(name, otherwise=self.place)
            if not name.isidentifier() or keyword.iskeyword(name):
                raise error(f"`{name}` cannot be a name", place, "use letters, digits and `_`, and no keyword")
            if identifier(name) in seen:
                raise error(f"the name `{name}` is taken", place, "give each value a name of its own")
            seen.add(identifier(name))

    def _expressions(self, sources: Mapping[str, str]) -> dict[str, Parsed]:
        parsed = {}
        for name, source in sources.items():
            with self.problems.gather():
                parsed[name] = parse_expression(source, self.known, self.place)
        return parsed

    def _move(self, rule: MoveRule) -> ParsedMove:
        known, changing = set(self.known), self.known - self.constants
        each = [syntax.clause(source, self.place) for source in rule.each]
        for parsed in each:
            parsed.check_names(known)
            for node in ast.walk(parsed.tree):
                if isinstance(node, ast.Name) and node.id in changing:
                    help = "go over all the cases, and test the state in `if`"
                    raise parsed.error(node, f"`for` runs over constants, and `{node.id}` belongs to the state", help)
            known |= syntax.bound_names(parsed)
        # A kind's reasons may use names that only the player has.
        reasons = self._reasons(rule, known) if self.rules.by_author else []
        when = parse_expression(rule.when, known, self.place) if rule.when else None
        do = [syntax.assignments(source, self.place) for source in rule.do]
        for parsed in do:
            parsed.check_names(known)
            known |= syntax.bound_names(parsed)
        cost = parse_expression(rule.cost, known, self.place) if rule.cost else None
        return ParsedMove(rule, each, when, do, cost, parse_text(rule.name, known, self.place), reasons)

    def _reasons(self, rule: MoveRule, known: Collection[str]) -> list[Parsed]:
        for reason in rule.reasons:
            parse_text(reason, known, self.place)
        return [parse_expression(condition, known, self.place) for condition in rule.reasons.values()]

    def _check_for_typos(self) -> None:
        values = list(_flattened([*self.rules.let.values(), *self.rules.state.values()]))
        written = [syntax.expression(value.source, self.place) for value in values if isinstance(value, Formula)]
        written += [*self.definitions.values(), *self.bans.values(), self.goal]
        for move in self.moves:
            readers = [part for part in (move.cost, *move.name) if isinstance(part, Parsed)]
            typo_checks.check_temporaries(move.do, readers, sorted(self.known - BUILT_IN.keys()))
            typo_checks.check_signs(move.do)
            written += [*move.each, *move.do, *filter(None, [move.when])]
        lists = [name for name, value in self.rules.state.items() if isinstance(value, list | tuple)]
        guards = [guard for move in self.moves for guard in (*move.reasoned, move.when) if guard]
        for condition in (self.goal, *self.bans.values(), *guards):
            conditions.check_condition(condition, lists)
        for parsed in written:
            conditions.check_logic(parsed)
        # A constant that only names moves or shows states may spell a word its own way.
        used = {name for parsed in written for name in parsed.names}
        compared = [*self.rules.state.values(), *(value for name, value in self.rules.let.items() if name in used)]
        words = [word for word in _flattened(compared) if isinstance(word, str)]
        typo_checks.check_word_spellings(written, words, self.rules.let.values())
        typo_checks.check_compared_words(written, [value for value in values if isinstance(value, str)])


def parse_expression(source: str, known: Collection[str], place: Place) -> Parsed:
    parsed = syntax.expression(source, place)
    parsed.check_names(known)
    return parsed


def parse_text(source: str, known: Collection[str], place: Place) -> list[str | Parsed]:
    parts = list(syntax.text_parts(source, place))
    for part in parts:
        if isinstance(part, Parsed):
            part.check_names(known)
    return parts


def identifier(name: str) -> str:
    """A name as Python's parser spells it."""
    return unicodedata.normalize("NFKC", name)


def _flattened(value: Literal) -> Iterator[Literal]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from _flattened(item)
    else:
        yield value
