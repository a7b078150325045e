"""Finds the files that a text names, in whatever syntax."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from generator.publish.sources import SourceFile

# Files that can load other files.
REFERRING_SUFFIXES = (".html", ".htm", ".css", ".js", ".mjs", ".svg", ".xml", ".json", ".webmanifest")
WORD = re.compile(r"""[^\s()<>\[\]{}"'`|=#?/\\,;:]+""")


def text_of(path: Path) -> str:
    return path.read_text("utf-8", "replace")


class FileNames:
    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.files = {file.address: file for file in files}
        # A name may have spaces and brackets in it, so it is found by its last word.
        self._by_last_word = defaultdict[str, list[str]](list)
        for address in self.files:
            for word in WORD.findall(address.casefold())[-1:]:
                self._by_last_word[word].append(address)

    def texts_of(self, addresses: Collection[str]) -> list[tuple[str, str]]:
        referring = (each for each in addresses if each in self.files and each.lower().endswith(REFERRING_SUFFIXES))
        return [(address, text_of(self.files[address].path)) for address in referring]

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
