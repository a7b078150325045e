"""What the browser tells of a search, held against the run itself and against its listing as Python really runs it."""

import json
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import limits
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Room, fold
from generator.figures.shared.playing import picture_data
from generator.figures.shared.stepping import SteppingData
from generator.search.view import Fate
from helpers import GRAPH, JIGSAW, ROOT, load_program, results, source_of
from random_graphs import puzzles

TELL = """(json) => {
    const record = new puzzlepress.SearchRecord(JSON.parse(json));
    const narrator = new puzzlepress.Narrator(record);
    const names = (nodes) => nodes.map((node) => record.position(node).text);
    return Array.from({ length: record.steps + 1 + Math.min(1, record.data.laterSteps) }, (_each, position) => {
        const step = position - 1;
        const { sentence, lines, stack, returned } = narrator.moment(step);
        const waiting = record.waiting(step);
        const wrong = position < record.steps ? waiting.slice(1) : [];
        const objections = Object.fromEntries(wrong.map((node) => [names([node]), narrator.objection(node, step)]));
        const size = record.roots.reduce((sum, root) => sum + record.sizes(Infinity)[root], 0);
        const lists = { stack: names(stack), returned: names(returned), waiting: names(waiting) };
        return { sentence, lines, objections, size, ...lists };
    });
}"""


@pytest.fixture
def tell(open_page):
    """The moments of a run: the opening, and one after each step."""
    page = open_page("about:blank")
    page.evaluate("document.documentElement.lang = 'en'")
    for script in ("core", "rules_interpreter", "search_record", "narration"):
        page.add_script_tag(path=ROOT / f"templates/static/{script}.js")

    def moments(solved, name="run"):
        context, view = FigureContext(solved), solved.view(name)
        data = SteppingData(context, name, view, fold(view, Room(6, route=6))).as_plain_data()
        told = page.evaluate(TELL, msgspec.json.encode(data | {"rules": picture_data(context)}, enc_hook=str).decode())
        listing = solved.listing(name)
        return [moment | {"lines": [listing[number].code for number in moment["lines"]]} for moment in told]

    return moments


def stacks_at_visits(source):
    """The states of the open calls of `explore`, at each visit."""
    names, stacks = load_program(source), []
    visit = names["visit"]

    def watched_visit(node):
        visit(node)
        frame, stack = sys._getframe(1), []
        while frame.f_code.co_name == "explore":
            stack.append(frame.f_locals["node"].state)
            frame = frame.f_back
        stacks.append(stack)

    names.update(visit=watched_visit, print=lambda *_arguments, **_options: None)
    names["main"]()
    return stacks


def test_every_step_has_the_runs_own_frontier_and_pythons_own_stack(tell, monkeypatch):
    @settings(max_examples=max(300, settings().max_examples))
    @given(puzzles(), st.sampled_from([2, 100, 100]))
    def agrees(puzzle, stepped_visits):
        monkeypatch.setattr(limits, "STEPPED_VISITS", stepped_visits)
        _graph, _sound, solved, name = puzzle
        view, text = solved.view(name), solved.program.text
        opening, *moments = tell(solved, name)
        assert opening["size"] == view.generated
        assert not any(word in json.dumps(moments) for word in ("undefined", "null", "NaN", "The rule is"))
        is_whole = solved.run(name).visited <= stepped_visits
        steps = moments if is_whole else moments[:-1]
        assert len(steps) == (view.steps if is_whole else view.steps_for(stepped_visits))

        stacks = iter(stacks_at_visits(source_of(solved, name)))
        for step, (moment, frontier) in enumerate(zip(steps, view.frontiers(), strict=False)):
            node, is_last = view.taken_at(step), step == view.steps - 1
            # The root of a new round waits from the end of the round before.
            assert moment["waiting"] == [text(each.state) for each in frontier] or (
                not frontier and moment["waiting"] == ["S"]
            )
            assert moment["lines"]
            assert ("Skip " if node.fate is Fate.SKIPPED else "takes ") + text(node.state) in moment["sentence"]
            if node.fate is Fate.VISITED:
                assert moment["stack"] == next(stacks) or (is_last and not moment["stack"])
            assert bool(moment["returned"]) == ("returns" in moment["sentence"])

    agrees()


def on_graph(tell, settings, graph=GRAPH):
    return tell(results(f"{graph}strategies:\n  run: {{{settings}}}"))


def test_a_step_says_what_became_of_the_children(tell):
    moments = on_graph(tell, "method: dfs, worse: refuse", JIGSAW)
    assert moments[2]["sentence"] == (
        "Visit 2 takes 2 4 3 1, the first untried child of the deepest node. Children: "
        "2 kept and 1 dropped as a repeat."
    )
    assert moments[-1]["sentence"].endswith("back to its caller. The search ends with a route of 5 swaps.")


