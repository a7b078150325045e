"""The survey of a large space: a level at a time, in NumPy."""

from array import array
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np

from generator import limits as fixed
from generator.rules.arrays import Array, ArrayProgram, Block, Outgrown, narrowest
from generator.rules.program import Program, State, TooManyDigits
from generator.search.settings import Limits
from generator.search.space import DEAD, Link, Progress, Space, Stopped
from generator.search.state_table import Packing, packings_for, table_for

# A batch's children should stay in the processor's cache.
CHILDREN_PER_BATCH = 1 << 17
# Past both of these, working the links out again is kinder to memory than keeping them.
STORED_LINKS_PER_STATE, STORED_LINKS = 10, 10_000_000
# Waiting for memory takes most of the time, and NumPy lets other threads run meanwhile.
THREADS = 2
BYTES_PER_VALUE, BYTES_BESIDE_A_KEY = 8, 60
T = TypeVar("T")
R = TypeVar("R")


class Links(NamedTuple):
    """The moves from a batch of states. `sources` are positions in the batch; `costs` is None if all are alike."""

    sources: Array
    targets: Array
    costs: Array | None


class Moves(NamedTuple):
    """As `Links`, before the states that the moves lead to have numbers."""

    sources: Array
    keys: list[Array]
    costs: Array | None


