"""Known answers of constraint puzzles, and what people type for them."""

import re

import pytest

from generator.puzzles.as_rules import as_rules
from helpers import CONSTRAINT_KINDS, ROOT, example_of, refusal, results, solve

INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
AGAINST_BACKTRACKING = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
AUSTRALIA = "borders: [WA -- NT, WA -- SA, NT -- SA, NT -- Q, SA -- Q, SA -- NSW, SA -- V, Q -- NSW, NSW -- V]"
MAGIC = """kind: constraints
let:
  lines: [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
variables:
  cell[9]: 1..9
different: [cell]
must:
  each line makes 15: all(cell[a] + cell[b] + cell[c] == 15 for a, b, c in lines)
"""
WORDS = "kind: constraints\nvariables:\n  a, b: [Mon, Tue, Fri]\n  pet: [cat, dog]\n"
HOUSE_BY_HOUSE = """kind: constraints
variables:
  colour[5]: red, green, ivory, yellow, blue
  owner[5]: English, Spanish, Ukrainian, Norwegian, Japanese
  drink[5]: coffee, tea, milk, juice, water
  hobby[5]: chess, dancing, painting, football, singing
  pet[5]: dog, snails, fox, horse, zebra
different: [colour, owner, drink, hobby, pet]
must:
  - all((owner[i] == "English") == (colour[i] == "red") for i in range(5))
  - all((owner[i] == "Spanish") == (pet[i] == "dog") for i in range(5))
  - all((owner[i] == "Ukrainian") == (drink[i] == "tea") for i in range(5))
  - all((owner[i] == "Japanese") == (hobby[i] == "singing") for i in range(5))
  - all((hobby[i] == "chess") == (pet[i] == "snails") for i in range(5))
  - all((hobby[i] == "dancing") == (colour[i] == "yellow") for i in range(5))
  - all((hobby[i] == "football") == (drink[i] == "juice") for i in range(5))
  - index(drink, "coffee") == index(colour, "green")
  - index(colour, "green") == index(colour, "ivory") + 1
  - abs(index(hobby, "painting") - index(pet, "fox")) == 1
  - abs(index(hobby, "dancing") - index(pet, "horse")) == 1
  - drink[2] == "milk" and owner[0] == "Norwegian" and colour[1] == "blue"
"""
HOUSES = [
    ["yellow", "Norwegian", "water", "dancing", "fox"],
    ["blue", "Ukrainian", "tea", "painting", "horse"],
    ["red", "English", "milk", "chess", "snails"],
    ["ivory", "Spanish", "juice", "football", "dog"],
    ["green", "Japanese", "coffee", "singing", "zebra"],
]
THREE = "kind: constraints\nvariables:\n  a, b, c: 1..3\n"


def best(block):
    return solve(f"{block}\nstrategies: []")["best"]


@pytest.mark.parametrize(
    ("block", "solutions"),
    [
        # OEIS A000170 and A107739.
        *(
            (f"kind: queens\nsize: {size}", count)
            for size, count in enumerate([1, 0, 0, 2, 10, 4, 40, 92, 352, 724], 1)
        ),
        ('kind: sudoku\nboard: "................"', 288),
        (f"kind: sudoku\nboard: {INKALA}", 1),
        (f"kind: sudoku\nboard: {AGAINST_BACKTRACKING}", 1),
        (f"kind: colouring\n{AUSTRALIA}\ncolours: [red, green, blue]", 6),
        (f"kind: colouring\n{AUSTRALIA[:-1]}, T]\ncolours: 3", 18),
        (f"kind: colouring\n{AUSTRALIA}\ncolours: 2", 0),
        (f"kind: colouring\n{AUSTRALIA}\ncolours: 3\nmust: WA == 'red'", 2),
        ("kind: colouring\nborders: {A: [B], B: [], T: [], U: }\ncolours: 2", 8),
        ("kind: cryptarithm\nsum: TWO + TWO = FOUR", 7),
        ("kind: cryptarithm\nsum: |\n  FORTY\n    TEN\n  + TEN\n  -----\n  SIXTY", 1),
        (WORDS + "let: {days: [Mon, Tue, Fri]}\nmust: index(days, a) < index(days, b) and pet < 'dog'", 3),
        ("kind: constraints\nvariables:\n  a: [Mon, Tue]\n  b: [Tue, Fri]\nmust: [a != b, a != 'Fri']", 3),
        ("kind: constraints\nvariables:\n  a, b: 0..1\nmust: a or b", 3),
        ("kind: cryptarithm\nsum: FORTY + TEN + TEN = SIXTY", 1),
        ("kind: cryptarithm\nsum: ROBERT = DONALD + GERALD", 1),
        ("kind: cryptarithm\nsum: A + A = A", 0),
        ("kind: cryptarithm\nsum: A + B = 10", 8),
        (MAGIC, 8),
    ],
)
def test_counts(block, solutions):
    assert (best(block)["solutions"], best(block)["solvable"]) == (solutions, solutions > 0)


