"""Reads and checks one `puzzle` block."""

import keyword
import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from generator import kinds
from generator import limits as fixed
from generator.data_files import DataFolder
from generator.diagnostics import FILE_START, ContentError, Place, Problems, error, suggest
from generator.fields.document import read_document
from generator.fields.field import Field, Keys, spelled
from generator.kinds.readers.data_file import DataFile
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.names import check_spellings
from generator.numerals import unmistakable
from generator.puzzles.additions import with_additions
from generator.puzzles.goal_words import goal_in_words
from generator.puzzles.strategies import places_of_runs, read_strategies
from generator.puzzles.vary import Vary, read_vary, written
from generator.rules.constraints.spec import ConstraintRules
from generator.rules.program import Program, State
from generator.rules.spec import place_of
from generator.search.settings import Limits
from generator.search.strategy import Strategy

COMMON_KEYS = ("kind", "id", "description", "goal_text", "explain", "strategies", "limits", "vary", "where")
ADDITIONS = ("show", "heuristics", "forbid")
SECTIONS = ("let", "state")
QUOTED_OR_DECIMAL = re.compile(r"""'[^']*'|"[^"]*"|\d+\.\d+""")
MOST = {"visits": fixed.VISITS, "states": fixed.STATES, "digits": fixed.DIGITS, "proof": fixed.MOST_PROOF_NODES}


class BlockSource(NamedTuple):
    text: str
    first_line: int = 1
    indent: int = 0
    folder: DataFolder | None = None  # where `file` is looked for

    @property
    def place(self) -> Place:
        return Place(self.first_line, self.indent + 1)


class Puzzle(Struct, frozen=True, dict=True):
    source: BlockSource
    keys: Keys
    kind: str
    id: str | None
    explain: bool
    model: PuzzleModel
    strategies: dict[str, Strategy]
    limits: Limits
    vary: Vary | None = None  # None once its values are drawn
    drawn: Mapping[str, Field] = {}
    drawn_start: Program | None = None  # the block's own program, but for its start

    @cached_property
    def program(self) -> Program:
        if isinstance(self.model.rules, ConstraintRules):
            from generator.rules.constraints.program import ConstraintProgram

            return ConstraintProgram(self.model.rules, self.limits.digits, self.source.place)
        return self.drawn_start or Program(self.model.rules, self.limits.digits, self.source.place)

    @property
    def given_limits(self) -> Keys:
        return _given_limits(self.keys)

    @property
    def has_moves(self) -> bool:
        return not isinstance(self.model.rules, ConstraintRules)

    @property
    def drawn_values(self) -> str:
        """What `vary` drew, as it could be typed."""
        values = {name: written(value) for name, value in self.drawn.items()}
        if self.drawn_start:
            values["start"] = self.drawn_start.usual_text(self.drawn_start.start)
        return "; ".join(f"{name}: {text}" for name, text in values.items())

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
        return kinds.kind_named(self.kind).fields

    def place_of_run(self, name: str) -> Place:
        return dict(zip(self.strategies, places_of_runs(self.keys["strategies"]), strict=True))[name]

    def varied(self, changes: Mapping[str, str]) -> "Puzzle":
        """The same puzzle with other values, as YAML, for some of its fields or `let` names."""
        if self.drawn_start and "start" not in changes:
            raise error("the start of this puzzle is drawn, and would not fit another", help="remove `start: any`")
        values = {}
        for name, text in changes.items():
            if not name.isidentifier() or name not in (*self.fields, *self.keys.pairs("let")):
                raise _unknown(name, [*self.fields, *self.keys.pairs("let")])
            unmistaken = QUOTED_OR_DECIMAL.sub(lambda found: unmistakable(found[0]), text)
            values[name] = read_document(f"{name}: {unmistaken}").pairs()[name]
        return self.with_values(values)

    def with_values(self, values: Mapping[str, Field], are_drawn: bool = False) -> "Puzzle":
        keys = _with_values(self.keys, values)
        model = _model(kinds.kind_named(self.kind), keys, self.source.folder)
        drawn = {**self.drawn, **values} if are_drawn else self.drawn
        return replace(self, keys=keys, model=model, vary=None, drawn=drawn, drawn_start=None)

    def starting_at(self, state: State) -> "Puzzle":
        """For a state that its own start leads to."""
        if self.model.road_map:  # whose words name the start
            node = replace(self.keys["start"], content=self.program.usual_text(state), style="'")
            return self.with_values({"start": node}, are_drawn=True)
        return replace(self, drawn_start=self.program.starting_at(state))


