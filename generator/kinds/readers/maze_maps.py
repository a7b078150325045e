"""Mazes: the maps of Moving AI's benchmarks, Pacman layouts, and boards as a block would have them."""

import re
from collections.abc import Mapping

from generator.fields.field import Field, Keys
from generator.kinds.readers.data_file import DataFile, Reader

# Swamp, `S`, can be entered from the ground. Trees, `T`, and water, `W`, cannot.
MOVING_AI = {"wall": "@OTW", "floor": ".GS"}
OCTILE = {"steps": "king", "diagonal": "sqrt(2)", "cut_corners": "false"}
# Capsules and ghosts do not stop the walker.
PACMAN = {"wall": "%", "floor": " oG1234", "start": "P", "goal": "."}
HEADER = re.compile(r"(?i)\s*(type|height|width)\s+(\S+)\s*")


def read(file: DataFile, keys: Keys) -> dict[str, Field]:
    filled = file.filled_lines()
    if not filled:
        raise file.error("this file is empty", "give it a row of the maze on each line")
    if HEADER.fullmatch(file.lines[filled[0]]):
        return _moving_ai(file, keys, filled)
    board = file.rows(filled)
    is_pacman = file.suffix == ".lay" or set(file.lines[filled[0]].strip()) == {"%"}
    return {"board": board, "file_legend": _mapping(file, PACMAN)} if is_pacman else {"board": board}


def _mapping(file: DataFile, values: Mapping[str, str]) -> Field:
    return file.field({name: file.field(text, key=file.field(name)) for name, text in values.items()})


def _moving_ai(file: DataFile, keys: Keys, filled: list[int]) -> dict[str, Field]:
    header: dict[str, Field] = {}
    while filled and (found := HEADER.fullmatch(file.lines[filled[0]])):
        header[found[1].lower()] = file.field(found[2], filled.pop(0), found.start(2))
    if len(filled) < 2 or file.lines[filled[0]].strip().lower() != "map":
        help = "after `type`, `height` and `width`, write `map` and then the rows"
        raise file.error("the map is missing", help, filled[0] if filled else 0)
    rows = filled[1:]
    if "height" in header and (height := header["height"].integer(1)) != len(rows):
        raise header["height"].error(f"the height is {height}, and the map has {len(rows)} rows", "make them agree")
    width = header["width"].integer(1) if "width" in header else 0
    for line in rows:
        if width and (cells := len(file.lines[line].rstrip())) != width:
            raise file.error(f"the width is {width}, and this row has {cells} cells", "make them agree", line)
    for name in ("start", "goal"):
        if name not in keys and "legend" not in keys:
            raise keys["file"].error(f"a Moving AI map has no {name}", f"add a line `{name}: ROW, COLUMN`, from 1")
    rules = {} if "steps" in keys else {name: file.field(text) for name, text in OCTILE.items()}
    return {"board": file.rows(rows), "file_legend": _mapping(file, MOVING_AI), **rules}


READER = Reader("board", read)
