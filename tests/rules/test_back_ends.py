"""On random rules, Python's own `eval`, the scalar code and the array code must agree, errors included."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.diagnostics import ContentError
from generator.rules.arrays import ArrayProgram, Outgrown
from generator.rules.packed import PackedProgram
from generator.search.state_table import PACKINGS
from random_rules import EXPRESSIONS, TARGETS, in_python, program_of


def or_fault(work):
    try:
        return work()
    except ContentError:
        return "fault"


def by_rows(program, packing, states):
    blocks = ArrayProgram(program, packing.span).steps(np.array(states, packing.lane))
    return [(block.sources, block.children) for block in blocks]


def by_keys(program, packing, states):
    code = PackedProgram(program, packing.span)
    blocks, _degrees = code.steps(code.layout.pack(np.array(states, packing.lane)))
    return [(block.sources, code.layout.unpack(block.children)) for block in blocks]


@pytest.mark.parametrize("steps", [by_rows, by_keys])
@pytest.mark.parametrize(
    "packing", [PACKINGS[1], PACKINGS[3], PACKINGS[4], PACKINGS[6]], ids=lambda packing: f"{packing.bits} bits"
)
@given(when=EXPRESSIONS, target=TARGETS, value=EXPRESSIONS, data=st.data())
def test_all_three_agree(steps, packing, when, target, value, data):
    low, high = packing.span
    numbers = st.one_of(st.integers(max(low, -1), 3), st.sampled_from([low, high]))
    states = data.draw(st.lists(st.tuples(numbers, numbers, numbers, numbers), min_size=1, max_size=5))
    do = f"{target} = {value}"
    program = program_of(when, do)
    expected = [in_python(when, do, state) for state in states]
    assert [
        or_fault(lambda state=state: [child for _, child, _ in program.successors(state)]) for state in states
    ] == expected

    try:
        blocks = or_fault(lambda: steps(program, packing, states))
    except Outgrown:
        assert any(not low <= number <= high for children in expected for child in children for number in child)
        return
    if "fault" in expected:
        assert blocks == "fault"
        return
    found = [[] for _ in states]
    for sources, children in blocks:
        for source, child in zip(sources, map(tuple, children.tolist()), strict=True):
            found[source] += [child] * (child != states[source])
    assert found == expected
