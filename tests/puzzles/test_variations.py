"""Varying a classic: `heuristics` and `forbid` on any kind, Hanoi's ends, and `bidirectional` by formulas."""

import subprocess
import sys
from itertools import compress, product

import pytest

from generator import kinds
from generator.figures.shared import verdicts
from generator.figures.shared.context import FigureContext
from generator.puzzles.as_rules import as_rules
from generator.rules.values import Sparse
from helpers import GRAPH, KINDS_WITH_MOVES, fenced, having, load_program, refusal, results, solve, source_of, words

BUILT_IN = [name for name in KINDS_WITH_MOVES if name != "rules"]


def example(kind):
    fields = kinds.kind_named(kind).example.partition("strategies:")[0].partition("heuristics:")[0]
    return f"kind: {kind}\n{fields}"


@pytest.mark.parametrize("kind", BUILT_IN)
def test_forbid_takes_exactly_its_state_out_of_any_kind(kind):
    plain = results(example(kind))
    program, state = plain.program, plain.best.route.states[1]
    scope = program.scope({})
    tests = []
    for name, expression in plain.puzzle.model.show_names.items():
        tests.append(f"{name} == {_value(program, program.value(expression, scope), state)!r}")
    varied = results(f"{example(kind)}forbid:\n  not there: |\n    {' and '.join(tests)}\nstrategies: []")
    before = {program.text(step[1]) for step in program.successors(program.start)}
    after = {varied.program.text(step[1]) for step in varied.program.successors(varied.program.start)}
    assert before - after == {program.text(state)}
    assert "not there" in varied.puzzle.description
    printed = results(as_rules(varied.puzzle).strip("`\n").removeprefix("puzzle"))
    assert printed.best_summary() == varied.best_summary()


def _value(program, value, state):
    if isinstance(value, tuple):
        return [_value(program, item, state) for item in value]
    if isinstance(value, Sparse):
        present = program.function([entry.present for entry in value.entries])(state)
        return [_value(program, entry.value, state) for entry in compress(value.entries, present)]
    algebra = program.unrolled.algebra
    symbol = algebra.symbol(value)
    return algebra.value(program.function([symbol.term], single=True)(state), symbol.sort)


@pytest.mark.parametrize("kind", [kind for kind in BUILT_IN if kind != "graph"])
def test_an_authors_heuristic_is_the_default_and_is_never_trusted(kind):
    own = results(example(kind)).program.heuristics[0]
    solved = results(f"{example(kind)}heuristics: {{mine: 3 * {own} + 1, {own}: 0}}\nstrategies: [astar]")
    assert solved.program.estimate("mine")(solved.program.start) % 3 == 1
    assert solved.puzzle.strategies["astar"].heuristic == "mine"
    assert {"mine", own}.isdisjoint(solved.puzzle.model.consistent_heuristics)


def test_a_graph_mixes_tables_with_expressions():
    block = GRAPH.replace("{h:", "{twice: 2 * h, h:") + "forbid: {closed: at == 'A'}\nstrategies: [bidirectional]"
    solved = results(block)
    assert solved.program.heuristics == ["twice", "h", "high"]
    assert solved.program.estimate("twice")(solved.program.start) == 6
    assert solved.summary()["runs"]["bidirectional"]["path"] == ["S", "C", "G"]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("forbid: {no: price == 1}", "price"),
        ("forbid: {no: row == 1 or 2}", "only a value"),
        ("forbid: {no: row == 0}", "the start is forbidden"),
        ("heuristics: {h: colum}", "colum"),
        ("heuristics: {h: {a: 1}}", "a"),
    ],
)
def test_a_slip_in_an_added_rule_is_an_error_at_its_line(rule, message):
    problem = refusal(f"kind: maze\nboard: S../..G\n{rule}")
    assert (problem.line, message in problem.message) == (3, True)


