import csv
import io
import re
from collections import Counter
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pygraphviz
import pytest

from generator import kinds
from helpers import JIGSAW, JUGS, fenced, having, parse, solve, words

COUNTER = "kind: rules\nstate: {k: 0}\nmoves: [{name: up, if: k < 100000, do: k += 1}]\ngoal: k == 100000\n"
WIDE = (
    "kind: rules\nstate: {k: 0}\nmoves: [{name: 'add {n}', for: 'n in range(1, 26)', if: k < 200, "
    "do: k += n}]\ngoal: k == 90\n"
)
TREES = {
    "tiny": "kind: hanoi\ndiscs: 1\nstrategies: {run: {method: bfs}}",
    "memoryless": JIGSAW + "strategies: {run: {method: bfs, repeats: allow}}",
    "long route": COUNTER + "strategies: {run: {method: dfs}}",
    "large A*": "kind: tiles\nstart: 867/254/3_1\nlimits: {states: 1}\nstrategies: {run: {method: astar}}",
    "wide": WIDE + "strategies: {run: {method: bfs}}",
    "rounds": "kind: hanoi\ndiscs: 4\nstrategies: {run: {method: ids}}",
    "two ends": "kind: hanoi\ndiscs: 6\nstrategies: {run: {method: bidirectional}}",
}


def frames(tree):
    return [[float(frame.get(name)) for name in ("x", "y", "width", "height")] for frame in having(tree, "frame")]


@pytest.mark.parametrize("name", TREES)
def test_a_tree_is_legible_and_accounts_for_every_node(site, name):
    (tree,) = having(site.page(fenced(TREES[name]) + "{{ tree(run) }}"), "tree")
    run, nodes = solve(TREES[name])["runs"]["run"], having(tree, "node")
    assert (tree.tag, tree.get("data-run")) == ("figure", "run")
    assert len(nodes) + sum(int(stub.get("data-folded")) for stub in having(tree, "stub")) == run["generated"]
    assert len(nodes) <= 90
    on_route = [words(node[0]) for node in having(tree, "node", "solution")]
    assert on_route == run["path"] if run["moves"] < 17 else {run["path"][0], run["path"][-1]} <= set(on_route)
    for (x, y, w, h), (other_x, other_y, other_w, other_h) in combinations(frames(tree), 2):
        assert x + w <= other_x or other_x + other_w <= x or y + h <= other_y or other_y + other_h <= y


def test_children_stand_in_move_order(site):
    tree = site.page(fenced(JIGSAW) + "{{ tree(iterative, depth=1) }}")
    moves = sorted((float(label.get("x")), label.text) for label in having(tree, "move") if label.text != "start")
    assert [name for _x, name in moves] == ["I", "C", "D"]


def test_a_tree_can_be_drawn_whole(site):
    assert len(having(site.page(fenced(TREES["memoryless"]) + "{{ tree(run, nodes=2000) }}"), "node")) == 508


def test_repeats_take_little_of_the_first_view(site):
    for tree in having(site.page(fenced(JUGS)), "tree"):
        assert 0 < len(having(tree, "node", "repeat")) <= len(having(tree, "node")) / 3
        assert any(words(stub).endswith("repeats") for stub in having(tree, "stub"))


def test_an_explanation_can_be_given_a_budget(site):
    trees = having(site.page(fenced(TREES["wide"]) + "{{ explain(nodes=12) }}"), "tree")
    assert [len(having(tree, "node")) for tree in trees] == [12]


def test_forbidden_children_are_crossed_out_with_their_reasons(site):
    block = f"kind: river\n{kinds.kind_named('river').example}"
    plain, marked = having(
        site.page(fenced(block) + "{{ tree(iterative) }} {{ tree(iterative, illegal=true) }}"), "tree"
    )
    assert not having(plain, "illegal")
    assert len(having(marked, "node")) == len(having(plain, "node"))
    under_start = [box for box in having(marked, "illegal") if box.get("data-parent") == "0"]
    assert [len(having(box, "cross")) for box in under_start] == [1, 1, 1]
    assert " ".join(map(words, having(under_start[1], "reason"))) == "the goose eats the beans"


