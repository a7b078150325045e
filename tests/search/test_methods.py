import gc
from decimal import Decimal

import pytest

from generator.search.guarantees import Flaw
from generator.search.loops.best_first import BEST_FIRST
from generator.search.methods import METHODS
from generator.search.resources import without_collection
from generator.search.settings import Repeats
from generator.search.strategy import Method, Priority
from generator.search.tree import Tree
from helpers import DIAMOND, GRAPH, JUGS, fenced, only_run, refusal, results, solve, words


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


def test_bidirectional_needs_moves_that_can_be_undone():
    assert "can be undone" in refusal(f"{JUGS}strategies: [bidirectional]").message
    out_of_reach = "kind: jugs\ncapacities: 3 5\nstart: 3 0\ngoal: 1 2\n"
    assert only_run("method: bidirectional", out_of_reach)["outcome"] == "unsolvable"
    assert only_run("method: bidirectional", "kind: hanoi\ndiscs: 5\nlimits: {states: 1}\n")["moves"] == 31


def test_skip_keeps_every_child_and_passes_over_visited_states():
    skip, visited = (only_run(f"method: ucs, repeats: {rule}", DIAMOND) for rule in ("skip", "visited"))
    assert skip["order"] == visited["order"] == list("SABCG")
    # After A, both hold B 2, C 3 and B 4. Only `skip` also holds S 2.
    assert (skip["max_frontier"], visited["max_frontier"]) == (4, 3)


def test_a_new_method_needs_only_its_record_and_promises_nothing(monkeypatch, site):
    method = Method(
        "eager",
        BEST_FIRST,
        priority=Priority(g=1, h=5),
        repeats=Repeats.CHEAPER,
        title=lambda run: "Eager search",
        idea=lambda run: "It trusts the estimate.",
    )
    monkeypatch.setitem(METHODS, "eager", method)
    unsurveyed = results(f"{GRAPH}limits: {{states: 2}}\nstrategies: [eager]")
    assert unsurveyed.why_not_optimal(method.strategy()) is Flaw.NO_GUARANTEE
    assert (unsurveyed.run("eager").route.cost, unsurveyed.best.route) == (6, None)
    text = words(site.page(fenced(f"{GRAPH}strategies: [eager]")))
    for expected in ("Eager search", "rank = child.g + 5 * child.h", "1+5×1=6", "does not promise the best route"):
        assert expected in text


@pytest.mark.parametrize("method", ["bfs", "heuristic", "astar", "idastar", "bidirectional"])
def test_a_search_leaves_no_nodes_for_the_collector(method):
    solved = results(f"{GRAPH}strategies: [{method}]")
    gc.collect()
    with without_collection():
        before = sum(type(each) is Tree for each in gc.get_objects())
        solved.run(method)
        assert sum(type(each) is Tree for each in gc.get_objects()) == before
