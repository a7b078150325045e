"""A whole run read at once, held against the same run read node by node."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings

from generator import kinds
from generator.search import survey
from generator.search.array_space import ArraySpace
from generator.search.view import NOWHERE, Fate
from helpers import KINDS_WITH_MOVES, results
from random_graphs import puzzles

STRATEGIES = "{bfs: {}, ids: {}, backwards: {method: dfs, children: reversed}, named: {method: bfs, children: name}}"
STALLING = """kind: rules
state: {x: 1}
moves: [{name: a, do: x = x * x % 23}, {name: b, do: x = (x + 5) % 23}]
goal: x == 7"""


@settings(max_examples=300)
@given(puzzles())
def test_the_schedule_tells_what_the_nodes_tell(case):
    _graph, _sound, solved, name = case
    view, space = solved.view(name), solved.space
    nodes, schedule = [view.node(number) for number in range(view.generated)], view.schedule
    taken = [view.taken_at(step) for step in range(view.steps)]
    assert list(schedule.kept) == [node.kept for node in nodes]
    assert list(schedule.waiting) == [node.number for node in nodes if node.fate is Fate.WAITING]
    assert schedule.skipped == [node.taken for node in taken if node.fate is Fate.SKIPPED]
    assert list(schedule.children) == [sum(child.kept for child in view.children(node)) for node in taken]
    assert view.depths() == [node.depth for node in nodes]
    assert view.measure_states(sum) == [sum(node.state) if node.kept else NOWHERE for node in nodes]

    known = {state: number for number, state in enumerate(space.states(range(space.size)))}
    numbers = view.numbers_in(space)
    assert all(numbers[node.number] == known.get(node.state, NOWHERE) for node in nodes if node.kept)

    last_root = view.rounds[-1].root if view.rounds else 0
    last = [node for node in taken if node.fate is Fate.VISITED and node.number >= last_root]
    assert list(schedule.last_visits()) == [node.number for node in last]
    once = schedule.last_visits(schedule.revisits(view.measure_states(sum)))
    assert Counter(nodes[number].state for number in once) == Counter({node.state for node in last})


def test_a_run_is_the_start_of_another_only_if_their_nodes_are_alike():
    solved = results("kind: tiles\nstart: 412/_53\nstrategies: [bfs, ucs, exhaustive, dfs, ids, astar, bidirectional]")
    views = {name: solved.view(name) for name in solved.puzzle.strategies}
    starts = [(one, other) for one, other in permutations(views, 2) if views[one].is_start_of(views[other])]
    assert ("bfs", "exhaustive") in starts
    for one, other in starts:
        states = views[one].measure_states(hash)
        assert states == views[other].measure_states(hash)[: len(states)]


@pytest.fixture
def arrays(monkeypatch):
    monkeypatch.setattr(survey, "ARRAYS_FROM", 0)
    monkeypatch.setattr(survey, "TERMS_PER_STATE", 10**9)


@pytest.mark.parametrize("kind", [*KINDS_WITH_MOVES, "stalling"])
def test_a_survey_in_arrays_numbers_every_node(arrays, kind):
    example = STALLING if kind == "stalling" else f"kind: {kind}\n{kinds.kind_named(kind).example}"
    solved = results(f"{example.split('strategies:')[0]}\nlimits: {{visits: 300}}\nstrategies: {STRATEGIES}")
    space = solved.space
    assert isinstance(space, ArraySpace)
    depth = [level for level, numbers in enumerate(space.levels) for _number in numbers]
    by_cost = {int(cost): 1000 * int(cost) for cost in space.cost_left}
    for name in solved.puzzle.strategies:
        view = solved.view(name)
        kept = [node for node in map(view.node, range(view.generated)) if node.kept]
        by_node = view.numbers_in(space)
        numbers = [by_node[node.number] for node in kept]
        assert space.states(numbers) == [node.state for node in kept]
    sums = space.sum_by_distances(range(len(space.depths)), by_cost)
    assert list(sums) == [depth[number] + 1000 * int(space.cost_left[number]) for number in range(space.size)]


def test_a_state_outside_the_space_has_no_number(arrays):
    space = results("kind: tiles\nstart: 123/54_").space
    start = space.program.start
    outside = [space.program.only_goal, (start[0] + 256, *start[1:]), (10**30, *start[1:])]
    assert space.numbers_of([start, *outside]) == [0, NOWHERE, NOWHERE, NOWHERE]
