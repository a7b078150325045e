"""The conventions in which textbooks differ. docs/methods.md says what each value means."""

from enum import StrEnum, auto

from msgspec import Struct


class Repeats(StrEnum):
    ALLOW = auto()
    PARENT = auto()
    PATH = auto()
    GENERATED = auto()
    VISITED = auto()
    SKIP = auto()
    CHEAPER = auto()
    REPLACE = auto()

    @property
    def compares_costs(self) -> bool:
        return self in (Repeats.CHEAPER, Repeats.REPLACE)

    @property
    def skips_visited(self) -> bool:
        return self in (Repeats.VISITED, Repeats.SKIP)

    @property
    def remembers_states(self) -> bool:
        """Whether memory grows with every visit."""
        return self not in (Repeats.ALLOW, Repeats.PARENT, Repeats.PATH)


class Worse(StrEnum):
    ALLOW = auto()
    REFUSE = auto()
    POSTPONE = auto()


class GoalTest(StrEnum):
    REMOVAL = auto()
    GENERATION = auto()


class Ties(StrEnum):
    OLDEST = auto()
    NEWEST = auto()
    NAME = auto()
    ESTIMATE = auto()


class Children(StrEnum):
    LISTED = auto()
    REVERSED = auto()
    NAME = auto()
    ESTIMATE = auto()


class Inference(StrEnum):
    NONE = auto()
    FORWARD = auto()
    ARCS = auto()


class VariableOrder(StrEnum):
    LISTED = auto()
    FEWEST_VALUES = auto()
    MOST_CONSTRAINTS = auto()


class ValueOrder(StrEnum):
    LISTED = auto()
    LEAST_CONSTRAINING = auto()


CHOICES: dict[str, type[StrEnum]] = {
    "repeats": Repeats,
    "worse": Worse,
    "goal_test": GoalTest,
    "ties": Ties,
    "children": Children,
}
# A method that takes one of these has no default for it.
REQUIRED = ("depth", "width")
CONSTRAINT_CHOICES: dict[str, type[StrEnum]] = {"inference": Inference, "variable": VariableOrder, "values": ValueOrder}


class Limits(Struct, frozen=True):
    visits: int = 250_000
    states: int = 1_000_000
    digits: int = 100
    proof: int | None = None  # None follows `states`


DEFAULT_LIMITS = Limits()
