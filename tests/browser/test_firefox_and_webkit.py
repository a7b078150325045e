"""The main things that a reader does, in the two other engines. The rest is tested in Chromium."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from selenium.webdriver import Keys

from helpers import JIGSAW, Site, fenced, solve
from other_browsers import firefox, webkit

HANOI = "kind: hanoi\ndiscs: 3\nstrategies: [bfs]"
BETWEEN_WIDTHS = "{{ tree(iterative, nodes=14) }}"
PAGES = {
    "steps": fenced(JIGSAW) + "{{ tree(heuristic) }}",
    "folds": "# Tower\nTowers of discs.\n" + fenced(HANOI) + "{{ tree(bfs, nodes=3) }}",
    "widths": fenced(JIGSAW)
    + "\n\n".join(["{{ tree(heuristic) }}", BETWEEN_WIDTHS, f"??? note\n    {BETWEEN_WIDTHS}"]),
    "tiles": fenced("kind: tiles\nstart: 123/456/7_8\nstrategies: []\nexplain: false"),
}
# The pages list their own errors, since WebKit's driver cannot.
WATCH = """<script>
window.errors = [];
addEventListener("error", (event) => errors.push(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
</script>"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_message):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("engines"))
    for name, text in PAGES.items():
        site.write(f"{name}.md", text)
    site.build()
    for name in PAGES:
        html = site.read(f"{name}.html").replace("<title>", f"{WATCH}<title>", 1)
        (site.output / f"{name}.html").write_text(html, "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.output)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def visit(engine, address):
    def opened(name):
        engine.open(f"{address}/{name}.html")
        return engine

    yield opened
    assert engine.run("return errors") == []


def test_the_steps_follow_the_run(visit):
    page, order = visit("steps"), solve(JIGSAW)["runs"]["heuristic"]["order"]
    page.click(".tree [data-do=first]")
    page.wait_for(".tree .future")
    for state in order:
        page.click(".tree [data-do=next]")
        page.wait_for(".tree .sentence", f"takes {state},")
        assert page.texts(".node.current title") == [state]
    assert page.count(".tree .future") == 0
    page.type(Keys.ARROW_LEFT)
    page.wait_for(".tree .sentence", f"takes {order[-2]},")


def test_a_fold_opens_and_closes_again(visit):
    page = visit("folds")
    nodes = page.count(".tree .node")
    page.click(".stub")
    page.wait_for(".stub.open")
    assert page.count(".tree .node") > nodes
    page.click(".stub.open")
    page.wait_for(".tree:not(:has(.stub.open))")
    assert page.count(".tree .node") == nodes


def test_a_tile_is_dragged_home(visit):
    page, tile = visit("tiles"), ".playable [data-piece]:last-child"
    assert page.texts(f"{tile} text") == ["8"]
    page.drag(tile, *[(-0.4 * page.box(tile)["width"], 2)] * 3)
    page.wait_for("[data-state='1 2 3 / 4 5 6 / 7 8 _'] .sentence", "Solved")


def test_a_drag_that_leaves_the_board_selects_no_text(visit):
    page = visit("tiles")
    page.drag(".playable [data-piece]", *[(0, 40)] * 9)
    assert page.run("return String(getSelection())") == ""


def test_a_search_finds_its_page(visit):
    page = visit("steps")
    page.click(".search input")
    page.type("towe")
    page.wait_for(".found mark", "Towe")
    assert page.texts(".found p") == ["Pages found: 1"]
    assert page.count(".found a[href='folds.html']") == 1


def test_figures_have_the_width_of_the_text_or_of_the_page(visit):
    page = visit("widths")
    page.click(".flow > details > summary")
    page.wait_for(".flow > details[style]")
    assert 624 < page.box(".flow > .tree ~ .tree .branches > svg")["width"] < 900
    widths = [page.box(f".flow > {each}")["width"] for each in (".tree", ".tree ~ .tree", "details")]
    assert widths == [624, 992, 992]
