"""A verdict is true as a reader takes it, and “it cannot be done” comes with its evidence."""

import pytest

from generator.figures.shared import verdicts
from generator.figures.shared.context import FigureContext
from generator.figures.shared.evidence import evidence
from helpers import JUGS, KINDS_WITH_MOVES, fenced, having, results, run, snapshot, words

NO_TAP = "kind: jugs\ncapacities: [3, 5]\nstart: [0, 5]\ngoal: 4\ndescription: Two jugs.\n"
UNSOLVABLE = {
    "blocks": ("board: AAB/BBB/...\ngoal: .../.../AA.", {"Assumed": "The pieces are A and B."}),
    "graph": (
        "edges: [Arad -- Dobreta, Drobeta -- Craiova, Craiova -> Arad]\nstart: Arad\ngoal: Craiova",
        {
            "Nodes reached": "Arad, Dobreta",
            "Nodes not reached": "Drobeta, Craiova",
            "Similar names": "“Dobreta” is reached, and “Drobeta” is not.",
            "Edges": "the wrong way: Craiova → Arad.",
        },
    ),
    "grid": (
        "board: o o _ o\nmoves: {jump: o o _ -> _ _ o, leap: o o o _ -> _ _ _ o}\ngoal: {o: 1}",
        {"Number of o": "2, 3", "Moves never possible": "“leap …”", "Assumed": "only as it is written"},
    ),
    "hanoi": ("discs: 3\npegs: 2", {"Assumed": "2 pegs"}),
    "jugs": (
        "capacities: 6 15\ngoal: 5",
        {"Amounts that can be measured": "0, 3, 6, 9, 12, 15", "Assumed": "6 and 15"},
    ),
    "maze": ("board: |\n  S.#.\n  .#.G", {"Columns reached": "1, 2", "Assumed": "up, down, left or right"}),
    "river": (
        "travellers: 4 sheep, 4 wolves\nseats: 2\nunsafe: {they feast: wolves > sheep > 0}",
        {"Travellers across at once": "0 to 4", "Moves refused": "they feast", "Assumed": "At most 2"},
    ),
    "rules": (
        "let: {t: right}\nstate: {x: 1, side: left}\nforbid: {too big: x > 9}\ngoal: side == t\nmoves:\n"
        "- {name: double, do: x *= 2}\n- {name: cross, if: x == 3, do: side = t}",
        {
            "Values of x": "1, 2, 4, 8",
            "Values of side": "left",
            "Moves never possible": "“cross”",
            "Moves refused": "In “x: 8, side: left”, the rule “too big” refuses “double”.",
            "Goal": "side == t, where t = “right”",
        },
    ),
    "rush_hour": ("board: ...B/AA.B/...x", {"Columns that the front of A reaches": "2, 3", "Assumed": "on the right"}),
    "sokoban": ("board: ['#####', '#@ $#', '# . #', '#####']", {"Boxes on targets at once": "0", "Assumed": "pull"}),
    "tiles": ("start: 2 1 / 3 _", {"Assumed": "The goal is 1 2 / 3 _."}),
    "word_ladder": (
        "start: cold\ngoal: warm\nwords: cold cord ward warm",
        {"Words reached": "cold, cord", "Assumed": "4 words"},
    ),
}
ALWAYS_SOLVABLE = ("pancakes", "swap")


def findings(block):
    return dict(evidence(FigureContext(results(block))).findings)


def headline(block):
    return verdicts.headline(FigureContext(results(block)))


@pytest.mark.parametrize("kind", [kind for kind in KINDS_WITH_MOVES if kind not in ALWAYS_SOLVABLE])
def test_every_kind_shows_what_was_reached_and_assumed(kind):
    fields, expected = UNSOLVABLE[kind]
    found = findings(f"kind: {kind}\n{fields}")
    for label, text in expected.items():
        assert text in found[label]


@pytest.mark.parametrize("block", [JUGS, JUGS + "limits: {states: 2, visits: 2}"])
def test_there_is_no_evidence_without_a_proof_of_no_solution(block):
    assert evidence(FigureContext(results(block))) is None


def test_a_rule_that_forbids_too_much_shows_in_the_moves_that_it_refuses():
    found = findings("kind: river\ntravellers: 3 sheep, 3 wolves\nseats: 2\nunsafe: {they feast: wolves > sheep}")
    assert found["Moves refused"].startswith("At the start, the rule “they feast” refuses “sheep →”, “wolves →”")


def test_evidence_reads_plainly():
    found = findings(
        "kind: rules\nstate: {x: 1000}\ngoal: x == 1\nmoves:\n- {name: add, if: x < 1004, do: x += 2}\n"
        "- {name: 'set to {i + 1}', for: 'i in range(3, 1)', do: x = i}"
    )
    assert (found["Values of x"], found["Moves never possible"]) == ("1000, 1002, 1004", "“set to …”")


