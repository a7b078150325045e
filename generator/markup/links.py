"""Rewrites addresses: a link to a Markdown file leads to its page, and local links work wherever the site is put."""

import posixpath
import re
import unicodedata
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

import nh3

from generator.addresses import Link, Location, default_address
from generator.diagnostics import Place, Problems, warning
from generator.markup.trees import PLACE, place_of

ADDRESS_ATTRIBUTES = ("href", "src", "poster")
SCHEME = re.compile(r"([A-Za-z][\w+.-]*):")
IGNORED_BY_BROWSERS = re.compile(r"^[\x00-\x20]+|[\t\n\r]")


def rewrite_links(root: Element, location: Location, unsafe_html: bool, problems: Problems) -> list[Link]:
    """Returns the local links, for the build to check."""
    links = []
    for element in (each for each in root.iter() if PLACE in each.attrib):
        for attribute in ADDRESS_ATTRIBUTES:
            written = IGNORED_BY_BROWSERS.sub("", element.get(attribute, "")).strip()
            scheme = SCHEME.match(written)
            if scheme and not unsafe_html and scheme[1].lower() not in nh3.ALLOWED_URL_SCHEMES:
                del element.attrib[attribute]
                message = f"a `{scheme[0]}` address is not allowed by default, and is left out"
                help = "link to a file in the content folder, or set `unsafe_html = true` in site.toml"
                problems.append(warning(message, place_of(element), help))
            elif written and not scheme and not written.replace("\\", "/").startswith("//"):
                link, address = _local(written, place_of(element), location)
                element.set(attribute, address)
                links.append(link)
    return links


def _local(written: str, place: Place, location: Location) -> tuple[Link, str]:
    path, _hash, anchor = written.partition("#")
    path, mark, query = path.partition("?")
    anchor = unicodedata.normalize("NFC", unquote(anchor))
    if not path:
        return Link(location.address, anchor, place), written
    link = Link(_target(unicodedata.normalize("NFC", unquote(path)).replace("\\", "/"), location), anchor, place)
    if link.target.startswith("../"):
        return link, written
    relative = posixpath.relpath(f"/{link.target}", "/" + posixpath.dirname(location.address))
    return link, location.prefix + quote(relative) + mark + query + (f"#{anchor}" if anchor else "")


def _target(path: str, location: Location) -> str:
    folder = "" if path.startswith("/") else posixpath.dirname(location.source)
    target = posixpath.normpath(posixpath.join(folder, path.lstrip("/") or "."))
    as_folder = posixpath.normpath(posixpath.join(target, "index.html"))
    if posixpath.basename(path) in ("", ".", "..") or target in location.folders:
        target = as_folder
    elif "." not in posixpath.basename(target) and as_folder in location.moved.values():
        return as_folder
    target = default_address(target)
    return location.moved.get(target, target)