def test_send_more_money():
    assert best("kind: cryptarithm\nsum: SEND + MORE = MONEY")["assignment"] == dict(
        zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2], strict=True)
    )


def test_the_zebra_puzzle_of_the_tutorial():
    page = (ROOT / "content/constraints/zebra.md").read_text("utf-8")
    found = results(re.search(r"```puzzle\n(.*?)```", page, re.DOTALL)[1]).best_summary()
    assert found["solutions"] == 1
    assert found["assignment"] == {thing: number for number, house in enumerate(HOUSES, 1) for thing in house}


def test_the_zebra_puzzle_house_by_house():
    found = best(HOUSE_BY_HOUSE)
    assert found["solutions"] == 1
    assert [list(found["assignment"].values())[house::5] for house in range(5)] == HOUSES


@pytest.mark.parametrize("inference", ["none", "forward", "arcs"])
def test_values_that_another_rule_refuses_are_no_error(inference):
    rules = "must: [a // (b - 1) == 1, b != 1, 'index([a, b, c], 3) > 0']\ndifferent: [a, b, c]"
    solved = solve(f"{THREE}{rules}\nstrategies: {{exhaustive: {{inference: {inference}}}}}")
    assert solved["best"]["solutions"] == solved["runs"]["exhaustive"]["found"] == 2


@pytest.mark.parametrize(
    ("different", "groups"),
    [
        ("[p, q]", ["p", "q"]),
        ("\n  - p[0], q[0]\n  - x for x in q", ["p[0], q[0]", "x for x in q"]),
        ("\n  - p[0]\n  - max(q[0], q[1])", ["p[0], max(q[0], q[1])"]),
    ],
)
def test_each_group_is_a_rule_of_its_own(different, groups):
    rules = results(f"kind: constraints\nvariables:\n  p[2], q[2]: 1..3\ndifferent: {different}").program.rules
    assert rules.clues == [f"all different: {group}" for group in groups]


def test_a_cryptarithm_goes_by_columns():
    runs = solve("kind: cryptarithm\nsum: SEND + MORE = MONEY")["runs"]
    assert runs["exhaustive"]["visited"] < 100 < runs["recursive"]["visited"] < 2_000


def test_the_standard_runs_on_eight_queens():
    runs = results("kind: queens\nsize: 8").summary()["runs"]
    assert (runs["recursive"]["visited"], runs["exhaustive"]["found"]) == (114, 92)
    plain = results("kind: queens\nsize: 8\nstrategies: {exhaustive: {inference: none, variable: listed}}")
    assert plain.run("exhaustive").visited == 2_057


def test_a_sudokus_assignment_has_its_givens():
    assignment = best(f"kind: sudoku\nboard: {INKALA}")["assignment"]
    assert list(assignment)[:2] == ["r1c1", "r1c2"]
    assert "".join(map(str, assignment.values())).startswith("812753649943682175")