def test_a_forbidden_child_that_show_cannot_describe_is_listed_by_its_values(site):
    block = """
        kind: rules
        let: {names: [a, b, c]}
        state: {x: 0}
        moves: [{name: up, do: x += 1}, {name: leap, do: x += 3}]
        forbid: {too far: x > 2}
        show: "{names[x]}"
        goal: x == 2
    """
    (tree,) = having(site.page(fenced(block) + "{{ tree(iterative, illegal=true) }}"), "tree")
    assert [words(box[0]) for box in having(tree, "illegal") if box.get("data-parent")] == ["4", "3"]


def test_dead_ends_are_marked_only_where_a_goal_can_be_reached(site):
    graph = "kind: graph\nedges: [S -> A, A -> B, S -> G, Z -> S]\nstart: S\nstrategies: [dfs]\ngoal: "
    solvable, unsolvable = having(site.page(fenced(graph + "G") + fenced(graph + "Z")), "tree")
    assert [words(node[0]) for node in having(solvable, "dead-end")] == ["A", "B"]
    assert not having(unsolvable, "dead-end")


def test_a_tree_can_be_shown_as_it_stood_after_a_visit(site):
    first, third = having(
        site.page(fenced(JIGSAW) + "{{ tree(iterative, step=0) }} {{ tree(iterative, step=3) }}"), "tree"
    )
    assert [node.get("class") for node in having(first, "node")] == ["node waiting start"]
    assert [words(node[0]) for node in having(third, "visited")] == solve(JIGSAW)["runs"]["iterative"]["order"][:3]
    assert len(having(third, "node")) == 10
    assert not having(third, "solution")
    (problem,) = site.problems(fenced(JIGSAW) + "{{ tree(iterative, step=300) }}")
    assert "no visit 300" in problem.message


def test_the_comparison_holds_the_runs_own_counts(site):
    (table,) = having(site.page(fenced(JIGSAW) + "{{ comparison() }}"), "comparison")
    rows = [[words(cell) for cell in row] for row in table.find("tbody")]
    expected = [
        [
            name,
            "solved",
            *map(str, (run["moves"], run["moves"] - 5, run["visited"], run["generated"], run["max_frontier"])),
        ]
        for name, run in solve(JIGSAW)["runs"].items()
    ]
    assert rows == expected
    assert list(csv.reader(io.StringIO(site.read("page.files/p1-comparison.csv"))))[1:] == expected


@pytest.mark.parametrize(
    ("block", "said", "unsaid"),
    [
        (JUGS, "takes 6 moves, and no other is as good. 16 positions", "not known"),
        (JUGS.replace("[3, 5]", "[6, 10]").replace("4", "5"), "It cannot be done. Every capacity", "best solution"),
        ("kind: swap\nstart: 12", "The start is already a goal.", "cannot"),
        ("kind: rules\nstate: {k: 0}\nmoves: []\ngoal: k == 1", "Only 1 position can be reached", "limit"),
        (
            "kind: rules\nstate: {k: 1}\nmoves: [{name: double, do: k *= 2}]\ngoal: k == 3",
            "It is not known whether this can be done.",
            "no solution",
        ),
        (
            JUGS + "limits: {states: 3}\nstrategies: [dfs]",
            "It can be done, but the best solution is not known.",
            "No route is better",
        ),
    ],
)
def test_a_page_says_what_was_proved_and_no_more(site, block, said, unsaid):
    text = words(having(site.page(fenced(block)), "explanation")[0])
    assert said in text
    assert unsaid not in text


def test_routes_sweep_replay_and_state(site):
    page = site.page(
        fenced("kind: hanoi\ndiscs: 2\nexplain: false")
        + (
            "{{ routes() }} {{ sweep(discs=range(1, 4)) }} {{ replay(['A -> B', 'A → C'], "
            "start='A A') }} {{ state('CC') }}"
        )
    )
    assert "12 routes reach a goal" in words(page)
    assert [[words(cell) for cell in row] for row in having(page, "sweep")[0].find("tbody")] == [
        ["1", "1", "1", "3"],
        ["2", "3", "1", "9"],
        ["3", "7", "1", "27"],
    ]
    assert "This takes 2 moves." in words(having(page, "filmstrip")[0])
    assert having(page, "inline-state")[0].get("aria-label") == "C C"


