"""Work on whole columns of numbers, one number for each node or step of a run.

Long columns go through NumPy, which shares their memory. Short ones do not, so a small puzzle never loads it.
"""

import struct
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress, repeat
from typing import Any, TypeAlias

Column: TypeAlias = "array[int]"
LONG = 30_000
ABSENT = -1


def picked(values: Sequence[int], places: Sequence[int]) -> Column:
    """The value at each place."""
    if len(places) < LONG:
        return array("i", [values[place] for place in places])
    return _column(_in_numpy(values)[_in_numpy(places)])


def flagged(values: Sequence[int], flags: bytearray) -> Column:
    """The values whose flag is 1."""
    if len(flags) < LONG:
        return array("i", compress(values, flags))
    return _column(_in_numpy(values)[: len(flags)].compress(_in_numpy(flags).view(bool)))


def places_of(values: Sequence[int], size: int) -> Column:
    """For each number below `size`, where it stands among some distinct values, or `ABSENT`."""
    places = array("i", [ABSENT]) * size
    if len(values) < LONG:
        for place, value in enumerate(values):
            places[value] = place
    else:
        _in_numpy(places)[_in_numpy(values)] = _in_numpy(range(len(values)))
    return places


def fill(column: bytearray, places: Sequence[int], value: int) -> None:
    if len(places) < LONG:
        for place in places:
            column[place] = value
    else:
        _in_numpy(column)[_in_numpy(places)] = value


def flags_in_groups(flags: bytearray, firsts: Sequence[int]) -> Column:
    """How many flags are 1 in each group. A group reaches from its first place to the next group's."""
    if len(firsts) < LONG:
        return array("i", map(flags.count, repeat(1), firsts, chain(firsts[1:], [len(flags)])))
    import numpy as np

    before = np.append(0, _in_numpy(flags).cumsum(dtype=np.int32))
    return _column(np.diff(before[_in_numpy(firsts)], append=before[-1]))


def groups_of(places: Sequence[int], firsts: Sequence[int]) -> Column:
    """The group of each place, or `ABSENT` before the first group."""
    if len(places) < LONG:
        return array("i", [bisect_right(firsts, place) - 1 for place in places])
    return _column(_in_numpy(firsts).searchsorted(_in_numpy(places), "right") - 1)


def counted(values: Sequence[int]) -> Counter[int]:
    if len(values) < LONG:
        return Counter(values)
    import numpy as np

    counts = np.bincount(_in_numpy(values) - ABSENT).tolist()
    return Counter({value: count for value, count in enumerate(counts, ABSENT) if count})


def as_bytes(values: Sequence[int]) -> tuple[int, bytes]:
    """How many bytes each takes, which is as few as will do, and all of them, little-endian."""
    is_long = len(values) >= LONG
    most = _in_numpy(values).max(initial=0) if is_long else max(values, default=0)
    code, size = ("b", 1) if most < 1 << 7 else ("h", 2) if most < 1 << 15 else ("i", 4)
    if is_long:
        return size, _in_numpy(values).astype(f"<{code}").tobytes()
    return size, struct.pack(f"<{len(values)}{code}", *values)


def _in_numpy(values: Sequence[int]) -> Any:
    import numpy as np

    if isinstance(values, range):
        return np.arange(values.start, values.stop, values.step)
    return np.asarray(values, None if len(values) else np.intp)


def _column(values: Any) -> Column:
    return array("i", values.astype("i", copy=False).tobytes())
