"""Counting pushes, and solutions as Sokoban's players write them."""

import pytest

from helpers import fenced, solve, words

LEVEL = "kind: sokoban\nboard: ['----.', '@-$--', '-----']\nexplain: false\n"


def test_under_the_push_metric_the_cost_is_the_pushes():
    best = solve(LEVEL + "metric: push")["best"]
    assert (best["cost"], best["moves"], solve(LEVEL)["best"]["cost"]) == (3, 6, 6)


@pytest.mark.parametrize("moves", ["rRRdrU", "rrrdru", "RRRDRU", "r2R dr U", "r(2(R)d)rU", "r, R, R, d, r, U"])
def test_a_replay_reads_lurd(site, moves):
    said = words(site.page(fenced(LEVEL + "metric: push") + f'{{{{ replay("{moves}") }}}}'))
    assert "This takes 6 steps at a cost of 3. It ends at a goal." in said


@pytest.mark.parametrize(
    ("moves", "problem"),
    [
        ("rrRdrU", "move 2, `right`, cannot be made"),
        ("l", "move 1, `left`, cannot be made"),
        ("rx", "`x` is not a move"),
        ("r2(R", "left unfinished"),
        ("999999999(999999999(rl))", "limit of 1,000 moves"),
    ],
)
def test_a_replay_refuses_bad_lurd(site, moves, problem):
    assert problem in site.problems(fenced(LEVEL) + f'{{{{ replay("{moves}") }}}}')[0].message


def test_other_kinds_still_need_a_list(site):
    assert "takes a list" in site.problems(fenced("kind: hanoi\ndiscs: 2") + '{{ replay("rr") }}')[0].message
