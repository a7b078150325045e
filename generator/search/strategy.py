"""The records that describe a search. A `Method` uses a `Loop`, and a `Strategy` is a method with its settings."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from generator.decimals import as_decimal
from generator.language import _, number
from generator.rules.program import Program
from generator.search.listings.listing import Listing
from generator.search.node import Node
from generator.search.settings import Children, GoalTest, Inference, Repeats, Ties, ValueOrder, VariableOrder, Worse

if TYPE_CHECKING:
    from generator.search.search import Search

# Words are looked up when they are wanted, in the language of that page.
Wording = Callable[["Strategy"], str]
# Of any nodes that wait together, the one with the least key is taken first.
FrontierKey = Callable[[Node], tuple[Any, ...]]
# Given the visited nodes in their order: a sentence for some of them, each with its node's number.
Remarks = Callable[["Strategy", Sequence[Node]], Iterable[tuple[int, str]]]


class Bound(Enum):
    """What holds a depth-first search back."""

    DEPTH = auto()
    COST = auto()  # g + h


class Loop(Struct, frozen=True, eq=False):
    """One way to choose the next node. Each file of `loops/` ends with one or more of these."""

    # Yields each goal that it reaches. Only an exhaustive method asks for more than the first.
    run: Callable[["Search"], Iterator[Node]]
    order: Callable[[Program, "Strategy"], FrontierKey]  # by which figures list the frontier
    listing: Callable[["Strategy"], Listing]  # the same search, as the Python that a page shows
    settings: tuple[str, ...]  # those that an author may give
    rule: Wording  # which node is taken next
    reason: Wording  # the same, to follow the name of a node
    remarks: Remarks | None = None  # what stepping should add to the usual words for a visit
    pruned: Wording = lambda run: _("passed over")  # a waiting node that it gave up, for a tree's legend
    conventions: Callable[["Strategy"], list[str]] | None = None  # its clauses, where the usual settings do not apply
    # Whether it goes on while any node waits. Only then can a run prove that there is no solution.
    tries_everything: bool = False
    recursive: bool = False
    by_levels: bool = False  # a shallower node goes first, whatever its priority
    bound: Bound | None = None
    in_rounds: bool = False  # it starts again, with a higher bound
    two_sided: bool = False  # it also searches back from the goals
    may_stick: bool = False  # it may end by setting `Search.stuck`


class Count(Struct, frozen=True):
    """A setting that a method declares for itself: a whole number, from 0."""

    name: str
    default: int
    likely: Sequence[int]  # the values that `match` and the tests try, the default first
    convention: Callable[[int], str]  # its clause among a run's conventions


class Priority(NamedTuple):
    """What a method judges a node by: so many times g, the cost so far, and so many times h, the estimate."""

    g: int = 0
    h: int = 0


class Guarantee(Enum):
    """What a finished run proves of its route, unless its settings spoil that: see `guarantees.py`."""

    NONE = auto()
    FEWEST_MOVES = auto()
    CHEAPEST = auto()  # if the priority has an h, only with a heuristic that is known to be consistent


class Method(Struct, frozen=True, eq=False):
    name: str
    loop: Loop
    title: Wording
    idea: Wording  # how it thinks, in a sentence or two
    repeats: Repeats  # the default
    worse: Worse = Worse.ALLOW  # the default
    defaults: Mapping[str, Any] = {}  # of any other settings
    priority: Priority = Priority()
    guarantee: Guarantee = Guarantee.NONE
    weakness: Wording = lambda run: _("This method does not promise the best route.")  # why it can miss the best
    exhaustive: bool = False  # it goes on after a solution, and keeps the cheapest
    own_settings: tuple[str, ...] = ()  # besides its loop's
    counts: tuple[Count, ...] = ()  # more of them, which no other file needs to know
    needs_heuristic: bool = False  # with every estimate 0 it would make no sense
    depth_first: "Method | None" = None  # what `depth_first: true` makes of it
    variant_of: str | None = None  # the method that it is, but for its name and defaults

    @property
    def settings(self) -> list[str]:
        names = [*self.loop.settings, *self.own_settings, *(count.name for count in self.counts)]
        return [name for name in names if not (self.exhaustive and name == "goal_test")]

    def strategy(self, depth_first: bool = False, **settings: Any) -> "Strategy":
        method = self.depth_first if depth_first and self.depth_first else self
        counts = tuple(settings.pop(count.name, count.default) for count in method.counts)
        defaults = {"repeats": method.repeats, "worse": method.worse, **method.defaults}
        return Strategy(method, counts=counts, **{**defaults, **settings})


class Strategy(Struct, frozen=True, dict=True):
    method: Method
    repeats: Repeats
    worse: Worse
    goal_test: GoalTest = GoalTest.REMOVAL
    ties: Ties = Ties.OLDEST
    children: Children = Children.LISTED
    heuristic: str | None = None
    weight: Fraction = Fraction(1)
    depth: int = 0
    first_depth: int = 0
    width: int = 1
    inference: Inference = Inference.NONE  # this and the next two are for constraint puzzles
    variable: VariableOrder = VariableOrder.LISTED
    values: ValueOrder = ValueOrder.LISTED
    counts: tuple[int, ...] = ()  # a value for each of its method's
    # For counting routes as sequences of states: of several moves to one child, only the cheapest is made.
    one_move_per_child: bool = False

    @property
    def loop(self) -> Loop:
        return self.method.loop

    def count(self, setting: Count) -> int:
        return self.counts[self.method.counts.index(setting)]

    @property
    def title(self) -> str:
        return self.method.title(self)

    @property
    def tests_early(self) -> bool:
        return self.goal_test is GoalTest.GENERATION

    @property
    def branch_and_bound(self) -> bool:
        return self.method.exhaustive and self.loop.recursive and self.repeats is Repeats.CHEAPER

    @property
    def path_is_a_stack(self) -> bool:
        """Whether repeats are checked against a path that changes only at its end."""
        return self.repeats is Repeats.PATH and self.loop.recursive and self.worse is not Worse.POSTPONE

    @property
    def priority(self) -> Priority:
        """With the weight, and still in whole numbers, so that ties are exact."""
        g, h = self.method.priority
        return Priority(g * self.weight.denominator, h * self.weight.numerator)

    @property
    def goes_by_score(self) -> bool:
        """Whether its priority chooses the next node. In a recursive search it only sets a bound."""
        return any(self.priority) and not self.loop.recursive

    @property
    def formula(self) -> str:
        """The priority as a reader sees it, such as “g + 1.5 × h”."""
        g, h = self.method.priority
        factors = {"g": Fraction(g), "h": h * self.weight}
        return " + ".join(
            letter if factor == 1 else f"{number(as_decimal(factor))} × {letter}"
            for letter, factor in factors.items()
            if factor
        )

    @property
    def may_revisit(self) -> bool:
        """Whether one round can visit a state twice."""
        return self.loop.two_sided or not (self.repeats.skips_visited or self.repeats is Repeats.GENERATED)

    @cached_property
    def uses_cost(self) -> bool:
        return bool(self.method.priority.g) or self.branch_and_bound

    @cached_property
    def uses_estimates(self) -> bool:
        orders_by_estimate = self.ties is Ties.ESTIMATE or self.children is Children.ESTIMATE
        return bool(self.method.priority.h) or self.worse is not Worse.ALLOW or orders_by_estimate
