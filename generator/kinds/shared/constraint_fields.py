"""Reads `different`, `must` and `forbid`, which every kind of constraint puzzle takes."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from generator.fields.field import Field, Keys
from generator.kinds.shared.kind import PuzzleModel
from generator.language import _, ngettext
from generator.rules.constraints.spec import Condition, ConstraintRules, Different
from generator.rules.spec import Code, verbatim

RULE_KEYS = ("different", "must")
BARE_GENERATOR = re.compile(r"[^\[(].* for .* in ")
INDEXED = re.compile(r"(\w+)((?:\[[^\[\]]*\])*)")
BRACKETED = re.compile(r"[\[(][^\[\]()]*[\])]")
IN_BRACES = re.compile(r"\{[^{}]*\}")


def with_authors_rules(model: PuzzleModel, keys: Keys) -> PuzzleModel:
    rules = model.rules
    assert isinstance(rules, ConstraintRules)
    if field := keys.get("heuristics"):
        help = "choose the next variable with `strategies: {recursive: {variable: fewest_values}}`"
        raise (field.key or field).error("a constraint puzzle has no distance to estimate", help)
    depths = {each.name: len(each.lengths) for each in rules.declarations}
    groups = list(_groups(keys["different"], depths)) if "different" in keys else []
    conditions = [each for key in ("must", "forbid") if key in keys for each in _rules(keys[key], key == "forbid")]
    rules = replace(
        rules,
        different=[*rules.different, *groups],
        conditions=[*rules.conditions, *conditions],
    )
    return replace(model, rules=rules, counted=_count_choices)


def _count_choices(choices: int) -> str:
    return ngettext("%(num)s choice", "%(num)s choices", choices)


def _rules(field: Field, is_forbidden: bool) -> Iterator[Condition]:
    """YAML joins bare lines, and would make one subtraction of `-a < b` and `-b < 3`."""
    if isinstance(field.content, str) and ("\n" in field.text() if field.style else field.start[0] != field.end[0]):
        raise field.error("these lines would be read as one condition", "start each condition with a dash and a space")
    return _conditions(field, is_forbidden)


def _conditions(field: Field, is_forbidden: bool) -> Iterator[Condition]:
    """A condition without words of its own is known by its text."""
    if isinstance(field.content, list):
        for item in field.content:
            yield from _conditions(item, is_forbidden)
    elif isinstance(field.content, dict) or field.is_blank:
        for words, condition in field.pairs().items():
            yield _condition(condition.code(), words, is_forbidden)
    else:
        yield _condition(field.code(), verbatim(" ".join(field.text().split())), is_forbidden)


def _condition(source: Code, words: str, is_forbidden: bool) -> Condition:
    plain = IN_BRACES.sub("…", words) if isinstance(words, Code) else words.format()
    if is_forbidden:
        return Condition(source, words, _("never: %(danger)s", danger=plain), is_forbidden=True)
    before, _rule, after = _("breaks “%(rule)s”", rule="\0").partition("\0")
    return Condition(source, words.within(before, after) if isinstance(words, Code) else before + words + after, plain)


def _groups(field: Field, depths: Mapping[str, int]) -> Iterator[Different]:
    """Each is a rule of its own on the page. The `depths` are how many indexes each variable takes."""
    if isinstance(field.content, dict) or field.is_blank:
        for words, group in field.pairs().items():
            reason = _("breaks “%(rule)s”", rule=words)
            yield from (each._replace(reason=reason, clue=words) for each in _groups(group, depths))
    elif isinstance(field.content, list) and all(isinstance(item.content, str) for item in field.content):
        if field.content and all(_is_plainly_a_list(item.text(), depths) for item in field.content):
            yield from map(_group, field.content)
        else:
            yield _group(field)._replace(may_be_groups=True)
    elif isinstance(field.content, list):
        for item in field.content:
            yield from [_group(item)] if isinstance(item.content, list) else _groups(item, depths)
    else:
        yield _group(field)


def _is_plainly_a_list(source: str, depths: Mapping[str, int]) -> bool:
    if indexed := INDEXED.fullmatch(source):
        return ":" in source or indexed[2].count("[") < depths.get(indexed[1], 0)
    while BRACKETED.search(source):
        source = BRACKETED.sub("", source)
    return "," in source or " for " in source


def _group(field: Field) -> Different:
    if field.content == []:
        raise field.error("this list is empty", "name the variables that differ, or remove it")
    items = field.content if isinstance(field.content, list) else [field]
    clue = _("all different: %(items)s", items=", ".join(item.text() for item in items))
    return Different(list(map(_expression, items)), clue=clue, may_be_groups=len(items) == 1)


def _expression(field: Field) -> Code:
    return field.code().within("[", "]") if BARE_GENERATOR.match(field.text()) else field.code()