@pytest.mark.parametrize(("discs", "spots", "rows"), [(3, 27, 0), (5, 243, 0), (7, 0, 22)])
def test_the_state_graph_is_summed_up_when_large(site, discs, spots, rows):
    page = site.page(fenced(f"kind: hanoi\ndiscs: {discs}\nexplain: false") + "{{ state_graph() }}")
    assert (len(having(page, "spot")), len(page.findall(".//tbody/tr"))) == (spots, rows)


def test_an_audit_draws_its_counterexample(site):
    graph = (
        "kind: graph\nedges: {S -> A: 1, A -> G: 1}\nstart: S\ngoal: G\nheuristics: {h: {S: 2, A: inf, "
        "G: 0}}\nexplain: false"
    )
    page = site.page(fenced(graph) + "{{ audit('h') }}")
    assert "is not admissible" in words(page)
    assert "Here it says ∞, and 1 is enough" in words(having(page, "counterexample")[0])


NAMES = ["<3,3,L>", "L:3", "a\\N", "</script>", "=1+1", 'say "x" & {y}', "&lt;", "%(x)s\\"]


def test_an_authors_names_stay_text_everywhere(site):
    edges = "".join(f"  - '{a} -> {b}'\n" for a, b in pairwise(NAMES))
    site.write("site.toml", 'url = "https://example.org/"')
    page = site.page(
        "---\ntitle: Cats & <Dogs>\n---\n"
        + fenced(f"kind: graph\nedges:\n{edges}start: '{NAMES[0]}'\ngoal: '{NAMES[-1]}'\nstrategies: [bfs]")
    )
    assert [words(node[0]) for node in having(page, "node")] == NAMES
    svg = ElementTree.fromstring(site.read("page.files/p1-bfs.svg").encode())
    assert set(NAMES) <= {text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")}
    drawn = ElementTree.fromstring(
        pygraphviz.AGraph(string=site.read("page.files/p1-bfs.dot")).draw(format="svg", prog="dot")
    )
    assert set(NAMES) <= {text.text for text in drawn.iter("{http://www.w3.org/2000/svg}text")}
    taken = [row[1] for row in csv.reader(io.StringIO(site.read("page.files/p1-bfs-trace.csv")))][1:]
    assert taken == [f"'{name}" if name.startswith("=") else name for name in NAMES]
    assert ElementTree.fromstring(site.read("feed.xml").encode()).find("{*}entry/{*}title").text == "Cats & <Dogs>"


@pytest.mark.parametrize("kind", kinds.NAMES)
def test_a_standard_page_is_small_well_formed_and_has_no_id_twice(site, kind):
    block = fenced(f"kind: {kind}\n{kinds.kind_named(kind).example}")
    site.html(block)
    assert len(site.read("page.html").encode()) < 300_000
    site.html("## p1 verdict\n" + block * 2)
    html = site.read("page.html")
    ids = Counter(
        element.get("id") for element in parse(html).iter() if isinstance(element.tag, str) and element.get("id")
    )
    assert max(ids.values()) == 1
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(ids)


def test_routes_are_sequences_of_states_as_best_solutions_are(site):
    block = (
        "kind: rules\nstate: {k: 2}\nmoves: [{name: a, if: k < 4, do: k *= 2}, {name: b, if: k < 4, do: "
        "k += 2}]\ngoal: k == 4"
    )
    assert "1 route reaches" in words(site.page(fenced(block) + "{{ routes() }}"))


def test_a_map_shows_a_node_that_nothing_leads_to(site):
    page = site.page(fenced("kind: graph\nedges: [S -> A, A -> G, Z -> A]\nstart: S\ngoal: G\nexplain: false"))
    assert [words(spot) for spot in having(page, "spot")] == ["S", "A", "G", "Z"]
