"""What is valid but probably a slip gets a warning, and what is plainly meant gets none."""

import pytest

from generator.puzzles.as_rules import as_rules
from helpers import fenced, refusal, results, run

DETOUR = "S -- {}: 1\n{} -- G: 1\nS -- G: 6"


def graph(edges, goal="G", more=""):
    lines = "".join(f"  {line}\n" for line in edges.split("\n"))
    return f"kind: graph\nedges:\n{lines}start: S\ngoal: {goal}\n{more}"


def warnings(block):
    return [each.message for each in results(block).puzzle.model.warnings]


def nodes(block):
    return results(block).puzzle.model.road_map.nodes


@pytest.mark.parametrize(
    "twins",
    [
        ("Bucarest", "Bucharest"),
        ("Arad", "Arda"),
        ("New Yrok", "New York"),
        ("MADRID", "MADRIZ"),
        ("Logrono", "Logroño"),
        ("Muenchen", "München"),
        ("Rimnicu", "Rimnicu Vilcea"),
        ("a", "A"),
        ("サーバ", "サーバー"),
        ("品川", "品川駅"),
    ],
)
def test_a_misspelt_node_that_only_makes_the_route_longer_gets_one_warning(twins):
    (message,) = warnings(graph(DETOUR.format(*twins)))
    assert all(f"`{name}`" in message for name in twins)
    assert not warnings(graph(DETOUR.format(f'"{twins[0]}"', twins[1])))


def test_quoting_every_node_vouches_for_none():
    assert warnings(graph('"S" -- "Bucarest": 1\n"Bucharest" -- "G": 1\n"S" -- "G": 6'))


@pytest.mark.parametrize(
    "names",
    [
        ("n1", "n2"),
        ("node10", "node11"),
        ("room A", "room B"),
        ("RoomA", "RoomB"),
        ("Henry II", "Henry III"),
        ("Hall", "Hall 2"),
        ("Valencia", "Palencia"),
        ("York", "New York"),
        ("cat", "cot"),
        ("第一病院", "第二病院"),
        ("横浜", "新横浜"),
    ],
)
def test_numbered_and_plainly_different_names_get_none(names):
    assert not warnings(graph(DETOUR.format(*names)))


@pytest.mark.parametrize(
    "block",
    [
        graph("S -- Iran: 1\nIran -- Iraq: 1\nIraq -- G: 1"),
        graph("S -> a: 1\nS -> A: 1\nA -> G: 1"),
        graph("S -- cold: 1\ncold -- cord: 1\nS -- warm: 1\nward -- G: 1"),
        graph(DETOUR.format("Iceland", "Ireland"), more="heuristics: {h: {S: 0, Iceland: 0, Ireland: 0, G: 0}}"),
    ],
)
def test_nor_do_names_that_the_graph_shows_to_be_two(block):
    assert not warnings(block)


@pytest.mark.parametrize(
    ("edges", "expected", "warning"),
    [
        ("S -> Paris, Texas: 1\nS -> G: 1", ["Paris, Texas"], "`Paris, Texas` is read as one node"),
        ('S -> "Paris, Texas": 1\nS -> G: 1', ["Paris, Texas"], None),
        ("S -> Paris, Texas: 1\nParis -> G: 1", ["Paris", "Texas"], "`Paris, Texas` is read as 2 nodes"),
        ("S -> Cat, Dog: 1\nCat, Fox -> G: 1", ["Cat", "Dog", "Fox"], None),
        ("S -> Cat, Dog: 1\nCat -> G: 1\nDog -> G: 1", ["Cat", "Dog"], None),
        ("S -> A, B: 1\nS -> G: 1", ["A", "B"], None),
    ],
)
def test_a_comma_that_may_be_part_of_a_name_is_never_read_in_silence(edges, expected, warning):
    assert [node for node in nodes(graph(edges)) if node not in "SG"] == expected
    assert warnings(graph(edges)) == ([warning] if warning else [])


def test_a_decimal_comma_after_two_nodes_could_be_two_costs(site):
    (problem,) = site.problems("---\nlang: es\n---\n" + fenced(graph("S -> A, G: 1,2")))
    assert "one cost or a cost for each edge" in problem.message


def test_a_maze_of_zeros_and_ones_has_no_walls():
    assert "no walls" in warnings("kind: maze\nboard: S00/110/G00")[0]
    assert not warnings("kind: maze\nboard: S00/..0/G00")


def test_a_warning_follows_its_line_when_the_puzzle_comes_from_the_cache(site):
    for lines_above in (0, 3):
        site.write("page.md", "Text.\n" * lines_above + fenced(graph(DETOUR.format("Bucarest", "Bucharest"))))
        where = f"page.md:{5 + lines_above}:3: warning: `Bucarest`"
        built, solved = run("--strict", cwd=site.root), run("solve", "content/page.md", cwd=site.root)
        assert (built.returncode, solved.returncode) == (1, 0)
        assert where in built.stderr
        assert where in solved.stderr


@pytest.mark.parametrize(
    ("block", "states"),
    [
        (graph("S -> Aa: 1\nAa -> AA: 1\nAa -> aa: 1", goal="aa"), 4),
        (graph("S -> papa: 1\nS -> papá: 1", goal="papá", more="heuristics: {h: {S: 1, papa: 1, papá: 0}}"), 3),
        ("kind: swap\nstart: the cat The\ngoal: The cat the", 6),
        ("kind: swap\nstart: Ms. Dr. Mr.", 6),
        ("kind: rules\nlet: {kinds: [AA, Aa]}\nstate: {g: Aa}\nmoves: {name: m, do: g = 'AA'}\ngoal: g == 'AA'", 2),
    ],
)
def test_names_that_look_alike_may_be_shown_to_differ(block, states):
    found = results(block)
    assert found.space.size == states
    assert results(as_rules(found.puzzle).replace("```puzzle", "").replace("```", "")).space.size == states


@pytest.mark.parametrize(("start", "words"), [("3 1O 2", "the letter `O`"), ("3 1 / 4 2", "a piece called `/`")])
def test_one_odd_piece_among_numbers_is_an_error(start, words):
    assert words in refusal(f"kind: pancakes\nstart: {start}").message
