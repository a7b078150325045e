"""A legend's keys, drawn from the borders and backgrounds that the page gives them."""

from generator.export.cascade import StyledNode
from generator.export.pictures.drawings import paint, tagged
from generator.figures.shared import plates
from generator.figures.shared.plates import KEY_HEIGHT, KEY_WIDTH, Block, Palette

DASHES = {"dashed": "4 2.5", "dotted": "1.5 2.5"}


def legend_of(figure: StyledNode, palette: Palette) -> list[Block]:
    return [
        plates.key(_swatch(key), key.text(), entry.text(without=".key"), palette)
        for entry in figure.all(".legend > li")
        for key in entry.all(".key")
    ]


def _swatch(key: StyledNode) -> str:
    values = key.style.values
    style, thickness = values.get("border-style", "none"), float(values.get("border-width", 0))
    height = min(KEY_HEIGHT, float(values.get("height", KEY_HEIGHT)))
    is_round = values.get("border-radius") == "50%"
    width = height if is_round else KEY_WIDTH
    looks = paint("fill", values.get("background-color", "none"))
    if style != "none" and thickness:
        looks |= paint("stroke", values.get("border-color", "none"))
        looks["stroke-width"] = f"{thickness / 3 if style == 'double' else min(thickness, 2.6):g}"
        looks |= {"stroke-dasharray": DASHES[style]} if style in DASHES else {}

    def box(inset: float) -> str:
        left, top = (KEY_WIDTH - width) / 2 + inset, (KEY_HEIGHT - height) / 2 + inset
        radius = height / 2 if is_round or values.get("border-radius") == "1rem" else min(3, height / 4)
        place = {"x": left, "y": top, "width": width - 2 * inset, "height": height - 2 * inset, "rx": radius}
        return tagged("rect", {name: f"{number:.1f}" for name, number in place.items()} | looks, "")

    return box(0) + (box(2.2) if style == "double" else "")
