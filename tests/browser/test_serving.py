import http.client
import random
import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from helpers import COMMAND, JUGS, fenced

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


def get(port, path, host="localhost"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", path, headers={"Host": host})
    return connection.getresponse()


def lesson(opening="First.", more="", block=JUGS):
    folds = '??? note "One"\n    Shut.\n\n??? note "Two"\n    Open.\n\n'
    trees = "{{ tree(iterative) }}\n\nThe middle.\n\n{{ tree(recursive) }}\n\n"
    return f"{opening}\n\n{more}{fenced(block)}{folds}{trees}" + "More text.\n\n" * 40


@pytest.mark.parametrize(("block", "reloads"), [(JUGS, False), (JUGS + "description: Other words.", True)])
def test_a_save_keeps_the_folds_the_steps_and_the_scrolling(open_page, site, port, block, reloads):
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

    site.write("page.md", lesson("Second.", '??? note "New"\n    Text.\n\n' + "Longer.\n\n" * 9, block))
    wait_for(page, "Second.")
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
