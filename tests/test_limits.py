"""Input past a limit is refused by name, and the docs state the limits that the code has."""

import re

import pytest

from generator import limits
from helpers import ROOT, fenced, solve


def rules(goal="k == 1", more="", move="do: k += 1"):
    return fenced(f"kind: rules\nstate: {{k: 0}}\nmoves:\n- name: m\n  {move}\ngoal: {goal}\n{more}")


ALIAS_BOMB = "let:\n  a0: &a0 [1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
DOUBLING = "let:\n  a0: [1, 1]\n" + "".join(f"  a{n + 1}: = [a{n}, a{n}]\n" for n in range(60))
PAST_A_LIMIT = {
    "a huge page": "word \n\n" * 400_000,
    "a huge paragraph": "*a " * 30_000,
    "brackets in prose": "[" * 10_000,
    "a huge heading": "# " + "*a* " * 30_000,
    "nested emphasis": "*a " * 4000 + "b* " * 4000,
    "nested quotes": "> " * 10_000 + "a",
    "nested lists": "- " * 10_000 + "a",
    "a long formula": "$" + "x+" * 5000 + "x$",
    "an alias bomb": rules(more=ALIAS_BOMB),
    "brackets in YAML": rules(more="let: {a: " + "[" * 10_000 + "]" * 10_000 + "}"),
    "brackets in a rule": rules("(" * 4000 + "k" + ")" * 4000),
    "a long chain": rules("+".join("k" * 3000)),
    "a huge range": rules("k in range(10 * 1000 * 1000 * 1000)"),
    "a huge list": rules("k in [1] * 1000000000"),
    "huge permutations": rules(move="do: k += 1\n  for: p in permutations(range(30))"),
    "nested loops": rules("k == sum(1 for a in range(999) for b in range(999) for c in range(999))"),
    "doubling lists": rules("a60 == a60", DOUBLING),
    "too many moves": rules(move="do: k += 1\n  for: n in range(60000)"),
    "repeated squaring": rules(move="do: [" + ", ".join(["k = k * k"] * 60) + "]"),
    "a wide state": fenced("kind: rules\nstate: {a: '= [0] * 5000'}\nmoves: []\ngoal: true"),
    "500 discs": fenced("kind: hanoi\ndiscs: 500"),
    "a crowded boat": fenced(f"kind: river\ntravellers: {[f'p{n}' for n in range(60)]}\nseats: 30"),
    "a vast maze": fenced("kind: maze\nboard: " + "/".join(["S" + "." * 900 + "G"] * 900)),
    "a vast grid": fenced("kind: grid\nmoves: o _ -> _ o\ngoal: reversed\nboard: " + "o _ " * 300),
    "a long word": fenced(f"kind: word_ladder\nstart: {'a' * 40}\ngoal: {'b' * 40}\nwords: cat"),
    "brackets in a value": "{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}",
    "a range in a value": "{{ range(10 ** 9) }}",
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_by_name(site, name):
    assert re.search(r"limit of [\d,]+", site.problems(PAST_A_LIMIT[name])[0].message)


def test_a_frontier_that_would_fill_the_memory_stops_honestly(monkeypatch):
    monkeypatch.setattr(limits, "HELD_VALUES", 10_000)
    summary = solve("kind: hanoi\ndiscs: 9\nstrategies: {bfs: {repeats: allow}}\nlimits: {proof: 1}")
    assert (summary["space"]["limit"], summary["runs"]["bfs"]["limit"], summary["best"]["solvable"]) == (
        "memory",
        "memory",
        True,  # by the kind's own proof
    )


def test_the_docs_state_every_limit():
    stated = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", (ROOT / "docs/limits.md").read_text("utf-8"))
    in_code = {name: value for name, value in vars(limits).items() if name.isupper() and name != "HELD_VALUES"}
    assert {name: int(value.replace(",", "")) for value, name in stated} == in_code
