"""A progress bar for long work, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Protocol

# Work that ends sooner than this shows no bar.
PATIENCE = 0.4
REDRAW = 0.08


class ShowProgress(Protocol):
    def __call__(self, doing: str, done: int, total: int = 0, /) -> None:
        """Without a total, `done` counts states."""


@contextmanager
def progress_bar(quiet: bool = False) -> Iterator[ShowProgress | None]:
    if quiet or not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + PATIENCE
    bar: Any = None

    def show(doing: str, done: int, total: int = 0) -> None:
        nonlocal bar, due
        if time.monotonic() < due:
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[count]}")
            # No thread of its own, so that the build may still fork.
            bar = stack.enter_context(
                Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
            )
            bar.add_task("", count="")
        count = f"{done:,} of {total:,}" if total else f"{done:,} states" if done else ""
        bar.reset(0, description=doing, completed=done, count=count)
        bar.tasks[0].total = total or None
        bar.refresh()
        due = time.monotonic() + REDRAW

    with ExitStack() as stack:
        yield show
