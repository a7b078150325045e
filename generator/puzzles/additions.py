"""What an author may add to any kind: `show`, `heuristics` and `forbid`."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from generator.diagnostics import Problems
from generator.fields.field import Field, Keys
from generator.kinds.shared.constraint_fields import with_authors_rules
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, sentences
from generator.rules import conditions
from generator.rules.constraints.spec import ConstraintRules
from generator.rules.parsing import BUILT_IN, identifier, parse_expression, parse_text
from generator.rules.spec import Rules
from generator.rules.syntax import Parsed


def with_additions(kind: Kind, model: PuzzleModel, keys: Keys) -> PuzzleModel:
    if not kind.has_moves:
        model = with_authors_rules(model, keys)
    elif not model.rules.by_author:
        model = _with_rules(model, keys, reads_tables="heuristics" in kind.optional)
    return _with_notation(model, keys["show"]) if "show" in keys else model


def _offered(model: PuzzleModel) -> dict[str, str]:
    """The kind's other names are its own affair, and may change."""
    return {identifier(name): expression for name, expression in model.show_names.items()}


def _defining(rules: Rules, offered: Mapping[str, str], parsed: Iterable[Parsed]) -> Rules:
    """With a definition for each offered name that is used, and that the rules do not have already."""
    needed = {name for each in parsed for name in each.names} - {*rules.let, *rules.state, *rules.define}
    return replace(rules, define={**rules.define, **{name: offered[name] for name in offered if name in needed}})


def _with_notation(model: PuzzleModel, field: Field) -> PuzzleModel:
    show, rules = field.code(), model.rules
    if rules.by_author or isinstance(rules, ConstraintRules):  # whose names are all the author's to use
        if "{" not in show:
            raise field.error("this would show every state alike", f'put values in braces: "{{{show}}}"')
        return replace(model, rules=replace(rules, show=show))
    offered = _offered(model)
    parts = [part for part in parse_text(show, [*offered, *BUILT_IN], field.place) if isinstance(part, Parsed)]
    if not any(part.names & offered.keys() for part in parts):
        names = ", ".join(f"`{name}`" for name in offered)
        raise field.error("this would show every state alike", f"put values in braces; this kind has {names}")
    return replace(model, rules=replace(_defining(rules, offered, parts), show=show, usual_show=rules.show))


def _with_rules(model: PuzzleModel, keys: Keys, reads_tables: bool) -> PuzzleModel:
    """`forbid` only takes states away. So the kind's estimates, bounds and proofs of no solution still hold."""
    written, bans = keys.pairs("heuristics"), keys.pairs("forbid")
    if not written and not bans:
        return model
    estimates = {name: each for name, each in written.items() if not (reads_tables and isinstance(each.content, dict))}
    own = model.rules
    # The kind's heuristics are names too, as in `2 * manhattan`.
    taken = {*own.let, *own.state, *own.define}
    offered = {name: each for name, each in own.heuristics.items() if name.isidentifier() and name not in taken}
    offered |= _offered(model)
    rules = _defining(own, offered, _parsed(estimates.values(), bans.values(), offered))
    if repeated := [field for reason, field in bans.items() if reason in own.forbid]:
        raise (repeated[0].key or repeated[0]).error("`unsafe` already gives this reason", "reword one of them")
    # The author's come first, since the first is the default.
    heuristics = {name: estimates[name].code() if name in estimates else own.heuristics[name] for name in written}
    heuristics |= {name: each for name, each in own.heuristics.items() if name not in written}
    forbid = {**own.forbid, **{reason: field.code() for reason, field in bans.items()}}
    forbidden = [_("This must never happen: %(dangers)s.", dangers="; ".join(bans))] if bans else []
    return replace(
        model,
        rules=replace(rules, heuristics=heuristics, forbid=forbid),
        description=sentences(model.description, *forbidden),
        consistent_heuristics=[name for name in model.consistent_heuristics if name not in written],
        possible="" if bans else model.possible,
        guide="" if model.guide in written else model.guide,
    )


def _parsed(estimates: Iterable[Field], bans: Iterable[Field], offered: Iterable[str]) -> list[Parsed]:
    known, parsed, problems = [*offered, *BUILT_IN], list[Parsed](), Problems()
    for fields, are_conditions in ((estimates, False), (bans, True)):
        for field in fields:
            with problems.gather():
                parsed.append(parse_expression(field.code(), known, field.place))
                conditions.check_logic(parsed[-1])
                if are_conditions:
                    conditions.check_condition(parsed[-1])
    problems.raise_any()
    return parsed
