"""Hints, answers and admonitions. Whatever might be a mistyped answer is an error, since it would reach students."""

import re
from html import escape

from generator.diagnostics import error
from generator.language import _
from generator.pages.outline import Line

FOLD = re.compile(r""" {0,3}(\?\?\?\+?|!!!)\s*["“]?([^\W\d][\w-]*)(.*)""")
ALMOST_A_FOLD = re.compile(r"""\s*(?:[?？]{2,}\+?[\s*_"“]*[^\W\d]|!!!\s*(?i:answer|solution))""")
SYNONYMS = {"answers": "answer", "solution": "answer", "solutions": "answer", "hints": "hint"}
NO_ANSWERS = ("hint", "note", "info", "tip", "warning", "example", "question")


def sort_of(fold: re.Match[str]) -> str:
    return SYNONYMS.get(fold[2].lower(), fold[2].lower())


def default_title(fold: re.Match[str]) -> str:
    names = {
        "hint": _("Hint"),
        "answer": _("Answer"),
        "note": _("Note"),
        "tip": _("Tip"),
        "warning": _("Warning"),
        "example": _("Example"),
    }
    return names.get(sort_of(fold), escape(fold[2].capitalize()))


def frame(fold: re.Match[str]) -> tuple[str, str, str]:
    """The HTML before the title, between the title and the text, and after the text."""
    sort = escape(sort_of(fold))
    if fold[1] == "!!!":
        return f'<div class="admonition {sort}"><p class="admonition-title">', "</p>", "</div>"
    return f'<details class="{sort}"{" open" * ("+" in fold[1])}><summary>', "</summary>", "</details>"


def check_for_students(fold: re.Match[str], line: Line) -> None:
    sort = sort_of(fold)
    titled_as_answer = sort != "hint" and re.match(r"(?i)\W*(?:the )?(?:answer|solution)", fold[3])
    if titled_as_answer or (fold[1] != "!!!" and sort not in NO_ANSWERS):
        help = f"write `??? answer` to withhold it, or one of {', '.join(NO_ANSWERS)} to keep it"
        raise error("the students' edition cannot tell whether this is an answer", line.place, help)


def check_not_mistyped(line: Line) -> None:
    if ALMOST_A_FOLD.match(line.text):
        help = "write `??? answer` or `??? hint`, indented no further than the text above; `\\?` keeps it as text"
        raise error("this looks like a fold, and would be shown as text", line.place, help)
