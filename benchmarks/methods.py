"""Each method on the 31-move 8-puzzle, beside a hand-written loop, and A* beside two teaching libraries."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from benchmarks import plain_loops as plain
from benchmarks.timing import call_seconds, heading, row
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.results import Results

BY_HAND: dict[str, Callable[[], int]] = {
    "bfs: {}": plain.breadth_first,
    "dfs: {}": plain.depth_first,
    "heuristic: {}": lambda: plain.depth_first(postponing=True),
    "exhaustive: {}": lambda: plain.best_first(lambda g, board: g, to_the_end=True),
    "ucs: {}": lambda: plain.best_first(lambda g, board: g),
    "greedy: {}": lambda: plain.best_first(lambda g, board: plain.manhattan(board)),
    "astar: {}": lambda: plain.best_first(lambda g, board: g + plain.manhattan(board)),
    "dls: {depth: 25}": lambda: plain.deepening(False, 250_000, 25),
    "ids: {}": lambda: plain.deepening(False, 250_000),
    "idastar: {}": lambda: plain.deepening(True, 250_000),
    "beam: {width: 2000}": lambda: plain.beam(2000),
    "bidirectional: {}": plain.bidirectional,
}


def _results(run: str) -> Results:
    return Results(read_puzzle(BlockSource(f"kind: tiles\nstart: 867/254/3_1\nstrategies: {{{run}}}")))


def _simpleai() -> None:
    from simpleai.search import SearchProblem, astar

    class Puzzle(SearchProblem):  # type: ignore[misc]
        actions = staticmethod(plain.slides)
        heuristic = staticmethod(plain.manhattan)

        def result(self, state: Any, action: Any) -> Any:
            return action

        def is_goal(self, state: Any) -> bool:
            return bool(state == plain.GOAL)

    assert astar(Puzzle(plain.START), graph_search=True).depth == 31


def _aima() -> None:
    from aima3.search import Problem, astar_search

    class Puzzle(Problem):  # type: ignore[misc]
        actions = staticmethod(plain.slides)

        def result(self, state: Any, action: Any) -> Any:
            return action

    assert astar_search(Puzzle(plain.START, plain.GOAL), lambda node: plain.manhattan(node.state)).depth == 31


def run(_scratch: Path) -> None:
    heading("Method", "Our visits a second", "A plain loop's", "Ratio")
    for settings, by_hand in BY_HAND.items():
        results, name = _results(settings), settings.partition(":")[0]
        ours = results.run(name).visited / call_seconds(
            lambda results=results, name=name: results.run.__wrapped__(name), 5
        )
        theirs = by_hand() / call_seconds(by_hand, 5)
        row(f"`{name}`", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}×")
    heading("A*, from the block's text", "Ours", "Peer", "Ratio")
    ours = call_seconds(lambda: _results("astar: {}").run("astar"), 5)
    for name, peer in (("simpleai", _simpleai), ("aima3", _aima)):
        if find_spec(name):
            theirs = call_seconds(peer, 1)
            row(name, f"{ours:.3f} s", f"{theirs:.1f} s", f"{theirs / ours:.0f}×")
