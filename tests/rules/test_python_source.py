"""The Python written for a puzzle is run, and must agree with the engine on everything that a search can see."""

import ast
import decimal
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator import kinds
from generator.data_files import folder_of
from generator.language import speaking
from generator.puzzles.block import BlockSource, read_puzzle
from generator.rules.parsing import ParsedRules
from generator.rules.program import Program
from generator.rules.python_source import RESERVED_NAMES, PuzzleModule
from generator.rules.python_source.names import HELPER_NAMES, INTERFACE
from generator.rules.spec import INFINITY, MoveRule, Rules, verbatim
from helpers import KINDS_WITH_MOVES, ROOT, results

EXAMPLES = {name: f"kind: {name}\n{kinds.kind_named(name).example}" for name in KINDS_WITH_MOVES}
CONTENT = {
    f"{path.stem}-{number}": BlockSource(block, folder=folder_of(path, ROOT / "content"))
    for path in sorted((ROOT / "content").rglob("*.md"))
    for number, block in enumerate(re.findall(r"^```puzzle\n(.*?)^```", path.read_text("utf-8"), re.M | re.S))
    if re.search(r"kind: (\w+)", block)[1] in KINDS_WITH_MOVES
}


@pytest.fixture(autouse=True)
def keep_precision(monkeypatch):
    """A program with decimals sets the precision for its whole process."""
    monkeypatch.setattr(decimal.DefaultContext, "prec", decimal.DefaultContext.prec)
    with decimal.localcontext():
        yield


@pytest.fixture(autouse=True)
def allow_slips(monkeypatch):
    """Random rules are full of what would be slips in an author's, and must agree all the same."""
    monkeypatch.setattr(ParsedRules, "_check_for_typos", lambda self: None)


def executed(program, heuristic=None):
    source = PuzzleModule(program).source(heuristic, with_estimate=True)
    names = {}
    exec(compile(ast.parse(source, feature_version=(3, 9)), "puzzle", "exec"), names)
    return names


def in_units(amount, program):
    assert type(amount) in (int, decimal.Decimal)
    return INFINITY if amount == INFINITY else Fraction(amount) * program.scale


def assert_agrees(program, most=400):
    """Breadth first, with each of the engine's states paired with one of the Python's."""
    python = executed(program)
    estimates = {name: executed(program, name)["estimate"] for name in program.heuristics}
    estimates[None] = python["estimate"]
    twins, queue = {program.start: python["START"]}, [program.start]
    for position, state in enumerate(queue):
        if position == most:
            break
        twin = twins[state]
        assert bool(program.is_goal(state)) is python["is_goal"](twin)
        assert program.text(state) == python["show"](twin)
        for name, estimate in estimates.items():
            assert program.estimate(name)(state) == in_units(estimate(twin), program)
        steps, moves = program.named_steps(state), list(python["successors"](twin))
        assert [(name, step[2]) for name, step in steps] == [(name, in_units(cost, program)) for name, _, cost in moves]
        for (_, (_, child, _)), (_, other, _) in zip(steps, moves, strict=True):
            if child not in twins:
                twins[child] = other
                queue.append(child)
            assert twins[child] == other
            assert program.text(child) == python["show"](other)
    assert len(set(twins.values())) == len(twins)
    return len(twins)


def source_of(block, heuristic=None):
    return PuzzleModule(results(block).program).source(heuristic, with_estimate=True)


@pytest.mark.parametrize("source", [*map(BlockSource, EXAMPLES.values()), *CONTENT.values()], ids=[*EXAMPLES, *CONTENT])
def test_examples_and_content_agree(source):
    assert assert_agrees(read_puzzle(source).program) > 1