@pytest.mark.parametrize(
    "board",
    [
        "1.....3..4.....2",
        "1000003004000002",
        "1___/__3_/_4__/___2",
        "1... ..3. .4.. ...2",
        "1… ..3. .4.. …2",
        "１．．．．．３．．４．．．．．２",
        "[1..., ..3., .4.., ...2]",
        "[[1, 0, 0, 0], [0, 0, 3, 0], [0, 4, 0, 0], [0, 0, 0, 2]]",
        "\n  1...\n  ..3.\n  .4..\n  ...2",
        "|\n  1 . | . .\n  . . | 3 .\n  ----+----\n  . 4 | . .\n  . . | . 2",
        "|\n  ┌──┬──┐\n  │1·│··│\n  │··│3·│\n  ├──┼──┤\n  │·4│··│\n  │··│·2│\n  └──┴──┘",
    ],
)
def test_a_board_as_people_type_it(board):
    program = results(f"kind: sudoku\nboard: {board}").program
    assert program.text(program.start) == "1... / ..3. / .4.. / ...2"


@pytest.mark.parametrize(
    "values",
    [
        "1..3",
        "1 .. 3",
        "[1..3]",
        "1-3",
        "1–3",
        "1 to 3",
        "1, 2, 3",
        "1 2 3",
        "1..n",
        "them",
        "= range(1, n + 1)",
        "１..３",
    ],
)
def test_values_as_people_type_them(values):
    block = f"kind: constraints\nlet: {{n: 3, them: [1, 2, 3]}}\nvariables:\n  a, b: {values}\ndifferent: [a, b]"
    assert results(block).program.variables[1].values == [1, 2, 3]


@pytest.mark.parametrize(
    ("rules", "solutions"),
    [
        ("different: [a, b, c]", 6),
        ("different: a, b, c", 6),
        ("different: [[a, b, c]]", 6),
        ("different: [[a, b], [b, c]]", 12),
        ("different:\n  - a, b\n  - b, c", 12),
        ("different:\n  - [a, b]\n  - b, c", 12),
        ("different: {all apart: [a, b, c]}", 6),
        ("different: [a + 1, b]", 21),
        ("different: [[a, b, 1]]", 6),
        ("must: a < b", 9),
        ("must: size in ['big']\ndefine:\n  size: ('big' if a > 2 else 'small')", 9),
        ("must: [a < b, b < c]", 1),
        ("must:\n  - rising: a < b\n  - b < c", 1),
        ("forbid: {a one: 'any(v == 1 for v in [a, b, c])'}", 8),
        ("must: all(v > 1 for v in [a, b, c] if v != a)", 17),
    ],
)
def test_rules_as_people_type_them(rules, solutions):
    assert best(THREE + rules)["solutions"] == solutions


def test_a_declared_table_is_one_group_and_a_list_of_lists_is_several():
    table = "kind: constraints\nvariables:\n  g[2][2]: 1..4\ndefine: {rows: '[r for r in g]'}\n"
    assert [best(f"{table}different: {each}")["solutions"] for each in ("g", "[g]", "rows", "[rows]")] == [
        24,
        24,
        144,
        144,
    ]


@pytest.mark.parametrize("different", ["{rows: [p, q]}", "{rows: [[p], [q]]}", "[[row for row in both]]"])
def test_groups_stay_apart_under_one_name_or_in_brackets(different):
    block = f"kind: constraints\nvariables:\n  p[2], q[2]: 1..2\ndefine: {{both: '[p, q]'}}\ndifferent: {different}"
    assert best(block)["solutions"] == 4


def test_each_turn_of_all_is_a_constraint_with_its_own_words():
    program = results(THREE + "must:\n  '{i} is small': all([a, b, c][i] < 3 for i in range(3))").program
    assert [(each.scope, each.reason) for each in program.constraints] == [
        ((n,), f"breaks “{n} is small”") for n in range(3)
    ]


