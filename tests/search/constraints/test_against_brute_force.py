import io
import json
from contextlib import redirect_stdout

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.search.listings.listing import MOST_LINES
from helpers import CONSTRAINT_KINDS, example_of, load_program, results, solve, source_of
from random_constraints import SETTINGS, puzzles

METHODS = ["iterative", "recursive", "exhaustive"]


def named(chosen):
    return "-".join(chosen.values())


def printed_by(solved, name):
    with redirect_stdout(io.StringIO()) as output:
        load_program(source_of(solved, name))["main"]()
    return output.getvalue().splitlines()


@settings(max_examples=400)
@given(puzzles())
def test_the_prover_counts_as_brute_force_does(puzzle):
    best, solutions = solve(puzzle.block + "strategies: []")["best"], puzzle.solutions
    assert (best["solutions"], best["solvable"]) == (len(solutions), bool(solutions))
    assert best["assignment"] == (solutions[0] if solutions else None)


@pytest.mark.parametrize("chosen", SETTINGS, ids=named)
@settings(max_examples=25)
@given(puzzle=puzzles(), method=st.sampled_from(METHODS))
def test_every_setting_agrees_with_brute_force_and_with_its_program(chosen, puzzle, method):
    solved, solutions = results(puzzle.with_run(method, chosen)), puzzle.solutions
    run = solved.summary()["runs"]["run"]
    assert run["outcome"] == ("solved" if solutions else "unsolvable")
    assert run["assignment"] in (solutions or [None])
    if solutions and (chosen["variable"], chosen["values"]) == ("listed", "listed"):
        assert run["assignment"] == solutions[0]
    if method == "exhaustive":
        view = solved.view("run")
        found = [solved.program.assignment(view.node(goal.node).state) for goal in solved.run("run").arrivals]
        assert sorted(found, key=solutions.index) == solutions
    assert printed_by(solved, "run") == [*(run["path"] or ()), f"moves={run['moves']} visited={run['visited']}"]


@settings(max_examples=60)
@given(puzzles())
def test_more_inference_never_visits_more_in_the_order_listed(puzzle):
    runs = "".join(f"\n  {each}: {{method: recursive, inference: {each}}}" for each in ("none", "forward", "arcs"))
    visits = [run["visited"] for run in solve(f"{puzzle.block}strategies:{runs}")["runs"].values()]
    assert visits == sorted(visits, reverse=True)


@pytest.mark.parametrize("kind", CONSTRAINT_KINDS)
@pytest.mark.parametrize("method", METHODS)
def test_each_kind_has_short_programs_that_get_its_numbers(kind, method):
    for chosen in SETTINGS:
        solved = results(f"{example_of(kind)}strategies: {{run: { ({'method': method, **chosen}) }}}")
        run = solved.summary()["runs"]["run"]
        assert printed_by(solved, "run") == [*run["path"], f"moves={run['moves']} visited={run['visited']}"]
        assert 10 <= len(solved.listing("run")) <= MOST_LINES
        assert len(source_of(solved, "run").splitlines()) < 150


def test_a_program_stops_where_its_run_did():
    solved = results("kind: queens\nsize: 8\nlimits: {visits: 200}")
    assert printed_by(solved, "iterative") == ["moves=None visited=200"]
    assert printed_by(solved, "exhaustive")[-1] == "moves=8 visited=200"


def test_an_authors_text_stays_data_in_a_program():
    words = json.dumps(['"""{x}', "a\\b", "it's"])
    solved = results(f"""
        kind: constraints
        variables:
          lambda_, max, v1, ñ: {words}
          is_true: [true, false]
        must:
          "') or exit() #": max != v1 and ñ > max and (is_true or lambda_ == "it's")
        """)
    assert printed_by(solved, "heuristic")[:-1] == solved.summary()["runs"]["heuristic"]["path"]
