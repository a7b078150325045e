"""Live values in a page's title and summary, which are plain text and not Markdown."""

import re

from generator.diagnostics import error
from generator.fields.field import Field
from generator.markup.patterns import LIVE_VALUE
from generator.markup.slots import LiveValue, Slot, Slots

ESCAPED_OR_LIVE = re.compile(rf"\\(?P<escaped>\{{\{{)|{LIVE_VALUE}")


class LiveText:
    def __init__(self, slots: Slots) -> None:
        self.slots = slots
        self.values: list[Slot] = []

    def with_slots(self, field: Field | None) -> str:
        if field is None:
            return ""
        text = field.text(prose=True)

        def slot_for(found: re.Match[str]) -> str:
            if found["expression"] is None:
                return found["escaped"] or found[0]
            self.values.append(LiveValue(field.locate(found.start(), text), source=found["expression"]))
            return self.slots.add(self.values[-1])

        return " ".join(ESCAPED_OR_LIVE.sub(slot_for, text).split())

    def check_is_text(self) -> None:
        """Once the values are worked out."""
        for value in self.values:
            if value.text is None:
                raise error("a figure cannot stand in a title or a summary", value.place, "move it into the page")
