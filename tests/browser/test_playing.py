"""The built-in puzzles, played as a new reader would: too far, the wrong way, and while scrolling."""

import re

import pytest
from playwright.sync_api import expect
from pointers import Box, Reader

from generator import kinds
from helpers import JUGS, results

HANOI = "kind: hanoi\ndiscs: 3"
EIGHT = "kind: tiles\nstart: 413/726/58_"
CARS = "kind: rush_hour\nboard: ....../....B./AA..B./....../..CCC./......"
MAZE = "kind: maze\nboard: S..../.#9#./....G"
SOKOBAN = 'kind: sokoban\nboard: ["######", "#    #", "#@$ .#", "#    #", "######"]'
PANCAKES = "kind: pancakes\nstart: 31542"
RIVER = f"kind: river\n{kinds.kind_named('river').example}"


def cell_of(reader, columns):
    return reader.board.bounding_box()["width"] / (columns + 0.3)


def disc(reader, size):
    return sorted(reader.pieces, key=lambda piece: piece.width)[size - 1]


def test_the_opening_picture_is_the_player_and_is_drawn_once(play):
    reader = play(HANOI, text="{{ play() }}")
    expect(reader.page.locator("figure")).to_have_count(1)
    expect(reader.page.get_by_role("button", name="Play")).to_have_count(0)
    board, goal = (reader.figure.locator(part).bounding_box() for part in (".playable", ".aim svg"))
    assert goal["x"] > board["x"] + board["width"]
    assert reader.state == "A A A"


def test_nothing_loads_until_a_reader_comes_near_and_a_failed_load_is_tried_again(play):
    reader = play(HANOI)
    expect(reader.page.locator("script[src$='p1-play.js']")).to_have_count(0)
    reader.page.evaluate("""() => {
        const { load } = puzzlepress;
        puzzlepress.load = (...given) => (window.isOnline ? load(...given) : Promise.reject(new Event("error")));
    }""")
    across = reader.label("A").way_to(reader.label("C"))
    reader.drag(disc(reader, 1).at(), across)
    reader.expect_said("could not be loaded")
    reader.page.evaluate("window.isOnline = true")
    reader.drag(disc(reader, 1).at(), across)
    reader.expect_state("C A A")


def test_a_piece_follows_the_pointer_and_the_move_waits_for_the_end(play):
    reader = play(HANOI)
    before, (across, _down) = disc(reader, 1), reader.label("A").way_to(reader.label("B"))
    reader.press(before.at(0.2, 0.5))
    reader.move((across, -20))
    expect(reader.board.locator(".mark.offered")).to_have_count(2)
    assert before.way_to(disc(reader, 1)) == pytest.approx((across, -20), abs=1)
    assert reader.state == "A A A"
    reader.move((across, 0))
    reader.release()
    reader.expect_state("C A A")


def test_a_refused_disc_is_told_why_and_spoils_nothing(play):
    reader = play(HANOI)
    across = reader.label("A").way_to(reader.label("B"))
    reader.drag(disc(reader, 3).at(), across)
    reader.expect_said("only the top disc")
    reader.drag(disc(reader, 1).at(), across)
    reader.expect_state("B A A")
    reader.drag(disc(reader, 2).at(), across)
    reader.expect_said("Not allowed: a disc never lies on a smaller one.")
    reader.tap(reader.label("A").at(), reader.label("B").at())
    reader.expect_said("a disc never lies on a smaller one")
    reader.tap(reader.label("A").at(), reader.label("C").at())
    reader.expect_state("B C A")


def test_a_pour_into_a_full_jug(play):
    reader = play("kind: jugs\ncapacities: [8, 5, 3]\nstart: [5, 0, 3]\ngoal: 4")
    large, _middle, small = sorted(reader.pieces, key=lambda jug: jug.x)
    reader.drag(large.at(), large.way_to(small))
    reader.expect_said("the other jug is already full")
    assert reader.state == "5 0 3"


@pytest.mark.parametrize("along", [0.1, 0.5, 0.9])
def test_a_car_goes_as_far_as_it_can_and_then_out_of_the_exit(play, along):
    reader = play(CARS)
    cell = reader.piece("C").width - reader.piece("A").width
    reader.drag(reader.piece("A").at(along), (5 * cell, 9))
    reader.expect_state("...... / ....B. / ..AAB. / ...... / ..CCC. / ......")
    reader.drag(reader.piece("A").at(along), (cell, 0))
    reader.expect_said("car B is in the way")
    reader.drag(reader.piece("A").at(along), (0, cell))
    reader.expect_said("along its own lane")
    reader.drag(reader.piece("B").at(0.5, along), (0, -1.3 * cell))
    reader.drag(reader.piece("A").at(along), (5 * cell, 0))
    reader.expect_said("Solved in 3 moves. The shortest solution takes 2 moves.")


