"""The typed HTML that the students' edition withholds."""

import re
from xml.etree.ElementTree import Element

from generator.diagnostics import Place, error
from generator.markup import trees, writing_room
from generator.markup.answer_words import names_a_hint, names_an_answer
from generator.markup.reading import Reading
from generator.markup.slots import Gap, PuzzleBlock

# The class of a mark that is put before an end tag, to see where a browser would have that tag.
END_MARK = "end-mark"
# A mark cannot stand between these, and their end tags may be left out.
NEED_NO_END = ("table", "thead", "tbody", "tr", "th", "td", "img", "br", "hr")
HIDING = re.compile(r"""(?i)\shidden(?=[\s=/]|$)|display\s*:\s*none|visibility\s*:\s*hidden|color\s*:\s*transparent""")
QUOTED_TEXT = re.compile(r"""(?i)\b(?!style)[a-z-]+\s*=\s*(?:"[^"]*"|'[^']*')""")
HELP = "put its start tag, its text and its end tag at one indent, or write `??? answer`"


def note_start_tag(name: str, attributes: str, place: Place, reading: Reading) -> None:
    if HIDING.search(QUOTED_TEXT.sub("", attributes)):
        raise error(
            "the students' edition cannot tell whether this hidden text is an answer", place, "write `??? answer`"
        )
    if name not in NEED_NO_END and (name == "details" or names_an_answer(attributes)):
        reading.tags_of_answers.add(name)


def end_mark(name: str, reading: Reading) -> str:
    return f'<wbr class="{END_MARK}" title="{name}">' if name in reading.tags_of_answers else ""


def withhold_html(root: Element, reading: Reading) -> None:
    """Takes out the `<details>` that are not hints, and whatever has an answer's class."""
    for element in root.iter():
        _check_is_whole(element, reading)

    def withheld(element: Element) -> list[trees.Piece]:
        reading.withheld_blocks += 1
        for slot in reading.slots.within(trees.all_text(element)):
            if isinstance(slot, PuzzleBlock | Gap):
                reading.withhold(slot)
        if element.tag in ("details", "div") and any(map(names_an_answer, _names(element))):
            return [reading.slots.add(writing_room.ruled(writing_room.USUAL_LINES, trees.place_of(element)))]
        return []

    trees.replace_all(root, _is_answer, withheld)
    trees.replace_all(root, lambda element: element.get("class") == END_MARK, lambda _mark: [])


def _is_answer(element: Element) -> bool:
    """Boxes written in Markdown have been judged already. The id of a heading or a link is only an anchor."""
    if trees.PLACE not in element.attrib:
        return False
    names = _names(element)
    return any(map(names_an_answer, names)) or (element.tag == "details" and not any(map(names_a_hint, names)))


def _names(element: Element) -> list[str]:
    names = element.get("class", "").split()
    if element.tag in ("div", "span", "p", "section", "aside", "details"):
        names.append(element.get("id", ""))
    if element.tag == "details":
        names += ["".join(summary.itertext()) for summary in element.findall("summary")]
    return names


def _check_is_whole(element: Element, reading: Reading) -> None:
    """A browser ends an element with the paragraph or list item that it stands in, and shows the rest."""
    name = element.tag
    if name != "details" and (summary := element.find("summary")) is not None:
        raise error("this `<summary>` is not in a `<details>`", trees.place_of(summary), HELP)
    if name in reading.tags_of_answers and _is_answer(element):
        starts = [each for each in element.iter(name) if trees.PLACE in each.attrib]
        ends = [each for each in element.iter("wbr") if each.get("class") == END_MARK and each.get("title") == name]
        if len(ends) < len(starts):
            raise error(f"the students' edition cannot tell where this `<{name}>` ends", trees.place_of(element), HELP)
        if name == "details" and _holds_only_a_title(element):
            raise error("this `<details>` is empty", trees.place_of(element), "put its text before `</details>`")


def _holds_only_a_title(details: Element) -> bool:
    pieces = trees.pieces_of(details)
    return not any(each.strip() if isinstance(each, str) else each.tag not in ("summary", "wbr") for each in pieces)
