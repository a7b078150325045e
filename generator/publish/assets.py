"""Chooses which of the files that are not pages are published."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from generator import TEMPLATES
from generator.diagnostics import Diagnostic, Problems
from generator.drafts import SAYS_DRAFT
from generator.pages.records import PageRecord
from generator.project import Project
from generator.publish.placing import PlacedPages, is_among_drafts
from generator.publish.sources import SourceFile

# Files that hosts look for by name, whether or not anything links to them.
HOST_FILES = ("CNAME", ".nojekyll", ".htaccess", "robots.txt", "favicon.ico", "favicon.svg", "_headers", "_redirects")
LIKE_A_PAGE = re.compile(r"(?i)\.(?:md|markdown)(?:[. _(-][^/]*)$|\.(?:mdown|mdwn|mkdn?|mdx|mdtxt|rmd|qmd)$")
# Files that can load other files.
REFERRING_SUFFIXES = (".html", ".htm", ".css", ".js", ".mjs", ".svg", ".xml", ".json", ".webmanifest")
WORD = re.compile(r"""[^\s()<>\[\]{}"'`|=#?/\\,;:]+""")
FRONT_MATTER_BYTES = 8_000


class Assets(NamedTuple):
    published: list[SourceFile]
    of_drafts: set[str]  # the addresses of those that are left out with the drafts


def choose(
    project: Project,
    files: Sequence[SourceFile],
    placed: PlacedPages,
    pages: Mapping[str, PageRecord],
    drafts: Collection[str],
    theme: Mapping[str, Path],
    problems: Problems,
) -> Assets:
    needed = {*HOST_FILES, *(link.target for page in pages.values() for link in page.links)}
    if project.questions:
        files = [file for file in files if file.address in needed]
    of_drafts: set[str] = set()
    if not project.drafts:
        marked = {file.address for file in files if _says_draft(file)}
        of_drafts |= marked
        names = FileNames(files)
        # A draft may be unfinished, so it is not rendered: it uses every file that it names.
        texts = [(address, placed.sources[address].text) for address in drafts]
        suspects = names.used_by(texts + [(address, _text_of(names.files[address].path)) for address in marked])
        suspects |= {address for address in names.files if is_among_drafts(address, placed.draft_folders)}
        if suspects := suspects - needed:
            of_drafts |= suspects - names.used_by(
                _published_texts(names, suspects | marked, pages, theme), only_exactly=True
            )
    kept = [file for file in files if file.address not in of_drafts]
    return Assets([file for file in kept if file.address in needed or not _is_stray_page(file, problems)], of_drafts)


def _published_texts(
    names: "FileNames", suspects: set[str], pages: Mapping[str, PageRecord], theme: Mapping[str, Path]
) -> list[tuple[str, str]]:
    """Where a file can be used without a page's link to it."""
    front_matter = [(source, str(page.card.extra)) for source, page in pages.items()]
    own_templates = [path for path in theme.values() if not path.is_relative_to(TEMPLATES)]
    templates = [("", _text_of(path)) for path in own_templates if path.suffix.lower() in REFERRING_SUFFIXES]
    return front_matter + templates + names.texts_of(names.files.keys() - suspects)


def _is_stray_page(file: SourceFile, problems: Problems) -> bool:
    """A page with the wrong ending would be published as its source, comments and all."""
    if is_stray := bool(LIKE_A_PAGE.search(file.address)):
        message, help = "this looks like a page, and is left out", "end its name in `.md`, or link to it as a download"
        problems.append(Diagnostic(message, help=help, severity="warning", path=str(file.path)))
    return is_stray


def _says_draft(file: SourceFile) -> bool:
    with file.path.open("rb") as stream:
        head = stream.read(FRONT_MATTER_BYTES).decode("utf-8-sig", "replace").replace("\r", "\n").lstrip()
    return (head.startswith(("---", "+++")) or bool(LIKE_A_PAGE.search(file.address))) and bool(SAYS_DRAFT.search(head))


def _text_of(path: Path) -> str:
    return path.read_text("utf-8", "replace")


class FileNames:
    """Finds the files that texts name, in whatever syntax."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.files = {file.address: file for file in files}
        # A name may have spaces and brackets in it, so it is found by its last word.
        self._by_last_word = defaultdict[str, list[str]](list)
        for address in self.files:
            for word in WORD.findall(address.casefold())[-1:]:
                self._by_last_word[word].append(address)

    def texts_of(self, addresses: Collection[str]) -> list[tuple[str, str]]:
        referring = (each for each in addresses if each in self.files and each.lower().endswith(REFERRING_SUFFIXES))
        return [(address, _text_of(self.files[address].path)) for address in referring]

    def used_by(self, texts: Sequence[tuple[str, str]], only_exactly: bool = False) -> set[str]:
        """Each text comes with its own address. What the named files name counts too."""
        used: set[str] = set()
        while texts:
            named = {address for user, text in texts for address in self._named_in(text, user, only_exactly)} - used
            used |= named
            texts = self.texts_of(named)
        return used

    def _named_in(self, text: str, user: str, only_exactly: bool) -> Iterator[str]:
        text = unicodedata.normalize("NFC", unquote(text)).casefold().replace("\\", "/")
        for word in {word.rstrip(".") for word in WORD.findall(text)} & self._by_last_word.keys():
            same_name = [each for each in self._by_last_word[word] if posixpath.basename(each).casefold() in text]
            # Obsidian names a file without its folder.
            exact = [each for each in same_name if _has_path(text, each, user)]
            yield from exact or (() if only_exactly else same_name)


def _has_path(text: str, address: str, user: str) -> bool:
    relative = posixpath.relpath(f"/{address}", "/" + posixpath.dirname(user))
    return relative.casefold() in text or f"/{address}".casefold() in text
