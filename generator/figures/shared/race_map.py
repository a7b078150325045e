"""What the race needs of a map, whichever it is drawn on."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from generator.search import columns
from generator.search.view import NOWHERE, SearchView


class Tick(NamedTuple):
    place: float  # per cent of the way along its axis
    text: str


class Axis(NamedTuple):
    title: str
    ticks: list[Tick]


class RaceMap(ABC):
    """Every run of a race is drawn on its own copy. A spot is a numbered place on it."""

    look: str
    width: float
    height: float
    widest: float  # in pixels: it gains nothing from more room
    caption: str = ""
    ground: str = ""  # the legend's words for what no run has touched
    shows_goal = True
    across: Axis | None = None
    up: Axis | None = None

    @abstractmethod
    def spots(self, run: str) -> Sequence[int]:
        """By node. A node that is not on the map is `NOWHERE`."""

    @abstractmethod
    def finish(self, run: str) -> str:
        """An `svg` element's contents, showing how a run ended."""

    def revisits(self, run: str) -> Sequence[int]:
        """The steps that visit a state again, where a spot holds many states and counts each once."""
        return ()

    def data(self) -> dict[str, Any] | None:
        """What the browser needs to paint it, beyond the markup."""
        return None


def finish_spots(
    view: SearchView, spots: Sequence[int], left_out: Sequence[int] = ()
) -> tuple[Counter[int], Counter[int]]:
    """By spot, how many nodes were visited, but for some steps, and how many still wait."""
    visited, waiting = view.schedule.last_visits(left_out), view.schedule.waiting
    return columns.counted(columns.picked(spots, visited)), columns.counted(columns.picked(spots, waiting))


def search_looks(spot: int, visited: Container[int], waiting: Container[int]) -> dict[str, bool]:
    """The classes of a graph's node, as `maps.js` sets them. One that was visited may wait again."""
    seen, queued = spot in visited, spot in waiting
    return {"seen": seen and not queued, "queued": queued, "again": seen and queued}


def route_legs(view: SearchView, spots: Sequence[int]) -> set[tuple[int, int]]:
    """The pairs of spots that the route joins, in the direction that it is travelled."""
    legs: set[tuple[int, int]] = set()
    for side, chain in enumerate(view.solution):
        legs.update(pairwise(columns.picked(spots, chain[::-1] if side else chain)))
    return {leg for leg in legs if leg[0] != leg[1] and NOWHERE not in leg}
