import re

import pytest

from generator import kinds
from generator.kinds.parts.blocks import moves as block_moves
from helpers import KINDS_WITH_MOVES, refusal, results, solve

EXAMPLES = [f"kind: {name}\n{kinds.kind_named(name).example}" for name in KINDS_WITH_MOVES]


def first_moves(block):
    program = results(block).program
    return [name for name, _step in program.named_steps(program.start)]


@pytest.mark.parametrize(
    ("block", "names"),
    [
        (
            "kind: jugs\ncapacities: 5 5 3\nstart: 2 0 3\ntap: yes\ngoal: 1",
            ["fill 5a", "fill 5b", "empty 5a", "empty 3", "5a → 5b", "3 → 5a", "3 → 5b"],
        ),
        ("kind: swap\nstart: 0110", ["1↔2", "3↔4"]),
        ("kind: pancakes\nstart: 3 1 2", ["flip 2", "flip 3"]),
        ("kind: tiles\nstart: 123405786", ["up", "down", "left", "right"]),
        ("kind: river\ntravellers: {a: 2, b: 1}\nseats: 2", ["a →", "b →", "a ×2 →", "a + b →"]),
        ("kind: hanoi\ndiscs: 2\npegs: 4", ["A → B", "A → C", "A → D"]),
        ("kind: maze\nboard: S./.G\nsteps: king", ["down", "right", "down-right"]),
        ("kind: maze\nboard: S../..G\nsteps: knight", ["↓1 →2"]),
        ("kind: rush_hour\nboard: .AA../...../.....", ["A ← 1", "A → 1", "A → 2"]),
        ("kind: blocks\nboard: A./..\ngoal: ../.A\nmetric: piece", ["A a1 → a2", "A a1 → b1", "A a1 → b2"]),
        ("kind: sokoban\nboard: ['-@$.']", ["left", "push right"]),
    ],
)
def test_moves_come_in_order_with_distinct_names(block, names):
    assert first_moves(block) == names


@pytest.mark.parametrize(
    "block",
    [
        *(block for block in EXAMPLES if results(block).puzzle.model.consistent_heuristics),
        *(
            f"kind: blocks\nboard: AAB/A../C.D\ngoal: .../.AA/.A.\nmetric: {metric}"
            for metric in ("slide", "step", "piece")
        ),
        *(
            f"kind: maze\nboard: S2.../.x3../...../.4..G\nsteps: {steps}".replace("x", "#")
            for steps in ("king", "knight")
        ),
        "kind: swap\nstart: a a b b c\ngoal: b a c a b",
        "kind: pancakes\nstart: 1 2 2 3 1\ngoal: 2 1 3 1 2",
    ],
)
def test_heuristics_declared_consistent_are(block):
    solved = results(block)
    declared = solved.puzzle.model.consistent_heuristics
    assert declared
    assert all(solved.audit(name).consistent for name in declared)
    assert solved.space.reversible == solved.puzzle.model.reversible


@pytest.mark.parametrize("block", [block for block in EXAMPLES if results(block).puzzle.model.reversible])
def test_moves_declared_reversible_are(block):
    assert results(block).space.reversible


@pytest.mark.parametrize("order", ["123/45_", "213/45_", "_12/345", "1_2/435", "12/3_/45", "21/_3/45", "12/_3"])
def test_the_parity_proof_agrees_with_the_survey(order):
    solved = results(f"kind: tiles\nstart: {order}")
    assert bool(solved.puzzle.model.impossible) == (not solved.space.goals)


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        ("kind: jugs\ncapacities: 6 15\ngoal: 5", "multiple of 3"),
        ("kind: jugs\ncapacities: 5 7\ngoal: 8", "No jug can hold 8"),
        ("kind: jugs\ncapacities: 5 7\nstart: 5 0\ngoal: 3 3", "keeps the total at 5"),
        ("kind: tiles\nstart: 2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 _", "Parity"),
        ("kind: rush_hour\nboard: AA.x/..../BB..", "A wall"),
        ("kind: sokoban\nboard: ['$-@', '--.']", "corner"),
    ],
)
def test_a_kind_proves_no_solution_without_a_search(block, reason):
    solved = results(block + "\nlimits: {states: 1, visits: 1}")
    assert reason in solved.puzzle.model.impossible
    assert solved.best.solvable is False


