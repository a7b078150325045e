import re

import pytest
from playwright.sync_api import expect

from helpers import JIGSAW, fenced, solve


def tree_of(open_page, samples, name="jigsaw", run="heuristic", **options):
    page = open_page(samples.output / f"{name}.html", **options)
    return page, page.locator(f"figure.tree[data-run={run}]")


def test_the_steps_follow_the_run(open_page, samples):
    page, tree = tree_of(open_page, samples)
    tree.get_by_role("button", name="From the start").click()
    expect(tree.locator(".node:visible")).to_have_count(1)
    for state in solve(JIGSAW)["runs"]["heuristic"]["order"]:
        expect(tree.locator(".frontier .chip").first).to_contain_text(state)
        tree.get_by_role("button", name="Next").click()
        expect(tree.locator(".node.current title")).to_have_text(state)
        expect(page.locator(".state-graph .marked title")).to_have_text(state)
        expect(tree.locator(".sentence")).to_contain_text(f"takes {state},")
    expect(tree.locator(".future")).to_have_count(0)


def test_keys_move_the_trace_and_the_map_too(open_page, samples):
    page, tree = tree_of(open_page, samples, "graph", "astar")
    tree.locator(".branches").focus()
    for key in ("Right", "Right", "Right", "Right", "Left"):
        page.keyboard.press(f"Arrow{key}")
    expect(page.locator("[data-trace=astar] tr.current td").first).to_have_text("A (1+4=5)")
    expect(tree.locator(".map .here")).to_contain_text("A")
    expect(page.locator(".map .here, .map .marked")).to_have_count(1)


def test_the_address_follows_the_step(open_page, samples):
    page, tree = tree_of(open_page, samples)
    tree.get_by_role("slider").fill("2")
    tree.get_by_role("button", name="Next").click()
    page.reload()
    expect(tree.locator(".sentence")).to_contain_text("Visit 3 takes")
    expect(tree.locator(".node.current")).to_be_in_viewport()


def test_the_slider_has_a_position_for_every_visit(open_page, samples):
    page = open_page(samples.output / "jigsaw.html")
    for name, run in solve(JIGSAW)["runs"].items():
        assert int(page.locator(f"figure.tree[data-run={name}] input").get_attribute("max")) >= run["visited"]


def test_predicting(open_page, samples):
    _page, tree = tree_of(open_page, samples, run="iterative")
    tree.get_by_role("button", name="Predict").click()
    tree.locator(".node.pending .frame").click(force=True)
    tree.get_by_role("button", name="4 3 2 1").click()
    expect(tree.locator(".sentence")).to_have_text(re.compile("^Not 4 3 2 1. An earlier child"))
    tree.get_by_role("button", name="2 4 3 1").press("Enter")
    expect(tree.locator(".sentence")).to_have_text(re.compile("^Right. Visit 2 takes 2 4 3 1"))


def test_boards_to_choose_from_say_where_they_came_from_and_a_wrong_one_is_marked(open_page, site):
    site.html(fenced("kind: tiles\nstart: 413/726/58_\nstrategies: [bfs]") + "{{ tree(bfs) }}")
    page = open_page(site.output / "page.html")
    page.get_by_role("slider").fill("2")
    page.get_by_role("button", name="Predict").click()
    expect(page.locator(".chips button")).to_have_count(3)
    page.locator(".chips button", has_text="(#2, up)").click()
    expect(page.locator(".chips .wrong")).to_have_text(re.compile(r"\(#2, up\)$"))
    page.locator(".chips button", has_text="(#1, left)").click()
    expect(page.locator(".tree .sentence")).to_contain_text("Right. Visit 3")
    expect(page.locator(".chips .wrong")).to_have_count(0)


