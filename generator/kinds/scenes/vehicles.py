"""Cars and lorries, seen from above."""

from generator.kinds.shared.drawing import label, path, plain, rect

CELL = 16


def vehicle(letter: str, cells: int, horizontal: bool, tone: str, font_size: float) -> str:
    """It stands in the cells to the right of the origin and faces right, or below the origin and faces down."""
    long = cells * CELL
    wheels = path("".join(f"M{x} .6h5v14.8h-5z" for x in (4, long - 10)), "hole")
    if cells == 2:
        shapes = rect(1, 1.5, long - 2, 13, tone, 4.5)
        shapes += path(
            "M19.5 3.6l4-.9q2.4 5.3 0 10.6l-4-.9q1-4.4 0-8.8M7.5 3.9l-2.7-.7q-1.6 4.8 0 9.6l2.7-.7z", "window"
        )
        middle = 13.6
    else:
        shapes = rect(long - 14, 1.8, 13, 12.4, tone, 3.5) + rect(1, 1.2, long - 14, 13.6, tone, 1.5)
        shapes += path(f"M{long - 8.5} 3.6l3-.6q1.6 5 0 10l-3-.6z", "window")
        shapes += path(f"M4 3v10M7 3v10M{long - 16} 3v10M{long - 19} 3v10", "plank")
        middle = long / 2 - 6
    shapes = wheels + shapes + path(f"M{long - 2.6} 3.8l.4 1.4M{long - 2.6} 12.2l.4-1.4", "headlamp")
    if horizontal:
        return shapes + label(middle, CELL / 2, plain(letter), "on-piece", font_size)
    return f'<g transform="matrix(0 1 1 0 0 0)">{shapes}</g>' + label(
        CELL / 2, middle, plain(letter), "on-piece", font_size
    )
