"""Places in the prose for HTML that Markdown and the sanitiser never see: code, math, live values and figures.

A slot stands in the text as its number between two noncharacters, which no page may hold.
"""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from msgspec import Struct

from generator.diagnostics import Place

OPENING, CLOSING = "\ufdd0", "\ufdd1"
# A character reference can spell a stray mark, which then stands for nothing.
TOKEN = re.compile(f"({OPENING}\\d+{CLOSING}|[{OPENING}{CLOSING}])")


class Heading(NamedTuple):
    level: int
    id: str
    text: str


class Slot(Struct, eq=False):
    place: Place
    html: str = ""
    text: str | None = ""  # what stands for it in an attribute, a title or the search index; None for a figure
    is_block: bool = False
    headings: list[Heading] = []  # those in `html`

    def show_text(self, text: str) -> None:
        self.text = text.replace(OPENING, "").replace(CLOSING, "")
        self.html = escape(self.text)


class LiveValue(Slot, eq=False):
    """`{{ source }}`"""

    source: str = ""


class PuzzleBlock(Slot, eq=False):
    source: str = ""
    is_withheld: bool = False  # the students' edition does not show it, but expressions may still name it


class Gap(Slot, eq=False):
    """Where a puzzle's standard explanation may go: before a heading, before a puzzle, or at the end of the page."""

    heading_level: int = 0
    is_withheld: bool = False


class Slots:
    def __init__(self) -> None:
        self._by_token: dict[str, Slot] = {}

    def add(self, slot: Slot) -> str:
        token = f"{OPENING}{len(self._by_token)}{CLOSING}"
        self._by_token[token] = slot
        return token

    def get(self, token: str) -> Slot | None:
        return self._by_token.get(token)

    def within(self, text: str) -> list[Slot]:
        if OPENING not in text:
            return []
        return [self._by_token[token] for token in TOKEN.findall(text) if token in self._by_token]

    def filled(self, text: str, part: Callable[[Slot], str]) -> str:
        """The text with that part of each slot in place of its token."""
        if OPENING not in text and CLOSING not in text:
            return text
        return TOKEN.sub(lambda token: part(self._by_token[token[0]]) if token[0] in self._by_token else "", text)

    def as_text(self, text: str) -> str:
        return " ".join(self.filled(text, lambda slot: slot.text or "").split())
