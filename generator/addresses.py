"""Where a file of the content folder is published."""

import posixpath
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from generator.diagnostics import Place

PAGE_SUFFIXES = (".md", ".markdown")


class Link(NamedTuple):
    target: str  # a path within the site, unless it starts with `../`
    anchor: str
    place: Place


class Location(Struct, frozen=True):
    """Where a page is. Its links start from where it was written, and must work from where it is published."""

    source: str = "page.html"  # the address that it has without a `permalink`
    moved: Mapping[str, str] = {}  # the same, to the `permalink`, for every page that has one
    prefix: str = ""  # for a page that is shown at any depth, the site's whole address
    folders: frozenset[str] = frozenset()  # those with an index, which a link may name without a closing slash

    @property
    def address(self) -> str:
        return self.moved.get(self.source, self.source)


def is_page(name: str) -> bool:
    return name.lower().endswith(PAGE_SUFFIXES)


def default_address(name: str) -> str:
    """From a path within the content folder to the path within the site, unless a `permalink` gives another."""
    if not is_page(name):
        return name
    folder, stem = posixpath.split(posixpath.splitext(name)[0])
    return posixpath.join(folder, "index.html" if stem == "_index" else f"{stem}.html")


def is_index(address: str) -> bool:
    return posixpath.basename(address) == "index.html"


def folders_of(address: str) -> list[str]:
    """Those that hold it, the outermost first, without the site's root."""
    names = address.split("/")
    return ["/".join(names[:depth]) for depth in range(1, len(names))]


def title_from_name(name: str) -> str:
    """For a folder or a new page that nobody gave a title: `week-1` is “Week 1”."""
    words = name.replace("-", " ").replace("_", " ").strip() or name
    return words[:1].upper() + words[1:]


def files_folder(page_address: str) -> str:
    """Where the downloads and data of a page's figures go."""
    return f"{posixpath.splitext(page_address)[0]}.files"
