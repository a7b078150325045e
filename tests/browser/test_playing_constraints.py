"""Constraint puzzles are filled in with a mouse, a finger and the keyboard, at places read from the drawn board."""

import re

import pytest
from playwright.sync_api import expect
from pointers import LABELS, Box, Reader

from helpers import example_of, fenced

SUDOKU = "kind: sudoku\nboard: 1.../..3./.4../...2"
QUEENS = "kind: queens\nsize: 4"
TABLE = example_of("constraints")
RANGES = "kind: constraints\nvariables: {'x, y': 1..100}\nmust: {sum: x + y == 112, thrice: x == 3 * y}"
by_hand = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


def labels(reader, text):
    """Those of the opening picture, from the top."""
    return sorted((Box(*box) for box in reader.board.evaluate(LABELS) if box[-1] == text), key=lambda box: box.y)


def cell(reader, row, column, side=4):
    return Box(**reader.board.bounding_box()).at((column - 0.35) / side, (row - 0.6) / side)


def square(reader, row, column):
    return labels(reader, str(column))[0].at()[0] + 9, labels(reader, f"Q{row}")[0].at()[1] - 9


def value_in_row(reader, name, value):
    row = labels(reader, name)[-1]
    return min(labels(reader, value), key=lambda box: abs(box.y - row.y)).at()


def press(reader, *names):
    for name in names:
        reader.tap(Box(**reader.button(name).bounding_box()).at())
        reader.page.wait_for_function("() => new Promise(requestAnimationFrame)")


def write(reader, point, key):
    reader.tap(point)
    reader.page.wait_for_function("() => new Promise(requestAnimationFrame)")
    press(reader, key)


def expect_won(reader, others):
    reader.expect_said(f"Solved! Every rule is met. {others}".strip())
    expect(reader.figure).to_have_class(re.compile("won"))


@by_hand
def test_a_sudoku_is_finished(play, touch):
    reader = play(SUDOKU, touch)
    write(reader, cell(reader, 1, 1), "2")
    reader.expect_said("This 1 is given, and cannot be changed.")
    for row, digits in enumerate([".324", "42.1", "2.13", "314."], 1):
        for column, digit in enumerate(digits, 1):
            if digit != ".":
                write(reader, cell(reader, row, column), digit)
    reader.expect_state("1324 / 4231 / 2413 / 3142")
    expect_won(reader, "It is the only solution.")


@by_hand
def test_queens_are_put_moved_dragged_and_taken_off(play, touch):
    reader = play(QUEENS, touch)
    reader.tap(square(reader, 1, 1), square(reader, 1, 2), square(reader, 2, 1), square(reader, 3, 3))
    reader.expect_state("2 1 3 .")
    reader.tap(square(reader, 3, 3))
    reader.expect_state("2 1 . .")
    start, end = square(reader, 2, 1), square(reader, 2, 4)
    reader.drag(start, (end[0] - start[0] + 25, 12))
    reader.expect_state("2 4 . .")
    reader.tap(square(reader, 3, 1), square(reader, 4, 3))
    expect_won(reader, "There is 1 other solution.")


@by_hand
def test_a_map_is_finished(play, touch):
    reader = play(example_of("colouring"), touch)
    for region, colour in {"North": "red", "South": "red", "East": "green", "West": "blue", "Centre": "blue"}.items():
        write(reader, labels(reader, region)[0].at(0.1, 0.9), colour)
    expect_won(reader, "There are 11 other solutions.")


@by_hand
def test_a_sum_is_finished_by_its_letters_and_by_its_rows(play, touch):
    reader = play(example_of("cryptarithm"), touch)
    write(reader, labels(reader, "O")[1].at(), "1")
    write(reader, labels(reader, "G")[0].at(), "8")
    reader.tap(value_in_row(reader, "T", "2"), value_in_row(reader, "U", "0"))
    reader.expect_state("21 + 81 = 102")
    expect_won(reader, "It is the only solution.")


@by_hand
def test_a_table_is_finished_and_its_broken_rule_is_marked(play, touch):
    reader = play(TABLE, touch)
    reader.tap(value_in_row(reader, "Ann", "red"))
    reader.expect_said("Ann = red is not allowed")
    expect(reader.figure.locator(".clues .broken")).to_have_text(["Ann is not in red"])
    reader.tap(value_in_row(reader, "Ann", "red"))
    reader.expect_state("nothing chosen")
    expect(reader.figure.locator(".broken, .alarm")).to_have_count(0)
    reader.tap(*(value_in_row(reader, *choice) for choice in [("Ann", "green"), ("Bo", "red"), ("Cy", "blue")]))
    expect_won(reader, "")


