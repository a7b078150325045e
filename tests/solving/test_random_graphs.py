"""On random graphs: routes are legal, promises agree with networkx, and every view of a run tells one story."""

from itertools import pairwise

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.figures.shared import tables
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Room, fold
from generator.search.record import NEVER_KEPT, SKIPPED, VISITED
from generator.search.strategy import CHOICES, METHODS, strategy_for
from helpers import results

NODES = "SABCDG"


@st.composite
def puzzles(draw):
    pairs = st.sampled_from([(a, b) for a in NODES for b in NODES if a != b])
    costs = draw(st.sampled_from([st.just(1), st.integers(1, 6), st.integers(0, 3)]))
    edges = {("S", "A"): 1, ("G", "D"): 1} | draw(st.dictionaries(pairs, costs, min_size=3, max_size=14))
    graph = nx.DiGraph((a, b, {"weight": cost}) for (a, b), cost in edges.items())
    truth = nx.shortest_path_length(graph, target="G", weight="weight")
    sound = draw(st.booleans())
    estimates = {node: truth.get(node, 99) // 2 if sound else draw(st.integers(0, 6)) for node in graph}

    method = draw(st.sampled_from(list(METHODS)))
    chosen = {"depth_first": draw(st.booleans())} if method == "exhaustive" else {}
    for name in strategy_for(method, **chosen).settings():
        if name in CHOICES and draw(st.booleans()):
            chosen[name] = draw(st.sampled_from(CHOICES[name]))
        elif name in ("depth", "width", "first_depth", "weight"):
            chosen[name] = draw(st.integers(1, 3))
    listing = "".join(f"  {a} -> {b}: {cost}\n" for (a, b), cost in edges.items())
    block = f"kind: graph\nedges:\n{listing}start: S\ngoal: G\nheuristics: {{h: {estimates}}}\nlimits: {{visits: 60}}\n"
    return graph, sound, results(f"{block}strategies:\n  {method}: {chosen}"), method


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
    promised = solved.puzzle.strategies[method].why_not_optimal(solved.program.uniform_cost is not None, sound) is None
    if promised and run["outcome"] != "limit":
        assert run["cost"] == optimum


@settings(max_examples=max(600, settings().max_examples))
@given(puzzles(), st.integers(1, 70))
def test_trace_tree_and_counts_tell_one_story(puzzle, budget):
    _graph, _sound, solved, method = puzzle
    run, story = solved.run(method), solved.story(method)
    log, frontiers = run.log, list(story.frontiers())
    assert log.fates.count(VISITED) == run.visited == len(story.order())
    assert [len(frontier) for frontier in frontiers] == [story.waiting_after(step) for step in range(len(log.taken))]
    assert (
        max([len(log.roots) if method == "bidirectional" else 1, *map(len, frontiers)]) == run.max_frontier
        or method == "beam"
    )
    for frontier, following in zip(frontiers, log.taken[1:], strict=False):
        assert following == frontier[0] if frontier else following in log.roots

    items = fold(story, Room(budget, route=budget // 2, abreast=budget % 7 or None))
    drawn = [item.serial for item in items if item.serial is not None]
    assert len(set(drawn)) + sum(item.folded for item in items) == run.generated
    if run.route and not any(item.route_moves for item in items):
        assert {story.node(serial).state for serial in drawn if story.on_solution(serial)} == set(run.route.states)

    rows = tables.trace(FigureContext(solved), method).rows
    if len(rows) == len(log.taken):
        assert len(rows) - log.fates.count(SKIPPED) == run.visited
        assert len(log.roots) + sum(len(row[2]) + len(row[3]) for row in rows) == run.generated
        assert sum(len(row[3]) for row in rows) == sum(map(log.fates.count, NEVER_KEPT))
