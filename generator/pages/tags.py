"""A site's tags. `BFS` and `bfs` are one tag, under the spelling that most pages use."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.alphabet import alphabetical
from generator.anchors import slug
from generator.pages.records import ListedPage
from generator.records import key_of


class Tag(NamedTuple):
    name: str
    id: str
    pages: list[ListedPage]


def _plain(tag: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", tag).casefold().split())


def distinct(tags: Iterable[str]) -> list[str]:
    first_spellings: dict[str, str] = {}
    for tag in tags:
        first_spellings.setdefault(_plain(tag), tag)
    return list(first_spellings.values())


def tag_id(tag: str) -> str:
    """Tags that differ only in their punctuation, like C and C++, still get anchors of their own."""
    plain = _plain(tag)
    return f"tag-{plain}" if slug(plain) == plain else f"tag-{slug(plain)}-{key_of(plain)[:4]}"


def tags_of(pages: Sequence[ListedPage]) -> list[Tag]:
    uses: dict[str, list[tuple[str, ListedPage]]] = {}
    for page in pages:
        for spelling in page.tags:
            uses.setdefault(_plain(spelling), []).append((spelling, page))
    tags = []
    for used in uses.values():
        ((name, _count),) = Counter(spelling for spelling, _page in used).most_common(1)
        tags.append(Tag(name, tag_id(name), [page for _spelling, page in used]))
    return sorted(tags, key=lambda tag: alphabetical(tag.name))
