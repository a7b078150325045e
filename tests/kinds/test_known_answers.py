import re
from functools import reduce
from pathlib import Path

import pytest
import yaml

from generator import kinds
from generator.puzzles.as_rules import as_rules
from helpers import KINDS_WITH_MOVES, ROOT, results, solve

CASES = yaml.safe_load(Path(__file__).with_name("known_answers.yaml").read_text("utf-8"))
SMALL = [name for name in CASES if not re.match("8p|hanoi-12|korf|tiles-2x5", name)]


def first_block(page):
    return re.search(r"```puzzle\n(.*?)```", page, re.DOTALL)[1]


def block_of(name):
    return CASES[name].get("block") or first_block((ROOT / CASES[name]["page"]).read_text("utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_known_answer(name):
    answers = CASES[name]["answers"]
    summary = results(block_of(name)).summary(with_order=any(path.endswith("order") for path in answers))
    assert {path: reduce(dict.get, path.split("."), summary) for path in answers} == answers


AWKWARD_NAMES = """
kind: graph
edges: {"true -> 007": 0.5, "007 -> = x": 1, "= x -> a, b": 2, "a, b -> {x}": 0.25}
start: "true"
goal: "{x}"
"""


@pytest.mark.parametrize(
    "block",
    [
        *map(block_of, SMALL),
        *(f"kind: {name}\n{kinds.kind_named(name).example}" for name in KINDS_WITH_MOVES),
        AWKWARD_NAMES,
    ],
    ids=[*SMALL, *KINDS_WITH_MOVES, "awkward names"],
)
def test_printed_rules_give_the_same_results(block):
    printed = first_block(as_rules(results(block).puzzle))
    assert solve(printed) == {**solve(block), "kind": "rules"}
