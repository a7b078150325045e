"""Medians of whole commands and of calls."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PROGRAMS = Path(sys.executable).parent
BUILD_SITE = PROGRAMS / "build-site"


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process
    output: bytes


def once(command: Sequence[object], cwd: Path = ROOT, status: int = 0) -> Usage:
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _pid, result, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(result)
    if process.returncode != status:
        raise SystemExit(f"{command} exited with {process.returncode}:\n{output.decode()[-2000:]}")
    return Usage(seconds, usage.ru_maxrss / 1024, output)


def timed(
    command: Sequence[object],
    cwd: Path = ROOT,
    before: Callable[[], object] = lambda: None,
    runs: int = 3,
    status: int = 0,
) -> Usage:
    usages = []
    for _ in range(runs):
        before()
        usages.append(once(command, cwd, status))
    return sorted(usages)[runs // 2]


def call_seconds(work: Callable[[], object], runs: int = 3) -> float:
    seconds = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return median(seconds)


def heading(*columns: str) -> None:
    print()
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
