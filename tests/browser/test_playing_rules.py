"""An author's own puzzles, whose moves touch the same cells, and who gave no `tap`."""

import re

import pytest
from playwright.sync_api import expect
from pointers import Box

from helpers import ROOT

FIRST_EXAMPLE = re.search(r"(?s)```puzzle\n(.*?)```", (ROOT / "docs/rules.md").read_text("utf-8"))[1]
PEGS = """
    kind: rules
    state: {peg: [1, 1, 0, 1, 1, 1]}
    moves:
      - name: "{a + 1} to {b + 1}"
        for: a, b in permutations(range(6), 2)
        if:
          a jump is two holes long: abs(a - b) == 2
          there is no peg to jump with: peg[a]
          hole {b + 1} is taken: not peg[b]
          there is no peg to jump over: peg[(a + b) // 2]
        do: peg[a], peg[(a + b) // 2], peg[b] = 0, 0, 1
    goal: sum(peg) == 1
    picture: {cells: peg, symbols: {1: "●", 0: ""}}"""
LIGHTS = """
    kind: rules
    state: {lit: [1, 1, 0, 1, 0, 0, 0, 0, 0]}
    moves:
      - name: press {r},{c}
        for: r, c in product(range(3), range(3))
        do: lit = [1 - lit[i] if abs(i // 3 - r) + abs(i % 3 - c) <= 1 else lit[i] for i in range(9)]
    goal: not any(lit)
    picture: {cells: lit, columns: 3}"""
SORTING = """
    kind: rules
    state: {row: [3, 2, 1, 4]}
    moves:
      - name: swap {i + 1} and {j + 1}
        for: i, j in combinations(range(4), 2)
        do: row[i], row[j] = row[j], row[i]
      - name: reverse
        do: row = reversed(row)
    goal: row == [1, 2, 3, 4]
    picture: {cells: row}"""
HEAPS = """
    kind: rules
    state: {heap: [4, 2, 0]}
    moves:
      - name: "{n} from {i + 1} to {j + 1}"
        for: ["i, j in permutations(range(3), 2)", "n in [1, 2]"]
        if: heap[i] >= n
        do: ["heap[i] -= n", "heap[j] += n"]
    goal: heap == [2, 2, 2]
    picture: {cells: heap}"""
QUEENS = """
    kind: rules
    state: {placed: 0, column: [0, 0, 0, 0]}
    moves:
      - name: column {c + 1}
        for: c in range(4)
        if:
          the board is full: placed < 4
          a queen attacks that square: all(abs(column[r] - c) not in [0, placed - r] for r in range(4) if r < placed)
        do: ["column[placed] = c", "placed += 1"]
    goal: placed == 4
    show: "{placed}"
    picture:
      cells: "[[r < placed and column[r] == c for c in range(4)] for r in range(4)]"
      symbols: {true: Q, false: ""}"""


def cells(reader, columns, rows=1):
    board = Box(**reader.board.bounding_box())
    width, height = board.width / columns, board.height / rows
    return [Box(board.x + c * width, board.y + r * height, width, height) for r in range(rows) for c in range(columns)]


def drag(reader, start, end):
    reader.drag(start.at(0.35, 0.6), start.way_to(end))


@pytest.mark.parametrize("touch", [False, True])
def test_the_first_example_of_the_manual(play, touch):
    reader = play(FIRST_EXAMPLE, touch)
    one, two = cells(reader, 2)
    reader.tap(two.at())
    reader.expect_state("0 and 5")
    drag(reader, two, one)
    reader.expect_state("3 and 2")
    drag(reader, two, one)
    reader.expect_said("Not allowed")
    reader.tap(two.at(), one.at())
    reader.expect_said("Not allowed")
    assert reader.state == "3 and 2"
    reader.tap(one.at())
    reader.figure.locator(".choices").get_by_role("button", name="empty jug 1").click()
    reader.expect_state("0 and 2")
    reader.tap(two.at(), one.at())
    reader.expect_state("2 and 0")


def test_a_jump_and_the_first_condition_that_fails(play):
    reader = play(PEGS)
    hole = cells(reader, 6)
    for start, end, reason in ((1, 2, "a jump is two holes long"), (3, 5, "hole 6 is taken")):
        drag(reader, hole[start], hole[end])
        reader.expect_said(f"Not allowed: {reason}.")
    reader.tap(hole[4].at(), hole[2].at())
    reader.expect_state("1 1 1 0 0 1")
    drag(reader, hole[5], hole[3])
    reader.expect_said("there is no peg to jump over")