def test_one_of_many_values_is_picked_from_a_list_or_typed(play):
    reader = play(RANGES)
    first, second = labels(reader, "1 … 100")
    reader.tap(first.at())
    reader.figure.get_by_role("combobox").select_option("84")
    reader.tap(second.at())
    reader.page.keyboard.type("28")
    expect_won(reader, "It is the only solution.")
    press(reader, "Undo")
    reader.expect_state("x = 84")


def test_the_keyboard_alone_fills_and_erases(play):
    reader = play(SUDOKU)
    reader.board.focus()
    for key in ["3", "ArrowRight", "Enter", "Enter", "ArrowRight", "1", "Backspace", "ArrowDown", "ArrowLeft", "4"]:
        reader.page.keyboard.press(key)
    reader.expect_said("This 3 is given")
    reader.expect_state("132. / ..3. / .4.. / ...2")
    for key in ["ArrowLeft", "9"]:
        reader.page.keyboard.press(key)
    reader.expect_said("r2c2 cannot be “9”")


def test_a_clash_marks_the_given_too_and_a_full_board_is_no_win(play):
    reader = play(SUDOKU)
    write(reader, cell(reader, 1, 3), "1")
    reader.expect_said("r1c3 = 1 is not allowed: already in row 1.")
    marked, places = sorted(reader.boxes(".clash")), [cell(reader, 1, 1), cell(reader, 1, 3)]
    assert [box.x < x < box.x + box.width for box, (x, _y) in zip(marked, places, strict=True)] == [True, True]
    reader = play(QUEENS)
    reader.tap(*(square(reader, row, column) for row, column in enumerate([1, 1, 4, 2], 1)))
    reader.expect_said("Last move: Q4 = 2. Q2 = 1 is still not allowed: same column.")
    expect(reader.figure).not_to_have_class(re.compile("won"))


def test_pencil_marks_are_the_values_that_break_nothing(play):
    reader = play(SUDOKU)
    press(reader, "Pencil marks")
    marks = reader.board.locator(".sprites > g").first.locator("text")
    expect(marks).to_have_text(["2", "3"])
    write(reader, cell(reader, 1, 3), "2")
    expect(marks).to_have_text(["3"])
    press(reader, "Pencil marks")
    expect(marks).to_have_count(0)


def test_hints_lead_out_of_a_dead_end_to_a_win(play):
    reader = play(QUEENS)
    reader.tap(square(reader, 1, 1), square(reader, 2, 4))
    press(reader, "Hint")
    reader.expect_said("There is no solution from here. Take back Q1 = 1.")
    press(reader, "Take it back", *["Hint", "Put it in"] * 3)
    reader.expect_state("2 4 1 3")


def test_no_dead_end_is_claimed_unless_the_page_holds_every_solution(play):
    reader = play("kind: constraints\nvariables: {'a, b, c, d': 1..9}\ndifferent: [a, b, c, d]")
    reader.tap(value_in_row(reader, "a", "9"), value_in_row(reader, "b", "8"))
    press(reader, "Hint")
    reader.expect_said("These choices may work")
    reader.tap(value_in_row(reader, "c", "7"), value_in_row(reader, "d", "6"))
    expect_won(reader, "There are 3,023 other solutions.")


def test_a_hint_says_that_there_is_no_solution(play):
    reader = play("kind: queens\nsize: 3")
    press(reader, "Hint")
    reader.expect_said("this puzzle has no solution")


def test_students_get_no_hint_and_no_count(play, site):
    reader = play(QUEENS, questions=True)
    expect(reader.button("Hint")).to_have_count(0)
    reader.tap(*(square(reader, row, column) for row, column in enumerate([2, 4, 1, 3], 1)))
    expect(reader.sentence).to_have_text("Solved! Every rule is met.")
    (data,) = (path.read_text() for path in site.output.rglob("*play.js") if "receive(" in path.read_text())
    assert '"hints":null' in data
    assert "solution" not in data


