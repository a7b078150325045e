"""Finds where a link leads: in brackets after its text, in a definition, or in a bare address."""

import re
from functools import cached_property
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference, unescapeAll
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from generator.diagnostics import Place
from generator.markup import patterns
from generator.markup.spans import Spans

_MAIL = r"[A-Za-z0-9._+-]{1,64}+@[A-Za-z0-9_-]++(?:\.[A-Za-z0-9_-]++)+"
IN_ANGLES = rf"(?P<in_angles><(?:(?i:[a-z][a-z0-9+.-]{{1,31}}://|mailto:|tel:)[^\s<>]+|{_MAIL})>)"
# It ends at punctuation that is not ASCII, since Japanese puts no space after it.
_REST = r"""(?:[^\s<>{}`\[\]"\\$\u2010-\u203a\u3000-\u303f\uff00-\uff65]|\$(?=\w))+"""
BARE_ADDRESS = rf"(?P<bare_address>(?<![A-Za-z0-9/.@+=-])(?:(?:https?://|www\.)(?=\w){_REST}|{_MAIL}))"
START_OF_ADDRESS = r"(?<![A-Za-z0-9])(?:http|www|[A-Za-z0-9._+-]{1,64}+@)"
CLOSING_PUNCTUATION = "?!.,:;*_~'"
FILE_NAME_WITH_SPACES = re.compile(r"""[^\s()<>"'{]+(?: [^\s()<>"'{]+){1,20}\.[A-Za-z]\w{1,7}(?:#[^\s()]*)?(?=\)| ")""")
SPACE = re.compile(r"[ \t\n]*")
LONGEST_LABEL = 999
LABEL = re.compile(rf"\[((?:[^\[\]\\]|\\.){{0,{LONGEST_LABEL}}})\]", re.DOTALL)


class Target(NamedTuple):
    address: str
    title: str
    place: Place
    end: int  # of the link, in its passage


def trimmed(address: str) -> str:
    """A bare address without the punctuation of the sentence around it."""
    unopened = address.count(")") - address.count("(")
    while address[-1] in CLOSING_PUNCTUATION or (address[-1] == ")" and unopened > 0):
        if address[-1] == ")":
            unopened -= 1
        address = address[:-1]
    return address


def with_scheme(address: str) -> str:
    if address.startswith("www."):
        return f"http://{address}"
    return address if ":" in address else f"mailto:{address}"


class LinkTargets:
    def __init__(self, spans: Spans) -> None:
        self.spans, self.text = spans, spans.passage.text

    @cached_property
    def _masked(self) -> str:
        """The spaces and quotes in a live value do not end an address."""
        return patterns.ONE_LIVE_VALUE.sub(lambda found: "x" * len(found[0]), self.text)

    def after(self, opening: int, closing: int) -> Target | None:
        """For the text between the brackets at these offsets."""
        is_inline = self.text.startswith("(", closing + 1)
        return (self._inline(closing + 2) if is_inline else None) or self._defined(opening, closing)

    def _inline(self, after_parenthesis: int) -> Target | None:
        start = self._skip_space(after_parenthesis)
        destination = parseLinkDestination(self._masked, start, len(self.text))
        address_end = destination.pos if destination.ok else start
        if file_name := FILE_NAME_WITH_SPACES.match(self.text, start):
            address_end = file_name.end()
        title_start = title_end = self._skip_space(address_end)
        if title_start > address_end and (title := parseLinkTitle(self._masked, title_start, len(self.text))).ok:
            title_end = title.pos
        end = self._skip_space(title_end)
        if not self.text.startswith(")", end):
            return None
        angles = 1 if self.text.startswith("<", start) else 0
        return Target(
            unescapeAll(self.spans.with_live_values(start + angles, address_end - angles)),
            unescapeAll(self.spans.with_live_values(title_start + 1, title_end - 1)),
            self.spans.passage.place(start),
            end + 1,
        )

    def _defined(self, opening: int, closing: int) -> Target | None:
        definitions = self.spans.reading.blocks.link_definitions
        second = LABEL.match(self.text, closing + 1) if definitions else None
        label = (second and second[1]) or self.text[opening + 1 : min(closing, opening + LONGEST_LABEL + 2)]
        definition = definitions and definitions.get(normalizeReference(label))
        return Target(*definition, second.end() if second else closing + 1) if definition else None

    def _skip_space(self, offset: int) -> int:
        found = SPACE.match(self.text, offset)
        return found.end() if found else offset
