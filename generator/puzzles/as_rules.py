"""Prints any puzzle as a block of `kind: rules` or `kind: constraints`, for an author to turn into a variant."""

import json
import re
from collections.abc import Container, Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any, cast

import yaml

from generator.fields.field import Field
from generator.kinds.shared.colours import HEX
from generator.language import _
from generator.numerals import unmistakable
from generator.puzzles.block import Puzzle
from generator.puzzles.strategies import written_settings
from generator.rules.constraints.spec import ConstraintRules, Declaration, Different
from generator.rules.spec import Formula, Literal, MoveRule, verbatim
from generator.rules.values import fraction_text

KEPT_KEYS = ("id", "explain", "limits", "strategies")


class _Quoted(str):
    """A word that would be read as something else without quotes."""


class _Dumper(yaml.SafeDumper):
    # Every value is read as its field says, so YAML's guesses need no quotes to keep them off.
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(_Quoted, lambda dumper, word: dumper.represent_scalar("tag:yaml.org,2002:str", word, '"'))
_Dumper.add_multi_representer(str, lambda dumper, text: dumper.represent_str(str(text)))
_Dumper.add_representer(tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True))
_Dumper.add_representer(int, lambda dumper, number: dumper.represent_str(str(number)))


def as_rules(puzzle: Puzzle) -> str:
    rules, program = puzzle.model.rules, puzzle.drawn_start
    if isinstance(rules, ConstraintRules):
        return _fenced(_as_constraints(puzzle, rules))
    state = cast(Mapping[str, Literal], program.variables_in(program.start)) if program else rules.state
    block = {
        "kind": "rules",
        "description": puzzle.description,
        "goal_text": puzzle.given_goal_text,
        "let": {name: _literal(value, rules.let) for name, value in rules.let.items()},
        "state": {name: _literal(value, rules.let) for name, value in state.items()},
        "define": dict(rules.define),
        "moves": [_move(move, rules.by_author) for move in rules.moves],
        "forbid": dict(rules.forbid),
        "goal": rules.goal,
        "heuristics": dict(rules.heuristics),
        "show": rules.show,
        "picture": _as_typed(puzzle.keys["picture"]) if "picture" in puzzle.keys else dict(puzzle.model.picture),
        **{name: _plain(puzzle.keys[name]) for name in KEPT_KEYS if name in puzzle.keys},
    }
    if puzzle.model.limits:
        block["limits"] = {**puzzle.model.limits, **(_plain(puzzle.keys["limits"]) if "limits" in puzzle.keys else {})}
    remark, left_out = "", _computed_heuristics(puzzle)
    if left_out or puzzle.model.run_settings:
        block["strategies"] = {name: each for name, each in _runs(puzzle).items() if name not in left_out}
    if left_out:
        names = " or ".join(dict.fromkeys(left_out.values()))
        remark = f"# The runs that use {names} are left out, since rules cannot express that.\n"
    return _fenced(block, remark)


def _as_constraints(puzzle: Puzzle, rules: ConstraintRules) -> dict[str, Any]:
    declared = groupby(rules.declarations, lambda each: _literal(each.values, rules.let))
    conditions: dict[bool, list[dict[str, str]]] = {False: [], True: []}
    for each in rules.conditions:
        conditions[each.is_forbidden].append(
            {verbatim(each.clue) or _("never: %(danger)s", danger=each.reason): each.source}
        )
    return {
        "kind": "constraints",
        "description": puzzle.description,
        "goal_text": puzzle.given_goal_text,
        "let": {name: _literal(value, rules.let) for name, value in rules.let.items()},
        "variables": {", ".join(map(_declared, group)): values for values, group in declared},
        "define": dict(rules.define),
        "different": [group for each in rules.different for group in _groups(each)],
        "must": conditions[False],
        "forbid": conditions[True],
        "show": rules.show,
        **{name: _plain(puzzle.keys[name]) for name in KEPT_KEYS if name in puzzle.keys},
    }


def _declared(declaration: Declaration) -> str:
    return declaration.name + "".join(f"[{length}]" for length in declaration.lengths)


def _groups(rule: Different) -> list[Any]:
    return [", ".join(rule.items)] if rule.may_be_groups else [tuple(rule.items)]


def _fenced(block: Mapping[str, Any], remark: str = "") -> str:
    given = {key: value for key, value in block.items() if value or key in ("moves", "strategies")}
    text = yaml.dump(given, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
    return f"```puzzle\n{text}{remark}```\n"


def _runs(puzzle: Puzzle) -> dict[str, dict[str, Any]]:
    """With the settings that the kind chose, and those that the author did."""
    field = puzzle.keys.get("strategies")
    written = written_settings(field) if field else [None] * len(puzzle.strategies)
    return {
        name: {**puzzle.model.run_settings.get(run.method.name, {}), **(_plain(own) if own else {})}
        for (name, run), own in zip(puzzle.strategies.items(), written, strict=True)
    }


def _computed_heuristics(puzzle: Puzzle) -> dict[str, str]:
    """By run, those that are written in Python."""
    written = puzzle.model.rules.heuristics
    return {
        name: run.heuristic for name, run in puzzle.strategies.items() if run.heuristic and run.heuristic not in written
    }


def _move(move: MoveRule, by_author: bool) -> dict[str, Any]:
    each, do = (lines[0] if len(lines) == 1 else list(lines) for lines in (move.each, move.do))
    when = dict(move.reasons) if by_author and move.reasons else move.when
    parts = {"name": move.name, "for": each, "if": when, "do": do, "cost": move.cost}
    return {key: value for key, value in parts.items() if value or key == "do"}


def _literal(value: Literal, constants: Container[str]) -> Any:
    if isinstance(value, Formula):
        return "= " + value.source.strip()
    if isinstance(value, str):
        if value.startswith("= "):
            return "= " + json.dumps(value, ensure_ascii=False)
        safe = re.fullmatch(r"[^\W\d]\w*", value) and value.lower() not in ("true", "false", "inf")
        return str(value) if safe and value not in constants else _Quoted(value)
    if isinstance(value, Fraction):
        return unmistakable(fraction_text(value))
    return tuple(_literal(item, constants) for item in value) if isinstance(value, list | tuple) else str(value).lower()


def _as_typed(field: Field) -> Any:
    """For a picture, where quotes tell a word from a number, and a value may be empty or an unquoted colour."""
    if isinstance(field.content, dict):
        return {_as_typed(value.key): _as_typed(value) for value in field.content.values() if value.key}
    if isinstance(field.content, list):
        return tuple(map(_as_typed, field.content))
    if field.is_blank:
        return _Quoted(field.comment().partition(" ")[0].rstrip("#"))
    if HEX.fullmatch(colour := field.content.replace("＃", "#")):
        return _Quoted(colour)
    return _Quoted(field.content) if field.style in ("'", '"') else field.content


def _plain(field: Field) -> Any:
    if isinstance(field.content, dict):
        return {key: _plain(value) for key, value in field.content.items()}
    if isinstance(field.content, list):
        return tuple(map(_plain, field.content))
    return {} if field.is_blank else field.content
