"""What all the figures of one puzzle share."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar, cast

from generator import limits
from generator.decimals import rounded
from generator.figures.shared.pictures import Gallery, Painter
from generator.language import _, number
from generator.puzzles.results import Results
from generator.rules.program import State
from generator.search.run import Route

T = TypeVar("T")


class FigureContext:
    def __init__(self, results: Results) -> None:
        self.results, self.program, self.puzzle = results, results.program, results.puzzle
        self.model = results.puzzle.model
        self.gallery = Gallery()
        self._worked_out: dict[object, Any] = {}

    def once(self, work: Callable[["FigureContext"], T]) -> T:
        """For what several figures of the puzzle need."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        return cast(T, self._worked_out[work])

    @property
    def has_notation(self) -> bool:
        """Whether the author writes the states of a built-in kind in a way of their own."""
        return self.model.rules.usual_show is not None

    @cached_property
    def pictured(self) -> Painter:
        """The kind's small picture."""
        return Painter(self.program, self.model.scene, self.gallery)

    @cached_property
    def small(self) -> Painter:
        """For the nodes of trees and graphs, where the author's notation takes the picture's place."""
        return Painter(self.program, None, self.gallery) if self.has_notation else self.pictured

    @cached_property
    def large(self) -> Painter:
        return Painter(self.program, self.model.board, self.gallery) if self.model.board else self.pictured

    @cached_property
    def dead_ends(self) -> frozenset[State]:
        """The states from which no goal can be reached, where they are known and only some are."""
        space = self.results.space
        if (
            not space
            or not len(space.goals)
            or not 0 < space.dead_ends_among(range(space.size)) <= limits.MARKED_DEAD_ENDS
        ):
            return frozenset()
        return frozenset(space.states([number for number, moves in enumerate(space.moves_left) if moves < 0]))

    @property
    def fixed_move_names(self) -> list[str]:
        """Every move's name, or none if some depend on the state."""
        moves = self.program.moves
        if not all(isinstance(part, str) for move in moves for part in move.name):
            return []
        return list(dict.fromkeys("".join(map(str, move.name)).strip() for move in moves if move.updates))

    @cached_property
    def priced(self) -> bool:
        """Whether a route's cost says more than its number of moves."""
        return self.program.uniform_cost != self.program.scale

    def shown(self, scaled: int) -> int | Decimal:
        """A cost or an estimate as figures give it."""
        return self.rounded(self.results.amount(scaled))

    def is_rounded(self, scaled: int) -> bool:
        return self.model.rules.rounds_costs and self.shown(scaled) != self.results.amount(scaled)

    def rounded(self, amount: int | Decimal) -> int | Decimal:
        is_long = self.model.rules.rounds_costs and isinstance(amount, Decimal) and amount.is_finite()
        return rounded(Fraction(amount)) if is_long else amount

    def amount(self, scaled: int) -> str:
        return number(scaled if self.program.scale == 1 and type(scaled) is int else self.shown(scaled))

    def length(self, moves: int, cost: int) -> str:
        """“15 pours”, or “5 crossings at a cost of 17”."""
        counted = self.model.counted(moves)
        if not self.priced:
            return counted
        if self.is_rounded(cost):
            return _("%(moves)s at a cost of about %(cost)s", moves=counted, cost=self.amount(cost))
        return _("%(moves)s at a cost of %(cost)s", moves=counted, cost=self.amount(cost))

    def length_of(self, route: Route) -> str:
        return self.length(len(route.moves), route.cost)


def context_of(results: Results) -> FigureContext:
    if results.puzzle.has_moves:
        return FigureContext(results)
    from generator.figures.constraints.shared.context import ConstraintContext

    return ConstraintContext(results)
