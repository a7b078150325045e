import pytest

from helpers import refusal, results, solve


def rules(do="a[0] += 1", when="a[0] < 2", goal="a[0] == 2", more=""):
    return (
        f"kind: rules\nstate:\n  a: [0, 1, 2]\n  i: 0\nmoves:\n  - name: go\n    if: {when}\n    do: "
        f"{do}\ngoal: {goal}\n{more}"
    )


def shown(state, show):
    program = results(f"kind: rules\nstate: {state}\nmoves: []\ngoal: false\nshow: |\n  {show}").program
    return program.text(program.start)


@pytest.mark.parametrize(
    ("state", "show", "text"),
    [
        ("{a: [3, 1, 2]}", "{sorted(a)}; {sorted(a, reverse=true)}; {reversed(a)}", "1 2 3; 3 2 1; 2 1 3"),
        ("{a: [3, 1, 2]}", "{index(a, 2)} {count(a, 7)} {a[a[1]]} {a[:-1]}", "2 0 1 3 1"),
        ("{a: [3, 0, 2]}", "{[x for x in a if x][1]} {len([x for x in a if x])} {min(x for x in a if x)}", "2 2 2"),
        ("{a: [3, 0, 2]}", "{[x for x in a if x] == [3, 2]} {max([x for x in a if x > 5], default=9)}", "true 9"),
        ("{g: [[1, 2], [3, 4]], r: 1}", "{g}; {g[r]}; {g[r][r]}", "1 2 / 3 4; 3 4; 4"),
        ("{p: [(1, 2), (3, -4)], row: H T _}", "{p}; {row[1]}", "1 2 / 3 -4; T"),
        ("{r: 1}", "{sum([[1], [2, 3], []][r])} {3 in [[1], [2, 3]][r]}", "5 true"),
        ("{w: [pear, fig, 3]}", '{w} {w[2] + 1} {"fig" in w}', "pear fig 3 4 true"),
        ("{w: [pear, fig]}", "{sorted(w)} {w[0] < w[1]}", "fig pear false"),
        ("{k: -7}", "{k // 2} {k % 3} {7 // k} {k or 5} {k and 5}", "-4 2 -1 -7 5"),
        ("{k: 123456789012345678901234567890}", "{k * k}", str(123456789012345678901234567890**2)),
        ("{k: 2}", "{k * 0.1 + 0.1} {0.1 + 0.2 == 0.3} {{braces}}", "0.3 true {braces}"),
        ("{bits: 0110, answer: no, at: '1:30'}", "{bits} {answer} {at}", "0110 no 1:30"),
    ],
)
def test_values(state, show, text):
    assert shown(state, show) == text


def test_assignments_run_in_order_and_copy():
    block = rules(
        do="|\n      b = a\n      a[0], a[1] = a[1], a[0]\n      a[2] = b[0] + 7\n      i += 1",
        when="i == 0",
        goal="i == 1",
    )
    assert solve(block)["best"]["path"][-1] == "a: 1 0 7, i: 1"


def test_a_word_may_be_stored_where_a_number_was():
    assert solve(rules(do='a[1] = "X"', when="true", goal='a[1] == "X"', more='show: "{a}"'))["best"]["path"] == [
        "0 1 2",
        "0 X 2",
    ]


def test_cost_sees_the_old_state_and_the_temporary_names():
    block = rules(do="|\n      step = a[2]\n      a[0] += step\n    cost: 10 * step + a[0]")
    assert solve(block)["best"]["cost"] == 20


def test_a_move_that_changes_nothing_is_no_move():
    assert solve(rules(do="a[0] = min(a[0] + 1, 1)", when="true"))["runs"]["iterative"]["generated"] == 2


@pytest.mark.parametrize(
    "when",
    [
        "i < 3 and a[i] >= 0",
        "not (i >= 3 or a[i] < 0)",
        "(a[i] >= 0 if i < 3 else false)",
        "all(j < 3 and a[j] >= 0 for j in [i])",
    ],
)
def test_conditions_guard_what_follows(when):
    assert solve(rules(do="i += 1", when=when))["space"]["states"] == 4