def test_a_tall_map_has_a_column_to_itself(open_page, site):
    roads = ", ".join(f"T{n} -- T{n + 1}: 5" for n in range(8))
    places = ", ".join(f"T{n}: [0, {n}]" for n in range(9))
    block = f"kind: graph\nedges: {{{roads}}}\npositions: {{{places}}}\nstart: T0\ngoal: T8\nstrategies: [ucs]"
    site.html(fenced(block) + "{{ tree(ucs) }}")
    page = open_page(site.output / "page.html")
    page.get_by_role("slider").fill("3")
    expect(page.locator(".tree .map .here")).to_contain_text("T2")
    frame, drawing = (page.locator(each).bounding_box() for each in (".tree .map", ".tree .map > svg"))
    assert 400 < drawing["height"] <= frame["height"]


def test_a_town_can_be_chosen_on_the_map(open_page, samples):
    _page, tree = tree_of(open_page, samples, "graph", "astar")
    tree.get_by_role("button", name="Predict").click()
    for town, words in [("G", "has not reached"), ("S", "Right. Visit 1"), ("S", "Not S. It is not waiting")]:
        expect(tree.locator(".chips button").first).to_be_visible()
        tree.locator(".map .spot", has_text=town).click()
        expect(tree.locator(".sentence")).to_contain_text(words)


def test_a_recursive_run_shows_its_line_and_its_stack(open_page, samples):
    _page, tree = tree_of(open_page, samples, "dead_end", "recursive")
    following = tree.get_by_role("button", name="Next")
    following.click()
    for stack, line in [("S", "go deeper"), ("SA", "go deeper"), ("SAB", "for child"), ("SG", "return node")]:
        following.click()
        expect(tree.locator("span.call")).to_have_text(list(stack))
        expect(tree.locator(".on-stack")).to_have_count(len(stack))
        expect(tree.locator(".line[aria-current]")).to_contain_text(line)
    expect(tree.locator("del.call")).to_have_text(["A", "B"])
    expect(tree.locator(".sentence")).to_contain_text("The search backs up 2 calls, to S")
    branches, listing = (tree.locator(part).bounding_box() for part in (".branches", ".listing"))
    assert listing["x"] >= branches["x"] + branches["width"]


@pytest.mark.parametrize("width", [1100, 360])
@pytest.mark.parametrize("height_of_controls", [20, 600])
def test_next_stays_under_the_pointer(open_page, samples, width, height_of_controls):
    page, tree = tree_of(open_page, samples, "graph", "astar", width=width)
    tree.evaluate("(figure, y) => scrollBy(0, figure.getBoundingClientRect().top - y)", height_of_controls)
    box = tree.get_by_role("button", name="Next").bounding_box()
    for position in range(4):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        expect(tree.get_by_role("slider")).to_have_value(str(position))
        expect(tree.locator(".line[aria-current]")).to_have_count(1)
    expect(tree.locator(".sentence")).to_be_in_viewport()


@pytest.mark.parametrize("width", [1100, 360])
def test_full_screen_gives_the_tree_more_room_and_back_leaves_it(open_page, samples, width):
    page, tree = tree_of(open_page, samples, "graph", "astar", width=width)
    tree.get_by_role("slider").fill("2")
    expect(tree.locator(".node.current")).to_have_count(1)
    before = tree.locator(".branches").bounding_box()
    tree.get_by_role("button", name="Full screen").click()
    after = tree.locator(".branches").bounding_box()
    assert after["width"] * after["height"] > before["width"] * before["height"]
    expect(tree.locator(".node.current > .frame")).to_be_in_viewport()
    tree.get_by_role("button", name="Next").click()
    page.go_back()
    expect(page.locator(".full")).to_have_count(0)
    expect(page).to_have_url(re.compile("graph.html#p1-astar-step-3$"))
    expect(tree.get_by_role("slider")).to_have_value("3")


