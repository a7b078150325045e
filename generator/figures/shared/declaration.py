"""What a figure's file provides."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from generator.puzzles.block import Puzzle


class Argument(NamedTuple):
    """A value as the author gave it in a call. A run comes as its name, and `best` as None."""

    name: str
    value: object
    puzzle: "Puzzle"


class Figure(Struct, frozen=True):
    # Takes a `Canvas` and the arguments by name, and returns HTML. One that has a default may be left out.
    draw: Callable[..., str]
    # What an author may pass, in order, each with the function of `arguments.py` that checks it.
    arguments: Mapping[str, Callable[[Argument], object]] = {}
    # Checks an argument of any other name, as in `sweep(discs=…)`.
    other_arguments: Callable[[Argument], object] | None = None
    # Instead of `arguments`, any number of values, as in `race(bfs, astar)`: the name of their list, and their check.
    listed_arguments: tuple[str, Callable[[Argument], object]] | None = None
    # It gives nothing away. Any other figure is withheld from the students' edition, unless `blank=true`.
    for_students: bool = False
    # It stands within a line of text.
    inline: bool = False
    # A page that calls it lays out its own explanation, and the standard one is left out.
    replaces_explanation: bool = False
