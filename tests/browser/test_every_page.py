import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from helpers import CONSTRAINT_KINDS, ROOT, example_of

PAGES = sorted(
    path.relative_to(ROOT / "content").with_suffix(".html").as_posix() for path in (ROOT / "content").rglob("*.md")
)
# The size at which a drawing shows 11.5 px of its own. A player's boards, which size their text to suit, are asked.
SMALLEST_TEXT = """() => {
    const used = (svg) => [...svg.querySelectorAll("use")].map((use) => document.querySelector(use.href.baseVal));
    const texts = (svg) => [...svg.querySelectorAll("text"), ...used(svg).flatMap(texts)];
    const size = (text) => parseFloat(getComputedStyle(text).fontSize);
    const own = (svg) => (svg.matches(".play .board") ? Math.min(99, ...texts(svg).map(size)) : 11.5);
    return Math.min(99, ...[...document.querySelectorAll("main figure svg.drawing[viewBox]")]
        .filter((svg) => svg.checkVisibility() && svg.clientWidth && !svg.closest(".plot"))
        .map((svg) => own(svg) * svg.getBoundingClientRect().width / svg.viewBox.baseVal.width));
}"""
CLIPPED_LABELS = """() => [...document.querySelectorAll(".viewport text")].filter((text) => {
    const [box, all] = [text.getBBox(), text.ownerSVGElement.viewBox.baseVal];
    return box.width && (box.x < 0 || box.x + box.width > all.width);
}).map((text) => text.textContent)"""


@pytest.mark.parametrize("name", [*PAGES, "puzzlepress/tags.html", "puzzlepress/review.html"])
def test_a_page_fits_a_phone_and_is_accessible(open_page, tutorials, name):
    page = open_page(tutorials / name, width=360, color_scheme="dark" if len(name) % 2 else "light")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    assert_fits_a_phone_and_is_accessible(page)


def assert_fits_a_phone_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(SMALLEST_TEXT) >= 11
    assert page.evaluate(CLIPPED_LABELS) == []
    violations = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
    assert [
        (each["id"], each["nodes"][0]["html"][:200]) for each in violations if each["impact"] in ("serious", "critical")
    ] == []


@pytest.mark.parametrize("kind", CONSTRAINT_KINDS)
def test_a_board_to_fill_in_fits_a_phone_and_is_accessible(play, kind):
    page = play("kind: queens\nsize: 12" if kind == "queens" else example_of(kind), touch=True).page
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_role("button", name="Put it in")).to_be_visible()
    assert_fits_a_phone_and_is_accessible(page)


def test_without_javascript_the_page_is_whole_and_has_no_dead_buttons(open_page, tutorials):
    page = open_page(tutorials / "cups.html", java_script_enabled=False)
    expect(page.locator("figure.tree[data-run=iterative]").last.locator(".node.solution")).to_have_count(16)
    expect(page.locator("table.comparison")).to_be_visible()
    expect(page.locator("button:visible, input:visible")).to_have_count(0)
    assert all((tutorials / link.get_attribute("href")).is_file() for link in page.locator("a[download]").all())


def test_the_site_works_under_a_sub_path(open_page, tutorials):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tutorials.parents[1])
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = open_page(f"http://127.0.0.1:{server.server_port}/some/path/")
        page.get_by_role("link", name="A tower inside a tower").first.click()
        page.locator(".player .moves button:not(.banned)").first.click()
        expect(page.locator(".tally").first).to_have_text("1 move")
        server.shutdown()


@pytest.mark.parametrize(
    ("query", "title"), [("目盛り", "16リットルと三つのカップ"), ("EDOUARD lucas", "A tower inside a tower")]
)
def test_search_works_from_a_file_and_in_japanese(open_page, tutorials, query, title):
    page = open_page(tutorials / "methods/reopening.html")
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".found a")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(title)


def test_in_print_a_tree_is_whole_and_the_controls_are_gone(open_page, tutorials):
    page = open_page(tutorials / "jigsaw.html", width=700, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("button:visible")).to_have_count(0)
    assert page.evaluate(
        "[...document.querySelectorAll('.viewport')].every((frame) => frame.scrollWidth <= frame.clientWidth)"
    )
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
