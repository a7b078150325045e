"""Remembers plain data between builds, under a checksum. Whatever is missing or damaged is worked out again."""

import io
import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.records import DIGEST_LENGTH, Store

FOLDER = ".puzzlepress-cache"
CHECKSUM_BYTES = 4
# What the last build did not use is kept for a change of mind, up to these amounts.
SPARE_ENTRIES = 1_500
SPARE_BYTES = 100_000_000


class Cache(Store):
    def __init__(self, folder: Path, fallback: Path | None = None) -> None:
        """The `fallback` is read, and never written."""
        self.folder, self.fallback = folder, fallback

    def read(self, key: str) -> bytes | None:
        for folder in filter(None, (self.folder, self.fallback)):
            with suppress(OSError), io.FileIO(f"{folder}/{key}") as file:
                checksum, data = file.read(CHECKSUM_BYTES), file.readall()
                if checksum == _checksum(key, data):
                    return data
        return None

    def write(self, key: str, data: bytes) -> None:
        """In place, since an entry that is only half written fails its checksum."""
        with suppress(OSError), _new_file(f"{self.folder}/{key}") as file:  # a build goes on without its cache
            file.write(_checksum(key, data))
            file.write(data)

    def prune(self, in_use: Collection[str]) -> None:
        with suppress(OSError):
            spare = [
                (entry.stat(), entry)
                for entry in os.scandir(self.folder)
                if _is_entry(entry.name) and entry.name not in in_use
            ]
            size = 0
            for rank, (status, entry) in enumerate(sorted(spare, key=lambda pair: -pair[0].st_mtime_ns)):
                size += status.st_size
                if rank >= SPARE_ENTRIES or size > SPARE_BYTES:
                    Path(entry.path).unlink()


def _new_file(path: str) -> io.FileIO:
    """Whatever stands there is removed, so that nothing is written through a link."""
    try:
        return io.FileIO(path, "x")
    except FileExistsError:
        Path(path).unlink()
        return io.FileIO(path, "x")


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(CHECKSUM_BYTES)


def _is_entry(name: str) -> bool:
    return len(name) == DIGEST_LENGTH and not name.strip("0123456789abcdef")


@contextmanager
def open_cache(folder: Path, read: bool, write: bool) -> Iterator[Cache]:
    """A build that may not write the cache still needs somewhere to keep its pages, other than in memory."""
    if write and not folder.is_symlink():
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            if not (folder / ".gitignore").exists():
                (folder / ".gitignore").write_text("*\n", encoding="utf-8")
        if folder.is_dir() and os.access(folder, os.W_OK):
            yield Cache(folder)
            return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="puzzlepress-") as scratch:
        yield Cache(Path(scratch), folder if read else None)
