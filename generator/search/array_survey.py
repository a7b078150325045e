"""The survey of a large space: a level at a time, in NumPy."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import numpy as np

from generator import limits as fixed
from generator.rules.arrays import Array, Outgrown
from generator.rules.packed import Keys, PackedProgram
from generator.rules.program import TooManyDigits
from generator.search.array_distances import distances
from generator.search.array_graph import THREADS_FROM, ArrayGraph, Moves, in_threads
from generator.search.array_space import ArraySpace
from generator.search.merging import FoundTwice, Merged, Merger, check_distinct
from generator.search.plain_space import PlainSpace
from generator.search.ranked_table import RankedTable, Ranking
from generator.search.settings import DEFAULT_LIMITS, Limits
from generator.search.space import Progress, Space, Stopped
from generator.search.state_table import packings_for

BYTES_PER_VALUE, BYTES_BESIDE_A_KEY = 8, 60
# A `RankedTable` takes over from hashing once it would have at most this many places for each known state.
PLACES_PER_STATE = 64
# A level of fewer states is not worth handing to another thread.
STORED_ASIDE_FROM = 4_000


def survey_with_arrays(sample: PlainSpace, limits: Limits, progress: Progress | None) -> Space | Stopped | None:
    """None if the states hold numbers past 64 bits. A packing that proves too tight gives way to the next."""
    branching, falls = len(sample.targets) / (len(sample.offsets) - 1), _falls(sample)
    for packing in packings_for(set().union(*sample.found)):
        code = PackedProgram(sample.program, packing.span)
        with suppress(Outgrown):
            with suppress(FoundTwice):
                return ArraySurvey(code, branching, limits, progress).run(falls)
            return ArraySurvey(code, branching, limits, progress).run(None)
    return None


def _falls(sample: PlainSpace) -> set[int] | None:
    """By how many levels the sample's moves lead back. None if that is too many for merging."""
    depths = np.arange(len(sample.depths) + 1).repeat([*sample.depths, len(sample.level)])
    degrees = np.diff(sample.offsets)
    falls = set((depths[: len(degrees)].repeat(degrees) - depths.take(sample.targets)).tolist())
    if any(move.may_stall for move in sample.program.moves):  # the sample leaves out moves that change nothing
        falls.add(0)
    return falls if max(falls) <= 1 else None


class ArraySurvey:
    def __init__(self, code: PackedProgram, branching: float, limits: Limits, progress: Progress | None) -> None:
        self.code, self.branching, self.limits, self.progress = code, branching, limits, progress
        self.graph, self.ranking = ArrayGraph(code, branching), Ranking(code.program, code.layout)
        self.graph.table.add(code.layout.pack(np.array([code.program.start])))
        usual = DEFAULT_LIMITS.states
        allowance = BYTES_PER_VALUE * fixed.HELD_VALUES * max(limits.states, usual) // usual
        self.room = allowance // (self.graph.table.key_bytes + BYTES_BESIDE_A_KEY)
        self.depths: list[int] = []
        self.expanded = 0
        self.stopped_by: str | None = None

    def run(self, falls: set[int] | None) -> Space | Stopped:
        if not falls or self.ranking.fits:
            return self._finish()
        merger = Merger(self.graph.table, self.code.layout, falls)
        with ThreadPoolExecutor(1) as helper:
            self._spread_by_merging(merger, helper)
            checked = helper.submit(check_distinct, self.graph.table.keys[0][: self.graph.table.size])
            if self._is_spreading or not (self.graph.stored or self.stopped_by):
                self.graph.table.restore_places()
            found = self._finish()
            checked.result()
        return found

    def _finish(self) -> Space | Stopped:
        graph = self.graph
        try:
            while self._is_spreading:
                self._look_up_level()
        except TooManyDigits:
            self.stopped_by = "digits"
        if self.stopped_by:
            return Stopped(self.stopped_by, self.depths)
        if graph.stored:
            graph.table.forget_places()
        return ArraySpace(self.code.program, graph, self.depths, *distances(graph, graph.goals()))

    @property
    def _is_spreading(self) -> bool:
        return self.expanded < self.graph.table.size and not self.stopped_by

    def _begin_level(self) -> None:
        self.depths.append(self.graph.table.size - self.expanded)
        self.expanded = self.graph.table.size

    def _count_states(self) -> None:
        size = self.graph.table.size
        if size > min(self.limits.states, self.room):
            self.stopped_by = "states" if size > self.limits.states else "memory"
        elif self.progress:
            self.progress(size)

    def _spread_by_merging(self, merger: Merger, helper: ThreadPoolExecutor) -> None:
        """For as long as the levels are small enough. A level's links are stored while the next is found."""
        storing: Future[None] | None = None
        while self._is_spreading and (batches := self._moves_within(merger.room)):
            self._begin_level()
            merged = merger.add_level([block.children[0] for moves in batches for block in moves.blocks])
            if storing:
                storing.result()
            if self.depths[-1] >= STORED_ASIDE_FROM:
                storing = helper.submit(self._store_merged, batches, merged)
            else:
                self._store_merged(batches, merged)
            self._count_states()
        if storing:
            storing.result()

    def _moves_within(self, most: int) -> list[Moves] | None:
        """All the moves of the next level, unless there are too many."""
        graph = self.graph
        if (graph.table.size - self.expanded) * self.branching >= most:
            return None
        try:
            batches = [graph.moves(span) for span in graph.spans(self.expanded, graph.table.size)]
        except TooManyDigits:
            return None  # `_look_up_level` will meet it again
        return batches if sum(moves.count for moves in batches) < most else None

    def _store_merged(self, batches: list[Moves], merged: Merged) -> None:
        if self.graph.stored:
            targets = merged.targets()
            for moves in batches:
                self.graph.store(moves.degrees, moves.by_state(targets[: moves.count]))
                targets = targets[moves.count :]

    def _look_up_level(self) -> None:
        graph, first = self.graph, self.expanded
        if isinstance(graph.table, RankedTable):
            if not graph.stored:
                graph.table.sort_from(first)
        elif self.ranking.fits and self.ranking.count <= PLACES_PER_STATE * graph.table.size:
            graph.table = RankedTable(self.ranking, graph.table)
        self._begin_level()
        spans = graph.spans(first, self.expanded)
        for degrees, keys, targets in in_threads(partial(self._expand, look_up=len(spans) >= THREADS_FROM), spans):
            if targets is None:
                targets = graph.table.add(keys)
            else:
                unknown = (targets < 0).nonzero()[0]
                targets[unknown] = graph.table.add([key.take(unknown) for key in keys])
            graph.store(degrees, targets)
            self._count_states()
            if self.stopped_by:
                return

    def _expand(self, span: slice, look_up: bool) -> tuple[Array, Keys, Array | None]:
        """The part of a batch's work that only reads: its degrees, its children, and the numbers of the known ones."""
        moves = self.graph.moves(span)
        keys = list(map(moves.by_state, moves.keys())) if self.graph.stored else moves.keys()
        return moves.degrees, keys, self.graph.table.find(keys) if look_up else None
