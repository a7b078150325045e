"""The optional settings at the top of a page, in our words and in those of Jekyll, Hugo, MkDocs, Obsidian and Zenn."""

import datetime
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote, urljoin

from msgspec import Struct

from generator.diagnostics import ContentError, Problems, is_near_miss, warning
from generator.fields.field import Field, spelled
from generator.pages import draft_keys
from generator.pages.records import Alias
from generator.pages.tags import distinct
from generator.project import language_code

# Each setting's keys. Where several are given the first counts, except that all of them add to the tags.
KEYS = {
    "title": ("title",),
    "summary": ("summary", "description"),
    "date": ("date",),
    "author": ("author", "authors"),
    "tags": ("tags", "tag", "categories", "category", "topics"),
    "lang": ("lang",),
    "order": ("order", "weight", "nav_order"),
    "translation_of": ("translation_of",),
    "permalink": ("permalink",),
    "aliases": ("aliases", "alias", "redirect_from"),
}
OUR_KEYS = {spelled(key): key for keys in (*KEYS.values(), draft_keys.KEYS) for key in keys}
NO_SLIPS = ("data", "rate", "height", "border", "tabs", "long", "topic")
# Without a `date`, one of these serves. They stay among the extra keys.
OTHER_DATES = ("publishedat", "publishdate", "pubdate", "published")
DATE = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[T ]\s*\d.*)?")
TIME = re.compile(r"[T ](\d\d?):(\d\d)")
DATES_IN_WORDS = ("%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y", "%a, %d %b %Y %H:%M:%S %z")
DATED_NAME = re.compile(r"(\d{4}-\d{1,2}-\d{1,2})(?:[-_ ]+|$)")


class FrontMatter(Struct):
    title: str = ""
    summary: str = ""
    date: str = ""
    minute_of_day: int = 0
    author: str = ""
    tags: list[str] = []
    lang: str = ""
    order: float | None = None
    translation_of: str = ""
    permalink: str = ""  # a path within the site
    aliases: list[Alias] = []
    extra: dict[str, Any] = {}
    typed: dict[str, Field] = {}  # each setting that was given, with its place

    @property
    def seed(self) -> str:
        """For `vary`. It stays among the extra keys, where a template may show it."""
        return next(
            (str(value) for key, value in self.extra.items() if spelled(key) == "seed" and value is not None), ""
        )


def read_front_matter(written: dict[str, Field], source: str, problems: Problems) -> FrontMatter:
    """`source` is the page's address without a `permalink`."""
    front, given = FrontMatter(), _our_keys(written, problems)
    front.extra = {key: _plain(value) for key, value in written.items() if spelled(key) not in OUR_KEYS}
    if str(front.extra.get("url")).startswith("/"):  # as in Hugo; elsewhere it is where a text came from
        given.setdefault("permalink", written["url"])
    other_dates = [value.content for key, value in written.items() if spelled(key) in OTHER_DATES]
    dates = (_iso_date(text) for text in [*other_dates, date_and_name(source)[0]] if isinstance(text, str))
    front.date = next(filter(None, dates), "")
    readers: dict[str, Callable[[Field], object]] = {
        "date": _date,
        "author": _author,
        "lang": lambda value: language_code(value.text(), value.place),
        "order": _order,
        "tags": lambda _first: distinct(tag for key in KEYS["tags"] for tag in _tags(key, given.get(key))),
        "permalink": lambda value: _address(value, _filled_in(value, front, source)),
        "aliases": lambda value: list(_aliases(value, source)),
    }
    for setting, keys in KEYS.items():
        if value := next((given[key] for key in keys if key in given), None):
            front.typed[setting] = value
            with problems.gather():
                setattr(front, setting, readers.get(setting, _one_line)(value))
    if time := TIME.search(str(_plain(given["date"])) if "date" in given else ""):
        front.minute_of_day = 60 * int(time[1]) + int(time[2])
    return front


def date_and_name(source: str) -> tuple[str, str]:
    """From the file's name, or an index's folder: `2027-01-31-jugs.html` has both."""
    name = posixpath.basename(source.removesuffix("/index.html")).removesuffix(".html")
    dated = DATED_NAME.match(name)
    return (dated[1], name[dated.end() :] or name) if dated else ("", name)


