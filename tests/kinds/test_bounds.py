"""Every bound that a proof rests on, held against the true distances of small boards."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.kinds.bounds import stored, tile_patterns
from generator.kinds.bounds.disc_patterns import disc_bound
from generator.kinds.bounds.matching import cheapest_matching
from generator.kinds.parts.tiles.heuristics import pattern_table
from generator.puzzles.as_rules import as_rules
from generator.rules.lower_bound import HOPELESS
from generator.search.prover.levels import search_in_levels
from helpers import load_program, results, source_of


def bounds_of(solved, states, bound=None):
    bound, rows = bound or solved.puzzle.model.lower_bound(solved.program), np.array(states, np.int8)
    return bound.of(rows[:, bound.reads] if bound.reads else rows).tolist()


def assert_never_too_high(solved, bound=None):
    """So no position that can be solved is pruned either."""
    space = solved.space
    bounds = bounds_of(solved, space.states(range(space.size)), bound)
    assert [pair for pair in zip(bounds, space.cost_left, strict=True) if 0 <= pair[1] < pair[0]] == []


@st.composite
def warehouses(draw):
    """Boxes are pulled off their targets at random, so that the level can be solved."""
    rows, columns, boxes = draw(st.sampled_from([(4, 4, 3), (3, 5, 3), (4, 5, 2), (3, 4, 4), (5, 5, 1)]))
    cells = draw(st.permutations([(row, column) for row in range(rows) for column in range(columns)]))
    floor, targets, keeper = set(cells[: len(cells) - draw(st.integers(0, 4))]), set(cells[:boxes]), cells[boxes]
    placed = set(targets)
    for down, across in draw(st.lists(st.sampled_from([(0, 1), (1, 0), (0, -1), (-1, 0)]), min_size=15, max_size=40)):
        ahead, behind = (keeper[0] + down, keeper[1] + across), (keeper[0] - down, keeper[1] - across)
        if ahead in floor - placed:
            placed, keeper = placed - {behind} | {keeper} if behind in placed else placed, ahead

    def letter(cell):
        return (
            "#"
            if cell not in floor
            else ("@+" if cell == keeper else "$*" if cell in placed else "-.")[cell in targets]
        )

    return ["".join(letter((row, column)) for column in range(columns)) for row in range(rows)]


@settings(max_examples=60)
@given(warehouses(), st.sampled_from(["push", "move"]))
def test_sokobans_bound_is_admissible_and_its_pruning_safe(board, metric):
    solved = results(f"kind: sokoban\nmetric: {metric}\nboard: {board}")
    assert_never_too_high(solved)
    proof = search_in_levels(solved.program, 10**9, solved.puzzle.model.lower_bound(solved.program))
    assert proof.route.cost == solved.space.cost_left[0]
    assert solved.audit("distance").consistent


@pytest.mark.parametrize(
    ("board", "bound"),
    [
        (["--$--", "@-.--", "-----"], HOPELESS),  # along a wall with no target
        (["-$$..", "@----"], HOPELESS),  # two that hold each other
        (["@-----", "-$$-..", "-$$-..", "------"], HOPELESS),  # a square of four
        (["-$-$-.", "@-----", "-----."], HOPELESS),  # both can reach only one target
        (["-**--", "@$-.-", "-----"], 2),  # held fast, but at home
        (["-------", "@$.$--.", "-------"], 4),  # the nearest target cannot serve both
    ],
)
def test_sokobans_bound_sees(board, bound):
    solved = results(f"kind: sokoban\nboard: {board}")
    assert bounds_of(solved, [solved.program.start]) == [bound]


@given(st.integers(1, 5), st.lists(st.sampled_from([0, 1, 2, 3, 5, 9, 1000]), min_size=35, max_size=35))
def test_the_matching_is_the_cheapest(size, prices):
    costs = np.array(prices).reshape(7, 5)[:, :size]
    workers = np.array([np.roll(range(7), shift)[:size] for shift in range(7)])
    cheapest = [min(costs[order, range(size)].sum() for order in permutations(row)) for row in workers]
    assert cheapest_matching(costs, workers).tolist() == cheapest


def tiles(order, columns):
    board = " / ".join(" ".join(map(str, order[at : at + columns])) for at in range(0, len(order), columns))
    return f"kind: tiles\nstart: {board}\ngoal: {board}\n"


def assert_the_tile_heuristics_hold(solved, states):
    manhattan = list(map(solved.program.estimate("manhattan"), states))
    for name in ("linear_conflict", "patterns"):
        audit, estimates = solved.audit(name), list(map(solved.program.estimate(name), states))
        assert (audit.admissible, audit.consistent) == (True, True)
        assert min(np.subtract(estimates, manhattan)) == 0 < max(np.subtract(estimates, manhattan))
    assert bounds_of(solved, states) == estimates


@settings(max_examples=25)
@given(st.permutations(range(6)), st.sampled_from([2, 3]))
def test_the_tile_heuristics_hold_for_any_goal(goal, columns):
    solved = results(tiles(goal, columns))
    assert_the_tile_heuristics_hold(solved, solved.space.states(range(solved.space.size)))


def test_the_tile_heuristics_hold_where_the_board_is_mirrored():
    solved = results(tiles([3, 1, 0, 8, 2, 5, 4, 7, 6], 3))
    assert_the_tile_heuristics_hold(solved, solved.space.states(range(0, solved.space.size, 50)))


@settings(max_examples=15)
@given(st.permutations(range(9)))
def test_the_printed_tables_are_those_that_are_used(cells):
    homes = tuple(cells[:4])
    assert tile_patterns.table_of(homes, 3, 3).tobytes() == pattern_table(homes, 3, 3)


@pytest.mark.parametrize("heuristic", ["linear_conflict", "patterns"])
def test_a_computed_heuristic_is_in_the_printed_program_and_not_in_the_printed_rules(heuristic):
    solved = results(f"kind: tiles\nstart: 867/254/3_1\nstrategies: [bfs, astar: {{heuristic: {heuristic}}}]")
    printed = load_program(source_of(solved, "astar"))
    assert printed["search"](printed["Node"](printed["START"]))
    assert printed["visits"] == solved.run("astar").visited
    block = as_rules(solved.puzzle).removeprefix("```puzzle").removesuffix("```\n")
    assert f"# The runs that use {heuristic} are left out" in block
    assert list(results(block).puzzle.strategies) == ["bfs"]


@pytest.mark.parametrize(("discs", "pegs", "entries"), [(1, 3, 9), (3, 2, 4), (6, 3, 27), (6, 4, 256), (5, 5, 25)])
def test_the_disc_patterns_are_admissible(discs, pegs, entries):
    assert_never_too_high(
        results(f"kind: hanoi\ndiscs: {discs}\npegs: {pegs}"), disc_bound([pegs - 1] * discs, pegs, entries)
    )


@settings(max_examples=20)
@given(st.text("ABCD", min_size=5, max_size=5), st.text("ABCD", min_size=5, max_size=5))
def test_the_disc_patterns_are_admissible_for_any_start_and_goal(start, goal):
    assert_never_too_high(results(f"kind: hanoi\npegs: 4\nstart: {' '.join(start)}\ngoal: {' '.join(goal)}"))


@settings(max_examples=20)
@given(st.lists(st.integers(1, 5), min_size=2, max_size=6))
def test_the_gaps_are_admissible_even_with_pancakes_of_one_size(stack):
    assert_never_too_high(results(f"kind: pancakes\nstart: {stack}"))


def test_a_stored_table_is_read_again_unless_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "user_cache_path", lambda name: tmp_path)
    built = []

    def build(value):
        built.append(value)
        return np.full(stored.WORTH_STORING, value, np.uint8)

    def values():
        stored.stored.cache_clear()
        return set(stored.stored(build, 7).tolist())

    assert (values(), values(), built) == ({7}, {7}, [7])
    (file,) = tmp_path.iterdir()
    for damaged in (file.read_bytes().replace(b"\7\7\7\7", b"\7\7\0\7", 1), file.read_bytes()[:999], b""):
        file.write_bytes(damaged)
        assert values() == {7}
    assert len(built) == 4
