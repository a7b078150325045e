"""The only code that touches the output folder. It replaces and removes nothing but what an earlier build wrote.

New files are staged inside the folder, and only when all are whole are they renamed into place. The record of written
files names both the old and the new content meanwhile, so a build that is killed leaves nothing unaccounted for.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from generator.diagnostics import ContentError, Diagnostic
from generator.records import DIGEST_LENGTH, digest

RECORD = ".puzzlepress-files.json"
LOCK = ".puzzlepress-lock"
STAGING = ".puzzlepress-staging"
LEADS_ELSEWHERE = re.compile(r"[\\\0]|^[A-Za-z]:/|(?:^|/)(?:\.{0,2}|\.git)(?:/|$)")
Record = dict[str, list[str]]  # path: the digests that we may have left there


class Written(NamedTuple):
    """A file as a build left it. While its size and time stand, it need not be read again."""

    digest: str
    size: int
    modified: int
    ours: bool  # false for a file of the user's that happens to be just what the site needs


class Commit(NamedTuple):
    files: dict[str, Written]
    changed: int
    edited: list[str]  # no longer part of the site, and left in place because someone has changed them


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]


def refusal(path: Path, message: str, help: str) -> Diagnostic:
    return Diagnostic(message, help=help, path=str(path))


def check_apart(output: Path, sources: Mapping[str, Path]) -> None:
    def holds(outer: Path, inner: Path) -> bool:
        """By identity too, since a file system may ignore letter case."""
        places = (inner.resolve(), *inner.resolve().parents)
        return outer.resolve() in places or (
            outer.exists() and any(place.exists() and place.samefile(outer) for place in places)
        )

    for name, source in sources.items():
        if holds(output, source) or holds(source, output):
            raise ContentError(
                refusal(output, f"the output folder overlaps the {name}", "give it a folder of its own, such as `site`")
            )
    if output.exists() and not output.is_dir():
        raise ContentError(
            refusal(output, "the output is a file, not a folder", "give it a folder of its own, such as `site`")
        )


def stage(staging: Path, path: str, content: bytes | Path, present: str | None) -> str:
    """Put a file's content in the staging folder, unless the site already holds it. Returns its digest."""
    fingerprint = digest(content) if isinstance(content, bytes) else file_digest(content)
    if fingerprint != present:
        staged = staging / digest(path.encode())
        if isinstance(content, bytes):
            staged.write_bytes(content)
        else:
            shutil.copyfile(content, staged)
    return fingerprint


