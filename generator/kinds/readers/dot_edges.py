"""Graphviz reads a DOT file. It tells neither the order of the edges nor their lines, so those are found here."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from tempfile import TemporaryFile
from typing import IO, Any

import pygraphviz

from generator.fields.field import Field
from generator.kinds.readers.data_file import DataFile
from generator.numerals import is_number, unmistakable

TOKEN = re.compile(
    r"""(?sm)//[^\n]*|/\*.*?\*/|^\#[^\n]*|"(?:\\.|[^"\\])*"|:\w+|->|--|-?[^\s\[\]{};,=:"/<>-]+|[\[\]{}]"""
)
COSTS = ("cost", "weight", "label", "len")
STANDARD_ERROR = 2


def read_dot(file: DataFile) -> dict[str, Field]:
    graph = _parsed(file)
    try:
        file.check_edge_count(graph.number_of_edges())
        offsets, directed = _offsets(file.text), graph.is_directed()
        edges = sorted(((offsets.get(tuple(edge), 0), edge) for edge in graph.edges()), key=lambda pair: pair[0])
        breaks = [found.start() for found in re.finditer("\n", file.text)]
        rows = []
        for offset, edge in edges:
            line = bisect_left(breaks, offset)
            rows += _rows(file, edge, directed, line, offset - (breaks[line - 1] + 1 if line else 0))
    except TypeError:  # how pygraphviz meets a node without a name
        line = file.text.count("\n", 0, max(0, file.text.find('""')))
        raise file.error("a node has an empty name", "give it one", line) from None
    finally:
        graph.close()
    return {"edges": file.field(rows), "directed": file.field(str(directed))}


def _rows(file: DataFile, edge: Any, directed: bool, line: int, column: int) -> list[Field]:
    if "invis" in (edge.attr.get("style") or ""):  # it only steers the layout
        return []
    given = {name: text.strip() for name in COSTS if (text := edge.attr.get(name))}
    # A label that does not start with a digit is only words.
    costs = {name: text for name, text in given.items() if name != "label" or re.match(r"-?\.?\d", text)}
    if "cost" not in costs and len({float(text) for text in costs.values() if re.fullmatch(r"\d*\.?\d+", text)}) > 1:
        first, second = list(costs)[:2]
        raise file.error(f"`{first}` or `{second}` could be this edge's cost", "add `cost=…` to it", line, column)
    cost = [unmistakable(text) if is_number(text) and "." in text else text for text in costs.values()][:1]
    ends = [str(node) for node in edge]
    ways = {"back": [ends[::-1]], "both": [ends, ends[::-1]], "none": [ends, ends[::-1]]}
    return [
        file.field([file.field(text, line, column) for text in (*way, *cost)], line, column)
        for way in (ways.get(edge.attr.get("dir"), [ends]) if directed else [ends])
    ]


def _parsed(file: DataFile) -> Any:
    # The text is already decoded, whatever `charset` says.
    text = re.sub(r"\bcharset(?=\s*=)", "comment", "\n".join(file.lines))
    with TemporaryFile() as messages:
        graph = None
        with _standard_error_into(messages), suppress(pygraphviz.DotError):
            graph = pygraphviz.AGraph(string=text)
        messages.seek(0)
        said = messages.read().decode(errors="replace").partition("\n")[0]
    if graph is not None and not said:
        return graph
    # Its one warning is of a name such as `1a`, which it would split in two.
    where = re.search(r" in line (\d+)(?: of \S+)?", said)
    problem = re.sub(r"^\w+: ", "", said.replace(where[0], "") if where else said) or "there is no graph"
    help = "write it like `digraph { A -> B [weight=2] }`, with any name that is not one word in double quotes"
    raise file.error(
        f"Graphviz cannot read this: {problem}", help, min(int(where[1]), len(file.lines)) - 1 if where else 0
    )


@contextmanager
def _standard_error_into(file: IO[bytes]) -> Iterator[None]:
    """Graphviz writes its messages there, past Python."""
    kept = os.dup(STANDARD_ERROR)
    os.dup2(file.fileno(), STANDARD_ERROR)
    try:
        yield
    finally:
        os.dup2(kept, STANDARD_ERROR)
        os.close(kept)


def _offsets(text: str) -> dict[tuple[str, str], int]:
    """Where each edge is first written. Either side of an arrow is a node, or several in braces."""
    offsets: dict[tuple[str, str], int] = {}
    groups: list[tuple[list[str], list[tuple[str, int]]]] = [([], [])]  # each one's tails, and its nodes so far
    tails, last = list[str](), list[tuple[str, int]]()
    for offset, token in _tokens(text):
        if token in ("->", "--"):
            tails = [node for node, _offset in last]
        elif token == "{":
            groups.append((tails, []))
            tails = []
        else:
            node = token.strip('"').replace('\\"', '"')
            tails, last = groups.pop() if token == "}" and len(groups) > 1 else (tails, [(node, offset)])
            for tail, (head, at) in product(tails, last):
                offsets.setdefault((tail, head), at)
            groups[-1][1].extend(last)
            tails = []
    return offsets


def _tokens(text: str) -> Iterator[tuple[int, str]]:
    """Names, arrows and braces, outside comments, ports and attributes."""
    in_attributes = False
    for found in TOKEN.finditer(text):
        if found[0] in ("[", "]"):
            in_attributes = found[0] == "["
        elif not in_attributes and not found[0].startswith(("/", "#", ":")):
            yield found.start(), found[0]
