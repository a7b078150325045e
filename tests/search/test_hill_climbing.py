"""Hill climbing, held against the textbook's loop, and what a page says where it is stuck."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.search.match import match
from helpers import fenced, having, only_run, refusal, results, solve, words

NODES = "SABCDEG"
HOLLOW = "kind: swap\nstart: 2413\n"
PLATEAU = "kind: swap\nstart: 4123\n"
CORRIDOR = f'kind: maze\nboard: "S{"." * 60}#G / .{"#" * 61}. / {"." * 63}"\n'


def plain_climb(children, height, most_sideways):
    way, sideways = ["S"], 0
    while (here := way[-1]) != "G":
        lower = [child for child in children[here] if height[child] < height[here]]
        level = [child for child in children[here] if height[child] == height[here]]
        if lower:
            way.append(sorted(lower, key=height.get)[0])
            sideways = 0
        elif level and sideways < most_sideways:
            way.append(level[0])
            sideways += 1
        else:
            break
    return way


@given(
    st.fixed_dictionaries({node: st.lists(st.sampled_from(NODES.replace(node, "")), unique=True) for node in NODES}),
    st.fixed_dictionaries({node: st.integers(0, 3) for node in NODES}),
    st.integers(0, 3),
)
def test_it_goes_where_a_plain_loop_does(children, height, sideways):
    edges = [f"{node} -> {child}" for node in NODES for child in children[node]] + [f"Z -> {node}" for node in NODES]
    block = f"kind: graph\nedges: {edges}\nstart: S\ngoal: G\nheuristics: {{h: {height | {'Z': 0}}}}\n"
    run = only_run(f"method: hill_climbing, sideways: {sideways}", block)
    way = plain_climb(children, height, sideways)
    assert run["order"] == way
    ending = [run[key] for key in ("outcome", "path", "stuck_at", "stuck_after", "stuck_estimate")]
    if way[-1] == "G":
        assert ending == ["solved", way, None, None, None]
    else:
        assert ending == ["stuck", None, way[-1], len(way) - 1, height[way[-1]]]


def test_it_needs_a_heuristic():
    problem = refusal("kind: graph\nedges: [S -> G]\nstart: S\ngoal: G\nstrategies: [bfs, hill_climbing]")
    assert (problem.line, problem.message) == (5, "`hill_climbing` needs a heuristic, and this puzzle has none")


def test_sideways_is_its_own_setting():
    assert "it is for `hill_climbing`" in refusal(f"{HOLLOW}strategies: {{bfs: {{sideways: 1}}}}").help
    assert refusal(f"{HOLLOW}strategies: {{hill_climbing: {{sideways: -1}}}}").line == 3


def test_a_limit_is_not_being_stuck():
    run = only_run("method: hill_climbing, sideways: 100", PLATEAU + "limits: {visits: 20}\n")
    assert (run["outcome"], run["visited"], run["stuck_at"]) == ("limit", 20, None)


def test_being_stuck_proves_nothing():
    best = solve(f"{HOLLOW}strategies: [hill_climbing]\nlimits: {{states: 1, proof: 1}}")["best"]
    assert best["solvable"] is not False


def test_match_finds_how_many_steps_sideways():
    found = match(results(PLATEAU).program, ["4 1 2 3", "1 4 2 3", "4 1 2 3"]).matches
    assert [each.settings["sideways"] for each in found if each.method == "hill_climbing"] == [[2]]


@pytest.mark.parametrize(
    ("block", "said"),
    [
        (
            HOLLOW,
            "The search is stuck at 2 4 1 3. That is a local minimum: its estimate is 1, and every move raises it. "
            "The estimate would be 2 after “1↔2”, 2 after “2↔3” and 2 after “3↔4”. "
            "That does not show whether there is a solution. In fact there is a solution.",
        ),
        (PLATEAU, "That is on a plateau: its estimate is 1, and no move lowers it."),
        (
            "kind: swap\nstart: 567891234\nlimits: {states: 1, proof: 1}\n",
            "The lowest estimate of its 8 children is 2.",
        ),
        ('kind: maze\nboard: "S#G"\n', "The search is stuck at 1,1. No move can be made there."),
    ],
)
def test_the_page_says_where_and_why(site, block, said):
    assert said in words(site.page(fenced(f"{block}strategies: [hill_climbing]")))


def test_the_tree_shows_the_end_of_a_long_climb_and_no_solution(site):
    page = site.page(fenced(f"{CORRIDOR}strategies: [hill_climbing]") + "{{ tree(hill_climbing) }}")
    (branches,) = having(page, "branches")
    (stuck,) = having(branches, "stuck")
    assert "#61 !" in words(stuck)
    assert [each for each in having(branches, "pruned") if each.get("data-parent") == stuck.get("data-item")]
    assert having(branches, "stub", "chain")
    assert not having(branches, "solution")
    assert "The search is stuck at 1,61." in words(page)
    assert "middle of the solution" not in words(page)


def test_an_early_tree_does_not_give_the_end_away(site):
    page = site.page(fenced(f"{CORRIDOR}strategies: [hill_climbing]") + "{{ tree(hill_climbing, step=3) }}")
    assert not having(page, "stuck")
    assert "is stuck" not in words(page)
