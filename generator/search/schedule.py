"""Reads a whole log at once, for the maps, which show every node of a run and need little of each."""

from array import array
from collections.abc import Callable, Sequence

from generator.rules.program import State
from generator.search import columns
from generator.search.log import Log
from generator.search.log_index import LogIndex
from generator.search.node import Successors
from generator.search.space import Space
from generator.search.view import DROPPED, NOWHERE, Schedule

# For `bytes.translate`, which then turns each node's fate into 1 or 0.
IS_KEPT = bytes(fate not in DROPPED for fate in range(256))


def schedule(index: LogIndex, skipped_steps: Sequence[int]) -> Schedule:
    log = index.log
    kept = log.fates.translate(IS_KEPT)
    waiting = kept.copy()
    columns.fill(waiting, log.taken, False)
    columns.fill(waiting, list(log.removed), False)
    by_expansion = index.children_among(kept)
    by_expansion.append(0)  # for a node that was not expanded
    return Schedule(
        kept=kept,
        taken=log.taken,
        skipped=skipped_steps,
        children=columns.picked(by_expansion, columns.picked(index.expansion_of, log.taken)),
        removed=log.removed,
        planted={node: root.step for node, root in log.roots.items()},
        waiting=columns.flagged(range(len(kept)), waiting),
    )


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


def follow_links(log: Log, offsets: Sequence[int], targets: "array[int]", may_stall: bool) -> Sequence[int]:
    """Each node's state by its number in the survey, whose links spare us making any move again."""
    numbers = array("i")
    for parent, first in zip(log.expanded, log.first_child, strict=True):
        while len(numbers) < first:  # a root, which is the start
            numbers.append(0)
        source = numbers[parent]
        children = targets[offsets[source] : offsets[source + 1]]
        while may_stall and source in children:  # a move that changes nothing is no move
            children.remove(source)
        numbers += children
    numbers.extend([0] * (len(log.fates) - len(numbers)))
    return numbers


def look_up_states(log: Log, sides: Sequence[Successors], space: Space) -> Sequence[int]:
    """As `follow_links`, for a run whose children are not in the survey's order."""
    states: dict[State, int] = {}
    places = measure_states(log, sides, lambda state: states.setdefault(state, len(states)))
    numbers = [*space.numbers_of(list(states)), NOWHERE]  # the last is for the place `NOWHERE`
    return columns.picked(numbers, places)


def depths(log: Log) -> list[int]:
    found = [0] * (log.first_child[0] if log.expanded else len(log.fates))
    for parent, end in zip(log.expanded, [*log.first_child[1:], len(log.fates)], strict=False):
        found += [found[parent] + 1] * (end - len(found))
        while (end := end - 1) in log.roots:  # of later rounds
            found[end] = 0
    return found
