"""Blank figures, chosen columns, and the parts of the explanation."""

import csv
import re

import pytest

from helpers import GRAPH, JUGS, fenced, having, snapshot, words

BLANKS = """{{ tree(run, blank=true) }} {{ tree(run, blank=true, depth=2, step=5) }} {{ state_graph(blank=true) }}
{{ comparison(blank=true) }} {{ sweep(goal=[1, 2], blank=true) }} {{ transitions(blank=true, rows=12) }}
{{ trace(run, blank=true, rows=12) }}"""


def chain(length):
    edges = ", ".join(f"n{n} -> n{n + 1}: 1" for n in range(length - 1))
    return fenced(f"kind: graph\nedges: {{{edges}}}\nstart: n0\ngoal: n{length - 1}\nstrategies: [dfs]\nexplain: false")


def headings(table):
    return [words(cell) for cell in table.findall("thead/tr/th")]


def body(table):
    return [[words(cell) for cell in row] for row in table.findall("tbody/tr")]


@pytest.mark.parametrize("questions", [True, False])
def test_blanks_are_the_same_whatever_the_answers(site, questions):
    seen = []
    for most in 3, 70:  # the two differ in every count
        moves = f"moves: [{{name: up, if: n < {most}, do: n += 1}}, {{name: jump, if: n < {most}, do: n += 2}}]"
        block = f"kind: rules\nlet: {{end: {most}}}\nstate: {{n: 0}}\n{moves}\ngoal: n == end\n"
        blanks = BLANKS.replace("goal=", "end=")
        html = site.html(fenced(block + "strategies: {run: {method: bfs}}") + blanks, questions=questions)
        figures = re.findall(r"(?s)<figure.*?</figure>", html)[1:]
        files = {name: data for name, data in snapshot(site.output / "page.files").items() if "play" not in name}
        assert len(figures) == 7
        seen.append((figures, files))
    assert seen[0] == seen[1]


def test_blank_tables_keep_their_frames(site):
    page = site.page(fenced(JUGS + "strategies: {run: {method: bfs}}") + BLANKS, questions=True)
    comparison, sweep, transitions, trace = page.iter("table")
    assert body(comparison) == [["run"] + [""] * 6]
    assert body(sweep) == [["1", "", "", ""], ["2", "", "", ""]]
    assert len(headings(transitions)) == 2 + 6
    assert [bool(any(row)) for row in body(transitions)] == [True] + [False] * 11
    assert len(body(trace)) == 12


@pytest.mark.parametrize(("lengths", "rows"), [((2, 8), 10), ((19, 33, 38), 40), ((99, 148), 150)])
def test_a_blank_trace_is_long_enough_and_hides_the_count(site, lengths, rows):
    for steps in lengths:
        page = site.page(chain(steps) + "{{ trace(dfs, blank=true) }}", questions=True)
        assert len(body(page.find(".//table"))) == rows


def test_a_map_gives_every_heuristic(site):
    page = site.page(fenced(GRAPH), questions=True)
    towns = {town[1].text: [note.text for note in town[2:]] for town in having(page, "spot")}
    assert towns["A"] == ["h=2", "high=9"]
    assert all(len(notes) == 2 for notes in towns.values())


@pytest.mark.parametrize(
    ("call", "chosen", "places"),
    [
        ("trace(bfs", '["frontier", "Taken"]', [0, 4, 1]),
        ("trace(bfs", '"step, children kept"', [0, 2]),
        ("trace(bfs, blank=true", '["visited"]', [0, 5]),
        ("comparison(blank=false", '["visited", "moves"]', [0, 4, 2]),
        ("sweep(goal=[1, 4]", '["states"]', [0, 3]),
        ("transitions(blank=false", '["note"]', [0, 1]),
    ],
)
def test_columns_are_those_named_in_their_order(site, call, chosen, places):
    page = site.page(
        fenced(JUGS + "strategies: [bfs]\nexplain: false") + f"{{{{ {call}) }}}} {{{{ {call}, columns={chosen}) }}}}"
    )
    whole, narrow = ([headings(table), *body(table)] for table in page.iter("table"))
    assert narrow == [[row[n] for n in places] for row in whole]
    download = having(page, "downloads")[-1][0].get("href")
    assert next(csv.reader(site.read(download).lstrip("\ufeff").splitlines())) == narrow[0]


def test_rows_lists_a_long_trace_whole(site):
    assert len(body(site.page(chain(160) + "{{ trace(dfs, rows=200) }}").find(".//table"))) == 160


@pytest.mark.parametrize("name", ["blank", "columns", "caption"])
def test_a_sweep_can_vary_a_name_that_is_also_an_option(site, name):
    rules = f"kind: rules\nlet: {{{name}: 2}}\nstate: {{n: 0}}\nmoves: [{{name: up, if: n < 9, do: n += 1}}]\n"
    text = fenced(f"{rules}goal: n == {name}\nexplain: false") + f"{{{{ sweep({name}=[3, 4]) }}}}"
    assert [row[:2] for row in body(site.page(text).find(".//table"))] == [["3", "3"], ["4", "4"]]
    assert site.page(text, questions=True).find(".//table") is None


def explained(site, calls):
    return site.page(fenced(JUGS + "strategies: [bfs, dfs]") + calls)


def titles(page):
    return [figure.get("data-title") for figure in page.iter("figure")]


def test_one_tree_is_adjusted_and_the_rest_stays(site):
    usual, adjusted = explained(site, ""), explained(site, '{{ explain(tree=dfs, depth=1, caption="Mine") }}')
    assert titles(adjusted) == [title.replace("The search tree of “dfs”", "Mine") for title in titles(usual)]
    before, after = ([len(having(tree, "node")) for tree in having(page, "tree")] for page in (usual, adjusted))
    assert after == [before[0], 3]


def test_the_parts_add_up_to_the_explanation(site):
    calls = '{{ explain(without=[dfs, "space"]) }}\n\nMy words.\n\n{{ explain(dfs) }}\n\n{{ explain("space") }}'
    whole, in_parts = titles(explained(site, "")), titles(explained(site, calls))
    assert [title for title in in_parts if title != "The route of “dfs”" or title in whole] == whole


def test_a_section_alone_shows_its_route_and_may_do_without_its_program(site):
    page = explained(site, '{{ explain(bfs, without="program") }}')
    assert titles(page)[1:] == ["The search tree of “bfs”", "The route of “bfs”"]
    assert "shown above" not in words(page)


def test_a_number_alone_is_the_budget_of_each_tree(site):
    assert words(explained(site, "{{ explain(4) }}")) == words(explained(site, "{{ explain(nodes=4) }}"))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ('trace(bfs, columns=["frontir"])', "did you mean `frontier`"),
        ("trace(bfs, columns=3)", "list of names"),
        ("trace(bfs, columns=[])", "list of names"),
        ("trace(bfs, rows=0)", "whole number"),
        ("transitions(rows=3)", "blank=true"),
        ("sweep(goal=[1], blank=1)", "true or false"),
        ('explain(without="rase")', "did you mean `race`"),
        ('explain("verdict", tree=bfs)', "leaves out"),
    ],
)
def test_a_wrong_argument_is_explained(site, call, said):
    (problem,) = site.problems(fenced(JUGS + "strategies: [bfs]") + f"{{{{ {call} }}}}")
    assert said in f"{problem.message} {problem.help}"
