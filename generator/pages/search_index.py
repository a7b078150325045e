"""What the site's search looks through."""

import posixpath
from collections.abc import Sequence
from urllib.parse import quote

import msgspec

from generator.pages.records import PageRecord, SearchEntry


def search_entry(page: PageRecord) -> SearchEntry:
    """A page about Hanoi may never say so, but its puzzle's kind or its file's name will."""
    card = page.card
    name = posixpath.basename(page.source.removesuffix(".html").removesuffix("index").removesuffix("/"))
    keywords = dict.fromkeys([*card.tags, *(puzzle.kind for puzzle in card.puzzles), name, card.author])
    text = page.text if card.summary.removesuffix("…") in page.text else f"{card.summary} {page.text}"
    return SearchEntry(quote(card.path), card.title, card.lang, ", ".join(filter(None, keywords)), text)


def search_index(pages: Sequence[SearchEntry]) -> bytes:
    """A script and not JSON, because a page opened from a file may load only scripts."""
    return b"puzzlepress.receive(document.currentScript, %s);\n" % msgspec.json.encode(pages).replace(b"</", b"<\\/")
