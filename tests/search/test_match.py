import pytest

from generator.search.match import match
from generator.terminal.matching import match_order
from helpers import DIAMOND, GRAPH, JUGS, results


def test_match_names_only_the_settings_that_matter():
    lines = match_order(results(GRAPH).puzzle, "S, C, G").splitlines()
    assert "  dfs: {goal_test: generation, children: reversed}" not in lines
    assert any(line.startswith("  dfs: {") and "children: reversed" in line and "repeats" not in line for line in lines)


def test_match_names_the_first_step_that_nothing_explains():
    text = match_order(results(GRAPH).puzzle, "S G A")
    assert "No method explains step 2" in text
    assert "B was expected by bfs" in text


@pytest.mark.parametrize(
    "order", ["(0,0), (3,0), (0,5)", "(0, 0) -> (3, 0) -> (0, 5)", "(0, 0); (3, 0); (0, 5)", "(0 0, 3 0, 0 5)"]
)
def test_match_reads_states_in_a_textbooks_brackets(order):
    puzzle = results(JUGS).puzzle
    assert match_order(puzzle, order) == match_order(puzzle, "0 0, 3 0, 0 5")


@pytest.mark.parametrize(
    "order", ["1,1; 1,2; 1,3", "1,1, 1,2, 1,3", "(1,1), (1,2), (1,3)", "(1, 1), (1, 2), (1, 3)", "1,1 1,2 1,3"]
)
def test_match_reads_states_that_hold_commas(order):
    assert match_order(results("kind: maze\nboard: S.G").puzzle, order).startswith("These visit")


def test_match_finds_skip():
    found = match(results(DIAMOND).program, list("SABCG")).matches
    rules = [rule for each in found if each.method == "ucs" for rule in each.settings["repeats"]]
    assert "skip" in rules
    assert "allow" not in rules


def test_match_tries_the_heuristics_that_are_written_in_python():
    solved = results("kind: tiles\nstart: 1 3 2 / 5 4 _\nstrategies: {astar: {heuristic: linear_conflict}}")
    found = match(solved.program, solved.route_part("astar", "order")).matches
    named = {name for each in found if each.method == "astar" for name in each.settings["heuristic"]}
    assert "linear_conflict" in named
    assert "manhattan" not in named
