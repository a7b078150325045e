"""Reads a Sokoban solution as its players write it: `rrUL`, with capitals for pushes, or with counts, as `2r3(UL)`."""

import re
import unicodedata
from collections.abc import Sequence

from generator import limits
from generator.diagnostics import error
from generator.rules.program import Program, State

LETTERS = "udlr"  # in the order of `DIRECTIONS`
REPEATED = re.compile(r"(\d{1,9})([a-z])|(\d{0,9})\(([a-z]*)\)", re.IGNORECASE)
HELP = 'write `l`, `u`, `r` and `d` for steps, and capitals for pushes: `replay("rrUL")`'


def read_lurd(walks: Sequence[str], pushes: Sequence[str], program: Program, state: State, text: str) -> list[str]:
    """The moves' names. Letters that are all of one case give only directions, as many programs print them."""
    letters = _spelled_out(text)
    marks_pushes = not (letters.islower() or letters.isupper())
    names = []
    for letter in letters:
        way = LETTERS.index(letter.lower())
        meant, other = (pushes[way], walks[way]) if letter.isupper() else (walks[way], pushes[way])
        legal = {name: child for name, (_move, child, _cost) in program.named_steps(state)}
        names.append(name := other if other in legal and not marks_pushes else meant)
        state = legal.get(name, state)  # whoever follows the names reports a move that cannot be made
    return names


def _spelled_out(text: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", text).replace(",", " ").split())
    if stray := re.search(rf"[^{LETTERS}{LETTERS.upper()}0-9()]", text):
        raise error(f"`{stray[0]}` is not a move", help=HELP)
    for _ in range(limits.REPLAY_MOVES):
        if not (found := REPEATED.search(text)):
            break
        times = min(int(found[1] or found[3] or 1), limits.REPLAY_MOVES + 1)
        text = text[: found.start()] + (found[2] or found[4]) * times + text[found.end() :]
        _check_length(text)
    _check_length(text)
    if text and not text.isalpha():
        raise error("a count or a bracket in these moves is left unfinished", help="write `3r` or `2(UL)`")
    return text


def _check_length(text: str) -> None:
    if sum(map(str.isalpha, text)) > limits.REPLAY_MOVES:
        raise error(f"this passes the limit of {limits.REPLAY_MOVES:,} moves", help="replay a part of it")