@pytest.mark.parametrize(
    ("more", "prose", "times"),
    [
        ("", "", 1),
        ("", "{{ comparison() }}", 1),
        ("explain: false", "", 1),
        ("explain: false", "Solvable: {{ best.solvable }}.", 1),
        ("explain: false", "{{ verdict() }}", 1),
        ("", "{{ explain() }}", 1),
        ("explain: false", "{{ check(not best.solvable) }}", 0),
        ("explain: false\nid: dry", fenced(JUGS) + "{{ check(dry.best.solvable == false) }}", 0),
        ("explain: false", fenced(JUGS) + "{{ check(best.solvable) }}", 1),
    ],
)
def test_a_page_with_its_own_layout_has_the_evidence_unless_it_checks_the_verdict(site, more, prose, times):
    text = fenced(NO_TAP + more) + prose
    assert len(having(site.page(text), "evidence")) == times
    assert "The verdict" not in site.html(text, questions=True)


def test_the_fold_never_stands_under_the_next_puzzles_heading(site):
    html = site.html("# Jugs\n" + fenced(NO_TAP + "explain: false") + "## Another\n" + fenced(JUGS))
    assert html.index('class="evidence"') < html.index('id="another"')


def test_a_solvable_puzzle_gets_its_verdict_only_when_asked(site):
    block = fenced(JUGS + "explain: false")
    assert not having(site.page(block), "verdict")
    (shown,) = having(site.page(block + "{{ verdict() }}"), "verdict")
    assert "The best solution takes" in words(shown)


def test_values_from_part_of_the_space_say_so():
    found = findings("kind: jugs\ncapacities: 20002 30006\ngoal: 1\nlimits: {states: 100}")
    assert "positions nearest the start" in found["Sample"]
    assert "Sample" not in findings(NO_TAP)


@pytest.mark.parametrize(
    ("lang", "no_tap", "amounts"),
    [
        ("en", "There is no tap", "0, 2, 3, 5"),
        ("es", "No hay grifo", "0, 2, 3, 5"),
        ("ja", "蛇口はなく", "0、2、3、5"),
    ],
)
def test_the_page_and_the_terminal_say_that_there_is_no_tap(site, lang, no_tap, amounts):
    page = site.page(f"---\ntitle: Jugs\nlang: {lang}\n---\n" + fenced(NO_TAP))
    (shown,) = having(page, "evidence")
    for said in (words(shown), run("solve", "content/page.md", cwd=site.root).stdout):
        assert no_tap in said
        assert amounts in said
    assert len(list(having(shown, "positions")[0])) == 2


def test_the_students_edition_holds_no_evidence(site):
    site.write("page.md", "".join(fenced(f"kind: {kind}\n{fields}") for kind, (fields, _) in UNSOLVABLE.items()))
    site.build()
    site.build(questions=True, output=site.root / "sheet")
    key, sheet = (b"".join(snapshot(folder).values()).decode() for folder in (site.output, site.root / "sheet"))
    for answer in ('class="evidence"', "It cannot be done", "Nodes not reached", "Parity forbids", "” refuses “"):
        assert answer in key
        assert answer not in sheet


DOUBLING = (
    "kind: rules\nstate: {x: 1}\ngoal: x == 8\nmoves:\n"
    "- {name: add one, if: x < %(most)s, do: x += 1}\n- {name: double, if: x < %(most)s, do: x *= 2}\n"
)
# Large enough to be surveyed with arrays.
WITH_LAMPS = (
    DOUBLING.replace("{x: 1}", "{x: 1, lamps: '= [0] * 12'}")
    + "- {name: 'lamp {i}', for: i in range(12), do: 'lamps[i] = 1 - lamps[i]'}\n"
)


@pytest.mark.parametrize(
    ("block", "ending"),
    [
        (DOUBLING % {"most": 8}, "3 moves, and 2 different sequences of moves are that good."),
        (WITH_LAMPS % {"most": 8}, "3 moves, and 2 different sequences of moves are that good."),
        (DOUBLING.replace("x += 1", "x += 1, cost: 3") % {"most": 8}, "at a cost of 3, and no other is as good."),
        ("kind: maze\nboard: S./.G", "2 steps, and 2 different routes are that good."),
        (
            "kind: graph\nedges: {S -> G: 2, S -> A: 1, A -> G: 1}\nstart: S\ngoal: G",
            "1 move at a cost of 2, and 2 different routes have that cost.",
        ),
        ("kind: graph\nedges: {S -- A: 0, S -> G: 1}\nstart: S\ngoal: G", "takes 1 move at a cost of 1."),
        ("kind: hanoi\ndiscs: 3\nstrategies: [bfs]\nlimits: {states: 5}", "takes 7 moves."),
    ],
)
def test_a_solution_is_called_the_only_one_only_if_no_other_moves_tie(block, ending):
    assert headline(block).endswith(ending)


@pytest.mark.parametrize("call", ["explain()", "explain(iterative)", "verdict()", "comparison()"])
def test_no_solution_has_its_evidence_once_whichever_part_is_placed(site, call):
    page = site.page(fenced("kind: jugs\ncapacities: [2, 4]\ngoal: 3\nexplain: false") + f"{{{{ {call} }}}}")
    assert len(having(page, "evidence")) == 1
