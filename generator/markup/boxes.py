"""Folds (`??? hint`), admonitions (`!!! note`) and callouts (`> [!tip]`): what their first line says."""

import re

from msgspec import Struct

from generator.diagnostics import Place, error
from generator.language import _
from generator.markup.writing_room import split_lines

BOX_OPENING = re.compile(r"""(?P<mark>\?\?\?\+?|!!!)[ \t\xa0\u3000]*(?P<rest>["“]?(?P<name>[^\W\d_][\w-]*).*)""")
CALLOUT_OPENING = re.compile(
    r"\[!(?P<name>[^\W\d_][\w-]*)(?:\|[^\]\n]*)?\](?P<fold>[+-]?)(?![(\[])[ \t]*(?P<title>.*)\n?"
)
QUOTED = re.compile(r"""[\w\s-]*?["“](.*)["”]\s*""")
SYNONYMS = {
    "answers": "answer",
    "solution": "answer",
    "solutions": "answer",
    "hints": "hint",
    "pista": "hint",
    "pistas": "hint",
    "ヒント": "hint",
}


class Box(Struct, frozen=True):
    name: str  # also its class in the HTML
    title: str  # Markdown
    first_line: str  # as typed
    is_fold: bool
    is_open: bool
    lines: int | None  # the room that it leaves to write in, where it is withheld


def box_of(typed: str, place: Place) -> Box:
    first_line, lines = split_lines(typed, place)
    if not (opening := BOX_OPENING.match(first_line)):
        raise error("this box has no name", place, "write `??? answer lines=6`")
    quoted = QUOTED.fullmatch(opening["rest"])
    title = quoted[1] if quoted else _default_title(opening["name"]) + first_line[opening.end("name") :].rstrip()
    mark = opening["mark"]
    return Box(name_of(opening["name"]), title, first_line, is_fold=mark != "!!!", is_open=mark == "???+", lines=lines)


def callout_of(opening: re.Match[str], place: Place) -> Box:
    title, lines = split_lines(opening["title"], place)
    title = title.strip() or _default_title(opening["name"])
    mark = opening["fold"]
    return Box(name_of(opening["name"]), title, opening[0], is_fold=bool(mark), is_open=mark == "+", lines=lines)


def name_of(written: str) -> str:
    return SYNONYMS.get(written.lower(), written.lower())


def _default_title(written: str) -> str:
    titles = {
        "hint": _("Hint"),
        "answer": _("Answer"),
        "note": _("Note"),
        "tip": _("Tip"),
        "warning": _("Warning"),
        "example": _("Example"),
        "important": _("Important"),
        "caution": _("Caution"),
    }
    return titles.get(name_of(written), written.capitalize())
