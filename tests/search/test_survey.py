import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import kinds
from generator.rules import packed
from generator.search import array_distances, array_graph, array_survey, merging, ranked_table, survey
from generator.search.array_space import ArraySpace
from generator.search.space import Stopped
from helpers import JUGS, KINDS_WITH_MOVES, fenced, refusal, results, run, solve

UNRANKED = [(ranked_table, "MOST_PLACES", 0)]
UNSTORED = [(array_graph, "STORED_LINKS", 9), (array_graph, "STORED_LINKS_PER_STATE", 0)]
IN_THREADS = [
    (array_graph, "LARGEST_BATCH", 1),
    (array_distances, "SHARED_FROM", 9),
    (array_survey, "STORED_ASIDE_FROM", 3),
]
WAYS = {
    "ranked": [(array_survey, "PLACES_PER_STATE", 10**5)],
    "hashed": [(packed, "UNPACKED_AT_ONCE", 0), *UNRANKED, (merging, "MOST_MERGED", 0), *IN_THREADS],
    "merged": [*UNRANKED, *IN_THREADS],
    "merged, then hashed": [*UNRANKED, (merging, "MOST_MERGED", 40)],
    "merged, with links dropped": [*UNRANKED, *UNSTORED],
    "hashed, then ranked, with links dropped": [(array_survey, "PLACES_PER_STATE", 20), *UNSTORED, *IN_THREADS],
}


def knowledge(block, constants):
    """The summary, and each state's depth, distances and moves. Numbers differ within a level, so none is in it."""
    with pytest.MonkeyPatch.context() as patch:
        for constant in constants:
            patch.setattr(*constant)
        solved = results(block)
        summary, space = solved.summary(), solved.space
    if not space:
        return solved.survey, summary, solved.survey.depths
    states = space.states(range(space.size))
    facts = {
        states[number]: [depth, space.cost_left[number], space.moves_left[number]]
        for depth, level in enumerate(space.levels)
        for number in level
    }
    for source, target, cost in space.links(range(space.size)):
        facts[states[source]].append((states[target], cost))
    return space, summary, facts


def surveyed_alike(block):
    """The plain survey's summary, once every way of the other has been held equal to it."""
    _, summary, facts = knowledge(block, [(survey, "TERMS_PER_STATE", 0)])
    for way, constants in WAYS.items():
        space, *found = knowledge(block, [(survey, "ARRAYS_FROM", 0), (survey, "TERMS_PER_STATE", 10**9), *constants])
        assert found == [summary, facts], way
        assert isinstance(space, ArraySpace | Stopped) or space.size == 1
    return summary


@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_the_surveys_agree_on_each_kind(kind):
    surveyed_alike(f"kind: {kind}\n{kinds.kind_named(kind).example}")


@settings(max_examples=40)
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
    surveyed_alike(f"kind: rules\nstate: {{x: 1, y: 0}}\nmoves:\n{moves}goal: {goal}\nstrategies: []")


def test_states_wider_than_64_bits():
    block = """
    kind: rules
    state: {far: "= [1000000] * 40"}
    moves: [{name: "raise {i}", for: "i in [0, 13, 26, 39]", if: "far[i] < 1000004", do: "far[i] += 1"}]
    goal: sum(far) == 40000016
    strategies: []
    """
    summary = surveyed_alike(block)
    assert (summary["space"]["states"], summary["best"]["solutions"]) == (5**4, 63063000)


@pytest.mark.parametrize("lamps", [9, 40])
def test_states_of_single_bits(lamps):
    moves = "[{name: '{i}', for: i in range(8), do: 'lit[i], lit[n - 1] = 1 - lit[i], lit[i]'}]"
    block = f"kind: rules\nlet: {{n: {lamps}}}\nstate: {{lit: '= [0] * n'}}\nmoves: {moves}\ngoal: sum(lit) == 7"
    surveyed_alike(block)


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
    surveyed_alike(f"kind: rules\nstate: {{x: 0}}\nmoves: [{{name: m, {move}}}]\ngoal: x == 8")


@pytest.mark.parametrize("start", ["kind: pancakes\nstart: 3 7 5 1 6 2 4", "kind: hanoi\ndiscs: 6\npegs: 4"])
@pytest.mark.parametrize("states", [3000, 10_000])
def test_the_surveys_agree_over_several_batches_and_at_the_limit(start, states):
    surveyed_alike(f"{start}\nstrategies: []\nlimits: {{states: {states}, proof: 1}}")


@settings(max_examples=40)
@given(
    values=st.lists(st.integers(-2, 3), min_size=2, max_size=5),
    data=st.data(),
    twist=st.sampled_from(["", ", t = (t + 1) % 3", ", t = 1 - t"]),
)
def test_the_surveys_agree_on_lists_that_only_change_order(values, data, twist):
    orders = data.draw(st.lists(st.permutations(range(len(values))), min_size=1, max_size=3))
    moves = "".join(f"- {{name: m{n}, do: ['a = [a[i] for i in {order}]'{twist}]}}\n" for n, order in enumerate(orders))
    surveyed_alike(f"kind: rules\nstate: {{t: 0, a: {values}}}\nmoves:\n{moves}goal: a[0] < a[1]\nstrategies: []")


@pytest.mark.parametrize("limit", [30, 1000])
@pytest.mark.parametrize("goal", ["x == 3", "x == 20", "x < 0"])
@pytest.mark.parametrize(
    "late", ["if: x == 20, do: x = 2", "if: x == 20, do: x = 18", "if: x == 7, do: x = 9", "if: x == 15, do: x = 24"]
)
def test_moves_that_stop_being_reversible_far_from_the_start(late, goal, limit):
    steps = "{name: up, if: x < 23, do: x += 1}, {name: down, if: 0 < x < 24, do: x -= 1}"
    rules = f"kind: rules\nstate: {{x: 0}}\nmoves: [{steps}, {{name: late, {late}}}]\ngoal: {goal}"
    surveyed_alike(f"{rules}\nstrategies: []\nlimits: {{states: {limit}}}")


def test_a_state_found_twice_just_before_the_end():
    moves = "[{name: up, if: x < 5, do: x += 1}, {name: short cut, if: x % 5 == 0, do: x = 6}]"
    assert surveyed_alike(f"kind: rules\nstate: {{x: 0}}\nmoves: {moves}\ngoal: x == 6")["space"]["states"] == 7


def test_a_move_that_writes_where_the_state_says_in_a_key_of_two_words():
    moves = "[{name: 'set {v}', for: 'v in [-9, 70]', if: at < 12, do: ['a[at] = v', at += 3]}]"
    surveyed_alike(f"kind: rules\nstate: {{a: '= [0] * 12', at: 2}}\nmoves: {moves}\ngoal: a[11] == 70")


def test_one_index_that_chooses_among_two_variables():
    chooser = "do: ['a = [1 if i == k else a[k] for k in range(3)]', b = 1 if i == 3 else b, i += 1]"
    moves = f"[{{name: m, if: i < 4, {chooser}}}, {{name: n, if: i < 3, do: [b = 9, i += 1]}}]"
    surveyed_alike(f"kind: rules\nstate: {{a: [0, 0, 0], b: 5, i: 0}}\nmoves: {moves}\ngoal: b == 1")
