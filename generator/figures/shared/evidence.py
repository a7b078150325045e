"""What stands behind “it cannot be done”, laid out so that an author sees a slip at once."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, islice, product
from typing import NamedTuple

from generator.figures.shared.context import FigureContext
from generator.kinds.shared.kind import RoadMap
from generator.language import _, listed, sentences
from generator.names import resemble
from generator.puzzles.reachable_states import ReachableStates, Refusal
from generator.rules.parsing import BUILT_IN
from generator.rules.program import State
from generator.rules.unroll import Unrolled
from generator.rules.values import Value, fraction_text

MOST_LISTED = 16
MOST_VARIABLES = 8
MOST_EXAMPLES = 4
MOST_POSITIONS = 6
MOST_MOVES = 6
MOST_NAMES_COMPARED = 2_500
# A list of up to this many values gets a line for each.
SHORT_LIST = 4


class Finding(NamedTuple):
    label: str
    text: str


class Evidence(NamedTuple):
    findings: list[Finding]
    positions_label: str
    positions: list[State]


def evidence(context: FigureContext) -> Evidence | None:
    """None unless it is proved that there is no solution."""
    if context.results.best.solvable is not False:
        return None
    model, reachable = context.model, ReachableStates(context.results)
    findings = list(_values(context, reachable))
    if findings and not reachable.is_complete:
        note = _(
            "The values above are those of the %(count)s positions nearest the start.", count=len(reachable.states)
        )
        findings.append(Finding(_("Sample"), note))
    if model.road_map:
        findings += _roads(model.road_map, reachable)
    if (model.rules.by_author or model.names_its_moves) and (unused := reachable.unused_names()):
        findings.append(Finding(_("Moves never possible"), some(list(map(_rule_name, unused)))))
    if refusals := reachable.refusals()[:MOST_EXAMPLES]:
        findings.append(Finding(_("Moves refused"), sentences(*(_refused(context, each) for each in refusals))))
    if model.rules.by_author:
        findings.append(Finding(_("Goal"), _goal(context.program.unrolled)))
    if model.assumptions:
        findings.append(Finding(_("Assumed"), sentences(*model.assumptions)))
    # A state of one value has been listed already.
    positions = reachable.states[:MOST_POSITIONS] if len(context.program.start) > 1 else []
    shows_all = reachable.is_complete and len(positions) == len(reachable.states)
    return Evidence(findings, _("Positions reached") if shows_all else _("First positions reached"), positions)


def _values(context: FigureContext, reachable: ReachableStates) -> Iterator[Finding]:
    for label, expression in context.model.observed.items():
        yield Finding(label, _summary(reachable.values_of(expression)))
    if not context.model.rules.by_author:
        return
    watched: dict[str, Value] = {}
    for name, value in context.program.unrolled.variables.items():
        if isinstance(value, tuple) and len(value) <= SHORT_LIST:
            watched |= {f"{name}[{position}]": item for position, item in enumerate(value) if item != ()}
        else:
            watched[name] = value
    for name, value in list(watched.items())[:MOST_VARIABLES]:
        yield Finding(_("Values of %(name)s", name=name), _summary(reachable.values(value)))


def _goal(unrolled: Unrolled) -> str:
    """The condition, with what its constants were read as."""
    condition = " ".join(unrolled.rules.goal.split())
    names = sorted(unrolled.parsed.goal.names & (unrolled.constants.keys() - BUILT_IN.keys()))
    values = [f"{name} = {_written(unrolled.constants[name])}" for name in names]
    return _("%(condition)s, where %(values)s", condition=condition, values=listed(values)) if values else condition


def _written(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{some(list(map(_written, value)))}]"
    if isinstance(value, Fraction):
        return fraction_text(value)
    return _quoted(value) if isinstance(value, str) else str(value).lower()


def _summary(values: Sequence[Value]) -> str:
    """Numbers in order, with unbroken runs as “3 to 9”, and then the other values.

    Thousands are not grouped, since commas separate the list.
    """
    numbers = sorted({value for value in values if type(value) is int})
    texts = []
    for _offset, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [value for _position, value in group]
        if len(run) > SHORT_LIST:
            texts.append(_("%(least)s to %(most)s", least=str(run[0]), most=str(run[-1])))
        else:
            texts += map(str, run)
    others = (value for value in values if type(value) is not int)
    texts += [str(value).lower() if isinstance(value, bool) else _name(str(value)) for value in others]
    return some(texts)


def _quoted(text: str) -> str:
    return _("“%(text)s”", text=text)


def _rule_name(name: str) -> str:
    """A rule that makes no move has no values for the expressions in its name."""
    return _quoted(re.sub(r"\{[^{}]*\}", "…", name))


def _name(text: str) -> str:
    """In quotes, if it could be taken for a number or for several names."""
    return text if text[:1].isalpha() and not {",", "、"} & set(text) else _quoted(text)


def some(texts: Sequence[str], most: int = MOST_LISTED) -> str:
    shown = _(", ").join(texts[:most])
    return shown if len(texts) <= most else _("%(some)s, and more", some=shown)


def _roads(road_map: RoadMap, reachable: ReachableStates) -> Iterator[Finding]:
    if not reachable.is_complete:
        return
    reached = set(reachable.values_of("at"))
    unreached = [node for node in road_map.nodes if node not in reached]
    yield Finding(_("Nodes not reached"), some(list(map(_name, unreached))))
    pairs = islice(product(unreached, (node for node in road_map.nodes if node in reached)), MOST_NAMES_COMPARED)
    remarks = (
        _("“%(reached)s” is reached, and “%(other)s” is not.", reached=node, other=other)
        for other, node in pairs
        if resemble(node, other)
    )
    if similar := sentences(*islice(remarks, MOST_EXAMPLES)):
        yield Finding(_("Similar names"), similar)
    inward = [road for road in road_map.roads if road.target in reached and road.source not in reached]
    if inward:
        edges = some([f"{_name(road.source)} → {_name(road.target)}" for road in inward], MOST_EXAMPLES)
        text = _("An arrow is followed one way only, and these point the wrong way: %(edges)s.", edges=edges)
    else:
        text = _("No edge joins the nodes that were reached to the others.")
    yield Finding(_("Edges"), text)


def _refused(context: FigureContext, refusal: Refusal) -> str:
    """One move that is rightly refused says little. A wrong rule shows in the others that it refuses too."""
    moves = some([_quoted(move) for move in refusal.moves], MOST_MOVES)
    reason = refusal.reason.rstrip(".。")
    if refusal.state == context.program.start:
        return _("At the start, the rule “%(reason)s” refuses %(moves)s.", reason=reason, moves=moves)
    state = context.program.text(refusal.state)
    return _("In “%(state)s”, the rule “%(reason)s” refuses %(moves)s.", state=state, reason=reason, moves=moves)
