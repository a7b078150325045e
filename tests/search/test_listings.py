"""The Python on the page is run, and must search exactly as the engine does."""

import ast
import decimal
import json
import subprocess
import symtable
import sys
from itertools import product

import pytest
from hypothesis import given, settings

from generator import kinds
from generator.language import speaking
from generator.rules.python_source import RESERVED_NAMES
from generator.rules.python_source.names import CALLED, INTERFACE
from generator.search.listings.listing import Role, as_text
from generator.search.methods import EXHAUSTIVE_DEPTH_FIRST, METHODS
from generator.search.settings import CHOICES
from generator.search.strategy import Bound
from helpers import GRAPH, JUGS, KINDS_WITH_MOVES, load_program, results, source_of
from random_graphs import puzzles

EVERY_METHOD = [*METHODS.values(), EXHAUSTIVE_DEPTH_FIRST]
# Every rule for repeats makes a difference here, and the estimate both rises and falls.
TANGLE = """kind: graph
edges: {S -> B: 4, S -> A: 1, S -> C: 6, A -> S: 1, A -> B: 1, A -> D: 5, B -> A: 1, B -> C: 1, B -> D: 2, C -> S: 1,
  C -> E: 3, D -> E: 1, D -> B: 1, E -> G: 3, E -> C: 1, D -> G: 9}
start: S
goal: G
heuristics: {h: {S: 4, A: 5, B: 1, C: 3, D: 1, E: 1, G: 0}}
limits: {visits: 40}
"""


@pytest.fixture(autouse=True)
def keep_precision(monkeypatch):
    """A program with decimals sets the precision for its whole process."""
    monkeypatch.setattr(decimal.DefaultContext, "prec", decimal.DefaultContext.prec)
    with decimal.localcontext():
        yield


def watched(source):
    """Runs a program's `main`, and notes what it prints, visits and expands."""
    names, printed, order, families = load_program(source), [], [], []
    visit, expand = names["visit"], names["expand"]

    def watched_visit(node):
        visit(node)
        order.append(names["show"](node.state))

    def watched_expand(*arguments, **options):
        families.append(expand(*arguments, **options))
        return families[-1]

    def watched_print(*lines, sep=None, file=None):
        printed.extend(() if file else lines)

    names.update(visit=watched_visit, expand=watched_expand, print=watched_print)
    names["main"]()
    return printed, order, families, names.get("solutions")


def assert_agrees(solved, name):
    run = solved.run_summary(name, with_paths=True, with_order=True)
    printed, order, families, solutions = watched(source_of(solved, name))
    assert order == run["order"]
    assert printed == [*(run["path"] or []), f"moves={run['moves']} visited={run['visited']}"]
    assert len(families) == run["expanded"]
    assert len(solved.view(name).roots) + sum(map(len, families)) == run["generated"]
    assert (solutions if solutions is None else len(solutions)) == run.get("found")


@settings(max_examples=max(600, settings().max_examples))
@given(puzzles())
def test_a_listing_gets_the_engines_order_route_and_counts(puzzle):
    _graph, _sound, solved, method = puzzle
    assert_agrees(solved, method)


def every_setting(method):
    choices = {name: CHOICES[name] for name in method.settings if name in CHOICES}
    choices |= {count.name: count.likely for count in method.counts}
    fixed = {name: 3 for name in ("depth", "width") if name in method.settings}
    if method is EXHAUSTIVE_DEPTH_FIRST:
        fixed["depth_first"] = True
    for values in product(*choices.values()):
        yield {"method": method.name, **fixed, **dict(zip(choices, values, strict=True))}


def roles_needed(run):
    """The events that stepping can tell of under these settings."""
    wanted = {
        Role.START | Role.VISIT | Role.EXPAND: True,
        Role.GOAL: not run.loop.two_sided,
        Role.EARLY_GOAL: run.tests_early,
        Role.REPEAT: run.repeats not in ("allow", "skip"),
        Role.REFUSE: run.worse == "refuse",
        Role.POSTPONE | Role.RESUME: run.worse == "postpone",
        Role.BEYOND: run.loop.bound is Bound.COST,
        Role.DEPTH_LIMIT: run.loop.bound is Bound.DEPTH,
        Role.CALL | Role.BACK_UP: run.loop.recursive,
    }
    return {role for roles, is_wanted in wanted.items() if is_wanted for role in roles}


def roles_played(listing):
    return {role for line in listing for role in line.role or ()}


@pytest.mark.parametrize("method", [each for each in EVERY_METHOD if not each.variant_of], ids=lambda each: each.name)
def test_no_combination_of_settings_is_left_out(method):
    combinations = list(every_setting(method))
    for first in range(0, len(combinations), 50):
        runs = {f"run{n}": each for n, each in enumerate(combinations[first : first + 50])}
        solved = results(f"{TANGLE}strategies: {json.dumps(runs)}")
        for name in runs:
            assert_agrees(solved, name)
            assert 10 <= len(solved.listing(name)) <= 25
            assert roles_needed(solved.puzzle.strategies[name]) <= roles_played(solved.listing(name))


@pytest.mark.parametrize("worse", ["allow", "postpone"])
@pytest.mark.parametrize("method", ["dfs", "dls, depth: 2", "ids", "idastar"])
def test_every_form_of_an_early_goal_test_tests_the_start(method, worse):
    run = f"{{method: {method}, worse: {worse}, repeats: replace, goal_test: generation}}"
    assert_agrees(results(f"{TANGLE.replace('start: S', 'start: G')}strategies: {{run: {run}}}"), "run")


