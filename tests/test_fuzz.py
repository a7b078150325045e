"""Whatever is typed, the outcome is a result or a diagnostic that points into the file."""

import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from generator import kinds
from generator.addresses import Location
from generator.diagnostics import ContentError
from generator.pages.context import PageContext
from generator.pages.page import render_page
from generator.project import Project
from generator.records import MemoryStore
from helpers import JIGSAW, ROOT, fenced

SMALL = "limits: {visits: 40, states: 60}\n"
BLOCKS = [f"kind: {name}\n{kinds.kind_named(name).example}" for name in kinds.NAMES]
BLOCKS += [
    block
    for name in ("rules", "methods", "kinds", "constraints")
    for block in re.findall(r"```puzzle\n(.*?)```", (ROOT / f"docs/{name}.md").read_text("utf-8"), re.DOTALL)
]
SCRAPS = [
    *"\n \t:,-#[]{}()'\"|>&*!=_./\\019SGAx@$é、²٣",
    "\n  ",
    ": ",
    "- ",
    "->",
    "inf",
    "true",
    "0.5",
    "-1",
    "1e9",
    "[]",
    "{}",
    " and ",
    " if ",
]
MARKUP = [
    *"\n \t*_`$<>[]()#|!\\-&é",
    "\n\n",
    "    ",
    "- ",
    "1. ",
    "> ",
    "```",
    "~~~",
    "{{",
    "}}",
    "<!--",
    "<details>",
    "</details>",
    "<svg>",
    "> [!tip]- ",
    "+++\n",
    "www.a.b",
    "-->",
    "??? answer\n    ",
    "!!! a\n",
    "[^1]",
    "[^1]: ",
    "$$",
    "---\n",
    "title: ",
    "<b>",
    "<div>",
    "</p>",
    "<a href='",
    "<h2>",
    "\\frac",
    "a",
    "&#xFDD0;",
    "](",
    "{{ 1 }}",
    "|-|\n",
    "===\n",
]
RULE_FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "//", "%", "<", "==", "in", "and", "or")),
    *(
        f"{name}({arguments})"
        for name in (
            "abs",
            "min",
            "sum",
            "any",
            "len",
            "range",
            "zip",
            "enumerate",
            "product",
            "permutations",
            "combinations",
            "sorted",
            "reversed",
            "count",
            "index",
        )
        for arguments in ("{}", "{}, {}")
    ),
    *(
        "{}[{}]",
        "{}[{}:{}]",
        "[{}, {}]",
        "(not {})",
        "(-{})",
        "({} if {} else {})",
        "[{} for v in {} if {}]",
        "all({} for v, u in {})",
    ),
]
PROSE_FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "//", "**", "%", "<", "==", "in", "and", "~")),
    *(
        f"{name}({arguments})"
        for name in ("tree", "solution", "state", "trace", "audit", "replay", "check", "range", "max", "round")
        for arguments in ("{}", "{}, {}")
    ),
    *(
        f"({{}} | {name})"
        for name in ("length", "join", "first", "sum", "round", "sort", "list", "upper", "abs", "reverse")
    ),
    *("{}[{}]", "{}[{}:]", "[{}, {}]", "({} if {})", "sweep(start={})", "{}.moves", "({} is none)", "({} is even)"),
]


def built_or_located(text):
    try:
        record, _body = render_page(text, Location(), PageContext(Project(Path("nowhere/content")), MemoryStore(), ""))
    except ContentError as failure:
        lines = text.count("\n") + 1
        return bool(failure.diagnostics) and all(
            not each.path and 1 <= each.line <= lines and each.column >= 1 and each.help for each in failure.diagnostics
        )
    return bool(record)


def expressions(leaves, forms):
    def combine(inner):
        return st.builds(
            lambda form, parts: form.format(*parts), st.sampled_from(forms), st.lists(inner, min_size=3, max_size=3)
        )

    return st.recursive(st.sampled_from(leaves), combine, max_leaves=5)


@given(st.lists(st.sampled_from(MARKUP), max_size=25))
def test_pages(scraps):
    assert built_or_located("".join(scraps))


@given(
    st.sampled_from(BLOCKS),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 3), st.sampled_from(["", *SCRAPS])), min_size=1, max_size=3),
)
def test_fields(block, edits):
    for position, cut, scrap in edits:
        position %= len(block)
        block = block[:position] + scrap + block[position + cut :]
    assert built_or_located(f"```puzzle\n{SMALL}{block}\n```")


@given(
    st.sampled_from(
        [
            ("tiles", "12345_ "),
            ("maze", "SG..#09"),
            ("rush_hour", "AAB..x"),
            ("blocks", "AAB..#"),
            ("sokoban", "@$.*+# "),
        ]
    ).flatmap(
        lambda kind: st.tuples(
            st.just(kind[0]),
            st.integers(1, 4).flatmap(
                lambda n: st.lists(st.text(kind[1], min_size=n, max_size=n), min_size=1, max_size=3)
            ),
        )
    )
)
def test_boards(board):
    kind, rows = board
    drawn = "|\n" + "".join(f"  {row}\n" for row in rows)
    goal = "goal: " + drawn.replace("B", ".") if kind == "blocks" else ""
    assert built_or_located(
        f"```puzzle\n{SMALL}strategies: [astar]\nkind: {kind}\n{'start' if kind == 'tiles' else 'board'}: "
        f"{drawn}{goal}```"
    )


RULE_PARTS = {
    "if": "k < 3",
    "do": "k + 1",
    "cost": "1",
    "for": "[1]",
    "name": "k",
    "goal": "k == 2",
    "h": "0",
    "show": "k",
    "cells": "a",
    "let": "1",
    "tap": "0",
}


@given(
    st.sampled_from(list(RULE_PARTS)),
    expressions(["k", "a", "w", "g", "v", "0", "2", "0.5", "inf", "true", '"x"', "[]"], RULE_FORMS),
)
def test_rules(part, expression):
    block = """kind: rules
let: {{v: '= {let}'}}
state: {{k: 0, a: [1, 0], w: [x, 3], g: [[1], [2, 3]]}}
moves: [{{name: '{{{name}}}', for: 'n in {for}', if: '{if}', do: 'k = {do}', cost: '{cost}', tap: '{tap}'}}]
goal: '{goal}'
heuristics: {{h: '{h}'}}
show: '{{{show}}}'
picture: {{cells: '{cells}'}}
strategies: [astar]
""".format_map({**RULE_PARTS, part: expression})
    assert built_or_located(fenced(block + SMALL))


@given(
    expressions(
        [
            "best",
            "best.moves",
            "best.path",
            "space.limit",
            "bfs",
            "runs",
            "0",
            "2",
            "-1",
            "0.5",
            "'I'",
            "'1234'",
            "[]",
            "true",
            "none",
            "play()",
        ],
        PROSE_FORMS,
    )
)
def test_prose_expressions(expression):
    assert built_or_located(fenced(JIGSAW + "strategies: [bfs]\nexplain: false") + f"{{{{ {expression} }}}}")
