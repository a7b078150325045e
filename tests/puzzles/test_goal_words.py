import pytest

from generator.language import speaking
from generator.puzzles.as_rules import as_rules
from helpers import fenced, having, results, words

PUZZLE = """kind: rules
let: {n: 3, wanted: [1, 2, 3]}
state: {water: [0, 1, 2], k: 1, boat_side: left, lit: [true, false], grid: [[1, 2], [3, 4]]}
define: {done: k > 5, twice: 2 * k}
moves:
  - name: go
    do: water, k, boat_side, lit, grid = reversed(water), k + 1, "right", reversed(lit), reversed(grid)
"""


def said(goal, more=""):
    return results(f"{PUZZLE}goal: >-\n  {goal}\n{more}").puzzle.goal_text


@pytest.mark.parametrize(
    ("goal", "condition"),
    [
        ("4 in water", "some value of water is 4"),
        ("4 not in water", "no value of water is 4"),
        ("k == 11", "k is 11"),
        ("n + 1 < k", "k is more than 4"),
        ("2 <= k < 9", "k is at least 2 and k is less than 9"),
        ("not 2 <= k < 9", "k is less than 2 or k is at least 9"),
        ("k in [2, 3]", "k is one of 2, 3"),
        ('boat_side == "right" and (done or k == 2)', "boat side is right and (k is more than 5 or k is 2)"),
        ("not (done and twice != 4)", "k is at most 5 or twice is 4"),
        ("water == wanted", "water is 1, 2, 3"),
        ("water == [0] * n", "every value of water is 0"),
        ("all(water[i] == i + 1 for i in range(n))", "water is 1, 2, 3"),
        ("[k, water[2]] == [4, 0]", "k is 4 and value 3 of water is 0"),
        ("grid[1][0] == 1", "row 2, column 1 of grid is 1"),
        ("grid == [[3, 4], [1, 2]]", "grid is 3, 4 / 1, 2"),
        ("water == sorted(water)", "water is in ascending order"),
        ("sorted(water, reverse=true) == water", "water is in descending order"),
        ("all(water[i] < water[i + 1] for i in range(n - 1))", "every value of water is less than the next one"),
        ("not all(a <= b for a, b in zip(water, water[1:]))", "some value of water is more than the next one"),
        ("all(w >= k for w in water)", "every value of water is at least k"),
        ("not any(w == 2 for w in water)", "no value of water is 2"),
        ("not any(water)", "every value of water is 0"),
        ("all(water)", "no value of water is 0"),
        ("not all(lit)", "some value of lit is false"),
        ("lit[1]", "value 2 of lit is true"),
        ("sum(water) == max(water)", "the sum of water is the largest value of water"),
        ("count(water, 1) == 2", "the number of times that 1 occurs in water is 2"),
        ("2 * (k - 1) - (twice - 3) == 7", "2 × (k − 1) − (twice − 3) is 7"),
        ("k % 7 == 0", "the remainder of k divided by 7 is 0"),
    ],
)
def test_a_goal_is_put_into_words(goal, condition):
    assert said(goal) == f"Reach a position where {condition}."


@pytest.mark.parametrize(
    "goal",
    [
        "all(water[i] < water[i + 1] for i in range(1))",
        "all(w > 0 for w in water if w != 1)",
        "any(w == w * w for w in water)",
        "any(k == k + 1 - twice for k in water) and k == 2",
        "water[k % 3] == 2",
        "water[:2] == [2, 1]",
        "water < wanted",
        "[1, 2] in grid",
        "sum(w * w for w in water) == 5",
        "k // 2 == 4",
        "true",
    ],
)
def test_a_goal_that_cannot_be_said_exactly_is_not_said(goal):
    assert said(goal) == "Reach a position that counts as solved."


def test_the_words_are_in_the_page_s_language():
    with speaking("es"):
        assert said("4 in water") == "Llega a una posición en la que algún valor de water es 4."


def test_the_author_s_words_come_first_and_only_they_are_printed():
    assert said("k == 2", "goal_text: Two.") == "Two."
    assert "goal_text" not in as_rules(results(PUZZLE + "goal: k == 2").puzzle)


def test_a_page_shows_no_code_for_the_goal(site):
    page = site.page(fenced(PUZZLE + "goal: 2 in water\nexplain: false"), questions=True)
    figure = words(having(page, "puzzle")[0])
    assert "some value of water is 2" in figure
    assert "2 in water" not in figure
