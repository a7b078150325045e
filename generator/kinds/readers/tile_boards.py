"""Sliding tiles as Princeton's course keeps them: the size, and then the rows with 0 for the blank."""

import re

from generator.fields.field import Field, Keys
from generator.kinds.readers.data_file import DataFile, Reader

COMMENT = re.compile(r"\s*(?:#|//)")


def read(file: DataFile, _keys: Keys) -> dict[str, Field]:
    """The size may be left out, or be followed by the tiles on its own line."""
    rows = [
        [file.field(tile[0], line, tile.start()) for tile in re.finditer(r"[^\s,;]+", file.lines[line])]
        for line in file.filled_lines()
        if not COMMENT.match(file.lines[line])
    ]
    if not (rows := [row for row in rows if row]):
        raise file.error("this file has no tiles", "write the size, and then a row on each line, with 0 for the blank")
    size, *tiles = [tile for row in rows for tile in row]
    if size.is_numeral and (len(rows[0]) == 1 or len(tiles) == size.integer() ** 2 > 1):
        side = size.integer(1)
        if len(tiles) != side * side:
            message = f"a board of size {side} has {side * side} cells, and {len(tiles)} follow"
            raise size.error(message, "fix the size or the rows")
        rows = [tiles[first : first + side] for first in range(0, len(tiles), side)]
    return {"start": file.field([file.field(row, *row[0].start) for row in rows], *rows[0][0].start)}


READER = Reader("start", read)