def test_a_tall_block_by_its_far_half_and_round_a_corner(play):
    reader = play("kind: blocks\nmetric: piece\nboard: A../A../...\ngoal: .../..A/..A")
    block = reader.piece("A")
    reader.drag(block.at(0.5, 0.9), (block.height, 0), (0, block.height / 2))
    reader.expect_said("Solved in 1 move.")


def test_a_tile_never_goes_away_from_the_blank(play):
    reader = play(EIGHT)
    tile = reader.piece("8")
    for name in "84":
        reader.drag(reader.piece(name).at(), (-tile.width, 0))
        reader.expect_said("can only slide into the blank")
    assert reader.state == "4 1 3 / 7 2 6 / 5 8 _"


def test_a_walker_follows_the_hand_along_a_corridor_and_back(play):
    reader = play(MAZE)
    cell = cell_of(reader, 5)
    reader.drag(reader.pieces[0].at(), (3 * cell, 0), (-2 * cell, 0))
    reader.expect_state("1,2")
    expect(reader.figure.locator(".tally")).to_have_text("1 step at a cost of 1")
    reader.drag(reader.pieces[0].at(), (0, cell))
    reader.expect_said("a wall is in the way")
    reader.drag(reader.pieces[0].at(), (cell, 0), (0, 2 * cell), (2 * cell, 0))
    reader.expect_said("Solved in 6 steps at a cost of 14. The cheapest solution costs 6.")


def test_a_tap_does_not_find_the_way_for_the_reader(play):
    reader = play(MAZE)
    x, y = reader.pieces[0].at()
    reader.tap((x + 4 * cell_of(reader, 5), y + 2 * cell_of(reader, 5)))
    reader.expect_said("straight line")
    assert reader.state == "1,1"


def test_a_keeper_pushes_only_what_the_pointer_is_straight_ahead_of(play):
    reader = play(SOKOBAN)
    cell, (keeper,) = cell_of(reader, 6), reader.boxes("[data-piece='0']")
    reader.drag(keeper.at(), (cell, 0), (cell, -cell), (-2 * cell, cell))
    expect(reader.figure.locator(".tally")).to_have_text("0 steps")
    reader.drag(keeper.at(), (2 * cell, -cell))
    reader.expect_state("@ 2,4 $ 3,3")
    expect(reader.figure.locator(".moves button")).to_have_text(["up", "down", "left", "right"])


def test_a_shaky_click_and_a_short_flick_move_a_tile(play):
    reader = play(EIGHT)
    reader.drag(reader.piece("8").at(), (-5, 6))
    reader.expect_state("4 1 3 / 7 2 6 / 5 _ 8")
    reader.drag(reader.piece("2").at(), (0, 0.4 * reader.piece("2").height))
    reader.expect_state("4 1 3 / 7 _ 6 / 5 2 8")


def test_a_hand_may_drift_where_cells_are_tiny(play):
    rows = ["S" + "." * 79, *["." * 80] * 8, "." * 79 + "G"]
    reader = play(f"kind: maze\nboard: {'/'.join(rows)}", touch=True)
    reader.drag(reader.pieces[0].at(), (100, 6))
    expect(reader.figure).to_have_attribute("data-state", re.compile(r"^1,2\d$"))


def test_a_puzzle_that_starts_solved_says_so(play):
    reader = play("kind: swap\nstart: 123")
    reader.expect_said("solved as it stands")
    expect(reader.figure.get_by_role("button")).to_have_text(["Undo", "Reset"])


def test_a_dead_end_says_how_far_to_undo(play):
    reader = play(SOKOBAN)
    reader.board.focus()
    for key in ("Down", "Right", "Up", "Right"):
        reader.page.keyboard.press(f"Arrow{key}")
    reader.expect_said("This is a dead end: no goal can be reached from here. Undo 2 moves.")
    reader.button("Take me back").click()
    reader.expect_state("@ 4,3 $ 3,3")