def test_the_game_survives_a_reload_and_a_reset_can_be_undone(play):
    reader = play(QUEENS)
    reader.tap(square(reader, 1, 2), square(reader, 2, 3), square(reader, 2, 3), square(reader, 3, 1))
    reader.expect_state("2 . 1 .")
    press(reader, "Pencil marks")
    reader.page.reload()
    reader.expect_state("2 . 1 .")
    expect(reader.button("Pencil marks")).to_have_attribute("aria-pressed", "true")
    press(reader, "Reset")
    reader.expect_state(". . . .")
    press(reader, "Undo", "Undo", "Undo")
    reader.expect_state("2 3 . .")


@pytest.mark.parametrize("rest", ["1-4", "9-0", "x", "-1", ""])
def test_an_address_that_does_not_fit_keeps_its_first_moves(play, rest):
    reader = play(QUEENS)
    reader.page.goto(f"{reader.page.url}?{reader.figure.get_attribute('id')}=0-1.{rest}.2-0")
    reader.expect_said("does not fit the puzzle")
    reader.expect_state("2 . . .")


def test_scrolling_makes_no_move_and_no_control_moves(play):
    reader = play(QUEENS, touch=True)
    places = "(buttons) => buttons.map((button) => [button.offsetLeft, button.offsetTop, button.offsetWidth])"
    buttons = reader.figure.locator("[data-do]")
    before = buttons.evaluate_all(places)
    reader.tap(square(reader, 3, 2), square(reader, 4, 2))
    press(reader, "Pencil marks", "Hint")
    reader.expect_said("Take back")
    assert buttons.evaluate_all(places) == before
    top = reader.page.evaluate("scrollY")
    reader.drag(square(reader, 4, 2), (0, -80))
    reader.page.wait_for_function(f"scrollY > {top}")
    reader.drag(square(reader, 2, 1), (0, -40))
    assert reader.state == ". . 2 2"


def test_a_reason_is_in_view_at_the_top_of_a_tall_board(play):
    reader = play(
        "kind: constraints\nvariables:\n  house_number[24]: 1..9\nmust: {even: 'house_number[0] % 2 == 0'}", True
    )
    reader.page.set_viewport_size({"width": 360, "height": 560})
    before = reader.button("Undo").bounding_box()
    reader.tap(value_in_row(reader, "house_number[0]", "3"))
    reader.expect_said("is not allowed")
    press(reader, "Hint")
    expect(reader.button("Take it back")).to_be_in_viewport(ratio=1)
    expect(reader.sentence).to_be_in_viewport(ratio=1)
    assert reader.button("Undo").bounding_box() == before
    assert reader.figure.bounding_box()["height"] > reader.page.viewport_size["height"]
    for _row in range(11):
        reader.page.keyboard.press("ArrowDown")
    reader.expect_said("house_number[11]")
    (cursor,) = reader.boxes(".mark.chosen")
    assert 0 < cursor.y < reader.button("Undo").bounding_box()["y"] - cursor.height


def test_a_failed_load_is_tried_again(browser, site):
    site.html(fenced(f"{QUEENS}\nexplain: false"))
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/choice_game.js", lambda route: route.abort())
        page.goto((site.output / "page.html").as_uri())
        reader = Reader(page)
        reader.tap(square(reader, 1, 2))
        reader.expect_said("could not be loaded")
        page.unroute("**/choice_game.js")
        reader.tap(square(reader, 1, 3))
        reader.expect_state("3 . . .")


def test_a_game_prints_as_the_empty_board(play):
    reader = play(TABLE)
    reader.page.emulate_media(media="print")
    clean = reader.figure.screenshot()
    reader.page.emulate_media(media="screen")
    reader.tap(value_in_row(reader, "Ann", "red"))
    reader.expect_state("Ann = red")
    reader.page.emulate_media(media="print")
    assert reader.figure.screenshot() == clean


def test_a_tree_and_the_player_work_side_by_side(play):
    reader = play(f"{QUEENS}\nstrategies: [recursive]", text="{{ tree(recursive) }}")
    tree = reader.page.locator("figure.tree")
    reader.tap(square(reader, 1, 2))
    reader.expect_state("2 . . .")
    tree.get_by_role("slider").fill("2")
    expect(tree.locator(".node.current > .visit")).to_have_text("#2")
    reader.board.scroll_into_view_if_needed()
    reader.tap(square(reader, 2, 4))
    reader.expect_state("2 4 . .")