def _our_keys(written: dict[str, Field], problems: Problems) -> dict[str, Field]:
    given: dict[str, Field] = {}
    for typed, value in written.items():
        assert value.key
        key, spelling = OUR_KEYS.get(spelled(typed)), spelled(typed)
        if key in given:
            problems += value.key.error(f"`{key}` is given twice", "keep one of them").diagnostics
        elif key and (_plain(value) not in (None, "") or value.comment()[1:2].strip()):
            given[key] = value
        elif not key and spelling not in NO_SLIPS:
            near = [meant for keys in KEYS.values() for meant in keys if is_near_miss(spelling, spelled(meant))]
            if near:
                message = f"`{typed}` is no setting, and is only kept for templates"
                problems.append(warning(message, value.key.place, f"did you mean `{near[0]}`?"))
    return given


def _plain(value: Field) -> Any:
    if isinstance(value.content, dict):
        return {key: _plain(inner) for key, inner in value.content.items()}
    if isinstance(value.content, list):
        return [_plain(inner) for inner in value.content]
    if not value.style and re.fullmatch(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{0,14}[1-9])?", value.content):
        return float(value.content) if "." in value.content else int(value.content)
    keywords = {} if value.style else {"true": True, "false": False, "null": None, "~": None, "": None}
    return keywords.get(value.content.lower(), value.content)


def _one_line(value: Field) -> str:
    return " ".join(value.text(prose=True).split())


def _author(value: Field) -> str:
    if isinstance(value.content, list):
        return ", ".join(_author(each) for each in value.content if not each.is_blank)
    if isinstance(value.content, dict):
        name = value.content.get("display_name") or value.content.get("name")
        return _author(name) if name else ""
    return " ".join(value.text().split())


def _tags(key: str, value: Field | None) -> list[str]:
    if not value:
        return []
    if value.comment()[1:2].strip():
        raise value.error(f"YAML would drop `{value.comment()}` as a comment", "write tags without `#`")
    # Jekyll's categories are separated by spaces.
    by_spaces = key == "categories" and isinstance(value.content, str) and not value.style
    return [tag.text() for tag in value.items(spaces=by_spaces) if tag.content or tag.comment()]


def _order(value: Field) -> float:
    if (number := value.maybe_number()) is None:
        raise value.error("a page's order must be a number", "pages with lower numbers come first")
    return float(number)


def _date(value: Field) -> str:
    if isinstance(value.content, dict) and "created" in value.content:
        value = value.content["created"]
    if not (date := _iso_date(value.text())):
        raise value.error(f"`{value.text()}` is not a date", "write the year first, as in `2027-01-31`")
    return date


def _iso_date(text: str) -> str | None:
    if parts := DATE.fullmatch(text):
        with suppress(ValueError):
            return datetime.date(*map(int, parts.groups())).isoformat()
    for form in DATES_IN_WORDS if " " in text else ():
        with suppress(ValueError):
            return datetime.datetime.strptime(text, form).date().isoformat()
    return None


def _filled_in(permalink: Field, front: FrontMatter, source: str) -> str:
    """Jekyll's placeholders, as in `/:year/:title/`."""
    name = date_and_name(source)[1]
    slug = str(front.extra.get("slug") or name)
    values = {"title": slug, "slug": slug, "name": name, "output_ext": ".html"}
    values |= zip(("year", "month", "day"), front.date.split("-") if front.date else (), strict=False)

    def value_of(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in values:
            raise permalink.error(f"there is no value for `{placeholder[0]}`", "write the address out")
        return values[placeholder[1]]

    return re.sub(r":([a-z_]+)", value_of, permalink.text())


def _aliases(value: Field, source: str) -> Iterator[Alias]:
    """One that does not start with `/` starts from the page's folder, as in Hugo."""
    for alias in value.items(spaces=False):
        if alias.content:
            try:
                yield Alias(_address(alias, urljoin(quote(f"/{source}"), alias.text())), alias.place)
            except ContentError:
                # Obsidian's aliases are other titles, which need not be fit for an address.
                if "/" in alias.text():
                    raise


def _address(value: Field, written: str) -> str:
    """The file that a host serves at this address."""
    names = [name for name in unquote(written).split("/") if name]
    if any(
        name.startswith(".") or name.endswith((".", " ")) or re.search(r'[\x00-\x1f\\:*?"<>|#]', name) for name in names
    ):
        help = "write a path from the site's root, such as `/2027/jugs/`, without the host, `..`, `?` or `#`"
        raise value.error(f"`{written}` cannot be a page's address", help)
    if any(len(name.encode()) > 200 for name in names):
        raise value.error("a name in this address passes the limit of 200 bytes", "shorten it")
    is_file = bool(names) and names[-1].endswith((".html", ".htm")) and not written.endswith("/")
    return "/".join(names if is_file else [*names, "index.html"])
