import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from helpers import JUGS, Site, fenced

IS_WHOLE = (
    "(frames) => frames.map((each) => each.scrollWidth <= each.clientWidth && each.scrollHeight <= each.clientHeight)"
)


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("review"))
    site.write("jugs.md", "# Jugs\n" + fenced(JUGS + "strategies: [bfs, dfs]"))
    site.write("towers.md", "# Towers\n" + fenced("kind: hanoi\ndiscs: 3\nstrategies: [bfs, astar]"))
    site.build()
    return site.output / "puzzlepress/review.html"


def runs(page, within):
    return page.locator(f"{within} .reviewed:visible h3 small")


def test_filters_combine_and_outlive_a_reload(open_page, review):
    page = open_page(review)
    page.get_by_label("Method").select_option("bfs")
    expect(runs(page, "section")).to_have_text(["bfs", "bfs"])
    first, second = (card.bounding_box() for card in page.locator(".reviewed:visible").all())
    assert first["y"] == second["y"]
    page.get_by_label("Kind").select_option("hanoi")
    page.reload()
    expect(page.locator(".origin:visible")).to_have_text(["Towers"])
    page.locator("select[name=page]").select_option(label="Jugs")
    expect(page.locator("output")).to_have_text("Trees shown: 0 of 4")
    page.get_by_role("button", name="Show all").click()
    expect(runs(page, "section")).to_have_count(4)


def test_a_tree_opens_large_by_keyboard_and_back_closes_it(open_page, review):
    page = open_page(review)
    page.locator(".whole").first.press("Enter")
    assert page.locator(".pane").evaluate_all(IS_WHOLE) == [True]
    page.keyboard.press("ArrowRight")
    expect(runs(page, "dialog")).to_have_text(["dfs"])
    page.keyboard.press("+")
    assert page.locator(".pane").evaluate_all(IS_WHOLE) == [False]
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator(".whole").first).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page).to_have_url(review.as_uri())


@pytest.mark.parametrize(("width", "axis", "extent"), [(1100, "x", "width"), (360, "y", "height")])
def test_two_pinned_trees_share_the_screen(open_page, review, width, axis, extent):
    page = open_page(review, width=width, color_scheme="dark")
    for card in (0, 3):
        page.locator("[data-do=pin]").nth(card).click()
    page = open_page(page.url, width=width, color_scheme="dark")
    expect(runs(page, "dialog")).to_have_text(["bfs", "astar"])
    first, second = (image.bounding_box() for image in page.locator(".pane img").all())
    assert first[axis] + first[extent] < second[axis]
    assert second[axis] + second[extent] <= page.viewport_size[extent]
    assert page.locator(".pane").evaluate_all(IS_WHOLE) == [True, True]
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []
    page.get_by_role("button", name="Next").click()
    expect(runs(page, "dialog")).to_have_text(["bfs", "dfs"])
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".is-pinned")).to_have_count(2)
    page.get_by_role("button", name="Unpin").click()
    expect(page.locator(".pinned")).to_be_hidden()


def test_an_address_that_names_what_is_gone_shows_everything(open_page, review):
    page = open_page(review.as_uri() + "?kind=gone&open=gone&pin=gone")
    expect(runs(page, "section")).to_have_count(4)
    expect(page.locator("dialog")).to_be_hidden()


def test_without_scripts_a_picture_leads_to_its_file(open_page, review):
    page = open_page(review, width=360, java_script_enabled=False)
    expect(page.locator("button:visible, select:visible")).to_have_count(0)
    assert page.locator(".whole img").first.bounding_box()["width"] < 360
    address = page.locator(".whole").first.evaluate("(link) => link.href")
    expect(page.locator(".whole").first).to_have_css("background-image", f'url("{address}#drawing")')
    page.locator(".whole").first.click()
    expect(page.locator("svg .node.solution")).to_have_count(7)
