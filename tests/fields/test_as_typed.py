"""Blocks as people really type them give the clean block's result, or an error that names the cause."""

import pytest

from generator.diagnostics import ContentError
from helpers import refusal, results, solve

CUPS = "kind: jugs\ncapacities: [16, 9, 7]\nstart: [16, 0, 0]\ngoal: [8, 8, 0]\nstrategies: [astar]\n"
TILES = "kind: tiles\nstart: |\n  1 2\n  _ 3\n"
MAZE = "kind: maze\nboard: |\n  #S.#\n  #.G#\n"
GRAPH = "kind: graph\nedges:\n  NO -> on: 2\n  on -- 1:30: 1\nstart: NO\ngoal: 1:30\n"


@pytest.mark.parametrize(
    ("clean", "old", "new"),
    [
        *(
            (CUPS, "[16, 9, 7]", new)
            for new in (
                "16 9 7",
                "16, 9, 7",
                "１６、９、７",
                "[16 9 7]",
                "(16, 9, 7)",
                "16\xa09\xa07",
                "[16,9,7,]",
                "\n  - 16\n  - 9\n  - 7",
            )
        ),
        *(
            (CUPS, "kind: jugs", new)
            for new in ("Kind: Jugs", "kind：jugs", "kind:\xa0jugs  # a comment", "KIND: 'JUGS'")
        ),
        *((CUPS, "[astar]", new) for new in ("[A*]", "A*", "{A*: {}}", "\n  a-star:", "\n  - astar: {}")),
        *(
            (TILES, "|\n  1 2\n  _ 3", new)
            for new in (
                "1 2 / _ 3",
                "12/03",
                "1 2 0 3",
                "[[1, 2], [0, 3]]",
                "[1, 2, _, 3]",
                "[1 2, _ 3]",
                "|\n  12\n  _3",
                "12_3",
            )
        ),
        *(
            (MAZE, "|\n  #S.#\n  #.G#", new)
            for new in ("'#S.#/#.G#'", "['#S.#', '#.G#']", "|\n  # S . #\n  # . G #", "|-\n    #S.#  \n    #.G#")
        ),
        (GRAPH, "  NO -> on: 2\n  on -- 1:30: 1", "  - NO → on: 2\n  - on <-> 1:30: 1"),
        (GRAPH, "edges:", "edges: |"),
        (GRAPH, "NO -> on: 2\n  on --", "on <-- NO: 2\n  on ---"),
        ("kind: river\nseats: 2\ntravellers: {ox: 2, elk: 1}", "{ox: 2, elk: 1}", "2 ox, elk"),
        ("kind: rush_hour\nboard: AA./.../BB.\n", "rush_hour", "Rush Hour"),
        ('kind: rules\nstate: {w: a}\nmoves:\n- name: m\n  do: w = "b"\ngoal: w == "b"\n', '== "b"', "== “b”"),
    ],
)
def test_another_spelling_gives_the_same_result(clean, old, new):
    assert old in clean
    assert solve(clean.replace(old, new)) == solve(clean)


def test_values_stay_as_typed():
    assert solve(GRAPH)["best"]["path"] == ["NO", "on", "1:30"]
    assert solve("kind: swap\nstart: 0110")["best"]["path"][0] == "0 1 1 0"


@pytest.mark.parametrize(
    "limits",
    [
        "{visits: 1,000,000, states: 9}",
        "{visits: 1e6}",
        "{visits: 1_000_000}",
        "\n  visits: 1,000,000",
        "\n  visits: 1 000 000",
    ],
)
def test_a_million(limits):
    assert results(f"{CUPS}limits: {limits}").puzzle.limits.visits == 1_000_000


@pytest.mark.parametrize(
    ("goal", "expected"), [("New York", ["New York"]), ("New York, <3", ["New York", "<3"]), ("<3,3,L>", ["<3,3,L>"])]
)
def test_only_commas_separate_a_graphs_goals(goal, expected):
    block = f"kind: graph\nedges:\n- S -> New York\n- S -> <3\n- S -> <3,3,L>\nstart: S\ngoal: {goal}"
    assert results(block).puzzle.model.rules.let["goals"] == expected