class Output:
    def __init__(self, folder: Path, remembered: Mapping[str, Written]) -> None:
        self.folder, self.staging, self.remembered = folder, folder / STAGING, remembered

    def untouched(self, path: str) -> bool:
        """Whether a file is as the last build left it."""
        try:
            status = os.lstat(f"{self.folder}/{path}")
        except OSError:
            return False
        known = self.remembered.get(path)
        return known is not None and (status.st_size, status.st_mtime_ns) == (known.size, known.modified)

    def is_as_left(self) -> bool:
        recorded = {path: [known.digest] * known.ours for path, known in self.remembered.items()}
        return self.record() == recorded and not self.staging.exists() and all(map(self.untouched, recorded))

    def record(self) -> Record | None:
        """None if it is missing or damaged. An entry that points outside the folder is no entry."""
        try:
            record = json.loads((self.folder / RECORD).read_bytes())
            return {path: list(map(str, digests)) for path, digests in record["files"].items() if _is_inside(path)}
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return None

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock

        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / LOCK):
            shutil.rmtree(self.staging, ignore_errors=True)
            self.staging.mkdir()
            try:
                yield
            finally:
                shutil.rmtree(self.staging, ignore_errors=True)

    def commit(self, wanted: Mapping[str, str], copies: Container[str]) -> Commit:
        """Make the folder hold the wanted digests. `copies` are the paths of the author's own files."""
        ours = {path: digests for path, digests in (self.record() or {}).items() if digests}
        for path, known in self.remembered.items():
            if (
                known.ours
                and known.digest not in ours.get(path, ())
                and _is_inside(path)
                and self._holds(path, [known.digest])
            ):
                ours[path] = [known.digest]
        staged = {entry.name for entry in os.scandir(self.staging)}
        made = {path for path in wanted if digest(path.encode()) in staged}
        arriving = sorted(path for path in made if not self._holds(path, [wanted[path]]))
        leaving = {path for path in ours if path not in wanted and self._holds(path, ours[path])}
        edited = {path: ours[path] for path in ours.keys() - wanted.keys() - leaving if (self.folder / path).is_file()}
        self._check_way_is_clear(arriving, ours, leaving)
        # A generated file that is already right can only be an earlier build's. A copy may be the user's own.
        borrowed = {path for path in wanted.keys() - ours.keys() - set(arriving) if path in copies}
        record = edited | {path: [] if path in borrowed else [fingerprint] for path, fingerprint in wanted.items()}

        self._write_record({path: list({*ours.get(path, ()), *record.get(path, ())}) for path in (*ours, *wanted)})
        for path in leaving:
            (self.folder / path).unlink()
            with suppress(OSError):  # stops at the first folder that still holds something
                for parent in PurePosixPath(path).parents[:-1]:
                    (self.folder / parent).rmdir()
        for folder in _folders(arriving):
            (self.folder / folder).mkdir(exist_ok=True)
        for path in arriving:
            (self.staging / digest(path.encode())).replace(self.folder / path)
        self._write_record(record)
        files = {path: self.remembered[path] for path in wanted.keys() & self.remembered.keys() - made}
        for path in wanted.keys() - files.keys():
            status = os.lstat(self.folder / path)
            files[path] = Written(wanted[path], status.st_size, status.st_mtime_ns, path not in borrowed)
        return Commit(files, len(arriving) + len(leaving), sorted(edited))

    def _holds(self, path: str, digests: list[str]) -> bool:
        file = self.folder / path
        if not file.is_file() or file.resolve() != self.folder.resolve() / path:
            return False
        return (self.remembered[path].digest if self.untouched(path) else file_digest(file)) in digests

    def _check_way_is_clear(self, arriving: list[str], ours: Record, leaving: set[str]) -> None:
        help = "move it away, or build into another folder with `--output`"
        leaving_names, refusals = {path.casefold() for path in leaving}, []
        for path in arriving:
            file = self.folder / path
            if not os.path.lexists(file):
                continue
            if file.is_dir() and not file.is_symlink():
                inner = [each.relative_to(self.folder).as_posix() for each in file.rglob("*") if not each.is_dir()]
                clear = bool(inner) and leaving.issuperset(inner)
            else:
                # Where letter case is ignored, a renamed page finds its own old file here.
                clear = not file.is_symlink() and (
                    path in ours
                    or (path.casefold() in leaving_names and any(file.samefile(self.folder / old) for old in leaving))
                )
            if not clear:
                refusals.append(refusal(file, "the build would replace this, and has no record of writing it", help))
        for parent in _folders(arriving):
            folder = self.folder / parent
            if folder.is_symlink() or (folder.is_file() and parent not in leaving):
                refusals.append(refusal(folder, "the build needs a real folder here, and did not write this", help))
        if refusals:
            raise ContentError(*refusals[:20])

    def _write_record(self, record: Record) -> None:
        text = json.dumps({"files": {path: sorted(record[path]) for path in sorted(record)}})
        (self.staging / RECORD).write_text(text, encoding="utf-8")
        (self.staging / RECORD).replace(self.folder / RECORD)


def _folders(paths: list[str]) -> list[str]:
    """Every folder that holds one of the paths, however deep."""
    nearest = {path.rpartition("/")[0] for path in paths}
    return sorted(
        {"/".join(folder.split("/")[:n]) for folder in nearest if folder for n in range(1, folder.count("/") + 2)}
    )


def _is_inside(path: str) -> bool:
    return not LEADS_ELSEWHERE.search(path)
