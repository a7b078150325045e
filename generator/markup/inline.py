"""Our additions to Python-Markdown's reading of running text."""

import re
from collections.abc import Callable
from html import unescape
from html.entities import html5
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown import Markdown, util
from markdown.inlinepatterns import DelimiterProcessor, InlineProcessor

from generator import limits
from generator.diagnostics import error
from generator.markup import link_syntax, patterns
from generator.markup.footnotes import citation
from generator.markup.link_syntax import LinkTargets, Target
from generator.markup.spans import Spans
from generator.markup.trees import PLACE, place_text

_ALL_MARKS = (
    patterns.CODE,
    patterns.HTML_CODE,
    patterns.COMMENT,
    patterns.FORMULA,
    patterns.ESCAPE,
    patterns.LIVE_VALUE,
    link_syntax.IN_ANGLES,
    patterns.TAG,
    link_syntax.BARE_ADDRESS,
    r"(?P<entity>&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});)",
    r"(?P<line_break>(?<! ) {2,}+\n[ \t]*)",
    r"(?P<citation>\[\^[^\]\s]{1,200}\])",
    r"(?P<opening_bracket>!?\[)",
    r"(?P<closing_bracket>\])",
)
# Most characters start none of them, and one look says so.
MARKS = patterns.any_of(rf"(?=[`<$\\{{&\[\]!]|  |{link_syntax.START_OF_ADDRESS})(?:{'|'.join(_ALL_MARKS)})")
MAY_HAVE_MARKS = re.compile(r"[`<$\\{&\[*_~@]|  \n|://|www\.")
# A star that ends a word can only close italics, so `A*, not IDA*` and `**A* search**` keep their stars.
STAR_AFTER_WORD = re.compile(r"(?P<end>(?<=[A-Za-z0-9])\*(?![A-Za-z0-9*]))")


class Emphasis(DelimiterProcessor):
    def __init__(self, md: Markdown) -> None:
        super().__init__("*", "strong,em", md)
        self.add("_", "strong,em", smart=True)
        self.add("~", "del", double=True)

    def match_at(self, data: str, i: int, before: str | None = None):  # type: ignore[no-untyped-def]
        if star := STAR_AFTER_WORD.match(data, i):
            opened = self.delimiters["*"].stack
            is_in_bold = bool(opened) and opened[-1][-1] == len("**")
            return None if is_in_bold else star
        return super().match_at(data, i, before)


class Bracket(NamedTuple):
    offset: int  # in the passage
    position: int  # in Python-Markdown's text, where what stands before it has been replaced
    is_image: bool


class Replacement(NamedTuple):
    """What takes the place of a match. None leaves it as it is."""

    node: Element | str | None
    end: int | None = None  # in the passage, if not where the match ends
    start: int | None = None  # in Python-Markdown's text, if not where the match starts


