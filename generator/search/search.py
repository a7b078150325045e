"""A run in progress: what it was asked, what it has found, and its limits."""

from msgspec import Struct, field

from generator.rules.program import Program
from generator.search.log import Log
from generator.search.node import Node
from generator.search.resources import nodes_that_fit
from generator.search.run import Limit
from generator.search.settings import DEFAULT_LIMITS, Limits
from generator.search.strategy import Strategy
from generator.search.way_back import WayBack


class LimitReached(Exception):
    def __init__(self, limit: Limit) -> None:
        self.limit = limit


class Search(Struct):
    """It grows one `Tree`, or one for each round or side."""

    program: Program
    strategy: Strategy
    limits: Limits
    way_back: WayBack | None = None
    log: Log = field(default_factory=Log)
    best: Node | None = None  # the cheapest goal so far
    other_half: Node | None = None  # where two sides met: the backward node of the same state as `best`
    stuck: Node | None = None  # where it ended, since no child of that node looked better
    held_back: bool = False  # a bound kept it from some move
    # These two follow from the limits.
    room: int = 0  # for nodes that wait
    most_visits: int = 0

    def __post_init__(self) -> None:
        self.room = nodes_that_fit(self.program, self.limits.visits, DEFAULT_LIMITS.visits)
        remembers = self.strategy.repeats.remembers_states
        self.most_visits = min(self.limits.visits, self.room) if remembers else self.limits.visits

    def out_of_visits(self) -> LimitReached:
        return LimitReached(Limit.VISITS if self.log.visited >= self.limits.visits else Limit.MEMORY)

    def run_out_of_room(self, children: list[Node]) -> None:
        """These children have made the frontier too large. That stops a search, unless they end it anyway."""
        finds_goal = self.strategy.tests_early and any(self.program.is_goal(child.state) for child in children)
        if not finds_goal and not self.strategy.loop.two_sided:  # which counts its memory itself
            raise LimitReached(Limit.MEMORY)
