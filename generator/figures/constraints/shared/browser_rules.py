"""A constraint puzzle as plain data, for stepping and playing. `constraint_rules.js` reads it."""

from typing import Any

from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared.context import FigureContext
from generator.language import _
from generator.rules.export import Exporter


def rules_data(general: FigureContext) -> dict[str, Any]:
    context = narrowed(general)
    program, exporter = context.program, Exporter(context.program)
    clues = {clue: number for number, clue in enumerate(program.rules.clues)}
    variables = [
        {
            "name": variable.name,
            "values": [program.value_text(number, position) for position in range(len(codes))],
            "codes": list(map(str, codes)),
        }
        for number, (variable, codes) in enumerate(zip(program.variables, program.codes, strict=True))
    ]
    return {
        "variables": variables,
        "constraints": [
            [each.scope, exporter.term(each.term), each.reason, clues.get(each.clue)] for each in program.constraints
        ],
        "show": [
            part if isinstance(part, str) else [exporter.symbol(part[0]), *part[1:]]
            for part in (program.shown_parts if program.rules.show else ())
        ],
        "nothing": _("nothing chosen"),
        "scene": context.small.as_plain_data(),
        "board": context.large.as_plain_data(),
        "start": [],
        "nodes": exporter.nodes,
        "words": program.words,
    }