class Marks(InlineProcessor):
    """Everything but emphasis, in one pass from left to right, so that whatever starts first wins.

    What is still to come is then always as it was typed, and its line and column are known.
    """

    md: Markdown

    def __init__(self, md: Markdown) -> None:
        super().__init__(MARKS.pattern, md)
        self.handlers: dict[str | None, Callable[[re.Match[str]], Replacement]] = {
            "code": self._code,
            "html_code": lambda found: Replacement(md.htmlStash.store(self.spans.html_code(found))),
            "comment": lambda found: Replacement(self.spans.comment(found)),
            "formula": lambda found: Replacement(self.spans.formula(found)),
            "escape": self._escape,
            "live_value": lambda found: Replacement(self.spans.live_value(found)),
            "in_angles": lambda found: self._address(found, found[0][1:-1], found.end()),
            "tag": self._tag,
            "bare_address": self._bare_address,
            "entity": self._entity,
            "line_break": lambda _found: Replacement(Element("br")),
            "citation": self._citation,
            "opening_bracket": self._opening_bracket,
            "closing_bracket": self._closing_bracket,
        }

    def start(self, spans: Spans) -> None:
        self.spans, self.targets, self.brackets = spans, LinkTargets(spans), list[Bracket]()
        self.passes, self.in_html_link = 0, False

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | str | None, int, int]:  # type: ignore[override]
        # Python-Markdown goes over the text inside emphasis again, when nothing is left to find.
        if m.pos == 0:
            self.passes += 1
        if self.passes > 1:
            return None, m.start(), len(data)
        self.data, self.shift = data, len(data) - len(self.spans.passage.text)
        found = MARKS.match(self.spans.passage.text, m.start() - self.shift)
        if not found:
            return None, m.start(), m.start() + 1
        node, end, start = self.handlers[found.lastgroup](found)
        return node, m.start() if start is None else start, (end or found.end()) + self.shift

    def _code(self, found: re.Match[str]) -> Replacement:
        text = re.sub(r"\n[ \t]*", " ", found["code_text"])
        is_padded = text[0] == text[-1] == " " and text.strip(" ")
        code = Element("code")
        code.text = util.AtomicString(text[1:-1] if is_padded else text)
        return Replacement(code)

    def _escape(self, found: re.Match[str]) -> Replacement:
        return Replacement(Element("br") if found[0][1] == "\n" else _literal(found[0][1]))

    def _entity(self, found: re.Match[str]) -> Replacement:
        is_known = found[0][1] == "#" or found[0][1:] in html5
        return Replacement(_literal(unescape(found[0])) if is_known else None)

    def _tag(self, found: re.Match[str]) -> Replacement:
        html, end = self.spans.tag(found)
        if html and found["tag_name"].lower() == "a":
            self.in_html_link = not found["slash"] and "href" in html
        return Replacement(html and self.md.htmlStash.store(html), end)

    def _citation(self, found: re.Match[str]) -> Replacement:
        name = found[0][2:-1].lower()
        return Replacement(citation(name)) if name in self.spans.reading.footnotes else self._opening_bracket(found)

    def _bare_address(self, found: re.Match[str]) -> Replacement:
        address = link_syntax.trimmed(found[0])
        end = found.start() + len(address)
        if self.in_html_link or (self.brackets and "]" in found.string[end : end + link_syntax.LONGEST_LABEL]):
            return Replacement(_literal(address), end)
        return self._address(found, address, end)

    def _address(self, found: re.Match[str], address: str, end: int) -> Replacement:
        place = self.spans.passage.place(found.start())
        link = Element("a", {"href": link_syntax.with_scheme(address), PLACE: place_text(place)})
        link.text = util.AtomicString(address)
        return Replacement(link, end)

    def _opening_bracket(self, found: re.Match[str]) -> Replacement:
        is_image = found[0][0] == "!"
        offset = found.start() + len("!") if is_image else found.start()
        if len(self.brackets) == limits.OPEN_BRACKETS:
            message = f"this paragraph passes the limit of {limits.OPEN_BRACKETS} open brackets"
            raise error(message, self.spans.passage.place(offset), "put it in a code block")
        self.brackets.append(Bracket(offset, offset + self.shift, is_image))
        return Replacement(None, offset + 1)

    def _closing_bracket(self, found: re.Match[str]) -> Replacement:
        opening = self.brackets.pop() if self.brackets else None
        target = opening and self.targets.after(opening.offset, found.start())
        if not opening or not target:
            return Replacement(None)
        link = _link(target, opening.is_image)
        link.text = self.data[opening.position + 1 : found.start() + self.shift]
        if opening.is_image:
            return Replacement(link, target.end, opening.position - len("!"))
        self.brackets = [bracket for bracket in self.brackets if bracket.is_image]  # a link cannot hold a link
        return Replacement(link, target.end, opening.position)


def _link(target: Target, is_image: bool) -> Element:
    """An image holds its description until that is rendered."""
    link = Element("img", src=target.address) if is_image else Element("a", href=target.address)
    if target.title:
        link.set("title", target.title)
    link.set(PLACE, place_text(target.place))
    return link


def _literal(text: str) -> str:
    """As Python-Markdown writes characters that must not be read as marks."""
    return "".join(f"{util.STX}{ord(character)}{util.ETX}" for character in text)
