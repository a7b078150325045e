"""A route, state by state, and the author's own moves."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from generator.diagnostics import ContentError, error, suggest
from generator.figures.shared.context import FigureContext
from generator.figures.shared.pictures import Picture
from generator.language import _, ngettext, sentences
from generator.rules.program import Program, State, TooManyDigits
from generator.search.record import Route

LONGEST, HEAD, TAIL = 90, 24, 12
LOOKED_THROUGH = 200_000


class Frame(NamedTuple):
    """Without a picture, it stands for the folded middle of a long route."""

    number: int
    move: str
    picture: Picture | None = None
    cost: str = ""


def frames(context: FigureContext, route: Route, longest: int = LONGEST) -> list[Frame]:
    program, last = context.program, len(route.moves)
    shown = range(last + 1) if last <= longest else [*range(HEAD + 1), *range(last - TAIL + 1, last + 1)]
    spent = list(accumulate(map(program.step_cost, route.moves, route.states), initial=0)) if context.priced else []
    strip = [Frame(0, _("start"), context.small.draw(route.states[0]))]
    for n in shown[1:]:
        if n > strip[-1].number + 1:
            hidden = n - strip[-1].number - 1
            strip.append(Frame(n - 1, ngettext("%(num)s more move", "%(num)s more moves", hidden)))
        before = route.states[n - 1]
        cost = _("total %(cost)s", cost=context.amount(spent[n])) if spent else ""
        strip.append(
            Frame(n, program.step_name(route.moves[n - 1], before), context.small.draw(route.states[n], before), cost)
        )
    return strip


def _loosely(text: str) -> str:
    """What a keyboard can type for a name: `16 -> 9` for `16 → 9`."""
    return re.sub(r"[\s,\[\]()]+", "", text.casefold().replace("<->", "↔").replace("->", "→").replace("<-", "←"))


def follow(program: Program, start: State, names: Sequence[str]) -> Route:
    """A move may be given by its name, or by the state that it leads to."""
    states, moves, total = [start], [], 0
    for position, name in enumerate(names, 1):
        here = states[-1]
        try:
            legal = dict(program.named_steps(here))
        except TooManyDigits:
            raise error(f"move {position} passes the limit on digits", help="raise `limits: {digits: …}`") from None
        alike = [
            step
            for known, step in legal.items()
            if _loosely(name) in (_loosely(known), _loosely(program.text(step[1])))
        ]
        if name not in legal and len(alike) != 1:
            reason = program.refusal(here, name)
            problem = f"is forbidden ({reason})" if reason else "cannot be made"
            raise error(
                f"move {position}, `{name}`, {problem} in the state “{program.text(here)}”", help=suggest(name, legal)
            )
        move, child, cost = legal.get(name) or alike[0]
        states.append(child)
        moves.append(move)
        total += cost
    return Route(states, moves, total)


def replay_caption(context: FigureContext, route: Route) -> str:
    arrives = context.program.is_goal(route.states[-1])
    return sentences(
        _("This takes %(length)s.", length=context.length_of(route)), _("It ends at a goal.") if arrives else None
    )


def state_named(context: FigureContext, text: str) -> State:
    """Kinds with a `start` field can read any state. For the others, it must be reachable."""
    program, puzzle = context.program, context.puzzle
    if "start" in puzzle.fields:
        try:
            variant = puzzle.varied({"start": "'" + " ".join(text.split()).replace("'", "''") + "'"}).program
        except ContentError as failure:
            raise error(
                f"cannot read the state “{text}”: {failure.diagnostics[0].message}", help=failure.diagnostics[0].help
            ) from None
        if (state := program.encode(variant)) and program.within_bounds(state):
            return state
    for most in (200, LOOKED_THROUGH):
        states = program.sample(most)
        for spelling in (str.split, _loosely):
            found = [state for state in states if spelling(program.text(state)) == spelling(text)]
            if len(found) == 1 or (found and spelling is str.split):
                return found[0]
    raise error(
        f"no state “{text}” was found", help=f"write it as the start is written: “{program.text(program.start)}”"
    )
