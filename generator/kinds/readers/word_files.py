"""Word lists: a word to a line, perhaps beside its count or its meaning, or else many words to a line."""

import re
from itertools import islice

from generator.fields.field import Field, Keys
from generator.kinds.readers.data_file import DataFile, Reader

COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^\s*[*%;].*")
CELL_ENDS = re.compile(r"""[,;|\t，、；"“”\[\]{}]|: """)
NUMBER = re.compile(r"[-+(]?\d[\d.%]*(?:[eE][-+]?\d+)?\)?")
# What a spelling checker's `.dic` adds to a word, the quotes round a string, and a closing stop.
TRIMMINGS = re.compile(r"/\w*$|^['‘](.*)['’]$|[.:!?]$")
COLUMN_ENDS = re.compile(r"[,;|\t]")
TITLE_ROWS = 6
HEADINGS = ("word", "words", "palabra", "palabras", "単語")


def read(file: DataFile, _keys: Keys) -> dict[str, Field]:
    """Where most lines have one word, a line of several is a phrase or a title, and stays one entry."""
    texts = _column_of_words(file) or dict(enumerate(file.lines))
    lines = {number: cells for number, text in texts.items() if (cells := _cells(text))}
    if not lines:
        raise file.error("this file has no words", "write one on each line")
    if 2 * sum(map(_has_words, lines.values())) > len(lines):
        lines = {number: kept for number, cells in lines.items() if (kept := _without_numbers(cells))}
    single = [number for number, cells in lines.items() if sum(" " not in cell for cell in cells) == 1]
    if 2 * len(single) > len(lines):
        lines |= {number: [" ".join(cells)] for number, cells in lines.items() if number < single[0]}
    else:
        lines = {number: " ".join(cells).split() for number, cells in lines.items()}
    entries = [file.field(_trimmed(cell), number) for number, cells in lines.items() for cell in cells]
    return {"words": file.field(entries)}


def _column_of_words(file: DataFile) -> dict[int, str]:
    """By line, for a table with a heading such as `word`. Rows that hold only words are no table."""
    if file.suffix not in (".csv", ".tsv"):
        return {}
    rows = {
        number: [cell.strip('" ') for cell in COLUMN_ENDS.split(file.lines[number])] for number in file.filled_lines()
    }
    for top, row in islice(rows.items(), TITLE_ROWS):
        if columns := [column for column, cell in enumerate(row) if cell.casefold() in HEADINGS]:
            body = {number: cells for number, cells in rows.items() if number > top and cells[columns[0] :]}
            if len(row) == 1 or not all(cell.isalpha() for cells in body.values() for cell in filter(None, cells)):
                return {number: cells[columns[0]] for number, cells in body.items()}
    return {}


def _cells(line: str) -> list[str]:
    if line.isalnum():
        return [line]
    cells = (" ".join(cell.split()) for cell in CELL_ENDS.split(COMMENT.sub("", line)))
    return [cell.removeprefix("- ") for cell in cells if cell]


def _has_words(cells: list[str]) -> bool:
    """A list may be of numbers, such as the primes. In any other, a number is a count or a rank."""
    return any(map(str.isalpha, "".join(cells)))


def _without_numbers(cells: list[str]) -> list[str]:
    kept = (
        cell if cell.isalpha() else " ".join(part for part in cell.split() if not NUMBER.fullmatch(part))
        for cell in cells
    )
    return list(filter(None, kept))


def _trimmed(cell: str) -> str:
    return cell if cell.isalnum() else TRIMMINGS.sub(r"\1", cell)


READER = Reader("words", read)
