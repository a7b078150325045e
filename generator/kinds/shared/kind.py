"""What a kind provides."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from msgspec import Struct

from generator.diagnostics import Diagnostic
from generator.fields.field import Keys
from generator.kinds.readers.data_file import Reader
from generator.kinds.shared.drawing import Scene
from generator.kinds.shared.handling import Handling
from generator.language import ngettext
from generator.rules.lower_bound import LowerBound
from generator.rules.program import Program, State
from generator.rules.spec import Rules

if TYPE_CHECKING:
    from generator.rules.constraints.program import ConstraintProgram


class Road(NamedTuple):
    source: str
    target: str
    cost: Fraction
    both_ways: bool


class RoadMap(NamedTuple):
    """A puzzle that is itself a graph, and is drawn as one."""

    nodes: list[str]
    roads: list[Road]
    positions: Mapping[str, tuple[float, float]]


class Grid(NamedTuple):
    """A puzzle whose state is a row and a column of its `board`."""

    rows: Sequence[str]  # with `#` for a wall
    cell_size: int


def count_moves(moves: int) -> str:
    return ngettext("%(num)s move", "%(num)s moves", moves)


class PuzzleModel(Struct, frozen=True):
    rules: Rules
    description: str = ""
    goal_text: str = ""
    # The picture of a state at the size of a tree node. Without one, the state's text stands in.
    scene: Callable[[Program], Scene] | None = None
    # A fuller picture, for the start, the goal and playing.
    board: Callable[[Program], Scene] | None = None
    # The names that an author's `show` may use, each with its expression.
    show_names: Mapping[str, str] = {}
    handling: Handling | None = None  # without it, only the moves' buttons play the puzzle
    # Reads a route from a state, written as one text in the puzzle's own notation, into the moves' names.
    read_moves: Callable[[Program, State, str], list[str]] | None = None
    road_map: RoadMap | None = None
    grid: Grid | None = None
    regions: RoadMap | None = None  # of a map that is to be coloured: one for each variable
    counted: Callable[[int], str] = count_moves
    consistent_heuristics: Sequence[str] = ()
    # Makes a bound for the prover that is stronger than those, and that may be slow to make.
    lower_bound: Callable[[Program], LowerBound] | None = None
    # At least so many states can be reached, if nothing is forbidden. It spares a survey that could not finish.
    fewest_states: int = 1
    # Where no two routes share a state: a heuristic that leads to a goal, and is infinite only where there is none.
    guide: str = ""
    # The kind's own proof that all solutions cost the same, as a sentence.
    equally_good: str = ""
    # Its own defaults: by method, some settings as a block would give them, and some of `limits`.
    run_settings: Mapping[str, Mapping[str, str]] = {}
    limits: Mapping[str, int] = {}
    reversible: bool = False
    # The kind's own proof that there is no solution, as a sentence.
    impossible: str = ""
    # And that there is one, if nothing is forbidden.
    possible: str = ""
    # What to show where there is no solution: what the rules take for granted, as sentences,
    assumptions: Sequence[str] = ()
    # and by its label, each expression whose values tell how far one can get.
    observed: Mapping[str, str] = {}
    names_its_moves: bool = False  # the author does, so one that is never possible is worth pointing out
    # What is valid, but more likely a slip.
    warnings: Sequence[Diagnostic] = ()
    # Errors, if there turns out to be no solution: likely slips that could be the reason.
    doubts: Sequence[Diagnostic] = ()
    # The `picture` that `solve --rules` prints.
    picture: Mapping[str, Any] = {}


def of_constraints(scene: "Callable[[ConstraintProgram], Scene]") -> Callable[[Program], Scene]:
    return cast(Callable[[Program], Scene], scene)


class Kind(NamedTuple):
    required: Sequence[str]
    optional: Sequence[str]
    translate: Callable[[Keys], PuzzleModel]
    example: str  # the fields that `build-site new` starts from
    reader: Reader | None = None  # of the files that `file` may name
    stand_ins: Sequence[str] = ()  # with any of these fields, the required ones may be left out
    has_moves: bool = True  # or else its rules are `ConstraintRules`

    @property
    def fields(self) -> tuple[str, ...]:
        for_files = ("file", *self.reader.options) if self.reader else ()
        return (*self.required, *self.optional, *for_files)
