"""A search tree as an SVG file. Every build writes these, so its markup stays as it is, under a style sheet."""

from functools import lru_cache

from generator import language
from generator.figures.shared import plates
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.flat_styles import FlatStyles, flat_styles
from generator.figures.shared.pictures import definitions
from generator.figures.shared.plates import KEY_HEIGHT, KEY_WIDTH, Block, Palette
from generator.figures.shared.search_tree import TreeDrawing


def standing_alone(canvas: Canvas, tree: TreeDrawing, title: str) -> str:
    styles = flat_styles("".join(canvas.templates.source(f"static/{sheet}.css") for sheet in ("colours", "drawing")))
    palette, pictures = _palette(styles), definitions(canvas.context.gallery.used_by(tree.svg))
    legend = [_key(*entry, palette) for entry in tree.legend]
    plate = plates.plate(title, Block(pictures + tree.svg, tree.width, tree.height), legend, tree.caption, palette)
    style = styles.used_by(plate["drawing"] + plate["words"], ("drawing", "ground"))
    return canvas.templates.render("figures/plate.svg", **plate, style=style, font="", lang=language.current())


@lru_cache(maxsize=4)
def _palette(styles: FlatStyles) -> Palette:
    return Palette(styles.variables)


@lru_cache(maxsize=256)
def _key(look: str, sign: str, meaning: str, palette: Palette) -> Block:
    return plates.key(_swatch(look), sign, meaning, palette)


def _swatch(look: str) -> str:
    """A small box with a node's looks."""
    inset, radius = 2.5 if look == "goal" else 0, 7 if look == "stub" else 3
    halo = f'<rect class="halo" width="{KEY_WIDTH}" height="{KEY_HEIGHT}" rx="5"/>' if look == "goal" else ""
    size = f'width="{KEY_WIDTH - 2 * inset:g}" height="{KEY_HEIGHT - 2 * inset:g}"'
    return f'<g class="{look}">{halo}<rect class="frame" x="{inset:g}" y="{inset:g}" {size} rx="{radius}"/></g>'