@pytest.mark.parametrize(
    "block",
    [
        "kind: blocks\nboard: AAB/A../C.D\ngoal: .../.AA/.A.\nmetric: piece",
        "kind: blocks\nboard: AAB./A.../C..D\ngoal: ..../..AA/..A.\nmetric: piece",
        "kind: swap\nstart: a a b b c\ngoal: b a c a b",
        "kind: maze\nboard: S2.../.#3../...../.4..G\nsteps: knight",
        "kind: river\ntravellers: [a, b, c]\nseats: 2\ntimes: {a: 0.1, b: 0.2, c: 1.25}",
        "kind: river\ntravellers: [a, b, a + b]\nseats: 2",
        "kind: graph\nedges: {A -> B: 0.1, B -> C: 2}\nstart: A\ngoal: B\nheuristics: {h: {A: 0.05, B: 0, C: inf}}",
    ],
)
def test_the_other_settings_of_kinds_agree(block):
    assert assert_agrees(results(block).program, most=60) > 1


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_short_and_defines_only_what_it_may(name):
    program = results(EXAMPLES[name]).program
    heuristic = program.heuristics[0]
    lines = PuzzleModule(program).source(heuristic, with_estimate=True).splitlines()
    assert len(lines) < 90
    assert max(map(len, lines)) <= 110
    own = {*program.unrolled.rules.let, *(f"find_{name}" for name in program.unrolled.rules.define)}
    assert set(executed(program, heuristic)) - {"__builtins__"} <= {*INTERFACE, *HELPER_NAMES, *own}


def test_rules_stay_as_written_with_nothing_unused():
    program = results(EXAMPLES["jugs"]).program
    source = PuzzleModule(program).source(None, with_estimate=False)
    assert "    for i, j in permutations(range(2), 2):\n" in source
    assert " water[i] -= amount\n" in source
    assert re.findall(r"^def (\w+)", source, re.M) == ["is_goal", "successors", "show"]
    assert re.findall(r"import .*", source) == ["import permutations"]


def test_comments_are_in_the_language_of_the_page():
    english = source_of(EXAMPLES["jugs"])
    with speaking("es"):
        spanish = source_of(EXAMPLES["jugs"])
    assert "Take the move back" in english
    assert "Take the move back" not in spanish


def test_a_large_graph_is_indexed_by_node():
    edges = "".join(f"  n{n} -- n{(n * 7 + 1) % 150}: {n % 4 + 1}\n" for n in range(150) if n < (n * 7 + 1) % 150)
    block = f"kind: graph\nedges:\n{edges}start: n0\ngoal: n8"
    assert ".get(" in source_of(block)
    assert assert_agrees(results(block).program) > 3


def rules(*do, state=None, when="", each=(), cost="", name="m", **more):
    move = MoveRule(name, do, each, when, cost)
    return Rules(state or {"a": [0, 1, 2], "x": 0}, [move], more.pop("goal", "false"), by_author=True, **more)


