from itertools import product

import pytest
from hypothesis import given, settings

from generator import figures
from generator.figures.constraints.shared import tables
from generator.figures.shared.context import context_of
from helpers import CONSTRAINT_KINDS, JUGS, example_of, fenced, having, parse, results, words
from random_constraints import puzzles

QUEENS = "kind: queens\nsize: 4\n"
CALLS = {
    **dict.fromkeys(
        ("explain", "verdict", "comparison", "savings", "race", "solution", "solutions", "play", "puzzle", "source"), ""
    ),
    **dict.fromkeys(("tree", "trace", "program", "remaining"), "heuristic"),
}
CONFLICT = """kind: constraints
variables:
  a, b, c: 1..3
must:
  a is below b: a < b
  b is below c: b < c
  a is not 1: a != 1
  c is not 1: c != 1
"""


def rows(table):
    return [[words(cell) for cell in row] for row in table.iter("tr")][1:]


@pytest.mark.parametrize("kind", CONSTRAINT_KINDS)
def test_every_figure_draws(site, kind):
    assert {*CALLS, "sweep"} == {*figures.OF_CONSTRAINTS, *figures.FOR_BOTH}
    calls = "\n\n".join(f"{{{{ {name}({given}) }}}}" for name, given in CALLS.items())
    titles = {
        figure.get("data-title") for figure in site.page(fenced(example_of(kind)) + calls, strict=True).iter("figure")
    }
    assert {
        "What each idea saves",
        "The steps of “heuristic”",
        "The values that “heuristic” has left at visit 1",
    } <= titles


@pytest.mark.parametrize("name", sorted({*figures.WITH_MOVES, "estimate"} - {*CALLS, "sweep"}))
def test_a_figure_that_needs_moves_is_an_error(site, name):
    assert "is for puzzles with moves" in site.problems(fenced(QUEENS) + f"{{{{ {name}() }}}}")[0].message


def test_assignments_compare_by_their_values(site):
    claims = "{{ check(best.assignment == recursive.assignment) }} {{ check(best.assignment != back.assignment) }}"
    runs = "strategies: {recursive: , back: {method: recursive, values: least_constraining}}"
    block = f"kind: constraints\nvariables:\n  a, b: 1..3\nmust: a >= b\n{runs}"
    assert "One of the solutions" in words(site.page(fenced(block) + claims, strict=True))


def test_a_large_map_keeps_its_size_and_has_fewer_solutions_drawn(site):
    borders = [f"place {n} -- place {n + 1}" for n in range(14)]
    positions = {f"place {n}": [n, n] for n in range(15)}
    block = f"kind: colouring\nborders: {borders}\npositions: {positions}\ncolours: 3\nstrategies: []\nexplain: false"
    strip = site.page(fenced(block) + "{{ solutions() }}").find(".//figure[@data-route='solutions']")
    boards = strip.findall(".//{*}svg")
    assert len(boards) == 2
    assert all(int(board.get("width")) > 700 and "unshrinking" in board.get("class") for board in boards)


def test_and_one_that_needs_constraints(site):
    assert "is for constraint puzzles" in site.problems(fenced(JUGS) + "{{ savings() }}")[0].message


@pytest.mark.parametrize(
    ("block", "headline"),
    [
        (example_of("cryptarithm"), "There is one solution, and no other."),
        (QUEENS, "There are exactly 2 solutions."),
        ("kind: queens\nsize: 3", "There is no solution."),
        ("kind: queens\nsize: 9\nlimits: {proof: 1, visits: 5}", "It is not known whether there is a solution."),
        (
            "kind: queens\nsize: 9\nlimits: {proof: 1}\nstrategies: [recursive]",
            "Whether it is the only one is not known.",
        ),
        ("kind: queens\nsize: 9\nlimits: {proof: 500}\nstrategies: []", "The exact count is not known."),
    ],
)
def test_a_verdict_says_no_more_than_was_proved(site, block, headline):
    assert headline in words(having(site.page(fenced(block)), "verdict")[0])


def test_no_solution_names_the_rules_in_conflict(site):
    evidence = words(having(site.page(fenced(CONFLICT)), "evidence")[0])
    assert "Values of a, b, c1, 2, 3" in evidence
    assert "“a is below b”, “b is below c” and “a is not 1”." in evidence


