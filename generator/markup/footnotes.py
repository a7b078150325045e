"""Numbers the footnotes in the order of citation. One that nothing cites may be an answer's, and is left out."""

from collections import Counter, deque
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from generator.markup import trees

CITATION = "footnote-citation"


def citation(name: str) -> Element:
    return Element("sup", {"class": CITATION, "title": name})


def _citations(element: Element) -> list[Element]:
    return [each for each in element.iter("sup") if each.get("class") == CITATION]


def add_footnotes(root: Element, notes: Mapping[str, Element]) -> None:
    waiting, numbers, times_cited = deque(_citations(root)), dict[str, int](), Counter[str]()
    while waiting:
        mark = waiting.popleft()
        if (name := mark.get("title", "")) not in notes:
            continue
        if name not in numbers:
            numbers[name] = len(numbers) + 1
            waiting += _citations(notes[name])
        times_cited[name] += 1
        mark.attrib = {"id": _citation_id(name, times_cited[name])}
        SubElement(mark, "a", {"class": "footnote-ref", "href": f"#fn:{name}"}).text = str(numbers[name])
    if numbers:
        section = SubElement(root, "div", {"class": "footnote"})
        SubElement(section, "hr")
        SubElement(section, "ol").extend(_with_ways_back(name, notes[name], times_cited[name]) for name in numbers)


def _citation_id(name: str, occurrence: int) -> str:
    return f"fnref{occurrence if occurrence > 1 else ''}:{name}"


def _with_ways_back(name: str, note: Element, times_cited: int) -> Element:
    note.set("id", f"fn:{name}")
    ends_in_paragraph = len(note) > 0 and note[-1].tag == "p" and not (note[-1].tail or "").strip()
    last = note[-1] if ends_in_paragraph else SubElement(note, "p")
    pieces = list(trees.pieces_of(last))
    for occurrence in range(1, times_cited + 1):
        way_back = Element("a", {"class": "footnote-backref", "href": f"#{_citation_id(name, occurrence)}"})
        way_back.text = "↩"
        pieces += ["\xa0", way_back]
    trees.set_pieces(last, pieces)
    return note
