"""A site's folders and settings, as every phase of a build sees them."""

import re
import unicodedata
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from generator.diagnostics import Place, Problems, error, suggest
from generator.text_files import file_within, read_file, read_toml

SETTINGS_FILE = "site.toml"
# Where the generated site keeps its styles, scripts and lists, out of the way of an author's own names.
OWN_FOLDER = "puzzlepress"
LANGUAGE_CODE = re.compile(r"([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z0-9]{2,8}))?")


class Settings(Struct, frozen=True):
    title: str = ""
    url: str = ""
    lang: str = "en"
    unsafe_html: bool = False


class Project(Struct, frozen=True, dict=True):
    content: Path
    settings: Settings = Settings()
    drafts: bool = False
    questions: bool = False

    @cached_property
    def templates(self) -> Path:
        return self.content.resolve().parent / "templates"

    @property
    def set_aside(self) -> Path:
        """For files that were edited in the output. It is beside the content, as the output's parent may be live."""
        return self.content.resolve().parent / "set-aside"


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
    if name not in Settings.__struct_fields__:
        raise error(f"unknown setting `{name}`", place, suggest(name, Settings.__struct_fields__))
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
