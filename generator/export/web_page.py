"""One figure as an HTML file that needs no other."""

import mimetypes
import posixpath
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from copy import copy, deepcopy
from typing import TypeVar
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from generator import __version__
from generator.export.figures import PageFigure
from generator.export.page import RenderedPage, shared_pictures
from generator.figures.shared.pictures import USE

T = TypeVar("T")
QUOTED_NAME = re.compile(r'"([\w-]+)(?:\.js)?"')
DATA_ADDRESS = re.compile(r'/([\w.-]+\.js)"')
CSS_ADDRESS = re.compile(r"""url\(\s*["']?(?!data:|#)([^"')?#]+)[^"')]*["']?\s*\)""")
# The table of the machine's own types would make the file differ from one machine to another.
TYPES = mimetypes.MimeTypes()


class WebPages:
    def __init__(self, page: RenderedPage) -> None:
        self.page = page
        self.pictures = shared_pictures(page.root)
        self.controls = [each for each in page.root.iter("template") if each.get("id", "").startswith("pp-")]
        self.style = "\n".join(map(self._sheet, page.sheets))
        self.scripts = {name: page.theme.source(f"static/{name}") for name in page.static if name.endswith(".js")}

    def _sheet(self, name: str) -> str:
        """With the theme's fonts and images inside it."""

        def embedded(found: re.Match[str]) -> str:
            file = self.page.static.get(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1])))
            return f'url("{_data_address(file.name, file.read_bytes())}")' if file else found[0]

        return CSS_ADDRESS.sub(embedded, self.page.theme.source(f"static/{name}")).replace("</", r"<\/")

    def write(self, figure: PageFigure) -> str:
        page, element = self.page, deepcopy(figure.node.element)
        for link in element.iter("a"):
            if name := page.file_at(link.get("href", "")):
                link.attrib |= {"href": _data_address(name, page.files[name].encode()), "download": name}
        html = _html(element)
        data = _reached(DATA_ADDRESS.findall(html), page.files, DATA_ADDRESS.findall)
        opening = {name: self.scripts[name] for name in page.scripts}
        # Only a figure that has data loads more scripts.
        scripts = _reached(opening, self.scripts, _scripts_named) if data else opening
        pictures = self._pictures_of(html + "".join(data.values()))
        return page.theme.render(
            "export/figure.html",
            lang=page.lang,
            version=__version__,
            title=figure.title,
            style=Markup(self.style),
            figure=Markup(html),
            pictures=Markup("".join(map(_html, pictures.values()))),
            controls=Markup("".join(map(_html, self.controls))),
            scripts=scripts | data,
            opening_scripts=page.scripts,
        )

    def _pictures_of(self, text: str) -> dict[str, Element]:
        named = USE.findall(text.replace('\\"', '"'))
        return _reached(named, self.pictures, lambda picture: USE.findall(_html(picture)))


def _reached(names: Iterable[str], known: Mapping[str, T], names_in: Callable[[T], Iterable[str]]) -> dict[str, T]:
    """What is named, and what that names in turn."""
    found, waiting = dict[str, T](), list(names)
    for name in waiting:
        if name in known and name not in found:
            found[name] = known[name]
            waiting += names_in(known[name])
    return found


def _scripts_named(script: str) -> list[str]:
    return [f"{name}.js" for name in QUOTED_NAME.findall(script)]


def _html(element: Element) -> str:
    alone = copy(element)
    alone.tail = None
    return tostring(alone, encoding="unicode", method="html")


def _data_address(name: str, content: bytes) -> str:
    return f"data:{TYPES.guess_type(name)[0] or 'application/octet-stream'};base64,{b64encode(content).decode()}"
