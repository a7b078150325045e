"""The prover against the survey, and what it reports when it cannot finish."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import kinds, limits
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.results import Results
from generator.search.prover import levels
from generator.search.prover.levels import search_in_levels
from helpers import KINDS_WITH_MOVES, fenced, results, solve, words

UNSURVEYED = "\nlimits: {states: 1, visits: 1, proof: 5000000}"
EIGHT = "kind: tiles\nstart: 867/254/3_1\nstrategies: [greedy]"
COUNTER = "kind: rules\nstate: {k: 1}\nmoves: [{name: up, do: k += 1}, {name: twice, do: k *= 2}]\nstrategies: [dfs]\n"
PLENTY = 10**9


def assert_is_a_solution(program, route):
    steps = list(zip(route.states, route.moves, route.states[1:], strict=False))
    costs = [{(m, child): cost for m, child, cost in program.successors(a)}[move, b] for a, move, b in steps]
    assert (route.states[0], program.is_goal(route.states[-1]), sum(costs)) == (program.start, True, route.cost)


def assert_agrees_with_the_survey(solved, guidance):
    proof, best = search_in_levels(solved.program, PLENTY, guidance), solved.space.best_route
    assert (proof.limit, proof.route and proof.route.cost) == (None, best and best.cost)
    if proof.route:
        assert_is_a_solution(solved.program, proof.route)


@pytest.mark.parametrize("batch", [3, levels.BATCH])
@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_it_agrees_with_the_survey_on_every_kind(kind, batch, monkeypatch):
    monkeypatch.setattr(levels, "BATCH", batch)
    solved = results(f"kind: {kind}\n{kinds.kind_named(kind).example}")
    model = solved.puzzle.model
    assert_agrees_with_the_survey(solved, [])
    assert_agrees_with_the_survey(solved, [h for h in model.consistent_heuristics if h in model.rules.heuristics])
    if model.lower_bound:
        assert_agrees_with_the_survey(solved, model.lower_bound(solved.program))


NODES = st.sampled_from("SABCDEFG")
COSTS = st.sampled_from(["0", "0.5", "1", "2", "7", "300"])


@settings(max_examples=80)
@given(st.dictionaries(st.tuples(NODES, NODES), COSTS, min_size=6, max_size=24))
def test_it_agrees_with_the_survey_where_costs_differ_or_are_nothing(edges):
    edges = {("S", "A"): "9", ("G", "S"): "1"} | {pair: cost for pair, cost in edges.items() if pair[0] != pair[1]}
    listing = "".join(f"  {a} -> {b}: {cost}\n" for (a, b), cost in edges.items())
    assert_agrees_with_the_survey(results(f"kind: graph\nedges:\n{listing}start: S\ngoal: G"), [])


@pytest.mark.parametrize(
    ("block", "cost"),
    [
        (EIGHT, 31),
        ("kind: tiles\nstart: _ 5 3 2 1/9 4 8 7 6", 55),
        ("kind: hanoi\ndiscs: 10\npegs: 4", 49),
        ("kind: pancakes\nstart: 2 4 6 8 10 12 14 16 18 20 1 3 5 7 9 11 13 15 17 19", 20),
        (COUNTER + "goal: k == 70000", 21),  # a doubling for each bit but the first, and a step for each 1
    ],
)
def test_best_is_proved_whatever_the_runs(block, cost):
    solved = results(block + UNSURVEYED)
    assert (solved.best.proof, solved.best.route.cost, solved.best_summary()["at_least"]) == ("prover", cost, cost)
    assert_is_a_solution(solved.program, solved.best.route)


def test_a_runs_route_is_judged_by_the_proof():
    runs = "[greedy, {lucky: {method: astar, weight: 1.01}}]"
    found = solve(f"kind: tiles\nstart: 867/254/3_1\nstrategies: {runs}\nlimits: {{states: 1, proof: 5000000}}")["runs"]
    assert (found["greedy"]["optimal"], found["lucky"]["optimal"]) == (False, True)


def test_an_authors_heuristic_is_not_trusted():
    graph = "kind: graph\nedges: {S -> A: 1, A -> G: 1, S -> G: 5}\nstart: S\ngoal: G\nstrategies: [astar]\n"
    found = solve(graph + "heuristics: {h: {S: 0, A: 90, G: 0}}\nlimits: {states: 1, proof: 100000}")
    assert (found["runs"]["astar"]["cost"], found["best"]["cost"]) == (5, 2)


def test_an_authors_heuristic_does_not_inherit_the_trust_of_its_name():
    block = (
        "kind: tiles\nstart: 867/254/3_1\nheuristics: {patterns: 99.5, manhattan: 99, misplaced: 99}\nstrategies: []"
    )
    solved = results(block + UNSURVEYED)
    assert (solved.best.proof, solved.best_summary()["cost"]) == ("prover", 31)


def test_it_proves_that_there_is_no_solution(site):
    page = site.page(fenced("kind: sokoban\nboard: ['-$$--', '@----', '-..--']" + UNSURVEYED) + "{{ verdict() }}")
    assert "It cannot be done. A separate search proves it" in words(page)


def test_the_page_says_how_the_best_was_proved(site):
    said = words(site.page(fenced(EIGHT + UNSURVEYED) + "{{ verdict() }}"))
    assert "The best solution takes 31 moves. A separate A* search proves it" in said


def test_out_of_nodes_it_reports_what_it_proved(site):
    block = EIGHT + "\nlimits: {states: 1, visits: 1, proof: 40000}"
    best = solve(block)["best"]
    assert (best["solvable"], best["moves"]) == (True, None)
    assert 21 < best["at_least"] < 31
    said = words(site.page(fenced(block) + "{{ verdict() }} Over {{ best.at_least - 1 }}."))
    assert f"Any solution takes at least {best['at_least']} moves." in said
    assert f"Over {best['at_least'] - 1}." in said


def test_out_of_memory_it_stops(monkeypatch):
    monkeypatch.setattr(limits, "PROOF_BYTES", 280_000)
    solved = results(EIGHT + UNSURVEYED)
    assert (solved.proof.limit, solved.best.route) == ("memory", None)


def test_a_survey_that_is_cut_short_cuts_the_proof_short():
    solved = results(EIGHT + "\nlimits: {states: 100}")
    assert (solved.best.route, solved.best.at_least, solved.proof.nodes) == (None, 21, 0)


@pytest.mark.parametrize("board", ["12/3_", "123/45_", "1/2/3/_"])
def test_a_survey_is_spared_only_where_it_could_not_finish(board):
    block = f"kind: tiles\nstart: {board}\n"
    size = results(block).space.size
    enough, too_few = (results(f"{block}limits: {{states: {states}}}") for states in (size, size - 1))
    assert (enough.survey_limit, too_few.survey_limit, too_few.work_done) == (None, "states", 0)
    assert too_few.survey.limit == "states"


def test_rules_that_may_be_endless_get_a_share_of_the_budget():
    assert results(EIGHT).proof_nodes == limits.PROOF_NODES == 10 * results(COUNTER + "goal: k < 0").proof_nodes


@pytest.mark.parametrize("move", ["k *= 1000", "k += 1 + [0, 0, 0, 0, 0, 0][k]"])
def test_a_state_that_cannot_be_worked_out_ends_the_proof_and_proves_nothing(move):
    solved = results(f"kind: rules\nstate: {{k: 1}}\nmoves: [{{name: m, do: '{move}'}}]\ngoal: k < 0" + UNSURVEYED)
    assert (solved.proof.limit, solved.best.solvable) == ("rules", None)


def test_it_shows_progress():
    told = []
    solved = Results(read_puzzle(BlockSource(EIGHT + UNSURVEYED)), lambda *news: told.append(news))
    assert solved.best.route
    counts = [count for doing, count in told if doing == "proof"]
    assert counts[0] < counts[-1]


def test_the_students_edition_proves_nothing(site, monkeypatch):
    monkeypatch.setattr(Results, "proof", property(lambda self: pytest.fail("the prover ran")))
    assert "31 moves" not in words(site.page(fenced(EIGHT + UNSURVEYED), questions=True))


STOPPED = "\nlimits: {states: 1, visits: 1, proof: 1}"


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        ("kind: tiles\nstart: 4 1 2 / 5 3 _", "Parity allows it"),
        ("kind: hanoi\ndiscs: 3\nstart: B A C", "With three pegs or more"),
        ("kind: pancakes\nstart: 3 1 3 2", "Any stack can be sorted"),
        ("kind: swap\nstart: 3 1 4 2", "Any row can be put in order"),
    ],
)
def test_a_kind_knows_that_there_is_a_solution_where_every_search_stops(site, block, reason):
    assert results(block).space.goals
    said = words(site.page(fenced(block + STOPPED) + "{{ verdict() }}"))
    assert f"It can be done, but the best solution is not known. {reason}" in said


@pytest.mark.parametrize(
    "block",
    [
        "kind: tiles\nstart: 2 / 3 / 1 / _",
        "kind: hanoi\ndiscs: 3\npegs: 2",
        "kind: swap\nstart: 3 2 1\nforbid: {the way in: 'pieces == [2, 1, 3] or pieces == [1, 3, 2]'}",
    ],
)
def test_it_claims_none_beyond_its_proof(block):
    assert results(block).best.solvable is False
    assert solve(block + STOPPED)["best"]["solvable"] is None
