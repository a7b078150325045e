"""Finds text that was meant as a fold and was not read as one, since everyone would see what it holds."""

import re

from markdown_it.tree import SyntaxTreeNode

from generator.diagnostics import Diagnostic, Place, error
from generator.markup import fences, patterns
from generator.markup.answer_words import names_a_hint, names_an_answer
from generator.markup.blocks import rows_of
from generator.markup.reading import Reading

LIKE_A_FOLD = re.compile(
    # A mark that starts a line, perhaps in bold or after a list's number,
    r"(?m)^[^\w\0\n?？¿!！¡]*+(?:\d+[.)][^\w\0\n?？¿!！¡]*+)?"
    r"(?P<leading>[?？]{3,}|[?？]{2}(?=[^\w\n]*[^\W\d])|\? \? \?|[!！¡¿][!！¡¿?？]++)"
    # or one within a line, or a callout's, or HTML's,
    r"|(?<![?？!！])(?P<within>[?？]{2,}+|[!！]{3,}+)"
    r"|(?P<callout>(?:[\[［] ?[!！] ?|^!\[|^\[(?=[^\]\n]{1,20}\][+-]))(?=[^\W\d][\w -]{0,40}[\]］](?![(\[])))"
    r"|(?P<html><(?i:details)\b)"
    # or the name that another tool puts around a text, as in `[/spoiler]`, `</answer>` and `{.solution}`.
    r"|(?:\[/|</|\\end\{|\{[: ]*\.)(?P<wrapper>[^\W\d][\w-]*)"
)
FIRST_WORD = re.compile(r"""\+?[\s*_"“'!:]*([^\W\d_]+)""")
REST_OF_FOLD = re.compile(r'\+| [a-z]+(?: ["“]| *$)')
REST_OF_FOLDED_CALLOUT = re.compile(r"[^\]]*\][+-]")
FOLD_HELP = "write `??? answer` or `??? hint` on a line of its own, and indent its text by four spaces"


def check_verbatim(node: SyntaxTreeNode, reading: Reading) -> None:
    """Code and math show whatever they hold, even an answer that a missing fence or a wrong indent has put there."""
    first_row = rows_of(node).start
    if node.type == "fence":
        if not reading.for_students:
            return
        check_closed(node, reading)
        is_example = fences.language_of(node) in ("markdown", "md", "html") and node.markup not in node.content
        if is_example:
            return
        first_row += 1
    if (offset := offset_of_unread_fold(node.content, is_prose=False)) is not None:
        row = first_row + node.content.count("\n", 0, offset)
        reading.problems.append(unread_fold(reading.blocks.page.start_of(row), reading))


def check_closed(fence: SyntaxTreeNode, reading: Reading) -> None:
    if not fences.is_closed(fence):
        raise error(
            "this block of code is never closed, so the students' edition cannot tell what is an answer",
            reading.blocks.page.start_of(rows_of(fence).start),
            fences.how_to_close(fence),
        )


def offset_of_unread_fold(text: str, is_prose: bool) -> int | None:
    """Where text that was not read as a fold looks like one. In code, a row of question marks may be a board's."""
    marks = (found for found in LIKE_A_FOLD.finditer(text) if _opens_a_fold(found, is_prose))
    return next((found.start(found.lastgroup or 0) for found in marks), None)


def _opens_a_fold(mark: re.Match[str], is_prose: bool) -> bool:
    rest = mark.string[mark.end() : mark.end() + 200].partition("\n")[0]
    first_word = FIRST_WORD.match(rest)
    if mark["html"]:  # in prose it is read, unless it is mistyped
        return not is_prose or not patterns.ONE_TAG.match(mark.string, mark.start())
    if mark["wrapper"]:
        return is_prose and names_an_answer(mark["wrapper"])
    if mark["callout"]:
        return names_an_answer(rest) or bool(REST_OF_FOLDED_CALLOUT.match(rest))
    if mark["within"]:
        if first_word and (names_an_answer(first_word[1]) or names_a_hint(first_word[1])):
            return True
        ends_a_question = not mark.string[mark.start() - 1].isspace()
        is_an_operator = not is_prose and mark["within"] == "??"
        return not ends_a_question and not is_an_operator and bool(REST_OF_FOLD.match(rest))
    if mark["leading"][0] in "!！¡¿":
        return names_an_answer(rest)
    return is_prose or bool(first_word) or (mark[0].strip() == "???" and not rest.strip())


def unread_fold(place: Place, reading: Reading) -> Diagnostic:
    severity = "error" if reading.for_students else "warning"
    help = f"{FOLD_HELP}; close any block of code above it; or write `\\?` to keep it as text"
    return Diagnostic.at(place, "this looks like a fold, and would be shown as text", help, severity)
