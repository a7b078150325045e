from decimal import Decimal

import pytest

from generator.figures.shared import methods, run_verdicts
from generator.figures.shared.context import FigureContext
from generator.terminal.solving import match_order
from helpers import JUGS, refusal, results, solve

GRAPH = """kind: graph
edges: {S -> B: 1, S -> A: 1, S -> C: 3, B -> G: 5, A -> C: 1, C -> G: 1}
start: S
goal: G
heuristics: {h: {S: 3, A: 2, B: 1, C: 1, G: 0}, high: {S: 0, A: 9, B: 0, C: 9, G: 0}}
"""


def only_run(settings, puzzle=GRAPH):
    return solve(f"{puzzle}strategies:\n  run: {{{settings}}}")["runs"]["run"]


@pytest.mark.parametrize(
    ("settings", "order", "cost"),
    [
        ("method: bfs", "SBACG", 6),
        ("method: bfs, goal_test: generation", "SB", 6),
        ("method: bfs, children: name", "SABCG", 6),
        ("method: dfs, children: reversed", "SCG", 4),
        ("method: dfs, children: estimate", "SBG", 6),
        ("method: ucs", "SBACG", 3),
        ("method: ucs, ties: newest", "SABCG", 3),
        ("method: ucs, ties: name", "SABCG", 3),
        ("method: ucs, repeats: generated", "SBACG", 6),
        ("method: greedy", "SBG", 6),
        ("method: astar", "SBACG", 3),
        ("method: astar, weight: 5", "SBG", 6),
        ("method: astar, heuristic: high", "SBG", 6),
        ("method: beam, width: 1", "SBG", 6),
        ("method: ids, first_depth: 1", "SBACSBG", 6),
        ("method: idastar", "SBACG", 3),
        ("method: bidirectional", "SGBA", 3),
        ("method: exhaustive, depth_first: true", "SBGACG", 3),
    ],
)
def test_orders_worked_by_hand(settings, order, cost):
    run = only_run(settings)
    assert ("".join(run["order"]), run["cost"]) == (order, cost)


def test_counts_worked_by_hand():
    run = only_run("method: ucs")
    assert [run[count] for count in ("visited", "expanded", "generated", "max_frontier")] == [5, 4, 7, 3]


def test_decimal_costs_tie_exactly():
    best = solve("kind: graph\nedges: {S -> A: 0.1, A -> G: 0.2, S -> G: 0.3}\nstart: S\ngoal: G")["best"]
    assert (best["cost"], best["solutions"], best["moves"]) == (Decimal("0.3"), 2, 1)


def test_an_exhaustive_run_at_its_limit_gives_its_best_so_far():
    run = only_run("method: exhaustive, depth_first: true", GRAPH + "limits: {visits: 4}\n")
    assert (run["outcome"], run["cost"], run["found"], run["visited"]) == ("limit", 6, 1, 4)


def test_a_route_of_100000_moves():
    block = (
        "kind: rules\nstate: {k: 0}\nmoves: [{name: up, if: k < 100000, do: k += 1}]\ngoal: "
        "k == 100000\nstrategies: [recursive]"
    )
    assert solve(block)["runs"]["recursive"]["moves"] == 100_000


@pytest.mark.parametrize(
    ("strategies", "cost"), [("[ucs]", 3), ("[bfs]", None), ("[astar]", None), ("{ucs: {goal_test: generation}}", None)]
)
def test_without_a_survey_only_a_guarantee_gives_the_best(strategies, cost):
    best = solve(f"{GRAPH}limits: {{states: 2}}\nstrategies: {strategies}")["best"]
    assert (best["solvable"], best["cost"], best["solutions"]) == (True, cost, None)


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
        ("repeats: path", "needs `method"),
    ],
)
def test_a_setting_that_cannot_apply_gets_a_hint(settings, words):
    assert words in refusal(f"{GRAPH}strategies:\n  run: {{{settings}}}").help


def test_bidirectional_needs_moves_that_can_be_undone():
    assert "can be undone" in refusal(f"{JUGS}strategies: [bidirectional]").message
    out_of_reach = "kind: jugs\ncapacities: 3 5\nstart: 3 0\ngoal: 1 2\n"
    assert only_run("method: bidirectional", out_of_reach)["outcome"] == "unsolvable"
    assert only_run("method: bidirectional", "kind: hanoi\ndiscs: 5\nlimits: {states: 1}\n")["moves"] == 31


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


def test_pseudocode_and_conventions_follow_the_settings():
    strategy = results(
        f"{GRAPH}strategies: {{astar: {{repeats: visited, ties: name, weight: 1.5}}}}"
    ).puzzle.strategies["astar"]
    assert "g + 1.5 × h" in methods.pseudocode(strategy)
    assert "if node was visited: skip it" in methods.pseudocode(strategy)
    assert "ties go in alphabetical order" in methods.conventions(strategy)


def test_audit_finds_the_smallest_counterexample():
    solved = results(GRAPH)
    audit = solved.audit("high")
    assert solved.audit("h").admissible
    assert not solved.audit("h").consistent
    assert (audit.overestimates, solved.program.text(audit.overestimate.state), audit.overestimate.true) == (2, "C", 1)


def test_audit_counts_the_starts_that_refusing_loses():
    starts = results("kind: swap\nstart: 1234").program.sample(100)
    outcomes = [
        only_run("method: dfs, worse: refuse", f"kind: swap\nstart: {list(start)}\n")["outcome"] for start in starts
    ]
    assert results("kind: swap\nstart: 1234").audit("descents").stranded == outcomes.count("gave_up") > 0


def test_match_names_only_the_settings_that_matter():
    lines = match_order(results(GRAPH).puzzle, "S, C, G").splitlines()
    assert "  dfs: {goal_test: generation, children: reversed}" not in lines
    assert any(line.startswith("  dfs: {") and "children: reversed" in line and "repeats" not in line for line in lines)


def test_match_names_the_first_step_that_nothing_explains():
    text = match_order(results(GRAPH).puzzle, "S G A")
    assert "No method explains step 2" in text
    assert "B was expected by bfs" in text


@pytest.mark.parametrize("order", ["1,1; 1,2; 1,3", "1,1, 1,2, 1,3", "(1,1), (1,2), (1,3)", "1,1 1,2 1,3"])
def test_match_reads_states_that_hold_commas(order):
    assert match_order(results("kind: maze\nboard: S.G").puzzle, order).startswith("These visit")