def _with_values(keys: Keys, values: Mapping[str, Field]) -> Keys:
    """A name under `let` or `state` goes before a field."""
    keys = Keys(keys)
    for name, value in values.items():
        if section := next((each for each in SECTIONS if name in keys.pairs(each)), None):
            keys[section] = replace(keys[section], content={**keys.pairs(section), name: value})
        else:
            keys[name] = value
    return keys


def _unknown(name: str, known: list[str], place: Place = FILE_START) -> ContentError:
    return error(f"this puzzle has no field or `let` name `{name}`", place, suggest(name, known))


def read_puzzle(source: BlockSource) -> Puzzle:
    document = read_document(source.text, source.first_line, source.indent)
    kind_name = _kind_field(document).choice(kinds.NAMES, "kind")
    kind = kinds.kind_named(kind_name)
    names = tuple(dict.fromkeys((*COMMON_KEYS, *kind.fields, *ADDITIONS)))
    keys = document.known_keys(names)
    required = _required(kind, keys)
    left_to_vary = _left_to_vary(keys, [*required, *(kind.reader.options if kind.reader else ())])
    document.known_keys(names, [name for name in required if name not in left_to_vary])
    keys |= left_to_vary
    problems, model = Problems(), None
    with problems.gather():
        model = _model(kind, keys, source.folder)
        check_spellings({name: place_of(name) for name in keys.pairs("heuristics")})
    with problems.gather():
        heuristics, presets = (model.rules.heuristic_names, model.run_settings) if model else (None, {})
        strategies = read_strategies(keys.get("strategies"), heuristics, presets, kind.has_moves)
    with problems.gather():
        chosen = {name: field.integer(1, MOST[name]) for name, field in _given_limits(keys).items()}
    with problems.gather():
        name, explain = _id(keys), keys.truth("explain", True)
        for prose in ("description", "goal_text"):
            keys.prose(prose)  # for its errors, which should not wait until a page shows it
    problems.raise_any()
    assert model
    limits = Limits(**{**model.limits, **chosen})
    return Puzzle(source, keys, kind_name, name, explain, model, strategies, limits, _vary(keys, kind, model))


def _given_limits(keys: Keys) -> Keys:
    return keys["limits"].known_keys(MOST) if "limits" in keys else Keys()


def _required(kind: Kind, keys: Keys) -> list[str]:
    given = {*keys, *keys.pairs("vary")}
    if reader := kind.reader:
        if "file" in keys and reader.replaces in keys:
            raise keys["file"].error(f"`file` and `{reader.replaces}` are both given", "keep one of them")
        if "file" in given:
            return ["file" if name == reader.replaces else name for name in kind.required]
        for name in keys.keys() & reader.options:
            raise keys[name].error(f"`{name}` chooses from a file, and there is none", "add `file`, or remove this")
    return [name for name in kind.required if name in given or keys.keys().isdisjoint(kind.stand_ins)]


def _left_to_vary(keys: Keys, needed: list[str]) -> dict[str, Field]:
    """A needed field that only `vary` gives has its first value, until it is drawn."""
    options = read_vary(keys["vary"], {}).options if "vary" in keys else {}
    return {name: options[name].pick(0) for name in needed if name in options and name not in keys}


def _vary(keys: Keys, kind: Kind, model: PuzzleModel) -> Vary | None:
    if "vary" not in keys:
        if "where" in keys:
            raise keys["where"].error("`where` chooses among draws, and nothing is drawn", "add `vary`")
        return None
    fields = kind.fields
    own = {name: keys[name] for name in fields if name in keys} | {**keys.pairs("state"), **keys.pairs("let")}
    lengths = {name: _length(own[name]) for name in keys.pairs("vary") if name in own}
    if model.road_map:
        lengths["costs"] = len(model.road_map.roads)
    vary = read_vary(keys["vary"], lengths)
    if vary.any_start and not kind.has_moves:
        raise vary.field.error("a constraint puzzle has no start to draw", "vary a field, or a name under `let`")
    for name in vary.options:
        if name not in (known := [*fields, *own, *lengths]):
            raise _unknown(name, known, place_of(name))
    return vary


def _length(field: Field) -> int:
    """Of a list of numbers, however it is written. Anything else is one value."""
    items = [] if isinstance(field.content, dict) or field.is_blank else field.items()
    is_list = len(items) > 1 or isinstance(field.content, list)
    return len(items) if is_list and all(isinstance(item.content, str) and item.is_numeral for item in items) else 0


def _model(kind: Kind, keys: Keys, folder: DataFolder | None) -> PuzzleModel:
    if kind.reader and (name := keys.get("file")):
        if folder is None:
            raise name.error("this block is in no page, so it has no folder to read from", "type the data in")
        keys = Keys({**kind.reader.read(DataFile(*folder.read(name.text(), name.place)), keys), **keys})
    return with_additions(kind, kind.translate(keys), keys)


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
