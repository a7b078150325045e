"""`show`: the author's own notation for a state, in any kind."""

from dataclasses import replace

from generator.fields.field import Field
from generator.kinds.shared.kind import PuzzleModel
from generator.rules.parsing import BUILT_IN, identifier, parse_text
from generator.rules.syntax import Parsed


def with_notation(model: PuzzleModel, field: Field) -> PuzzleModel:
    show, rules = field.code(), model.rules
    if rules.by_author:
        if "{" not in show:
            raise field.error("this would show every state alike", f'put values in braces: "{{{show}}}"')
        return replace(model, rules=replace(rules, show=show))
    # The kind's other names are its own affair, and may change.
    offered = {identifier(name): expression for name, expression in model.show_names.items()}
    parts = parse_text(show, [*offered, *BUILT_IN], field.place)
    used = {name for part in parts if isinstance(part, Parsed) for name in part.names} & offered.keys()
    if not used:
        names = ", ".join(f"`{name}`" for name in offered)
        raise field.error("this would show every state alike", f"put values in braces; this kind has {names}")
    taken = {*rules.let, *rules.state, *rules.define}
    define = {name: expression for name, expression in offered.items() if name in used - taken}
    return replace(model, rules=replace(rules, define={**rules.define, **define}, show=show, usual_show=rules.show))
