"""Reads a whole log at once, for the maps, which show every node of a run and need little of each."""

from collections.abc import Callable, Sequence
from itertools import accumulate, compress, pairwise, repeat

from generator.rules.program import State
from generator.search.log import SKIPPED, Log
from generator.search.node import Successors
from generator.search.view import DROPPED, NOWHERE, Schedule

# Tables for `bytes.translate`, which turn each node's fate into 1 or 0.
IS_KEPT = bytes(fate not in DROPPED for fate in range(256))
IS_SKIPPED = bytes(fate == SKIPPED for fate in range(256))


def schedule(log: Log) -> Schedule:
    kept = log.fates.translate(IS_KEPT)
    waiting, born = kept.copy(), kept.copy()
    for node in (*log.taken, *log.removed):
        waiting[node] = False
    for root in log.roots:
        born[root] = False
    nodes = range(len(kept))
    skipped = bytes(map(log.fates.translate(IS_SKIPPED).__getitem__, log.taken))
    return Schedule(
        joined=list(compress(nodes, kept)),
        taken=log.taken,
        skipped=list(compress(range(len(log.taken)), skipped)),
        children=_children_by_step(log, born),
        removed=log.removed,
        planted=[root.step for root in log.roots.values()],
        waiting=list(compress(nodes, waiting)),
    )


def _children_by_step(log: Log, born: bytearray) -> list[int]:
    born_before = list(accumulate(born, initial=0))
    firsts = [*map(born_before.__getitem__, log.first_child), born_before[-1]]
    by_node = dict(zip(log.expanded, (end - first for first, end in pairwise(firsts)), strict=True))
    return list(map(by_node.get, log.taken, repeat(0)))


def measure_states(log: Log, sides: Sequence[Successors], measure: Callable[[State], int]) -> list[int]:
    """Makes every move again. Like the search, it holds only the states that wait."""
    kept = log.fates.translate(IS_KEPT)
    values = [NOWHERE] * len(kept)
    waiting = {node: (root.state, sides[root.backward]) for node, root in log.roots.items()}
    for node, root in log.roots.items():
        values[node] = measure(root.state)
    for parent, first in zip(log.expanded, log.first_child, strict=True):
        state, successors = waiting.pop(parent)
        # A limit may have cut the last expansion short.
        for child, step in zip(range(first, len(kept)), successors(state), strict=False):
            if kept[child]:
                waiting[child] = step[1], successors
                values[child] = measure(step[1])
    return values
