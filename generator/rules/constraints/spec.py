"""A constraint puzzle as written, whether by an author or by a kind."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from generator.rules.spec import Literal, Rules


class Declaration(NamedTuple):
    """One variable, or with `lengths` a list or a table of them."""

    name: str
    values: Literal
    lengths: Sequence[str] = ()  # expressions


class Different(NamedTuple):
    """Values of which no two may be equal. Each item is an expression, for one value or a list."""

    items: Sequence[str]
    reason: str = ""
    clue: str = ""  # the rule as a page lists it, if the author wrote it
    may_be_groups: bool = False  # items that are lists are then a group each, and not all one


class Condition(NamedTuple):
    source: str
    reason: str  # why a value is refused. Expressions in braces are filled in for each turn of an `all(…)`
    clue: str = ""
    is_forbidden: bool = False


class ConstraintRules(Rules, frozen=True):
    declarations: Sequence[Declaration] = ()
    different: Sequence[Different] = ()
    conditions: Sequence[Condition] = ()
    labels: Sequence[str] = ()  # what pages call the variables, where that is not how conditions write them
    blank: str = "?"  # in `show`, for a variable without a value. If empty, its name stands there
    reported: Sequence[str] = ()  # the names in a solution, where those include constants of `let`

    @property
    def all_rules(self) -> list[Different | Condition]:
        return [*self.different, *self.conditions]

    @property
    def clues(self) -> list[str]:
        return list(dict.fromkeys(rule.clue for rule in self.all_rules if rule.clue))

    def without(self, clue: str) -> "ConstraintRules":
        return replace(
            self,
            different=[rule for rule in self.different if rule.clue != clue],
            conditions=[rule for rule in self.conditions if rule.clue != clue],
        )


def constraint_rules(
    declarations: Sequence[Declaration], let: Mapping[str, Literal] | None = None, **fields: Any
) -> ConstraintRules:
    """To the rule language the variables are a state that nothing moves, and conditions are expressions over it."""
    state = {declaration.name: 0 for declaration in declarations}
    return ConstraintRules(state, (), "true", let or {}, declarations=declarations, **fields)
