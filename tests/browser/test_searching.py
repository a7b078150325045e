import pytest
from playwright.sync_api import expect

from helpers import JUGS, Site, fenced

QUIET = "\nexplain: false\nstrategies: []"
PAGES = {
    "one": "# Tower\n" + fenced("kind: hanoi\ndiscs: 1" + QUIET),
    "two": "# Jam\n" + fenced("kind: rush_hour\nboard: ....../....../AA..../....../....../......" + QUIET),
    "three": "# Water\n" + fenced(JUGS + "description: A thirsty camel waits.\nstrategies: [bfs]"),
    "four": "# Apart\nAn hour is no rush. " + "Wait… " * 60 + "Zoë’s <b>&lt;i&gt;</b> needle (a+b) ends it.",
    "five": "# Needle",
    **{f"many-{n}": "A common word." for n in range(23)},
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("searched"))
    for name, text in PAGES.items():
        site.write(f"{name}.md", text)
    site.build()
    return site


@pytest.fixture
def search(built, open_page):
    def searched(query):
        page = open_page(built.output / "five.html")
        page.get_by_role("searchbox").fill(query)
        page.wait_for_selector(".found p")
        return page

    return searched


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("hanoi", ["one"]),
        ('"rush hour"', ["two"]),
        ("“Rush  Hour", ["two"]),
        ("rush hour", ["two", "four"]),
        ("camel", ["three"]),
        ("breadth first", ["three"]),
        ("zoe's (a+b)", ["four"]),
        ("needle", ["five", "four"]),
        ("camel needle", []),
    ],
)
def test_it_finds_the_best_pages_first(search, query, names):
    found = search(query).locator(".found a").evaluate_all("links => links.map((link) => link.getAttribute('href'))")
    assert found == [f"{name}.html" for name in names]


def test_an_excerpt_marks_the_words_as_they_were_written(search):
    page = search("zoe needle")
    expect(page.locator(".found mark")).to_have_text(["Zoë", "needle"])
    expect(page.locator(".found small")).to_contain_text("Zoë’s <i> needle")


def test_it_counts_every_page_and_the_keys_reach_them_all(search):
    page = search("common")
    expect(page.locator(".found p")).to_have_text("Pages found: 23")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator(".found a").first).to_be_focused()
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".found a")).to_have_count(23)
    expect(page.locator(".found a").nth(20)).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".found")).to_be_empty()
    expect(page.get_by_role("searchbox")).to_be_focused()
