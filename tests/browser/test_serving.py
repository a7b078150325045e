import http.client
import random
import re
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from pointers import Reader

from helpers import COMMAND, JUGS, fenced, solve

LONG_PAGE = "---\ndraft: true\n---\nIt takes {{ best.moves }}.\n\n" + "More text.\n\n" * 80


@contextmanager
def serving(site):
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0", "--quiet"], cwd=site.root, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
        finally:
            server.terminate()


@pytest.fixture
def port(site):
    site.write("page.md", LONG_PAGE + fenced(JUGS))
    with serving(site) as port:
        yield port


def test_a_page_is_edited_broken_and_mended(open_page, site, port):
    page = open_page(f"http://127.0.0.1:{port}/page.html")
    page.evaluate("scrollTo(0, 900)")
    site.write("page.md", LONG_PAGE + fenced(JUGS.replace("goal: 4", "goal: 3")))
    expect(page.get_by_text("It takes 1.")).to_have_count(1, timeout=20_000)
    page.wait_for_function("scrollY === 900")

    site.write("page.md", LONG_PAGE + fenced(JUGS.replace("goal", "gaol")))
    expect(page.locator("#pp-errors pre")).to_contain_text("did you mean `goal`?", timeout=20_000)
    site.write("page.md", LONG_PAGE + fenced(JUGS))
    expect(page.get_by_text("It takes 6.")).to_have_count(1, timeout=20_000)
    expect(page.locator("#pp-errors section")).to_be_hidden()

    site.template("static/custom.css", "h1 { color: rgb(1, 2, 3) }")
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)", timeout=20_000)
    assert not site.output.exists()


def wait_for(page, text):
    expect(page.get_by_text(text)).to_have_count(1, timeout=20_000)


