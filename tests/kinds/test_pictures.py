import json
import re

import pytest

from generator import kinds
from generator.diagnostics import ContentError
from generator.figures.shared.context import FigureContext
from generator.kinds.shared import colours
from generator.language import speaking
from generator.puzzles.as_rules import as_rules
from helpers import RIVER, having, parse, results, words

RED, GREEN = (colours.named_colour(name) for name in ("red", "green"))
BRIDGE = "kind: river\ntravellers: [Ann, Bob]\nseats: 2\ntimes: {Ann: 2.5, Bob: 10}\n"


def swapping(row, picture):
    return f"""kind: rules
let: {{ring: [[0, 1], [1, 2]]}}
state: {{row: {row}}}
moves: [{{name: swap, do: "row[0], row[1] = row[1], row[0]"}}]
goal: row[0] == row[1]
picture:
  cells: row
  {picture}
"""


def board(block):
    return FigureContext(results(block)).large


def pieces(painter, state=None):
    """The markup of each piece that is shown, by its number."""
    drawn = zip(painter.scene.sprites, painter.visible(state or painter.program.start), strict=True)
    return {sprite.piece: markup for sprite, markup in drawn if markup and sprite.piece is not None}


def fills(block):
    return [parse(markup).find(".//rect").get("fill") for markup in pieces(board(block)).values()]


@pytest.mark.parametrize(
    ("row", "picture", "expected"),
    [
        ("[red, green]", "symbols: {red: R, green: G}", [RED, GREEN]),
        ("[Rojo, 緑, 赤色]", "", [RED, GREEN, RED]),
        ("[0, 1, 2]", "symbols: {0: red, 1: green}", [RED, GREEN, "none"]),
        ("[red, b]", "colours: {red: green, B: '#F80'}", [GREEN, "#ff8800"]),
        ("[a, b]", "colours: {a: #abcdef, b: #012} # two", ["#abcdef", "#001122"]),
        ("[0, 1]", "colours: {0: red, 1: green}", [RED, GREEN]),
        ("[true, false]", "colours: {true: red}", [RED, "none"]),
        ("[a, 7]", "colours:\n    7: #123456 # night\n    a: red", [RED, "#123456"]),
        ("[a, b]", "colours: {a: red}\n  symbols: {a: '', b: ''}", [RED]),
    ],
)
def test_a_cell_has_the_colour_that_is_named(row, picture, expected):
    assert fills(swapping(row, picture)) == expected


@pytest.mark.parametrize("block", ["kind: swap\nstart: red green", "kind: tiles\nstart: red green / _ x"])
def test_a_built_in_piece_called_red_is_red(block):
    assert fills(block)[:2] == [RED, GREEN]


