"""How many columns a race's lanes stand in, so that they share a screen with their slider."""

from math import ceil, inf
from typing import NamedTuple

from generator.figures.shared.race_map import RaceMap

# Lengths are in pixels.
TEXT_WIDTH = 622
LANE_PADDING, LANE_HEADING = 20, 100
NARROWEST_MAP, MOST_COLUMNS = 135, 5


class Screen(NamedTuple):
    width: int
    height: int
    minds_gaps: bool = True  # it prefers smaller maps to a row that is not full
    enlarges: bool = False  # a map may grow past its `widest`


DESK, PHONE, HALL = Screen(990, 650), Screen(326, 600, minds_gaps=False), Screen(1600, 740, enlarges=True)


class Arrangement(NamedTuple):
    columns: int
    rows: int
    map_width: int

    @property
    def is_wide(self) -> bool:
        """Whether the text's own width would squeeze it."""
        return self.columns * (self.map_width + LANE_PADDING) > 1.15 * TEXT_WIDTH


def arrange(track: RaceMap, lanes: int, screen: Screen) -> Arrangement:
    """The columns that give the largest maps, with a liking for few rows."""
    merits = {}
    for columns in range(1, min(lanes, screen.width // (NARROWEST_MAP + LANE_PADDING), MOST_COLUMNS) + 1):
        rows = ceil(lanes / columns)
        by_width = min(inf if screen.enlarges else track.widest, screen.width / columns - LANE_PADDING)
        by_height = max(1, screen.height / rows - LANE_HEADING) * track.width / track.height
        # If the lanes cannot all be seen at once, they may as well be legible.
        width = min(by_width, max(by_height, 2 * NARROWEST_MAP if rows > 2 else NARROWEST_MAP))
        filled = lanes / (rows * columns) if screen.minds_gaps else 1
        merits[Arrangement(columns, rows, round(width))] = min(by_width, by_height) * filled**1.5 / rows**0.15
    return max(merits, key=merits.__getitem__)
