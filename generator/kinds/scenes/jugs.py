"""Jugs of water: plain glasses for a tree, and for the board jugs with a tap and a drain."""

from generator.kinds.shared.drawing import Area, Scene, Sprite, circle, label, path, placed, plain, rect, widest
from generator.language import _

GLASS_HEIGHT = 30
TALLEST, SHORTEST, HALF_WIDTH = 62, 16, 13
FLOOR = 72
BOARD_HEIGHT = FLOOR + 32


def glasses(sizes: list[int]) -> Scene:
    column, floor = widest(map(str, sizes), 22), GLASS_HEIGHT + 1
    sprites = []
    for jug, size in enumerate(sizes):
        middle, height = jug * column + column // 2, max(8, GLASS_HEIGHT * size // max(sizes))
        outline = path(f"M{middle - 8} {floor - height}v{height}h16v{-height}", "glass")
        level = _level(jug, size, height)
        water = rect(middle - 8, f"{floor} - {level}", 16, level, "water")
        amount, any_amount = (label(middle, floor + 9, text) for text in (f"{{water[{jug}]}}", "?"))
        sprites.append(Sprite(water + outline + amount, unknown=outline + any_amount))
    return Scene(len(sizes) * column, floor + 17, "", sprites)


def jugs_board(sizes: list[int], names: list[str], tap: bool) -> Scene:
    """Under each jug stands its amount and then its capacity: “3”, “of 5”."""
    capacities = [_("of %(capacity)s", capacity=str(size)) for size in sizes]
    column = max(widest(map(str, sizes), 0) * 5 // 4, widest(capacities, 0), 44)
    sprites = []
    for jug, size in enumerate(sizes):
        middle, height = jug * column + column // 2 - 2, max(SHORTEST, TALLEST * size // max(sizes))
        level = _level(jug, size, height)
        water = rect(middle - HALF_WIDTH, f"{FLOOR} - {level}", 2 * HALF_WIDTH, level, "water", 2.5)
        inside, outline = _jug(middle, height)
        capacity = label(middle, FLOOR + 25, plain(capacities[jug]), "faint", 11)
        if letter := names[jug].removeprefix(str(size)):
            outline += circle(middle, FLOOR - 9, 6, "dial") + label(middle, FLOOR - 9.5, letter, "on-piece", 9)
        amount, any_amount = (label(middle, FLOOR + 12, text, "ink name", 15) for text in (f"{{water[{jug}]}}", "?"))
        sprites.append(Sprite(inside + water + outline, unknown=inside + outline, piece=jug))
        sprites.append(Sprite(amount + capacity, unknown=any_amount + capacity))
    right = len(sizes) * column
    background = rect(0, FLOOR + 0.5, right, 3, "timber", 1.5)
    places = [Area(jug * column, 0, column, BOARD_HEIGHT) for jug in range(len(sizes))]
    if not tap:
        return Scene(right, BOARD_HEIGHT, background, sprites, places=places)
    words = [_("tap"), _("drain")]
    width, divide = max(44, widest(words, 0)), 54
    middle = right + width // 2
    background += _tap(middle) + label(middle, divide - 7, plain(words[0]), "faint", 11)
    background += _drain(middle) + label(middle, FLOOR + 25, plain(words[1]), "faint", 11)
    sprites.append(Sprite(path(f"M{middle - 7} 26q9 14 0 14t0-14", "water"), piece=len(sizes)))
    places += [Area(right, 0, width, divide), Area(right, divide, width, BOARD_HEIGHT - divide)]
    return Scene(right + width, BOARD_HEIGHT, background, sprites, places=places)


def _level(jug: int, size: int, height: int) -> str:
    """Only an empty jug looks empty, and only a full one full."""
    if size == 1:
        return f"(water[{jug}] * {height})"
    return f"(min(water[{jug}], 1) + water[{jug}] * {height - 1} // {size})"


def _jug(middle: int, height: int) -> tuple[str, str]:
    """What lies behind the water, and what lies before it."""
    left, right, top = middle - HALF_WIDTH, middle + HALF_WIDTH, FLOOR - height - 2
    body = f"M{left - 3} {top - 1}q3 2 3 5V{FLOOR - 3}q0 3 3 3H{right - 3}q3 0 3-3V{top - 1}"
    grip = min(22, height - 6)
    handle = f"M{right} {top + 3}h2q5 0 5 5v{grip - 10}q0 5-7 5"
    gleam = path(f"M{left + 4} {top + 7}V{FLOOR - 5}", "gleam")
    return path(body, "ground"), gleam + path(body + handle, "glass")


def _tap(middle: int) -> str:
    pipe = path("M16 10H0q-11 0-11 10v4h8v-3q0-3 4-3h15z", "piece steel")
    valve = path("M2 10V5h3v5zM1 8h5q1 0 1 2H0q0-2 1-2", "piece steel") + rect(-3, 2, 13, 3.5, "piece c1", 1.7)
    return placed(middle, 0, pipe + valve + rect(15, 6, 4, 16, "piece steel", 1))


def _drain(middle: int) -> str:
    basin = path("M-17 0q1 12 13 13v8h8v-8q12-1 13-13z", "piece steel")
    mouth = '<ellipse class="piece c0" rx="17" ry="5"/><ellipse class="hole" rx="9" ry="2.6"/>'
    return placed(middle, FLOOR - 4, basin + mouth + path("M-4.5-2v4M0-2.4v4.8M4.5-2v4", "grate"))
