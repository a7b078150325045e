"""Every step of a run in terms of a map's spots, packed for `race.js` to replay."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from generator.search.view import Schedule

FIRST_VISIT, REVISIT, SKIP = range(3)


class Packed(NamedTuple):
    bytes_each: int
    text: str  # little-endian whole numbers, deflated, in base 64


def run_data(schedule: Schedule, spots: Sequence[int], revisits: Sequence[int]) -> dict[str, Packed]:
    kinds = [FIRST_VISIT] * len(schedule.taken)
    for kind, steps in ((REVISIT, revisits), (SKIP, schedule.skipped)):
        for step in steps:
            kinds[step] = kind
    return {
        "joined": _packed(list(compress(spots, schedule.kept))),
        "taken": _packed(list(map(spots.__getitem__, schedule.taken))),
        "children": _packed(schedule.children),
        "kinds": _packed(kinds),
        "removed": _packed([number for node, step in schedule.removed.items() for number in (step, spots[node])]),
        "planted": _packed(list(schedule.planted.values())),
    }


def _packed(numbers: Sequence[int]) -> Packed:
    most = max(numbers, default=0)
    code, size = ("b", 1) if most < 1 << 7 else ("h", 2) if most < 1 << 15 else ("i", 4)
    return Packed(size, b64encode(zlib.compress(struct.pack(f"<{len(numbers)}{code}", *numbers), level=1)).decode())