def test_a_recursive_search_says_when_and_why_it_backs_up(tell):
    moment = on_graph(tell, "method: exhaustive, depth_first: true, repeats: path")[4]
    assert moment["returned"] == ["G", "B"]
    assert moment["sentence"].startswith(
        "The solution is written down, and the call for G returns to look for others. "
        "The search backs up 2 calls, to S. Visit 4 takes A,"
    )


def test_a_call_at_the_depth_limit_returns_from_there(tell):
    moment = on_graph(tell, "method: dls, depth: 1, repeats: path")[3]
    assert moment["sentence"].startswith("The call for B may go no deeper")
    assert not any("remove" in line for line in moment["lines"])


def test_a_stopped_recursion_keeps_its_stack(tell):
    assert on_graph(tell, "method: dfs", GRAPH + "limits: {visits: 2}\n")[-1]["stack"] == ["B", "S"]


def test_the_current_line_is_where_the_step_ends(tell):
    assert [moment["lines"][-1] for moment in on_graph(tell, "method: bfs")] == [
        "frontier = deque([start])",
        "frontier.append(child)",
        "frontier.append(child)",
        "continue",
        "continue",
        "return node",
    ]


@pytest.mark.parametrize(
    ("settings", "position", "words", "line"),
    [
        ("method: beam, width: 1", 1, "the beam cuts ", "level = below[:1]"),
        ("method: bidirectional", 2, "has reached C too, so the two sides meet there", "if twin and"),
        ("method: bidirectional", -1, "No meeting that is still to come", "return forward.join"),
        ("method: bfs, goal_test: generation", -1, "Its child G is a goal", "return child"),
        ("method: ids", 2, "A new round begins, with depth ≤ 1.", "explore(child"),
        ("method: ucs", 2, "It ties with A, and ties go to the oldest node.", "heappush"),
        ("method: ucs", 3, "C replaces a more expensive node, since 2 beats 3.", "heappush"),
    ],
)
def test_what_is_special_to_a_method_is_told(tell, settings, position, words, line):
    moment = on_graph(tell, settings)[position]
    assert words in moment["sentence"]
    assert line in moment["lines"][-1]


def test_hill_climbing_is_told_until_it_is_stuck(tell):
    _opening, first, second, last = on_graph(tell, "method: hill_climbing, sideways: 2", "kind: swap\nstart: 4123\n")
    assert not any("best" in line for line in first["lines"])
    assert first["objections"]["4 2 1 3"].endswith("Its h=2 is not the lowest: another waiting node has h=1.")
    assert "a step sideways: 1 in a row, of at most 2." in second["sentence"]
    assert "node = best" in second["lines"]
    assert "The search is stuck at 4 1 2 3. That is on a plateau" in last["sentence"]
    assert (last["lines"][-1], last["waiting"]) == ("return None", [])


def test_reopening_is_told(tell):
    graph = "kind: graph\nedges: {S -> A: 1, S -> M: 5, A -> M: 2, M -> G: 9}\nstart: S\ngoal: G\n"
    moments = on_graph(tell, "method: astar", graph + "heuristics: {h: {S: 0, A: 9, M: 0, G: 0}}\n")
    assert "M is reopened, since 3 beats 5." in moments[3]["sentence"]


ESTIMATES = "heuristics: {h: {S: 2, A: 1, B: 3, C: 1, G: 0}}\n"


@pytest.mark.parametrize(
    ("settings", "position", "chosen", "reason"),
    [
        ("method: ucs", 1, "C", "Its g=3 is not the lowest: another waiting node has g=1."),
        ("method: ucs", 1, "A", "It ties with another node at g=1, and ties go to the oldest node."),
        ("method: ucs, ties: newest", 1, "B", "It ties with another node at g=1, and ties go to the newest node."),
        ("method: dfs, worse: postpone", 1, "B", "It was postponed for its higher estimate"),
        ("method: dfs", 1, "C", "An earlier child of the same node has not been tried yet."),
        ("method: dfs", 2, "A", "It is at depth 1, and the search first finishes a deeper branch, at depth 2."),
        ("method: bfs", 2, "G", "It joined the frontier at visit 2, and another node joined before it."),
        ("method: beam, width: 3", 3, "G", "It is at depth 2, and a node at depth 1 still waits."),
        ("method: bidirectional", 0, "G", "It ties with another node at g=0, and the side of the start goes first."),
    ],
)
def test_a_wrong_prediction_is_told_its_own_reason(tell, settings, position, chosen, reason):
    objection = on_graph(tell, settings, GRAPH.partition("heuristics")[0] + ESTIMATES)[position]["objections"][chosen]
    assert objection.startswith(f"Not {chosen}. {reason}")
