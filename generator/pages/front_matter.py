"""The optional settings at the top of a page."""

import datetime
import re
from dataclasses import dataclass, field

from generator.diagnostics import Place, Problems, error
from generator.fields.document import read_document
from generator.fields.field import Field, Keys
from generator.project import language_code

KEYS = ("title", "summary", "date", "tags", "lang", "draft", "order", "translation_of")
OPENING = re.compile(r"\s*-{3,}[ \t\xa0]*\n")
CLOSING = re.compile(r"^ *(?:-{3,}|\.\.\.)[ \t\xa0]*$", re.MULTILINE)
A_KEY = re.compile(r"^\s*[\w-]+ *[:：]", re.MULTILINE)
# Shown as text, this would publish a draft.
ASTRAY = re.compile(r"\s*(?:<!--(?s:.*?)-->\s*)?(?:-{3,}|\+{3}|[—–]+-?)\s*\n(?:.+\n){0,9}?(?:title|draft) *[:=]")


@dataclass
class FrontMatter:
    title: str = ""
    summary: str = ""
    date: str = ""
    tags: list[str] = field(default_factory=list)
    lang: str = ""
    draft: bool = False
    order: float | None = None
    translation_of: str = ""


def split_page(text: str) -> tuple[FrontMatter, str, int]:
    """The front matter, the rest of the page, and the line that the rest starts on."""
    opening = OPENING.match(text)
    if not opening and ASTRAY.match(text):
        raise error(
            "this front matter would be shown as text",
            help="start the file with a line of `---`, and write `key: value`",
        )
    closing = opening and CLOSING.search(text, opening.end())
    inside = text[opening.end() : closing.start() if closing else text.find("\n", opening.end())] if opening else ""
    if not opening or not (A_KEY.search(inside) or (closing and not inside.strip()) or ASTRAY.match(text)):
        return FrontMatter(), text, 1  # the page starts with a rule, or with neither
    first_line = opening[0].count("\n") + 1
    if not closing:
        raise error("this front matter is never closed", Place(first_line - 1, 1), "end it with a line of `---`")
    keys = read_document(inside, first_line).known_keys(KEYS)
    given = Keys({name: value for name, value in keys.items() if not value.is_blank or value.comment()})
    front, problems = FrontMatter(), Problems()
    for name, value in given.items():
        with problems.gather():
            setattr(front, name, _value(name, value))
    problems.raise_any()
    return front, text[closing.end() :], text.count("\n", 0, closing.end()) + 1


def _value(name: str, value: Field) -> object:
    match name:
        case "tags":
            if value.comment()[1:2].strip():
                raise value.error(f"YAML would drop `{value.comment()}` as a comment", "write tags without `#`")
            return list(dict.fromkeys(tag.text() for tag in value.items(spaces=False)))
        case "draft":
            return value.truth()
        case "lang":
            return language_code(value.text(), value.place)
        case "order":
            if (number := value.maybe_number()) is None:
                raise value.error("`order` must be a number", "pages with lower numbers come first")
            return float(number)
        case "date":
            return _date(value)
    return " ".join(value.text(prose=True).split())


def _date(value: Field) -> str:
    parts = re.fullmatch(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[T ]\d.*)?", value.text())
    try:
        return datetime.date(*map(int, parts.groups() if parts else (0, 0, 0))).isoformat()
    except ValueError:
        raise value.error(f"`{value.text()}` is not a date", "write the year first, as in `2027-01-31`") from None
