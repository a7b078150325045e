"""A large space's distances, small enough to download.

A row is a state, its cost left and its moves left. The rows are sorted, so that the browser can search them by halving,
and stored a byte of a column at a time, which then compresses to about a byte a row.
"""

import zlib
from base64 import b64encode
from typing import Any

import numpy as np

from generator.search.space import Space

MOST_BYTES = 700_000


def packed(space: Space) -> dict[str, Any] | None:
    """None if the numbers pass 64 bits, or the table would be too large."""
    states, costs, moves = (np.asarray(each) for each in (space.state_rows(), space.cost_left, space.moves_left))
    if any(each.dtype.kind not in "biu" for each in (states, costs)):
        return None
    solvable = moves >= 0
    uniform = space.program.uniform_cost
    columns, planes = [], []
    for values in (*states[solvable].T, moves[solvable], *([costs[solvable]] if uniform is None else [])):
        least = int(values.min())
        width = max(1, ((int(values.max()) - least).bit_length() + 7) // 8)
        above_least = values.astype(np.uint64) - np.uint64(least % 2**64)
        columns.append({"least": str(least), "bytes": width})
        planes += [(above_least >> np.uint64(8 * byte)).astype(np.uint8) for byte in reversed(range(width))]
    table = zlib.compress(np.array(planes).take(np.lexsort(planes[::-1]), axis=1).tobytes(), level=3)
    if len(table) > MOST_BYTES:
        return None
    return {"rows": len(planes[0]), "columns": columns, "price": str(uniform), "table": b64encode(table).decode()}
