import csv
import io

from helpers import JUGS, RIVER, fenced, having, words

CALL = "{{ transitions() }}"


def tabulated(site, block):
    (table,) = having(site.page(fenced(block + "explain: false") + CALL), "transitions")
    return table, list(csv.reader(io.StringIO(site.read("page.files/p1-transitions.csv").removeprefix("\ufeff"))))


def test_each_cell_is_where_its_move_leads(site):
    table, (columns, *rows) = tabulated(site, JUGS)
    assert columns == ["Position", "Note", "fill 3", "fill 5", "empty 3", "empty 5", "3 → 5", "5 → 3"]
    assert len(rows) == 16
    for state, note, *cells in rows:
        a, b = map(int, state.split())
        there, back = min(a, 5 - b), min(b, 3 - a)
        results = [(3, b), (a, 5), (0, b), (a, 0), (a - there, b + there), (a + back, b - back)]
        assert cells == ["" if result == (a, b) else "{} {}".format(*result) for result in results]
        assert note == ("start" if state == "0 0" else "goal" if b == 4 else "")
    assert [[words(cell).replace("–", "") for cell in row] for row in table.find("tbody")] == rows


def test_long_states_are_drawn_on_the_page_and_written_in_the_file(site):
    table, rows = tabulated(site, RIVER)
    assert rows[1][2:5] == ["✕ the wolf eats the goat", "✕ the goat eats the cabbage", "wolf cabbage | * farmer goat"]
    assert [each.get("aria-label") for each in having(table.find("tbody/tr"), "drawing")] == [rows[1][0], rows[1][4]]


def test_with_many_moves_each_has_a_row(site):
    edges = ", ".join(f"S -> N{n}: {n}" for n in range(1, 21))
    _table, rows = tabulated(site, f"kind: graph\nedges: {{{edges}}}\nstart: S\ngoal: N20\n")
    assert rows[2] == ["S", "start", "→ N2", "N2 (cost 2)"]
    assert rows[-2:] == [["N19", "dead end", "", ""], ["N20", "goal", "", ""]]


def test_a_large_space_is_refused(site):
    (problem,) = site.problems(fenced("kind: hanoi\ndiscs: 7\nexplain: false") + CALL)
    assert "limit of 1,000 states" in problem.message


def test_students_get_neither_the_table_nor_its_file(site):
    assert not having(site.page(fenced(JUGS) + CALL, questions=True), "transitions")
    assert not list(site.output.rglob("*.csv"))
