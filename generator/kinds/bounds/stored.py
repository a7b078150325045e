"""Keeps tables that are slow to build in the user's cache folder, for every site and command to share."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from inspect import getfile
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from generator import limits
from generator.records import digest
from generator.rules.arrays import Array

# A smaller table is built about as quickly as it is read.
WORTH_STORING = 500_000


@lru_cache(maxsize=8)
def stored(build: Callable[..., Array], *arguments: object) -> Array:
    """`build(*arguments)`. A file that is missing or damaged, or was made by other code, is built again."""
    name = digest(Path(getfile(build)).read_bytes() + repr((build.__name__, arguments)).encode())
    path = user_cache_path("puzzlepress") / f"{name}.npz"
    with suppress(OSError, EOFError, ValueError, KeyError, BadZipFile), path.open("rb") as file:
        return np.asarray(np.load(file)[name])  # the archive's checksum is tested as it is read
    table = build(*arguments)
    if table.nbytes >= WORTH_STORING:
        with suppress(OSError):  # the work goes on without its cache
            _write(path, table)
    return table


def _write(path: Path, table: Array) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.npz")
    np.savez(partial, **{path.stem: table})  # type: ignore[arg-type]
    partial.replace(path)
    held = 0
    for each in sorted(path.parent.glob("*.npz"), key=lambda each: -each.stat().st_mtime_ns):
        held += each.stat().st_size
        if held > limits.STORED_TABLE_BYTES:
            each.unlink()
