"""Stubs open and close, and a tree of any size follows its steps."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from generator import kinds, limits
from helpers import fenced, solve

EIGHT = "kind: tiles\nstart: 724/5_6/831\nlimits: {states: 1}\n"
COUNTER = "kind: rules\nstate: {k: 0}\nmoves: [{name: up, do: k += 1}]\nlimits: {states: 1}\nstrategies: [dfs]\n"
BOXES = """(boxes) => boxes.map((box) => [
    [...box.classList].sort().join(" "),
    box.querySelector("title").textContent,
    [...box.querySelectorAll(":scope > text")].map((text) => text.textContent).join("").replaceAll(" ", ""),
].join(" | ")).sort()"""


@pytest.fixture
def tree_of(site, open_page):
    def opened(block, call, **options):
        site.html(fenced(block) + f"{{{{ {call} }}}}")
        page = open_page(site.output / "page.html", **options)
        return page, page.locator("figure.tree")

    return opened


def accounted_for(tree):
    folded = tree.locator("[data-folded]").evaluate_all("(stubs) => stubs.map((stub) => Number(stub.dataset.folded))")
    return tree.locator(".node").count() + sum(folded)


def test_a_stub_opens_in_place_and_closes_again(tree_of):
    page, tree = tree_of(EIGHT + "strategies: [astar]", "tree(astar)", width=700)
    first_view, stub = tree.locator(".branches > svg").inner_html(), tree.locator(".stub", has_text="more").nth(2)
    nodes = tree.locator(".node").count()
    stub.scroll_into_view_if_needed()
    box = stub.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*middle)
    expect(tree.locator(".stub.open")).to_have_count(1)
    assert tree.locator(".node").count() > nodes
    assert accounted_for(tree) == solve(EIGHT + "strategies: [astar]")["runs"]["astar"]["generated"]
    frames = tree.locator(".branches .frame").evaluate_all("(all) => all.map((each) => each.getBoundingClientRect())")
    for a, b in combinations(frames, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    page.mouse.click(*middle)
    expect(tree.locator(".node")).to_have_count(nodes)
    assert tree.locator(".branches > svg").inner_html() == first_view


def test_every_node_can_be_reached_by_keyboard(tree_of):
    block = "kind: hanoi\ndiscs: 3\nstrategies: [bfs]"
    page, tree = tree_of(block, "tree(bfs, nodes=3)")
    tree.locator(".stub").first.press("Enter")
    expect(tree.locator(".stub.open:focus")).to_have_count(1)
    while tree.locator("[data-folded]").count():
        tree.locator("[data-folded]").first.focus()
        page.keyboard.press("Space")
    assert tree.locator(".node").count() == solve(block)["runs"]["bfs"]["generated"]


@pytest.mark.parametrize("kind", kinds.NAMES)
def test_the_browser_draws_each_box_as_the_build_does(site, open_page, kind):
    fields = re.sub("strategies: .*\n", "", kinds.kind_named(kind).example)
    method = "astar" if kinds.kind_named(kind).has_moves else "recursive"
    block = f"kind: {kind}\n{fields}strategies: {{run: {{method: {method}}}}}\nlimits: {{visits: 8}}"
    site.html(fenced(block) + "{{ tree(run, nodes=2000, illegal=true) }} {{ tree(run, depth=0, illegal=true) }}")
    whole, folded = (open_page(site.output / "page.html").locator("figure.tree").nth(n) for n in (0, 1))
    folded.locator(".stub").first.click()
    expect(folded.locator(".stub.open")).to_have_count(1)
    while folded.locator("[data-folded]").count():
        folded.locator("[data-folded]").first.dispatch_event("click")
    assert folded.locator(".node, .illegal").evaluate_all(BOXES) == whole.locator(".node, .illegal").evaluate_all(BOXES)


def test_the_whole_solution_can_be_opened_even_past_the_recorded_visits(tree_of):
    _page, tree = tree_of(EIGHT + "strategies: [bfs]", "tree(bfs, nodes=8)")
    expect(tree.locator("figcaption")).to_contain_text("the first 20,000 visits")
    tree.locator(".stub.solution").click()
    expect(tree.locator(".stub.solution")).to_have_count(0)
    run = solve(EIGHT + "strategies: [bfs]")["runs"]["bfs"]
    assert sorted(tree.locator(".node.solution > title").all_text_contents()) == sorted(run["path"])
    assert accounted_for(tree) == run["generated"]

    tree.get_by_role("slider").fill("20000")
    expect(tree.locator(".node.current > title")).to_have_text(run["order"][19_999])
    expect(tree.locator(".node.current > .frame")).to_be_in_viewport()
    tree.get_by_role("button", name="Next").click()
    expect(tree.locator(".sentence")).to_contain_text(f"The other {run['visited'] - 20_000:,} steps")


def test_a_deep_branch_is_followed_without_drawing_all_of_it(tree_of):
    _page, tree = tree_of(COUNTER + "goal: k == 5000", "tree(dfs)")
    tree.get_by_role("slider").fill("4000")
    expect(tree.locator(".node.current > title")).to_contain_text("3999")
    assert (tree.locator(".node").count() < 30, accounted_for(tree)) == (True, 4001)


def test_a_stub_of_late_nodes_says_why_it_stays_shut(tree_of, monkeypatch):
    monkeypatch.setattr(limits, "STEPPED_VISITS", 1)
    _page, tree = tree_of(EIGHT + "strategies: [astar]", "tree(astar, depth=0)")
    tree.locator(".stub").click()
    tree.locator(".stub.shut").first.click()
    expect(tree.get_by_role("status")).to_contain_text("too late in the search")


def test_a_long_solution_opens_a_stretch_at_a_time(tree_of):
    _page, tree = tree_of(COUNTER + "goal: k == 400", "tree(dfs)")
    for opened in range(1, 4):
        tree.locator(".stub.solution").click()
        expect(tree.locator(".stub.open")).to_have_count(opened)
    assert tree.locator(".node.solution").count() == 401


def test_there_is_always_something_to_predict(tree_of):
    block = EIGHT + "strategies: [astar]"
    _page, tree = tree_of(block, "tree(astar)")
    order = solve(block)["runs"]["astar"]["order"]
    tree.get_by_role("slider").fill("100")
    tree.get_by_role("button", name="Predict").click()
    for visit in range(101, 105):
        expect(tree.locator(".chips button")).to_have_count(7)
        tree.locator(".node.pending", has=tree.page.locator(f"title:text-is('{order[visit - 1]}')")).dispatch_event(
            "click"
        )
        expect(tree.locator(".sentence")).to_contain_text(f"Right. Visit {visit} ")
