"""Slips in rules that would make another puzzle, and end in a confident “no solution”."""

import pytest

from helpers import refusal, solve

LET, DO, GOAL = 3, 11, 12


def rules(let="4", do="x += 1", goal="x == t"):
    return (
        f"kind: rules\nlet:\n  t: {let}\nstate:\n  x: 1\n  a: [3, 2, 1]\n  side: left\n"
        f"moves:\n- name: m\n  if: x < 9\n  do: {do}\ngoal: {goal}\n"
    )


def test_the_rules_without_a_slip_can_be_solved():
    assert solve(rules())["best"]["moves"] == solve(rules(let="= 2 * 2"))["best"]["moves"] == 3


@pytest.mark.parametrize("truth", ["true", "True", "TRUE"])
def test_a_truth_may_be_spelled_as_in_yaml(truth):
    assert solve(rules(let=truth, goal="t and x == 4"))["best"]["moves"] == 3


@pytest.mark.parametrize("value", ["2 * 2", "2*2", "2+2", "5 - 1", "2×2", "2**2", "max(3, 4)"])
def test_a_calculation_needs_its_equals_sign(value):
    problem = refusal(rules(let=value))
    assert (problem.line, problem.column) == (LET, 6)
    assert f"write `= {value}`" in problem.help


@pytest.mark.parametrize("value", ["5-1", "8/2", "four", "4 litres", "4;", "04"])
def test_a_word_that_is_compared_with_a_number_is_named(value):
    assert f"compares the word “{value}” with a number" in refusal(rules(let=value)).message


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("a == [1, 2]", "a list of 3 with a list of 2"),
        ("a[:2] == [1, 2, 3]", "a list of 2 with a list of 3"),
        ("a in [[1, 2], [2, 3]]", "a list of 3 with a list of 2"),
        ('x == "3"', "write `3` without them"),
        ('a == ["1", "2", "3"]', "write `1` without them"),
        ('x in ["3", "4"]', "write `3` without them"),
        ('count(a, "1") == 3', "with a number"),
        ("side == 1", "a word with a number"),
        ("side == true", "with true or false"),
        ("x == 4.5", "a whole number with a decimal"),
        ('side == "Left"', "two spellings"),
        ('side in ["lfet", "up"]', "did you mean `left`"),
        ("x == 3 or 4", "only a value"),
        ("x == (3 or 4)", "only a value"),
        ("any(v == 3 or 4 for v in a)", "only a value"),
        ("x == 4 and a", "this is a list"),
        ("a[0] == 4 and a[0] == 0", "never be true, whatever `a[0]` is"),
        ("x > 5 and x > 1 and x <= 5", "never be true"),
        ("5 < x < 3", "never be true"),
        ('side == "left" and side != "left"', "never be true"),
        ("x % 2 == 2", "never be true"),
        ("abs(x) < 0", "never be true"),
        ("all(a) == 3", "never be true"),
        ("x ≥ 4", "write `>=` for `≥`"),
        ("x == 4 && t == 4", "write `and` for `&&`"),
    ],
)
def test_a_condition_that_cannot_be_what_was_meant(goal, words):
    problem = refusal(rules(goal=goal))
    assert problem.line == GOAL
    assert words in f"{problem.message} {problem.help}"


@pytest.mark.parametrize(
    "goal",
    [
        *("3 < x < 5", "x != 3 and x != 1 and x != 2", "3 < x * 0.5 + 1.5 < 4", "x % 5 > 3", "-5 < -x < -3"),
        *("(x or 2) == 4", 'x == 4 and side in ["left", "up"]', 'x == 4 or t == "easy" and false'),
        "x == 4 and a in [[1], [3, 2, 1]]",
    ],
)
def test_a_condition_that_only_looks_like_a_slip(goal):
    assert solve(rules(let="easy", goal=goal))["best"]["moves"] == 3


@pytest.mark.parametrize(
    ("do", "advice"), [("x =+ 1", "`+=`"), ("x =- 1", "`-=`"), ("x++", "`+= 1`"), ("x := 4", "`=`")]
)
def test_a_slip_in_an_assignment(do, advice):
    problem = refusal(rules(do=do))
    assert problem.line == DO
    assert f"write {advice}" in problem.help


@pytest.mark.parametrize(
    ("unsafe", "words"),
    [('wolf == "goat"', "never equal"), ("wolf == 1 or 2", "only a value"), ("wolf > 2 and wolf < 1", "never be true")],
)
def test_a_rivers_conditions_are_checked_too(unsafe, words):
    problem = refusal(f"kind: river\ntravellers: 3 wolf, goat\nseats: 2\nunsafe:\n  eaten: {unsafe}")
    assert problem.line == 5
    assert words in problem.message
