"""Small random graphs, each with one run of any method under any settings."""

import networkx as nx
from hypothesis import strategies as st

from generator.search.methods import METHODS
from generator.search.settings import CHOICES
from helpers import results

NODES = "SABCDG"
NUMBERS = {
    "depth": st.integers(0, 3),
    "first_depth": st.integers(0, 3),
    "width": st.integers(1, 3),
    "weight": st.sampled_from([0.5, 1, 1.1, 3]),
    **{count.name: st.sampled_from(count.likely) for method in METHODS.values() for count in method.counts},
}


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
    chosen = {"depth_first": draw(st.booleans())} if METHODS[method].depth_first else {}
    for name in METHODS[method].strategy(**chosen).method.settings:
        if name in CHOICES and draw(st.booleans()):
            chosen[name] = draw(st.sampled_from(CHOICES[name])).value
        elif name in NUMBERS:
            chosen[name] = draw(NUMBERS[name])
    listing = "".join(f"  {a} -> {b}: {cost}\n" for (a, b), cost in edges.items())
    block = f"kind: graph\nedges:\n{listing}start: S\ngoal: G\nheuristics: {{h: {estimates}}}\nlimits: {{visits: 60}}\n"
    return graph, sound, results(f"{block}strategies:\n  {method}: {chosen}"), method
