"""The optional settings at the top of a page."""

import datetime
import re
from dataclasses import dataclass, field
from decimal import Decimal

from generator.diagnostics import Place, Problems, error
from generator.fields.document import read_document
from generator.fields.field import Field, Keys
from generator.project import language_code

KEYS = ("title", "summary", "date", "tags", "lang", "draft", "order", "translation_of")
OPENING = re.compile(r"\s*^---[ \t\xa0]*\n", re.MULTILINE)
CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t\xa0]*$", re.MULTILINE)


@dataclass
class FrontMatter:
    title: str = ""
    summary: str = ""
    date: str = ""
    tags: list[str] = field(default_factory=list)
    lang: str = ""
    draft: bool = False
    order: Decimal | None = None
    translation_of: str = ""


def split_page(text: str) -> tuple[FrontMatter, str, int]:
    """The front matter, the rest of the page, and the line that the rest starts on."""
    opening = OPENING.match(text)
    if not opening:
        return FrontMatter(), text, 1
    first_line, closing = opening[0].count("\n") + 1, CLOSING.search(text, opening.end())
    if not closing:
        if not re.match(r"\s*\w+ *[:：]", text[opening.end() :]):
            return FrontMatter(), text, 1
        raise error("this front matter is never closed", Place(first_line - 1, 1), "end it with a line of `---`")
    keys = read_document(text[opening.end() : closing.start()], first_line).known_keys(KEYS)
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
            return list(dict.fromkeys(tag.text() for tag in value.items(spaces=False)))
        case "draft":
            return value.truth()
        case "lang":
            return language_code(value.text(), value.place)
        case "order":
            if (number := value.maybe_number()) is None:
                raise value.error("`order` must be a number", "pages with lower numbers come first")
            return Decimal(number.numerator) / number.denominator
        case "date":
            return _date(value)
    return " ".join(value.text(prose=True).split())


def _date(value: Field) -> str:
    parts = re.fullmatch(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[T ]\d.*)?", value.text())
    try:
        return datetime.date(*map(int, parts.groups() if parts else (0, 0, 0))).isoformat()
    except ValueError:
        raise value.error(f"`{value.text()}` is not a date", "write the year first, as in `2027-01-31`") from None
