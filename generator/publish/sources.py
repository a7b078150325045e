"""Finds a site's inputs."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from generator import PACKAGE, TEMPLATES
from generator.diagnostics import Diagnostic, Problems
from generator.project import SETTINGS_FILE
from generator.records import digest, key_of

CLUTTER = ("thumbs.db", "desktop.ini", "__pycache__", "node_modules")
FIGURES_DEPEND_ON = ("figures/", "locales/", "static/colours.css", "static/drawing.css")
PUBLISHED_DOTFILES = (".nojekyll", ".well-known", ".htaccess")


class Source(NamedTuple):
    file: Path
    output: str  # its path within the site

    @property
    def is_page(self) -> bool:
        return self.file.suffix.lower() == ".md"


def is_clutter(name: str) -> bool:
    """What editors and systems leave lying about."""
    hidden = (
        name.startswith((".", "#", "~$")) and name not in PUBLISHED_DOTFILES and (name[0] != "#" or name.endswith("#"))
    )
    return hidden or name.lower().endswith(("~", ".swp", ".bak", ".orig", ".tmp")) or name.lower() in CLUTTER


def _stays_inside(path: Path, root: Path) -> bool:
    """A folder is resolved too, since Windows does not call a junction a link."""
    return (path.is_file() or not path.is_symlink()) and path.resolve().is_relative_to(root)


def walk(root: Path, problems: Problems) -> Iterator[tuple[Path, str]]:
    """Each file with its path from the root. A link is followed only to a file within the root."""
    inside = root.resolve()

    def complain(path: object, message: str, help: str, severity: str = "warning") -> None:
        problems.append(
            Diagnostic(
                message,
                help=help,
                severity=severity,
                path=ascii(str(path))[1:-1] if re.search(r"[\x00-\x1f\ud800-\udfff]", str(path)) else str(path),
            )
        )

    def visit(folder: Path, prefix: str) -> Iterator[tuple[Path, str]]:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as failure:
            complain(folder, f"cannot read this folder: {failure.strerror}", "check its permissions", "error")
            return
        for entry in entries:
            path = folder / entry.name
            if is_clutter(entry.name):
                continue
            if any(unicodedata.category(character) in ("Cc", "Cs") or character == "\\" for character in entry.name):
                complain(path, "this name cannot be part of an address", "rename it", "error")
            elif (entry.is_symlink() or entry.is_dir()) and not _stays_inside(path, inside):
                complain(
                    path,
                    f"this link is not to a file inside `{root.name}`, so it is left out",
                    "copy what it points to instead",
                )
            elif entry.is_dir():
                yield from visit(path, f"{prefix}{entry.name}/")
            elif entry.is_file():
                yield path, unicodedata.normalize("NFC", prefix + entry.name)

    return visit(root, "") if root.is_dir() else iter(())


def find_sources(content: Path, problems: Problems) -> list[Source]:
    sources = []
    for file, name in walk(content, problems):
        if name.lower() != SETTINGS_FILE:
            sources.append(Source(file, name[:-3] + ".html" if file.suffix.lower() == ".md" else name))
        elif name != SETTINGS_FILE:
            problems.append(
                Diagnostic(
                    f"the settings must be called `{SETTINGS_FILE}`", help="rename it in lower case", path=str(file)
                )
            )
    return sources


def theme_files(overrides: Path, problems: Problems) -> dict[str, Path]:
    return {name: file for folder in (TEMPLATES, overrides) for file, name in walk(folder, problems)}


@cache
def code_fingerprint() -> str:
    """Changes with the generator's code, and with the version of any package installed beside its libraries."""
    spec = find_spec("markdown")
    assert spec and spec.origin
    installed = sorted(path.name for path in Path(spec.origin).parents[1].glob("*.dist-info"))
    return key_of(installed, [digest(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))])


def fingerprints(theme: Mapping[str, Path]) -> tuple[str, str]:
    """Of all that a figure depends on, and of all that a whole page does."""
    own = {name for name, file in theme.items() if not file.is_relative_to(TEMPLATES)}
    # An override may extend the packaged template that it hides.
    digests = {
        name: [digest(path.read_bytes()) for path in dict.fromkeys([file, TEMPLATES / name]) if path.is_file()]
        for name, file in theme.items()
    }
    # And a figure's template of the site's own might include any other.
    any_may_matter = any(name.startswith("figures/") for name in own)
    for_figures = {name: each for name, each in digests.items() if any_may_matter or name.startswith(FIGURES_DEPEND_ON)}
    return key_of(code_fingerprint(), for_figures), key_of(code_fingerprint(), digests)
