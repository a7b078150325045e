"""The HTML that authors type: which of it is kept, and how it joins the page's element tree."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

import nh3

from generator import limits
from generator.diagnostics import error
from generator.markup.trees import PLACE, place_of

SAFE_ELEMENTS = (nh3.ALLOWED_TAGS | {"section", "tfoot"}) - {"area", "map", "data", "nav"}
# These run code, or load or restyle something. The others that need `unsafe_html` only stand inside them.
ACTIVE_ELEMENTS = {
    *("script", "style", "link", "meta", "noscript", "iframe", "object", "embed", "canvas", "svg"),
    *("video", "audio", "picture", "form", "input", "button", "select", "textarea"),
}
UNSAFE_ELEMENTS = ACTIVE_ELEMENTS | {
    *("option", "label", "source", "track", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"),
    *("text", "tspan", "defs", "use", "marker"),
}
VOID_ELEMENTS = {"br", "hr", "img", "wbr", "col", "input", "link", "meta", "embed", "source", "track"}
SAFE_ATTRIBUTES = {
    **{tag: set(names) for tag, names in nh3.ALLOWED_ATTRIBUTES.items()},
    "*": {"class", "id", "title", "lang", "dir", "align", PLACE},
    "a": {"href", "hreflang", "name"},
    "details": {"open"},
    "th": {"colspan", "rowspan", "scope"},
    "td": {"colspan", "rowspan"},
}
SCHEME = re.compile(r"(?<![a-z0-9+.-])([a-z][a-z0-9+.-]*+):")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # a reference can spell one, and XML has none
# Markdown nests less deeply than this, so only HTML can pass it.
DEPTH = 5 * limits.NESTING


def is_element(name: str, unsafe_html: bool) -> bool:
    """Whatever else stands in angle brackets is an author's text, like `<left>`."""
    return name.lower() in SAFE_ELEMENTS or (unsafe_html and name.lower() in UNSAFE_ELEMENTS)


def parsed(html: str, unsafe_html: bool) -> Element:
    """A `div` that holds the HTML as a browser would read it, without what is not allowed."""
    if unsafe_html:
        balanced = nh3.clean(
            html,
            tags=SAFE_ELEMENTS | UNSAFE_ELEMENTS,
            clean_content_tags=set(),
            generic_attribute_prefixes={""},
            url_schemes=set(SCHEME.findall(html.lower())),
            link_rel=None,
        )
    else:
        balanced = nh3.clean(html, tags=SAFE_ELEMENTS, attributes=SAFE_ATTRIBUTES, link_rel=None)
    reader = _Reader()
    reader.feed(CONTROL_CHARACTER.sub("", balanced))
    reader.close()
    return reader.open_elements[0]


class _Reader(HTMLParser):
    """Reads the sanitiser's HTML, in which every element that can be closed is."""

    def __init__(self) -> None:
        super().__init__()
        self.open_elements = [Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = SubElement(self.open_elements[-1], tag, {name: value or "" for name, value in attrs})
        if len(self.open_elements) > DEPTH:
            raise error(f"this HTML nests past the limit of {DEPTH} levels", place_of(element), "close its elements")
        if tag not in VOID_ELEMENTS:
            self.open_elements.append(element)

    def handle_endtag(self, tag: str) -> None:
        if len(self.open_elements) > 1 and self.open_elements[-1].tag == tag:
            self.open_elements.pop()

    def handle_data(self, data: str) -> None:
        parent = self.open_elements[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data
