"""The race as a reader uses it, held against the searches themselves."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from generator.figures.shared import board_map, race_data
from generator.search.view import Fate
from helpers import Site, fenced, results

METHODS = """strategies:
  bfs: {goal_test: generation}
  dfs: {repeats: skip}
  ucs: {repeats: replace}
  ids: {}
  beam: {width: 2}
  bidirectional: {}
explain: false
"""
ROADS = "S -- A: 1, S -- B: 5, S -- C: 2, A -- B: 1, A -- C: 4, B -- D: 2, C -- D: 6, D -- G: 1, C -- E: 1"
GUESS = "{S: 4, A: 3, B: 2, C: 5, D: 1, E: 6, G: 0}"
SIX = "kind: tiles\nstart: 45_/123\n"
BLOCKS = {
    "roads": f"kind: graph\nedges: {{{ROADS}}}\nstart: S\ngoal: G\nheuristics: {{h: {GUESS}}}\n{METHODS}",
    "maze": f"kind: maze\nboard: S..#../.#5#../.#..../...#.G\n{METHODS}",
    "gathered": f"{SIX}limits: {{visits: 900}}\n{METHODS}",
    "unsurveyed": f"{SIX}limits: {{states: 10, visits: 900}}\n{METHODS}",
    "long": "kind: tiles\nstart: 724/5_6/831\nstrategies: [bfs, astar]\nexplain: false",
}
COUNTS = """(figure) => [...figure.querySelectorAll(".lane")].map((lane) =>
    [".visited-count", ".waiting-count"]
        .map((look) => Number(lane.querySelector(look).textContent.replace(/,/g, ""))))"""
TOWNS = """(lane) => [".seen, .again", ".queued", ".unfinished .here"].map((look) =>
    [...lane.querySelectorAll(`.spot:is(${look}) title`)].map((title) => title.textContent).sort())"""
PAINTED = """(figure) => [...figure.querySelectorAll(".gathered :is(.flooded, .queued), .spot")]
    .map((each) => each.getAttribute("d") ?? [...each.classList].filter((look) => look !== "here").sort().join())"""
OVERLAPS = """(map) => {
    const boxes = [...map.querySelectorAll("text")]
        .map((text) => text.getBoundingClientRect()).filter((box) => box.width);
    const apart = (a, b) => a.right <= b.left || b.right <= a.left || a.bottom - 3 <= b.top || b.bottom - 3 <= a.top;
    return [boxes.length, boxes.filter((a) => boxes.some((b) => a !== b && !apart(a, b))).length];
}"""

BITMAP_CELLS = """(uses) => Promise.all(uses.map(async (use) => {
    const image = new Image();
    image.src = document.querySelector(`${use.href.baseVal} image`).href.baseVal;
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    return [...Array(data.length / 4).keys()].filter((spot) => data[4 * spot]);
}))"""
PAINTED_CELLS = """(paths) => paths.map((path) => [...Array(43 * 9).keys()]
    .filter((spot) => path.isPointInStroke({ x: (spot % 43) + 0.5, y: Math.floor(spot / 43) + 0.5 })))"""


@pytest.fixture(scope="module")
def races(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("races"))
    for name, block in BLOCKS.items():
        site.write(f"{name}.md", fenced(block) + "{{ race() }}")
    site.write("stepped.md", fenced(BLOCKS["maze"]) + "{{ tree(ucs) }}\n\n{{ tree(bfs) }}")
    site.build()
    return site.output


def go_to(figure, visits):
    figure.get_by_role("slider").fill(str(visits))
    expect(figure.locator("output")).to_contain_text(f"Visit {visits} of")


def moment(solved, name, visits):
    """The visited nodes of the current round and the waiting nodes, after so many visits."""
    view = solved.view(name)
    nodes = [node for node in map(view.node, range(view.generated)) if node.kept]
    visited = sorted((node for node in nodes if node.fate is Fate.VISITED), key=lambda node: node.taken)[:visits]
    step = view.steps if visits >= solved.run(name).visited else visited[-1].taken if visited else -1
    root = view.round_of(visited[-1]).root if view.rounds and visited else 0
    born = [node for node in nodes if node.born < step or (node.born == step and (node.parent is not None or step < 0))]
    waiting = [node for node in born if node.gone is None or node.gone > step]
    return len(visited), [node for node in visited if node.number >= root], waiting


def test_every_visit_of_every_method_is_painted_as_it_happened(open_page, races):
    figure, solved = open_page(races / "roads.html").locator("figure.race"), results(BLOCKS["roads"])
    longest = max(solved.run(name).visited for name in solved.puzzle.strategies)
    expect(figure.get_by_role("slider")).to_have_attribute("max", str(longest))
    for visits in [*range(longest + 1), 3, 1]:
        go_to(figure, visits)
        for name, counts in zip(solved.puzzle.strategies, figure.evaluate(COUNTS), strict=True):
            count, visited, waiting = moment(solved, name, visits)
            running = visits < solved.run(name).visited
            groups = (visited, waiting, visited[-1:] if running else [])
            lane = figure.locator(f"[data-run={name}]")
            assert counts == [count, len(waiting)]
            assert lane.evaluate(TOWNS) == [sorted({solved.program.text(n.state) for n in each}) for each in groups]
            assert lane.locator(".result").is_visible() == (not running)
            assert (lane.locator(".route").evaluate("(e) => getComputedStyle(e).display") == "none") == running


@pytest.mark.parametrize("name", ["roads", "maze", "gathered", "unsurveyed"])
def test_the_replay_ends_on_the_finish_that_was_built(open_page, races, name):
    figure, solved = open_page(races / f"{name}.html").locator("figure.race"), results(BLOCKS[name])
    built = figure.evaluate(COUNTS), figure.evaluate(PAINTED)
    go_to(figure, 7)
    moments = [moment(solved, run, 7) for run in solved.puzzle.strategies]
    assert figure.evaluate(COUNTS) == [[count, len(waiting)] for count, _visited, waiting in moments]
    figure.get_by_role("slider").press("End")
    expect(figure.locator(".lane.unfinished")).to_have_count(0)
    assert (figure.evaluate(COUNTS), figure.evaluate(PAINTED)) == built


def test_a_long_race_loads_when_asked_reaches_every_visit_and_keeps_its_place(open_page, races):
    page = open_page(races / "long.html")
    figure, slider, told = page.locator("figure.race"), page.get_by_role("slider"), page.locator("output")
    expect(page.locator("script[src$='p1-race.js']")).to_have_count(0)
    expect(told).to_have_text("Visit 55,409 of 55,409")
    place = slider.bounding_box()
    slider.press("ArrowLeft")
    expect(told).to_have_text("Visit 55,408 of 55,409")
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowUp"):
        slider.press(key)
    expect(told).to_have_text("Visit 3 of 55,409")
    assert slider.bounding_box() == place
    slider.fill(str(int(slider.get_attribute("max")) // 10))
    expect(figure.locator(".visited-count")).to_have_text(["55", "55"])
    page.wait_for_url("**#p1-race-visit-55")
    page.reload()
    expect(figure.locator(".visited-count")).to_have_text(["55", "55"])


@pytest.mark.parametrize("name", ["roads", "maze", "gathered", "unsurveyed"])
def test_a_race_in_pieces_shows_what_it_would_in_one(open_page, races, site, monkeypatch, name):
    monkeypatch.setattr(race_data, "VISITS_PER_PIECE", 3 if name in ("roads", "maze") else 20)
    site.html(fenced(BLOCKS[name]) + "{{ race() }}", cached=False)
    pieces, whole = (open_page(file).locator(".race") for file in (site.output / "page.html", races / f"{name}.html"))
    longest = int(whole.get_attribute("data-longest"))
    assert len(list(site.output.glob("page.files/p1-race.*.js"))) > 3
    for visits in (longest - 1, 3, 4, 7, 6, 0, 20, 21, 41, longest // 2, longest):
        for figure in (pieces, whole):
            go_to(figure, min(visits, longest))
        assert pieces.locator(".lanes").inner_html() == whole.locator(".lanes").inner_html()


def test_only_the_piece_that_is_shown_is_loaded(open_page, site, monkeypatch):
    monkeypatch.setattr(race_data, "VISITS_PER_PIECE", 20)
    site.html(fenced(f"{SIX}strategies: [bfs]") + "{{ race() }}", cached=False)
    page = open_page((site.output / "page.html").as_uri() + "#p1-race-visit-70")
    expect(page.locator(".visited-count")).to_have_text("70")
    loaded = page.locator("script[src*='page.files']").evaluate_all("(all) => all.map((each) => each.src)")
    assert [address.split("/")[-1] for address in loaded] == ["p1-race.js", "p1-race.1.4.js"]


def test_it_plays_only_when_asked_and_can_be_paused(open_page, races):
    page = open_page(races / "roads.html")
    page.clock.install()
    page.reload()
    page.clock.run_for(5000)
    expect(page.locator(".lane.unfinished")).to_have_count(0)
    page.get_by_role("button", name="Run the race").click()
    expect(page.locator(".lane.unfinished").first).to_be_visible()
    page.get_by_role("button", name="Pause").click()
    paused = page.get_by_role("slider").input_value()
    page.clock.run_for(5000)
    expect(page.get_by_role("slider")).to_have_value(paused)
    page.get_by_role("button", name="Run the race").click()
    page.clock.fast_forward(20_000)
    expect(page.locator(".lane.unfinished")).to_have_count(0)
    expect(page.get_by_role("button", name="Run the race")).to_be_visible()


@pytest.mark.parametrize("width", [360, 700, 1100])
def test_the_labels_of_a_map_never_collide(open_page, races, width):
    page = open_page(races / "roads.html", width=width)
    shown, colliding = page.locator(".race .map").first.evaluate(OVERLAPS)
    assert shown >= 2
    assert colliding == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_on_a_phone_most_towns_go_by_their_first_letters_until_one_is_pointed_at(open_page, site):
    towns = [f"{letter}ampton" for letter in "ABCDEFGHIJKLMNOPQRST"]
    edges = ", ".join(f"{a} -- {b}: 12" for a, b in pairwise(towns))
    places = ", ".join(f"{town}: [{n % 5}, {n // 5}]" for n, town in enumerate(towns))
    site.html(fenced(f"kind: graph\nedges: {{{edges}}}\npositions: {{{places}}}\nstart: Aampton\ngoal: Tampton"))
    figure = open_page(site.output / "page.html", width=360).locator("figure.race")
    names = figure.locator(".map").first.locator(".spot text:visible")
    assert names.all_text_contents() == [town[0] for town in towns]
    assert figure.locator(".map").first.evaluate(OVERLAPS)[1] == 0
    figure.locator(".spot > .frame").nth(1).hover()
    assert names.all_text_contents()[:3] == ["A", "Bampton", "C"]


def test_a_large_flood_is_a_bitmap_of_the_same_cells_until_the_race_moves(open_page, site, monkeypatch):
    rows = ["".join("#" if (row * column) % 5 == 2 else "." for column in range(43)) for row in range(9)]
    text = fenced(f"kind: maze\nboard: S{'/'.join(rows)[1:-1]}G\nstrategies: [dfs]\nexplain: false") + "{{ race() }}"
    monkeypatch.setattr(board_map, "MOST_STRETCHES", 0)
    site.html(text, cached=False)
    figure = open_page(site.output / "page.html").locator("figure.race")
    in_bitmaps = figure.locator(".bitmap").evaluate_all(BITMAP_CELLS)
    go_to(figure, 3)
    expect(figure.locator(".bitmap")).to_have_count(0)
    figure.get_by_role("slider").press("End")
    expect(figure.locator(".lane.unfinished")).to_have_count(0)
    floor = {spot for spot, cell in enumerate("".join(rows)) if cell == "."}
    painted = figure.locator(".map :is(.flooded, .queued)").evaluate_all(PAINTED_CELLS)
    assert all(painted)
    assert [floor & set(cells) for cells in in_bitmaps] == [set(cells) for cells in painted]
    expect(figure.locator(".destination")).to_have_attribute("d", "M42.5 8.5h0")


def test_a_board_is_painted_alone_and_knows_its_cells(open_page, races):
    page = open_page(races / "stepped.html")
    board, other = page.locator(".viewport.map").all()
    before = other.inner_html()
    cells = board.evaluate("""(map) => {
        puzzlepress.paintMap(map, { visited: [0, 1, 1, 5, 6, 23], waiting: [2, 12], current: 6, finished: false });
        const spots = [...Array(24).keys()];
        const middle = (spot) => ({ x: (spot % 6) + 0.5, y: Math.floor(spot / 6) + 0.5 });
        const { left, top, width, height } = map.querySelector(".open").getBoundingClientRect();
        const click = ({ x, y }) => ({ clientX: left + (x * width) / 6, clientY: top + (y * height) / 4 });
        return [
            spots.filter((spot) => map.querySelector(".flooded").isPointInStroke(middle(spot))),
            spots.filter((spot) => map.querySelector(".queued").isPointInFill(middle(spot))),
            [middle(0), middle(17), { x: 6.5, y: 1 }].map((point) => puzzlepress.spotAt(map, click(point))),
        ];
    }""")
    assert cells == [[0, 1, 5, 6, 23], [2, 12], [0, 17, None]]
    expect(board.locator(".route")).to_be_hidden()
    assert other.inner_html() == before


def test_full_screen_fills_the_window_and_back_leaves_it_at_the_same_visit(open_page, races):
    page = open_page(races / "roads.html")
    page.get_by_role("button", name="Full screen").click()
    assert page.locator(".race .panel").bounding_box()["width"] == page.evaluate("innerWidth")
    go_to(page.locator("figure.race"), 2)
    expect(page.locator("html")).to_have_css("overflow-y", "hidden")
    page.go_back()
    expect(page.locator(".race .panel.full")).to_have_count(0)
    expect(page.locator("html")).to_have_css("overflow-y", "visible")
    page.wait_for_url("**/roads.html#p1-race-visit-2")


def test_data_that_cannot_be_loaded_is_reported_and_asked_for_again(open_page, races):
    page = open_page(races / "roads.html", width=360)
    page.evaluate("() => { window.load = puzzlepress.load; puzzlepress.load = () => Promise.reject(new Error()); }")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("output.failed")).to_have_text("The puzzle’s data could not be loaded.")
    page.evaluate("() => { puzzlepress.load = window.load; }")
    go_to(page.locator("figure.race"), 2)
    expect(page.locator(".visited-count").first).to_have_text("2")
