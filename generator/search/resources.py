"""Keeps large searches within memory, and out of the garbage collector's way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from generator import limits
from generator.rules.program import Program

# A node's own overhead, in units of one value of its state.
NODE_OVERHEAD = 35


def nodes_that_fit(program: Program, allowed: int, default: int) -> int:
    """How many states may be held at once. Raising a limit raises the memory that goes with it."""
    return limits.HELD_VALUES * max(allowed, default) // default // (len(program.start) + NODE_OVERHEAD)


@contextmanager
def without_collection() -> Iterator[None]:
    """A search makes millions of nodes and no cycle, and the collector would scan them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
