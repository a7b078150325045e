"""The files that a page's puzzles read with `file:`, and whether they have changed since."""

import os
import posixpath
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from msgspec import Struct

from generator import limits
from generator.diagnostics import ContentError, Place, error, suggest
from generator.records import digest
from generator.text_files import file_within, read_file

# The digest of each file that was asked for, by its path within the content folder. A missing file has "".
Digests = Mapping[str, str]


class DataFolder(Struct, frozen=True, eq=False):
    """A page's folder, from which nothing outside the content folder can be read."""

    content: Path
    prefix: str  # its path within the content folder
    digests: dict[str, str] = {}

    def __eq__(self, other: object) -> bool:
        """Whatever each has read, so that the variants of a page share their draws."""
        return isinstance(other, DataFolder) and (self.content, self.prefix) == (other.content, other.prefix)

    def __hash__(self) -> int:
        return hash((self.content, self.prefix))

    def read(self, written: str, place: Place) -> tuple[Path, str]:
        """The file's path and its text. `place` is where the page names it."""
        name = posixpath.normpath(posixpath.join(self.prefix, written.replace("\\", "/")))
        if PureWindowsPath(written).anchor or name.partition("/")[0] == "..":
            raise self._outside(written, place)
        self.digests[name] = digest_of(self.content, name)
        if (path := _found(self.content, name)) is None:
            raise self._not_found(name, written, place)
        if path.stat().st_size > limits.PAGE_BYTES:
            raise error(f"`{written}` passes the limit of {limits.PAGE_BYTES:,} bytes", place, "use a smaller file")
        return path, read_file(path, str)

    def _outside(self, written: str, place: Place) -> ContentError:
        message = f"`{written}` is not inside `{self.content.resolve().name}`, and nothing outside is read"
        return error(message, place, "copy the file beside the page, and give its name from there")

    def _not_found(self, name: str, written: str, place: Place) -> ContentError:
        folder, beside = (self.content / name).parent, list[str]()
        with suppress(OSError, ValueError, RuntimeError):  # too long a name, or a loop of links
            if not (self.content / name).resolve().is_relative_to(self.content.resolve()):
                return self._outside(written, place)
            if folder.resolve().is_relative_to(self.content.resolve()):
                beside = sorted(each.name for each in folder.iterdir() if each.is_file() and each.suffix != ".md")
        help = suggest(posixpath.basename(name), beside) if beside else "give its path from the page's own folder"
        return error(f"there is no file `{written}`", place, help)


def folder_of(page: Path, content: Path) -> DataFolder:
    return DataFolder(content, Path(os.path.relpath(page.parent.resolve(), content.resolve())).as_posix())


def _found(content: Path, name: str) -> Path | None:
    """A page's text is composed, and macOS saves a name with its accents apart."""
    with suppress(OSError):
        return file_within(content, name) or file_within(content, unicodedata.normalize("NFD", name))
    return None


def digest_of(content: Path, name: str) -> str:
    with suppress(OSError):
        if path := _found(content, name):
            with path.open("rb") as file:
                return digest(file.read(limits.PAGE_BYTES + 1))
    return ""


def are_unchanged(content: Path, digests: Digests) -> bool:
    return all(digest_of(content, name) == known for name, known in digests.items())
