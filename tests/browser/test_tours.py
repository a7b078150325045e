"""A tour is played by hand, and its tree is stepped."""

from itertools import pairwise

from playwright.sync_api import expect

from helpers import fenced, results

CROSS = 'kind: maze\nsteps: knight\ntour: closed\nboard: "#S.# / .... / .... / #..#"\n'


def go(reader, *legs, columns=4):
    cell = reader.board.bounding_box()["width"] / (columns + 0.15)
    reader.drag(reader.pieces[0].at(0.4, 0.6), *((across * cell, down * cell) for down, across in legs))


def test_a_knight_is_dragged_round_and_told_what_it_may_not_do(play):
    reader, cells = play(CROSS), [state[:2] for state in results(CROSS).best.route.states]
    jumps = [(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(cells)]
    reasons = ["the start must wait until every other cell is entered", "that cell has been entered already"]
    for (down, across), reason in zip(jumps, reasons, strict=False):
        go(reader, (down, across))
        go(reader, (-down, -across))
        reader.expect_said(reason)
    for jump in jumps[2:]:
        go(reader, jump)
    reader.expect_said("Solved in 12 steps")
    expect(reader.board.locator(".tour-line")).to_have_count(12)
    reader.button("Undo").click()
    expect(reader.board.locator(".tour-line")).to_have_count(11)
    go(reader, jumps[-1])
    reader.expect_said("Solved in 12 steps")


def test_one_drag_draws_a_whole_tour(play):
    reader = play("kind: maze\ntour: closed\nboard: S.. / ...", touch=True)
    go(reader, (0, 2), (1, 0), (0, -2), (-1, 0), columns=3)
    reader.expect_state("7 2 3 / 6 5 4")


def test_a_kings_crooked_drag_enters_only_the_cell_where_it_ends(play):
    reader = play("kind: maze\nsteps: king\ntour: open\nboard: S.. / ...")
    go(reader, (0.2, 1), (0.8, 0), columns=3)
    reader.expect_state("1 . . / . 2 .")


def test_the_browser_draws_a_tour_as_the_build_does(site, open_page):
    site.html(fenced(CROSS + "strategies: [heuristic]") + "{{ tree(heuristic, nodes=3) }}")
    page = open_page(site.output / "page.html")
    built = set(page.locator("defs .tour-thread").evaluate_all("(all) => all.map((each) => each.getAttribute('d'))"))
    page.locator("figure.tree input[type=range]").fill("12")
    expect(page.locator("figure.tree .sentence")).to_contain_text("Visit 12")
    assert page.locator("figure.tree .current .tour-thread").get_attribute("d") in built
