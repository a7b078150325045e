"""One record type for every message to an author."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Place(NamedTuple):
    """A position in a file, counted from 1. Only a position outside the page, in a data file, says which file."""

    line: int = 1
    column: int = 1
    path: str = ""
    source_line: str = ""


FILE_START = Place()


class Diagnostic(NamedTuple):
    message: str
    line: int = 1
    column: int = 1
    help: str = ""
    severity: str = "error"
    path: str = ""
    source_line: str = ""

    @classmethod
    def at(cls, place: Place, message: str, help: str = "", severity: str = "error") -> "Diagnostic":
        return cls(message, place.line, place.column, help, severity, place.path, place.source_line)

    def __str__(self) -> str:
        lines = [f"{self.path}:{self.line}:{self.column}: {self.severity}: {self.message}"]
        if self.source_line.strip():
            first = max(0, self.column - 100)
            shown = self.source_line[first : first + 160].replace("\t", " ")
            lines += [f"    {shown}", "    " + " " * display_width(shown[: self.column - 1 - first]) + "^"]
        if self.help:
            lines.append(f"help: {self.help[:1000]}")
        return "\n".join(map(printable, lines))


class ContentError(Exception):
    """Something that the author must fix."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics


def error(message: str, place: Place = FILE_START, help: str = "") -> ContentError:
    return ContentError(Diagnostic.at(place, message, help))


def warning(message: str, place: Place = FILE_START, help: str = "") -> Diagnostic:
    return Diagnostic.at(place, message, help, "warning")


def file_error(path: object, message: str, help: str) -> ContentError:
    return ContentError(Diagnostic(message, help=help, path=str(path)))


def file_warning(path: object, message: str, help: str) -> Diagnostic:
    return Diagnostic(message, help=help, severity="warning", path=str(path))


@contextmanager
def errors_in(path: object, text: str = "") -> Iterator[None]:
    """Gives a file to the errors that have none yet."""
    try:
        yield
    except ContentError as failure:
        raise ContentError(*located(failure.diagnostics, path, text)) from None


def located(diagnostics: Iterable[Diagnostic], path: object, text: str) -> list[Diagnostic]:
    """Those that have no file yet get this one, and the line of it that they point at."""
    lines = dict(enumerate(text.split("\n"), 1))
    return [
        each if each.path else each._replace(path=str(path), source_line=lines.get(each.line, ""))
        for each in diagnostics
    ]


class Problems(list[Diagnostic]):
    """Gathers the errors of independent steps, so that one run reports them all."""

    @contextmanager
    def gather(self) -> Iterator[None]:
        try:
            yield
        except ContentError as failure:
            self.extend(failure.diagnostics)

    def raise_any(self) -> None:
        """Warnings alone stop nothing."""
        if any(each.severity == "error" for each in self):
            raise ContentError(*dict.fromkeys(self))


def suggest(name: str, known: Iterable[str]) -> str:
    """A help line that offers the nearest known name, or else lists them."""
    from difflib import get_close_matches

    names = {each.casefold(): each for each in known}
    if nearest := get_close_matches(name.casefold()[:100], names, n=1):
        return f"did you mean `{names[nearest[0]]}`?"
    listed = ", ".join(f"`{each}`" for each in list(names.values())[:20])
    return f"choose from {listed}{', …' if len(names) > 20 else ''}" if names else "there is none to choose from"


def counted(count: int, noun: str, plural: str = "") -> str:
    """For a message: `1 cell`, `3 cells`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def is_near_miss(typed: str, meant: str) -> bool:
    """Whether at most one letter is wrong, missing or extra, or two neighbours have changed places."""
    first = next((n for n, pair in enumerate(zip(typed, meant, strict=False)) if pair[0] != pair[1]), None)
    if first is None:
        return abs(len(typed) - len(meant)) <= 1
    typed, meant = typed[first:], meant[first:]
    swapped = typed[1:2] + typed[0] + typed[2:]
    return meant in (swapped, typed[1:]) or meant[1:] in (typed, typed[1:])


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join("�" if character < " " or "\x7f" <= character < "\xa0" else character for character in text)


def display_width(text: str) -> int:
    """Terminal columns, in which wide characters take two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
