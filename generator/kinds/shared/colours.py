"""Colours that an author names, and the ink that can be read on each."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from generator.diagnostics import suggest
from generator.fields.field import Field
from generator.names import likeness
from generator.rules.spec import Literal

# Each colour's names, in the languages of the packaged catalogues, the English one first.
COLOURS = {
    "#d92b2b": "red rojo roja 赤 あか レッド",
    "#f58a1f": "orange naranja anaranjado 橙 だいだい オレンジ",
    "#fbdc32": "yellow amarillo amarilla 黄 きいろ イエロー",
    "#1e8238": "green verde 緑 みどり グリーン",
    "#2264d1": "blue azul 青 あお ブルー",
    "#8339b3": "purple morado morada púrpura 紫 むらさき パープル",
    "#f7a1c4": "pink rosa rosado rosada 桃色 ピンク",
    "#85542b": "brown marrón 茶色 ブラウン",
    "#000000": "black negro negra 黒 くろ ブラック",
    "#ffffff": "white blanco blanca 白 しろ ホワイト",
    "#a0a4a8": "grey gray gris 灰色 グレー",
    "#2fd5e6": "cyan aqua cian シアン",
    "#c8189c": "magenta fuchsia fucsia マゼンタ",
    "#b783ea": "violet violeta",
    "#4b2e9e": "indigo añil 藍 藍色",
    "#14285f": "navy 紺",
    "#8fd0f2": "skyblue celeste 水色 空色",
    "#0f7d7d": "teal",
    "#45d6c3": "turquoise turquesa",
    "#9be03c": "lime 黄緑",
    "#73751c": "olive",
    "#e6b422": "gold golden dorado dorada oro 金 金色",
    "#c8ccd1": "silver plateado plateada plata 銀 銀色",
    "#c98443": "bronze bronce",
    "#7d1526": "maroon granate",
    "#c4163c": "crimson carmesí",
    "#ff8566": "coral",
    "#fa9384": "salmon",
    "#d2b48c": "tan",
    "#efe3c6": "beige ベージュ",
    "#fffbe8": "ivory cream marfil",
    "#d9ccf5": "lavender lilac lila",
}
NAMES = [names.split()[0] for names in COLOURS.values()]
HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
SHADE = re.compile(r"(?:(?P<light>light|pale)|dark)(?P<english>.+)|(?P<spanish>.+)(?:(?P<claro>clar[oa])|oscur[oa])")
# Above this luminance, dark ink has more contrast than white.
LIGHT = 0.21


class Paint(NamedTuple):
    tone: str
    fill: str = "none"  # a tone of the style sheet's palette brings its own
    ink: str = "on-piece"


def paint(colour: str) -> Paint:
    """For a colour as `#rrggbb`."""
    linear = (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in _levels(colour))
    luminance = sum(weight * level for weight, level in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
    return Paint("piece painted", colour, "on-piece" if luminance > LIGHT else "on-dark")


def named_colour(name: str) -> str | None:
    """The `#rrggbb` for `red`, `Light blue` or `赤`."""
    name = likeness(name)
    if found := _by_name().get(name) or _by_name().get(name.removesuffix("色")):
        return found
    shade = SHADE.fullmatch(name)
    if not shade or not (base := _by_name().get(shade["english"] or shade["spanish"])):
        return None
    is_light = shade["light"] or shade["claro"]
    return "#" + "".join(
        f"{round(255 * (0.6 + 0.4 * level if is_light else 0.55 * level)):02x}" for level in _levels(base)
    )


def read_colour(field: Field) -> str:
    # YAML takes an unquoted `#rrggbb` for a comment, but it can mean nothing else here.
    unquoted = HEX.match(field.comment()) and field.is_blank
    text = field.comment().split()[0] if unquoted else field.text().replace("＃", "#")
    if colour := written_colour(text):
        return colour
    raise field.error(f"unknown colour `{text}`", suggest(text, NAMES) + '; any other is written as "#rrggbb"')


def written_colour(text: str) -> str | None:
    """As `named_colour`, and also for `#f80` and `#ff8800`."""
    if not HEX.fullmatch(text):
        return named_colour(text)
    return text.lower() if len(text) == 7 else "#" + "".join(2 * digit for digit in text[1:].lower())


def paint_tables(paints: Sequence[Paint]) -> dict[str, Literal]:
    """For a scene's `let`. `looked_up` reads them."""
    return {f"_{part}s": [getattr(each, part) for each in paints] for part in Paint._fields}


def looked_up(paints: Sequence[Paint], index: str) -> Paint:
    """The paint at an index that depends on the state. Its `fill` is empty if none is needed."""
    fill = f"{{_fills[{index}]}}" if any(each.fill != "none" for each in paints) else ""
    return Paint(f"{{_tones[{index}]}}", fill, f"{{_inks[{index}]}}")


@cache
def _by_name() -> dict[str, str]:
    return {likeness(name): colour for colour, names in COLOURS.items() for name in names.split()}


def _levels(colour: str) -> list[float]:
    return [level / 255 for level in bytes.fromhex(colour[1:])]
