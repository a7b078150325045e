"""Playing a `grid` and a `word_ladder`, rightly and wrongly."""

import pytest

FROGS = """kind: grid
board: F F _ T T
moves: {slide: [F _ -> _ F, _ T -> T _], hop: [F T _ -> _ T F, _ F T -> T F _]}
goal: reversed"""
PEGS = "kind: grid\nboard: o o _ / o o _ / _ o _\nmoves: {jump: o o _ -> _ _ o}\ndirections: all\ngoal: {o: 3}"
TRIPLES = (
    "kind: grid\nboard: H H T H\nmoves: {flip: [HHH <-> TTT, HHT <-> TTH, HTH <-> THT, THH <-> HTT]}\ngoal: {H: 2}"
)
LADDER = "kind: word_ladder\nstart: cold\ngoal: warm\nwords: bold cord card ward\nforbid: {too bold: word == 'bold'}"


def cell(reader, name):
    """From the labels beside the board."""
    if name.isdigit():
        return reader.label(name).at()[0], reader.pieces[0].at()[1]
    return reader.label(name[0]).at()[0], reader.label(name[1]).at()[1]


def drag(reader, start, end):
    (x, y), (to_x, to_y) = cell(reader, start), cell(reader, end)
    reader.drag((x, y), (to_x - x, to_y - y))


@pytest.mark.parametrize(
    ("block", "start", "end", "reason"),
    [
        (FROGS, "1", "2", "2 is not empty"),
        (FROGS, "1", "3", "“hop” needs T on 2"),
        (FROGS, "1", "5", "no move does that"),
        (FROGS.replace("F F _ T T", "F T _ F T"), "2", "3", "T cannot move like that"),
        (PEGS, "b1", "b3", "b3 is not empty"),
        (PEGS.replace("o o _ /", "o _ _ /", 1), "a1", "c1", "there is no piece on b1"),
    ],
)
def test_a_refused_drag_is_told_why(play, block, start, end, reason):
    reader = play(block)
    before = reader.state
    drag(reader, start, end)
    reader.expect_said(f"Not allowed: {reason}.")
    assert reader.state == before


@pytest.mark.parametrize("touch", [False, True])
def test_pegs_jump_down_and_across(play, touch):
    reader = play(PEGS, touch, reduced_motion="no-preference")
    drag(reader, "a1", "a3")
    reader.expect_state("_ o _ / _ o _ / o o _")
    reader.tap(cell(reader, "a3"), cell(reader, "c3"))
    reader.expect_said("Solved in 2 moves")


@pytest.mark.parametrize("touch", [False, True])
def test_three_coins_turn_at_a_stroke_or_at_a_tap_on_the_middle_one(play, touch):
    reader = play(TRIPLES.replace("{H: 2}", "T H T T"), touch)
    drag(reader, "3", "1")
    reader.expect_state("T T H H")
    reader.tap(cell(reader, "3"))
    reader.expect_state("T H T T")


def test_a_letter_is_typed_and_a_wrong_one_may_be_tried_again(play):
    reader = play(LADDER)
    reader.tap(reader.piece("C").at())
    reader.expect_said("the new letter")
    reader.page.keyboard.press("x")
    reader.expect_said("“xold” is not in the list")
    reader.button("B").click()
    reader.expect_said("too bold")
    reader.tap(reader.piece("L").at())
    reader.page.keyboard.press("R")
    reader.expect_state("cord")
    for key in ("ArrowRight", "ArrowRight", "Enter", "a"):
        reader.page.keyboard.press(key)
    reader.expect_state("card")
