"""The sections of a page, which decide the puzzle that an expression means and where an explanation goes."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct

from generator.markup.slots import Gap, PuzzleBlock, Slot

ABOVE_ALL_HEADINGS = 7  # the level of the page's opening, which any heading ends


class _Section(Struct):
    """With its subsections. Its ends are positions among the slots."""

    level: int
    start: int
    end: int


class Sections:
    def __init__(self, slots: Sequence[Slot]) -> None:
        self.slots, self.position = slots, {slot: position for position, slot in enumerate(slots)}
        self.puzzles = [slot for slot in slots if isinstance(slot, PuzzleBlock)]
        self.puzzle_positions = [self.position[puzzle] for puzzle in self.puzzles]
        self.innermost: dict[Slot, _Section] = {}
        unended = [_Section(ABOVE_ALL_HEADINGS, 0, len(slots))]
        for position, slot in enumerate(slots):
            if isinstance(slot, Gap) and slot.heading_level:
                while unended and unended[-1].level >= slot.heading_level:
                    unended.pop().end = position
                unended.append(_Section(slot.heading_level, position, len(slots)))
            self.innermost[slot] = unended[-1]

    def nearest_puzzle(self, slot: Slot) -> PuzzleBlock | None:
        """The one above in the same section, else the next in that section, else the one above, else the first."""
        section, count_above = self.innermost[slot], bisect_left(self.puzzle_positions, self.position[slot])
        neighbours = self.puzzles[max(0, count_above - 1) : count_above + 1]
        in_section = [puzzle for puzzle in neighbours if section.start <= self.position[puzzle] < section.end]
        return next(iter(in_section or neighbours), None)

    def share_heading(self, one: Slot, other: Slot) -> bool:
        return self.innermost[one] is self.innermost[other]

    def gap_after(self, puzzle: PuzzleBlock, nearest: bool = False) -> Gap | None:
        """Before the next puzzle, or at the end of this one's section. The `nearest` is before any heading."""
        level = self.innermost[puzzle].level
        following = (self.slots[position] for position in range(self.position[puzzle], len(self.slots)))
        gaps = (slot for slot in following if isinstance(slot, Gap) and not slot.is_withheld)
        return next((gap for gap in gaps if nearest or gap.heading_level <= level), None)

    def heading_level_at(self, slot: Slot) -> int:
        """For a heading that a figure brings."""
        level = self.innermost[slot].level
        return 2 if level == ABOVE_ALL_HEADINGS else min(level + 1, 6)
