"""`vary` and `where`: which puzzles are drawn, and the pages that they become."""

import json

import pytest

from generator import kinds
from generator.diagnostics import ContentError
from generator.pages import variants
from generator.pages.variants import solve_variant
from generator.puzzles import results as results_module
from generator.puzzles.as_rules import as_rules
from generator.puzzles.block import BlockSource
from helpers import GRAPH, JUGS, KINDS_WITH_MOVES, fenced, having, parse, results, run, source_of, words

COSTS = f"{GRAPH}strategies: [astar, greedy]\nvary: {{costs: 1..9}}\n"
EIGHT = "kind: tiles\nstart: 123/456/78_\nstrategies: [astar]\nvary: {start: any}\n"
RANGES = "kind: jugs\nvary:\n  capacities: [3..6, 7..11]\n  goal: 1..9\nwhere: best.moves == 6\n"
FIFTEEN = EIGHT.replace("123/456/78_", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 _") + "limits: {states: 50}\n"


def drawn(block, variant=1, seed=""):
    return solve_variant(BlockSource(block), seed, variant)


def failure(block, variant=1):
    with pytest.raises(ContentError) as caught:
        drawn(block, variant)
    return caught.value.diagnostics[0]


def any_start(kind):
    return f"kind: {kind}\n{kinds.kind_named(kind).example}vary: {{start: any}}\n"


# Sheets that were printed with these draws are in people's hands. Never change them.
PINNED = {
    "costs": ["costs: [8, 6, 3, 2, 5, 8]", "costs: [8, 3, 4, 5, 3, 1]", "costs: [9, 6, 4, 6, 9, 7]"],
    "eight": ["start: 1 3 _ / 5 2 6 / 4 7 8", "start: 2 3 _ / 1 4 6 / 7 5 8", "start: _ 1 2 / 4 6 3 / 7 5 8"],
    "walk": [
        "start: 2 3 4 _ / 1 5 11 7 / 14 6 10 8 / 9 13 15 12",
        "start: 1 2 3 4 / 6 7 8 11 / 5 13 _ 12 / 14 9 10 15",
        "start: 5 1 3 4 / 9 2 6 8 / 10 _ 7 12 / 13 14 11 15",
    ],
    "ranges": ["capacities: [5, 8]; goal: 6", "capacities: [4, 11]; goal: 1", "capacities: [5, 8]; goal: 6"],
    "blocks": ["start: BBBB / BAA. / .AAB", "start: .BAA / .BAA / BBBB", "start: AAB. / AABB / .BBB"],
    "graph": ["start: B", "start: S", "start: B"],
    "hanoi": ["start: A B C", "start: C A A", "start: B A C"],
    "jugs": ["start: 0 5", "start: 3 3", "start: 2 0"],
    "maze": ["start: 1,8", "start: 3,8", "start: 3,1"],
    "pancakes": ["start: 4 3 1 2 5", "start: 1 4 3 2 5", "start: 1 5 4 2 3"],
    "river": [
        "start: farmer goose * | fox beans",
        "start: goose | * farmer fox beans",
        "start: fox beans | * farmer goose",
    ],
    "rules": ["start: 25", "start: 8", "start: 25"],
    "rush_hour": [
        "start: .BB... / D..E.. / DAAE.C / D..E.C / F..GGC / F..HHH",
        "start: D..BB. / D..E.. / DAAE.. / F..E.C / FGG..C / .HHH.C",
        "start: D..BB. / D..... / DAA... / F..E.C / FGGE.C / HHHE.C",
    ],
    "sokoban": ["start: @ 2,3 $ 3,2 4,4", "start: @ 4,3 $ 2,2 2,5", "start: @ 2,4 $ 4,3 4,4"],
    "swap": ["start: 1 4 2 3", "start: 4 3 1 2", "start: 4 2 1 3"],
    "tiles": ["start: 5 3 1 / _ 2 4", "start: 3 4 _ / 5 1 2", "start: 4 2 _ / 1 3 5"],
    "grid": ["start: T F T F _", "start: T _ T F F", "start: F _ T F T"],
    "word_ladder": ["start: bolt", "start: core", "start: bolt"],
}


@pytest.mark.parametrize("name", PINNED)
def test_draws_never_change(name):
    blocks = {"costs": COSTS, "eight": f"{EIGHT}where: best.moves == 6", "walk": FIFTEEN, "ranges": RANGES}
    block = blocks.get(name) or any_start(name)
    found = [drawn(block, variant, seed).puzzle.drawn_values for variant, seed in ((1, ""), (3, ""), (1, "2028"))]
    assert found == PINNED[name]


def test_every_kind_is_pinned():
    assert set(KINDS_WITH_MOVES) <= PINNED.keys()


@pytest.mark.parametrize(
    ("vary", "possible"),
    [
        ("goal: 1..3", {"goal: 1", "goal: 2", "goal: 3"}),
        ("goal: 1, 4", {"goal: 1", "goal: 4"}),
        ("goal: [1..2, 5]", {"goal: 1", "goal: 2", "goal: 5"}),
        ("capacities: [[3, 7], [4, 9]]", {"capacities: [3, 7]", "capacities: [4, 9]"}),
        ("capacities: [3, 7..8]", {"capacities: [3, 7]", "capacities: [3, 8]"}),
        ("capacities: ４..５", {f"capacities: [{a}, {b}]" for a in (4, 5) for b in (4, 5)}),
        ("start: [[0, 1], [9, 9]]", {"start: [0, 1]"}),
    ],
)
def test_what_a_range_or_a_list_draws(vary, possible):
    block = f"{JUGS}vary:\n  {vary}"
    assert {drawn(block, variant + 1).puzzle.drawn_values for variant in range(len(possible))} == possible
    assert f"only {len(possible)} different" in failure(block, len(possible) + 1).message


def test_a_mapping_is_drawn_item_by_item():
    block = "kind: river\ntravellers: a, b\nseats: 2\nvary:\n  times: {a: 1, b: 4..5}"
    assert {drawn(block, variant).best.route.cost for variant in (1, 2)} == {4, 5}


def test_a_let_name_changes_what_rests_on_it():
    block = "kind: rules\nlet: {n: 2}\nstate: {k: = 2 * n}\nmoves: [{name: m, if: k > 0, do: k -= 1}]\ngoal: k == 0\n"
    assert {drawn(f"{block}vary: {{n: 3..4}}", variant).best.route.cost for variant in (1, 2)} == {6, 8}


def test_each_variant_meets_the_condition_when_it_is_solved_afresh():
    block = f"{COSTS}where: best.moves == 3 and not astar.tied and not runs.greedy.optimal"
    printed = {as_rules(drawn(block, variant).puzzle) for variant in range(1, 9)}
    assert len(printed) == 8
    for rules in printed:
        summary = results(rules.removeprefix("```puzzle\n").removesuffix("```\n")).summary()
        runs = summary["runs"]
        assert (summary["best"]["moves"], runs["astar"]["tied"], runs["greedy"]["optimal"]) == (3, False, False)


@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_a_drawn_start_is_the_start_of_everything(kind):
    solved = drawn(any_start(kind), 2)
    afresh = results(as_rules(solved.puzzle).removeprefix("```puzzle\n").removesuffix("```\n")).summary()
    summary, name = solved.summary(), next(iter(solved.puzzle.strategies))
    assert [summary[part] for part in ("space", "best")] == [afresh[part] for part in ("space", "best")]
    program = {}
    exec(source_of(solved, name).partition("if __name__")[0], program)
    assert program["show"](program["START"]) == solved.program.text(solved.program.start)


def test_variants_share_one_survey_and_see_it_as_their_own(monkeypatch):
    surveys, survey = [], results_module.survey
    monkeypatch.setattr(results_module, "survey", lambda *given: surveys.append(1) or survey(*given))
    variants._draws_of.cache_clear()
    *_others, last = (drawn(f"{EIGHT}where: astar.visited > 9 and best.moves == 9", k).summary() for k in (1, 2, 3))
    assert len(surveys) == 1
    afresh = results(f"kind: tiles\nstart: {last.pop('drawn').removeprefix('start: ')}\nstrategies: [astar]")
    assert last == afresh.summary()


def test_a_solved_start_is_drawn_last():
    block = "kind: swap\nstart: 123\nvary: {start: any}"
    assert [drawn(block, variant).best.route.cost == 0 for variant in range(1, 7)] == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("block", "variant", "said"),
    [
        (f"{EIGHT}where: best.moves == 40", 1, ["no puzzle", "it comes to 31 == 40"]),
        (f"{EIGHT}where: best.moves == 1", 3, ["met by only 2 different puzzles"]),
        (f"{COSTS}where: best.moves > 1 and best.cost == 99", 1, ["draws met", "fails `best.cost == 99`"]),
    ],
)
def test_a_condition_that_cannot_be_met_says_how_near_it_came(monkeypatch, block, variant, said):
    monkeypatch.setattr(variants.limits, "DRAWING_WORK", 50_000)
    found = failure(block, variant)
    assert all(part in found.message for part in said)
    assert found.line == block.count("\n") + 1


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("where: best.moves == 6", "nothing is drawn"),
        ("vary: {gaol: 1..4}", "no field or `let` name `gaol`"),
        ("vary: {costs: 1..4}", "no field or `let` name `costs`"),
        ("vary: {goal: 1-4}", "neither a range nor a list"),
        ("vary: {goal: 4..1}", "range is empty"),
        ("vary: start", "`key: value`"),
        ("vary: {goal: 1..4}\nwhere: best.moves", "neither true nor false"),
        ("vary: {goal: 1..4}\nwhere: best.moves = 6", "cannot read"),
        ("vary: {goal: 1..4}\nwhere: best.mvoes == 6", "unknown name `mvoes`"),
        ("vary: {start: [[9, 9], [8, 8]]}", "does not fit"),
    ],
)
def test_a_slip_is_reported_at_its_line(lines, message):
    found = failure(JUGS + lines)
    assert (message in found.message, found.line) == (True, 4 + lines.count("\n"))


