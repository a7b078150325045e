"""An exported file works with nothing beside it."""

from html import escape

import pytest
from playwright.sync_api import expect

from generator.figures.shared import race_data
from helpers import JUGS, fenced

PAGE = (
    fenced(JUGS + "strategies: [bfs, dfs]") + '{{ tree(bfs, depth=1, caption="</script> <!-- tree") }}\n\n{{ race() }}'
)


@pytest.fixture(params=["file", "sandboxed frame", "srcdoc"])
def open_alone(request, site, open_page, tmp_path):
    def opened(text, name):
        html = site.export(text, "html")[name]
        (folder := tmp_path / "alone").mkdir()
        file = folder / "figure.html"
        file.write_bytes(html)
        if request.param == "file":
            page, requests = open_page(file), []
            page.on("request", lambda each: each.url.startswith("data:") or requests.append(each.url))
            request.addfinalizer(lambda: requests and pytest.fail(f"it asked for {requests}"))
            return page
        source = f'srcdoc="{escape(html.decode())}"' if request.param == "srcdoc" else 'src="figure.html"'
        frame = f'<iframe {source} sandbox="allow-scripts" width="1000" height="700"></iframe>'
        (folder / "course.html").write_text(f'<!doctype html><meta charset="utf-8">{frame}', "utf-8")
        return open_page(folder / "course.html").frame_locator("iframe")

    return opened


def test_a_tree_opens_and_steps(open_alone):
    page = open_alone(PAGE, "page-p1-tree-bfs.html")
    expect(page.locator(".figure-title")).to_have_text("</script> <!-- tree")
    drawn = page.locator(".branches .node").count()
    page.locator(".branches .stub").first.click()
    expect(page.locator(".branches .node")).not_to_have_count(drawn)
    page.get_by_role("button", name="From the start").click()
    expect(page.locator(".branches .node:visible")).to_have_count(1)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".branches .node:visible")).to_have_count(3)
    assert page.locator("use").evaluate_all("(uses) => uses.every((use) => document.querySelector(use.href.baseVal))")


def test_a_race_runs(open_alone):
    page = open_alone(PAGE, "page-p1-race-bfs-dfs.html")
    page.locator("input[type=range]").fill("2")
    expect(page.locator(".visited-count")).to_have_text(["2", "2"])


def test_a_puzzle_is_played_with_a_hint(open_alone):
    page = open_alone(PAGE, "page-p1-board.html")
    page.get_by_role("button", name="Hint").click()
    page.locator(".moves .hinted").click()
    expect(page.locator(".tally")).to_contain_text("1 move")


def test_a_constraint_puzzle_is_filled_in_with_a_hint(open_alone):
    page = open_alone(fenced("kind: queens\nsize: 4\nexplain: false"), "page-p1-board.html")
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="Put it in").click()
    expect(page.locator("figure.play")).to_have_attribute("data-state", "2 . . .")


def test_a_long_race_holds_its_later_pieces(site, open_page, monkeypatch):
    monkeypatch.setattr(race_data, "VISITS_PER_PIECE", 100)
    site.export(fenced("kind: tiles\nstart: 413/726/5_8\nstrategies: [bfs]") + "{{ race() }}", "html")
    file = (site.root / "figures/page-p1-race-bfs.html").rename(site.root / "race.html")
    assert "race.1.2.js" in file.read_text("utf-8")
    page = open_page(file)
    finish = page.locator(".visited-count").inner_text()
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".visited-count")).to_have_text(f"{int(finish.replace(',', '')) - 1:,}")


def test_downloads_and_a_themes_images_are_inside(site, open_page):
    site.template("static/custom.css", "body { background-image: url(icon.svg); }")
    site.export(PAGE, "html")
    page = open_page((site.root / "figures/page-p1-tree-bfs.html").rename(site.root / "tree.html"))
    assert page.locator("body").evaluate("(body) => getComputedStyle(body).backgroundImage").startswith('url("data:')
    with page.expect_download() as download:
        page.get_by_role("link", name="DOT").click()
    assert download.value.path().read_text("utf-8").startswith("digraph")
