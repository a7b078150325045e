"""A site's folders and settings, as every phase of a build sees them."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from generator import limits
from generator.diagnostics import Place, Problems, error, errors_in, suggest

T = TypeVar("T")
SETTINGS_FILE = "site.toml"
# Where the generated site keeps its styles, scripts and lists, out of the way of an author's own names.
OWN_FOLDER = "puzzlepress"
LANGUAGE_CODE = re.compile(r"([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z0-9]{2,8}))?")


@dataclass(frozen=True)
class Settings:
    title: str = ""
    url: str = ""
    lang: str = "en"
    unsafe_html: bool = False


@dataclass(frozen=True)
class Project:
    content: Path
    settings: Settings = Settings()
    drafts: bool = False
    questions: bool = False

    @property
    def templates(self) -> Path:
        return self.content.resolve().parent / "templates"

    @property
    def set_aside(self) -> Path:
        """For files that were edited in the output. It is beside the content, as the output's parent may be live."""
        return self.content.resolve().parent / "set-aside"


def read_file(path: Path, parse: Callable[[str], T]) -> T:
    with errors_in(path):
        text = _read_text(path)
    with errors_in(path, text):
        return parse(text)


def file_within(folder: Path, name: str) -> Path | None:
    """A link that leads out of its folder is never followed."""
    path = folder / name
    return path if path.is_file() and path.resolve().is_relative_to(folder.resolve()) else None


def content_folder_of(file: Path) -> Path:
    """The nearest folder above it that has a site's settings or the usual name, or else its own."""
    folders = (file.parent.resolve() / file.name).parents
    found = next((each for each in folders if (each / SETTINGS_FILE).is_file() or each.name == "content"), folders[0])
    return found.relative_to(Path.cwd()) if found.is_relative_to(Path.cwd()) else found


def is_never_template(name: str) -> bool:
    """What tools keep in a templates folder. It is not watched for changes, so no template may include it."""
    return name in (".git", "node_modules", "__pycache__", ".DS_Store") or name.endswith((".swp", "~")) or ".#" in name


def settings_of(content: Path, problems: Problems) -> Settings:
    """After an error the defaults stand in, so that the pages' errors are reported too."""
    with problems.gather():
        if file := file_within(content, SETTINGS_FILE):
            return read_file(file, _read_settings)
    return Settings()


def _read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limits.PAGE_BYTES + 1)
    except UnicodeDecodeError as failure:
        line = failure.object[: failure.start].count(b"\n") + 1 if path.stat().st_size == len(failure.object) else 1
        raise error("this file is not UTF-8", Place(line, 1), "save it as UTF-8") from None
    except OSError as failure:
        raise error(f"cannot read this file: {failure.strerror}", help="check its name and its permissions") from None
    if len(text.encode()) > limits.PAGE_BYTES:
        raise error(f"this file passes the limit of {limits.PAGE_BYTES:,} bytes", help="split it into several pages")
    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0\ufdd1\ufffe\uffff]", text):
        before = text[: control.start()].split("\n")
        message = f"this line holds the control character U+{ord(control[0]):04X}"
        raise error(message, Place(len(before), len(before[-1]) + 1), "remove it, and save the file as UTF-8")
    return unicodedata.normalize("NFC", text)


def language_code(text: str, place: Place) -> str:
    if not (parts := LANGUAGE_CODE.fullmatch(text.strip())):
        raise error(f"`{text}` is not a language code", place, "use one such as `en`, `es`, `ja` or `pt-BR`")
    language, script, region = parts.groups("")
    code = "-".join(filter(None, [language.lower(), script.title(), region.upper()]))
    if code not in ("en", "es", "ja"):
        from babel import Locale, UnknownLocaleError

        try:
            Locale.parse(code, sep="-")
        except (UnknownLocaleError, ValueError):
            help = "use a code such as `en`, `es`, `ja` or `pt-BR`"
            raise error(f"there is no language `{text}`", place, help) from None
    return code


def read_toml(text: str, first_line: int = 1) -> list[tuple[str, object, Place]]:
    """Each key of the top level, with its value and where it stands."""
    try:
        table = tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as failure:
        where = re.search(r" \(at line (\d+), column (\d+)\)", str(failure))
        line, column = map(int, where.groups()) if where else (max(1, text.count("\n")), 1)
        place = Place(first_line + line - 1, column)
        message = str(failure).partition(" (at ")[0]
        raise error(
            f"cannot read this as TOML: {message}", place, 'write each line as `key = "value"`, in straight quotes'
        ) from None
    lines: dict[str, int] = {}
    for number, typed in enumerate(text.split("\n"), first_line):
        if key := re.match(r"""[\s\["']*([\w-]+)["']?\s*[=.\]]""", typed):
            lines.setdefault(key[1], number)
    return [(key, value, Place(lines.get(key, first_line), 1)) for key, value in table.items()]


def _read_settings(text: str) -> Settings:
    problems, values = Problems(), dict[str, str | bool]()
    for written, value, place in read_toml(text):
        name = written.lower().replace("-", "_")
        with problems.gather():
            if name in values:
                raise error(f"`{name}` is given twice", place, "keep one of them")
            values[name] = _setting(name, value, place)
    problems.raise_any()
    return Settings(**values)  # type: ignore[arg-type]


def _setting(name: str, value: object, place: Place) -> str | bool:
    if name not in Settings.__annotations__:
        raise error(f"unknown setting `{name}`", place, suggest(name, Settings.__annotations__))
    if name == "unsafe_html":
        if not isinstance(value, bool):
            raise error("`unsafe_html` must be true or false", place, "write it without quotes")
        return value
    if type(value) not in (str, int) or re.search(r"[\x00-\x1f\ufffe\uffff]", str(value)):
        raise error(f"`{name}` must be one line of text", place, "put it in quotes")
    text = unicodedata.normalize("NFC", str(value).strip())
    if name == "url" and text:
        if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text):
            raise error("`url` must be the site's whole address", place, 'write it like "https://example.org/puzzles/"')
        return text.rstrip("/") + "/"
    return language_code(text, place) if name == "lang" else text
