import pytest

from generator.figures.shared import run_verdicts
from generator.figures.shared.context import FigureContext
from helpers import GRAPH, results


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("method: dfs, worse: refuse", "stops at the first goal"),
        ("method: bfs", "fewest moves are not the cheapest"),
        ("method: astar, heuristic: high", "at A, on the best route, it says 9 where 2 is enough"),
        ("method: ucs, goal_test: generation", "as soon as a goal is generated"),
    ],
)
def test_a_run_that_misses_the_optimum_is_told_why(settings, words):
    assert words in run_verdicts.run_verdict(
        FigureContext(results(f"{GRAPH}strategies:\n  run: {{{settings}}}")), "run"
    )
