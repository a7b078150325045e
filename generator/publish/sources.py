"""Finds a site's inputs."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from generator import PACKAGE, TEMPLATES
from generator.addresses import default_address, is_page
from generator.diagnostics import Diagnostic, Problems
from generator.project import SETTINGS_FILE, is_never_template
from generator.records import digest, key_of

CLUTTER = ("thumbs.db", "desktop.ini", "__pycache__", "node_modules")
FIGURES_DEPEND_ON = ("figures/", "locales/", "static/colours.css", "static/drawing.css")
PUBLISHED_DOTFILES = (".nojekyll", ".well-known", ".htaccess")


class SourceFile(NamedTuple):
    path: Path
    address: str  # its path within the site, unless a `permalink` gives another

    @property
    def is_page(self) -> bool:
        return is_page(self.path.name)


def is_clutter(name: str) -> bool:
    """What editors and systems leave lying about."""
    hidden = (
        name.startswith((".", "#", "~$")) and name not in PUBLISHED_DOTFILES and (name[0] != "#" or name.endswith("#"))
    )
    return hidden or name.lower().endswith(("~", ".swp", ".bak", ".orig", ".tmp")) or name.lower() in CLUTTER


def _stays_inside(path: Path, root: Path) -> bool:
    """A folder is resolved too, since Windows does not call a junction a link."""
    return (path.is_file() or not path.is_symlink()) and path.resolve().is_relative_to(root)


def walk(root: Path, problems: Problems, is_skipped: Callable[[str], bool]) -> Iterator[tuple[Path, str]]:
    """Each file with its path from the root. A link is followed only to a file within the root."""

    def visit(folder: Path, prefix: str, inside: Path) -> Iterator[tuple[Path, str]]:
        for entry in _entries(folder, problems):
            path = folder / entry.name
            if is_skipped(entry.name):
                continue
            if any(unicodedata.category(character) in ("Cc", "Cs") or character == "\\" for character in entry.name):
                problems.append(_about(path, "this name cannot be part of an address", "rename it", "error"))
            elif (entry.is_symlink() or entry.is_dir()) and not _stays_inside(path, inside):
                message = f"this link is not to a file inside `{root.name}`, so it is left out"
                problems.append(_about(path, message, "copy what it points to instead", "warning"))
            elif entry.is_dir():
                yield from visit(path, f"{prefix}{entry.name}/", inside)
            elif entry.is_file():
                yield path, unicodedata.normalize("NFC", prefix + entry.name)

    return visit(root, "", root.resolve()) if root.is_dir() else iter(())


def _entries(folder: Path, problems: Problems) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as failure:
        problems.append(
            _about(folder, f"cannot read this folder: {failure.strerror}", "check its permissions", "error")
        )
        return []


def _about(path: Path, message: str, help: str, severity: str) -> Diagnostic:
    is_printable = not re.search(r"[\x00-\x1f\ud800-\udfff]", str(path))
    return Diagnostic(message, help=help, severity=severity, path=str(path) if is_printable else ascii(str(path))[1:-1])


def find_sources(content: Path, problems: Problems) -> list[SourceFile]:
    sources = []
    for path, name in walk(content, problems, is_clutter):
        if name.lower() != SETTINGS_FILE:
            sources.append(SourceFile(path, default_address(name)))
        elif name != SETTINGS_FILE:
            problems.append(
                _about(path, f"the settings must be called `{SETTINGS_FILE}`", "rename it in lower case", "error")
            )
    return sources


def theme_files(overrides: Path, problems: Problems) -> dict[str, Path]:
    """All that a template could include, hidden files too."""
    return {name: file for folder in (TEMPLATES, overrides) for file, name in walk(folder, problems, is_never_template)}


@cache
def code_fingerprint() -> str:
    """Changes with the generator's code, and with the version of any package installed beside its libraries."""
    spec = find_spec("markdown")
    assert spec and spec.origin
    installed = sorted(path.name for path in Path(spec.origin).parents[1].glob("*.dist-info"))
    return key_of(installed, [digest(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"), key=str)])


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