def test_the_first_drag_of_the_slider_follows_the_pointer(open_page, samples):
    page, tree = tree_of(open_page, samples, run="iterative")
    tree.evaluate("(figure) => figure.scrollIntoView()")
    box = tree.get_by_role("slider").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] - 40, box["y"] + box["height"] / 2, steps=12)
    expect(tree.get_by_role("slider")).to_have_value("0")


def test_a_stepped_tree_prints(open_page, samples):
    page, tree = tree_of(open_page, samples)
    tree.get_by_role("slider").fill("3")
    expect(tree.locator(".node.current")).to_have_count(1)
    page.emulate_media(media="print")
    assert (
        tree.locator(".panel").bounding_box()["height"] >= tree.locator(".branches > svg").bounding_box()["height"] > 99
    )


def test_a_prediction_is_not_given_away_and_its_choices_keep_still(open_page, samples):
    _page, tree = tree_of(open_page, samples, run="exhaustive", width=360)
    tree.get_by_role("slider").fill("2")
    expect(tree.locator(".sentence")).to_contain_text("It ties with")
    tree.get_by_role("button", name="Predict").click()
    expect(tree.locator(".sentence")).not_to_contain_text("It ties with")
    wrong = tree.locator(".chips button").first
    wrong.scroll_into_view_if_needed()
    place = wrong.bounding_box()
    wrong.click()
    expect(tree.locator(".sentence")).to_contain_text("Not ")
    assert wrong.bounding_box() == place


def test_a_fitted_tree_stays_fitted_and_a_clicker_steps_it_in_full_screen(open_page, site):
    site.html(fenced("kind: hanoi\ndiscs: 5\nstrategies: [bfs]") + "{{ tree(bfs) }}")
    page = open_page(site.output / "page.html")
    for name in ("Full screen", "From the start", "Fit"):
        page.get_by_role("button", name=name).click()
    page.locator(".tree .sentence").click()
    for _press in range(30):
        page.keyboard.press("PageDown")
    expect(page.locator(".tree .sentence")).to_contain_text("Visit 30 ")
    assert page.locator(".branches").evaluate("(frame) => frame.scrollWidth - frame.clientWidth") == 0


def test_on_a_phone_the_line_and_the_queue_share_the_screen_with_the_tree(open_page, samples):
    _page, tree = tree_of(open_page, samples, run="iterative", width=360)
    tree.evaluate("(figure) => figure.scrollIntoView()")
    for _press in range(3):
        tree.get_by_role("button", name="Next").click()
    for part in (".node.current", ".line[aria-current]", ".sentence", ".frontier"):
        expect(tree.locator(part)).to_be_in_viewport()
    expect(tree.locator(".stack")).to_be_hidden()


def test_a_wide_tree_opens_on_its_root_and_can_be_panned_zoomed_and_fitted(open_page, site):
    site.html(fenced(JIGSAW + "strategies: {bfs: {repeats: allow}}") + "{{ tree(bfs, nodes=600) }}")
    page = open_page(site.output / "page.html", width=400)
    frame, drawing = page.locator(".branches"), page.locator(".branches > svg")
    page.locator("figure.tree").evaluate("figure => figure.scrollIntoView()")
    expect(page.locator(".node.start")).to_be_in_viewport()
    width, left, box = (
        drawing.bounding_box()["width"],
        frame.evaluate("(frame) => frame.scrollLeft"),
        frame.bounding_box(),
    )
    page.mouse.move(200, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(120, box["y"] + 20)
    page.mouse.up()
    assert frame.evaluate("(frame) => frame.scrollLeft") == left + 80
    page.get_by_role("button", name="Zoom in").click()
    assert drawing.bounding_box()["width"] > width
    page.get_by_role("button", name="Full screen").click()
    assert page.locator(".tree .panel").bounding_box() == {"x": 0, "y": 0, "width": 400, "height": 800}
    page.get_by_role("button", name="Fit").click()
    assert drawing.bounding_box()["width"] <= 400
    page.keyboard.press("Escape")
    expect(page.locator(".full")).to_have_count(0)
