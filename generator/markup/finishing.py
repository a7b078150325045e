"""The last changes to a page's tree, once its slots are filled."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from generator.anchors import Anchors, slug
from generator.diagnostics import error
from generator.language import _
from generator.markup import trees
from generator.markup.slots import OPENING, TOKEN, Heading, Slot, Slots

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
OWN_ANCHOR = re.compile(r"\{:? ?#([\w-]+) ?\}\s*$")
TASK = re.compile(r"\[([ xX])\] ")
# A line of the HTML ends after each of these.
BLOCKS = {
    *HEADINGS,
    *("p", "ul", "ol", "li", "blockquote", "div", "details", "summary", "table", "tr", "th", "td", "hr", "br"),
}


def fill_attributes(root: Element, slots: Slots) -> None:
    def as_text(slot: Slot) -> str:
        if slot.text is None:
            message = "a figure cannot stand inside a tag, a link's address or an image's text"
            raise error(message, slot.place, "move it out")
        return slot.text

    for element in root.iter():
        for name, value in element.items():
            element.set(name, slots.filled(value, as_text))


def split_paragraphs(root: Element, slots: Slots) -> None:
    """A figure cannot stand inside a paragraph, so the paragraph ends before it. Empty paragraphs go."""

    def is_blank(piece: trees.Piece) -> bool:
        return isinstance(piece, str) and not slots.filled(piece, lambda slot: slot.html[:1]).strip(" \t\n")

    def split(paragraph: Element) -> Iterator[trees.Piece]:
        run, attributes = list[trees.Piece](), paragraph.attrib
        for piece in [*_with_tokens_apart(paragraph), None]:
            slot = slots.get(piece) if isinstance(piece, str) else None
            if piece is not None and not (slot and slot.is_block):
                run.append(piece)
                continue
            if not all(map(is_blank, run)) or "id" in attributes:
                yield trees.set_pieces(Element("p", attributes), run)
                attributes = {}
            run = []
            yield piece or ""

    def needs_splitting(element: Element) -> bool:
        if element.tag != "p":
            return False
        return OPENING in "".join(element.itertext()) or all(map(is_blank, trees.pieces_of(element)))

    trees.replace_all(root, needs_splitting, split)


def _with_tokens_apart(element: Element) -> Iterator[trees.Piece]:
    for piece in trees.pieces_of(element):
        yield from TOKEN.split(piece) if isinstance(piece, str) else [piece]


def add_checkboxes(root: Element) -> None:
    for item in root.iter("li"):
        holder = item[0] if len(item) and item[0].tag == "p" and not (item.text or "").strip() else item
        if task := TASK.match(holder.text or ""):
            is_done = task[1] != " "
            box = Element("input", {"type": "checkbox", "disabled": ""} | ({"checked": ""} if is_done else {}))
            box.set("aria-label", _("done") if is_done else _("to do"))
            box.tail, holder.text = task.string[task.end() - 1 :], None
            holder.insert(0, box)
            item.set("class", "task")


def let_tables_scroll(root: Element) -> None:
    def in_scroller(table: Element) -> list[trees.Piece]:
        scroller = Element("div", {"class": "scroll", "tabindex": "0"})
        scroller.append(Element("table", table.attrib))
        trees.set_pieces(scroller[0], trees.pieces_of(table))
        return [scroller]

    trees.replace_all(root, lambda element: element.tag == "table", in_scroller)


def add_anchors(root: Element, slots: Slots, anchors: Anchors) -> None:
    """Gives every heading an id, and notes all that a link can lead to."""
    for element in root.iter():
        anchors.update(filter(None, [element.get("id"), element.get("name") if element.tag == "a" else None]))
    unnamed = [each for each in root.iter() if each.tag in HEADINGS and "id" not in each.attrib]
    # An anchor that the author chose comes before any that is made from a heading's words.
    for heading in unnamed:
        if own := _take_own_anchor(heading):
            heading.set("id", anchors.claim(own))
    for heading in unnamed:
        if "id" not in heading.attrib:
            heading.set("id", anchors.claim(slug(words(heading, slots, figure="")) or "section"))


def _take_own_anchor(heading: Element) -> str | None:
    *before, last = [*trees.pieces_of(heading)] or [""]
    if not isinstance(last, str) or not (own := OWN_ANCHOR.search(last)):
        return None
    trees.set_pieces(heading, [*before, last[: own.start()].rstrip()])
    return own[1]


def break_lines(root: Element) -> None:
    """For whoever reads the HTML, and so that the words of neighbouring blocks stay apart in its plain text."""
    for element in root.iter():
        element.attrib.pop(trees.PLACE, None)
        if element.tag in BLOCKS:
            element.tail = "\n" + (element.tail or "").removeprefix("\n")
        if len(element) and element[0].tag in BLOCKS - {"br"} and (element.text or "").strip():
            element.text = f"{element.text}\n"


def headings(element: Element, slots: Slots) -> Iterator[Heading]:
    """In the order of the page, with those that figures bring."""
    if element.tag in HEADINGS:
        yield Heading(int(element.tag[1]), element.attrib["id"], words(element, slots))
    for piece in trees.pieces_of(element):
        if isinstance(piece, str):
            yield from (heading for slot in slots.within(piece) for heading in slot.headings)
        else:
            yield from headings(piece, slots)


def words(element: Element, slots: Slots, figure: str = " ") -> str:
    """Its plain text, in one line."""
    return " ".join(slots.filled("".join(element.itertext()), lambda slot: slot.text or figure).split())