def in_threads(work: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
    """The results in order, worked out only a little ahead of their use."""
    if len(batches) < 2:
        yield from map(work, batches)
        return
    with ThreadPoolExecutor(THREADS) as threads:
        ahead: deque[Future[R]] = deque()
        for batch in batches:
            ahead.append(threads.submit(work, batch))
            if len(ahead) > THREADS:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def survey_with_arrays(
    program: Program, limits: Limits, sample: Sequence[State], branching: float, progress: Progress | None
) -> Space | Stopped | None:
    """None if the states hold numbers past 64 bits. A packing that proves too tight gives way to the next."""
    for packing in packings_for(set().union(*sample)):
        space = ArraySpace(program, packing, branching)
        try:
            if stopped := space.spread(limits.states, progress):
                return stopped
        except Outgrown:
            continue
        space.measure()
        return space
    return None


class ArraySpace(Space):
    def __init__(self, program: Program, packing: Packing, branching: float) -> None:
        self.program, self.depths = program, []
        self.code = ArrayProgram(program, packing.span)
        self.table = table_for(len(program.start), packing)
        self.batch = max(64, min(1 << 15, int(CHILDREN_PER_BATCH / max(1, branching))))
        self.stored = program.uniform_cost is not None
        self._targets, self._degrees = array("i"), array("H")
        self.offsets: Array | None = None

    def spread(self, most_states: int, progress: Progress | None) -> Stopped | None:
        table = self.table
        start = np.zeros((1, table.width), table.packing.lane)
        start[0, : len(self.program.start)] = self.program.start
        table.add(table.pack(start))
        allowance = BYTES_PER_VALUE * fixed.HELD_VALUES * max(most_states, Limits.states) // Limits.states
        room = allowance // (table.key_bytes + BYTES_BESIDE_A_KEY)
        done = 0
        while done < (end := table.size):
            self.depths.append(end - done)
            spans = [slice(first, min(first + self.batch, end)) for first in range(done, end, self.batch)]
            try:
                for moves, degrees, targets in in_threads(partial(self._expand, look_up=len(spans) > 1), spans):
                    self._add(moves, degrees, targets)
                    if table.size > min(most_states, room):
                        return Stopped("states" if table.size > most_states else "memory", self.depths)
                    if progress:
                        progress(table.size)
            except TooManyDigits:
                return Stopped("digits", self.depths)
            done = end
        return None

    def _expand(self, span: slice, look_up: bool) -> tuple[Moves, Array | None, Array | None]:
        """The part of a batch's work that only reads: its moves, how many from each state, and the known targets."""
        moves, degrees = self._moves(self.table.rows(span)), None
        if self.stored:
            order = moves.sources.astype(np.uint16).argsort(kind="stable")  # on 16 bits, a radix sort
            degrees = np.bincount(moves.sources, minlength=span.stop - span.start).astype(np.uint16)
            moves = moves._replace(keys=[key.take(order) for key in moves.keys])
        return moves, degrees, self.table.find(moves.keys) if look_up else None

    def _add(self, moves: Moves, degrees: Array | None, targets: Array | None) -> None:
        if targets is None:
            targets = self.table.add(moves.keys)
        else:
            unknown = (targets < 0).nonzero()[0]
            targets[unknown] = self.table.add([key.take(unknown) for key in moves.keys])
        if self.stored and degrees is not None:
            self._targets.frombytes(targets.data.cast("B"))
            self._degrees.frombytes(degrees.data.cast("B"))
            if len(self._targets) > max(STORED_LINKS, STORED_LINKS_PER_STATE * len(self._degrees)):
                self.stored, self._targets, self._degrees = False, array("i"), array("H")

    def _moves(self, rows: Array) -> Moves:
        """A move that changes nothing comes out as a link to the same state, which no distance depends on."""
        blocks = self.code.steps(rows) or [Block(np.zeros(0, np.intp), rows[:0], 0)]
        sources = np.concatenate([block.sources for block in blocks])
        keys = self.table.pack(np.concatenate([block.children for block in blocks]))
        if self.program.uniform_cost is not None:
            return Moves(sources, keys, None)
        costs = [np.broadcast_to(np.asarray(block.costs, self.code.kind), len(block.sources)) for block in blocks]
        return Moves(sources, keys, np.concatenate(costs))

    def _batches(self, numbers: Array) -> list[Array]:
        return [numbers[first : first + self.batch] for first in range(0, len(numbers), self.batch)]

    def _links_of(self, batch: Array) -> Links:
        if self.offsets is None:
            sources, keys, costs = self._moves(self.table.rows(batch))
            return Links(sources, self.table.find(keys), costs)
        sources, places = _ranges(self.offsets.take(batch), self.degrees.take(batch).astype(np.intp))
        return Links(sources, self.targets.take(places), None)

    def _links(self, numbers: Array) -> Iterator[Links]:
        """The real moves, with their sources as state numbers."""

        def real(batch: Array) -> Links:
            positions, targets, costs = self._links_of(batch)
            sources = batch.take(positions)
            moved = sources != targets
            return Links(sources[moved], targets[moved], None if costs is None else costs[moved])

        return in_threads(real, self._batches(numbers))

    def measure(self) -> None:
        size, uniform = self.size, self.program.uniform_cost
        spans = (slice(first, min(first + CHILDREN_PER_BATCH, size)) for first in range(0, size, CHILDREN_PER_BATCH))
        goals = np.concatenate([self.code.goals(self.table.rows(span)).nonzero()[0] + span.start for span in spans])
        self.goals = array("q", goals.astype(np.int64).tobytes())
        if self.stored:
            self.targets, self.degrees = np.frombuffer(self._targets, np.int32), np.frombuffer(self._degrees, np.uint16)
            self.offsets = self.degrees.cumsum(dtype=np.int32 if len(self.targets) < 1 << 31 else np.int64)
            self.table.forget_places()
        moves = self._distances_if_reversible(goals) if uniform is not None else None
        moves, costs = self._distances(goals) if moves is None else (moves, None)
        if costs is None:
            costs = (
                moves
                if uniform == 1
                else np.where(moves < 0, DEAD, moves.astype(narrowest(-1, size * (uniform or 1))) * (uniform or 0))
            )
        self.moves, self.costs = moves, costs
        self.moves_left, self.cost_left = moves, costs  # type: ignore[assignment]

    def _distances_if_reversible(self, goals: Array) -> Array | None:
        """Moves to a goal, guessed by spreading forwards from the goals, as is right if moves can be undone.

        The guess is returned only if it is proved: each state is exactly one more than its nearest successor.
        """
        left = np.full(self.size, DEAD, np.int8)  # the smaller it is, the more of it stays in the cache
        left[goals] = 0
        level, distance = goals, 0

        def beyond(batch: Array) -> Array | None:
            sources, targets, _ = self._links_of(batch)
            known = left.take(targets)
            if distance:
                descends = np.zeros(len(batch), bool)
                descends[sources.compress(known == distance - 1)] = True
                if not descends.all() or ((known >= 0) & (known < distance - 1)).any():
                    return None
            return targets.compress(known < 0)

        while len(level):
            if distance == np.iinfo(np.int8).max:
                left = left.astype(np.int32)
            following: list[Array] = []
            for found in in_threads(beyond, self._batches(level)):
                if found is None:
                    return None
                following.append(fresh := _distinct(found.compress(left.take(found) < 0) if following else found))
                left[fresh] = distance + 1
            level, distance = following[0] if len(following) == 1 else np.sort(np.concatenate(following)), distance + 1
        return left.astype(np.int32) if not len(goals) or left.min() >= 0 else None

    def _distances(self, goals: Array) -> tuple[Array, Array | None]:
        """Distances for any space, by improving them backwards from the goals until none improves."""
        size = self.size
        ends, origins, prices = self._reversed()
        # Cost first and moves second, in one number.
        highest_cost = 1 if prices is None else int(prices.max(initial=0)) * size + 1
        unknown = highest_cost * (size + 1)
        kind = narrowest(-1, 2 * unknown)
        left = np.full(size, unknown, kind)
        left[goals] = 0
        changed = goals
        while len(changed):
            improved = []
            for batch in self._batches(changed):
                stops = ends.take(batch + 1)
                owners, places = _ranges(stops, stops - ends.take(batch))
                offers = left.take(batch).take(owners) + (
                    1 if prices is None else prices.take(places).astype(kind) * size + 1
                )
                sources = origins.take(places)
                better = offers < left.take(sources)
                np.minimum.at(left, sources[better], offers[better])
                improved.append(sources[better])
            changed = _distinct(np.concatenate(improved))
        dead = left == unknown
        moves = np.where(dead, DEAD, left if prices is None else left % size).astype(np.int32)
        return moves, None if prices is None else np.where(dead, DEAD, left // size)

    def _reversed(self) -> tuple[Array, Array, Array | None]:
        """All links by target: where each target's begin, their sources, and their costs."""
        packed, costs = array("q"), []
        for links in self._links(np.arange(self.size, dtype=np.int32)):
            packed.frombytes((links.targets.astype(np.int64) << 32 | links.sources).tobytes())
            costs += [] if links.costs is None else [links.costs]
        pairs, prices = np.frombuffer(packed, np.int64), None
        if costs:
            order = pairs.argsort()
            pairs, prices = pairs.take(order), np.concatenate(costs).take(order)
        else:
            pairs.sort()
        return pairs.searchsorted(np.arange(self.size + 1) << 32), pairs.astype(np.int32), prices

    def states(self, numbers: Sequence[int]) -> list[State]:
        return list(map(tuple, self._rows(np.asarray(numbers, np.intp)).tolist()))

    def seen_from(self, number: int, program: Program) -> Space | None:
        """Only the levels and the numbers are new: no move is made again, and no distance changes."""
        if self.offsets is None:
            return None
        is_reached, levels = np.zeros(self.size, bool), [np.array([number], np.int32)]
        while len(levels[-1]):
            is_reached[levels[-1]] = True
            targets = self._links_of(levels[-1]).targets
            levels.append(_distinct(targets.compress(~is_reached.take(targets))))
        order = np.concatenate(levels)
        renumbered = np.zeros(self.size, np.int32)
        renumbered[order] = np.arange(len(order))

        part = copy(self)
        part.program, part.depths, part.table = program, [len(level) for level in levels[:-1]], copy(self.table)
        for cached in [name for name in vars(part) if isinstance(getattr(Space, name, None), cached_property)]:
            delattr(part, cached)
        part.table.keys, part.table.size = [keys.take(order) for keys in self.table.keys], len(order)
        part._targets = array("i", renumbered.take(self._links_of(order).targets).tobytes())
        part.targets, part.degrees = np.frombuffer(part._targets, np.int32), self.degrees.take(order)
        part.offsets = part.degrees.cumsum(dtype=self.offsets.dtype)
        part.moves, part.costs = self.moves.take(order), self.costs.take(order)
        part.moves_left, part.cost_left = part.moves, part.costs  # type: ignore[assignment]
        part.goals = array("q", (part.moves == 0).nonzero()[0].astype(np.int64).tobytes())
        return part

    def state_rows(self) -> Sequence[Sequence[int]]:
        return self._rows(np.arange(self.size))  # type: ignore[return-value]

    def _rows(self, numbers: Array) -> Array:
        return self.table.rows(numbers)[:, : len(self.program.start)]

    def _priced(self, numbers: Sequence[int]) -> Iterator[tuple[Array, Array, Array]]:
        for sources, targets, costs in self._links(np.asarray(numbers, np.intp)):
            if costs is None:
                costs = np.full(len(sources), self.program.uniform_cost, narrowest(0, self.program.uniform_cost or 0))
            yield sources, targets, costs

    def links(self, numbers: Sequence[int]) -> list[Link]:
        return [
            link for columns in self._priced(numbers) for link in zip(*(each.tolist() for each in columns), strict=True)
        ]

    def cheapest_links(self, numbers: Sequence[int]) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        for sources, targets, costs in self._priced(numbers):
            beyond = self.costs.take(targets)
            tight = (beyond >= 0) & (self.costs.take(sources) - beyond == costs) & (self.moves.take(sources) > 0)
            found += zip(sources[tight].tolist(), targets[tight].tolist(), strict=True)
        return found

    def dead_ends_among(self, numbers: range) -> int:
        return int(np.count_nonzero(self.moves[numbers.start : numbers.stop] < 0))

    def costs_left_among(self, numbers: range) -> Mapping[int, int]:
        costs, counts = np.unique(self.costs[numbers.start : numbers.stop], return_counts=True)
        return dict(zip(costs.tolist(), counts.tolist(), strict=True))

    def sum_by_distances(
        self, numbers: Sequence[int], by_depth: Sequence[int], by_cost_left: Mapping[int, int]
    ) -> Sequence[int]:
        wanted, costs = np.asarray(numbers), sorted(by_cost_left)
        places = np.array(costs, self.costs.dtype).searchsorted(self.costs.take(wanted))
        sums = np.array(by_depth, np.int32).repeat(self.depths).take(wanted)
        sums += np.array([by_cost_left[cost] for cost in costs], np.int32).take(places)
        sums[wanted < 0] = -1
        return array("i", sums.tobytes())

    def numbers_of(self, states: Sequence[State]) -> list[int]:
        """The space's own hash table may be gone, so its states are looked for in a table of the wanted ones."""
        (low, high), slots = self.table.packing.span, len(self.program.start)
        values = np.array(states, object if high > 1 << 32 else None)
        fits = ((values >= low) & (values <= high)).all(axis=1)
        wanted = table_for(slots, self.table.packing)
        rows = np.zeros((np.count_nonzero(fits), wanted.width), wanted.packing.lane)
        rows[:, :slots] = values[fits]
        places = wanted.add(wanted.pack(rows))
        by_place = np.full(wanted.size, -1)
        for first in range(0, self.size, CHILDREN_PER_BATCH):
            found = wanted.find([keys[: self.size][first : first + CHILDREN_PER_BATCH] for keys in self.table.keys])
            by_place[found[found >= 0]] = (found >= 0).nonzero()[0] + first
        numbers = np.full(len(states), -1)
        numbers[fits] = by_place.take(places)
        return list(numbers.tolist())

    def link_table(self) -> "tuple[Sequence[int], array[int]] | None":
        return None if self.offsets is None else (np.insert(self.offsets, 0, 0).data, self._targets)

    def farthest(self) -> Sequence[int]:
        return (self.costs == max(0, self.costs.max())).nonzero()[0]  # type: ignore[no-any-return]


def _ranges(stops: Array, lengths: Array) -> tuple[Array, Array]:
    """Every position in some ranges, after the number of the range that it is in."""
    owners = np.arange(len(lengths)).repeat(lengths)
    return owners, np.arange(len(owners)) + (stops - lengths.cumsum()).take(owners)


def _distinct(numbers: Array) -> Array:
    """As `np.unique`, which is several times slower on short arrays."""
    numbers.sort()
    first = np.ones(len(numbers), bool)
    np.not_equal(numbers[1:], numbers[:-1], out=first[1:])
    return numbers.compress(first)
