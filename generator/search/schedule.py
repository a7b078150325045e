"""Reads a whole log at once, for the maps, which show every node of a run and need little of each."""

from array import array
from collections.abc import Callable, Sequence
from itertools import chain, compress, repeat

from generator.rules.program import State
from generator.search.log import SKIPPED, Log
from generator.search.node import Successors
from generator.search.space import Space
from generator.search.view import DROPPED, NOWHERE, Schedule

# For `bytes.translate`, which then turns each node's fate into 1 or 0.
IS_KEPT = bytes(fate not in DROPPED for fate in range(256))


def schedule(log: Log) -> Schedule:
    kept = log.fates.translate(IS_KEPT)
    waiting, born = kept.copy(), kept.copy()
    for node in chain(log.taken, log.removed):
        waiting[node] = False
    for root in log.roots:
        born[root] = False
    return Schedule(
        kept=kept,
        taken=log.taken,
        skipped=[step for step, node in enumerate(log.taken) if log.fates[node] == SKIPPED] if log.skipped else [],
        children=_children_by_step(log, born),
        removed=log.removed,
        planted={node: root.step for node, root in log.roots.items()},
        waiting=list(compress(range(len(kept)), waiting)),
    )


def _children_by_step(log: Log, born: bytearray) -> list[int]:
    counts = list(map(born.count, repeat(1), log.first_child, chain(log.first_child[1:], [len(born)])))
    if log.expanded == log.taken[: len(counts)]:  # as in most runs, and far quicker
        return counts + [0] * (len(log.taken) - len(counts))
    return list(map(dict(zip(log.expanded, counts, strict=True)).get, log.taken, repeat(0)))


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


def follow_links(log: Log, offsets: Sequence[int], targets: "array[int]") -> Sequence[int]:
    """Each node's state by its number in the survey, whose links spare us making any move again."""
    numbers = array("i")
    for parent, first in zip(log.expanded, log.first_child, strict=True):
        while len(numbers) < first:  # a root, which is the start
            numbers.append(0)
        source = numbers[parent]
        children = targets[offsets[source] : offsets[source + 1]]
        while source in children:  # a move that changes nothing is no move
            children.remove(source)
        numbers += children
    numbers.extend([0] * (len(log.fates) - len(numbers)))
    return numbers


def look_up_states(log: Log, sides: Sequence[Successors], space: Space) -> list[int]:
    """As `follow_links`, for a run whose children are not in the survey's order."""
    states: dict[State, int] = {}
    places = measure_states(log, sides, lambda state: states.setdefault(state, len(states)))
    numbers = [*space.numbers_of(list(states)), NOWHERE]  # the last is for the place `NOWHERE`
    return list(map(numbers.__getitem__, places))


def depths(log: Log) -> list[int]:
    found = [0] * (log.first_child[0] if log.expanded else len(log.fates))
    for parent, end in zip(log.expanded, [*log.first_child[1:], len(log.fates)], strict=False):
        found += [found[parent] + 1] * (end - len(found))
        while (end := end - 1) in log.roots:  # of later rounds
            found[end] = 0
    return found
