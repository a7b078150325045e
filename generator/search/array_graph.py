"""A large space's states and the links between them, in NumPy, to be read a batch of states at a time."""

from array import array
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from generator.rules.arrays import Array
from generator.rules.packed import KeyBlock, Keys, PackedProgram
from generator.search.state_table import KeyTable

# A batch's children should stay in the processor's cache, yet each move make enough of them to pay for its calls.
CHILDREN_PER_BATCH, CHILDREN_PER_MOVE = 1 << 18, 1 << 12
SMALLEST_BATCH, LARGEST_BATCH = 64, 1 << 16
WORKING_BYTES = 1 << 28
# Waiting for memory takes much of the time, and NumPy lets other threads run meanwhile.
THREADS = 2
# Fewer batches than this end sooner than threads help.
THREADS_FROM = 4
# Past both of these, working the links out again is kinder to memory than keeping them.
STORED_LINKS_PER_STATE, STORED_LINKS = 10, 10_000_000
MOST_STORED_LINKS = (1 << 31) - 1  # their offsets have 32 bits
T = TypeVar("T")
R = TypeVar("R")


class Moves:
    """The moves from a batch of states. Arrays hold the uses of each move together, until put `by_state`."""

    def __init__(self, code: PackedProgram, parents: Keys) -> None:
        blocks, degrees = code.steps(parents)
        self.blocks = blocks or [KeyBlock(np.zeros(0, np.intp), degrees[:0], [key[:0] for key in parents], 0)]
        self.code, self.degrees = code, degrees.astype(np.intp)
        self.count = sum(len(block.sources) for block in blocks)

    def keys(self) -> Keys:
        return [np.concatenate(word) for word in zip(*(block.children for block in self.blocks), strict=True)]

    def costs(self) -> Array:
        return np.concatenate([np.full(len(block.sources), block.costs, self.code.kind) for block in self.blocks])

    def by_state(self, values: Array) -> Array:
        """A state after another, and each state's in move order."""
        if self.count == len(self.blocks) * len(self.degrees):
            return values.reshape(len(self.blocks), -1).T.ravel()
        ordered = np.empty_like(values)
        ordered[self._places] = values
        return ordered

    @cached_property
    def _places(self) -> Array:
        firsts = self.degrees.cumsum() - self.degrees
        places: Array = firsts.take(np.concatenate([block.sources for block in self.blocks]))
        places += np.concatenate([block.earlier for block in self.blocks])
        return places


class Links(NamedTuple):
    sources: Array
    targets: Array
    costs: Array | None


class StoredLinks:
    """Every state's targets, a state after another. Those of state `n` lie from `offsets[n]` to the next offset."""

    def __init__(self) -> None:
        self.offsets, self.targets = array("i", [0]), array("i")

    def extend(self, degrees: Array, targets: Array) -> None:
        self.offsets.frombytes((degrees.cumsum(dtype=np.int32) + len(self.targets)).data.cast("B"))
        self.targets.frombytes(targets.data.cast("B"))


