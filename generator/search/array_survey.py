"""The survey of a large space: a level at a time, in NumPy."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from generator import limits as fixed
from generator.rules.arrays import Array, Outgrown
from generator.rules.packed import PackedProgram
from generator.rules.program import TooManyDigits
from generator.search.array_distances import distances
from generator.search.array_graph import THREADS_FROM, ArrayGraph, Moves, ahead_in_threads, in_threads
from generator.search.array_space import ArraySpace
from generator.search.merging import FoundTwice, Merged, Merger
from generator.search.plain_space import PlainSpace
from generator.search.ranked_table import RankedTable, Ranking
from generator.search.settings import Limits
from generator.search.space import Progress, Space, Stopped
from generator.search.state_table import packings_for

BYTES_PER_VALUE, BYTES_BESIDE_A_KEY = 8, 60
# A `RankedTable` takes over from hashing once it would have at most this many places for each known state.
PLACES_PER_STATE = 256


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


class MergedLevel(NamedTuple):
    batches: list[Moves]
    merged: Merged

    def links(self) -> list[tuple[Array, Array]]:
        """For each batch, its states' degrees and their targets."""
        sizes = [moves.degrees.sum() for moves in self.batches]
        targets = np.split(self.merged.targets(), list(accumulate(sizes[:-1])))
        return [(moves.degrees, moves.by_state(own)) for moves, own in zip(self.batches, targets, strict=True)]


class ArraySurvey:
    def __init__(self, code: PackedProgram, branching: float, limits: Limits, progress: Progress | None) -> None:
        self.code, self.branching, self.limits, self.progress = code, branching, limits, progress
        self.graph, self.ranking = ArrayGraph(code, branching), Ranking(code.program, code.layout)
        self.graph.table.add(code.layout.pack(np.array([code.program.start])))
        allowance = BYTES_PER_VALUE * fixed.HELD_VALUES * max(limits.states, Limits.states) // Limits.states
        self.room = allowance // (self.graph.table.key_bytes + BYTES_BESIDE_A_KEY)
        self.depths: list[int] = []
        self.expanded = 0
        self.stopped_by: str | None = None

    def run(self, falls: set[int] | None) -> Space | Stopped:
        graph = self.graph
        if falls and not self.ranking.fits:
            self._spread_by_merging(Merger(graph.table, self.code.layout, falls))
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

    def _spread_by_merging(self, merger: Merger) -> None:
        """For as long as the levels are small enough. No level waits for the links of the one before."""
        graph = self.graph
        for links in ahead_in_threads(MergedLevel.links, self._merged_levels(merger), threads=1):
            for degrees, targets in links:
                graph.store(degrees, targets)
        merger.check()
        if self._is_spreading or not (graph.stored or self.stopped_by):
            graph.table.restore_places()

    def _merged_levels(self, merger: Merger) -> Iterator[MergedLevel]:
        graph = self.graph
        while self._is_spreading and graph.stored and (graph.table.size - self.expanded) * self.branching < merger.room:
            try:
                batches = [graph.moves(span) for span in graph.spans(self.expanded, graph.table.size)]
            except TooManyDigits:
                return  # and `_look_up_level` meets it again
            children = [moves.keys[0] for moves in batches]
            if sum(map(len, children)) >= merger.room:
                return
            self._begin_level()
            yield MergedLevel([moves._replace(keys=[]) for moves in batches], merger.add_level(children))
            self._count_states()

    def _look_up_level(self) -> None:
        graph, first = self.graph, self.expanded
        if isinstance(graph.table, RankedTable):
            if not graph.stored:
                graph.table.sort_from(first)
        elif self.ranking.fits and self.ranking.count <= PLACES_PER_STATE * graph.table.size:
            graph.table = RankedTable(self.ranking, graph.table)
        self._begin_level()
        spans = graph.spans(first, self.expanded)
        for moves, targets in in_threads(partial(self._expand, look_up=len(spans) >= THREADS_FROM), spans):
            if targets is None:
                targets = graph.table.add(moves.keys)
            else:
                unknown = (targets < 0).nonzero()[0]
                targets[unknown] = graph.table.add([key.take(unknown) for key in moves.keys])
            if graph.stored:
                graph.store(moves.degrees, moves.by_state(targets))
            self._count_states()
            if self.stopped_by:
                return

    def _expand(self, span: slice, look_up: bool) -> tuple[Moves, Array | None]:
        """The part of a batch's work that only reads: its moves, and the targets that are known."""
        moves = self.graph.moves(span)
        return moves, self.graph.table.find(moves.keys) if look_up else None
