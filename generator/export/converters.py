"""SVG into PNG, with resvg, and into PDF, with Typst."""

import re
import unicodedata
from collections.abc import Iterable
from html import escape, unescape
from importlib.util import find_spec
from math import sqrt
from typing import Any, Protocol

from generator.export.pictures.svg import SvgFile

# A small picture is enlarged most, as it may have to fill a slide.
ZOOM, SMALL_ZOOM, SMALL_SIDE = 2, 3, 700
# Many programs cannot open a larger PNG.
LONGEST_SIDE, MOST_PIXELS = 32_000, 40_000_000
POINTS_PER_PIXEL, LONGEST_PDF_SIDE = 0.75, 14_400
PDF_HELP = 'install the `pdf` extra: run `pip install ".[pdf]"` in the folder of Puzzlepress'
TYPST_PAGE = b"""
#set document(title: sys.inputs.title, date: none)
#set page(width: float(sys.inputs.width) * 1pt, height: float(sys.inputs.height) * 1pt, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%)
"""
TEXT = re.compile(r"<text[ >].*?</text>", re.DOTALL)
IN_NO_FONT = "\U0010fffd"


class Converter(Protocol):
    def convert(self, picture: SvgFile, title: str) -> bytes | None:
        """None if it is too large."""

    def pixels(self, picture: SvgFile) -> bytes:
        """Equal for two pictures that look the same."""


class Png:
    def convert(self, picture: SvgFile, title: str) -> bytes | None:
        width, height = picture.width, picture.height
        wanted = SMALL_ZOOM if max(width, height) <= SMALL_SIDE else ZOOM
        zoom = min(wanted, LONGEST_SIDE / max(width, height), sqrt(MOST_PIXELS / (width * height)))
        return self.pixels(picture, zoom) if zoom >= 1 else None

    def pixels(self, picture: SvgFile, zoom: float = 1) -> bytes:
        from resvg_py import svg_to_bytes

        return svg_to_bytes(svg_string=picture.svg, zoom=zoom)


class Pdf:
    @staticmethod
    def is_installed() -> bool:
        return find_spec("typst") is not None

    def __init__(self) -> None:
        import typst

        self._compiler = typst.Compiler()

    def convert(self, picture: SvgFile, title: str) -> bytes:
        # pdfLaTeX warns of any later version.
        return self._compiled(picture, title, format="pdf", pdf_standards="1.5", pdf_tags=False)

    def pixels(self, picture: SvgFile) -> bytes:
        return self._compiled(picture, "", format="png")

    def _compiled(self, picture: SvgFile, title: str, **options: Any) -> bytes:
        scale = min(POINTS_PER_PIXEL, LONGEST_PDF_SIDE / max(picture.width, picture.height))
        size = {"width": str(picture.width * scale), "height": str(picture.height * scale)}
        made = self._compiler.compile(TYPST_PAGE, sys_inputs={"svg": picture.svg, "title": title, **size}, **options)
        assert isinstance(made, bytes)
        return made


def characters_in(picture: SvgFile) -> set[str]:
    return set(unescape(re.sub(r"<[^>]*>", "", "".join(TEXT.findall(picture.svg)))))


def shows_text(converter: Converter, font: str) -> bool:
    return _sample(converter, "A", font) != _sample(converter, "", font)


def missing_characters(converter: Converter, characters: Iterable[str], font: str) -> list[str]:
    """Neither library reports them. Each is drawn, and compared with the box that stands for a missing one."""
    box = _sample(converter, IN_NO_FONT, font)
    doubtful = (each for each in sorted(characters) if not each.isascii() and unicodedata.category(each)[0] in "LNPS")
    return [each for each in doubtful if _sample(converter, each, font) == box]


def _sample(converter: Converter, text: str, font: str) -> bytes:
    written = f'<text x="4" y="20" font-size="16" font-family="{escape(font)}">{text}</text>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="28" height="28">{written}</svg>'
    return converter.pixels(SvgFile(svg, 28, 28))
