"""Spreads independent jobs over the cores."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

T = TypeVar("T")
# Fewer jobs than this, unless they are slow ones, end sooner than a pool starts.
WORTH_A_POOL = 8


class WorkerDied(Exception):
    pass


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prepare_process() -> None:
    sys.set_int_max_str_digits(0)  # counts of solutions are exact, however long
    gc.set_threshold(500_000, 10, 50)  # more objects than the libraries and a long route make
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses


def _start_worker() -> None:
    import multiprocessing

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    prepare_process()
    gc.freeze()  # or a collection would copy every page of memory that a fork shares
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _run_all(jobs: Sequence[Callable[[], T]]) -> list[T]:
    gc.collect(0)  # what the last batch left, while its memory is still in the processor's cache
    return [job() for job in jobs]


class Workers:
    def __init__(self, count: int) -> None:
        self.count = count
        self.pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: Any, *_details: Any) -> None:
        if self.pool:
            if failure:
                _kill_children()
            self.pool.shutdown(cancel_futures=True)

    def will_share(self, jobs: int, slow_jobs: int = 0) -> bool:
        return self.count > 1 and (jobs >= WORTH_A_POOL or slow_jobs > 1)

    def run(self, jobs: Sequence[Callable[[], T]], slow_jobs: int = 0) -> Iterator[tuple[int, T]]:
        """Each job's position and result, as it ends. The slow jobs stand first, and are handed out one by one."""
        if not self.will_share(len(jobs), slow_jobs):
            yield from ((position, job()) for position, job in enumerate(jobs))
            return
        import multiprocessing
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

        if self.pool is None:
            # A fork inherits the loaded libraries, but is safe only on Linux and without other threads.
            method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
            self.pool = ProcessPoolExecutor(
                min(self.count, len(jobs), 60), multiprocessing.get_context(method), _start_worker
            )
        size = max(1, min(4, len(jobs) // self.count // 8))
        firsts = [*range(slow_jobs), *range(slow_jobs, len(jobs), size)]
        try:
            batches = {
                self.pool.submit(_run_all, jobs[first:end]): first
                for first, end in zip(firsts, [*firsts[1:], len(jobs)], strict=True)
            }
            for batch in as_completed(batches):
                yield from enumerate(batch.result(), batches.pop(batch))
        except BrokenExecutor:
            raise WorkerDied from None


class Helper:
    """A process that stays, for one job after another."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        import asyncio
        import multiprocessing
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
        try:
            return await asyncio.wrap_future(self._pool.submit(job))
        except BrokenExecutor:
            self.stop()
            raise WorkerDied from None

    def stop(self) -> None:
        if self._pool:
            _kill_children()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _kill_children() -> None:
    import multiprocessing

    for child in multiprocessing.active_children():
        child.kill()