@pytest.mark.parametrize(
    ("block", "words"),
    [
        (rules(do="i += 1", when="a[i] >= 0"), ["index 3 is outside a list of 3", "“go”", "a: 0 1 2, i: 3"]),
        (rules(do="a[i - 1] = 5"), ["index -1", "“go”", "i: 0"]),
        (rules(do="a[-1] = 5"), ["index -1", "“go”"]),
        (rules(do="a[0] = 4 // i"), ["division by zero", "“go”"]),
        (rules(do="i = index(a, 9)"), ["finds no such item"]),
        (rules(do="i += 1\n    cost: 1 - i", when="i < 5"), ["cost is negative", "i: 2"]),
        (rules(goal="a[a[0] + 1] == 9"), ["index 3", "testing the goal"]),
    ],
)
def test_a_fault_names_the_move_and_the_state(block, words):
    message = refusal(block).message
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("goal", "column", "words"),
    [
        ("a.count(1) == 1", 7, "no attributes"),
        ("i == 1 and open('x')", 18, "unknown function `open`"),
        ("__import__('os')", 7, "unknown function"),
        ("(lambda: 1)()".replace(": ", ":"), 7, "only the built-in"),
        ("i ** 2 == 4", 7, "`**`"),
        ("i / 2 == 4", 7, "`/`"),
        ("false and ii == 1", 17, "unknown name `ii`"),
        ("i = 1", 9, "cannot read"),
        ("a == 1", 7, "compares a list with a single value"),
        ('\'"é" == "é" and zz\'', 23, "unknown name `zz`"),
        ("sum(range(i)) == 1", 11, "cannot depend on the state"),
        ("min(a, key=1) == 1", 7, "unexpected keyword"),
    ],
)
def test_a_mistake_is_reported_at_its_column(goal, column, words):
    problem = refusal(rules(goal=goal))
    assert (problem.line, problem.column) == (9, column)
    assert words in problem.message


@pytest.mark.parametrize(
    ("block", "words"),
    [
        (rules(do="a = a + [1]"), "changes the shape"),
        (rules(do="i = 0.5"), "no decimals"),
        (rules(do="n = 2", more="let: {n: 1}"), "cannot be assigned"),
        (rules(more="forbid: {too soon: i == 0}"), "the start is forbidden: too soon"),
        (rules(do="i += 1\n    for: j in range(i)"), "runs over constants"),
    ],
)
def test_misuse_is_refused(block, words):
    assert words in refusal(block).message


@pytest.mark.parametrize(
    ("block", "line"),
    [
        (rules().replace("name: go", "name: {who} crosses"), "- name: '{who} crosses'"),
        (rules(goal="[2, 1] == a"), "goal: '[2, 1] == a'"),
    ],
)
def test_a_line_that_yaml_refuses_is_shown_quoted(block, line):
    assert refusal(block).help.endswith(line)


def test_moves_of_one_name_are_told_apart():
    program = results(rules(do="i = j\n    for: j in [1, 2]")).program
    assert [name for name, _step in program.named_steps(program.start)] == ["go", "go (2)"]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (
            "kind: graph\nstart: n0\ngoal: n5000\nedges:\n" + "".join(f"  n{n} -> n{n + 1}: 1\n" for n in range(5000)),
            [],
        ),
        ("kind: tiles\nstart: _ABCD/EFGHI/JKLMN/OPQRS/TUVWX", [[0, 1]]),
    ],
    ids=["graph", "tiles"],
)
def test_only_the_moves_of_the_state_at_hand_are_compiled_and_a_graphs_need_no_code(monkeypatch, block, expected):
    program = results(block).program
    compiled, compile_moves = [], program._statements
    monkeypatch.setattr(
        program, "_statements", lambda numbers, given: compiled.append(numbers) or compile_moves(numbers, given)
    )
    assert program.successors(program.start)
    assert compiled == expected
