"""Holds new files until all are whole. A folder's files lie together, so that a new folder can move in at once."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from generator.records import DIGEST_LENGTH, digest


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]


def stage(staging: Path, path: str, content: bytes | Path, present: str | None) -> str:
    """Put a file's content in the staging folder, unless the site already holds it. Returns its digest."""
    fingerprint = digest(content) if isinstance(content, bytes) else file_digest(content)
    if fingerprint != present:
        folder, _slash, name = path.rpartition("/")
        staged = Path(f"{place_for(staging, folder)}/{name}")
        try:
            _write(staged, content)
        except FileNotFoundError:  # it is the first of its folder
            staged.parent.mkdir(exist_ok=True)
            _write(staged, content)
    return fingerprint


def _write(file: Path, content: bytes | Path) -> None:
    if isinstance(content, bytes):
        file.write_bytes(content)
    else:
        shutil.copyfile(content, file)


@lru_cache(maxsize=256)
def place_for(staging: Path, folder: str) -> str:
    """Where the files of one folder of the site are staged."""
    return f"{staging}/{digest(folder.encode())}"


def by_folder(paths: Iterable[str]) -> dict[str, dict[str, str]]:
    """For each folder, the paths of its files with their names."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for path in paths:
        folder, _slash, name = path.rpartition("/")
        found[folder][path] = name
    return found