GRID = {"g": [[1, 2], [3, 4]], "x": 0}
DIFFERENCES = {
    "assignment copies": rules("a[0] = 5", "b = a", "a[1] = 7", "b[2] = 9", "x = sum(b)", name="{b} {a}"),
    "rows are copied": rules("g[0][0] = 0", "g[1] = g[0]", "g[1][1] = (g[0][1] + 1) % 3", state=GRID),
    "a repeated row is copied": rules("h = [[x, 0]] * 2", "h[0][0] = 1", "g = h", state=GRID),
    "a row and its item at once": rules("g[0], g[0][1], x = g[1], x, (x + 1) % 3", state=GRID),
    "three levels": rules("c[0][x][1] = x = 1 - x", state={"c": [[[1, 2], [3, 4]]], "x": 0}),
    "uneven levels": rules("c[1][0], c[0] = c[0], c[1][1]", state={"c": [1, [2, 3]]}),
    "an item of a slice": rules("a[1:][0] = 7", "a[:2] = reversed(a[:2])"),
    "a changed list is compared": rules("a[0] = 1", "x = a == [1, 1, 2]", "a[1:] = a[:1] + [0]"),
    "a changed list grows": rules("b = a", "b[0] = 4", "b += [x]", "x = len(b)"),
    "functions give lists": rules(
        "x = (range(3) == a) + (zip(a, a)[1] == (1, 1)) + len(product(a, repeat=2)) + len(enumerate(a, start=1))",
        "a = sorted(a, reverse=true)",
        name="{combinations(a, 2)} {reversed(range(2)) + [v for v in a]}",
    ),
    "a default beside values": rules("x = max(x, 2, default=7)"),
    "definitions keep their values": rules("a[0] = total % 5", "x = total", define={"total": "sum(a) + 1"}),
    "a guarded definition": rules(
        "x = (x + 1) % 5",
        define={"here": "a[x]", "twice": "2 * here", "safe": "twice if x < 3 else 0"},
        cost="safe + (here if x < 2 else 1)",
        show="{x} {safe}",
    ),
    "cost and name see the state before": rules("d = x + 1", "x = d % 3", "a[0] = d", cost="x + d", name="{a} {d}"),
    "a forbidden child has no cost": rules("x += 1", cost="a[x + 1]", forbid={"": "x > 2"}),
    "no move has no cost": rules("x = min(x + 1, 3)", cost="a[x]"),
    "a loop variable is assigned": rules("i += j", "x = i", each=["i in range(2)", "j in range(3)"], name="{i}"),
    "loop variables hide names": rules(
        "x = n + sum(x for v in a for x in [x, v]) % 4", each=["n in range(n)", "n in [n, 5]"], let={"n": 2}
    ),
    "a filter guards the test": rules("x = j", each=["i in range(5)", "j in range(3 - i)"], when="a[i] == 1"),
    "names are numbered": rules("x = i", each=["i in range(4)"], name=" go {x if i > 2 else ''}"),
    "truths": rules("on[x] = not on[x]", "x = 1 - x", state={"on": [True, False], "x": 0}, cost="on[0]"),
    "truths among numbers": rules(
        "a[0] = not a[0]", "x = x == 0", show="{a} {x} {x > 0} {[x, x > 0]} {x > 0 or 2} {max(x > 0, false)}"
    ),
    "words among numbers": rules('a[x] = "w"', "x = (x + 1) % 3", goal='"w" in a'),
    "letters": rules(
        'w = "ab" if w == "a" else "a"',
        state={"w": "a"},
        let={"word": "abab"},
        show='{w in word} {"ab" in word} {count(word, "ab")} {reversed(word)} {word[1:]} {index(word, "b")}',
    ),
    "decimals": rules(
        "x = (x - 1) // 0.4 % 7",
        "a[0.5 * 2] = 2.0 * x",
        cost="0.1 * 3 + (-x * 0.5) % 0.3",
        name="{x * 0.50} {-0.5 * x} {[2.5 * 40, inf]}",
        heuristics={"h": "inf if x == 4 else 0.25", "truth": "x > 0 or 0.5"},
    ),
    "long decimals": rules("x = 1 - x", cost="tiny + 1000000 * x", let={"tiny": Fraction(1, 10**40)}),
}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_where_rules_differ_from_python(name):
    assert assert_agrees(Program(DIFFERENCES[name])) > 1


@pytest.mark.parametrize(
    "name", sorted({*HELPER_NAMES, *INTERFACE, *RESERVED_NAMES, "state", "child", "tuple"} - {"inf"})
)
def test_any_name_can_be_the_authors(name):
    do = ["a[0] = (a[0] + 1) % 3", "x = sum(v for v in product(a)[0])"]
    uses = [
        rules(*do, let={name: 2, f"{name}_": 3}, cost=f"{name} * {name}_ * 0.5"),
        rules(*do, f"{name} = 1 - {name}", state={"a": [0, 1], "x": 0, name: 0}),
        rules(*do, define={name: "x + 1"}, cost=name),
        rules(*do, each=[f"{name} in range(2)"], cost=name),
        rules(f"{name} = x", *do, cost=name),
    ]
    for program in map(Program, uses):
        assert assert_agrees(program) > 1
        assert name not in RESERVED_NAMES or name not in executed(program)


def test_a_constant_hides_no_builtin_from_the_search():
    assert "print" not in executed(Program(rules("x = print", let={"print": 1})))


WORDS = st.lists(st.sampled_from([*"'\"\\{}#% \n\r\t\u2028é", '"""', "'''", "{x}", "\\N{", "word"])).map("".join)


@given(word=WORDS, other=WORDS)
def test_an_authors_text_stays_data(word, other):
    quoted = '"' + re.sub(r'["\\\n\r]', "", other) + '"'
    shown = f"{verbatim(word)}{{w}} / {{{quoted} if x else w}}{verbatim(other)}"
    written = rules(
        "w, x = words[1 - x], 1 - x",
        state={"w": word, "x": 0},
        let={"words": [word, other]},
        forbid={word: "x > 1"},
        name=shown,
        show=shown * 3,
    )
    assert assert_agrees(Program(written)) == 2