class ArrayGraph:
    """A move that changes nothing is a link to the same state, which no distance depends on."""

    def __init__(self, code: PackedProgram, branching: float) -> None:
        self.code, self.table = code, KeyTable(code.layout.words)
        self.branching = branching
        children = max(CHILDREN_PER_BATCH, CHILDREN_PER_MOVE * len(code.program.moves))
        # Each line of the code leaves a value for each state.
        fitting = WORKING_BYTES // (code.lines_of[code.steps] * np.dtype(code.kind).itemsize)
        self.batch = max(SMALLEST_BATCH, min(LARGEST_BATCH, fitting, int(children / max(1, branching))))
        self.stored = None if code.program.uniform_cost is None else StoredLinks()

    def keys(self, numbers: Array | slice) -> Keys:
        return [column[numbers] for column in self.table.keys]

    def rows(self, numbers: Array | slice) -> Array:
        return self.code.layout.unpack(self.keys(numbers))

    def spans(self, first: int, end: int) -> list[slice]:
        return [slice(start, min(start + self.batch, end)) for start in range(first, end, self.batch)]

    def batches(self, numbers: Array) -> list[Array]:
        return [numbers[span] for span in self.spans(0, len(numbers))]

    def goals(self) -> Array:
        spans = self.spans(0, self.table.size)
        return np.concatenate([self.code.goals(self.keys(span)).nonzero()[0] + span.start for span in spans])

    def store(self, degrees: Array, targets: Array) -> None:
        """Keeps the links of the next states, until there are too many."""
        if stored := self.stored:
            most = max(STORED_LINKS, STORED_LINKS_PER_STATE * (len(stored.offsets) + len(degrees)))
            if len(stored.targets) + len(targets) > min(most, MOST_STORED_LINKS):
                self.stored = None
            else:
                stored.extend(degrees, targets)

    def moves(self, numbers: Array | slice) -> Moves:
        return Moves(self.code, self.keys(numbers))

    def _successors(self, batch: Array) -> tuple[Array, Array, Array, Array | None]:
        """Where each state's targets begin and how many it has, in an array of targets and one of their costs."""
        if self.stored:
            offsets = np.frombuffer(self.stored.offsets, np.int32)
            firsts = offsets.take(batch)
            return firsts, offsets[1:].take(batch) - firsts, np.frombuffer(self.stored.targets, np.int32), None
        moves = self.moves(batch)
        degrees, costs = (
            moves.degrees,
            None if self.code.program.uniform_cost is not None else moves.by_state(moves.costs()),
        )
        return degrees.cumsum() - degrees, degrees, moves.by_state(self.table.find(moves.keys())), costs

    def links_of(self, batch: Array) -> Links:
        firsts, degrees, targets, costs = self._successors(batch)
        return Links(batch.repeat(degrees), targets.take(ranges(firsts, degrees)), costs)

    def links(self, numbers: Array) -> Iterator[Links]:
        """The moves that change something."""

        def real(batch: Array) -> Links:
            sources, targets, costs = self.links_of(batch)
            moved = sources != targets
            return Links(sources[moved], targets[moved], None if costs is None else costs[moved])

        return in_threads(real, self.batches(numbers))

    def target_columns(self, batch: Array) -> Array:
        """A column of targets for each state. A short one repeats its last, and an empty one holds the state itself."""
        firsts, degrees, targets, _ = self._successors(batch)
        if not len(targets):
            return batch[None]
        places = np.minimum(np.arange(max(1, degrees.max()))[:, None], degrees - 1)
        places += firsts
        columns = targets.take(places)
        return columns if degrees.all() else np.where(degrees, columns, batch)

    def part(self, numbers: Array) -> "ArrayGraph":
        """These states alone, numbered in this order. Their links must be stored, and lead to no other state."""
        renumbered = np.zeros(self.table.size, np.int32)
        renumbered[numbers] = np.arange(len(numbers))
        part = copy(self)
        part.table, part.stored = copy(self.table), StoredLinks()
        part.table.keys, part.table.size = self.keys(numbers), len(numbers)
        firsts, degrees, targets, _ = self._successors(numbers)
        part.stored.extend(degrees, renumbered.take(targets.take(ranges(firsts, degrees))))
        return part


def in_threads(work: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
    """The results in order, worked out only a little ahead of their use."""
    if len(batches) < THREADS_FROM:
        yield from map(work, batches)
        return
    with ThreadPoolExecutor(THREADS) as pool:
        ahead: deque[Future[R]] = deque()
        for batch in batches:
            ahead.append(pool.submit(work, batch))
            if len(ahead) > THREADS:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def ranges(firsts: Array, lengths: Array) -> Array:
    """Every position in some ranges."""
    shifts = (firsts + lengths - lengths.cumsum()).repeat(lengths)
    return np.asarray(shifts + np.arange(len(shifts)))


def distinct(numbers: Array, in_runs: bool = False) -> Array:
    """As `np.unique`, which is several times slower on short arrays, and on a few sorted runs."""
    numbers.sort(kind="stable" if in_runs else None)
    return numbers.compress(is_first_of_run(numbers))


def is_first_of_run(values: Array) -> Array:
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first
