"""What the steps that read one page share."""

import re
from functools import cached_property
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from generator.diagnostics import Problems
from generator.markup.blocks import Blocks
from generator.markup.math import Typesetter
from generator.markup.slots import Gap, PuzzleBlock, Slots
from generator.markup.source import Passage


class Reading(Struct, dict=True):
    blocks: Blocks
    unsafe_html: bool
    for_students: bool
    problems: Problems
    slots: Slots = field(default_factory=Slots)
    # The Markdown of each element that holds running text, in the order of the page.
    passages: dict[Element, Passage] = {}
    footnotes: dict[str, Element] = {}  # by name, in lower case
    tags_of_answers: set[str] = set()  # whose ends the students' edition must find
    withheld_blocks: int = 0
    # What was in them and still decides which puzzle an expression means.
    withheld_slots: list[PuzzleBlock | Gap] = []

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self.problems)

    @cached_property
    def closed_tags(self) -> set[str]:
        """The names that have an end tag anywhere on the page."""
        return set(re.findall(r"</([A-Za-z0-9]+)", self.blocks.page.text))

    def withhold(self, slot: PuzzleBlock | Gap) -> None:
        slot.is_withheld = True
        self.withheld_slots.append(slot)
