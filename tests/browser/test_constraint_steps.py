"""The browser's view of a search over a constraint puzzle is the build's."""

import pytest
from playwright.sync_api import expect

from generator.figures.constraints.remaining import board_at
from generator.figures.shared.context import context_of
from helpers import CONSTRAINT_KINDS, example_of, fenced, results

QUEENS = "kind: queens\nsize: 4\n"
SHAPES = (
    "(root) => [...root.querySelectorAll('rect, path, text')].map((each) => each.outerHTML.replace(/\\.0\\b/g, ''))"
)


@pytest.fixture
def stepped(site, open_page):
    def opened(block, call):
        site.html(fenced(block) + f"{{{{ {call} }}}}")
        page = open_page(site.output / "page.html")
        return page, page.locator("figure.tree")

    return opened


def go(tree, step):
    tree.get_by_role("slider").fill(str(step))
    expect(tree.locator(".node.current > .visit")).to_have_text(f"#{step:,}")


@pytest.mark.parametrize("kind", CONSTRAINT_KINDS)
@pytest.mark.parametrize("inference", ["none", "forward", "arcs"])
def test_the_board_follows_each_step(stepped, kind, inference):
    block = f"{example_of(kind)}strategies: {{exhaustive: {{inference: {inference}}}}}"
    context = context_of(results(block))
    view, (page, tree) = context.results.view("exhaustive"), stepped(block, "tree(exhaustive)")
    expect(tree.locator(".map")).to_be_hidden()
    for step in range(1, min(view.steps, 7)):
        go(tree, step)
        markup = context.gallery[board_at(context, view, view.taken_at(step - 1), inference != "none").id]
        markup = markup.replace(context.large.background, context.large.scene.background)
        built = page.evaluate_handle(
            "(m) => Object.assign(document.createElement('div'), {innerHTML: `<svg>${m}</svg>`})", markup
        )
        assert tree.locator(".map").evaluate(SHAPES) == built.evaluate(SHAPES)
    expect(tree.locator(".map")).to_be_visible()


def test_a_step_tells_what_is_crossed_out_and_refused(stepped):
    _page, tree = stepped(QUEENS, "tree(heuristic)")
    go(tree, 2)
    expect(tree.locator(".sentence")).to_contain_text(
        "Then Q2 loses 1 and 2; Q3 loses 1 and 3; Q4 loses 1 and 4. Next comes Q2, since none has fewer values left. "
        "Kept: 4. Refused: 3 (no value is left for Q3)."
    )
    expect(tree.locator(".line.acted", has_text="no value left")).to_have_count(1)
    go(tree, 4)
    expect(tree.locator(".sentence")).to_contain_text("The search backs up 2 calls, to the start.")


def test_without_inference_the_reason_is_the_constraint(stepped):
    _page, tree = stepped(QUEENS, "tree(recursive)")
    go(tree, 2)
    expect(tree.locator(".sentence")).to_contain_text("Kept: 3 and 4. Refused: 1 (same column); 2 (same diagonal).")


def test_a_prediction_tells_like_choices_apart(stepped):
    _page, tree = stepped("kind: queens\nsize: 5", "tree(iterative)")
    go(tree, 6)
    tree.get_by_role("button", name="Predict").click()
    tree.locator(".chips button", has_text="Q2 = 4 (after visit 3)").click()
    expect(tree.locator(".sentence")).to_contain_text("Not Q2 = 4. It joined the frontier at visit 3")
    tree.locator(".chips button", has_text="Q2 = 3 (after visit 2)").click()
    expect(tree.locator(".sentence")).to_contain_text("Right. Visit 7")


def test_later_rows_of_a_trace_are_as_the_build_writes_them(site, open_page):
    calls = "{{ tree(exhaustive) }}\n\n{{ trace(exhaustive, rows=5) }}\n\n{{ trace(exhaustive) }}"
    site.html(fenced("kind: queens\nsize: 6") + calls)
    page = open_page(site.output / "page.html")
    short, whole = (page.locator("figure.table").nth(n) for n in (0, 1))
    for step in (7, 12, 20):
        go(page.locator("figure.tree"), step)
        cells = [trace.locator("tr.current > *").all_inner_texts() for trace in (short, whole)]
        assert cells[0] == cells[1] != []


def test_a_solution_past_the_recorded_visits_can_be_opened(stepped):
    block = "kind: sudoku\nboard: 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n"
    _page, tree = stepped(block + "strategies: [recursive]", "tree(recursive)")
    tree.locator(".stub.solution").click()
    expect(tree.locator(".node.solution")).to_have_count(61)
    go(tree, 20_000)
    view = results(block).view("recursive")
    expect(tree.locator(".node.current > title")).to_have_text(view.label(view.taken_at(19_999)))


@pytest.mark.parametrize(
    ("block", "shown"),
    [
        (f"kind: sudoku\nboard: '{'.' * 81}'\nstrategies: [heuristic]", ".map > svg"),
        ("kind: constraints\nvariables:\n  x[25]: 1..3\nmust: x[24] == 1\nstrategies: [heuristic]", ".map .lit"),
    ],
    ids=["a whole Sudoku", "the chosen row of a tall table"],
)
def test_a_phone_shows_the_board_beside_the_tree(site, open_page, block, shown):
    site.html(fenced(block) + "{{ tree(heuristic) }}")
    tree = open_page(site.output / "page.html", width=360).locator("figure.tree")
    go(tree, 2)
    tree.locator(".panel").evaluate("(panel) => panel.scrollIntoView()")
    expect(tree.locator(shown)).to_be_in_viewport(ratio=0.99)
