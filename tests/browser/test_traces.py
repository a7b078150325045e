import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from generator.figures.shared.context import FigureContext
from generator.figures.trace import steps_table
from helpers import fenced, results

SIX = "kind: tiles\nstart: 123/54_\nlimits: {visits: 400}\n"
ROUGH = "kind: maze\nboard: " + "/".join(
    ["S" + "19.3" * 5, *["9.2." * 5 + "7", ".41." * 5 + "."] * 5, "." * 19 + "##", "." * 19 + "#G"]
)
CELLS = """(row) => [...row.cells].map((cell) =>
    cell.children.length ? [...cell.children].map((chip) => chip.textContent) : cell.textContent)"""


def test_the_current_row_comes_into_its_frame_and_the_page_stays_still(open_page, site):
    site.html(fenced("kind: hanoi\ndiscs: 4\nstrategies: [bfs]") + "{{ tree(bfs) }}\n\n{{ trace(bfs) }}")
    page = open_page(site.output / "page.html")
    page.locator("figure.tree input[type=range]").fill("40")
    row, frame = page.locator("tr.current"), page.locator(".framed")
    expect(row).to_have_count(1)
    scrolled, before = page.evaluate("scrollY"), row.get_attribute("data-step")
    page.keyboard.press("ArrowRight")
    expect(row).to_have_attribute("data-step", str(int(before) + 1))
    inner, outer, headings = (each.bounding_box() for each in (row, frame, frame.locator("thead")))
    assert outer["y"] + headings["height"] - 2 <= inner["y"] <= outer["y"] + outer["height"] - inner["height"]
    assert page.evaluate("scrollY") == scrolled


@pytest.mark.parametrize(
    ("puzzle", "settings"),
    [
        (SIX, "method: bfs"),
        (SIX, "method: dfs, repeats: skip"),
        (SIX, "method: ids"),
        (SIX, "method: idastar"),
        (SIX, "method: bidirectional"),
        (ROUGH, "method: astar, weight: 3, repeats: replace"),
        (ROUGH, "method: ucs, repeats: skip"),
    ],
    ids=lambda value: value.split("\n")[0],
)
def test_a_step_past_the_listed_rows_gets_the_row_that_the_build_would_write(open_page, site, puzzle, settings):
    block = f"{puzzle}\nstrategies: {{run: {{{settings}}}}}\n"
    site.html(fenced(block) + "{{ tree(run) }}\n\n{{ trace(run) }}")
    table = replace(steps_table(FigureContext(results(block)), "run"), listed=None)
    written = [[list(cell.items) or cell.text for cell in row] for row in table.cells]
    page = open_page(site.output / "page.html")
    slider, row = page.locator("figure.tree input[type=range]"), page.locator("tr.current")
    for step in (160, *range(149, len(written), 9), len(written) - 1, 20):
        slider.fill(str(step + 1))
        expect(row).to_have_attribute("data-step", str(step))
        inner, outer = row.bounding_box(), page.locator(".framed").bounding_box()
        assert outer["y"] < inner["y"] < outer["y"] + outer["height"]
        shown = page.locator("tr.current, .later [data-step]")
        for number, cells in shown.evaluate_all(f"(rows) => rows.map((row) => [row.dataset.step, ({CELLS})(row)])"):
            assert int(number) >= len(written) or cells == written[int(number)]
    expect(page.locator("table.trace tbody tr")).to_have_count(150)