def test_blocks_of_one_shape_are_interchangeable_unless_the_goal_names_them():
    states = [solve(f"kind: blocks\nboard: AB/C.\ngoal: {goal}")["space"]["states"] for goal in ("A./..", "AB/C.")]
    assert states == [12, 12]
    assert solve("kind: blocks\nboard: ABC/D..\ngoal: .../..A")["space"]["states"] == 6 * 10


@pytest.mark.parametrize("board", ["AB.C/.B#./D...", "AAB./A.B./C..D"])
def test_both_ways_of_sliding_round_corners_agree(board, monkeypatch):
    block = f"kind: blocks\nmetric: piece\nboard: '{board}'\ngoal: '{re.sub('[B-Z]', '.', board)}'"
    summaries = []
    for crowded in (0, 99):
        monkeypatch.setattr(block_moves, "CROWDED", crowded)
        summaries.append(solve(block))
    assert summaries[0] == summaries[1]


def test_a_piece_crosses_an_open_board_in_one_move():
    rows = "/......" * 4
    assert (
        solve(f"kind: blocks\nmetric: piece\nboard: A.....{rows}/......\ngoal: ......{rows}/.....A")["best"]["moves"]
        == 1
    )


def test_a_maze_of_200_by_200_has_four_moves():
    rows = ["S" + "." * 199, *["." * 200] * 198, "." * 199 + "G"]
    solved = results("kind: maze\nstrategies: [astar]\nboard: " + "/".join(rows))
    assert len(solved.program.moves) == 4
    assert len(solved.best.route.moves) == 398


@pytest.mark.parametrize(
    ("block", "place", "words"),
    [
        ("kind: jugs\ncapacities: [3, 5]\nstart: [0, 6]\ngoal: 4", (3, 12), "6 does not fit in a jug of 5"),
        ("kind: jugs\ncapacities: 3 five\ngoal: 4", (2, 15), "not a whole number"),
        ("kind: tiles\nstart: |\n  1 2\n  2 _", (4, 3), "twice"),
        ("kind: tiles\nstart: |\n  1 2 3\n  4 _", (4, 3), "this row has 2 cells"),
        ("kind: swap\nstart: 123\ngoal: 124", (3, 9), "the start has no `4`"),
        ("kind: graph\nedges: [A -> B]\nstart: A\ngoal: C", (4, 7), "no edge touches"),
        ("kind: graph\nedges:\n  A -> B: -1\nstart: A\ngoal: B", (3, 11), "negative"),
        (
            "kind: graph\nedges: [A -> B]\nstart: A\ngoal: B\nheuristics:\n  h: {A: 1}",
            (6, 3),
            "no estimate is given for `B`",
        ),
        ("kind: maze\nboard: |\n  S..\n  .?G", (4, 4), "no meaning"),
        ("kind: rush_hour\nboard: |\n  AA.\n  B.B\n  ...", (4, 5), "`B` is not a car"),
        ("kind: river\ntravellers: [cat, dog]\nseats: 1\nunsafe:\n  fight: cat and dgo", (5, 18), "unknown name `dgo`"),
        (
            "kind: river\ntravellers: [cat, dog]\nseats: 1\nunsafe:\n  fight: cat and dog",
            (5, 3),
            "the start is forbidden",
        ),
    ],
)
def test_a_wrong_value_is_an_error_at_that_value(block, place, words):
    problem = refusal(block)
    assert (problem.line, problem.column) == place
    assert words in problem.message


def test_a_traveller_is_never_mistaken_for_a_name_in_the_rules():
    block = "kind: river\ntravellers: [total, wolf]\nseats: 2\nshow: '{%s} {wolf}'"
    assert "`_total`" in refusal(block % "total").help
    assert solve(block % "_total")["best"]["path"] == ["1 1", "0 0"]
