"""A maze's legend, ends and diagonals, and a graph's edges without arrows."""

from decimal import Decimal

import pytest

from generator.figures.shared import run_comparison, steps, verdicts
from generator.figures.shared.context import FigureContext
from generator.kinds.parts.maze.board import read_maze
from generator.kinds.scenes.maze import barred
from generator.rules.export import Exporter
from helpers import refusal, results, solve

ROUTE = "kind: graph\nstart: S\ngoal: G\n"


@pytest.mark.parametrize(
    ("fields", "cost"),
    [
        ("board: |\n  #####\n  #S# G\n  #\n  #####", 5),
        ("board: |\n  S # G\n  . . .", 4),
        ('board: "S   G"', 4),
        ('board: "S G"\nlegend: {floor: " "}', 2),
        ('board: |\n  %%%%%\n  %P%.%\n  %   %\nlegend: {wall: "%", floor: " ", start: P, goal: "."}', 4),
        ("board: 010/000\nlegend: {wall: 1, floor: 0}\nstart: 1,1\ngoal: [1, 3]", 4),
        ("board: S..G\nstart: (1, 3)", 1),
        ("board: SG.7\ngoal: 1 4", 9),
        ("board: S...\ngoal: [[1, 4], [1, 3]]", 2),
        ("board: S../..G\nsteps: king\ndiagonal: √2", Decimal("2.41421356")),
        ("board: S../.3./..G\nsteps: king\ndiagonal: 1.5", Decimal("3.5")),
        ("board: 'S#/.G'\nsteps: king", 1),
        ("board: 'S#/.G'\nsteps: king\ncut_corners: false", 2),
    ],
)
def test_a_maze_is_read_as_it_is_written(fields, cost):
    assert solve(f"kind: maze\n{fields}")["best"]["cost"] == cost


@pytest.mark.parametrize("diagonal", ["0.5", "1", "1.4", "2", "3"])
@pytest.mark.parametrize("cuts", ["true", "false"])
def test_distance_is_consistent_at_any_cost_of_a_diagonal(diagonal, cuts):
    solved = results(
        f"kind: maze\nboard: 'S...../.#.2../...#../.....G'\nsteps: king\ndiagonal: {diagonal}\ncut_corners: {cuts}"
    )
    program, estimate = solved.program, solved.program.estimate("distance")
    assert estimate(program.start) > 0
    for state in program.sample(100):
        assert all(estimate(state) <= cost + estimate(child) for _move, child, cost in program.successors(state))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("board: S.G\nstart: 0, 1", "off this board"),
        ("board: S.G\nstart: 2", "not a cell"),
        ("board: S.G\ndiagonal: 2", "for diagonal steps"),
        ("board: S.G\nlegend: {wall: x, goal: x}", "is both"),
        ("board: |\n  S  ##\n\n  #   G", "could be a row of floor"),
        ("board: |\n  S . .\n  . . .\n  . .. G", "space between their cells"),
    ],
)
def test_a_maze_that_could_be_misread_is_refused(fields, words):
    assert words in refusal(f"kind: maze\n{fields}").message


@pytest.mark.parametrize(
    "edges",
    [
        "\n  S: {A: 1, G: 5}\n  A: {G: 2}\n  G:",
        "\n  S: [[A, 1], [G, 5]]\n  A:\n    - G: 2\n  G: {}",
        "[[S, A, 1], [S, G, 5], [A, G, 2]]",
        "\n  - S, A, 1\n  - S, G, 5\n  - A, G, 2",
        "|\n  from, to, cost\n  S, A, 1\n  S, G, 5\n  A, G, 2",
    ],
)
def test_every_form_of_edges_gives_the_same_graph(edges):
    assert solve(f"{ROUTE}edges: {edges}") == solve(ROUTE + "edges: {S -> A: 1, S -> G: 5, A -> G: 2}")


@pytest.mark.parametrize("edges", ["{G: [A], A: [S]}", "\n  A: S, G", "[[A, S], [G, A]]", "[A -> S, G -> A]"])
def test_edges_go_both_ways_only_if_the_graph_is_not_directed(edges):
    assert solve(f"{ROUTE}edges: {edges}")["best"]["solvable"] is False
    assert solve(f"{ROUTE}edges: {edges}\ndirected: false")["best"]["path"] == ["S", "A", "G"]


@pytest.mark.parametrize(
    "edges", ["{S: [(A, 1)], A: [(G, 1)]}", "\n  S: A G\n  A: G", "\n  S: A 1\n  A: G", "[[S, G, 1, 2]]"]
)
def test_neighbours_that_could_be_misread_are_refused(edges):
    assert refusal(f"{ROUTE}edges: {edges}").line >= 4


def test_figures_round_a_cost_that_is_made_of_roots_and_results_do_not():
    solved = results("kind: maze\nboard: S.../..../...G\nsteps: king\ndiagonal: sqrt(2)\nstrategies: [astar]")
    context = FigureContext(solved)
    assert "3 steps at a cost of about 3.83, and 3 different routes" in verdicts.headline(context)
    assert [cell.text for cell in run_comparison.comparison(context).cells[0][2:5]] == ["3", "3.83", "0"]
    assert solved.best_summary()["cost"] == Decimal("3.82842712")
    scores = [steps.score_text(context, solved.puzzle.strategies["astar"], g, g) for g in (10**8, 141421356)]
    assert scores == ["1+1=2", "1.41+1.41≈2.83"]


def test_a_short_decimal_cost_is_not_rounded():
    solved = results("kind: maze\nboard: S./.G\nsteps: king\ndiagonal: 1.4142")
    assert "at a cost of 1.4142," in verdicts.headline(FigureContext(solved))


def test_a_huge_count_of_routes_is_a_power_of_ten():
    board = "/".join(["." * 31] * 31)  # 60 choose 30 is 118,264,581,564,861,424
    solved = results(f"kind: maze\nboard: {board}\nstart: 1, 1\ngoal: 31, 31")
    assert "and about 1.2\xa0×\xa010¹⁷ different routes" in verdicts.headline(FigureContext(solved))


def test_forbidden_cells_are_marked_on_the_board():
    solved = results("kind: maze\nboard: S.#/.5./..G\nforbid: {lava: row + column == 2}")
    assert barred(read_maze(solved.puzzle.keys).board, solved.program).rows == ["S.#", ".x.", "x.G"]
    for scene in (solved.puzzle.model.board, solved.puzzle.model.scene):
        assert 'class="barred"' in scene(solved.program).background


def test_the_browser_is_sent_a_board_once_however_many_moves_read_it():
    exporter = Exporter(results("kind: maze\nboard: S.#/.../#.G\nsteps: king").program)
    exporter.rules()
    tables_read = [node[1] for node in exporter.nodes if node[0] == "table"]
    assert len(tables_read) >= 8
    assert sum(isinstance(each, str) for each in tables_read) == 1


def test_the_cost_of_a_goal_that_hides_its_number_is_stated():
    solved = results("kind: maze\nboard: S.5/...\ngoal: [[1, 3], [2, 3]]")
    assert solved.puzzle.description.endswith("any other costs 1. The goal at 1,3 costs 5 to enter.")