def test_a_light_is_pressed_though_its_neighbours_change_too(play):
    reader = play(LIGHTS, touch=True)
    light = cells(reader, 3, 3)
    reader.tap(light[4].at())
    reader.expect_state("1 0 0 0 1 1 0 1 0")
    reader.tap(light[4].at(), light[0].at())
    reader.expect_said("Solved in 3 moves.")


def test_a_swap_goes_either_way_and_the_reader_chooses_among_moves_that_fit(play):
    reader = play(SORTING)
    place = cells(reader, 4)
    drag(reader, place[0], place[3])
    expect(reader.figure.locator(".choices button")).to_have_text(["swap 1 and 4", "reverse"])
    assert reader.state == "3 2 1 4"
    drag(reader, place[2], place[0])
    reader.expect_state("1 2 3 4")


def test_amounts_go_from_the_cell_that_loses(play):
    reader = play(HEAPS)
    heap = cells(reader, 3)
    drag(reader, heap[2], heap[0])
    reader.expect_said("Not allowed")
    drag(reader, heap[0], heap[2])
    reader.figure.locator(".choices").get_by_role("button", name="2 from 1 to 3").click()
    reader.expect_said("Solved in 1 move.")


def test_an_attacked_square(play):
    reader = play(QUEENS)
    square = cells(reader, 4, 4)
    reader.tap(square[1].at(), square[6].at())
    reader.expect_said("Not allowed: a queen attacks that square.")
    reader.tap(square[7].at(), square[8].at(), square[14].at())
    reader.expect_said("Solved")


def test_the_authors_taps_in_order_or_as_a_drag(play):
    block = PEGS.replace("        do:", "        tap: a, (a + b) // 2, b\n        do:")
    reader = play(block)
    hole = cells(reader, 6)
    reader.tap(hole[0].at(), hole[1].at(), hole[2].at())
    reader.expect_state("0 0 1 1 1 1")
    drag(reader, hole[3], hole[1])
    reader.expect_state("0 1 0 0 1 1")


def test_without_a_picture_a_button_gives_the_reason_and_it_stays_text(play):
    reader = play("""
        kind: rules
        state: {k: 1}
        moves: [{name: halve, if: {"<b>{k}</b> is odd.": k % 2 == 0}, do: k //= 2}, {name: add, if: k < 9, do: k += 1}]
        goal: k == 5""")
    reader.button("halve").click()
    expect(reader.sentence).to_have_text("Not allowed: <b>1</b> is odd.")


def test_cells_that_move_together_are_one_piece(play):
    reader = play("""
        kind: rules
        state: {x: 0}
        moves: [{name: "drive {d}", for: "d in [-2, -1, 1, 2]", if: 0 <= x + d <= 4, do: x += d}]
        goal: x == 4
        picture: {cells: '["A" if x <= i <= x + 1 else "_" for i in range(6)]'}""")
    road = cells(reader, 6)
    for start, end, state in ((1, 2, "1"), (1, 3, "3"), (4, 3, "2")):
        drag(reader, road[start], road[end])
        reader.expect_state(state)


def test_a_piece_that_stops_short_makes_no_other_move(play):
    reader = play("""
        kind: rules
        state: {row: [a, b, c]}
        moves: [{name: turn, do: "row = row[2:] + row[:2]"}]
        goal: row[0] == "b"
        picture: {cells: row}""")
    place = cells(reader, 3)
    reader.drag(place[2].at(), place[2].way_to(place[1], 1.2))
    reader.expect_said("no move does that")


def test_a_cell_with_one_legal_digit_does_not_fill_itself_in(play):
    reader = play("""
        kind: rules
        state: {row: [1, 0, 3]}
        moves:
          - name: write {v}
            for: i, v in product(range(3), [1, 2, 3])
            if: {that cell is filled: "row[i] == 0", "the row has a {v}": v not in row}
            do: row[i] = v
        goal: 0 not in row
        picture: {cells: row, symbols: {0: ""}}""")
    reader.tap(cells(reader, 3)[1].at())
    reader.figure.locator(".choices").get_by_role("button", name="write 3").click()
    reader.expect_said("the row has a 3")


def test_matches_are_taken_from_the_one_that_is_tapped(play):
    reader = play("""
        kind: rules
        state: {left: 5}
        moves: [{name: "take {k}", for: "k in [1, 2, 3]", if: left >= k, do: left -= k}]
        goal: left == 0
        picture: {cells: '["|" if n < left else "_" for n in range(5)]'}""")
    for match in (3, 2):
        reader.tap(cells(reader, 5)[match].at())
        reader.expect_state(str(match))
