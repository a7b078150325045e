"""Edges that are written without arrows: each node with its neighbours, or rows of `from, to, cost`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from generator.diagnostics import counted
from generator.fields.field import COMMA, Field
from generator.kinds.readers.edge_rows import ROW_HELP, read_rows

NEIGHBOURS_HELP = "write a node's neighbours as `S: {A: 1, B: 4}`, or as `S: [A, B]`"


class Link(NamedTuple):
    source: Field
    target: Field
    cost: Field | None


def links_of(field: Field, arrow: re.Pattern[str]) -> list[Link] | None:
    """None where the edges are written with arrows, or were meant to be."""
    if isinstance(field.content, dict):
        has_neighbours = any(not each.is_blank and not each.is_numeral for each in field.content.values())
        return list(_adjacent(field)) if has_neighbours and not any(map(arrow.search, field.content)) else None
    if isinstance(field.content, list) and all(isinstance(row.content, list) for row in field.content):
        is_arrows = not field.source.path and any(
            arrow.search(str(row.items()[0].content)) for row in field.content if row.content
        )
        return None if is_arrows else [_link(row) for row in field.content]
    lines = field.content if isinstance(field.content, list) else field.block_lines() if field.style == "|" else []
    texts = [line.content for line in lines]
    if (
        lines
        and all(isinstance(text, str) and not arrow.search(text) for text in texts)
        and COMMA.search(str(texts[-1]))
    ):
        return [
            _link(row)
            for row in read_rows([replace(line, content=COMMA.sub(",", str(line.content))) for line in lines])
        ]
    return None


def _link(row: Field) -> Link:
    assert isinstance(row.content, list)
    cells = row.content
    if not 2 <= len(cells) <= 3:
        raise row.error(f"this row has {counted(len(cells), 'value')}", ROW_HELP)
    if not cells[0].text() or not cells[1].text():
        raise row.error("this row leaves one end of its edge empty", ROW_HELP)
    return Link(cells[0], cells[1], cells[2] if len(cells) == 3 and cells[2].content else None)


def _adjacent(field: Field) -> Iterator[Link]:
    for neighbours in field.pairs().values():
        assert neighbours.key
        for target, cost in _neighbours(neighbours):
            if target.style in ("", "part") and target.text().count("(") != target.text().count(")"):
                raise target.error(f"this makes a node called `{target.text()}`", NEIGHBOURS_HELP)
            yield Link(neighbours.key, target, cost)


def _neighbours(field: Field) -> Iterator[tuple[Field, Field | None]]:
    if isinstance(field.content, dict):
        yield from ((cost.key, None if cost.is_blank else cost) for cost in field.content.values() if cost.key)
        return
    items = field.content if isinstance(field.content, list) else [] if field.is_blank else field.items(spaces=False)
    for item in [field] if field.style in ("'", '"') else items:
        if isinstance(item.content, dict):
            yield from _neighbours(item)
        elif isinstance(item.content, str):
            yield item, None
        elif len(item.content) == 2:
            yield item.content[0], item.content[1]
        else:
            raise item.error("this is not a neighbour and its cost", NEIGHBOURS_HELP)
