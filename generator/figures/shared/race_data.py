"""Every step of a run in terms of a map's spots, packed for `race_replay.js`.

A long run comes in pieces, each with the counts that it starts from. The browser needs only one to show any visit.
"""

import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from generator.search import columns
from generator.search.view import Schedule, SearchView

FIRST_VISIT, REVISIT, SKIP = range(3)
VISITS_PER_PIECE = 250_000


class Packed(NamedTuple):
    bytes_each: int
    text: str  # little-endian whole numbers, deflated, in base 64


class Piece(NamedTuple):
    """Its steps are counted from its own first."""

    joined: Sequence[int]  # the spot of each node that joins the frontier, in turn
    taken: Sequence[int]  # by step: the spot
    children: Sequence[int]  # by step: how many nodes join
    kinds: Sequence[int]  # by step
    removed: Sequence[int]  # a step and a spot, for each node that leaves the frontier without being taken
    planted: Sequence[int]  # the steps before which a root joins, and the visited spots are cleared


class Tally:
    """How many nodes each spot holds, between two pieces."""

    def __init__(self) -> None:
        self.visited, self.waiting = Counter[int](), Counter[int]()

    def add(self, piece: Piece) -> None:
        self.waiting.update(columns.counted(piece.joined))
        self.waiting.subtract(columns.counted(piece.taken) + Counter(piece.removed[1::2]))
        if piece.planted:
            self.visited.clear()
        first = max(piece.planted, default=0)
        self.visited.update(compress(piece.taken[first:], map(FIRST_VISIT.__eq__, piece.kinds[first:])))


def run_pieces(view: SearchView, spots: Sequence[int], revisits: Sequence[int]) -> Iterator[dict[str, object]]:
    firsts = [0, *map(view.steps_for, range(VISITS_PER_PIECE, view.visits_by(view.steps - 1), VISITS_PER_PIECE))]
    tally = Tally()
    for number, piece in enumerate(_cut(view.schedule, spots, revisits, firsts), 1):
        lists = {"visited": _by_spot(tally.visited), "waiting": _by_spot(tally.waiting), **piece._asdict()}
        yield {"frontier": tally.waiting.total(), "lists": {name: packed(each) for name, each in lists.items()}}
        if number < len(firsts):
            tally.add(piece)


def _cut(schedule: Schedule, spots: Sequence[int], revisits: Sequence[int], firsts: list[int]) -> Iterator[Piece]:
    kinds = bytearray([FIRST_VISIT]) * len(schedule.taken)
    for kind, steps in ((REVISIT, revisits), (SKIP, schedule.skipped)):
        for step in steps:
            kinds[step] = kind
    joined, first_joined = columns.flagged(spots, schedule.kept), 0
    # A root may be planted after the last step, so the last piece reaches past it.
    for first, end in pairwise([*firsts, len(kinds) + 1]):
        children = schedule.children[first:end]
        planted = [step - first for step in schedule.planted.values() if first <= step < end]
        removed = [(step - first, spots[node]) for node, step in schedule.removed.items() if first <= step < end]
        end_joined = first_joined + sum(children) + len(planted)
        yield Piece(
            joined=joined[first_joined:end_joined],
            taken=columns.picked(spots, schedule.taken[first:end]),
            children=children,
            kinds=kinds[first:end],
            removed=[number for pair in removed for number in pair],
            planted=planted,
        )
        first_joined = end_joined


def _by_spot(counts: Counter[int]) -> list[int]:
    return [counts.get(spot, 0) for spot in range(max(counts, default=-1) + 1)]


def packed(numbers: Sequence[int]) -> Packed:
    size, data = columns.as_bytes(numbers)
    return Packed(size, deflated([data]))


def deflated(parts: Iterable[bytes]) -> str:
    return b64encode(zlib.compress(b"".join(parts), level=1)).decode()
