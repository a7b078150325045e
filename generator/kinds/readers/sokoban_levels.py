"""Sokoban collections: boards in the usual characters, among titles and comments, or in the XML of `.slc`."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from generator import limits
from generator.diagnostics import suggest
from generator.fields.field import Field, Keys
from generator.kinds.readers.data_file import DataFile, Reader

# A row starts and ends with a wall or a box on a target. Digits repeat what follows, and `|` ends a row.
ROW = re.compile(r"[ \t_\d(-]*[#*][#@+$*. \t_pPbB\d()|-]*")
# So that a slip in a row is an error there, and does not cut its level in two.
ROW_WITH_A_SLIP = re.compile(r"[ \t_-]*+#(?:.*#\s*+|[#@+$*. _-]*+\S[#@+$*. _-]*+)")
WORDS = re.compile(r"[^\W\d_]{3}")
REPEAT = re.compile(r"(\d{1,4})(?:\(([^()]*)\)|([^\d()]))")
LETTERS = str.maketrans("pPbB", "@+$*")
TITLE = re.compile(r"(?im)^[; \t]*+title[ \t]*+:(.*)")


class Level(NamedTuple):
    rows: list[Field]
    titles: list[str]


def read(file: DataFile, keys: Keys) -> dict[str, Field]:
    levels = _xml_levels(file) if file.text.lstrip().startswith("<") else _text_levels(file)
    if not levels:
        raise file.error("this file has no Sokoban level", "draw one with `#`, `@`, `$` and `.`, a row on each line")
    rows = [row for written in _chosen(levels, keys, file.name).rows for row in _spelled_out(written, file)]
    return {"board": file.field(rows, rows[0].start[0])}


def _chosen(levels: list[Level], keys: Keys, name: str) -> Level:
    if "level" not in keys:
        if len(levels) > 1:
            raise keys["file"].error(f"`{name}` has {len(levels):,} levels", "choose one with a line `level: 1`")
        return levels[0]
    field = keys["level"]
    if field.is_numeral and field.style not in ("'", '"'):
        if (number := field.integer(1)) > len(levels):
            raise field.error(f"the last level of `{name}` is number {len(levels):,}", "levels count from 1")
        return levels[number - 1]
    called = [level for level in levels if field.text().casefold() in map(str.casefold, level.titles)]
    if len(called) != 1:
        help = suggest(field.text(), [title for level in levels for title in level.titles])
        message = f"`{name}` has {len(called) or 'no'} levels called `{field.text()}`"
        raise field.error(message, "give its number instead" if called else help)
    return called[0]


def _text_levels(file: DataFile) -> list[Level]:
    """A level is called by the lines just above it, and by a `Title:` below it, unless the file puts those above."""
    boards = list(_boards(file.lines))
    ends = [-1, *(board[-1] for board in boards)]
    starts = [*(board[0] for board in boards), len(file.lines)]
    notes = ["\n".join(file.lines[end + 1 : start]) for end, start in zip(ends, starts, strict=True)]
    titles_follow = bool(TITLE.search(notes[-1]))
    levels = []
    for board, before, after in zip(boards, notes, notes[1:], strict=False):
        above = re.split(r"\n\s*\n", before.strip())[-1].split("\n")
        titles = [line.strip("; \t'\"") for line in above if not TITLE.match(line)]
        titles += [title.strip() for title in TITLE.findall(after if titles_follow else before)]
        levels.append(Level([file.field(file.lines[line].rstrip(), line) for line in board], [*filter(None, titles)]))
    return levels


def _boards(lines: list[str]) -> Iterator[list[int]]:
    """The numbers of each board's lines. A rule of `#` or `*` with nothing to push is only a decoration."""
    board: list[int] = []
    for number, line in enumerate([*lines, ""]):
        if _is_row(line):
            board.append(number)
        elif board:
            if any(re.search(r"[@+$.pPbB]", lines[row]) for row in board):
                yield board
            board = []


def _is_row(line: str) -> bool:
    is_number = re.fullmatch(r"\s*#\s*\d+\s*", line)
    return not is_number and not WORDS.search(re.sub("[pPbB]", " ", line)) and _looks_like_row(line)


def _looks_like_row(line: str) -> bool:
    return len(line) <= limits.STATE_VALUES and bool(ROW.fullmatch(line) or ROW_WITH_A_SLIP.fullmatch(line))


def _spelled_out(row: Field, file: DataFile) -> list[Field]:
    text, repeats = str(row.content).translate(LETTERS), 1
    if "\t" in text:
        raise file.error("a tab could be any number of cells", "use spaces", row.start[0], text.index("\t"))
    while repeats:
        text, repeats = REPEAT.subn(lambda found: (found[2] or found[3] or "") * int(found[1]), text, count=1)
        if len(text) > limits.STATE_VALUES:
            raise row.error(f"this board passes the limit of {limits.STATE_VALUES:,} cells", "use a smaller one")
    return [file.field(part, *row.start) for part in text.rstrip("|").split("|")]


def _xml_levels(file: DataFile) -> list[Level]:
    levels, texts, parser = list[Level](), list[str](), expat.ParserCreate("utf-8")

    def start(tag: str, attributes: dict[str, str]) -> None:
        texts.clear()
        if tag == "Level":
            levels.append(Level([], [attributes.get("Id", "")]))

    def end(tag: str) -> None:
        if tag == "L" and levels:
            row = "".join(texts).rstrip()
            line = parser.CurrentLineNumber - 1
            levels[-1].rows.append(file.field(row, line, max(0, file.lines[line].find(row))))

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, texts.append
    try:
        parser.Parse(file.text, True)
    except expat.ExpatError as failure:
        message = f"cannot read this as XML: {expat.ErrorString(failure.code)}"
        raise file.error(message, "save the collection again", failure.lineno - 1, failure.offset) from None
    return [level for level in levels if level.rows]


READER = Reader("board", read, ("level",))
