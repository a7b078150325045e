"""What the browser needs to open and step through a run over a constraint puzzle. `choice_record.js` reads it."""

from collections.abc import Sequence
from typing import Any

from generator.figures.constraints.shared import verdicts
from generator.figures.constraints.shared.browser_rules import rules_data
from generator.figures.constraints.shared.context import ConstraintContext
from generator.figures.shared import stepping_words
from generator.figures.shared.folding import Item
from generator.figures.shared.race_data import deflated, packed
from generator.figures.shared.stepping import ending_data, method_data, recorded_steps
from generator.figures.shared.stepping_words import COUNT, in_each_plural
from generator.figures.shared.tables import TRACE_ITEMS
from generator.language import _, ngettext
from generator.search.constraints.choice_trace import ChoiceTrace
from generator.search.settings import Inference, VariableOrder
from generator.search.strategy import Strategy

VARIABLE, VALUES = "{variable}", "{values}"


def stepping_data(context: ConstraintContext, name: str, view: ChoiceTrace, items: Sequence[Item]) -> dict[str, Any]:
    strategy, drawn = context.puzzle.strategies[name], [item.number for item in items if item.number is not None]
    ends = [chain[-1] for chain in view.solution]
    recorded = view.choices(recorded_steps(view), [*drawn, *ends])
    length = context.program.fields.length // 8 + 1

    def position(number: int) -> int:
        if (parent := view.node(number).parent) is None:
            return 0
        return recorded.first_children[parent] + number - view.node(parent).children[0]

    lists = {
        "expanded": recorded.parents,
        "firstChildren": list(recorded.first_children.values()),
        "choices": recorded.choices,
        "kept": recorded.kept,
        "taken": recorded.taken,
    }
    return {
        "steps": recorded.steps,
        "laterSteps": view.steps - recorded.steps,
        "lists": {key: packed(numbers) for key, numbers in lists.items()},
        "losses": deflated(loss.to_bytes(length, "little") for loss in recorded.losses),
        "bytesPerLoss": length,
        "unrecorded": recorded.unrecorded,
        "solutionEnds": list(map(position, ends)),
        "firstView": [None if item.number is None else position(item.number) for item in items],
        "rules": context.once(rules_data),
        "method": method_data(context, name) | {"infers": strategy.inference is not Inference.NONE},
        "ending": ending_data(context, name, view, lambda: verdicts.ending(context, name)),
        "trace": {"items": TRACE_ITEMS},
        "words": stepping_words.words() | _words(strategy),
    }


def _words(strategy: Strategy) -> dict[str, object]:
    choosing = {
        VariableOrder.LISTED: _("The next variable is %(variable)s.", variable=VARIABLE),
        VariableOrder.FEWEST_VALUES: _("Next comes %(variable)s, since none has fewer values left.", variable=VARIABLE),
        VariableOrder.MOST_CONSTRAINTS: _(
            "Next comes %(variable)s, since none is in more constraints.", variable=VARIABLE
        ),
    }
    return {
        "start": _("start"),
        "root": _("the start"),
        "visitRoot": _("Visit 1 is the start, where no variable has a value."),
        "goal": _("Every variable has a value, so this is a solution."),
        "choosing": choosing[strategy.variable],
        "keptValues": _("Kept: %(values)s.", values=VALUES),
        "refusedValues": _("Refused: %(values)s.", values=VALUES),
        "because": _("%(values)s (%(reason)s)", values=VALUES, reason="{reason}"),
        "others": in_each_plural(lambda n: ngettext("%(num)s other", "%(num)s others", n, num=COUNT)),
        "otherReasons": _("for other reasons"),
        "noValues": _("Some variable has no value left."),
        "wipedOut": _("no value is left for %(variable)s", variable=VARIABLE),
        "loses": _("%(variable)s loses %(values)s", variable=VARIABLE, values=VALUES),
        "narrows": _("Then %(losses)s.", losses="{losses}"),
        "crossedOut": in_each_plural(
            lambda n: ngettext("%(num)s value is crossed out.", "%(num)s values are crossed out.", n, num=COUNT)
        ),
        "semicolon": _("; "),
        "after": _("after visit %(visit)s", visit="{visit}"),
        "handedBack": _("Each call on the stack hands the solution back to its caller."),
    }
