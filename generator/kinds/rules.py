"""A puzzle written directly in the rule language."""

from functools import lru_cache, partial

from generator.diagnostics import Problems
from generator.fields.field import Field, Keys
from generator.kinds.scenes.cells import CellScenes
from generator.kinds.scenes.picture import read_picture
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.kinds.shared.literals import literal
from generator.language import _
from generator.rules.spec import Code, Literal, MoveRule, Rules

MOVE_KEYS = ("name", "for", "if", "do", "cost", "tap")


def translate(keys: Keys) -> PuzzleModel:
    if not keys.pairs("state"):
        raise keys["state"].error("the state has no variables", "give each a name and a starting value: `k: 1`")
    listed = keys["moves"]
    if isinstance(listed.content, str) and not listed.is_blank:
        raise listed.error("`moves` needs a list", "start each move with `- name: …`")
    moves, problems = [], Problems()
    for move in [listed] if isinstance(listed.content, dict) else listed.content:
        with problems.gather():
            assert isinstance(move, Field)
            moves.append(_move(move.known_keys(MOVE_KEYS, required=("name", "do")), "picture" in keys))
    problems.raise_any()
    values: dict[str, dict[str, Literal]] = {"let": {}, "state": {}}
    for section, entries in values.items():
        for name, field in keys.pairs(section).items():
            entries[name] = literal(field, [*values["let"]], [*values["state"]])
    define, forbid, heuristics = (
        {name: field.code() for name, field in keys.pairs(section).items()}
        for section in ("define", "forbid", "heuristics")
    )
    rules = Rules(
        values["state"], moves, keys["goal"].code(), values["let"], define, forbid, heuristics, by_author=True
    )
    if "picture" not in keys:
        return PuzzleModel(rules)
    scenes = lru_cache(maxsize=1)(partial(CellScenes, read_picture(keys["picture"])))
    return PuzzleModel(
        rules,
        scene=lambda program: scenes(program).small(),
        board=lambda program: scenes(program).board(),
        handling=Handling(Manner.CELLS, _("Tap or drag the cells, or choose a move."), _("no move does that")),
    )


def _move(keys: Keys, pictured: bool) -> MoveRule:
    each, do = (_lines(keys[name]) if name in keys else [] for name in ("for", "do"))
    when, reasons = _conditions(keys["if"]) if "if" in keys else ("", {})
    cost, gestures = keys["cost"].code() if "cost" in keys else "", ""
    if "tap" in keys:
        if not pictured:
            raise keys["tap"].error("`tap` names cells of the picture, and there is none", "add `picture: {cells: …}`")
        gestures = keys["tap"].code().within("[[", "]]")
    return MoveRule(keys["name"].code(), do, each, when, cost, reasons, gestures)


def _conditions(field: Field) -> tuple[str, dict[str, str]]:
    """The whole of `if`, and where it is a mapping each of its conditions by its reason."""
    if not isinstance(field.content, dict):
        return field.code(), {}
    reasons = {reason: condition.code() for reason, condition in field.pairs().items()}
    if not reasons:
        raise field.error("`if` has no condition", "write `reason: condition` under it, or remove it")
    first, *others = reasons.values()
    whole = first.within("(", ")")
    for condition in others:
        whole = whole.followed_by(condition.within(" and (", ")"))
    return whole, {**reasons}


def _lines(field: Field) -> list[Code]:
    return [item.code() for item in field.content] if isinstance(field.content, list) else [field.code()]


EXAMPLE = """\
state:
  number: 1
moves:
  - name: double
    if: 2 * number <= 30
    do: number *= 2
  - name: take away 3
    if: number > 3
    do: number -= 3
goal: number == 11
heuristics:
  difference: abs(number - 11)
description: Start from 1. Double the number or take away 3, and stay between 1 and 30.
goal_text: Reach 11.
"""
KIND = Kind(("state", "moves", "goal"), ("let", "define", "forbid", "heuristics", "picture"), translate, EXAMPLE)
