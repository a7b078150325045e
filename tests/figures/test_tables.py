import csv
import io

import pytest

from generator.figures.shared.context import FigureContext
from generator.figures.trace import steps_table
from helpers import fenced, having, results, words


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("name", ["a;=1+1", "a; @x", "=1+1", "a,=1+1", 'a;"=1+1'])
def test_no_cell_of_a_csv_is_a_formula_however_it_is_split(name, separator):
    block = f"kind: rules\nstate: {{k: 0}}\nmoves: [{{name: up, do: k += 1}}]\ngoal: k == 2\nshow: '{name}{{k}}'"
    text = steps_table(FigureContext(results(block)), "iterative").csv
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert any(name[-2:] in cell for cell in cells)
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_a_node_whose_name_holds_a_semicolon():
    block = "kind: graph\nedges: {'S -> \"a;=1+1\"': 1, '\"a;=1+1\" -> G': 1}\nstart: S\ngoal: G"
    text = steps_table(FigureContext(results(block)), "iterative").csv
    assert "a;'=1+1" in text
    assert ";=" not in text


def built(site, block, call):
    page = site.page(fenced(block + "\nexplain: false") + f"{{{{ {call} }}}}")
    (file,) = [file for file in site.output.rglob("*.csv") if "lengths" not in file.name]
    return page, list(csv.reader(io.StringIO(file.read_text("utf-8-sig"))))


def test_a_traces_file_goes_on_past_the_page(site):
    page, rows = built(site, "kind: hanoi\ndiscs: 5\nstrategies: [bfs]", "trace(bfs)")
    steps = results("kind: hanoi\ndiscs: 5\nstrategies: [bfs]").run("bfs").visited
    assert [row[0] for row in rows[1:]] == [str(step + 1) for step in range(steps)]
    assert f"first 150 of {steps} steps. The CSV has them all." in words(page)
    assert len(page.findall(".//tbody/tr")) == 150
    assert page.find(".//details") is None


def test_a_traces_file_says_where_it_stops(site):
    page, rows = built(site, "kind: hanoi\ndiscs: 7\nstrategies: [bfs]", "trace(bfs)")
    assert rows[-1][0].startswith(f"These are the first {rows[-2][0]} of 2,")
    assert f"The CSV has the first {rows[-2][0]}." in words(page)


@pytest.mark.parametrize(
    ("method", "title", "bounds"), [("ids", "Depth limit", "011222"), ("idastar", "Bound on g + h", "011444")]
)
def test_a_trace_in_rounds_shows_each_steps_bound(site, method, title, bounds):
    block = "kind: graph\nedges: {S -> A: 1, A -> G: 3}\nstart: S\ngoal: G\nheuristics: {h: {S: 0, A: 0, G: 0}}"
    _page, rows = built(site, f"{block}\nstrategies: [{method}]", f"trace({method})")
    assert [row[1] for row in rows] == [title, *bounds]


def test_routes_of_one_length_get_a_sentence_and_no_chart(site):
    page, _rows = built(site, "kind: graph\nedges: [S -> A, S -> B, A -> G, B -> G]\nstart: S\ngoal: G", "routes()")
    assert "Every route found takes 2 moves." in words(page)
    assert not having(page, "chart")


def test_a_file_of_routes_says_that_there_are_more(site):
    page, rows = built(site, "kind: maze\nboard: S.../..../..../...G", "routes()")
    assert having(page, "chart")
    assert rows[-1][0].startswith("These are the 40 shortest of those found. 184 routes")
