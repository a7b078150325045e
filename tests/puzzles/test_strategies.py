import pytest

from helpers import GRAPH, refusal


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("method: dfs, ties: name", "`children`"),
        ("method: exhaustive, goal_test: generation", "goes on after a solution"),
        ("method: dls", "depth: 3"),
        ("method: beam", "width: 3"),
        ("method: bfs, worse: refuse", "depth-first"),
        ("method: bfs, heuristic: h", "it is used by"),
        ("method: astar, heuristic: hihg", "did you mean `high`"),
        ("method: ids, depth: 3", "it is for `dls`; `ids` takes"),
        ("repeats: path", "needs `method"),
    ],
)
def test_a_setting_that_cannot_apply_gets_a_hint(settings, words):
    assert words in refusal(f"{GRAPH}strategies:\n  run: {{{settings}}}").help