@pytest.mark.parametrize(
    ("block", "line", "message"),
    [
        ("kind: sudoku\nboard: |\n  1..1\n  ....\n  ....\n  ....", 3, "clashes with the one in row 1, column 1"),
        ("kind: sudoku\nboard: |\n  1...\n  ...\n  ....\n  ....", 4, "has 3 cells"),
        ("kind: sudoku\nboard: |\n  1...\n  ....\n  ..5.\n  ....", 5, "too large"),
        (f"kind: sudoku\nboard: {INKALA[:-1]}", 2, "80 cells"),
        (f"kind: sudoku\nboard: {INKALA[:-1]}x", 2, "`x` has no meaning"),
        ("kind: queens\nsize: 41", 2, "limit of 40"),
        ("kind: cryptarithm\nsum: SEND + MORE", 2, "not a sum"),
        ("kind: cryptarithm\nsum: MONEY - MORE = SEND", 2, "`-` cannot stand"),
        ("kind: cryptarithm\nsum: Send + More = Moneys", 2, "one letter or two"),
        ("kind: cryptarithm\nsum: ABCDEF + GHIJK = LLLLLLL", 2, "12 different letters"),
        ("kind: colouring\nborders: [A -- B, B -- B]\ncolours: 2", 2, "borders itself"),
        ("kind: colouring\nborders: [A -- B, B -- C, A]\ncolours: 2", 2, "stands alone"),
        ("kind: colouring\nborders: [A -- B, B - C]\ncolours: 2", 2, "not one edge"),
        ("kind: colouring\nborders: [Peru -- Chile, peru -- Brazil]\ncolours: 2", 2, "two spellings"),
        ("kind: colouring\nborders: [A -- B]\ncolours: [red, red]", 3, "given twice"),
        ("kind: constraints\nvariables:\n  Old Gold: 1..5\nmust: 1 < 2", 3, "has a space"),
        ("kind: constraints\nvariables:\n  a: 5..1\nmust: a < 2", 3, "no values"),
        ("kind: constraints\nvariables:\n  a: 9\nmust: a < 2", 3, "only one value"),
        ("kind: constraints\nvariables:\n  a: [1, x]\nmust: a != 2", 3, "all whole numbers"),
        ("kind: constraints\nvariables:\n  a: [1, 1]\nmust: a != 2", 3, "twice"),
        ("kind: constraints\nvariables:\n  a: [1..3, 9]\nmust: a != 2", 3, "among other values"),
        ("kind: constraints\nvariables:\n  a: 1..1001\nmust: a != 2", 3, "limit of 1,000"),
        ("kind: constraints\nvariables:\n  a[501]: 1..2\nmust: a[0] != 2", 3, "limit of 500"),
        ("kind: constraints\nvariables:\n  a: [red, blue]\n  b: [Red, green]\ndifferent: [a, b]", 3, "two spellings"),
        ("kind: constraints\nvariables:\n  a, b: [red, blue]\nmust: a != 'rde'", 4, "no value can ever be"),
        ("kind: constraints\nvariables:\n  a, b: [red, blue]\nmust: a != red", 4, "unknown name `red`"),
        ("kind: cryptarithm\nsum: TW0 + TWO = FOUR", 2, "has a zero"),
        ("kind: colouring\nborders: [A -- B]\ncolours: 2\npositions: {A: [0, 1], B: [0, 1]}", 4, "same position"),
        ("kind: constraints\nvariables:\n  a: [1, 2, ..., 9]\nmust: a != 2", 3, "dots cannot"),
        ("kind: constraints\nvariables:\n  a: Mon..Fri\nmust: a != 2", 3, "only whole numbers"),
        ("kind: constraints\nvariables:\n  a: {1, 2}\nmust: a != 2", 3, "square brackets"),
        (WORDS + "must: a < b", 5, "puts “Fri” before “Tue”"),
        (WORDS + "must: a != 'cat'", 5, "never equal"),
        (WORDS + "forbid: a == pet", 5, "never equal"),
        (WORDS + "must: a in ['Mon', 'Teu']", 5, "the word “Teu”"),
        (WORDS + "must: count([a, b], 'Teu') == 0", 5, "the word “Teu”"),
        (WORDS + "must: a in ('Mon')", 5, "among the letters"),
        ("kind: constraints\nvariables:\n  a: 2, 4..10\nmust: a != 2", 3, "among other values"),
        ("kind: sudoku\nboard: 1.../..../..1./....\ndifferent: [r1c1, r2c2, r3c3]", 3, "are both 1"),
        (THREE + "must:\n  -a < b\n  -b < 3", 5, "as one condition"),
        (THREE + "must: a != 1 or a != 2", 4, "always true"),
        (THREE + "must: a != b != c", 4, "chain of `!=`"),
        (THREE + "must: a == a", 4, "with itself"),
        (THREE + "must: a and b != 3", 4, "only a number"),
        (THREE + "must: all(abs(a - v) for v in [b, c])", 4, "only a number"),
        (THREE, 3, "nothing constrains"),
        (THREE + "must: a == 1 or 2", 4, "only a value"),
        (THREE + "must: a < a", 4, "no values can ever meet"),
        (THREE + "must: a = b", 4, "cannot read"),
        (THREE + "must: c == a // (b - 1)", 4, "division by zero, where a = 1, b = 1"),
        (THREE + "must: all([a, b, c][i] < [a, b, c][i + 1] for i in range(3))", 4, "index 3"),
        (THREE + "must: a == 1 or b < [1, 2][5]", 4, "where a = 2"),
        (THREE + "different: [a, b, a]", 4, "lists a twice"),
        (THREE + "different: [a]", 4, "nothing to differ"),
        (THREE + "different: [a, d]", 4, "unknown name `d`"),
        (THREE + "must: a < b\nheuristics: {h: a}", 5, "no distance"),
        (THREE + "must: a < b\nstrategies: [astar]", 5, "for puzzles with moves"),
        (THREE + "must: a < b\nstrategies: {recursive: {repeats: path}}", 5, "cannot apply"),
        (THREE + "must: a < b\nvary: {start: any}", 5, "no start"),
        ("kind: swap\nstart: 21\nstrategies: {recursive: {inference: arcs}}", 3, "cannot apply"),
    ],
)
def test_a_slip_is_an_error_at_its_line(block, line, message):
    problem = refusal(block)
    assert message in problem.message
    assert problem.line == line


