"""From YAML text to a tree of fields, with errors that say how to fix the line."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec.structs import replace

from generator import limits
from generator.diagnostics import ContentError, Place, error
from generator.fields.field import Field, SourceText

# Look-alikes of the space, which YAML would take for text or for the end of a line.
SPACES = str.maketrans(dict.fromkeys("\xa0\u2007\u2009\u202f\u3000\x85\u2028\u2029", " "))
LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
BLOCK_HEADER = re.compile(r"( *(?:- +)*)[^\s#][^#]*: +\|(?=[+-]? *(?:#.*)?$)")
# A limit is a whole number, so in any language its commas separate thousands.
GROUPED_LIMIT = re.compile(r"(?i)(?:^|(?<=[{,])) *(?:visits|states|digits) *: +\d{1,3}(?:,\d{3})+(?!\d)")
WIDE_COLON = re.compile(r"^( *[A-Za-z_]+)： *")
# YAML would end `"New York" -> G` at its closing quote. Curly quotes mean nothing to it, and keep their columns.
QUOTED_NODE = re.compile(r"""(^ *(?:- +)?|[\[{,] *)(["'])((?:(?!\2).){1,200})\2(?= *(?:[-=—–]+>|--|<[-=]|[→←↔⇒—]))""")
# In `colours: {a: #ff0000}` YAML would start a comment. The full-width sign reads the same, and keeps the columns.
LISTED_COLOURS = re.compile(r"(?i)(?:^|(?<=[{,])) *colou?rs *: *\{[^{}]*")
# In `goal: ? ? F` YAML would start a key. The full-width sign reads the same here too.
OPENING_QUERY = re.compile(r"^( *[^\s:#'\"][^:#'\"]*: +| *- +)\?(?= |$)")
KEY_AND_VALUE = re.compile(r"""( *(?:- +)?[^\s:#\[{][^:]*: +| *- +)(\S.*?) *$""")


def read_document(text: str, first_line: int = 1, indent: int = 0) -> Field:
    """`first_line` and `indent` say where the text stands in its file."""
    source = SourceText(text.split("\n"), first_line, indent)
    corrected = "\n".join(_corrected(source))
    try:
        return _Builder(source).document(yaml.parse(corrected, Loader=LOADER))
    except yaml.MarkedYAMLError as failure:
        raise _explained(failure, source) from None
    except yaml.reader.ReaderError as failure:
        before = corrected.encode()[: failure.position].decode(errors="ignore").split("\n")
        raise error(
            "this line holds a control character", source.place(len(before) - 1, len(before[-1])), "remove it"
        ) from None


def _corrected(source: SourceText) -> Iterator[str]:
    """Lines with the slips that have only one meaning put right, each value staying on its line."""
    lines = [line.translate(SPACES) if not line.isascii() else line for line in source.lines]
    in_edges = in_pattern = False
    is_grid = any(re.match(r"(?i)kind *[:：] *.?grid", line) for line in lines)
    for number, line in enumerate(lines):
        if "\t" in line[: len(line) - len(line.lstrip())] and line.strip():
            raise error(
                "this line is indented with a tab", source.place(number, line.index("\t")), "indent with spaces"
            )
        if "：" in line:
            line = WIDE_COLON.sub(r"\1: ", line)
        if line[:1].isalpha():
            in_edges = line.lower().startswith("edges:")
            in_pattern = is_grid and line.lower().startswith(("goal:", "moves:"))
        if in_pattern and "?" in line:
            line = OPENING_QUERY.sub(r"\1？", line)
        if in_edges and ('"' in line or "'" in line):
            line = QUOTED_NODE.sub(r"\1“\3”", line)
        if "," in line:
            line = GROUPED_LIMIT.sub(lambda found: found[0].replace(",", "_"), line)
        if "#" in line:
            line = LISTED_COLOURS.sub(lambda found: re.sub(r"(?<=: )#(?=\w)", "＃", found[0]), line)
        header = BLOCK_HEADER.match(line) if "|" in line else None
        if header and (step := _block_indent(lines, number, len(header[1]))):
            # YAML would take the first row's indent for the block's, and drop shallower `#` rows as comments.
            line = f"{header[0]}{step}{line[header.end() :]}"
        yield line


def _block_indent(lines: list[str], header: int, outer: int) -> int | None:
    """That of the shallowest row of a `|` block. YAML takes only one digit for it."""
    indents = []
    for number in range(header + 1, len(lines)):
        if not lines[number].strip():
            continue
        indent = len(lines[number]) - len(lines[number].lstrip(" ")) - outer
        if indent <= 0:
            break
        indents.append(indent)
    return min(9, *indents) if indents else None


class _Builder:
    """Works from events, not from `compose`, so that depth and size are checked before they can do harm."""

    def __init__(self, source: SourceText) -> None:
        self.source, self.count = source, 0
        self.anchors: dict[str, tuple[Field, int]] = {}

    def document(self, events: Iterator[Any]) -> Field:
        self.events = events
        fields = [self._field(next(events), 0, None) for event in events if isinstance(event, yaml.DocumentStartEvent)]
        if len(fields) > 1:
            raise fields[1].error("`---` starts a second document here", "remove that line")
        return fields[0] if fields else Field({}, self.source, (0, 0), (0, 0), "", None)

    def _field(self, event: Any, depth: int, key: Field | None) -> Field:
        start, end = _position(event.start_mark), _position(event.end_mark)
        place = self.source.place(*start)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise error("YAML reads a leading `*` as an alias", place, "put the value in quotes")
            field, size = self.anchors[event.anchor]
            self._admit(1 + size, depth + field.height, place)
            return field
        counted = self.count
        self._admit(1, depth, place)
        if event.tag:
            raise error(
                "YAML reads a leading `!` as a tag", place, "put the value in quotes; `not` negates a condition"
            )
        if isinstance(event, yaml.ScalarEvent):
            if event.anchor:
                raise error("YAML reads a leading `&` as an anchor", place, "put the value in quotes")
            return Field(event.value, self.source, start, end, event.style or "", key)
        content, end = self._content(event, depth + 1)
        field = Field(content, self.source, start, end, "flow" if event.flow_style else "", key)
        if event.anchor:
            self.anchors[event.anchor] = field, self.count - counted
        return field

    def _admit(self, values: int, depth: int, place: Place) -> None:
        self.count += values
        if self.count > limits.YAML_VALUES:
            raise error(
                f"this block passes the limit of {limits.YAML_VALUES:,} values", place, "use fewer aliases or values"
            )
        if depth > limits.NESTING:
            raise error(f"this nests past the limit of {limits.NESTING} levels", place, "flatten it")

    def _content(self, opening: Any, depth: int) -> tuple[list[Field] | dict[str, Field], tuple[int, int]]:
        """What a list or a mapping holds, and where it ends."""
        content: list[Field] | dict[str, Field] = [] if isinstance(opening, yaml.SequenceStartEvent) else {}
        event: Any
        while not _ends_collection(event := next(self.events)):
            item = self._field(event, depth, None)
            if isinstance(content, list):
                content.append(item)
            else:
                self._add_pair(content, item, depth, opening.flow_style)
        return content, _position(event.end_mark)

    def _add_pair(self, pairs: dict[str, Field], key: Field, depth: int, in_braces: bool) -> None:
        if not isinstance(key.content, str):
            raise key.error("a key must be plain text", "put it in quotes")
        if in_braces and pairs and _continues_number(last := next(reversed(pairs.values())), key):
            self._rejoin(pairs, last, key, depth)
        elif earlier := pairs.get(key.content):
            line = (earlier.key or earlier).place.line
            raise key.error(f"`{key.content}` is given twice", f"it is also on line {line}; keep one of them")
        else:
            pairs[key.content] = self._field(next(self.events), depth, key)

    def _rejoin(self, content: dict[str, Field], number: Field, rest: Field, depth: int) -> None:
        """YAML reads `{S: 1,500}` as `S: 1` and a key `500` with no value."""
        self._field(next(self.events), depth, rest)
        assert number.key
        content[str(number.key.content)] = replace(number, content=f"{number.content},{rest.content}", end=rest.end)


def _position(mark: yaml.Mark) -> tuple[int, int]:
    return mark.line, mark.column


def _continues_number(value: Field, key: Field) -> bool:
    line, column = key.end
    has_value = key.source.lines[line][column:].lstrip().startswith(":")
    touches = value.end == (line, key.start[1] - 1) and not value.style and not key.style
    return touches and not has_value and str(value.content)[-1:].isdigit() and str(key.content)[:1].isdigit()


def _ends_collection(event: yaml.Event) -> bool:
    return isinstance(event, yaml.CollectionEndEvent)


def _explained(failure: yaml.MarkedYAMLError, source: SourceText) -> ContentError:
    marks = [mark for mark in (failure.problem_mark, failure.context_mark) if mark and mark.line < len(source.lines)]
    problem = failure.problem or "cannot read this"
    for mark in marks:
        if re.search(rf"(?:[\[{{] *){{{limits.NESTING}}}", source.lines[mark.line]):
            return error(
                f"this nests past the limit of {limits.NESTING} levels",
                source.place(mark.line, mark.column),
                "flatten it",
            )
        parts = KEY_AND_VALUE.match(source.lines[mark.line])
        if parts and not _reads_alone(parts[0]):
            place, value = source.place(mark.line, parts.start(2)), parts[2]
            if value[0] in "[{" and value.count(value[0]) > value.count("]" if value[0] == "[" else "}"):
                return error(f"this `{value[0]}` is never closed", place, "close it")
            if re.fullmatch(r"\[.*\] *[*+] [^=<>]*", value) and "cells" not in parts[1]:
                return error(
                    "YAML cannot read this value", place, f"to work it out, write: {parts[1].lstrip()}= {value}"
                )
            quoted = "'" + value.replace("'", "''") + "'"
            return error(
                "YAML cannot read this value without quotes", place, f"write it as: {parts[1].lstrip()}{quoted}"
            )
    if "':'" in problem:
        marks.reverse()
    place = source.place(marks[0].line, marks[0].column) if marks else Place(source.first_line, 1)
    help = "write each line as `key: value`, with a space after the colon, and line up the keys of one level"
    return error(f"cannot read this as YAML: {problem}", place, help)


def _reads_alone(line: str) -> bool:
    try:
        for _ in zip(range(10_000), yaml.parse(line.strip(), Loader=LOADER), strict=False):
            pass
    except yaml.YAMLError:
        return False
    return True
