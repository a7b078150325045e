"""Copies a page's drawings with their styles as literal attributes, so that no program needs CSS to show them."""

import re
from functools import lru_cache
from html import escape
from math import hypot, prod, sqrt

from generator.css_colours import read_colour
from generator.export.cascade import PRESENTATION, Cascade, Style, StyledNode
from generator.export.page import shared_pictures
from generator.figures.shared.plates import Block, Palette
from generator.stylesheets import with_common_fonts

TEXTS = ("text", "tspan")
SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", *TEXTS)
OF_STROKES = ("stroke-dasharray", "stroke-linecap", "stroke-linejoin")
OF_TEXT = ("font-size", "font-weight", "font-style", "text-anchor", "writing-mode", "dominant-baseline")
NOT_COPIED = re.compile(r"class|style|role|tabindex|(?:data|aria)-.*|\{.*")
USUAL = ("none", "normal", "400", "start")
NO_LENGTH = re.compile(r"h0(?=M|$)")
SCALING = re.compile(r"scale\( *([\d.]+)")


class Drawings:
    def __init__(self, cascade: Cascade, lang: str) -> None:
        self.cascade, root = cascade, cascade.root
        self.palette = Palette((root.first("body") or root).style.variables)
        self._pictures = shared_pictures(root.element)
        self._used: dict[object, str] = {}
        gallery = root.first("svg.pictures")
        self._usual_font = (gallery or root).style.values.get("font-family", "sans-serif")
        self.font = with_common_fonts(self._usual_font, lang)

    def copy(self, svg: StyledNode, size: tuple[float, float] | None = None) -> Block:
        """At the size that it has on the page, unless another is given."""
        width, height = size or (float(svg.element.get("width", 0)), float(svg.element.get("height", 0)))
        return Block(self._viewport(svg, 1, (width, height)), width, height)

    def _viewport(self, svg: StyledNode, scale: float, size: tuple[float, float]) -> str:
        if not (box := [float(number) for number in svg.element.get("viewBox", "").split()]):
            return "".join(self._markup(child, scale, size) for child in svg.children)
        left, top, width, height = box
        across, down = size[0] / width, size[1] / height
        if svg.element.get("preserveAspectRatio") != "none":
            across = down = min(across, down)
        inner = "".join(self._markup(child, scale * min(across, down), (width, height)) for child in svg.children)
        return f'<g transform="scale({across:.5g} {down:.5g}) translate({-left:zg} {-top:zg})">{inner}</g>'

    def _markup(self, node: StyledNode, scale: float, size: tuple[float, float]) -> str:
        """`scale` is how much the node is enlarged, and `size` is what its percentages are of."""
        element, tag = node.element, node.element.tag
        if tag == "svg":
            return self._viewport(node, scale, size)
        scale *= prod(map(float, SCALING.findall(element.get("transform", "")))) or 1
        attributes = {
            name: _in_pixels(name, value, size)
            for name, value in element.items()
            if name not in PRESENTATION and not NOT_COPIED.fullmatch(name)
        }
        if "opacity" in node.style.values:
            attributes["opacity"] = node.style.values["opacity"]
        if tag == "image":  # its pixels are the cells of a board
            attributes["image-rendering"] = "optimizeSpeed"
        if tag == "use":
            shift = f"translate({attributes.pop('x', 0)} {attributes.pop('y', 0)})"
            attributes["transform"] = f"{attributes.get('transform', '')} {shift}".strip()
            return tagged("g", attributes, self._picture(attributes.pop("href", "")[1:], node.style, scale, size))
        inner = escape(element.text or "") + "".join(
            self._markup(child, scale, size) + escape(child.element.tail or "") for child in node.children
        )
        if tag not in SHAPES:
            return tagged(tag, attributes, inner)
        return self._shape(tag, attributes | dict(_looks(node.style, tag, scale, self._usual_font)), inner, node.style)

    def _picture(self, name: str, style: Style, scale: float, size: tuple[float, float]) -> str:
        key = name, style, scale
        if key not in self._used:
            picture = self.cascade.adopt(self._pictures[name], style)
            self._used[key] = "".join(self._markup(child, scale, size) for child in picture.children)
        return self._used[key]

    def _shape(self, tag: str, attributes: dict[str, str], inner: str, style: Style) -> str:
        """Not every program knows `paint-order`, so a halo is drawn first, by itself."""
        if "d" in attributes:  # a dot is a stroke of no length, which a PDF would lose
            attributes["d"] = NO_LENGTH.sub("h.01", attributes["d"])
        if not style.values.get("paint-order", "").startswith("stroke"):
            return tagged(tag, attributes, inner)
        return tagged(tag, attributes | {"fill": "none"}, inner) + tagged(tag, attributes | {"stroke": "none"}, inner)


def tagged(tag: str, attributes: dict[str, str], inner: str) -> str:
    opening = tag + "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{opening}>{inner}</{tag}>" if inner else f"<{opening}/>"


def _in_pixels(name: str, value: str, size: tuple[float, float]) -> str:
    if not value.endswith("%"):
        return value
    width, height = size
    whole = {"x": width, "cx": width, "width": width, "r": hypot(width, height) / sqrt(2)}.get(name, height)
    return f"{float(value[:-1]) * whole / 100:.2f}"


def paint(name: str, value: str, opacity: float = 1) -> dict[str, str]:
    """The attributes that give a `fill` or a `stroke` a colour of CSS."""
    colour = read_colour(value)
    if not colour or not (opacity := opacity * colour.opacity):
        return {name: "none"}
    return {name: colour.hex} | ({f"{name}-opacity": f"{opacity:.3g}"} if opacity < 1 else {})


@lru_cache(maxsize=4096)
def _looks(style: Style, tag: str, scale: float, usual_font: str) -> tuple[tuple[str, str], ...]:
    values, looks = style.values, dict[str, str]()
    for name, default in (("fill", "#000"), ("stroke", "none")):
        value = values.get("color", "#000") if values.get(name) == "currentcolor" else values.get(name, default)
        looks |= paint(name, value, float(values.get(f"{name}-opacity", 1)))
    names = ["fill-rule", *(OF_STROKES if looks["stroke"] != "none" else ()), *(OF_TEXT if tag in TEXTS else ())]
    looks |= {name: values[name] for name in names if values.get(name, "none") not in USUAL}
    if looks["stroke"] != "none":
        shrink = scale if values.get("vector-effect") == "non-scaling-stroke" else 1
        looks["stroke-width"] = f"{float(values.get('stroke-width', 1)) / shrink:.4g}"
        if dashes := re.findall(r"[\d.]+", looks.get("stroke-dasharray", "")):
            looks["stroke-dasharray"] = " ".join(f"{float(dash) / shrink or 0.01:.4g}" for dash in dashes)
    if tag == "text" and values.get("font-family", usual_font) != usual_font:
        looks["font-family"] = with_common_fonts(values["font-family"])
    return tuple(looks.items())