def test_a_first_row_that_starts_with_spaces_keeps_the_rows_below():
    rows = ["  ###", "###.#", "#@$ #", "#   #", "#####"]
    block = "kind: sokoban\nboard: |\n" + "".join(f"  {row}\n" for row in rows)
    assert solve(block) == solve(f"kind: sokoban\nboard: {rows}")


@pytest.mark.parametrize(
    ("block", "line", "words"),
    [
        (CUPS + "goal: 4", 6, "given twice"),
        (CUPS + "Goal: 4", 6, "given twice"),
        (CUPS.replace("capacities", "capacites"), 2, "did you mean `capacities`"),
        (CUPS + "limits:\n\tvisits: 5", 7, "tab"),
        (CUPS + "limits: {visit: 5}", 6, "did you mean `visits`"),
        (CUPS + "limits: {visits: 1.000}", 6, "not a whole number"),
        (CUPS + "description: Cup #2 is full", 6, "quotes"),
        (CUPS + "description: Note: it is full", 6, "description: 'Note: it is full'"),
        (CUPS.replace("[8, 8, 0]", "[8, 8, 0"), 4, "never closed"),
        ("kind: maze\nboard:\n  - S..#\n  - #..G", 4, "comment"),
        ("kind: maze\nboard:\n  S..G\n  ####", 4, "comment"),
        ("kind: maze\nboard:\n  S..\n  ..G", 3, "joins these rows"),
        ("kind: maze\nboard: |\n  S.G\n#..", 4, "comment"),
        ("kind: maze\nboard: |\n  S  G\n  # x#", 4, "`x` has no meaning"),
        ("kind: graph\nedges: |\n  S -> A 3\n  A -> G\nstart: S\ngoal: G", 3, "a node called `A 3`"),
        ("kind: graph\nedges: [S -> a, A -> G]\nstart: S\ngoal: G", 2, "letter case"),
        ("kind: graph\nedges:\n  S -> G: 0,125\nstart: S\ngoal: G", 3, "a point for decimals"),
        ("kind: river\nseats: 2\ntravellers: wolf, goat and cabbage", 3, "commas only"),
        ("kind: rules\nstate: {k: 1}\nmoves: []\ngoal: 5", 4, "name == 5"),
        ("kind: rules\nstate: {k: [1, 2]}\nmoves: []\ngoal: [2, 1]", 4, "this is a list"),
        ("kind: rules\nstate: {lit: [off, off]}\nmoves: []\ngoal: all(lit)", 4, "neither true nor false"),
        ("kind: rules\nlet: {n: 3}\nstate: {x: [n, 0]}\nmoves: []\ngoal: x[1] == n", 3, "write `= n`"),
        ("kind: rules\nstate:\n  x: [0] * 3\nmoves: []\ngoal: x[1] == 1", 3, "x: = [0] * 3"),
        (
            "kind: rules\nstate: {boat: 0}\nmoves: [{name: m, do: baot = 1 - boat}]\ngoal: boat",
            3,
            "did you mean `boat`",
        ),
        ("kind: rules\nstate: {at: [left, right]}\nmoves: []\ngoal: at[0] == 'rigth'", 4, "did you mean `right`"),
        ("kind: rules\nstate: {x: 0}\nmoves: []\ngoal: x == 1\nshow: x", 5, "braces"),
        ("kind: maze\nboard: S.G / #..", 2, "comment"),
        ("kind: graph\nedges:\n  A -> B: 1\n  B -> C:\nstart: A\ngoal: C", 4, "no cost"),
    ],
)
def test_what_could_be_misread_is_an_error_that_names_the_cause(block, line, words):
    problem = refusal(block)
    assert problem.line == line
    assert words in problem.message + problem.help


def test_independent_errors_come_together():
    with pytest.raises(ContentError) as caught:
        solve("kind: hanoi\ndiscs: many\nstrategies: [bsf, dls]\nlimits: {states: 0}")
    assert [each.line for each in caught.value.diagnostics] == [2, 3, 3, 4]
