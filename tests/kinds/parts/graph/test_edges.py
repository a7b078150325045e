"""Edges as people type them give the graph that was meant, or an error that names the cause."""

import pytest

from helpers import refusal, results


def graph(edges, start="S", goal="G"):
    lines = "".join(f"  {line}\n" for line in edges.split("\n"))
    return f"kind: graph\nedges: |\n{lines}start: {start}\ngoal: {goal}\n"


def roads(block):
    return [tuple(road) for road in results(block).puzzle.model.road_map.roads]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *(
            (typed, "S -> A\nA -> G")
            for typed in (
                *("S -> A;\nA -> G;", "S -> A,\nA -> G", "S -> A; A -> G", "S->A, A->G", "- S -> A\n- A -> G"),
                *(
                    "S -> A\nA —> G",
                    "S –> A\nA - > G",
                    "S => A\nA --> G",
                    "S→A、A⇒G",
                    "A <- S\nG ← A",
                    "Sー＞A\nA－＞G",
                ),
                *('"S" -> "A";\n“A” -> G', "# roads\nS -> A\n\nA -> G"),
            )
        ),
        ("S -> A, B\nB -> G", "S -> A\nS -> B\nB -> G"),
        ("S -> A, B: 2\nS, A -> G: 3", "S -> A: 2\nS -> B: 2\nS -> G: 3\nA -> G: 3"),
        ('S -> "New York"\nNew York -> G', "S -> New York\nNew York -> G"),
        ("S -> A: 2;\nA→G：３", "S -> A: 2\nA -> G: 3"),
        ("S — A\nA ↔ G", "S -- A\nA -- G"),
    ],
)
def test_another_way_to_write_edges_gives_the_same_graph(typed, clean):
    assert roads(graph(typed)) == roads(graph(clean))


@pytest.mark.parametrize(
    "form",
    [
        "\n  - S -> A;\n  - A -> G;",
        "\n  S -> A;: 1\n  A -> G: 1;",
        "[S -> A;, A —> G]",
        '\n  "S" -> "A": 1\n  "A"->G: 1',
        "\n- 'S' -> A\n- A -> G",
        '["S" -> A, "A" -> G]',
        '["S -> A", "A -> G"]',
    ],
)
def test_so_it_does_in_a_list_or_a_mapping(form):
    assert roads(f"kind: graph\nedges: {form}\nstart: S\ngoal: G") == roads(graph("S -> A\nA -> G"))


@pytest.mark.parametrize(
    ("first", "words"),
    [
        *((first, "is not one edge") for first in ("S - A", "S to A", "S -> A -> G", "S -- 3 --> A", "S -> ;")),
        *(
            (f"S -> {node}", f"a node called `{node}`")
            for node in ("A 3", "A (3)", "A = 3", "A:3", "A [label=3]", "A # first", "A(Mid)", "**A**", "$A$", "(A)")
        ),
        ("S -> A, 3", "a node called `3`"),
        ("S -->|3| A", "a node called `|3| A`"),
        ("S -3-> A", "a node called `S -3`"),
        ("S -.-> A", "a node called `S -.`"),
        ("S ->> A", "a node called `> A`"),
        ("1. S -> A", "a node called `1. S`"),
        *((f"S -> {node}", f"one node called `{node}`") for node in ("A B", "A and B", "{A, B}", "[A, B]", "A/G")),
        ("S -> a", "`a` leads nowhere, and nothing leads to `A`"),
        ("S -- a", "`a` leads nowhere, and nothing leads to `A`"),
        ("S -> \N{CYRILLIC CAPITAL LETTER A}", "leads nowhere"),
    ],
)
def test_a_slip_in_an_edge_is_an_error_on_its_line(first, words):
    problem = refusal(graph(f"{first}\nA -> G"))
    assert problem.line == 3
    assert words in problem.message


@pytest.mark.parametrize("twins", [("Peña", "Pena"), ("München", "Muenchen"), ("01", "1"), ("A_1", "A1"), ("O", "0")])
def test_near_twins_are_an_error_only_where_the_way_breaks_between_them(twins):
    assert "leads nowhere" in refusal(graph("S -> {}\n{} -> G".format(*twins))).message
    assert len(roads(graph("S -> {0}\n{0} -> {1}\n{1} -> G".format(*twins)))) == 3
    assert results(graph('S -> "{}"\n{} -> G'.format(*twins))).best.solvable is False


def test_a_side_that_could_be_one_node_or_two_is_an_error():
    assert "could be one node or several" in refusal(graph("S -> A, B\nA, B -> G")).message


def test_a_full_width_letter_is_another_spelling():
    assert "two spellings" in refusal(graph("S -> Ａ\nA -> G")).message


@pytest.mark.parametrize(
    "nodes",
    [
        ["S", "a", "A", "G"],
        ["0, 0", "0, 3", "3, 0", "3, 3"],
        ["(0,0)", "(0,3)", "(3,0)", "(3,3)"],
        ["Austin", "Washington, D.C.", "Aix-en-Provence", "Trinidad and Tobago"],
        ["A", "A B", "A B C", "A C"],
        ["Hall", "Hall 1", "Hall 2", "Hall 3"],
        ["S", "&lt;", "a;=1+1", "C#"],
        ["東京", "センター", "コーヒー", "京都"],
    ],
)
def test_unusual_names_stay_whole(nodes):
    first, second, third, leaf = nodes
    block = graph(f"{first} -> {second}\n{second} -> {third}\n{third} -> {leaf}", f"'{first}'", f"'{third}'")
    found = results(block).puzzle.model.road_map.nodes
    assert found == nodes
