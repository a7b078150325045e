"""Every kind is solved by gestures that are worked out from its picture: grabbed off-centre, and overshot."""

import re

import pytest
from pointers import Box, Reader

from generator import kinds
from helpers import KINDS_WITH_MOVES, Site, fenced, results

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
OFF_CENTRE = (0.25, 0.7)
PAST = 0.35  # of a cell
DIAGONALS = {"down-right": (1, 1), "up-right": (1, -1)}


def slide(reader, piece, cells, cell, tapping):
    """A tap for where it goes is on the cell that the piece's front enters last."""
    by = [count * cell for count in cells]
    signs = [(count > 0) - (count < 0) for count in cells]
    if not tapping:
        reader.drag(piece.at(*OFF_CENTRE), [far + sign * PAST * cell for far, sign in zip(by, signs, strict=True)])
        return
    x, y = piece.at()
    reach = [max(0, length - cell) / 2 for length in (piece.width, piece.height)]
    reader.tap(piece.at(*OFF_CENTRE), (x + by[0] + signs[0] * reach[0], y + by[1] + signs[1] * reach[1]))


def carry(reader, piece, place, tapping):
    if tapping:
        reader.tap(piece.at(*OFF_CENTRE), place.at())
    else:
        reader.drag(piece.at(*OFF_CENTRE), piece.way_to(place, 1.12))


def hanoi(reader, move, _after, tapping):
    source, target = map(reader.label, move.split(" → "))
    top = min((disc for disc in reader.pieces if abs(disc.at()[0] - source.at()[0]) < 5), key=lambda disc: disc.y)
    carry(reader, top, target._replace(y=top.y - 10), tapping)


def jugs(reader, move, _after, tapping):
    *glasses, drop = sorted(reader.pieces, key=lambda piece: piece.x)
    places = dict(zip("35", glasses, strict=True)) | {"fill": drop, "empty": drop._replace(y=glasses[0].at(0, 0.8)[1])}
    first, *_arrow, second = move.split()
    source, target = (first, second) if first.isdigit() else (second, first)
    carry(reader, places[source], places[target], tapping)


def swap(reader, move, _after, tapping):
    row = sorted(reader.pieces, key=lambda piece: piece.x)
    left, right = (row[int(position) - 1] for position in move.split("↔"))
    slide(reader, right, (-1, 0), right.x - left.x, tapping)


def pancakes(reader, move, _after, tapping):
    pancake = sorted(reader.pieces, key=lambda piece: piece.y)[int(move.split()[1]) - 1]
    reader.drag(pancake.at(*OFF_CENTRE), *([] if tapping else [(2 * pancake.height, -pancake.height)]))


