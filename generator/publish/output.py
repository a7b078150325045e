"""The only code that changes the site. It replaces and removes nothing but what an earlier build wrote.

New files are staged inside the folder, and only when all are whole are they renamed into place. The record of written
files names both the old and the new content meanwhile, so a build that is killed leaves nothing unaccounted for.
A file that someone has edited since is first copied to a place outside the site.
"""

import json
import os
import posixpath
import re
import shutil
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from generator.addresses import folders_of
from generator.diagnostics import ContentError, Diagnostic
from generator.publish import file_moves
from generator.publish.staging import by_folder, file_digest, place_for
from generator.records import DIGEST_LENGTH, digest

RECORD = ".puzzlepress-files.json"
LOCK = ".puzzlepress-lock"
STAGING = ".puzzlepress-staging"
LEADS_ELSEWHERE = re.compile(r"[\\\0]|^[A-Za-z]:/|(?:^|/)(?:\.{0,2}|\.git)(?:/|$)")
Ownership = dict[str, list[str]]  # path: the digests that we may have left there


class Written(NamedTuple):
    """A file as a build left it. While its size and time stand, it need not be read again."""

    digest: str
    size: int
    modified: int
    ours: bool  # false for a file of the user's that happens to be just what the site needs


class Commit(NamedTuple):
    files: dict[str, Written]
    changed: int
    set_aside: dict[str, Path]  # where the files that someone had edited are now


def refusal(path: Path, message: str, help: str) -> Diagnostic:
    return Diagnostic(message, help=help, path=str(path))


def check_apart(output: Path, sources: Mapping[str, Path]) -> None:
    help = "give it a folder of its own, such as `site`"
    for place in (output, *output.parents):
        if os.path.lexists(place) and not place.is_dir():
            what = "a link that leads to no folder" if place.is_symlink() else "a file, not a folder"
            raise ContentError(refusal(place, f"the output is {what}", help))
    for name, source in sources.items():
        if _lies_in(source, output) or _lies_in(output, source):
            raise ContentError(refusal(output, f"the output folder overlaps the {name}", help))


