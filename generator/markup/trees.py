"""Small help with element trees, which keep the text after an element in that element."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from generator.diagnostics import Place

Piece = str | Element
# Where an element was typed, as `line:column`. It outlives the sanitiser, and is taken off before the page is written.
PLACE = "data-place"


def pieces_of(element: Element) -> Iterator[Piece]:
    """Its text and its children, in order."""
    if element.text:
        yield element.text
    for child in element:
        yield child
        if child.tail:
            yield child.tail


def set_pieces(element: Element, pieces: Iterable[Piece]) -> Element:
    pieces = list(pieces)
    element.text, element[:] = None, []
    for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
        if not is_text:
            for child in run:
                assert isinstance(child, Element)
                child.tail = None
                element.append(child)
        elif len(element):
            element[-1].tail = "".join(map(str, run))
        else:
            element.text = "".join(map(str, run))
    return element


def replace_all(root: Element, wanted: Callable[[Element], bool], by: Callable[[Element], Iterable[Piece]]) -> None:
    """Replaces the outermost wanted elements."""
    parents = [root]
    while parents:
        parent = parents.pop()
        replaced = {child: list(by(child)) for child in parent if wanted(child)}
        parents += [child for child in parent if child not in replaced]
        if replaced:
            new = (replaced.get(old, [old]) if isinstance(old, Element) else [old] for old in pieces_of(parent))
            set_pieces(parent, (piece for pieces in new for piece in pieces))


def depth(element: Element) -> int:
    return 1 + max(map(depth, element), default=0)


def inner_html(element: Element) -> str:
    contents = Element(None)  # type: ignore[type-var]  # ElementTree writes no tags for it
    contents.text, contents[:] = element.text, list(element)
    return tostring(contents, encoding="unicode", method="html")


def all_text(element: Element) -> str:
    """Its text and its attributes' values, at any depth: wherever a slot can stand."""
    values = (value for each in element.iter() for value in each.attrib.values())
    return "".join([*element.itertext(), *values])


def place_text(place: Place) -> str:
    return f"{place.line}:{place.column}"


def place_of(element: Element) -> Place:
    line, _colon, column = element.get(PLACE, "1:1").partition(":")
    return Place(int(line), int(column))
