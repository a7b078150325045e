"""A data file as lines, and what a reader of one provides."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from generator import limits
from generator.diagnostics import ContentError, error
from generator.fields.field import Field, Keys, SourceText


class DataFile:
    """Lines and columns count from 0."""

    def __init__(self, path: Path, text: str) -> None:
        self.name, self.suffix, self.text = path.name, path.suffix.lower(), text
        self.lines = text.replace("\xa0", " ").split("\n")
        self._source = SourceText(self.lines, 1, 0, str(path))

    def field(
        self, content: str | list[Field] | dict[str, Field], line: int = 0, column: int = 0, key: Field | None = None
    ) -> Field:
        width = len(content) if isinstance(content, str) else 0
        return Field(content, self._source, (line, column), (line, column + width), "part", key)

    def rows(self, numbers: Sequence[int]) -> Field:
        """Those lines, as a board."""
        return self.field([self.field(self.lines[line].rstrip(), line) for line in numbers], numbers[0])

    def filled_lines(self, first: int = 0) -> list[int]:
        return [line for line in range(first, len(self.lines)) if self.lines[line].strip()]

    def check_edge_count(self, edges: int) -> None:
        if edges > limits.UNROLLED_MOVES:
            raise self.error(f"this graph passes the limit of {limits.UNROLLED_MOVES:,} edges", "use a part of it")

    def error(self, message: str, help: str, line: int = 0, column: int = 0) -> ContentError:
        return error(message, self._source.place(line, column), help)


class Reader(NamedTuple):
    replaces: str  # the field that `file` stands in for
    # Takes the file and the block's fields. Where both give a field, the block's is used.
    read: Callable[[DataFile, Keys], Mapping[str, Field]]
    options: Sequence[str] = ()  # fields that only make sense with a file
