"""`--variants`: the numbered pages that a page with `vary` also becomes, and the file that prints them all."""

import posixpath
from collections.abc import Mapping

from msgspec.structs import replace

from generator.pages.records import PageRecord
from generator.publish.jobs import PageSource
from generator.records import key_of


def address_of(page: str, variant: int | str) -> str:
    stem, suffix = posixpath.splitext(page)
    return f"{stem}-{variant}{suffix}"


def variant_sources(
    sources: Mapping[str, PageSource], pages: Mapping[str, PageRecord], count: int
) -> dict[str, dict[str, PageSource]]:
    """For each page that draws a puzzle, its variants by their addresses."""
    return {
        name: {address_of(page.card.path, number): _variant(sources[name], number) for number in range(1, count + 1)}
        for name, page in pages.items()
        if page.varies and count
    }


def _variant(source: PageSource, number: int) -> PageSource:
    """Its links start from where the page was written, and one to the page itself stays within the variant."""
    location = source.location
    moved = {**location.moved, location.source: address_of(location.address, number)}
    return source._replace(location=replace(location, moved=moved), key=key_of(source.key, number), variant=number)
