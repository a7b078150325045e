"""Work on whole columns of numbers, one number for each node or step of a run.

Long columns go through NumPy, which shares their memory. Short ones do not, so a small puzzle never loads it.
"""

import struct
from array import array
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
    return _column(_in_numpy(values).take(_in_numpy(places)))


def picked_flags(flags: bytearray, places: Sequence[int]) -> bytearray:
    if len(places) < LONG:
        return bytearray([flags[place] for place in places])
    return bytearray(_in_numpy(flags).take(_in_numpy(places)))


def flagged(values: Sequence[int], flags: bytearray) -> Column:
    """The values whose flag is 1."""
    if len(flags) < LONG:
        return array("i", compress(values, flags))
    return _column(_in_numpy(values)[: len(flags)].compress(_in_numpy(flags).view(bool)))


def above_zero(values: Sequence[int]) -> dict[int, int]:
    """Those values, by their places."""
    if len(values) < LONG:
        return {place: value for place, value in enumerate(values) if value > 0}
    places = (_in_numpy(values) > 0).nonzero()[0]
    return dict(zip(places.tolist(), _in_numpy(values)[places].tolist(), strict=True))


def places_of(values: Sequence[int], size: int) -> Column:
    """For each number below `size`, where it stands among some distinct values, or `ABSENT`."""
    places = array("i", [ABSENT]) * size
    if len(values) < LONG:
        for place, value in enumerate(values):
            places[value] = place
    else:
        _in_numpy(places)[_in_numpy(values)] = _in_numpy(range(len(values)))
    return places


def fill(column: "bytearray | Column", places: Sequence[int], value: int) -> None:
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


def groups_by_place(firsts: Sequence[int], size: int) -> Column:
    """For each place below `size` its group, or `ABSENT` before the first group."""
    if size < LONG:
        groups = array("i")
        for group, end in enumerate([*firsts, size], ABSENT):
            groups.fromlist([group] * (end - len(groups)))
        return groups
    import numpy as np

    lengths = np.diff(_in_numpy(firsts), prepend=0, append=size)
    return _column(np.arange(ABSENT, len(firsts), dtype="i").repeat(lengths))


def are_distinct(values: Sequence[int]) -> bool:
    if len(values) < LONG:
        return len(set(values)) == len(values)
    import numpy as np

    return bool(np.bincount(_in_numpy(values) - ABSENT).max(initial=0) <= 1)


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
