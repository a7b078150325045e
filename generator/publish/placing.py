"""Reads the pages, and settles what must be known before any is rendered: addresses, and folders of drafts."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from generator.addresses import Location, folders_of, is_index
from generator.diagnostics import ContentError, Problems
from generator.drafts import SAYS_DRAFT
from generator.publish.jobs import BuildContext, PageSource
from generator.publish.sources import SourceFile
from generator.records import key_of
from generator.text_files import file_within, read_file

DRAFTS_FOLDER = re.compile(r"(?i)(?:^|/)_drafts?/")
FOLDER_SETTINGS = ".meta.yml"  # MkDocs gives its keys to every page of the folder
MAY_HAVE_PERMALINK = re.compile(r"(?im)perma[ _-]?link|^\W?url\b")


class Placing(Struct, frozen=True):
    """What a page's front matter says that matters to other pages."""

    is_draft: bool = False
    permalink: str = ""


class Addresses(Struct, frozen=True):
    """All that rendering a page needs to know of the others."""

    moved: Mapping[str, str]  # from the addresses that pages have without a `permalink`, to the permalinks
    folders: frozenset[str]  # those with an index
    draft_folders: frozenset[str]
    url: str
    key: str  # of all that every page depends on

    def source(self, file: SourceFile, text: str) -> PageSource:
        # A host shows the 404 page at any depth, so its links cannot be relative.
        prefix = self.url if self.moved.get(file.address, file.address) == "404.html" else ""
        location = Location(file.address, self.moved, prefix, self.folders)
        among_drafts = is_among_drafts(file.address, self.draft_folders)
        return PageSource(file.path, text, location, among_drafts, key_of(self.key, file.address, among_drafts, text))


class PlacedPages(Struct, frozen=True):
    sources: dict[str, PageSource]  # by their addresses without a `permalink`
    addresses: Addresses
    cache_keys: list[str]


def is_among_drafts(address: str, draft_folders: frozenset[str]) -> bool:
    return bool(DRAFTS_FOLDER.search(address)) or not draft_folders.isdisjoint(["", *folders_of(address)])


def place_pages(context: BuildContext, files: Sequence[SourceFile], problems: Problems) -> PlacedPages:
    project, texts = context.project, dict[SourceFile, str]()
    for file in filter(lambda file: file.is_page, files):
        with problems.gather():
            texts[file] = read_file(file.path, str)
    keys = {
        file: key_of("placing", context.figure_fingerprint, file.address, text)
        for file, text in texts.items()
        if is_index(file.address.lower()) or MAY_HAVE_PERMALINK.search(text)
    }
    placings = {file.address: _placing(context, key, file.address, texts[file]) for file, key in keys.items()}
    draft_folders = frozenset(_draft_folders(project.content, list(texts), placings))
    moved: Mapping[str, str] = {
        address: each.permalink
        for address, each in placings.items()
        if each.permalink and (project.drafts or not (each.is_draft or is_among_drafts(address, draft_folders)))
    }
    folders = frozenset(posixpath.dirname(file.address) for file in files if is_index(file.address)) - {""}
    shared = key_of(context.figure_fingerprint, project.settings, project.drafts, project.questions, moved)
    addresses = Addresses(moved, folders, draft_folders, project.settings.url, key_of(shared, sorted(folders)))
    sources = {file.address: addresses.source(file, text) for file, text in texts.items()}
    return PlacedPages(sources, addresses, list(keys.values()))


def _draft_folders(content: Path, files: Sequence[SourceFile], placings: Mapping[str, Placing]) -> Iterator[str]:
    for address, placing in placings.items():
        if placing.is_draft and is_index(address.lower()):
            yield posixpath.dirname(address)
    for folder in {"", *(folder for file in files for folder in folders_of(file.address))}:
        settings = file_within(content, posixpath.join(folder, FOLDER_SETTINGS))
        if settings and SAYS_DRAFT.search(read_file(settings, str)):
            yield folder


def _placing(context: BuildContext, key: str, address: str, text: str) -> Placing:
    if (placing := context.cache.get(key, Placing)) is None:
        from generator.pages.draft_keys import is_draft
        from generator.pages.front_matter import read_front_matter
        from generator.pages.page_file import split_page

        try:
            keys = split_page(text).keys
            placing = Placing(is_draft(keys), read_front_matter(keys, address, Problems()).permalink)
        except ContentError:  # rendering the page reports it, and the build stops
            placing = Placing()
        context.cache.put(key, placing)
    return placing