def test_the_goat_without_the_farmer(play):
    reader = play(RIVER)
    over = (reader.board.bounding_box()["width"] * 0.8, 0)
    reader.drag(reader.piece("goose").at(), over)
    reader.expect_said("only these can row: farmer")
    reader.drag(reader.piece("farmer").at(), over)
    reader.expect_said("the fox eats the goose")
    reader.tap(*(reader.piece(name).at() for name in ("farmer", "goose", "fox")))
    reader.expect_said("at most 2 can cross")
    boat = next(piece for piece in reader.pieces if not piece.text)
    reader.drag(boat.at(0.5, 0.7), (over[0] / 3, 0))
    reader.expect_state("fox beans | * farmer goose")
    reader.tap(reader.piece("farmer").at())
    reader.drag(reader.piece("farmer").at(), (-over[0] / 6, 0))
    reader.expect_state("farmer fox beans * | goose")
    reader.button("Undo").click()
    reader.tap(reader.piece("fox").at())
    reader.expect_said("the boat is at the other bank")


def test_a_node_that_no_edge_leads_to(play):
    reader = play("kind: graph\nedges: {S -> A: 1, A -> G: 1}\nstart: S\ngoal: G")
    reader.tap(next(town for town in reader.boxes(".spot") if town.text == "G").at())
    reader.expect_said("no edge leads there")


@pytest.mark.parametrize(
    ("block", "across", "down"),
    [(EIGHT, 0.2, 0.5), (MAZE, 0.5, 0.8), (HANOI, 0.8, 0.5), (CARS, 0.2, 0.42), (PANCAKES, 0.5, 0.7)],
)
def test_a_finger_scrolls_from_the_board_and_makes_no_move(play, block, across, down):
    reader = play(block, touch=True)
    reader.board.locator(".sprites > g:empty").wait_for(state="attached")  # the rules have come
    before, top = reader.state, reader.page.evaluate("scrollY")
    reader.drag(Box(**reader.board.bounding_box()).at(across, down), (0, -40), (0, -40))
    reader.page.wait_for_function(f"scrollY > {top} + 20")
    assert reader.state == before


def test_a_right_click_and_a_solved_board_make_no_move(play):
    reader = play("kind: tiles\nstart: 12/_3")
    reader.button("Hint").click()
    reader.page.mouse.click(*reader.piece("3").at(), button="right")
    assert reader.state == "1 2 / _ 3"
    reader.tap(reader.piece("3").at())
    reader.expect_said("Solved")
    reader.tap(reader.piece("2").at())
    reader.page.keyboard.press("Enter")
    reader.page.keyboard.press("ArrowUp")
    reader.expect_said("Solved")
    assert reader.state == "1 2 / 3 _"


def test_arrows_after_a_click_never_scroll_the_page(play):
    reader = play(MAZE)
    top = reader.page.evaluate("scrollY")
    reader.tap(reader.pieces[0].at())
    for key in ("Right", "Down"):
        reader.page.keyboard.press(f"Arrow{key}")
    reader.expect_said("a wall is in the way")
    assert (reader.state, reader.page.evaluate("scrollY")) == ("1,2", top)


def test_the_keyboard_alone_carries_a_disc_and_drives_a_car(play):
    reader = play(HANOI)
    reader.board.focus()
    for key in ("Enter", "ArrowRight", "ArrowRight", "Enter"):
        reader.page.keyboard.press(key)
    reader.expect_state("C A A")
    reader = play(CARS)
    reader.board.focus()
    for key in ("Enter", "ArrowRight", "ArrowRight"):
        reader.page.keyboard.press(key)
    reader.expect_state("...... / ....B. / ..AAB. / ...... / ..CCC. / ......")
    expect(reader.figure.locator(".tally")).to_have_text("1 move")


GROWING = (
    "kind: rules\nstate: {k: 1}\nmoves: [{name: grow, do: k *= 99999999999999}]\ngoal: k == 0\nlimits: {states: 9}"
)


@pytest.mark.parametrize("block", [CARS, RIVER, GROWING])
def test_undo_stays_under_the_pointer(play, block):
    reader = play(block, width=360)
    start = reader.state
    for _move in range(4):
        before = reader.state
        reader.figure.locator(".moves button:not(.banned)").first.click()
        expect(reader.figure).not_to_have_attribute("data-state", before)
    place = reader.button("Undo").bounding_box()
    for _move in range(4):
        reader.tap(Box(**place).at())
        assert reader.button("Undo").bounding_box() == pytest.approx(place, abs=1)
    reader.expect_state(start)


