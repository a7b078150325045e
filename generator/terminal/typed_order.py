"""Reads `match --order`: states as an answer key lists them."""

import re
from collections.abc import Set

from generator.diagnostics import error, suggest
from generator.puzzles.block import Puzzle

SAMPLED_STATES = 2_000
ALWAYS_SEPARATES = r"[;\n→]|->"
BETWEEN_BRACKETS = r"(?<=\)),?\s*(?=\()"


def read_order(puzzle: Puzzle, written: str) -> list[str]:
    """Each state's own text. It may be typed in brackets, in another letter case or without its spaces."""
    program = puzzle.program
    sample = program.named_states or program.sample(SAMPLED_STATES)
    known = {program.text(state) for state in sample}
    spellings = {program.usual_text(state): program.text(state) for state in sample} | {text: text for text in known}
    order = [spellings.get(part) or _without_brackets(part, known) for part in _split(written, known)]
    if len(order) == 1 and order[0] not in known:  # `S A G` or `SAG`
        order = next((parts for parts in (order[0].split(), list(order[0])) if known.issuperset(parts)), order)
    if not order:
        raise error("`--order` names no state", puzzle.source.place, 'write it like --order "S, A, B, G"')
    by_squeezed = {_squeezed(text): text for text in known}
    if len(by_squeezed) == len(known):
        order = [by_squeezed.get(_squeezed(text), text) for text in order]
    knows_every_state = bool(program.named_states) or len(sample) < SAMPLED_STATES
    if knows_every_state and (unknown := [text for text in order if text not in known]):
        message = f"`--order` names `{unknown[0]}`, which is no state of this puzzle"
        raise error(message, puzzle.source.place, suggest(unknown[0], sorted(known)))
    return order


def _split(written: str, known: Set[str]) -> list[str]:
    """A comma separates two states, unless it could stand within one."""
    separators = [ALWAYS_SEPARATES]
    is_each_bracketed = written.count("(") > 1 and not any("(" in text for text in known)
    if not is_each_bracketed and not any(", " in text for text in known):
        separators.append(", " if any("," in text for text in known) else "[,、]")
    if not any(re.search(r"\),? ?\(", text) for text in known):
        separators.append(BETWEEN_BRACKETS)
    parts = (" ".join(part.split()) for part in re.split("|".join(separators), written))
    return [part for part in parts if part]


def _without_brackets(part: str, known: Set[str]) -> str:
    """Textbooks write `(3, 0)` for the state `3 0`."""
    if any(text.startswith("(") for text in known):
        return part
    bare = part.strip("()")
    return bare if any("," in text for text in known) else " ".join(bare.replace(",", " ").split())


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
