"""Finds a page's blocks as GitHub would, and writes them out in the one form that Python-Markdown reads alike.

It also knows the line of every puzzle and expression, which Python-Markdown forgets.
"""

import re
from dataclasses import replace

from generator import limits
from generator.diagnostics import Place, error
from generator.highlighting import code_block
from generator.pages import folds, markup
from generator.pages.folds import FOLD
from generator.pages.inline import CITATION, TAG, open_comment, scan_inline
from generator.pages.outline import Event, Line, Outline, Slot

FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})\s*\{?\.?([^\s`{}]*)")
HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \xa0\u3000]+|$)")
RULE = re.compile(r" {0,3}([-*_]) *(?:\1 *){2,}$")
UNDERLINE = re.compile(r" {0,3}(=+|-+) *$")
ITEM = re.compile(r" {0,3}(?:[-*+]|(\d{1,9})[.)])(?: {1,4}(?=\S)| |$)")
QUOTE = re.compile(r" {0,3}> ?")
ALERT = re.compile(r"\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*$", re.IGNORECASE)
FOOTNOTE = re.compile(r" {0,3}\[\^([^\]]+)\]: *")
TABLE_RULE = re.compile(r"(?=.*\|) *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$")
RAW_TEXT = re.compile(r" {0,3}<(script|style|pre|textarea)\b", re.IGNORECASE)
LEADING_TABS = re.compile(r"[ \t]*(?:(?:[-*+>]|\d+[.)])\t)?")


def scan(
    text: str, first_line: int, unsafe_html: bool = False, questions: bool = False, prose: bool = True
) -> tuple[str, Outline]:
    """Without `prose`, only the puzzles are wanted, and no time goes on code and math."""
    typed = dict(enumerate(text.split("\n"), first_line))
    lines = [Line(number, 0, _spaced(line)) for number, line in typed.items()]
    scanner = _Scanner(unsafe_html, questions, prose, typed)
    body = [*scanner.blocks(lines, 0), "", scanner.gap(0)]
    return "\n".join([*body, "", *scanner.cited_footnotes("\n".join(body))]), scanner.outline


def _spaced(line: str) -> str:
    if "\t" not in line and "\xa0" not in line:
        return line
    lead = LEADING_TABS.match(line.replace("\xa0", " "))
    assert lead
    return lead[0].expandtabs(4) + line[lead.end() :]


def _blank(line: Line) -> bool:
    return not line.text.strip()


def _interrupts(line: Line) -> bool:
    """Whether a line starts a block of its own even right under a sentence."""
    item = ITEM.match(line.text)
    starts_list = bool(item and item[1] in (None, "1") and line.text[item.end() :].strip())
    return starts_list or any(pattern.match(line.text) for pattern in (FENCE, HEADING, RULE, QUOTE, FOLD, FOOTNOTE))


def _body(lines: list[Line], start: int, least: int, width: int, lazy: bool) -> tuple[list[Line], int]:
    """The lines from `start` that are indented by `least`, and if `lazy` those that run on a paragraph."""
    body: list[Line] = []
    fenced, shift = False, None
    for line in (lines[n] for n in range(start, len(lines))):
        if _blank(line):
            lazy = False
        elif line.indent >= least:
            shift = shift or min(width, line.indent)
            fenced ^= bool(FENCE.match(line.dedented(shift).text))
            lazy = not fenced and not FENCE.match(line.text.lstrip())
        elif not lazy or _interrupts(line) or ITEM.match(line.text):
            break
        body.append(line.dedented(shift or 0))
    while body and _blank(body[-1]):
        body.pop()
    return body, start + len(body)


class _Scanner:
    def __init__(self, unsafe_html: bool, questions: bool, prose: bool, typed: dict[int, str]) -> None:
        self.unsafe_html, self.questions, self.prose, self.typed = unsafe_html, questions, prose, typed
        self.outline = Outline()
        self.footnotes: dict[str, list[str]] = {}

    def gap(self, level: int) -> str:
        return self.outline.note(Event("gap", Slot(block=True, trusted=True), level=level))

    def html(self, html: str) -> str:
        return self.outline.token(Slot(html, block=True))

    def inline(self, lines: list[Line], in_table: bool = False) -> str:
        with self.outline.problems.gather():
            return scan_inline(lines, self.outline, self.unsafe_html, in_table) if self.prose else ""
        return ""

    def cited_footnotes(self, text: str) -> list[str]:
        """As on GitHub, a note that nothing cites is left out: it may belong to a withheld answer."""
        cited = CITATION.findall(text)
        kept: list[str] = []
        for _ticks, name in cited:
            if note := self.footnotes.pop(name.lower(), None):
                kept += [f"[^{name.lower()}]: {note[0]}", *(f"    {line}" for line in note[1:]), ""]
                cited += CITATION.findall("\n".join(note))
        return kept

    def blocks(self, lines: list[Line], depth: int, tight: bool = False) -> list[str]:
        """In a `tight` list item, blocks that the author did not set apart stay together."""
        if depth > limits.NESTING:
            raise error(
                f"this nests past the limit of {limits.NESTING} levels",
                lines[0].place if lines else Place(),
                "flatten it",
            )
        out: list[str] = []
        at, after_list = 0, False
        while at < len(lines):
            if _blank(lines[at]):
                at += 1
                continue
            is_list = bool(ITEM.match(lines[at].text))
            joined, after_list = tight and is_list and not after_list and not _blank(lines[at - 1]), is_list
            block, at = self._block(lines, at, depth)
            if any(block):
                out += block if joined or not out else ["", *block]
        return out

    def _block(self, lines: list[Line], at: int, depth: int) -> tuple[list[str], int]:
        line = lines[at]
        if line.indent >= 4:
            code, end = _body(lines, at, 4, 4, lazy=False)
            for each in code:
                folds.check_not_mistyped(each)
            return [self._code("\n".join(each.text for each in code), "")], end
        if fence := FENCE.match(line.text):
            return self._fence(lines, at, fence)
        if heading := HEADING.match(line.text):
            title = line.without(heading.end())
            return self._heading(
                [title._replace(text=re.sub(r"(?:^| +)#+ *$", "", title.text))], len(heading[1]), depth
            ), at + 1
        if RULE.match(line.text):
            return ["***"], at + 1
        if ITEM.match(line.text):
            return self._list(lines, at, depth)
        if QUOTE.match(line.text):
            return self._quote(lines, at, depth)
        if fold := FOLD.match(line.text):
            return self._fold(lines, at, depth, fold)
        if note := FOOTNOTE.match(line.text):
            rest, end = _body(lines, at + 1, 2, 4, lazy=True)
            self.footnotes[note[1].lower()] = self.blocks([line.without(note.end()), *rest], depth + 1)
            return [], end
        if (raw := RAW_TEXT.match(line.text)) and markup.is_element(raw[1], self.unsafe_html):
            end = next(
                (n + 1 for n in range(at, len(lines)) if f"</{raw[1].lower()}>" in lines[n].text.lower()), len(lines)
            )
            html = "\n".join(each.text for each in lines[at:end])
            return [self.html(re.sub(r"(?s)<!--.*?-->", "", html))], end
        return self._paragraph(lines, at, depth)

    def _code(self, code: str, language: str) -> str:
        return self.outline.token(Slot(code_block(code, language if self.prose else ""), block=True, trusted=True))

    def _fence(self, lines: list[Line], at: int, fence: re.Match[str]) -> tuple[list[str], int]:
        opening, closing = lines[at], re.compile(rf" {{0,3}}{fence[1]}{fence[1][0]}*\s*$")
        end = next((n for n in range(at + 1, len(lines)) if closing.match(lines[n].text)), len(lines))
        inner = [line.dedented(opening.indent) for line in lines[at + 1 : end]]
        if not opening.column + opening.indent:  # no container has claimed any of the indent, so tabs stay tabs
            inner = [line._replace(text=self.typed[line.number]) for line in inner]
        if fence[2].lower() == "math" and self.prose:
            formula = markup.math("\n".join(line.text for line in inner), True, opening.place)
            return [self.outline.token(Slot(formula, trusted=True))], end + 1
        if fence[2].lower() != "puzzle":
            return [self._code("\n".join(line.text for line in inner), fence[2])], end + 1
        if end == len(lines):
            raise error("this `puzzle` block is never closed", opening.place, f"end it with a line of {fence[1]}")
        slot = Slot(block=True, trusted=True, place=Place(opening.number + 1, opening.column + opening.indent + 1))
        return [
            self.gap(0),
            "",
            self.outline.note(Event("puzzle", slot, "\n".join(line.text for line in inner) + "\n")),
        ], end + 1

    def _heading(self, lines: list[Line], level: int, depth: int) -> list[str]:
        gap = []
        if not depth:
            gap = [self.gap(level), ""]
            self.outline.note(Event("heading", Slot(), level=level))
        title = self.inline(lines).replace("\n", " ").strip()
        return [*gap, f"{'#' * level} {title[:-1] + '&#35;' if title.endswith('#') else title}"]

    def _list(self, lines: list[Line], at: int, depth: int) -> tuple[list[str], int]:
        items: list[list[str]] = []
        loose, numbered = False, None
        while at < len(lines) and (item := ITEM.match(lines[at].text)) and not RULE.match(lines[at].text):
            if numbered is not None and numbered != bool(item[1]):
                break
            loose |= bool(items) and _blank(lines[at - 1])
            numbered, line = bool(item[1]), lines[at]
            rest, at = _body(lines, at + 1, line.indent + 2, item.end(), lazy=True)
            first, *more = self.blocks([line.without(item.end()), *rest], depth + 1, tight=True) or [""]
            items.append(
                [f"{f'{int(item[1])}.' if numbered else '-'} {first}", *(text and f"    {text}" for text in more)]
            )
            loose |= "" in more
            while at < len(lines) and _blank(lines[at]):
                at += 1
        out = items[0]
        for item_lines in items[1:]:
            out += ["", *item_lines] if loose else item_lines
        return out, at

    def _quote(self, lines: list[Line], at: int, depth: int) -> tuple[list[str], int]:
        inner: list[Line] = []
        while at < len(lines) and not _blank(lines[at]):
            mark = QUOTE.match(lines[at].text)
            if not mark and (_interrupts(lines[at]) or _blank(inner[-1])):
                break
            inner.append(lines[at].without(mark.end() if mark else 0))
            at += 1
        if (alert := ALERT.match(inner[0].text)) and (fold := FOLD.match(f"!!! {alert[1]}")):
            return self._framed(fold, folds.default_title(fold), inner[1:], depth), at
        return [self.html("<blockquote>"), "", *self.blocks(inner, depth + 1), "", self.html("</blockquote>")], at

    def _fold(self, lines: list[Line], at: int, depth: int, fold: re.Match[str]) -> tuple[list[str], int]:
        line, sort = lines[at], folds.sort_of(fold)
        body, end = _body(lines, at + 1, line.indent + 1, line.indent + 4, lazy=False)
        if not body and (fold[1] != "!!!" or sort == "answer"):
            raise error(f"this `{sort}` block is empty", line.place, "indent its text by four spaces")
        if self.questions and sort == "answer":
            self._withhold(body, depth)
            return [], end
        if self.questions:
            folds.check_for_students(fold, line)
        rest = line.without(fold.start(3))
        if written := re.fullmatch(r'\s*["“](.*)["”]\s*', rest.text):
            title = self.inline([rest.without(written.start(1))._replace(text=written[1])])
        else:
            title = folds.default_title(fold) + self.inline([rest._replace(text=rest.text.rstrip('"” '))])
        return self._framed(fold, title, body, depth), end

    def _framed(self, fold: re.Match[str], title: str, body: list[Line], depth: int) -> list[str]:
        opening, middle, closing = map(self.html, folds.frame(fold))
        return [opening + title + middle, "", *self.blocks(body, depth + 1), "", closing]

    def _withhold(self, answer: list[Line], depth: int) -> None:
        """Only its puzzles are kept, unseen, so that expressions after it mean what they do in the key."""
        events, first, footnotes = self.outline.events, len(self.outline.events), dict(self.footnotes)
        self.blocks(answer, depth + 1)
        events[first:] = [replace(event, withheld=True) for event in events[first:] if event.kind == "puzzle"]
        self.footnotes = footnotes

    def _paragraph(self, lines: list[Line], at: int, depth: int) -> tuple[list[str], int]:
        tag = TAG.match(lines[at].text.lstrip())
        raw = bool(tag and tag[1].lower() in markup.BLOCK_ELEMENTS and markup.is_element(tag[1], self.unsafe_html))
        table, run, end, length = _starts_table(lines, at), list[Line](), at, 0
        while end < len(lines) and length <= limits.PARAGRAPH_LENGTH:
            line = lines[end]
            if run and not raw and not table and (underline := UNDERLINE.match(line.text)):
                return self._heading(run, 1 if "=" in underline[1] else 2, depth), end + 1
            if run and (_blank(line) or _ends_paragraph(lines, end, raw, table)):
                break
            folds.check_not_mistyped(line)
            run.append(line if raw else line.dedented(line.indent))
            end, length = end + 1, 0 if table else length + len(line.text)
            # Within a comment or a formula, no line starts anything.
            while (closing := _awaited(run)) and (close := _line_with(closing, lines, end)):
                run, end = run + lines[end:close], close
        if length > limits.PARAGRAPH_LENGTH:
            message = f"this paragraph passes the limit of {limits.PARAGRAPH_LENGTH:,} characters"
            raise error(message, lines[at].place, "split it with blank lines")
        text = self.inline(run, table).strip()
        if raw:
            return [self.html(text)], end
        return [re.sub("^#", "&#35;", line) for line in text.split("\n") if line.strip()], end


def _starts_table(lines: list[Line], at: int) -> bool:
    return at + 1 < len(lines) and "|" in lines[at].text and bool(TABLE_RULE.match(lines[at + 1].text))


def _ends_paragraph(lines: list[Line], at: int, raw: bool, table: bool) -> bool:
    if raw:
        return bool(FENCE.match(lines[at].text) or FOLD.match(lines[at].text))
    return _interrupts(lines[at]) or (not table and _starts_table(lines, at))


def _awaited(run: list[Line]) -> str | None:
    """What would close the comment or the displayed formula that the last line opens."""
    last = run[-1].text.strip()
    if "<!--" in last and open_comment("\n".join(line.text for line in run)):
        return "-->"
    return "$$" if last.startswith("$$") and sum(line.text.count("$$") for line in run) % 2 else None


def _line_with(closing: str, lines: list[Line], start: int) -> int | None:
    """The end of the next line that holds it. Only a comment goes on past a blank line."""
    for at in range(start, len(lines)):
        if closing in lines[at].text:
            return at + 1
        if closing == "$$" and _blank(lines[at]):
            break
    return None
