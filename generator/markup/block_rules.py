"""The blocks that we add to markdown-it's: boxes, footnotes and displayed math, and HTML as authors mean it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

from markdown_it import rules_block
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock

from generator.markup import patterns
from generator.markup.boxes import BOX_OPENING
from generator.markup.raw_html import is_element

FOOTNOTE_OPENING = re.compile(r"\[\^([^\]\s]+)\]:[ \t]*")
TAG_OPENING = re.compile(r"</?([A-Za-z][A-Za-z0-9]*)")
VERBATIM_ELEMENTS = ("pre", "script", "style", "textarea")
MATH_OPENING = re.compile(rf"\$\$|\\\[|\\begin\{{{patterns.ENVIRONMENT}\}}")


def add_to(ruler: Ruler[RuleFuncBlockType]) -> None:
    interrupts = ["paragraph", "reference", "blockquote"]
    ruler.before("table", "box", box, {"alt": interrupts})
    ruler.before("table", "math", math, {"alt": interrupts})
    ruler.before("reference", "footnote", footnote, {"alt": interrupts})
    ruler.at("html_block", html_block, {"alt": interrupts})
    ruler.at("paragraph", paragraph)


def _text(state: StateBlock, row: int) -> str:
    return state.src[state.bMarks[row] + state.tShift[row] : state.eMarks[row]]


def _opening(pattern: re.Pattern[str], state: StateBlock, row: int) -> re.Match[str] | None:
    found = pattern.match(state.src, state.bMarks[row] + state.tShift[row], state.eMarks[row])
    return found if found and not state.is_code_block(row) else None


def _rows_in_container(state: StateBlock, first: int, end: int) -> Iterator[int]:
    for row in range(first, end):
        if state.sCount[row] < state.blkIndent and not state.isEmpty(row):
            return
        yield row


def _indented_below(state: StateBlock, opening: int, end: int) -> list[int]:
    """The rows with text that follow, as long as they are indented further."""
    rows = []
    for row in range(opening + 1, end):
        if not state.isEmpty(row):
            if state.sCount[row] <= state.sCount[opening]:
                break
            rows.append(row)
    return rows


@contextmanager
def _container(state: StateBlock, name: str, opening: int, content: str, indent: int) -> Iterator[None]:
    token = state.push(f"{name}_open", "", 1)
    token.content = content
    outer_indent, state.blkIndent = state.blkIndent, indent
    yield
    state.blkIndent = outer_indent
    token.map = [opening, state.line]
    state.push(f"{name}_close", "", -1)


def box(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """`??? hint` or `!!! note`, and the text that is indented below it."""
    opening = _opening(BOX_OPENING, state, row)
    if not opening or silent:
        return bool(opening)
    body = _indented_below(state, row, end)
    body_end = body[-1] + 1 if body else row + 1
    indent = min([state.sCount[row] + 4, *(state.sCount[each] for each in body)])
    with _container(state, "box", row, opening[0], indent):
        # A paragraph would otherwise run on into the unindented text below.
        page_end, state.lineMax = state.lineMax, body_end
        state.md.block.tokenize(state, row + 1, body_end)
        state.lineMax, state.line = page_end, body_end
    return True


def footnote(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """`[^name]: text`, and what is indented below it by two spaces or more."""
    opening = _opening(FOOTNOTE_OPENING, state, row)
    if not opening or silent:
        return bool(opening)
    typed = state.bMarks[row], state.tShift[row], state.sCount[row]
    below = [state.sCount[each] for each in _indented_below(state, row, end)]
    indent = max(state.sCount[row] + 2, min([state.sCount[row] + 4, *below]))
    with _container(state, "footnote", row, opening[1], indent):
        # The row now starts after its mark.
        state.bMarks[row], state.tShift[row], state.sCount[row] = opening.end(), 0, indent
        state.md.block.tokenize(state, row, end)
        state.bMarks[row], state.tShift[row], state.sCount[row] = typed
        state.line = max(state.line, row + 1)
    return True


def math(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A formula on lines of its own, within which no line starts a list or a heading."""
    opening = _opening(MATH_OPENING, state, row)
    if not opening:
        return False
    closing = opening[0].replace("[", "]").replace("begin", "end")
    last = _row_that_closes(state, row, end, opening[0], closing)
    if last is None or silent:
        return last is not None
    text = state.getLines(row, last + 1, state.blkIndent, False).strip()
    if text.index(closing, len(opening[0])) + len(closing) == len(text):
        token = state.push("math", "", 0)
        token.content = text if "begin" in opening[0] else text[2:-2]
    else:  # a sentence goes on after it
        token = state.push("math_and_text", "", 0)
        token.content = text
    token.map, state.line = [row, last + 1], last + 1
    return True


def _row_that_closes(state: StateBlock, first: int, end: int, opening: str, closing: str) -> int | None:
    first_text = _text(state, first).rstrip().removeprefix(opening)
    if closing in first_text:  # within one line, a formula is a block only if nothing follows it
        return first if first_text.index(closing) + len(closing) == len(first_text) else None
    for row in _rows_in_container(state, first + 1, end):
        text = _text(state, row)
        if closing in text:
            return row
        # Only a mark that stands alone lets a formula go on past a blank line.
        if text.startswith(opening) or (first_text and not text):
            break
    return None


def html_block(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Starts only at a comment or at an element that we know, and ends at a fence or a box."""
    tag = _opening(TAG_OPENING, state, row)
    is_comment = state.src.startswith("<!--", state.bMarks[row] + state.tShift[row])
    if not is_comment and not (tag and is_element(tag[1], state.env["unsafe_html"])):
        return False
    if silent:
        return rules_block.html_block(state, row, end, True)
    if tag and tag[1].lower() not in VERBATIM_ELEMENTS:
        end = next((each for each in range(row + 1, end) if _ends_html(state, each, end)), end)
    if not rules_block.html_block(state, row, end, False):
        return False
    _finish_comment(state, row, -1)
    return True


def _ends_html(state: StateBlock, row: int, end: int) -> bool:
    return state.isEmpty(row) or rules_block.fence(state, row, end, True) or box(state, row, end, True)


def paragraph(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    rules_block.paragraph(state, row, end, silent)
    _finish_comment(state, row, -2)
    return True


def _finish_comment(state: StateBlock, first: int, token_index: int) -> None:
    """A comment that a block opens goes on past blank lines, and whatever else would end the block."""
    token = state.tokens[token_index]
    is_open = patterns.ends_in_comment(token.content)
    while is_open:
        closing = state.src.find("-->", state.bMarks[state.line], state.bMarks[state.lineMax])
        if closing < 0:
            return
        last = bisect_left(state.eMarks, closing)
        state.line = last + 1
        is_open = patterns.ends_in_comment(_text(state, last).partition("-->")[2])
    if token.map != [first, state.line]:
        token.content = state.getLines(first, state.line, state.blkIndent, False).strip(" \t\n")
        token.map = [first, state.line]
