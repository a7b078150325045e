"""Works out each element's style, as a browser would on a light screen, for the few properties that drawings need."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
from msgspec import Struct

from generator.css_colours import read_colour
from generator.stylesheets import Declaration, font_parts, read_declarations, read_rules, without_variables

COLOURS = ("fill", "stroke", "color", "background-color", "border-color")
NUMBERS = ("stroke-width", "font-size", "opacity", "fill-opacity", "stroke-opacity", "border-width", "height")
INHERITED = (
    *("fill", "fill-opacity", "fill-rule", "color", "paint-order", "text-anchor", "writing-mode", "dominant-baseline"),
    *("stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"),
    *("font-family", "font-size", "font-style", "font-weight"),
)
# In SVG, these may also be attributes.
PRESENTATION = frozenset({*INHERITED, "opacity", "display", "vector-effect"})
PROPERTIES = {*PRESENTATION, *COLOURS, *NUMBERS, "border-style", "border-radius", "font", "border", "background"}
PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "rem": 16}


class Style(Struct, frozen=True, eq=False):
    variables: dict[str, str]
    values: dict[str, str]  # a length is a bare number of pixels


class Cascade:
    def __init__(self, sheets: Sequence[str], document: Element) -> None:
        self._matcher = cssselect2.Matcher()
        self._styles: dict[object, Style] = {}
        for rule in (rule for sheet in sheets for rule in read_rules(sheet) if not rule.is_dark):
            if wanted := [each for each in rule.declarations if each.name in PROPERTIES or each.name.startswith("--")]:
                with suppress(cssselect2.SelectorError):  # a browser too passes over a rule that it cannot read
                    for selector in _compiled(", ".join(rule.selectors)):
                        self._matcher.add_selector(selector, wanted)
        self.root = StyledNode(cssselect2.ElementWrapper.from_html_root(document), Style({}, {}), self)

    def adopt(self, element: Element, parent: Style) -> "StyledNode":
        """An element that inherits a style and has no ancestors, as is one that `use` shows."""
        (holder := Element("holder")).append(element)  # or it would be the `:root`
        return StyledNode(next(cssselect2.ElementWrapper.from_html_root(holder).iter_children()), parent, self)

    def style_of(self, wrapper: Any, parent: Style) -> Style:
        matches = self._matcher.match(wrapper)
        rules = {order: declared for _specificity, order, pseudo_element, declared in matches if pseudo_element is None}
        own = tuple(pair for pair in wrapper.etree_element.items() if pair[0] in PRESENTATION or pair[0] == "style")
        key = parent, own, tuple(rules)
        if key not in self._styles:
            declarations = [Declaration(name, value) for name, value in own if name != "style"]
            declarations += [each for declared in rules.values() for each in declared]
            declarations += read_declarations(dict(own).get("style", ""))
            self._styles[key] = _computed(sorted(declarations, key=lambda each: each.is_important), parent)
        return self._styles[key]


class StyledNode:
    """An element with its style. What is not displayed is never among its children, its text or what it finds."""

    def __init__(self, wrapper: Any, inherited: Style, cascade: Cascade) -> None:
        self._wrapper, self.cascade = wrapper, cascade
        self.element: Element = wrapper.etree_element
        self.classes: set[str] = wrapper.classes
        self.style = cascade.style_of(wrapper, inherited)

    @cached_property
    def children(self) -> list["StyledNode"]:
        nodes = (StyledNode(child, self.style, self.cascade) for child in self._wrapper.iter_children())
        return [node for node in nodes if node.style.values.get("display") != "none" and node.element.tag != "template"]

    def all(self, selector: str) -> Iterator["StyledNode"]:
        """The outermost that match. It does not look inside drawings."""
        for child in self.children:
            if any(each.test(child._wrapper) for each in _compiled(selector)):
                yield child
            elif child.element.tag != "svg":
                yield from child.all(selector)

    def first(self, selector: str) -> "StyledNode | None":
        return next(self.all(selector), None)

    def text(self, without: str = "svg") -> str:
        return re.sub(r"[ \n\t]+", " ", self._raw_text({node.element for node in self.all(without)})).strip()

    def text_of(self, selector: str) -> str:
        return " ".join(node.text() for node in self.all(selector))

    def _raw_text(self, skipped: set[Element]) -> str:
        shown = {node.element: node for node in self.children if node.element not in skipped}
        parts = ((shown[each]._raw_text(skipped) if each in shown else "") + (each.tail or "") for each in self.element)
        return (self.element.text or "") + "".join(parts)


_compiled = cache(cssselect2.compile_selector_list)


def _computed(declarations: Sequence[Declaration], parent: Style) -> Style:
    variables = parent.variables
    if own := {name: value for name, value, _important in declarations if name.startswith("--")}:
        variables = variables | {name: without_variables(value, variables | own) for name, value in own.items()}
    values = {name: value for name, value in parent.values.items() if name in INHERITED}
    for declared, written, _important in declarations:
        for name, value in _longhands(declared, without_variables(written, variables)).items():
            if name in PROPERTIES and (readable := _readable(name, value, parent)):
                values[name] = readable
    return Style(variables, values)


def _longhands(name: str, value: str) -> dict[str, str]:
    if name == "font":
        return font_parts(value)
    if name == "border":
        width, style, colour = [*value.split(maxsplit=2), "", "", ""][:3]
        return {"border-width": width, "border-style": style or "none", "border-color": colour}
    return {"background-color" if name == "background" else name: value}


def _readable(name: str, value: str, parent: Style) -> str | None:
    """None for a value that only a browser could work out. An earlier one then stands."""
    if value == "inherit":
        return parent.values.get(name)
    if name in COLOURS:
        return value if value in ("none", "currentcolor") or read_colour(value) else None
    if name not in NUMBERS:
        return value
    length = re.fullmatch(r"(\d*\.?\d+)(|px|pt|r?em)", value)
    return length and f"{float(length[1]) * PIXELS.get(length[2], float(parent.values.get('font-size', 16))):g}"
