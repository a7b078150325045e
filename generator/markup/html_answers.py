"""The typed HTML that the students' edition withholds."""

import re
from xml.etree.ElementTree import Element

from generator.diagnostics import error
from generator.markup import trees
from generator.markup.answer_words import names_an_answer
from generator.markup.boxes import name_of
from generator.markup.reading import Reading
from generator.markup.slots import Gap, PuzzleBlock

# The class of a mark that is put before each typed `</details>`, to see where a browser would have it.
END_OF_DETAILS = "end-of-details"


def withhold_html(root: Element, reading: Reading) -> None:
    """Takes out the `<details>` that are not hints, and whatever has an answer's class."""
    _check_details_are_whole(root, reading)

    def withheld(element: Element) -> list[trees.Piece]:
        reading.withheld_blocks += 1
        for slot in reading.slots.within(trees.all_text(element)):
            if isinstance(slot, PuzzleBlock | Gap):
                reading.withhold(slot)
        return []

    trees.replace_all(root, _is_html_answer, withheld)
    trees.replace_all(root, lambda element: element.get("class") == END_OF_DETAILS, lambda _mark: [])


def _is_html_answer(element: Element) -> bool:
    classes = element.get("class", "")
    if element.tag != "details":
        return names_an_answer(classes)
    title = " ".join(text for summary in element.findall("summary") for text in summary.itertext())
    names = map(name_of, [*classes.split(), *re.findall(r"[^\W\d]+", title)[:1]])
    return "hint" not in names or names_an_answer(f"{classes} {title}")


def _check_details_are_whole(root: Element, reading: Reading) -> None:
    """A browser ends a `<details>` with the list item or `<div>` that it stands in, and shows the rest."""
    help = "put `<details>`, its `<summary>`, its text and `</details>` at one indent, or write `??? answer`"
    for parent in root.iter():
        is_typed_fold = parent.tag == "details" and trees.PLACE in parent.attrib
        if is_typed_fold and parent.find(f".//*[@class='{END_OF_DETAILS}']") is None:
            raise error("the students' edition cannot tell where this fold ends", trees.place_of(parent), help)
        if parent.tag != "details" and (summary := parent.find("summary")) is not None:
            raise error("this `<summary>` is not in a `<details>`", trees.place_of(summary), help)