NUMBERS = ["x", "a[0]", "a[1]", "a[2]", "g[1][0]", "0", "1", "2", "(-3)", "sum(a)", "total", "table[x % 3]"]
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "<", "<=", "==", "!=", "and", "or")),
    *("({} // 2)", "({} % 3)", "(-{})", "(not {})", "abs({})", "min({}, {})", "({} if {} else {})", "({} < {} <= {})"),
    *("a[{} % 3]", "g[{} % 2][{} % 2]", "({} in a)", "({} not in range(2))", "count(a, {})", "sorted(a + [{}])[1]"),
    *("(g[0] == [{}, {}])", "(reversed(a)[1:] < [{}, {}])", "({} * 0.5 // 0.3)", "index(a + range(3), {} % 3)"),
    *("sum(v for v in a if v > {})", "any(v > {} for row in g for v in row)", "max([v for v in a if v], default={})"),
    *("sum(p * q for p, q in zip(a, [{}, {}]))", "len([x for x in a if x != {}])"),
]
STATEMENTS = [
    *("x = {} % 4", "x = {} > 0", "a[{} % 3] = {} % 3", "a[0], a[x % 3] = a[1], {} % 2", "a[1:] = [{} % 2, a[0]]"),
    *("a = reversed(a)", "g[{} % 2][0] = {} % 2", "g[0] = a[:2]", "g[1], g[1][1] = g[0], {} % 3", "a[2] *= -1"),
    *("t = a; t[0] = {} % 3; a = t[::-1]", "t = g; g[0][1] = 1; g[1] = t[0]", "x, a = a[0], [x, {} % 2, a[1]]"),
]


def filled(forms, parts):
    return st.builds(lambda form, three: form.format(*three), st.sampled_from(forms), st.tuples(parts, parts, parts))


EXPRESSIONS = st.recursive(st.sampled_from(NUMBERS), lambda inner: filled(FORMS, inner), max_leaves=6)
MOVES = st.builds(
    MoveRule,
    name=filled(["m", "{{{} + 0}}", "to {{{} > 0}}", "{{a}} {{[{} * 0.5, g]}}"], EXPRESSIONS),
    do=st.lists(filled(STATEMENTS, EXPRESSIONS), min_size=1, max_size=3),
    each=st.sampled_from([(), ("i in range(2)",), ("i, j in permutations(range(2)) if i", "table in [[i, j, 5]]")]),
    when=filled(["true", "x == 0 or {}", "x != 1 and {}"], EXPRESSIONS),
    cost=filled(["", "abs({})", "abs({}) * 0.1"], EXPRESSIONS),
)


@given(moves=st.lists(MOVES, min_size=1, max_size=2), goal=EXPRESSIONS, ban=EXPRESSIONS, guess=EXPRESSIONS)
def test_random_rules_agree(moves, goal, ban, guess):
    written = Rules(
        let={"table": [3, -1, 2**70]},
        state={"a": [0, 1, 2], "x": 0, "g": [[0, 1], [1, 0]]},
        define={"total": "sum(a) - x"},
        moves=moves,
        goal=f"{goal} and x",
        forbid={"no": f"x == 2 and {ban}"},
        heuristics={"guess": guess},
        by_author=True,
    )
    assert_agrees(Program(written), most=15)


def test_one_run_s_estimate_leaves_nothing_in_another_s_program():
    program = results(
        """
kind: rules
let: {weights: [0.5, 1.5, 2]}
state: {x: 0}
define: {left: 2 - x}
moves: [{name: up, if: x < 2, do: x = x + 1}]
goal: left == 0
heuristics: {weighed: "weights[x] * left"}
"""
    ).program
    shared = PuzzleModule(program)
    with_estimate = shared.source("weighed", with_estimate=True)
    without = shared.source(None, with_estimate=False)
    assert without == PuzzleModule(program).source(None, with_estimate=False)
    for needed in ("weights", "Decimal", "find_left"):
        assert needed in with_estimate
        assert needed not in without