def test_ink_can_be_read_on_any_colour():
    def luminance(colour):
        levels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        red, green, blue = (((level + 0.055) / 1.055) ** 2.4 if level > 0.04 else level / 12.92 for level in levels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    def contrast(colour):
        ink = {"on-piece": "#1b1f24", "on-dark": "#ffffff"}[colours.paint(colour).ink]
        return max(luminance(ink) / luminance(colour), luminance(colour) / luminance(ink))

    steps = ["00", "33", "66", "77", "88", "99", "cc", "ff"]
    assert min(contrast(f"#{r}{g}{b}") for r in steps for g in steps for b in steps) > 4
    assert min(map(contrast, colours.COLOURS)) > 4.5


def test_an_empty_cell_is_no_piece_but_an_unlit_lamp_is():
    assert list(pieces(board(swapping("[a, _, '.', gap, 0]", "symbols: {gap: ''}")))) == [0, 4]
    assert list(pieces(board(swapping("[0, 1]", "")))) == [0, 1]


def test_a_filmstrip_marks_the_cell_that_a_move_empties():
    context = FigureContext(results(swapping("[a, _, b]", "")))
    start = context.program.start
    picture = context.small.draw(context.program.successors(start)[0][1], start)
    assert context.gallery[picture.id].count('class="changed"') == 2


@pytest.mark.parametrize(
    "at", ["[[0, 0], [0.001, 0], [0, 0.002]]", "[(0, 0), (50, 0), (0, 100)]", "= [[0, 0]] + [[1, 0], [0, 2]]"]
)
def test_cells_stand_where_at_puts_them_in_any_unit(at):
    scene = board(swapping("[a, b, c]", f"at: {at}\n  lines: ring")).scene
    origin, right, up = scene.places
    assert (origin.x, origin.y) == (up.x, right.y)
    assert origin.y - up.y == 2 * (right.x - origin.x) > 2 * origin.width
    assert re.search(r'class="join" d="([^"]*)', scene.background)[1].count("L") == 2


def test_boxes_are_so_many_rows_by_so_many_columns():
    scene = board(swapping("'= range(24)'", "columns: 6\n  boxes: [2, 3]")).scene
    across = [scene.places[n + 1].x - scene.places[n].x for n in range(5)]
    down = [scene.places[6 * n + 6].y - scene.places[6 * n].y for n in range(3)]
    assert [[gap > min(gaps) for gap in gaps] for gaps in (across, down)] == [[0, 0, 1, 0, 0], [0, 1, 0]]
    assert re.search(r'class="border" d="([^"]*)', scene.background)[1].count("M") == 3


@pytest.mark.parametrize(
    ("picture", "line", "message"),
    [
        ("colours:\n    a: red\n    b: gren", 10, "unknown colour `gren`"),
        ("colours: {a: '#12'}", 8, "unknown colour"),
        ("colours: {a: 'red\" onload=\"x'}", 8, "unknown colour"),
        ("colours:\n    zebra: red", 9, "no cell can hold `zebra`"),
        ("colours: {0.5: red}", 8, "one whole number"),
        ("colours: red", 8, "pairs"),
        ("boxes: [2, 2]", 8, "do not fill a grid of 1 by 3"),
        ("boxes: [1, 1, 1]", 8, "two numbers"),
        ("boxes: [0, 1]", 8, "at least 1"),
        ("columns: 2\n  boxes: 1", 9, "rows of one length"),
        ("at: [[0, 0], [1, 1]]", 8, "this gives 2 positions for 3 cells"),
        ("at:\n    - [0, 0]\n    - [1, 1]\n    - [0, 0]", 11, "cells 0 and 2 are in the same place"),
        ("at:\n    - [0, 0]\n    - [1, up]\n    - [2, 0]", 10, "two numbers"),
        ("at: [[0, 0], [1, 0], [inf, 0]]", 8, "two numbers"),
        ("at: [[0, 0], [1, 0], [9999, 0]]", 8, "limit"),
        ("at: '[[row[0], n] for n in range(3)]'", 8, "depends on the state"),
        ("at: ring\n  columns: 2", 9, "`columns` is for a grid"),
        ("lines:\n    - [0, 1]\n    - [1, 3]", 10, "no cell 3"),
        ("lines: [[1, 1]]", 8, "to itself"),
        ("lines: [0, 1]", 8, "two cells"),
        ("lines: rign", 8, "unknown name `rign`"),
        ("lines: ring[5]", 8, "5"),
    ],
)
def test_a_wrong_picture_is_an_error_at_its_line(picture, line, message):
    with pytest.raises(ContentError) as caught:
        board(swapping("[a, b, c]", picture))
    assert caught.value.diagnostics[0].line == line
    assert message in caught.value.diagnostics[0].message


@pytest.mark.parametrize(
    "picture",
    [
        "at: [(0, 0), (1.5, -1), (3, 0)]\n  lines: ring\n  colours:\n    a: #123456\n    2: light blue",
        "colours: {a: #abcdef}",
        "boxes: [1, 3]\n  symbols:\n    a:\n    '1': word\n    2: '#'",
    ],
)
def test_the_printed_rules_draw_the_same_picture(picture):
    block = swapping("[a, 2, '1']", picture)
    printed = as_rules(results(block).puzzle).removeprefix("```puzzle\n").removesuffix("```\n")
    first, second = board(block), board(printed)
    assert first.draw(first.program.start) == second.draw(second.program.start)


def test_each_traveller_is_a_piece_and_those_of_one_sort_are_alike():
    painter = board("kind: river\ntravellers: {sheep: 60, shepherd: 1, wolf: 39}\nseats: 3")
    shown = pieces(painter)
    assert sorted(shown) == list(range(101))
    assert len({re.sub(r"translate\(.*?\)", "", markup) for markup in shown.values()}) == 4
    assert len(set(shown.values())) == 101
    assert [len(side) for side in painter.scene.seats] == [3, 3]


def test_a_bridge_shows_the_times_whatever_the_description():
    shown = pieces(board(BRIDGE + "description: Cross."))
    assert [[words(each) for each in parse(shown[n]).iter("text")] for n in (0, 1)] == [["2.5", "Ann"], ["10", "Bob"]]
    assert having(parse(shown[2]), "flame")


@pytest.mark.parametrize(
    ("block", "is_bridge"),
    [(BRIDGE, True), (BRIDGE + "scene: boat", False), (BRIDGE + "rowers: Ann", False), (RIVER + "scene: bridge", True)],
)
def test_a_bridge_is_described_as_one(block, is_bridge):
    puzzle = results(block).puzzle
    said = " ".join([puzzle.description, puzzle.goal_text, *puzzle.model.assumptions])
    assert bool(re.search(r"\b(boat|row|bank)\b", said)) != is_bridge
    assert ("torch" in said) == is_bridge


def test_a_jug_says_how_full_it_is_in_the_page_s_language():
    with speaking("es"):
        painter = board("kind: jugs\ncapacities: [3, 500]\nstart: [0, 499]\ngoal: 1")
    drawn = parse("".join(painter.visible(painter.program.start)))
    assert [words(each) for each in drawn.iter("text")] == ["0", "de 3", "499", "de 500"]
    assert [len(having(parse(markup), "water")) for markup in pieces(painter).values()] == [1, 1]

    shown, whole = pieces(painter), "".join(painter.visible(painter.program.start))
    assert [words(each) for each in parse(whole).iter("text")] == ["0", "de 3", "499", "de 500"]
    assert [len(having(parse(markup), "water")) for markup in shown.values()] == [1, 1]


@pytest.mark.parametrize(
    ("name", "count"), [("sokoban", 2), ("rush_hour", 1), ("blocks", 1), ("river", 5), ("hanoi", 3)]
)
def test_the_goal_shows_the_pieces_that_matter_where_a_solution_leaves_them(name, count):
    context = FigureContext(results(f"kind: {name}\n{kinds.kind_named(name).example}"))
    goal = context.gallery[context.large.goal("").id].removeprefix(context.large.background)
    in_place = [each for each in pieces(context.large, context.results.best.route.states[-1]).values() if each in goal]
    assert len(in_place) == count
    assert sum(map(len, in_place)) == len(goal)


def test_a_huge_mazes_walls_are_a_bitmap_which_keeps_its_picture_light():
    rows = ["".join("#" if (r * 7 + c * c) % 3 == 0 else "." for c in range(200)) for r in range(200)]
    painter = board(f"kind: maze\nboard: {json.dumps(['S' + rows[0][1:], *rows[1:-1], rows[-1][:-1] + 'G'])}")
    assert "data:image/png" in painter.scene.background
    assert len(painter.scene.background) < 20_000
