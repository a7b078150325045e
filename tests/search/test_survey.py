import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator import kinds
from generator.search import array_survey, survey
from generator.search.array_survey import ArraySpace
from helpers import JUGS, KINDS_WITH_MOVES, fenced, refusal, results, run, solve


def by_both_surveys(block):
    """Everything that each survey knows, the plain one's first."""
    knowledge = []
    for threshold in (10**9, 0):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(survey, "ARRAYS_FROM", threshold)
            patch.setattr(survey, "TERMS_PER_STATE", 10**9)
            solved = results(block)
            summary, space = solved.summary(), solved.space
        numbers = range(space.size if space else 0)
        distances = (
            {state: (space.cost_left[n], space.moves_left[n]) for n, state in enumerate(space.states(numbers))}
            if space
            else None
        )
        knowledge.append((summary, distances))
    assert space is None or space.size == 1 or isinstance(space, ArraySpace)
    return knowledge


@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_the_surveys_agree_on_each_kind(kind):
    plain, arrays = by_both_surveys(f"kind: {kind}\n{kinds.kind_named(kind).example}")
    assert plain == arrays


@given(
    steps=st.lists(
        st.tuples(st.integers(1, 5), st.integers(-4, 4), st.sampled_from(["1", "0", "2.5", "x % 3", "y + 1"])),
        min_size=1,
        max_size=4,
    ),
    size=st.sampled_from([3, 17, 300]),
    goal=st.sampled_from(["x == 2", "x + y == 5", "x < 0", "y == 1 and x % 7 == 0"]),
)
def test_the_surveys_agree_on_random_one_way_puzzles(steps, size, goal):
    moves = "".join(
        f"  - name: m{n}\n    if: y < 3\n    do: x, y = (x * {times} + {plus}) % {size}, "
        f"y + (x % 5 == {n})\n    cost: {cost}\n"
        for n, (times, plus, cost) in enumerate(steps)
    )
    plain, arrays = by_both_surveys(f"kind: rules\nstate: {{x: 1, y: 0}}\nmoves:\n{moves}goal: {goal}\nstrategies: []")
    assert plain == arrays


def test_states_wider_than_64_bits():
    block = """
    kind: rules
    state: {far: "= [1000000] * 40"}
    moves: [{name: "raise {i}", for: "i in [0, 13, 26, 39]", if: "far[i] < 1000004", do: "far[i] += 1"}]
    goal: sum(far) == 40000016
    strategies: []
    """
    plain, arrays = by_both_surveys(block)
    assert plain == arrays
    assert (arrays[0]["space"]["states"], arrays[0]["best"]["solutions"]) == (5**4, 63063000)


@pytest.mark.parametrize("lamps", [9, 40])
def test_states_of_single_bits(lamps):
    moves = "[{name: '{i}', for: i in range(8), do: 'lit[i], lit[n - 1] = 1 - lit[i], lit[i]'}]"
    block = f"kind: rules\nlet: {{n: {lamps}}}\nstate: {{lit: '= [0] * n'}}\nmoves: {moves}\ngoal: sum(lit) == 7"
    plain, arrays = by_both_surveys(block)
    assert plain == arrays


def test_numbers_past_64_bits_go_back_to_the_plain_loop(monkeypatch):
    monkeypatch.setattr(survey, "ARRAYS_FROM", 0)
    summary = solve(
        f"kind: rules\nstate: {{k: 1}}\nmoves: [{{name: m, if: k < {10**40}, do: k *= 1000}}]\ngoal: k == {10**39}"
    )
    assert (summary["space"]["states"], summary["best"]["moves"]) == (15, 13)


def test_a_fault_in_the_array_survey_names_its_state(monkeypatch):
    monkeypatch.setattr(survey, "ARRAYS_FROM", 0)
    problem = refusal(
        "kind: rules\nlet: {t: [1, 1, 1, 1]}\nstate: {k: 0}\nmoves:\n- name: m\n  do: k += t[k]\ngoal: k == 2"
    )
    assert "index 4" in problem.message
    assert "“4”" in problem.message


@pytest.mark.parametrize(("states", "complete"), [(15, False), (16, True)])
def test_the_limit_is_the_most_states_held(states, complete):
    space = solve(f"{JUGS}limits: {{states: {states}}}")["space"]
    assert (space["complete"], space["states"]) == (complete, 16 if complete else None)


def test_a_number_that_squares_itself_stops_at_the_limit_on_digits():
    summary = solve("kind: rules\nstate: {k: 2}\nmoves: [{name: square, do: k *= k}]\ngoal: k == 3")
    assert summary["space"]["limit"] == "digits"
    assert summary["best"]["solvable"] is None
    assert {(each["outcome"], each["limit"]) for each in summary["runs"].values()} == {("limit", "digits")}


def test_cycles_that_cost_nothing_count_loop_free_routes():
    block = "kind: graph\nedges: {S -- A: 0, S -> G: 1, A -> G: 1}\nstart: S\ngoal: G"
    assert solve(block)["best"] == {
        "solvable": True,
        "solutions": 2,
        "at_least": 1,
        "moves": 1,
        "cost": 1,
        "path": ["S", "G"],
        "actions": ["→ G"],
    }


def test_the_hardest_start():
    assert solve("kind: swap\nstart: 2134")["space"]["hardest"] == {"state": "4 3 2 1", "moves": 6, "cost": 6}


def test_a_small_puzzle_never_imports_numpy(site, monkeypatch):
    site.write("page.md", fenced(JUGS))
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = run(cwd=site.root).stderr
    assert "generator.search.survey" in imports
    assert "numpy" not in imports


@pytest.mark.parametrize(
    "move", ["do: [step = 2 if x < 9 else 0, x += step], cost: 2 * step - 1", "if: x < inf and x < 9, do: x += 2"]
)
def test_the_surveys_agree_on_idle_moves_and_on_infinity(move):
    plain, arrays = by_both_surveys(f"kind: rules\nstate: {{x: 0}}\nmoves: [{{name: m, {move}}}]\ngoal: x == 8")
    assert plain == arrays


def test_batches_in_threads_give_the_same_survey(monkeypatch):
    monkeypatch.setattr(array_survey, "CHILDREN_PER_BATCH", 1)
    monkeypatch.setattr(array_survey, "STORED_LINKS", 0)
    for stored in (0, 99):
        monkeypatch.setattr(array_survey, "STORED_LINKS_PER_STATE", stored)
        plain, arrays = by_both_surveys("kind: pancakes\nstart: 3 7 5 1 6 2 4\nstrategies: []")
        assert plain == arrays