def tiles(reader, _move, after, tapping):
    before, after = (text.replace("/ ", "").split() for text in (reader.state, after))
    tile = reader.piece(after[before.index("_")])
    steps = before.index("_") - after.index("_")
    way = (steps, 0) if abs(steps) == 1 else (0, steps // abs(steps))
    if tapping:
        reader.tap(tile.at(*OFF_CENTRE))
    else:
        reader.drag(tile.at(*OFF_CENTRE), [2.2 * tile.width * part for part in way])


def rush_hour(reader, move, _after, tapping):
    letter, arrow, far = move.split()
    sizes = sorted({round(max(car.width, car.height)) for car in reader.pieces})
    way = WAYS[{"←": "left", "→": "right", "↑": "up", "↓": "down"}[arrow]]
    slide(reader, reader.piece(letter), [int(far) * part for part in way], sizes[-1] - sizes[0], tapping)


def blocks(reader, move, _after, tapping):
    (column, row), (to_column, to_row) = re.findall(r"([a-z])(\d)", move)
    cell = reader.label("b").at()[0] - reader.label("a").at()[0]
    x, y = reader.label(column).at()[0], reader.label(row).at()[1]
    under = [box for box in reader.pieces if box.x < x < box.x + box.width and box.y < y < box.y + box.height]
    piece = min(under, key=lambda box: box.width * box.height)
    slide(reader, piece, (ord(to_column) - ord(column), int(to_row) - int(row)), cell, tapping)


def walk(columns):
    def step(reader, move, _after, tapping):
        (walker,), cell = reader.boxes("[data-piece='0']"), reader.board.bounding_box()["width"] / (columns + 0.3)
        by = [cell * part for part in WAYS.get(move.split()[-1]) or DIAGONALS.get(move) or knights_way(move)]
        if tapping:
            reader.tap(Box(walker.x + by[0], walker.y + by[1], walker.width, walker.height).at())
        else:
            reader.drag(walker.at(*OFF_CENTRE), [1.15 * part for part in by])

    return step


def knights_way(move):
    down, across = (int(part[1]) * (-1 if part[0] in "↑←" else 1) for part in move.split())
    return across, down


def river(reader, move, _after, tapping):
    """All but the last go aboard, and the last is taken straight to the other bank."""
    names = move.strip("←→ ").split(" + ")
    board = Box(**reader.board.bounding_box())
    if tapping:
        for name in names:
            reader.tap(traveller(reader, name).at())
        reader.tap(board.at(0.02 if "←" in move else 0.98, 0.5))
        return
    for name in names[:-1]:
        reader.drag(traveller(reader, name).at(*OFF_CENTRE), traveller(reader, name).way_to(board))
    last = traveller(reader, names[-1])
    reader.drag(last.at(*OFF_CENTRE), (board.at(0 if "←" in move else 1)[0] - last.at()[0], 0))


def traveller(reader, name):
    return next(piece for piece in reader.pieces if name in piece.text)


def graph(reader, _move, after, tapping):
    towns = {town.text.partition("h=")[0]: town for town in reader.boxes(".spot")}
    if tapping:
        reader.tap(towns[after].at(*OFF_CENTRE))
    else:
        reader.drag(towns[reader.state].at(*OFF_CENTRE), towns[reader.state].way_to(towns[after], 1.05))


def frogs(reader, _move, after, tapping):
    before, after = reader.state.split(), after.split()
    pond = sorted(reader.pieces, key=lambda piece: piece.x)
    jumper = pond[after.index("_") - (after.index("_") > before.index("_"))]
    cell = (pond[-1].x - pond[0].x) / (len(before) - 1 - ("_" in (before[0], before[-1])))
    carry(reader, jumper, jumper._replace(x=jumper.x + cell * (before.index("_") - after.index("_"))), tapping)


def grid(reader, move, _after, tapping):
    source, target = map(reader.label, move.split()[-3::2])
    piece = min(reader.pieces, key=lambda piece: abs(piece.at()[0] - source.at()[0]))
    carry(reader, piece, piece._replace(x=piece.x + source.way_to(target)[0]), tapping)


def word_ladder(reader, _move, after, _tapping):
    at = next(at for at, letter in enumerate(reader.state) if letter != after[at])
    reader.tap(sorted(reader.pieces, key=lambda piece: piece.x)[at].at(*OFF_CENTRE))
    reader.button(after[at].upper()).click()


def example(kind, more=""):
    return f"kind: {kind}\n{kinds.kind_named(kind).example.partition('strategies')[0]}{more}"


FROGS = """kind: rules
state: {pond: [F, F, _, T, T]}
moves:
  - name: "{i} to {j}"
    for: i, j in permutations(range(5), 2) if abs(i - j) <= 2
    if: pond[j] == "_" and pond[i] == ("F" if j > i else "T")
    do: pond[i], pond[j] = "_", pond[i]
goal: pond == ["T", "T", "_", "F", "F"]
picture: {cells: pond}
"""
PUZZLES = {
    "hanoi": (example("hanoi"), hanoi),
    "jugs": (example("jugs"), jugs),
    "swap": (example("swap"), swap),
    "pancakes": (example("pancakes"), pancakes),
    "tiles": ("kind: tiles\nstart: 413/726/58_\n", tiles),
    "rush_hour": (example("rush_hour"), rush_hour),
    "blocks": (example("blocks"), blocks),
    "maze": (example("maze"), walk(8)),
    "knight": ("kind: maze\nsteps: knight\nboard: S..../..#../...../....G\n", walk(5)),
    "no_corners": ("kind: maze\nsteps: king\ndiagonal: 1.5\ncut_corners: false\nboard: S#.../...../....G\n", walk(5)),
    "forbidding": ("kind: hanoi\nstart: C A\ngoal: A B\nforbid:\n  not so: letters == ['B', 'B']\n", hanoi),
    "sokoban": (example("sokoban"), walk(6)),
    "river": (example("river"), river),
    "bridge": ("kind: river\ntravellers: Al, Bo, Cy, Di\nseats: 2\ntimes: {Al: 1, Bo: 2, Cy: 5, Di: 10}\n", river),
    "graph": (example("graph"), graph),
    "grid": (example("grid"), grid),
    "word_ladder": (example("word_ladder"), word_ladder),
    "rules": (FROGS, frogs),
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("dragged"))
    for name, (block, _play) in PUZZLES.items():
        site.write(f"{name}.md", fenced(f"{block}strategies: []\nexplain: false"))
    site.build()
    return site.output


def test_no_kind_is_left_out():
    assert set(KINDS_WITH_MOVES) <= PUZZLES.keys()


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize(
    ("touch", "tapping"), [(False, False), (True, False), (True, True)], ids=["mouse", "finger", "taps"]
)
def test_gestures_alone_solve_it(open_page, pages, name, touch, tapping):
    block, play = PUZZLES[name]
    best = results(f"{block}strategies: []").summary()["best"]
    page = open_page(pages / f"{name}.html", 360 if touch else 1100, has_touch=touch, reduced_motion="reduce")
    reader = Reader(page, touch)
    for move, after in zip(best["actions"], best["path"][1:], strict=True):
        play(reader, move, after, tapping)
        reader.expect_state(after)
    reader.expect_said("Nobody could do better.")


def test_a_player_is_told_of_a_cut_corner_and_of_an_added_rule(open_page, pages):
    page = open_page(pages / "no_corners.html", 1100, reduced_motion="reduce")
    reader = Reader(page, False)
    page.get_by_role("button", name="down-right").click(force=True)
    reader.expect_said("cut the corner")
    reader.expect_state("1,1")
    reader = Reader(open_page(pages / "forbidding.html", 1100, reduced_motion="reduce"), False)
    for move in ("A → B", "C → B"):
        hanoi(reader, move, None, tapping=False)
    reader.expect_said("not so")
    reader.expect_state("C B")
