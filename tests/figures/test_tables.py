import csv
import io

import pytest

from generator.figures.shared.context import FigureContext
from generator.figures.trace import steps_table
from helpers import results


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