def test_the_savings_on_four_queens(site):
    (table,) = having(site.page(fenced(QUEENS)), "savings")
    assert [row[1] for row in rows(table)] == ["155", "9", "7", "5"]


@settings(max_examples=40)
@given(puzzles())
def test_checking_only_at_the_end_is_calculated_as_it_would_run(puzzle):
    first, visited = next(iter(puzzle.solutions), None), {()}
    for values in product(*puzzle.values.values()):
        visited.update(values[:depth] for depth in range(len(values) + 1))
        if first and values == tuple(first.values()):
            break
    assert tables.savings(context_of(results(puzzle.block))).rows[0][1] == len(visited)


def test_a_tree_crosses_out_refused_values_with_their_reasons(site):
    page = site.page(fenced(CONFLICT) + "{{ tree(recursive, depth=1) }} {{ tree(heuristic, depth=1) }}")
    plain, ahead = (
        [
            " ".join(map(words, having(node, "reason")))
            for node in having(tree, "node", "illegal")
            if having(node, "cross")
        ]
        for tree in having(page, "tree")
    )
    assert plain == ["breaks “a is not 1”"]
    assert ahead == ["no value is left for b"]


def test_a_trace_shows_the_values_shrink(site):
    (table,) = having(site.page(fenced(QUEENS) + "{{ trace(heuristic) }}"), "trace")
    assert rows(table)[1] == ["2", "Q1 = 1", "Q2: 3 4 Q3: 2 4 Q4: 2 3", "Q2", "4", "3: no value is left for Q3"]


def test_pencil_marks_are_the_digits_that_no_given_rules_out(site):
    page = site.page(fenced("kind: sudoku\nboard: 12../..../..../....\nexplain: false") + "{{ remaining(heuristic) }}")
    picture = having(page, "filmstrip")[0].find(".//{*}use").get("href")[1:]
    site_page = parse(site.read("page.html"))
    marks = [words(each) for each in having(site_page.find(f".//*[@id='{picture}']"), "faint")]
    assert "".join(marks[:4]) == "3434"
    assert len(marks) == 4 * 2 + 2 * 4 + 2 * (3 + 3 + 4 + 4)


def test_a_sweep_counts_solutions(site):
    page = site.page(
        fenced(QUEENS + "explain: false") + '{{ sweep(size=[3, 4, 6], columns=["solutions", recursive]) }}'
    )
    assert rows(having(page, "sweep")[0]) == [["3", "0", "6"], ["4", "2", "9"], ["6", "4", "32"]]


def test_an_assignment_can_be_named_in_prose(site):
    block = "kind: constraints\nvariables:\n  x, seat[2]: 1..3\nmust: x < seat[0] < seat[1]\nexplain: false"
    assert "[1 3]" in site.html(fenced(block) + '[{{ best.assignment.x }} {{ best.assignment["seat[1]"] }}]')


def test_the_students_edition_has_the_puzzle_and_nothing_of_its_solution(site):
    calls = (
        "savings(blank=true)",
        "trace(heuristic, blank=true)",
        "tree(heuristic, blank=true)",
        "solution()",
        "remaining(heuristic)",
        "solutions()",
    )
    text = fenced("kind: cryptarithm\nsum: SEND + MORE = MONEY") + "\n\n".join(f"{{{{ {call} }}}}" for call in calls)
    page = site.page(text, questions=True)
    assert len(list(page.iter("figure"))) == 4
    assert [row[1:] for row in rows(having(page, "savings")[0])] == [["", ""]] * 4
    assert not having(page, "chosen-chip") and not having(page, "struck") and not having(page, "verdict")


def test_variants_can_ask_for_one_solution(site):
    block = "kind: constraints\nlet: {total: 3}\nvariables:\n  a, b: 1..4\nmust: [a + b == total, a < b]\n"
    page = fenced(
        f"{block}vary: {{total: 5..7}}\nwhere: best.solutions == 1 and best.assignment.a == 3\nexplain: false"
    )
    assert "[4]" in site.html(page + "[{{ best.assignment.b }}]")


def test_the_site_s_search_finds_the_description_and_the_clues(site):
    block = "kind: constraints\ndescription: A camel.\nvariables: {a: [1, 2]}\nmust: {Oasis first: a == 1}"
    site.html(fenced(block))
    index = site.read("puzzlepress/search-index.js")
    assert "A camel." in index
    assert "Oasis first" in index
