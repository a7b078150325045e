"""How far each state of a large space is from a goal."""

from array import array
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from generator.rules.arrays import Array, narrowest
from generator.search.array_graph import THREADS, ArrayGraph, distinct, ranges
from generator.search.space import DEAD

# A level with fewer links is not worth sharing between threads.
SHARED_FROM = 50_000


def distances(graph: ArrayGraph, goals: Array) -> tuple[Array, Array]:
    """The moves and the cost from each state to a goal."""
    uniform = graph.code.program.uniform_cost
    if uniform is None:
        return _by_improving(graph, goals)
    moves = _by_spreading(graph, goals)
    if moves is None:
        moves, _ = _by_improving(graph, goals)
    if uniform == 1:
        return moves, moves
    return moves, np.where(moves < 0, DEAD, moves.astype(narrowest(-1, len(moves) * (uniform or 1))) * uniform)


def _by_spreading(graph: ArrayGraph, goals: Array) -> Array | None:
    """Moves to a goal, guessed by spreading forwards from the goals, as is right if moves can be undone.

    The guess is returned only if it is proved: each state is exactly one more than its nearest successor.
    """
    left = np.full(graph.table.size, DEAD, np.int8)  # the smaller it is, the more of it stays in the cache
    left[goals] = 0
    level, distance = goals, 0

    def beyond(batch: Array) -> Array | None:
        targets = graph.target_columns(batch)
        known = left.take(targets)
        nearest = known.view(f"u{known.itemsize}").min(axis=0)  # without its sign, `DEAD` is the highest
        if distance and (nearest != distance - 1).any():
            return None
        fresh = targets.compress(known.ravel() < 0)
        left[fresh] = distance + 1
        return distinct(fresh)

    with ThreadPoolExecutor(THREADS) as threads:
        while len(level):
            if distance == np.iinfo(np.int8).max:
                left = left.astype(np.int32)
            if len(level) * graph.branching < SHARED_FROM:
                found = [beyond(level)]
            else:
                found = list(threads.map(beyond, np.array_split(level, max(THREADS, len(level) // graph.batch))))
            following = [fresh for fresh in found if fresh is not None]
            if len(following) < len(found):
                return None
            distance += 1
            level = following[0] if len(following) == 1 else distinct(np.concatenate(following), in_runs=True)
    return left.astype(np.int32) if not len(goals) or left.min() >= 0 else None


def _by_improving(graph: ArrayGraph, goals: Array) -> tuple[Array, Array]:
    """Moves and costs for any space, by improving them backwards from the goals until none improves."""
    size = graph.table.size
    offsets, origins, prices = _reversed(graph)
    # Cost first and moves second, in one number.
    highest_cost = 1 if prices is None else int(prices.max(initial=0)) * size + 1
    unknown = highest_cost * (size + 1)
    kind = narrowest(-1, 2 * unknown)
    left = np.full(size, unknown, kind)
    left[goals] = 0
    changed = goals
    while len(changed):
        improved = []
        for batch in graph.batches(changed):
            firsts = offsets.take(batch)
            degrees = offsets.take(batch + 1) - firsts
            places = ranges(firsts, degrees)
            offers = left.take(batch).repeat(degrees)
            offers += 1 if prices is None else prices.take(places).astype(kind) * size + 1
            sources = origins.take(places)
            better = offers < left.take(sources)
            np.minimum.at(left, sources[better], offers[better])
            improved.append(sources[better])
        changed = distinct(np.concatenate(improved))
    dead = left == unknown
    moves = np.where(dead, DEAD, left if prices is None else left % size).astype(np.int32)
    return moves, moves if prices is None else np.where(dead, DEAD, left // size)


def _reversed(graph: ArrayGraph) -> tuple[Array, Array, Array | None]:
    """All links by target: where each target's begin, their sources, and their costs."""
    size, packed, costs = graph.table.size, array("q"), []
    for links in graph.links(np.arange(size, dtype=np.int32)):
        packed.frombytes((links.targets.astype(np.int64) << 32 | links.sources).tobytes())
        costs += [] if links.costs is None else [links.costs]
    pairs, prices = np.frombuffer(packed, np.int64), None
    if costs:
        order = pairs.argsort()
        pairs, prices = pairs.take(order), np.concatenate(costs).take(order)
    else:
        pairs.sort()
    return pairs.searchsorted(np.arange(size + 1) << 32), pairs.astype(np.int32), prices