@pytest.mark.parametrize(
    ("fields", "first", "last", "moves"),
    [
        ("discs: 3\nstart: C\ngoal: b", "C C C", "B B B", 7),
        ("start: C B A", "C B A", "C C C", 5),
        ("goal: {A: [3, 1], B: [], C: 2}", "A A A", "A C A", 3),
        ("start: [B, A]\ngoal: AB\npegs: 4", "B A", "A B", 3),
    ],
)
def test_hanoi_starts_and_ends_anywhere(fields, first, last, moves):
    best = solve(f"kind: hanoi\n{fields}")["best"]
    assert (best["path"][0], best["path"][-1], best["moves"]) == (first, last, moves)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("start: B", "`discs` is missing"),
        ("discs: 3\nstart: A B", "this places 2"),
        ("start: A D", "no peg `D`"),
        ("start: {A: [3, 1]}", "disc 2 is on no peg"),
        ("start: {A: [2, 1], B: [1]}", "twice"),
    ],
)
def test_hanoi_refuses_what_is_no_position(fields, message):
    assert message in refusal(f"kind: hanoi\n{fields}").message


def endless(state, moves, goal):
    listed = "".join(f"  - {{name: m{n}, {move}}}\n" for n, move in enumerate(moves))
    runs = "limits: {states: 300}\nstrategies:\n  - ucs\n  - bidirectional\n"
    return f"kind: rules\nstate: {state}\nmoves:\n{listed}goal: {goal}\n{runs}"


@pytest.mark.parametrize(
    "block",
    [
        endless("{n: 1}", ["do: n *= 2", "do: n += 1"], "n == 100"),
        endless("{n: 1}", ["do: n = 3 * n + 1, cost: 2.5", "do: n //= 2", "do: n = 7 - n, if: n < 9"], "n == 61"),
        endless("{p: [1, 1]}", ["do: 'p[0] += p[1]'", "do: 'p = [p[1], p[0]]'"], "p == [17, 12]"),
        endless(
            "{n: 2, side: left}",
            [
                "if: side == 'left', do: [n *= 3, side = 'right']",
                "if: side == 'right', do: side = 'left'",
                "do: n -= 1",
            ],
            "n == 40 and side == 'left'",
        ),
    ],
)
def test_bidirectional_works_moves_backwards_on_an_endless_tree(block):
    solved = results(block)
    runs = solved.summary(with_order=True)["runs"]
    assert solved.space is None
    assert runs["bidirectional"]["cost"] == runs["ucs"]["cost"] > 3
    printed = subprocess.run(
        [sys.executable, "-"], input=source_of(solved, "bidirectional"), capture_output=True, text=True
    )
    assert printed.stdout.splitlines()[-1] == "moves={moves} visited={visited}".format(**runs["bidirectional"])


def test_working_backwards_can_prove_that_an_endless_tree_has_no_goal():
    runs = solve(endless("{n: 1}", ["do: n *= 2, if: n > 0"], "n == 12"))["runs"]
    assert runs["bidirectional"]["outcome"] == "unsolvable"


@pytest.mark.parametrize(("move", "goal"), [("do: n *= n", "n == 26"), ("do: n *= 2", "n > 1000000")])
def test_bidirectional_is_refused_at_its_own_line(move, goal):
    assert refusal(endless("{n: 2}", [move, "do: n += 1"], goal)).line == 10


def test_prose_has_estimates_and_a_replays_numbers_and_students_do_not(site):
    values = "estimate()|estimate('high', 'A')|estimate(astar, state='B')|"
    values += "replay(['A', 'C', 'G']).moves|replay(['G'], start='B').cost"
    block = GRAPH.replace("A: 9", "A: inf").replace("B -> G: 5", "B -> G: 5.5") + "strategies: [astar]\nexplain: false"
    page = fenced(block) + "|".join(f"{{{{ {value} }}}}" for value in values.split("|"))
    assert "3|∞|1|3|5.5" in site.html(page)
    assert site.html(page, questions=True).count('class="blank"') == 5


