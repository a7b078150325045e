"""Measures pictures as the browser sets them."""

import pytest

from generator import TEMPLATES, kinds
from generator.figures.shared.context import FigureContext
from generator.kinds.shared.drawing import BOARD_ROOM
from helpers import KINDS_WITH_MOVES, results

STYLES = "".join((TEMPLATES / "static" / name).read_text("utf-8") for name in ("colours.css", "drawing.css"))
NINE_WORDS = "[Wednesday, quick, WOMAN, fox, jumps, over, 東京都庁, lazy, elephant]"
OUTSIDE = """() => [...document.querySelectorAll(".sprite")].flatMap((sprite) => {
  const [text, cell] = ["text", "rect"].map((name) => sprite.querySelector(name).getBoundingClientRect());
  const [from, to] = sprite.querySelector(".spine") ? ["top", "bottom"] : ["left", "right"];
  return text[from] < cell[from] - 1 || text[to] > cell[to] + 1 ? [sprite.textContent] : [];
})"""


def rules(state, do, cells, more=""):
    moves = f"moves:\n  - name: go\n    do: {do}"
    return f"kind: rules\nstate: {state}\n{moves}\ngoal: false\npicture: {{cells: '{cells}'{more}}}"


def show(browser, painter, states):
    page = browser.new_page()
    drawings = (
        f'<svg class="drawing" style="overflow: visible" viewBox="0 0 {painter.scene.width} {painter.scene.height}" '
        f'width="{painter.scene.width * 3}">'
        + "".join(f'<g class="sprite">{markup}</g>' for markup in painter.visible(state) if markup)
        + "</svg>"
        for state in states
    )
    page.set_content(f"<style>{STYLES}</style>{''.join(drawings)}")
    return page


@pytest.mark.parametrize(
    "block",
    [
        rules("{a: 1, b: 1}", "a, b = b, a + b", "[a, b, -a]"),
        rules("{a: 1}", "a += 1", '["MAMMOTH" if a > 600 else "x", a * a * a if a > 600 else "y"]'),
        rules(f"{{row: {NINE_WORDS}}}", "row = row[1:] + row[:1]", "row"),
        rules("{a: 1}", "a = 3 - a", "[a, a == 1, 2]", ", symbols: {1: 🐸🐸, 2: Øresund WWW}"),
        f"kind: swap\nstart: {NINE_WORDS}",
        "kind: tiles\nstart: MMM 1597 / Wednesday _",
    ],
)
def test_text_fits_its_cell_in_any_state(browser, block):
    context = FigureContext(results(block))
    states = context.program.sample(700)
    for painter in (context.small, context.large):
        page = show(browser, painter, states[:25] + states[25::40])
        assert page.locator("text").count() > 2
        assert page.evaluate(OUTSIDE) == []
        page.close()


@pytest.mark.parametrize(
    "block", [rules(f"{{row: {NINE_WORDS}}}", "row = reversed(row)", "row"), f"kind: swap\nstart: {NINE_WORDS}"]
)
def test_nine_words_fit_a_phone(block):
    assert FigureContext(results(block)).large.scene.width <= BOARD_ROOM


@pytest.mark.parametrize("name", sorted(set(KINDS_WITH_MOVES) - {"graph", "rules"}))
def test_every_piece_lies_within_its_board(browser, name):
    context = FigureContext(results(f"kind: {name}\n{kinds.kind_named(name).example}"))
    page = show(browser, context.large, context.results.best.route.states)
    overhangs = page.evaluate("""() => [...document.querySelectorAll(".sprite")].map((sprite) => {
      const [piece, board] = [sprite.getBBox(), sprite.ownerSVGElement.viewBox.baseVal];
      return Math.max(-piece.x, -piece.y, piece.x + piece.width - board.width, piece.y + piece.height - board.height);
    })""")
    page.close()
    assert max(overhangs) <= 1
