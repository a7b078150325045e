"""The ruled lines that stand for an answer on the students' sheet: `??? answer lines=6`."""

import re

from generator import limits
from generator.diagnostics import Place, error
from generator.markup.slots import Slot

# The same for every answer, since a length would be a clue.
USUAL_LINES = 4
QUOTED_OR_SETTING = re.compile(r"""(?i)["“].*["”]|[ \t,]*\{?\blines[ \t]*=[ \t]*(?P<count>["“]?[^\s"“”}]*["”]?)\}?""")


def split_lines(first_line: str, place: Place) -> tuple[str, int | None]:
    """A box's first line without its `lines=`, and that number."""
    settings = [found for found in QUOTED_OR_SETTING.finditer(first_line) if found["count"] is not None]
    if not settings:
        return first_line, None
    setting, count = settings[0], settings[0]["count"].strip('"“”')
    if len(settings) > 1 or not re.fullmatch(r"\d{1,9}", count) or int(count) > limits.WRITING_LINES:
        message = f"`lines` must be one whole number, from 0 to the limit of {limits.WRITING_LINES}"
        raise error(message, place, "write `??? answer lines=6`")
    return first_line[: setting.start()] + first_line[setting.end() :], int(count)


def ruled(lines: int, place: Place) -> Slot:
    """Each line is an element's border, since backgrounds are not printed."""
    return Slot(place, f'<div class="writing-room">{"<span></span>" * lines}</div>', is_block=True)
