"""Finds the moves and the states that an author has typed in a call."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from generator.diagnostics import ContentError, error, suggest
from generator.figures.shared.context import FigureContext
from generator.names import likeness, tidied
from generator.rules.program import Program, State, Step, TooManyDigits
from generator.search.run import Route

LOOKED_THROUGH = 200_000


def _as_typed(text: str) -> str:
    """What a keyboard can type for a name: `16 -> 9` for `16 → 9`, and `(8, 0)` for `8 0`."""
    arrows = tidied(text).replace("<->", "↔").replace("->", "→").replace("<-", "←")
    return " ".join(re.sub(r"[,\[\]()]", " ", arrows).split())


def _meant(written: str, texts: Collection[str]) -> list[str]:
    """The texts that could be meant, by the strictest reading that fits any."""
    readings: tuple[Callable[[str], str], ...] = (
        str,
        _as_typed,
        lambda text: _as_typed(text).replace(" ", ""),
        lambda text: likeness(_as_typed(text)).casefold().replace(" ", ""),
    )
    for reading in readings:
        wanted = reading(written)
        if found := [text for text in texts if reading(text) == wanted]:
            return found
    return []


def _step_named(program: Program, legal: Mapping[str, Step], name: str) -> Step | None:
    """A name that belongs to a move or a node elsewhere is never taken for a legal one that looks like it."""
    if name in legal:
        return legal[name]
    by_text: dict[str, set[Step]] = {text: set() for text in (*program.fixed_move_names, *program.words)}
    for step in legal.values():
        by_text.setdefault(program.text(step[1]), set()).add(step)
    if not by_text.get(name) and (usual := {step for step in legal.values() if program.usual_text(step[1]) == name}):
        by_text[name] = usual
    by_text |= {text: {step} for text, step in legal.items()}
    steps = {step for text in _meant(name, by_text) for step in by_text[text]}
    steps = steps or {step for step in legal.values() if _without_place(program.moves[step[0]].rule.name) == name}
    return steps.pop() if len(steps) == 1 else None


def _without_place(name: str) -> str:
    """“frog jumps” will do for “frog jumps 3 → 5”, if only one frog can."""
    return name.partition(" {")[0]


def follow(program: Program, start: State, names: Sequence[str]) -> Route:
    """A move may be given by its name, or by the state that it leads to."""
    states, moves, total = [start], [], 0
    for position, name in enumerate(names, 1):
        here = states[-1]
        try:
            legal = dict(program.named_steps(here))
        except TooManyDigits:
            raise error(f"move {position} passes the limit on digits", help="raise `limits: {digits: …}`") from None
        step = _step_named(program, legal, name)
        if step is None:
            reason = program.refusal(here, name)
            problem = f"is forbidden ({reason})" if reason else "cannot be made"
            raise error(
                f"move {position}, `{name}`, {problem} in the state “{program.text(here)}”", help=suggest(name, legal)
            )
        move, child, cost = step
        states.append(child)
        moves.append(move)
        total += cost
    return Route(states, moves, total)


def state_named(context: FigureContext, text: str) -> State:
    """Kinds with a `start` field can read any state. For the others, it must be reachable."""
    program = context.program
    if context.has_notation:
        state = _in_either_notation(context, " ".join(text.split()))
    else:
        state = _as_start(context, text) or _reached(program, program.text, text)
    if state is None:
        raise error(
            f"no state “{text}” was found", help=f"write it as the start is written: “{program.text(program.start)}”"
        )
    return state


def _in_either_notation(context: FigureContext, text: str) -> State | None:
    """The kind's own must be typed exactly, since the author's may give the same values in another order."""
    program = context.program
    state = _reached(program, program.text, text)
    if state and program.text(state) == text:
        return state
    with suppress(ContentError):
        usual = _as_start(context, text) or _reached(program, program.usual_text, text)
        if usual and program.usual_text(usual) == text:
            return usual
    return state


def _as_start(context: FigureContext, text: str) -> State | None:
    program, puzzle = context.program, context.puzzle
    scene = context.large.scene
    if "start" not in puzzle.fields or (scene and scene.shows_route):  # whose `start` is only a place
        return None
    try:
        variant = puzzle.varied({"start": "'" + " ".join(text.split()).replace("'", "''") + "'"}).program
    except ContentError as failure:
        raise error(
            f"cannot read the state “{text}”: {failure.diagnostics[0].message}", help=failure.diagnostics[0].help
        ) from None
    state = program.encode(variant)
    return state if state and program.within_bounds(state) else None


def _reached(program: Program, written: Callable[[State], str], text: str) -> State | None:
    for most in (200, LOOKED_THROUGH):
        states = {written(state): state for state in reversed(program.sample(most))}
        found = _meant(text, states)
        # A looser match waits until it is known that no state further on is spelled exactly so.
        is_settled = most == LOOKED_THROUGH or len(states) < most
        if len(found) == 1 and (is_settled or _as_typed(found[0]) == _as_typed(text)):
            return states[found[0]]
    return None
