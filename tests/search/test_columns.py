"""Long columns go through NumPy and short ones do not, and the two must agree."""

from array import array
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from generator.search import columns, search_trace
from helpers import fenced, snapshot

PUZZLES = (
    "kind: tiles\nstart: 412/_53\nstrategies: [bfs, dfs, ids, idastar, astar, heuristic, bidirectional]",
    "kind: maze\nboard: 'S..#/.#../...G'\nstrategies: [ucs, recursive, greedy]",
    "kind: tiles\nstart: 412/_53\nlimits: {states: 20, visits: 70}",
    "kind: queens\nsize: 5",
)


def everything(values, flags, order):
    firsts = sorted(order[: len(order) // 2] * 2)
    filled = flags.copy()
    columns.fill(filled, firsts, 1)
    return [
        columns.picked(values, [*order, columns.ABSENT] if order else []),
        columns.flagged(values, flags),
        columns.flagged(range(3, 3 + len(flags)), flags),
        columns.places_of(order[1:], len(order)),
        filled,
        columns.picked_flags(flags, order),
        columns.above_zero(values),
        columns.are_distinct(values),
        columns.flags_in_groups(flags, array("q", firsts)),
        columns.groups_by_place(array("q", firsts), len(order)),
        columns.counted(values),
        columns.as_bytes(values),
    ]


@given(st.lists(st.tuples(st.integers(-1, 70_000), st.booleans()), max_size=12), st.randoms())
def test_numpy_gives_what_python_gives(rows, chance):
    values, flags = [value for value, _ in rows], bytearray(flag for _, flag in rows)
    order = chance.sample(range(len(rows)), len(rows))
    in_python = everything(values, flags, order)
    with patch.object(columns, "LONG", 0):
        assert everything(values, flags, order) == in_python


def test_a_site_is_the_same_whatever_counts_as_long(site, monkeypatch):
    monkeypatch.setattr("generator.limits.STEPPED_VISITS", 5)
    site.write("page.md", "".join(map(fenced, PUZZLES)))
    site.build(cached=False, output=site.root / "short")
    monkeypatch.setattr(columns, "LONG", 0)
    monkeypatch.setattr(search_trace, "NODES_PER_BATCH", 3)
    site.build(cached=False)
    assert snapshot(site.output) == snapshot(site.root / "short")
