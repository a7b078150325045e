"""Every solution of well-known constraint puzzles beside python-constraint2, and the time of their whole pages."""

import time
from collections.abc import Callable
from functools import partial
from itertools import combinations, product
from operator import mul
from pathlib import Path
from statistics import median

from constraint import AllDifferentConstraint, ExactSumConstraint, Problem

from benchmarks.timing import BUILD_SITE, heading, row, timed
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.results import results_of
from generator.rules import scalar, syntax

TOO_SLOW_FOR_THE_PEER = "17 givens, against backtracking"  # it takes minutes
SUDOKUS = {
    "Inkala's Sudoku of 2012": "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "AI Escargot": "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    "Platinum Blonde": ".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6...",
    TOO_SLOW_FOR_THE_PEER: "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9",
}
MONEY = "kind: cryptarithm\nsum: SEND + MORE = MONEY"
ZEBRA_GROUPS = [
    "red green ivory yellow blue",
    "English Spanish Ukrainian Norwegian Japanese",
    "coffee tea milk juice water",
    "Gold Kools Chesterfield Lucky Parliament",
    "dog snails fox horse zebra",
]
ZEBRA_SAME = [
    "English red",
    "Spanish dog",
    "coffee green",
    "Ukrainian tea",
    "Gold snails",
    "Kools yellow",
    "Lucky juice",
    "Japanese Parliament",
]
ZEBRA_NEXT = ["Chesterfield fox", "Kools horse", "Norwegian blue"]


def _zebra_block() -> str:
    groups = [", ".join(group.split()) for group in ZEBRA_GROUPS]
    rules = ["green == ivory + 1", "milk == 3", "Norwegian == 1", *(" == ".join(pair.split()) for pair in ZEBRA_SAME)]
    rules += [f"abs({' - '.join(pair.split())}) == 1" for pair in ZEBRA_NEXT]
    lines = ["kind: constraints", "variables:", *(f"  {group}: 1..5" for group in groups), "different:"]
    return "\n".join([*lines, *(f"  - [{group}]" for group in groups), "must:", *(f"  - {rule}" for rule in rules)])


def _zebra(problem: Problem) -> None:
    for group in map(str.split, ZEBRA_GROUPS):
        problem.addVariables(group, range(1, 6))
        problem.addConstraint(AllDifferentConstraint(), group)
    for pair in ZEBRA_SAME:
        problem.addConstraint(lambda a, b: a == b, pair.split())
    for pair in ZEBRA_NEXT:
        problem.addConstraint(lambda a, b: abs(a - b) == 1, pair.split())
    problem.addConstraint(lambda green, ivory: green == ivory + 1, ["green", "ivory"])
    problem.addConstraint(lambda house: house == 3, ["milk"])
    problem.addConstraint(lambda house: house == 1, ["Norwegian"])


def _sudoku(board: str, problem: Problem) -> None:
    for cell, sign in enumerate(board):
        problem.addVariable(cell, range(1, 10) if sign == "." else [int(sign)])
    for n in range(9):
        box = [n // 3 * 27 + n % 3 * 3 + 9 * r + c for r, c in product(range(3), repeat=2)]
        for unit in (range(9 * n, 9 * n + 9), range(n, 81, 9), box):
            problem.addConstraint(AllDifferentConstraint(), list(unit))


def _queens(size: int, problem: Problem) -> None:
    problem.addVariables(range(size), range(size))
    for first, second in combinations(range(size), 2):
        problem.addConstraint(lambda a, b, apart=second - first: a != b and abs(a - b) != apart, (first, second))


def _money(as_a_sum: bool, problem: Problem) -> None:
    """As a function of all the letters, or as the weighted sum that its solver can bound."""
    problem.addVariables("ENDORY", range(10))
    problem.addVariables("SM", range(1, 10))
    problem.addConstraint(AllDifferentConstraint())
    weights = [1000, 91, -90, 1, -9000, -900, 10, -1]
    if as_a_sum:
        problem.addConstraint(ExactSumConstraint(0, weights), "SENDMORY")
    else:
        problem.addConstraint(lambda *digits: sum(map(mul, weights, digits)) == 0, "SENDMORY")


PUZZLES: dict[str, tuple[str, Callable[[Problem], None]]] = {
    **{name: (f"kind: sudoku\nboard: {board}", partial(_sudoku, board)) for name, board in SUDOKUS.items()},
    "SEND + MORE, theirs as a function": (MONEY, partial(_money, False)),
    "SEND + MORE, theirs as a weighted sum": (MONEY, partial(_money, True)),
    "The zebra puzzle": (_zebra_block(), _zebra),
    "10 queens": ("kind: queens\nsize: 10", partial(_queens, 10)),
}


def _ours(block: str) -> tuple[int, float, float]:
    """The count, the seconds to read the block, and those to search."""
    for remembered in (scalar._compiled, syntax._checked_tree):  # or only the first run would parse and compile
        remembered.cache_clear()
    started = time.perf_counter()
    results = results_of(read_puzzle(BlockSource(block)))
    read = time.perf_counter()
    count = results.best.solutions or 0
    return count, read - started, time.perf_counter() - read


def _theirs(model: Callable[[Problem], None]) -> tuple[int, float]:
    started = time.perf_counter()
    model(problem := Problem())
    return len(problem.getSolutions()), time.perf_counter() - started


def run(scratch: Path) -> None:
    heading("Puzzle", "Solutions", "Reading", "Our search", "python-constraint2", "Ratio", "Whole page")
    (scratch / "content").mkdir()
    for name, (block, model) in PUZZLES.items():
        counts, readings, searches = zip(*(_ours(block) for _run in range(5)), strict=True)
        ours, peer = median(searches), ["not run", ""]
        if name != TOO_SLOW_FOR_THE_PEER:
            assert _theirs(model)[0] == counts[0]
            theirs = _theirs(model)[1]
            peer = [f"{1000 * theirs:,.1f} ms", f"{theirs / ours:.1f}"]
        (scratch / "content/page.md").write_text(f"```puzzle\n{block}\n```\n")
        page = timed([BUILD_SITE, "--no-cache"], scratch).seconds
        row(name, str(counts[0]), f"{1000 * median(readings):.1f} ms", f"{1000 * ours:.1f} ms", *peer, f"{page:.1f} s")
