import os
import shutil
from textwrap import dedent

import pytest
from playwright.sync_api import sync_playwright
from pointers import Reader

from generator import kinds
from generator.publish.build import Options, build
from helpers import JIGSAW, ROOT, Site, fenced

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LONG_PAGE = "\nMore to read.\n" * 60
MORE_PUZZLES = {
    "jigsaw": JIGSAW,
    "dead_end": "kind: graph\nedges: {S -> A: 1, A -> B: 1, S -> G: 1}\nstart: S\ngoal: G\nstrategies: [recursive]",
    "piece": "kind: blocks\nmetric: piece\nboard: AA.B/A.../C..D\ngoal: ..../..AA/..A.\nstrategies: []",
    "eight": "kind: tiles\nstart: 413/726/58_\nstrategies: []",
    "numbers": """
        kind: rules
        state: {k: -7, w: [gap, 3]}
        moves:
          - {name: "grow {k}", do: k = k * k * -3 // 7 - 123456789012345678901, cost: 0.25}
          - {name: shrink, for: "n in [5, -11]", do: "k = k % n - abs(k) // 1000"}
          - {name: "turn {w}", do: "w = [w[1], k % 3 if w[0] == 'gap' else 'gap']"}
        goal: k == 1000
        limits: {digits: 1000, states: 50}
        strategies: []""",
    "grid": """
        kind: rules
        state: {row: [x, o, o]}
        moves: [{name: "move {i}", for: i in range(2), if: "row[i] == 'x'", do: "row[i], row[i + 1] = 'o', 'x'"}]
        goal: row[2] == "x"
        picture: {cells: row}""",
}


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on the PATH, or named by $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Opens an address or a file. A console error, or a request to any other place, fails the test."""
    contexts, faults = [], []

    def opened(address, width=1100, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page, address = contexts[-1].new_page(), address if isinstance(address, str) else address.as_uri()
        origin = "/".join(address.split("/")[:3]) + "/"
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.goto(address)
        return page

    yield opened
    seen = list(faults)
    for context in contexts:
        context.close()
    assert seen == []


@pytest.fixture(scope="session")
def tutorials(tmp_path_factory):
    output = tmp_path_factory.mktemp("host") / "some" / "path"
    report = build(Options(ROOT / "content", output, strict=True, cached=False))
    assert not report.problems
    return output


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """A page for each kind, and a few more, with the blocks that they hold."""
    site = Site(tmp_path_factory.mktemp("samples"))
    site.blocks = {name: f"kind: {name}\n{kinds.kind_named(name).example}" for name in kinds.NAMES} | MORE_PUZZLES
    for name, block in site.blocks.items():
        site.write(f"{name}.md", fenced(block))
    site.build()
    return site


@pytest.fixture
def play(open_page, site):
    """Builds a page for a puzzle, and gives a reader who has just opened it."""

    def opened(block, touch=False, text="", questions=False, **options):
        runs = "" if "strategies" in block else "\nstrategies: []"
        site.html(
            f"{text}\n\n" + fenced(f"{dedent(block).strip()}{runs}\nexplain: false") + LONG_PAGE, questions=questions
        )
        options = {"width": 360 if touch else 1100, "has_touch": touch, "reduced_motion": "reduce", **options}
        return Reader(open_page(site.output / "page.html", **options), touch)

    return opened
