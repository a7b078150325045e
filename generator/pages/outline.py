"""What scanning a page finds: Markdown with slots in it, and the puzzles, headings and expressions in reading order."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from generator.diagnostics import Place, Problems

# Noncharacters, which no page may hold and which Markdown and the sanitiser both pass through.
SLOT = re.compile("\ufdd0(\\d+)\ufdd1")


class Line(NamedTuple):
    number: int
    column: int  # how much of the file's line precedes `text`
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    @property
    def place(self) -> Place:
        return Place(self.number, self.column + self.indent + 1)

    def without(self, count: int) -> "Line":
        return Line(self.number, self.column + count, self.text[count:])

    def dedented(self, most: int) -> "Line":
        return self.without(min(most, self.indent))


@dataclass
class Slot:
    """HTML that Markdown never sees. Unless `trusted`, it is put in before the sanitiser runs."""

    html: str = ""
    block: bool = False
    trusted: bool = False
    text: str | None = ""  # what stands for trusted HTML inside an attribute; None if nothing can
    place: Place = field(default_factory=Place)


@dataclass
class Event:
    """A `gap` is a place where a puzzle's explanation may go. `level` is a heading's, or the one that ends a gap."""

    kind: Literal["heading", "puzzle", "expression", "gap"]
    slot: Slot
    source: str = ""
    level: int = 0
    withheld: bool = False


@dataclass
class Outline:
    slots: list[Slot] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)

    def token(self, slot: Slot) -> str:
        self.slots.append(slot)
        return f"\ufdd0{len(self.slots) - 1}\ufdd1"

    def note(self, event: Event) -> str:
        self.events.append(event)
        return self.token(event.slot)
