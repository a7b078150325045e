"""Writes exported files. It replaces and removes only what an earlier export left, and nobody has changed since."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock

from generator.diagnostics import ContentError, Diagnostic, file_error
from generator.publish.file_moves import patiently
from generator.publish.output import refusal
from generator.publish.staging import file_digest
from generator.records import digest

RECORD, LOCK, PARTIAL = ".puzzlepress-exports.json", ".puzzlepress-lock", ".puzzlepress-partial"


class Origin(NamedTuple):
    """Exports of one origin replace each other."""

    page: str
    format: str
    questions: bool


class Entry(NamedTuple):
    origin: Origin
    digests: list[str]  # while it is being replaced, the old and the new


def write_files(folder: Path, origin: Origin, files: Mapping[str, bytes]) -> list[str]:
    """Returns the names of those that were removed, as the page no longer has their figures."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK):
            return _write(folder, origin, files)
    except OSError as failure:
        help = "check the disk's free space and permissions"
        raise file_error(folder, f"cannot write here: {failure.strerror or failure}", help) from None


def _write(folder: Path, origin: Origin, files: Mapping[str, bytes]) -> list[str]:
    record = _read_record(folder)
    if any(entry.origin.questions != origin.questions for entry in record.values()):
        held = "figures with the answers" if origin.questions else "figures for the students"
        raise file_error(folder, f"this folder holds {held}", "keep the two editions apart, with another `--output`")
    ours = {name: entry for name, entry in record.items() if file_digest(folder / name) in entry.digests}
    if refusals := list(_in_the_way(folder, origin, files, record, ours)):
        raise ContentError(*refusals)
    # A file of the user's that happens to be right stays the user's.
    new = {name: content for name, content in files.items() if name in record or not (folder / name).exists()}
    old = {name: ours[name].digests for name in new if name in ours}
    _write_record(folder, record | {name: Entry(origin, [*old.get(name, []), digest(new[name])]) for name in new})
    for name, content in new.items():
        if old.get(name) != [digest(content)]:  # so that `make` and `latexmk` see no change
            _replace(folder / name, content)
    stale = [name for name, entry in ours.items() if entry.origin == origin and name not in files]
    for name in stale:
        (folder / name).unlink()
        del record[name]
    _write_record(folder, record | {name: Entry(origin, [digest(content)]) for name, content in new.items()})
    return stale


def _in_the_way(
    folder: Path, origin: Origin, files: Mapping[str, bytes], record: Mapping[str, Entry], ours: Mapping[str, Entry]
) -> Iterator[Diagnostic]:
    for name, content in files.items():
        file = folder / name
        if not os.path.lexists(file) or (file.is_file() and file_digest(file) == digest(content)):
            continue
        if name not in ours:
            why = "has been edited since it was exported" if name in record else "was not written by an export"
        elif ours[name].origin.page != origin.page:
            why = f"was exported from `{ours[name].origin.page}`"
        else:
            continue
        yield refusal(file, f"this file {why}, so nothing was written", "move it away, or choose another `--output`")


def _read_record(folder: Path) -> dict[str, Entry]:
    """Only of plain files that are in the folder. Without a readable record, none is ours."""
    try:
        record = msgspec.json.decode((folder / RECORD).read_bytes(), type=dict[str, Entry])
    except (FileNotFoundError, msgspec.MsgspecError):
        return {}
    present = {entry.name for entry in os.scandir(folder) if entry.is_file(follow_symlinks=False)}
    return {name: entry for name, entry in record.items() if name in present}


def _write_record(folder: Path, record: Mapping[str, Entry]) -> None:
    _replace(folder / RECORD, msgspec.json.encode(record, order="sorted"))


def _replace(file: Path, content: bytes) -> None:
    partial = file.with_name(PARTIAL)
    partial.unlink(missing_ok=True)
    partial.write_bytes(content)
    patiently(lambda: partial.replace(file), file)
