"""Names for the places in a page that a link can lead to."""

import unicodedata
from collections import Counter
from collections.abc import Iterable


class Anchors(set[str]):
    """The names that are taken. One that is asked for again gets a number."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__(names)
        self._repeats: Counter[str] = Counter()

    def claim(self, name: str) -> str:
        fresh = name
        while fresh in self:
            self._repeats[name] += 1
            fresh = f"{name}-{self._repeats[name]}"
        self.add(fresh)
        return fresh


def slug(text: str) -> str:
    """A heading's anchor, as GitHub spells it."""
    kept = (
        character for character in text.lower() if character in " -_" or unicodedata.category(character)[0] in "LNM"
    )
    return "".join(kept).strip().replace(" ", "-")
