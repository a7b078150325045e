"""On random rules, the browser's interpreter must agree with Python's own `eval`, errors included."""

from hypothesis import given
from hypothesis import strategies as st

from generator.rules.export import Exporter
from helpers import ROOT
from random_rules import EXPRESSIONS, TARGETS, in_python, program_of

NUMBERS = st.one_of(st.integers(-1, 3), st.sampled_from([-(2**63), 2**53 + 1]))
CHILDREN = """([data, states]) => states.map((state) => {
    const position = new puzzlepress.RulesInterpreter(data).at(state.map(BigInt));
    const faulty = data.moves[0].faults.some((fault) => position.value(fault));
    return faulty ? "fault" : position.moves.map((move) => move.state.map(String));
})"""


def test_it_agrees_with_python(open_page):
    page = open_page("about:blank")
    for script in ("core", "rules_interpreter"):
        page.add_script_tag(path=ROOT / f"templates/static/{script}.js")

    @given(EXPRESSIONS, TARGETS, EXPRESSIONS, st.lists(st.tuples(*[NUMBERS] * 4), min_size=1, max_size=5))
    def agrees(when, target, value, states):
        do = f"{target} = {value}"
        exporter = Exporter(program_of(when, do))
        data = exporter.rules({}) | {"nodes": exporter.nodes, "words": []}
        found = page.evaluate(CHILDREN, [data, [list(map(str, state)) for state in states]])
        children = [each if each == "fault" else [tuple(map(int, child)) for child in each] for each in found]
        assert children == [in_python(when, do, state) for state in states]

    agrees()