@pytest.mark.parametrize(
    ("edges", "settings", "tied"),
    [
        ("S -> A: 1, S -> B: 1, B -> G: 1", "method: ucs", True),
        ("S -> A: 1, S -> B: 2, B -> G: 1", "method: ucs", False),
        ("S -> A: 1, S -> B: 1, B -> G: 1", "method: bfs", False),
        ("S -> A: 5, S -> B: 5, S -> G: 1", "method: ucs", False),  # the two only wait
        ("S -> A: 1, S -> B: 3, A -> B: 1, B -> G: 1", "method: ucs", False),  # the node at 3 was replaced
        ("S -> G: 1, S -> A: 1", "method: beam, width: 1", True),
    ],
)
def test_whether_a_tie_was_broken(edges, settings, tied):
    block = f"kind: graph\nedges: {{{edges}}}\nstart: S\ngoal: G\nstrategies: {{run: {{{settings}}}}}"
    assert results(block).summary()["runs"]["run"]["tied"] is tied


SHEET = f"""---
seed: 7
---
# Test

{fenced(f"{COSTS}explain: false{chr(10)}where: best.cost > 12 and not astar.tied")}
See [the question](#question).

## Question

??? answer
    SECRET {{{{ best.cost }}}} {{{{ astar.tied }}}}
"""