@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_every_kinds_example(kind):
    solved = results(f"kind: {kind}\n{kinds.kind_named(kind).example}\nlimits: {{visits: 300}}")
    for name in solved.puzzle.strategies:
        assert_agrees(solved, name)


@pytest.mark.parametrize(
    "block",
    [
        "kind: hanoi\ndiscs: 3",
        "kind: river\ntravellers: [a, b, c]\nseats: 2\ntimes: {a: 0.1, b: 0.2, c: 1.25}",
        "kind: graph\nedges: {S -> A: 0.1, A -> G: 0.2, S -> G: 0.35}\nstart: S\ngoal: G",
        "kind: graph\nedges: {S -> A: 1}\nstart: S\ngoal: S",
        "kind: rules\nstate: {k: 0, on: false, w: a}\ngoal: k == 3\nmoves:\n"
        "  - {name: up, if: k < 4, do: k += 1}\n  - {name: down, if: k > 0, do: k -= 1}\n"
        "  - {name: flip, do: on = not on}",
    ],
)
def test_each_way_back_from_the_goals(block):
    assert_agrees(results(f"{block}\nstrategies: [bidirectional]"), "bidirectional")


def test_a_run_that_met_the_limit_on_digits_stops_at_the_same_visit():
    block = "kind: rules\nstate: {k: 1}\nmoves: [{name: up, do: k *= 9}]\ngoal: k == 0\nlimits: {digits: 4}"
    printed, *_rest = watched(source_of(results(block), "recursive"))
    assert printed == ["moves=None visited=5"]


@pytest.mark.parametrize("method", EVERY_METHOD, ids=lambda each: each.name)
def test_a_default_listing_is_whole_and_recursive_where_the_method_is(method):
    listing = method.loop.listing(method.strategy())
    assert not any(line.helper for line in listing)
    source = as_text(listing)
    calls_itself = [
        function.name
        for function in ast.parse(source).body
        for call in ast.walk(function)
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) == getattr(function, "name", "")
    ]
    recursive = method is EXHAUSTIVE_DEPTH_FIRST or method.name in (
        "recursive",
        "heuristic",
        "dfs",
        "dls",
        "ids",
        "idastar",
    )
    assert calls_itself == (["explore"] if recursive else [])


@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_a_small_puzzles_program_is_under_150_lines_for_every_method(kind):
    runs = {name: {"depth": 3} if name == "dls" else {"width": 2} if name == "beam" else {} for name in METHODS}
    runs["bounded"] = {"method": "exhaustive", "depth_first": True}
    # These have moves that cannot be undone, or dozens of goals, which the program must list.
    if kind in ("jugs", "rules", "sokoban", "blocks", "rush_hour", "grid"):
        del runs["bidirectional"]
    example = kinds.kind_named(kind).example.partition("\nstrategies:")[0]
    if not results(f"kind: {kind}\n{example}").program.heuristics:
        del runs["hill_climbing"]
    solved = results(f"kind: {kind}\n{example}\nlimits: {{visits: 50}}\nstrategies: {json.dumps(runs)}")
    lengths = {name: len(source_of(solved, name).splitlines()) for name in runs}
    assert max(lengths.values()) < 150, lengths


def test_comments_are_in_the_pages_language_and_the_code_is_the_same():
    english = source_of(results(JUGS), "recursive")
    with speaking("ja"):
        japanese = source_of(results(JUGS), "recursive")
    assert "return None  # back up" in english
    assert "return None  # 引き返す" in japanese
    assert watched(japanese)[0] == watched(english)[0]


def test_a_long_route_with_bare_python(tmp_path):
    block = "kind: rules\nstate: {k: 0}\nmoves: [{name: up, do: k += 1}]\ngoal: k == 100000\nlimits: {states: 1}"
    (file := tmp_path / "program.py").write_text(source_of(results(block), "recursive"), "utf-8")
    done = subprocess.run([sys.executable, "-I", "-S", file], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-2:] == ["100000", "moves=100000 visited=100001"]


def test_an_authors_text_stays_data():
    names = ['"""', "'; print(1) #", "{__import__}", "a\\", "# coding: latin-1"]
    edges = {f"S -> {json.dumps(name)}": 1 for name in names[1:3]} | {"S -> G": 3}
    block = f"kind: graph\nedges: {json.dumps(edges)}\nstart: S\ngoal: G\ndescription: {json.dumps(' '.join(names))}\n"
    runs = {name: {"method": method} for name, method in zip(names, ("bfs", "dfs", "bidirectional"), strict=False)}
    solved = results(f"{block}strategies: {json.dumps(runs)}")
    for name in runs:
        assert_agrees(solved, name)


def global_names(table):
    own = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return own.union(*map(global_names, table.get_children()))


def test_no_name_of_an_authors_can_replace_one_of_the_searchs():
    runs = (
        "[heuristic, exhaustive, bfs, {ids: {repeats: replace, worse: postpone}}, idastar, "
        "{bidirectional: {children: name}}, {beam: {width: 1}}]"
    )
    solved, used = results(f"{GRAPH}strategies: {runs}"), set()
    for name in solved.puzzle.strategies:
        source = source_of(solved, name)
        used |= global_names(symtable.symtable(source[source.index("    return at\n") + 14 :], "program", "exec"))
    assert {"explore", "explore_all", "kept_children", "Side", "print"} <= used
    assert used - {"__name__"} <= {*RESERVED_NAMES, *INTERFACE, *CALLED}
