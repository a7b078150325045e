import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from generator import kinds, limits
from generator.search import solve as solving
from generator.search.methods import METHODS
from generator.search.search_trace import SearchTrace
from generator.search.settings import Limits
from generator.search.survey import ARRAYS_FROM
from helpers import KINDS_WITH_MOVES, results

FIFTEEN = "kind: tiles\nstart: 5 4 12 7 / 13 1 3 8 / 2 _ 15 11 / 14 9 6 10"


def told(run):
    """All that a run leaves. A node that was taken may read as waiting or as visited."""
    log, fates = run.log, bytearray(run.log.fates)
    for number in log.taken:
        fates[number] = 0
    route = [[(node.number, node.g, node.depth) for node in chain] for chain in run.solution]
    return (
        replace(run, log=None, solution=route, surveyed_states=()),
        fates,
        log.taken,
        log.expanded,
        log.first_child,
        log.kept,
    )


def assert_alike(program, method, visits, space=None):
    strategy, allowed = METHODS[method].strategy(), Limits(visits=visits)
    plain = solving.solve(program, strategy, allowed)
    assert told(solving.solve_in_arrays(program, strategy, allowed)) == told(plain)
    if space and space.link_table():
        on_links = solving.solve_on_links(program, strategy, allowed, space)
        assert told(on_links) == told(plain)
        view = SearchTrace(program, strategy, plain)
        assert space.states(on_links.surveyed_states) == [view.node(node).state for node in range(view.generated)]


@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_arrays_leave_the_plain_loop_s_log_on_each_kind(kind):
    solved = results(f"kind: {kind}\n{kinds.kind_named(kind).example}")
    for method in ["bfs", "ucs", "exhaustive"] if solved.program.uniform_cost else ["bfs"]:
        for visits in (1, 7, 5_000):
            assert_alike(solved.program, method, visits, solved.space)


@given(
    steps=st.lists(st.tuples(st.integers(1, 5), st.integers(-4, 4)), min_size=1, max_size=4),
    size=st.sampled_from([3, 17, 300]),
    goal=st.sampled_from(["x == 2", "x + y == 5", "x < 0", "x == 1", "y == 1 and x % 7 == 0"]),
    method=st.sampled_from(["bfs", "ucs", "exhaustive"]),
    visits=st.integers(1, 400),
)
def test_arrays_leave_the_plain_loop_s_log_on_random_puzzles(steps, size, goal, method, visits):
    moves = "".join(
        f"  - name: m{n}\n    if: y < 3\n    do: x, y = (x * {times} + {plus}) % {size}, y + (x % 5 == {n})\n"
        for n, (times, plus) in enumerate(steps)
    )
    solved = results(f"kind: rules\nstate: {{x: 1, y: 0}}\nmoves:\n{moves}goal: {goal}")
    assert_alike(solved.program, method, visits, solved.space)


def test_a_run_follows_the_links_of_a_large_survey_and_is_the_same_without_them():
    # Some moves change nothing, and the survey keeps those as links.
    block = """
kind: rules
state: {a: [1, 2, 3, 4, 5, 6, 0, 0]}
moves: [{name: swap, for: "i, j in combinations(range(8), 2)", do: "a[i], a[j] = a[j], a[i]"}]
goal: a[0] == 5 and a[1] == 6 and a[2] == 0 and a[3] == 2 and a[4] == 1
strategies: [bfs, exhaustive]
"""
    surveyed, plain = results(block), results(block)
    assert surveyed.space.size > ARRAYS_FROM
    for name in ("bfs", "exhaustive"):
        assert surveyed.run(name).surveyed_states
        assert not plain.run(name).surveyed_states
        assert told(surveyed.run(name)) == told(plain.run(name))
        assert list(surveyed.run(name).surveyed_states) == list(plain.view(name).numbers_in(surveyed.space))


@pytest.mark.parametrize(
    "settings",
    [
        "bfs: {}",
        "exhaustive: {}",
        "bfs: {goal_test: generation}",
        "bfs: {repeats: visited}",
        "bfs: {children: reversed}",
        "ucs: {ties: newest}",
    ],
)
def test_a_long_run_is_the_same_whichever_loop_makes_it(settings, monkeypatch):
    block = f"{FIFTEEN}\nlimits: {{visits: 40000}}\nstrategies: {{{settings}}}"
    name = settings.partition(":")[0]
    chosen = results(block).run(name)
    monkeypatch.setattr(solving, "ARRAYS_FROM_VISITS", 10**9)
    assert told(chosen) == told(results(block).run(name))


def test_a_rule_that_fails_is_left_to_the_plain_loop():
    block = "kind: rules\nstate: {x: 3}\nmoves: [{name: less, do: x = x - 1 + 0 * (6 // x)}]\ngoal: x == 9"
    assert solving.solve_in_arrays(results(block).program, METHODS["bfs"].strategy(), Limits()) is None


def test_running_out_of_memory_is_left_to_the_plain_loop(monkeypatch):
    monkeypatch.setattr(limits, "HELD_VALUES", 5_000)
    program = results("kind: pancakes\nstart: 3 1 5 2 4 9 7 8 6").program
    assert solving.solve(program, METHODS["bfs"].strategy(), Limits()).limit == "memory"
    assert solving.solve_in_arrays(program, METHODS["bfs"].strategy(), Limits()) is None
