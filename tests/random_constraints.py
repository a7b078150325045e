"""Small constraint puzzles, each with a plain Python reading of it."""

import json
from itertools import combinations, product
from typing import NamedTuple

from hypothesis import strategies as st

WORDS = ["ant", "bee", "cat", "dog"]
OVER_NUMBERS = [
    "{0} != {k}",
    "{0} % 2 == {k} % 2",
    "{0} < {1}",
    "abs({0} - {1}) != {k}",
    "{0} + {1} != {k} or {0} == 1",
    "{0} + {1} == {2} + {k}",
    "2 * {0} - {1} + {2} <= {k}",
    "{0} + {1} + {2} > {k} + 2",
    "{0} * {1} != {2}",
    "{0} <= {1} <= {2}",
    "sum(v == {k} for v in [{0}, {1}, {2}]) == 1",
    "sorted([{0}, {1}, {2}])[1] != {k}",
    "{1} != 0 and {0} // {1} != {2}",
    "[3, 1, 4, 1, 5][{0} % 5] + {1} + {2} < 5 + {k}",
]
OVER_WORDS = ["{0} != '{w}'", "{0} == {1} or {0} == '{w}'", "{0} <= {1}", "{0} in [{1}, {2}]"]
SETTINGS = [
    {"inference": inference, "variable": variable, "values": values}
    for inference in ("none", "forward", "arcs")
    for variable in ("listed", "fewest_values", "most_constraints")
    for values in ("listed", "least_constraining")
]


class Puzzle(NamedTuple):
    values: dict
    groups: list
    conditions: list

    @property
    def block(self):
        fields = {"variables": self.values, "different": self.groups, "must": self.conditions}
        return "kind: constraints\n" + "".join(f"{key}: {json.dumps(each)}\n" for key, each in fields.items() if each)

    def with_run(self, method, settings):
        return f"{self.block}strategies: {json.dumps({'run': {'method': method, **settings}})}\n"

    @property
    def solutions(self):
        """By brute force, in the order listed."""
        tests = [*self.conditions, *(f"{a} != {b}" for group in self.groups for a, b in combinations(group, 2))]
        holds = compile(" and ".join(f"({test})" for test in tests), "", "eval")
        assignments = (dict(zip(self.values, each, strict=True)) for each in product(*self.values.values()))
        return [assignment for assignment in assignments if eval(holds, dict(assignment))]


@st.composite
def puzzles(draw):
    are_words = draw(st.integers(0, 4)) == 0
    names = list("abcde")[: draw(st.integers(3, 5))]
    pool = st.sampled_from(WORDS) if are_words else st.integers(-1, 4)
    shared = draw(st.lists(pool, min_size=2, max_size=4, unique=True))
    values = {name: draw(st.just(shared) | st.lists(pool, min_size=1, max_size=4, unique=True)) for name in names}
    if are_words:  # any other lists would be refused as slips
        values = {name: sorted({*words, shared[0]}) for name, words in values.items()}
    groups = draw(st.lists(st.lists(st.sampled_from(names), min_size=2, max_size=4, unique=True), max_size=2))
    forms = draw(st.lists(st.sampled_from(OVER_WORDS if are_words else OVER_NUMBERS), min_size=1, max_size=4))
    conditions = [
        form.format(*draw(st.permutations(names)), k=draw(st.integers(0, 3)), w=values["a"][0]) for form in forms
    ]
    return Puzzle(values, groups, conditions)
