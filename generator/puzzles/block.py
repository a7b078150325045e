"""Reads and checks one `puzzle` block."""

import keyword
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from generator import kinds
from generator import limits as fixed
from generator.diagnostics import Place, Problems, error, suggest
from generator.fields.document import read_document
from generator.fields.field import Field, Keys, spelled
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.names import check_spellings
from generator.numerals import unmistakable
from generator.puzzles.goal_words import goal_in_words
from generator.puzzles.notation import with_notation
from generator.puzzles.strategies import read_strategies
from generator.rules.program import Program
from generator.rules.spec import place_of
from generator.search.settings import Limits
from generator.search.strategy import Strategy

COMMON_KEYS = ("kind", "id", "description", "goal_text", "show", "explain", "strategies", "limits")
QUOTED_OR_DECIMAL = re.compile(r"""'[^']*'|"[^"]*"|\d+\.\d+""")
MOST = {"visits": fixed.VISITS, "states": fixed.STATES, "digits": fixed.DIGITS}


class BlockSource(NamedTuple):
    text: str
    first_line: int = 1
    indent: int = 0

    @property
    def place(self) -> Place:
        return Place(self.first_line, self.indent + 1)


@dataclass(frozen=True)
class Puzzle:
    source: BlockSource
    keys: Keys
    kind: str
    id: str | None
    explain: bool
    model: PuzzleModel
    strategies: dict[str, Strategy]
    limits: Limits

    @cached_property
    def program(self) -> Program:
        return Program(self.model.rules, self.limits.digits, self.source.place)

    @property
    def description(self) -> str:
        return self.keys.prose("description") or self.model.description

    @property
    def given_goal_text(self) -> str:
        return self.keys.prose("goal_text") or self.model.goal_text

    @cached_property
    def goal_text(self) -> str:
        return self.given_goal_text or goal_in_words(self.program, pictured=self.model.scene is not None)

    @property
    def fields(self) -> tuple[str, ...]:
        kind = kinds.kind_named(self.kind)
        return (*kind.required, *kind.optional)

    def varied(self, changes: Mapping[str, str]) -> "Puzzle":
        """The same puzzle with other values, as YAML, for some of its fields or `let` names."""
        kind, keys = kinds.kind_named(self.kind), Keys(self.keys)
        fields, constants = self.fields, dict(keys.pairs("let"))
        for name, text in changes.items():
            written = QUOTED_OR_DECIMAL.sub(lambda found: unmistakable(found[0]), text)
            value = read_document(f"{name}: {written}").pairs()[name] if name.isidentifier() else None
            if value and name in constants:
                constants[name] = value
                keys["let"] = replace(keys["let"], content=constants)
            elif value and name in fields:
                keys[name] = value
            else:
                raise error(
                    f"this puzzle has no field or `let` name `{name}`", help=suggest(name, [*fields, *constants])
                )
        return replace(self, keys=keys, model=_model(kind, keys))


def read_puzzle(source: BlockSource) -> Puzzle:
    document = read_document(*source)
    kind_name = _kind_field(document).choice(kinds.NAMES, "kind")
    kind = kinds.kind_named(kind_name)
    keys = document.known_keys((*COMMON_KEYS, *kind.required, *kind.optional), kind.required)
    problems, model = Problems(), None
    with problems.gather():
        model = _model(kind, keys)
        check_spellings({name: place_of(name) for name in keys.pairs("heuristics")})
    with problems.gather():
        strategies = read_strategies(keys.get("strategies"), list(model.rules.heuristics) if model else None)
    with problems.gather():
        given = keys["limits"].known_keys(MOST) if "limits" in keys else Keys()
        limits = Limits(**{name: field.integer(1, MOST[name]) for name, field in given.items()})
    with problems.gather():
        name, explain = _id(keys), keys.truth("explain", True)
        keys.prose("description"), keys.prose("goal_text")
    problems.raise_any()
    assert model
    return Puzzle(source, keys, kind_name, name, explain, model, strategies, limits)


def _model(kind: Kind, keys: Keys) -> PuzzleModel:
    model = kind.translate(keys)
    return with_notation(model, keys["show"]) if "show" in keys else model


def _kind_field(document: Field) -> Field:
    for key, field in document.pairs().items():
        if spelled(key) == "kind":
            return field
    raise document.error("`kind` is missing", "start with a line such as `kind: jugs`; " + suggest("", kinds.NAMES))


def _id(keys: Keys) -> str | None:
    if "id" not in keys:
        return None
    name = keys["id"].text()
    if not name.isidentifier() or keyword.iskeyword(name) or name in ("true", "false", "none"):
        raise keys["id"].error(f"`{name}` cannot be an id", "use letters, digits and `_`, and start with a letter")
    return name