def test_a_game_survives_reload_and_is_shared_by_its_address(play, open_page):
    reader = play(HANOI)
    for move in ("A → C", "A → B"):
        reader.button(move).click()
    reader.expect_state("C B A")
    reader.page.evaluate("location.hash = 'pp-main'")
    reader.page.reload()
    reader.expect_state("C B A")
    other = Reader(open_page(reader.page.url))
    other.expect_state("C B A")
    other.button("Undo").click()
    other.expect_state("C A A")
    other.button("Reset").click()
    other.page.wait_for_url(lambda address: "?" not in address)
    Reader(open_page(other.page.url.replace("#", "?p1-play=1.1.zz#"))).expect_said("does not fit")


def follow_hints(reader, most):
    for _move in range(most):
        if "won" in reader.figure.get_attribute("class"):
            return
        reader.button("Hint").press("Enter")
        reader.figure.locator("button.hinted").press("Enter")


def test_true_distances_cover_the_eight_puzzle(play):
    reader = play(EIGHT)
    for move in ("up", "up", "left"):
        reader.button(move).click()
    left = results("kind: tiles\nstart: 4_1/723/586").best.route.cost
    reader.expect_state("4 _ 1 / 7 2 3 / 5 8 6")
    reader.button("Hint").click()
    reader.expect_said(f"the best route takes {left} moves")
    follow_hints(reader, left)
    reader.expect_said(f"Solved in {left + 3} moves. The shortest solution takes 8 moves.")


def test_beyond_them_a_hint_leads_back_to_the_best_route(play):
    reader = play(
        "kind: tiles\nstart: 1 2 3 4/5 6 7 8/9 10 _ 11/13 14 15 12\nlimits: {states: 99}\nstrategies: [astar]"
    )
    for move in ("up", "up", "left"):
        reader.button(move).click()
    reader.button("Hint").click()
    reader.expect_said("Try “blank right”, which leads back")
    follow_hints(reader, 5)
    reader.expect_said("Solved in 8 moves. The shortest solution takes 2 moves.")


def test_a_route_that_is_not_proved_is_never_called_best(play):
    reader = play("kind: tiles\nstart: 123/456/_78\nlimits: {states: 2}\nstrategies: [greedy]")
    reader.button("Hint").click()
    reader.expect_said("a known route takes 2 moves")
    follow_hints(reader, 2)
    reader.expect_said("None of the searches did better.")


def test_the_best_route_is_played_through_when_asked(play):
    reader = play("kind: graph\nedges: {S -> A: 1, A -> G: 1, S -> G: 5}\nstart: S\ngoal: G")
    reader.button("→ G").click()
    reader.button("Watch the best").click()
    reader.expect_state("A")
    reader.expect_said("That route took 2 moves at a cost of 2.")


@pytest.mark.parametrize("block", [HANOI, JUGS, RIVER, EIGHT])
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_moves_animate_unless_motion_is_reduced(play, block, motion):
    reader = play(block, reduced_motion=motion)
    reader.button("Hint").click()
    moving = reader.figure.locator("button.hinted").evaluate(
        "button => (button.click(), document.getAnimations().length)"
    )
    assert bool(moving) == (motion != "reduce")


def test_students_play_without_hints_or_the_best(play, site):
    reader = play("kind: swap\nstart: 21", questions=True)
    expect(reader.button("Hint")).to_have_count(0)
    reader.button("1↔2").click()
    expect(reader.sentence).to_have_text("Solved in 1 swap.")
    assert '"hints":null' in (site.output / "page.files/p1-play.js").read_text("utf-8")


def test_reasons_are_in_the_pages_language(play):
    reader = play(MAZE, text="---\nlang: es\n---")
    reader.button("arriba").click()
    reader.expect_said("fuera del tablero")


def test_the_state_graph_follows_the_game(open_page, samples):
    reader = Reader(open_page(samples.output / "hanoi.html"))
    reader.button("A → C").click()
    expect(reader.page.locator(".state-graph .marked title")).to_have_text("C A A")


def test_the_tally_has_room_on_a_phone_in_spanish(play):
    reader = play("kind: graph\nedges: {S -> A: 1250, A -> G: 3}\nstart: S\ngoal: G", True, "---\nlang: es\n---")
    tally = reader.figure.locator(".tally")
    expect(tally).to_contain_text("movimientos con un coste")
    assert tally.evaluate("(tally) => tally.scrollHeight <= tally.clientHeight + 1")
    box = tally.bounding_box()
    assert box["x"] + box["width"] < 345