def test_a_count_that_stops_is_not_known():
    stopped = best("kind: queens\nsize: 9\nlimits: {proof: 300}")
    assert (stopped["solvable"], stopped["solutions"]) == (True, None)
    assert best("kind: queens\nsize: 9\nlimits: {proof: 1}")["solvable"] is None


def test_a_run_proves_what_the_prover_could_not():
    assert solve("kind: queens\nsize: 6\nlimits: {proof: 1}")["best"]["solutions"] == 4
    assert solve("kind: queens\nsize: 3\nlimits: {proof: 1}")["best"]["solvable"] is False


def test_more_pigeons_than_holes_is_seen_at_once():
    solved = results("kind: constraints\nvariables:\n  pigeon[21]: 1..20\ndifferent: pigeon\nstrategies: []")
    assert (solved.best.solvable, solved.count.nodes) == (False, 0)


def test_a_run_stops_at_its_limit_of_checks():
    block = "kind: constraints\nvariables:\n  a, b, c: 1..1000\nmust: a * a + b * b + 1 == -c\nstrategies: [heuristic]"
    run = results(block).run("heuristic")
    assert (run.outcome, run.limit) == ("limit", "checks")


@pytest.mark.parametrize("block", [*map(example_of, CONSTRAINT_KINDS), MAGIC], ids=[*CONSTRAINT_KINDS, "magic"])
def test_printed_rules_give_the_same_counts(block):
    def counts(summary):
        runs = summary["runs"].values()
        return summary["space"], summary["best"]["solutions"], [(run["visited"], run["refused"]) for run in runs]

    printed = as_rules(results(block).puzzle).removeprefix("```puzzle\n").removesuffix("```\n")
    assert counts(solve(printed)) == counts(solve(block))


def test_a_sum_whose_letters_cancel_out_is_refused_only_if_it_cannot_hold():
    assert "the letters cancel out" in refusal("kind: cryptarithm\nsum: A + 1 = 1A").message
    assert best("kind: cryptarithm\nsum: A + 10 = 1A")["solutions"] == 9


def test_level_by_level_makes_every_visit_that_its_limit_allows():
    block = "kind: queens\nsize: 4\nstrategies: [iterative]\n"
    needed = solve(block)["runs"]["iterative"]["visited"]
    for visits in range(1, needed + 1):
        run = solve(f"{block}limits: {{visits: {visits}}}")["runs"]["iterative"]
        assert (run["outcome"], run["visited"]) == ("solved" if visits == needed else "limit", visits)