def test_where_may_ask_for_an_estimate(site):
    block = (
        "kind: tiles\nstart: 123/45_\nvary: {start: any}\nwhere: best.moves == 9 and estimate() == 5\nexplain: false"
    )
    assert "9 and 5" in site.html(fenced(block) + "{{ best.moves }} and {{ estimate('manhattan') }}")


@pytest.mark.parametrize(
    ("options", "cells"),
    [("", ["7", "5", "15", "9"]), (", columns='states'", ["27", "64", "81", "256"]), (", blank=true", [""] * 4)],
)
def test_a_sweep_over_two_names_is_a_grid(site, options, cells):
    page = site.page(
        fenced("kind: hanoi\ndiscs: 2\nexplain: false") + f"{{{{ sweep(discs=[3, 4], pegs=[3, 4]{options}) }}}}"
    )
    (table,) = having(page, "sweep")
    assert [words(cell) for cell in table.iter("th")] == ["discs", "pegs = 3", "pegs = 4", "3", "4"]
    assert [words(cell) for cell in table.iter("td")] == cells


@pytest.mark.parametrize(
    ("block", "condition"),
    [
        ("kind: hanoi\npegs: 4\nstart: A B A A A A\ngoal: C D D D D D", "count(letters, 'B') > 1"),
        ("kind: tiles\nstart: 413/726/58_", "tiles[1][0] == 0"),
        ("kind: sokoban\nboard: '#######/#     #/# @$ .#/#     #/#######'", "row == 2 and column == 4"),
    ],
)
def test_a_kinds_bounds_still_prove_the_optimum_under_forbid(block, condition):
    varied = f"{block}\nforbid:\n  no: {condition}\nstrategies: []\n"
    surveyed, proved = results(varied), results(varied + "limits: {states: 5, proof: 1000000}")
    assert proved.best.proof == "prover"
    assert proved.best_summary()["cost"] == surveyed.best_summary()["cost"] != solve(block)["best"]["cost"]


def test_a_grid_may_vary_a_constant_called_columns(site):
    block = "kind: rules\nlet: {rows: 1, columns: 1}\nstate: {n: 0}\nmoves: {name: on, if: n < 20, do: n += 1}\n"
    page = site.page(fenced(block + "goal: n == rows * columns") + "{{ sweep(rows=[2], columns=[3, 4]) }}")
    assert [words(cell) for cell in having(page, "sweep")[0].iter("td")] == ["6", "8"]


def test_a_tower_holds_only_its_own_discs():
    solved = results("""
    kind: hanoi
    discs: 3
    pegs: 4
    forbid: {crowded: "len(towers[1]) + len(towers[2]) > 2 or towers[1] == [3]"}
    heuristics: {bottom: "towers[0][0] if len(towers[0]) > 0 else 0"}
    show: "{towers} ({len(towers[0])})"
    strategies: [astar]
    """)
    states = solved.space.states(range(solved.space.size))
    assert set(states) == {pegs for pegs in product(range(4), repeat=3) if not set(pegs) <= {1, 2} and pegs[2] != 1}
    assert [solved.program.estimate("bottom")(state) for state in [(0, 0, 0), (0, 0, 3), (3, 3, 3)]] == [3, 2, 0]
    assert solved.program.text((0, 0, 3)) == "2 1 / / / 3 (2)"
    printed = load_program(source_of(solved, "astar"))
    assert [printed["show"](state) for state in states] == list(map(solved.program.text, states))


def test_the_boxes_are_as_many_as_the_board_has():
    program = results(example("sokoban") + "heuristics: {all: len(boxes)}").program
    assert program.estimate("all")(program.start) == 2


def test_a_forbidden_goal_needs_no_search():
    solved = results(
        "kind: tiles\nstart: 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 _ 14 15\nlimits: {states: 5}\n"
        "forbid: {the corner is empty: 'tiles[3][3] == 0'}"
    )
    assert solved.best.solvable is False
    assert verdicts.grounds(FigureContext(solved)) == "The rule “the corner is empty” forbids the goal itself."
