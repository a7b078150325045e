"""Moves and removes files in the output folder, patiently, and with errors that name the file."""

import os
import shutil
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from generator.diagnostics import ContentError, Diagnostic, file_error

# On Windows, a virus scanner or a search indexer holds a new file open for a moment.
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.5)
HELP = "close any program that has it open, and check its permissions"


def patiently(change: Callable[[], object], file: Path | str) -> None:
    for pause in (*PAUSES, None):
        try:
            change()
            return
        except OSError as failure:
            if pause is None or not isinstance(failure, PermissionError):
                raise file_error(file, f"cannot change this file: {failure.strerror}", HELP) from None
            time.sleep(pause)


def check_can_change(files: Sequence[Path], parents: Sequence[Path]) -> None:
    """Finds what would stop a build half way, while the site is still whole. `parents` may not exist yet."""
    for file in files:
        if file.is_file():  # this changes nothing, and Windows refuses it while the file is open
            patiently(partial(file.replace, file), file)
    folders = {next(each for each in (parent, *parent.parents) if each.is_dir()) for parent in parents}
    refusals = [
        Diagnostic(
            "cannot write in this folder, so the site is left as it was", help="check its permissions", path=str(folder)
        )
        for folder in sorted(folders)
        if not os.access(folder, os.W_OK | os.X_OK)
    ]
    if refusals:
        raise ContentError(*refusals)


def set_aside(site: Path, paths: list[str], keeping_place: Path) -> dict[str, Path]:
    """Copies the files into a new folder. Returns where each now is."""
    from tempfile import mkdtemp

    keeping_place.mkdir(exist_ok=True)
    folder = Path(mkdtemp(prefix=time.strftime("%Y-%m-%d-"), dir=keeping_place))
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(site / path, folder / path)
    return {path: folder / path for path in paths}
