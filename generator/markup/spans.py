"""What running text and blocks of HTML have in common: live values, math, comments and tags."""

import re
from html import escape

from generator.diagnostics import error, warning
from generator.markup import html_answers, patterns
from generator.markup.raw_html import ACTIVE_ELEMENTS, VOID_ELEMENTS, is_element
from generator.markup.reading import Reading
from generator.markup.slots import LiveValue
from generator.markup.source import Passage
from generator.markup.trees import PLACE, place_text

# Without attributes or an end tag, any other name is likelier a placeholder, as in `from <S> to <G>`.
MAY_STAND_ALONE = VOID_ELEMENTS | {"p", "li", "dt", "dd", "tr", "th", "td", "div", "details", "summary", "blockquote"}
# What these hold is not HTML, and is left as it is.
RAW_TEXT = patterns.any_of(r"(?i:<(script|style|textarea)\b.*?(?:</\1>|\Z))")
IN_HTML = (
    *(patterns.CODE, patterns.HTML_CODE, patterns.COMMENT, patterns.FORMULA, patterns.ESCAPE, patterns.LIVE_VALUE),
    *(patterns.TAG, "(?P<angle><)"),
)
TAG_OR_ANGLE = patterns.any_of(patterns.TAG, "<")


class Spans:
    """Every match that it is given is one in the passage's own text."""

    def __init__(self, passage: Passage, reading: Reading) -> None:
        self.passage, self.reading = passage, reading

    def html_block(self) -> str:
        looked_for, text, pieces, position = patterns.any_of(*IN_HTML), self.passage.text, [], 0
        while found := looked_for.search(text, position):
            html, end = self.tag(found) if found["tag"] else (self._in_html(found), found.end())
            pieces += [text[position : found.start()], "&lt;" if html is None else html]
            position = end
        return "".join([*pieces, text[position:]])

    def _in_html(self, found: re.Match[str]) -> str:
        match found.lastgroup:
            case "html_code":
                return self.html_code(found)
            case "comment":
                return self.comment(found)
            case "formula":
                return self.formula(found)
            case "live_value":
                return self.live_value(found)
            case "escape" if found[0][1] in "{$<?":
                return escape(found[0][1])
        return found[0].replace("<", "&lt;")

    def comment(self, found: re.Match[str]) -> str:
        if found["open_comment"] is not None:
            raise error("this comment is never closed", self.passage.place(found.start()), "end it with `-->`")
        return ""

    def live_value(self, found: re.Match[str]) -> str:
        place = self.passage.place(found.start())
        if found["expression"] is None:
            raise error("this `{{` is never closed", place, "end it with `}}`, or write `\\{{` to show it")
        return self.reading.slots.add(LiveValue(place, source=found["expression"]))

    def with_live_values(self, start: int, end: int) -> str:
        """A part of the text that is not Markdown, such as an address, with slots for its live values."""
        pieces = []
        for found in patterns.ONE_LIVE_VALUE.finditer(self.passage.text, start, end):
            pieces += [self.passage.text[start : found.start()], self.live_value(found)]
            start = found.end()
        return "".join([*pieces, self.passage.text[start:end]])

    def formula(self, found: re.Match[str]) -> str:
        form = next(form for form in patterns.FORMULA_FORMS if found[form])
        before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 2]
        has_its_own_lines = before in ("", "\n") and (after.lstrip(".,")[:1] in ("", "\n") or "\n" in found[form])
        is_displayed = form in patterns.DISPLAYED_FORMS and has_its_own_lines
        slot = self.reading.typesetter.slot(found[form], self.passage.place(found.start()), is_displayed)
        return self.reading.slots.add(slot)

    def html_code(self, found: re.Match[str]) -> str:
        """`<code>` and `<pre>` may hold tags, and nothing else in them is read."""
        start, end = found.span()
        pieces = []
        for inner in TAG_OR_ANGLE.finditer(found.string, start, end):
            is_tag = inner["tag"] and self._is_meant_as_html(inner) and is_element(inner["tag_name"], False)
            pieces += [
                found.string[start : inner.start()],
                self._placed(inner, inner[0]) if is_tag else escape(inner[0]),
            ]
            start = inner.end()
        return "".join(pieces)

    def tag(self, found: re.Match[str]) -> tuple[str | None, int]:
        """Its HTML, or None if its `<` is only text; and where to read on."""
        name, place = found["tag_name"].lower(), self.passage.place(found.start())
        if not self._is_meant_as_html(found):
            return None, found.start() + 1
        if not is_element(name, self.reading.unsafe_html):
            if name in ACTIVE_ELEMENTS and not found["slash"] and (found["attributes"] or name not in VOID_ELEMENTS):
                message = f"`<{name}>` is not allowed by default, and is shown as text"
                help = "if you trust every page, set `unsafe_html = true` in site.toml"
                self.reading.problems.append(warning(message, place, help))
            return None, found.start() + 1
        if found["slash"]:
            return html_answers.end_mark(name, self.reading) + found[0], found.end()
        if self.reading.for_students:
            html_answers.note_start_tag(name, found["attributes"], place, self.reading)
        if whole := RAW_TEXT.match(found.string, found.start()):
            return self._placed(found, whole[0]), whole.end()
        return self._placed(found, self.with_live_values(*found.span())), found.end()

    def _is_meant_as_html(self, tag: re.Match[str]) -> bool:
        name = tag["tag_name"]
        may_stand_alone = name.lower() in MAY_STAND_ALONE and name != "P"
        return bool(tag["slash"] or tag["attributes"]) or may_stand_alone or name in self.reading.closed_tags

    def _placed(self, tag: re.Match[str], html: str) -> str:
        if tag["slash"]:
            return html
        after_name = tag.end("tag_name") - tag.start()
        return f'{html[:after_name]} {PLACE}="{place_text(self.passage.place(tag.start()))}"{html[after_name:]}'
