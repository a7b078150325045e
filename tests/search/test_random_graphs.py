"""On random graphs: routes are legal, promises agree with networkx, and every view of a run tells one story."""

from itertools import pairwise

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Room, fold
from generator.figures.trace import steps_table
from generator.search.guarantees import why_not_optimal
from generator.search.view import Fate
from random_graphs import puzzles


def cost_of(graph, path):
    return sum(graph[a][b]["weight"] for a, b in pairwise(path))


@settings(max_examples=max(600, settings().max_examples))
@given(puzzles())
def test_routes_and_promises(puzzle):
    graph, sound, solved, method = puzzle
    summary = solved.summary()
    run, best, solvable = summary["runs"][method], summary["best"], nx.has_path(graph, "S", "G")
    reachable = {"S", *nx.descendants(graph, "S")}
    assert summary["space"]["states"] == len(reachable)
    assert summary["space"]["dead_ends"] == sum(not nx.has_path(graph, node, "G") for node in reachable)
    assert best["solvable"] == solvable
    assert not (run["outcome"] == "unsolvable" and solvable)
    if not solvable:
        assert run["path"] is None
        return
    optimum = nx.shortest_path_length(graph, "S", "G", weight="weight")
    cheapest = [path for path in nx.all_simple_paths(graph, "S", "G") if cost_of(graph, path) == optimum]
    assert (best["cost"], best["solutions"], best["moves"]) == (optimum, len(cheapest), min(map(len, cheapest)) - 1)
    if run["path"]:
        assert (run["path"][0], run["path"][-1], cost_of(graph, run["path"])) == ("S", "G", run["cost"])
        assert run["optimal"] == (run["cost"] == optimum)
    promised = why_not_optimal(solved.puzzle.strategies[method], solved.program.uniform_cost is not None, sound) is None
    if promised and run["outcome"] != "limit":
        assert run["cost"] == optimum


@settings(max_examples=max(600, settings().max_examples))
@given(puzzles(), st.integers(1, 70))
def test_trace_tree_and_counts_tell_one_story(puzzle, budget):
    _graph, _sound, solved, method = puzzle
    run, view = solved.run(method), solved.view(method)
    nodes, frontiers = list(map(view.node, range(run.generated))), list(view.frontiers())
    fates = [node.fate for node in nodes]
    assert fates.count(Fate.VISITED) == run.visited == len(view.order())
    at_first = sum(node.born < 0 for node in nodes)
    assert max([at_first, *map(len, frontiers)]) == run.max_frontier or Fate.PRUNED in fates
    for step, frontier in enumerate(frontiers[:-1], 1):
        assert view.taken_at(step) == frontier[0] if frontier else view.taken_at(step).parent is None

    items = fold(view, Room(budget, route=budget // 2, abreast=budget % 7 or None))
    drawn = [nodes[item.number] for item in items if item.number is not None]
    assert len(set(drawn)) + sum(item.folded for item in items) == run.generated
    if run.route and not any(item.route_moves for item in items):
        assert {node.state for node in drawn if node.on_solution} == set(run.route.states)

    rows = steps_table(FigureContext(solved), method).rows
    if len(rows) == view.steps:
        assert len(rows) - fates.count(Fate.SKIPPED) == run.visited
        assert len(view.roots) + sum(len(row[-4]) + len(row[-3]) for row in rows) == run.generated
        assert sum(len(row[-3]) for row in rows) == run.generated - view.kept