def settle(page):
    """The figures that are out of sight come a frame after the rest."""
    page.wait_for_load_state()
    for _ in range(3):
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def get(port, path, host="localhost"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", path, headers={"Host": host})
    return connection.getresponse()


def lesson(opening="First.", more="", block=JUGS):
    folds = '??? note "One"\n    Shut.\n\n??? note "Two"\n    Open.\n\n'
    trees = "{{ tree(iterative) }}\n\nThe middle.\n\n{{ tree(recursive) }}\n\n"
    return f"{opening}\n\n{more}{fenced(block)}{folds}{trees}" + "More text.\n\n" * 40


@pytest.mark.parametrize(
    ("front", "block", "reloads"),
    [("", JUGS, False), ("", JUGS.replace("[3, 5]", "[3, 7]"), False), ("---\nlang: es\n---\n", JUGS, True)],
)
def test_a_save_keeps_the_folds_the_steps_and_the_scrolling(open_page, site, port, front, block, reloads):
    page = open_page(f"http://127.0.0.1:{port}/page.html")
    site.write("page.md", lesson())
    wait_for(page, "The middle.")
    page.get_by_text("Two", exact=True).click()
    sliders = page.locator(".tree input[type=range]").all()
    for slider, step in zip(sliders, "32", strict=True):
        slider.fill(step)
    expect(page.locator(".branches .node.current")).to_have_count(2)
    page.get_by_text("The middle.").evaluate("each => { each.scrollIntoView({block: 'center'}); window.isOld = true }")
    top = page.get_by_text("The middle.").bounding_box()["y"]

    site.write("page.md", front + lesson("Second.", '??? note "New"\n    Text.\n\n' + "Longer.\n\n" * 9, block))
    wait_for(page, "Second.")
    settle(page)
    expect(page.locator(".branches .node.current")).to_have_count(2)
    assert [slider.input_value() for slider in sliders] == ["3", "2"]
    expect(page.locator("details[open] > summary")).to_have_text(["Two"])
    assert page.get_by_text("The middle.").bounding_box()["y"] == pytest.approx(top, abs=2)
    assert page.evaluate("!window.isOld") == reloads


def test_a_page_that_is_changed_in_place_equals_one_that_is_loaded(open_page, site, port):
    blocks = [
        "Text.",
        "Text.",
        "## Part",
        "- a\n- b",
        "- a\n\n    - c",
        "> q",
        "??? note\n    In.",
        "!!! note\n    *x*",
    ]
    chance, page = random.Random(1), open_page(f"http://127.0.0.1:{port}/page.html")
    for number in range(8):
        headings = [f"# Title {number}", "## First", f"## Part {number}", "## Last"]
        site.write("page.md", "\n\n".join([*headings, *chance.sample(blocks, 6)]))
        expect(page).to_have_title(f"Title {number} · Puzzles", timeout=20_000)
        page.wait_for_load_state()
        html = get(port, "/page.html").read().decode()
        as_loaded = "html => new DOMParser().parseFromString(html, 'text/html').querySelector('main').innerHTML"
        assert page.inner_html("main") == page.evaluate(as_loaded, html)
        assert page.evaluate("window.edits = (window.edits ?? 0) + 1") == number + 1


class Author:
    """Saves versions of a page that is open in the browser."""

    def __init__(self, site, page):
        self.site, self.page, self.saves = site, page, 0

    def save(self, block, figures="", waits=True):
        self.saves += 1
        self.site.write("page.md", f"Save {self.saves}.\n\n{fenced(block)}{figures}")
        if waits:
            wait_for(self.page, f"Save {self.saves}.")
            settle(self.page)


@pytest.fixture
def author(open_page, site, port):
    page = open_page(f"http://127.0.0.1:{port}/page.html")
    page.evaluate("window.isOld = true")
    yield Author(site, page)
    assert page.evaluate("window.isOld")


def jugs(large):
    return f"kind: jugs\ncapacities: [3, {large}]\ngoal: 1\nstrategies: [bfs, dfs]\n"


def test_a_swapped_tree_steps_through_its_new_run(author):
    page, figures = author.page, "{{ tree(bfs) }}\n\n{{ trace(bfs) }}\n\n{{ state_graph() }}"
    author.save(jugs(5), figures)
    page.locator(".tree input").fill("2")
    page.get_by_role("button", name="Predict").click()
    for large in [7, 8, 10, 11, 13] * 3:
        author.save(jugs(large), figures, waits=False)
        time.sleep(0.06)
    author.save(jugs(14).replace("goal", "gaol"), figures, waits=False)
    expect(page.locator("#pp-errors pre")).to_contain_text("gaol", timeout=20_000)
    author.save(jugs(14), figures)

    order = solve(jugs(14))["runs"]["bfs"]["order"]
    expect(page.locator(".node.current title")).to_have_text(order[1])
    expect(page.get_by_role("button", name="Predict")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tree .sentence")).to_contain_text(f"takes {order[2]},")
    expect(page.locator(".trace .current .taken")).to_have_text(order[2])
    expect(page.locator(".spot.marked")).to_have_count(1)
    assert page.url.endswith("#p1-bfs-step-3")
    assert page.locator(".stepper").count() == 1


def test_a_figure_whose_data_alone_has_changed_is_swapped(author):
    page = author.page
    rules = "kind: rules\nstate: {n: 0}\nmoves: [{name: up, if: n < 9, do: n = n + STEP}]\ngoal: n == 6\n"
    rules += "strategies: []\nexplain: false"
    author.save(rules.replace("STEP", "2"))
    page.get_by_role("button", name="up").click()
    expect(page.locator(".state-text")).to_contain_text("2")
    author.save(rules.replace("STEP", "3"))
    expect(page.locator(".state-text")).to_contain_text("3")


def test_a_figure_gets_the_data_that_was_made_with_it(site, port):
    def data_address(large):
        site.write("page.md", f"Of {large}.\n\n{fenced(jugs(large))}")
        deadline = time.monotonic() + 20
        while f"Of {large}." not in (html := get(port, "/page.html").read().decode()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return "/" + re.search(r'data-script="([^"]*)"', html)[1]

    first = data_address(7)
    data = get(port, first).read()
    assert get(port, data_address(8)).read() != data
    assert get(port, first).read() == data


def test_a_game_goes_on_under_the_new_rules(author):
    block = "kind: tiles\nstart: 123/_45\nstrategies: []\nexplain: false\n"
    author.save(block)
    reader = Reader(author.page)
    reader.drag(reader.piece("4").at(), (-reader.piece("4").width, 0))
    reader.expect_state("1 2 3 / 4 _ 5")
    author.save(block.replace("123", "312"))
    reader.expect_state("3 1 2 / 4 _ 5")
    reader.drag(reader.piece("5").at(), (-reader.piece("5").width, 0))
    reader.expect_state("3 1 2 / 4 5 _")
    reader.button("Undo").click()
    reader.expect_state("3 1 2 / 4 _ 5")


def test_a_race_plays_on_in_full_screen(author):
    page = author.page
    author.save(jugs(20), "{{ race() }}")
    page.get_by_role("button", name="Full screen").click()
    page.get_by_role("button", name="Run the race").click()
    expect(page.locator(".race output")).to_contain_text("Visit 2 of")
    old = page.locator(".race").element_handle()
    author.save(jugs(50), "{{ race() }}")
    stopped_at = old.text_content()
    slider = page.locator(".race .full input")
    visit = int(slider.input_value())
    assert 2 <= visit < int(slider.get_attribute("max"))
    page.wait_for_function("visit => document.querySelector('.race input').value > visit + 1", arg=visit)
    assert old.text_content() == stopped_at

    author.save(jugs(50), "{{ comparison() }}")
    expect(page.locator("html")).not_to_have_class("covered")
    page.wait_for_function("history.state === null")


def test_the_author_may_scroll_on_straight_after_a_save(author):
    author.save(jugs(5))
    author.page.evaluate("scrollTo(0, 700)")
    settle(author.page)
    author.page.locator("main").evaluate("main => main.append('It grows, as when data arrives.')")
    settle(author.page)
    assert author.page.evaluate("scrollY") == 700


def test_paper_shows_the_swapped_figures(author):
    author.save(jugs(5))
    author.save(jugs(17))
    author.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(author.page.locator(".play.paper-copy")).to_have_count(1)
    assert author.page.locator(".paper-copy").count() == author.page.locator("figure:not(.paper-copy) > .panel").count()
    assert "17" in author.page.locator(".tree.paper-copy").first.text_content()


def test_only_the_figures_of_the_edited_puzzle_are_swapped(author):
    author.save(jugs(5), fenced(jugs(7)))
    first, second = author.page.locator("figure.play").element_handles()
    author.save(jugs(5), fenced(jugs(8)))
    assert [figure.evaluate("figure => figure.isConnected") for figure in (first, second)] == [True, False]


def test_a_site_with_scripts_of_its_own_is_reloaded(open_page, site, port):
    page = open_page(f"http://127.0.0.1:{port}/page.html")
    script = "<script>document.querySelector('article p:not(.byline)').append(' Seen.')</script>"
    site.template("base.html", f'{{% extends "packaged/base.html" %}}{{% block footer %}}{script}{{% endblock %}}')
    wait_for(page, "It takes 6. Seen.")
    site.write("page.md", LONG_PAGE.replace("It takes", "Now") + fenced(JUGS))
    wait_for(page, "Now 6. Seen.")


def test_a_broken_link_is_shown_until_it_is_closed_or_mended(open_page, site, port):
    page = open_page(f"http://127.0.0.1:{port}/page.html")
    problems = page.locator("#pp-errors pre")
    site.write("page.md", "[a](nowhere.md)")
    expect(problems).to_contain_text("there is no `nowhere.md`", timeout=20_000)
    page.get_by_role("button", name="Close").click()
    site.write("page.md", "Moved down.\n\n[a](nowhere.md)")
    expect(problems).to_contain_text("page.md:3:", timeout=20_000)
    expect(problems).to_be_hidden()
    site.write("page.md", "[a](nowhere.md) [b](lost.md)")
    expect(problems).to_be_visible(timeout=20_000)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Show").click()
    expect(problems).to_be_visible()
    site.write("page.md", "Mended.")
    expect(page.locator("#pp-errors section")).to_be_hidden(timeout=20_000)


@pytest.mark.parametrize("settings", ["", 'url = "https://example.org/a&b/"'])
@pytest.mark.parametrize("own", ["", "# Lost\n\n[Go back to the start.](/)"])
def test_a_missing_page_gets_the_404_page_of_the_site(browser, site, settings, own):
    site.write("site.toml", settings)
    site.write("404.md" if own else "other.md", own)
    with serving(site) as port, browser.new_page() as page:
        origin = f"http://127.0.0.1:{port}/"
        page.route(lambda address: not address.startswith(origin), lambda route: route.abort())
        assert page.goto(f"{origin}deep/down/new.html").status == 404
        expect(page.locator("h1")).to_have_text("Lost" if own else "No such page")
        expect(page.locator(".home")).to_have_css("font-weight", "700")
        assert page.get_by_text("Go back to the start.").evaluate("link => link.href") == f"{origin}index.html"
        site.write("deep/down/new.md", "Here now.")
        wait_for(page, "Here now.")


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/", "localhost", 200),
        ("/", "elsewhere.example", 400),
        ("/page.md", "localhost", 404),
        ("/../content/page.md", "localhost", 404),
        ("/.puzzlepress-files.json", "localhost", 404),
    ],
)
def test_it_serves_the_site_and_nothing_else(port, path, host, status):
    assert get(port, path, host).status == status
