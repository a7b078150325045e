"""Random one-move rules, and what Python itself makes of them. Every back end is held to this."""

import ast

from hypothesis import strategies as st

from generator.rules.program import Program
from generator.rules.spec import MoveRule, Rules

TABLE = [3, -1, 100, 0, 2**40]
LEAVES = st.sampled_from(["x", "a[0]", "a[1]", "a[2]", "0", "1", "2", "(-3)", "127", "32767", str(2**62), "sum(a)"])
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "//", "%", "<", "<=", "==", "!=", "and", "or")),
    *("a[{}]", "table[{}]", "abs({})", "(not {})", "min({}, {})", "max({}, {}, 1)", "({} if {} else {})", "({} in a)"),
    *("count(a, {})", "index(a + [x], {})", "sorted(a + [{}])[1]", "({} < {} <= {})", "[[1, 2], [3]][{}][{}]"),
    *(
        "(a[x] if 0 <= x < 3 else {})",
        "sum(v for v in a if v > {})",
        "any(a[v] > {} for v in a)",
        "max([v for v in a if v != {}])",
    ),
]


def combine(inner):
    return st.builds(
        lambda form, parts: form.format(*parts), st.sampled_from(FORMS), st.lists(inner, min_size=3, max_size=3)
    )


EXPRESSIONS = st.recursive(LEAVES, combine, max_leaves=6)
TARGETS = st.sampled_from(["x", "a[0]", "a[x]", "a[a[1] % 3]"])


class NoWrapping(ast.NodeTransformer):
    def visit_Subscript(self, node):
        node = self.generic_visit(node)
        node.slice = ast.Call(ast.Name("natural", ast.Load()), [node.slice], [])
        return node


def natural(index):
    if index < 0:
        raise IndexError
    return index


def in_python(when, do, state):
    names = {
        "a": list(state[:3]),
        "x": state[3],
        "table": TABLE,
        "natural": natural,
        "count": list.count,
        "index": list.index,
    }
    tree = ast.fix_missing_locations(NoWrapping().visit(ast.parse(f"if {when}: {do}")))
    try:
        exec(compile(tree, "", "exec"), names)
    except (IndexError, ZeroDivisionError, ValueError):
        return "fault"
    return [child for child in [(*names["a"], names["x"])] if child != state]


def program_of(when, do):
    # A second move that spreads every slot keeps the compiler from assuming anything about their values.
    moves = [
        MoveRule("m", [do], when=f"({when}) and true"),
        MoveRule("spread", ["a, x = [v * 2 - 1 for v in a], x * 2 - 1"], when="x == 77"),
    ]
    return Program(Rules(let={"table": TABLE}, state={"a": [0, 1, 2], "x": 0}, moves=moves, goal="x == 1"), digits=120)