def prices(element):
    return [words(price) for price in having(element, "price")]


def test_each_sheet_has_its_key_and_each_set_prints_as_one_file(site):
    site.write("week/test.md", SHEET)
    site.write("plain.md", "````markdown\n```puzzle\nvary: {start: any}\n```\n````\n")
    editions = {}
    for folder, flags in (("site", []), ("site-questions", ["--questions"])):
        assert "test-all.html" in run("--variants", "3", "--strict", *flags, cwd=site.root).stdout
        files = {name: (site.root / f"{folder}/week/test{name}.html") for name in ("", "-1", "-2", "-3", "-all")}
        pages = {name: parse(file.read_text("utf-8")) for name, file in files.items()}
        editions[folder] = [prices(pages[f"-{number}"]) for number in (1, 2, 3)]
        assert prices(pages[""]) == editions[folder][0]
        assert [prices(sheet) for sheet in having(pages["-all"], "sheet")] == editions[folder]
        assert ("SECRET" in words(pages["-all"])) == (not flags)
        ids = [element.get("id") for element in pages["-all"].iter() if element.get("id")]
        assert len(ids) == len(set(ids))
        assert "test-2" not in (site.root / folder / "index.html").read_text("utf-8")
        assert not (site.root / folder / "plain-1.html").exists()
    assert editions["site"] == editions["site-questions"]
    assert len(set(map(tuple, editions["site"]))) == 3
    solved = json.loads(run("solve", "content/week/test.md", "--variant", "2", "--json", cwd=site.root).stdout)
    assert solved["puzzles"][0]["drawn"] == f"costs: [{', '.join(editions['site'][1])}]"
    run(cwd=site.root)
    assert not (site.root / "site/week/test-2.html").exists()


def test_a_page_with_a_variants_name_is_not_overwritten(site):
    site.write("test.md", SHEET)
    site.write("test-2.md", "Mine.")
    assert "would both write `test-2.html`" in run("--variants", "2", cwd=site.root).stderr
