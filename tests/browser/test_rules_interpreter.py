"""On random rules, the browser's interpreter must agree with Python's own `eval`, errors included."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.figures.shared.context import FigureContext
from generator.rules.export import Exporter
from generator.rules.program import TooManyDigits
from helpers import KINDS_WITH_MOVES, ROOT, results
from random_rules import EXPRESSIONS, TARGETS, in_python, program_of

NUMBERS = st.one_of(st.integers(-1, 3), st.sampled_from([-(2**63), 2**53 + 1]))
CHILDREN = """([data, states]) => states.map((state) => {
    const position = new puzzlepress.RulesInterpreter(data).at(state.map(BigInt));
    const faulty = data.moves[0].faults.some((fault) => position.value(fault));
    return faulty ? "fault" : position.moves.map((move) => move.state.map(String));
})"""
WALK = """async ([figure, choices]) => {
    const interpreter = new puzzlepress.RulesInterpreter(await puzzlepress.load(figure.dataset.script));
    let at = interpreter.start;
    return choices.map((choice) => {
        const moves = at.moves.filter((move) => move.reason === undefined);
        const seen = [at.text, at.isGoal, moves.map((move) => [move.name, move.state.join(), String(move.cost)])];
        at = choice === null ? interpreter.start : interpreter.at(moves[choice].state);
        return seen;
    });
}"""


def test_it_agrees_with_python(open_page):
    page = open_page("about:blank")
    for script in ("core", "rules_interpreter"):
        page.add_script_tag(path=ROOT / f"templates/static/{script}.js")

    @given(EXPRESSIONS, TARGETS, EXPRESSIONS, st.lists(st.tuples(*[NUMBERS] * 4), min_size=1, max_size=5))
    def agrees(when, target, value, states):
        do = f"{target} = {value}"
        exporter = Exporter(program_of(when, do))
        data = exporter.rules() | {"nodes": exporter.nodes, "words": []}
        found = page.evaluate(CHILDREN, [data, [list(map(str, state)) for state in states]])
        children = [each if each == "fault" else [tuple(map(int, child)) for child in each] for each in found]
        assert children == [in_python(when, do, state) for state in states]

    agrees()


def test_it_rounds_costs_as_the_build_does(open_page):
    page = open_page("data:text/html,<html lang=en>")
    for script in ("core", "rules_interpreter"):
        page.add_script_tag(path=ROOT / f"templates/static/{script}.js")
    context = FigureContext(results("kind: maze\nboard: S./.G\nsteps: king\ndiagonal: sqrt(2)"))
    exporter = Exporter(context.program)
    costs = [abs(roots * 141421356 + ones * 10**8) for roots in range(100) for ones in (0, 3, -99, 2000)]
    written = page.evaluate(
        "([data, costs]) => costs.map((cost) => new puzzlepress.RulesInterpreter(data).amount(BigInt(cost)))",
        [exporter.rules() | {"nodes": exporter.nodes}, costs],
    )
    assert written == list(map(context.amount, costs))


@pytest.mark.parametrize("name", [*KINDS_WITH_MOVES, "piece", "numbers"])
def test_the_browsers_moves_equal_the_engines_on_a_random_walk(open_page, samples, name):
    program, chance = results(samples.blocks[name]).program, random.Random(name)
    state, choices, expected = program.start, [], []
    while len(choices) < 80:
        try:
            steps = program.named_steps(state)
        except TooManyDigits:
            break
        offered = [[move, ",".join(str(+value) for value in child), str(cost)] for move, (_, child, cost) in steps]
        expected.append([program.text(state), bool(program.is_goal(state)), offered])
        choices.append(chance.randrange(len(steps)) if steps else None)
        state = steps[choices[-1]][1][1] if steps else program.start
    page = open_page(samples.output / f"{name}.html")
    assert len(choices) > 10
    assert page.evaluate(WALK, [page.query_selector("figure.play"), choices]) == expected
