"""Reads an author's files as they are really saved, with any error at its line."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from generator import limits
from generator.diagnostics import Place, error, errors_in

T = TypeVar("T")


def read_file(path: Path, parse: Callable[[str], T]) -> T:
    with errors_in(path):
        text = _read_text(path)
    with errors_in(path, text):
        return parse(text)


def file_within(folder: Path, name: str) -> Path | None:
    """A link that leads out of its folder is never followed."""
    path = folder / name
    return path if path.is_file() and path.resolve().is_relative_to(folder.resolve()) else None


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


def read_toml(text: str, first_line: int = 1) -> list[tuple[str, object, Place]]:
    """Each key of the top level, with its value and where it stands."""
    import tomllib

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
