import re

import pytest

from generator import kinds
from generator.figures.shared import as_typed
from generator.figures.shared.context import FigureContext
from generator.figures.shared.road_map import road_map
from generator.puzzles.as_rules import as_rules
from generator.terminal.matching import match_order
from helpers import (
    GRAPH,
    JUGS,
    KINDS_WITH_MOVES,
    ROOT,
    fenced,
    having,
    load_program,
    refusal,
    results,
    solve,
    source_of,
    words,
)

BACKWARDS = JUGS + 'show: "({water[1]}, {water[0]})"\n'
NOTATIONS = {
    "jugs": ("{water[0]}/{size[0]} {water[1]}", "0/3 0"),
    "swap": ("<{pieces}>", "<3 1 4 2>"),
    "pancakes": ("{reversed(pieces)}", "4 2 5 1 3"),
    "tiles": ("{grid[1]}; {grid[0]}", "5 3 _; 4 1 2"),
    "river": ("{farmer}{goose} {near} {far} {boat}", "11 1 1 1 1 0 0 0 0 0"),
    "hanoi": ("{towers[0]} | {towers[1]} | {letters} {peg}", "3 2 1 | | A A A 0 0 0"),
    "graph": ("in {at}", "in S"),
    "maze": ("({column}, {row})", "(0, 0)"),
    "rush_hour": ("{grid[2]} {grid[0][0]}", "D A A E . C B"),
    "blocks": ("{grid}", "A A B B / A A B B / B B . ."),
    "sokoban": ("{row} {column}: {boxes}", "3 1: 3,3 3,4"),
    "grid": ("{cells[0]}: {grid}", "F: F F _ T T"),
    "word_ladder": ("{word}: {letters}", "cold: c o l d"),
}


def noted(name):
    return f'kind: {name}\n{kinds.kind_named(name).example}show: "{NOTATIONS[name][0]}"\n'


@pytest.mark.parametrize("name", sorted(set(KINDS_WITH_MOVES) - {"rules"}))
def test_every_kind_takes_a_notation(name):
    solved, plain = results(noted(name)), results(f"kind: {name}\n{kinds.kind_named(name).example}")
    program, route = solved.program, solved.best.route
    assert program.text(program.start) == NOTATIONS[name][1]
    assert list(map(program.usual_text, route.states)) == list(map(plain.program.text, plain.best.route.states))
    printed = results(as_rules(solved.puzzle).removeprefix("```puzzle\n").removesuffix("```\n"))
    assert list(map(printed.program.text, printed.best.route.states)) == list(map(program.text, route.states))


@pytest.mark.parametrize("name", NOTATIONS)
def test_the_downloaded_program_writes_the_notation(name):
    solved = results(noted(name))
    program = load_program(source_of(solved, next(iter(solved.puzzle.strategies))))
    assert program["show"](program["START"]) == NOTATIONS[name][1]


@pytest.mark.parametrize("name", sorted(set(NOTATIONS) - {"river"}))
def test_the_names_are_documented(name):
    row = re.search(
        rf"^\|[^|]*`{name}`[^|]*\|(.*)", (ROOT / "docs/kinds.md").read_text("utf-8").split("| Kind | Names")[1], re.M
    )
    assert set(re.findall(r"`(\w+)`", row[1])) == set(results(noted(name)).puzzle.model.show_names)


@pytest.mark.parametrize(
    ("show", "message"),
    [("{watre}", "unknown name `watre`"), ("{names}", "unknown name"), ("water", "alike"), ("{1 + 1}", "alike")],
)
def test_a_wrong_notation_is_an_error_at_its_line(show, message):
    problem = refusal(f'{JUGS}show: "{show}"')
    assert problem.line == 4
    assert message in problem.message


@pytest.mark.parametrize(
    ("text", "state"), [("(5, 0)", (0, 5)), ("5,0", (0, 5)), ("(0, 3)", (3, 0)), ("0 3", (0, 3)), ("1 1", (1, 1))]
)
def test_a_state_is_named_in_either_notation(text, state):
    assert as_typed.state_named(FigureContext(results(BACKWARDS)), text) == state


def test_a_replay_names_states_in_either_notation():
    program = results(BACKWARDS).program
    route = as_typed.follow(program, program.start, ["(5,0)", "3 2", "empty 3"])
    assert route.states == [(0, 0), (0, 5), (3, 2), (0, 2)]


@pytest.mark.parametrize("order", ["(0, 0), (0, 3), (5, 0)", "(0,0) (0,3) (5,0)", "0 0; 3 0; 0 5"])
def test_match_reads_either_notation(order):
    assert match_order(results(BACKWARDS).puzzle, order).startswith("These visit the states in that order")


def test_ordering_by_name_goes_by_the_notation():
    orders = [
        solve(block + "strategies: {bfs: {children: name}}")["runs"]["bfs"]["order"][1] for block in (JUGS, BACKWARDS)
    ]
    assert orders == ["0 5", "(0, 3)"]


def test_a_graph_keeps_its_map():
    assert (
        road_map(FigureContext(results(GRAPH + 'show: "in {at}"'))).svg == road_map(FigureContext(results(GRAPH))).svg
    )


def test_a_page_has_the_notation_in_its_tree_and_under_the_pictures_of_its_route(site):
    page = site.page(fenced(BACKWARDS) + "{{ tree(iterative) }}\n\n{{ solution(best) }}")
    assert [words(each) for each in having(page, "notation")][:2] == ["(0, 0)", "(5, 0)"]
    assert ">(5, 3)</text>" in site.read("page.html")