def _lies_in(inner: Path, outer: Path) -> bool:
    """By identity too, since a file system may ignore letter case."""
    real = Path(os.path.realpath(inner))  # unlike `resolve`, it does not raise at a loop of links
    places = (real, *real.parents)
    return Path(os.path.realpath(outer)) in places or (
        outer.exists() and any(place.exists() and place.samefile(outer) for place in places)
    )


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

    def record(self) -> Ownership | None:
        """None if it is missing or damaged. An entry that points outside the folder, or has no digest, is no entry."""
        try:
            record = json.loads((self.folder / RECORD).read_bytes())
            return {
                path: [each for each in map(str, digests) if len(each) == DIGEST_LENGTH]
                for path, digests in record["files"].items()
                if _is_inside(path)
            }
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

    def commit(self, wanted: Mapping[str, str], copies: Container[str], keeping_place: Path) -> Commit:
        """Make the folder hold the wanted digests. `copies` are the paths of the author's own files."""
        ours = self._ours()
        made, existing = self._made_and_existing(wanted)
        arriving = sorted(path for path in made if path not in existing or not self._holds(path, [wanted[path]]))
        replaced = [path for path in arriving if path in existing]
        leaving = {path for path in ours if path not in wanted and self._is_real_file(path)}
        self._check_way_is_clear(arriving, replaced, ours, leaving)
        folders = {posixpath.dirname(path) for path in (*arriving, *leaving)}
        going = [*replaced, *sorted(leaving)]
        file_moves.check_can_change([self.folder / path for path in going], [self.folder / path for path in folders])
        edited = [path for path in going if path in ours and self._is_edited(path, ours[path])]
        set_aside = file_moves.set_aside(self.folder, edited, keeping_place) if edited else {}

        # A generated file that is already right can only be an earlier build's. A copy may be the user's own.
        borrowed = {path for path in wanted.keys() - ours.keys() - set(arriving) if path in copies}
        record = {path: [] if path in borrowed else [fingerprint] for path, fingerprint in wanted.items()}
        self._write_record({path: list({*ours.get(path, ()), *record.get(path, ())}) for path in (*ours, *wanted)})
        self._move(arriving, leaving)
        self._write_record(record)

        files = {path: self.remembered[path] for path in wanted.keys() & self.remembered.keys() - made}
        for path in wanted.keys() - files.keys():
            status = os.lstat(f"{self.folder}/{path}")
            files[path] = Written(wanted[path], status.st_size, status.st_mtime_ns, path not in borrowed)
        return Commit(files, len(arriving) + len(leaving), set_aside)

    def _made_and_existing(self, wanted: Iterable[str]) -> tuple[set[str], set[str]]:
        """The paths that are staged, and those of them at which something stands already."""
        made, existing = set[str](), set[str]()
        for folder, names in by_folder(wanted).items():
            with suppress(FileNotFoundError):
                staged = {entry.name for entry in os.scandir(place_for(self.staging, folder))}
                paths = [path for path, name in names.items() if name in staged]
                made.update(paths)
                if os.path.lexists(f"{self.folder}/{folder}"):
                    existing.update(path for path in paths if os.path.lexists(f"{self.folder}/{path}"))
        return made, existing

    def _ours(self) -> Ownership:
        """From the folder's record and, should that be lost, from the cache."""
        ours = {path: digests for path, digests in (self.record() or {}).items() if digests}
        for path, known in self.remembered.items():
            is_unrecorded = known.ours and known.digest not in ours.get(path, ()) and _is_inside(path)
            if is_unrecorded and self._holds(path, [known.digest]):
                ours[path] = [known.digest]
        return ours

    def _move(self, arriving: list[str], leaving: set[str]) -> None:
        """Removes last, apart from what stands where a new file or folder must go."""
        folders = sorted({folder for path in arriving for folder in folders_of(path)})
        new_files, new_folders = {path.casefold() for path in arriving}, {folder.casefold() for folder in folders}
        in_the_way = {
            path
            for path in leaving
            if path.casefold() in new_folders
            or not new_files.isdisjoint([path.casefold(), *folders_of(path.casefold())])
        }
        self._remove(in_the_way)
        files = by_folder(arriving)
        for folder in ["", *folders]:  # each before those within it
            self._move_into(folder, files.get(folder, {}).values())
        self._remove(leaving - in_the_way)

    def _move_into(self, folder: str, names: Collection[str]) -> None:
        staged, target = place_for(self.staging, folder), self.folder / folder
        if names and not os.path.lexists(target):
            file_moves.patiently(partial(os.replace, staged, target), target)
            return
        target.mkdir(exist_ok=True)
        for name in names:
            file_moves.patiently(partial(os.replace, f"{staged}/{name}", f"{target}/{name}"), f"{target}/{name}")

    def _remove(self, paths: set[str]) -> None:
        for path in paths:
            file_moves.patiently((self.folder / path).unlink, self.folder / path)
            with suppress(OSError):  # stops at the first folder that still holds something
                for folder in reversed(folders_of(path)):
                    (self.folder / folder).rmdir()

    def _is_real_file(self, path: str) -> bool:
        file = self.folder / path
        return file.is_file() and file.resolve() == self.folder.resolve() / path

    def _holds(self, path: str, digests: list[str]) -> bool:
        if not self._is_real_file(path):
            return False
        return (self.remembered[path].digest if self.untouched(path) else file_digest(self.folder / path)) in digests

    def _is_edited(self, path: str, digests: list[str]) -> bool:
        if not self._is_real_file(path) or self._holds(path, digests):
            return False
        # Git changes line endings when it checks files out, and that is nobody's work.
        return digest((self.folder / path).read_bytes().replace(b"\r\n", b"\n")) not in digests

    def _check_way_is_clear(self, arriving: list[str], replaced: list[str], ours: Ownership, leaving: set[str]) -> None:
        help = "move it away, or build into another folder with `--output`"
        refusals = [
            refusal(self.folder / path, "the build would replace this, and has no record of writing it", help)
            for path in replaced
            if not self._may_replace(path, ours, leaving)
        ]
        for parent in sorted({folder for path in arriving for folder in folders_of(path)}):
            folder = self.folder / parent
            if folder.is_symlink() or (folder.is_file() and parent not in leaving):
                refusals.append(refusal(folder, "the build needs a real folder here, and did not write this", help))
        if refusals:
            raise ContentError(*refusals[:20])

    def _may_replace(self, path: str, ours: Ownership, leaving: set[str]) -> bool:
        file = self.folder / path
        if file.is_symlink():
            return False
        if file.is_dir():
            inner = [each.relative_to(self.folder).as_posix() for each in file.rglob("*") if not each.is_dir()]
            return bool(inner) and leaving.issuperset(inner)
        # Where letter case is ignored, a renamed page finds its own old file here.
        return path in ours or any(
            old.casefold() == path.casefold() and file.samefile(self.folder / old) for old in leaving
        )

    def _write_record(self, record: Ownership) -> None:
        text = json.dumps({"files": {path: sorted(record[path]) for path in sorted(record)}})
        (self.staging / RECORD).write_text(text, encoding="utf-8")
        file_moves.patiently(partial((self.staging / RECORD).replace, self.folder / RECORD), self.folder / RECORD)


def _is_inside(path: str) -> bool:
    return not LEADS_ELSEWHERE.search(path)
