"""Sorts the states of a large space into a grid, by how far each is from the start and from a goal."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from itertools import compress, count
from math import gcd
from operator import add
from typing import NamedTuple

from generator.diagnostics import ContentError
from generator.figures.shared.context import FigureContext
from generator.language import _, number, sentences
from generator.rules.program import TooManyDigits
from generator.rules.spec import INFINITY
from generator.search.settings import Repeats
from generator.search.space import DEAD, Space
from generator.search.strategy import Strategy
from generator.search.view import NOWHERE

MOST_BINS = 40
MOST_TICKS = 4
# Without a survey, one run that wanders far must not squeeze the others into a corner.
FARTHEST = 2


class Scale:
    """Whole numbers from 0 in equal bins. Those past `most` share a last bin, a little apart."""

    def __init__(
        self, title: str, values: Collection[int], show: Callable[[int], str], most: float = INFINITY, beyond: str = ""
    ) -> None:
        self.title, self.show = title, show
        within = [max(0, int(value)) for value in values if value <= most and value != INFINITY]
        unit, top = gcd(*within) or 1, max(within, default=0)
        self.step = unit * (top // unit // MOST_BINS + 1)
        self.unit, self.last = unit, top // self.step
        self.top = top
        self.beyond = (beyond or f">{show(top)}") if len(within) < len(values) else ""
        self.size = self.last + 1 + (max(1, self.last // 12) + 1 if self.beyond else 0)

    def bin(self, value: float) -> int:
        return self.size - 1 if value > self.top else max(0, int(value)) // self.step

    def ticks(self) -> list[tuple[float, str]]:
        """Round values, each with its place in bins."""
        strides = (self.unit * factor * 10**power for power in count() for factor in (1, 2, 5))
        stride = next(each for each in strides if self.top // each < MOST_TICKS)
        offset = (self.step - self.unit) / (2 * self.step)  # a bin's dot stands at the middle of its values
        ticks = [(value / self.step - offset, self.show(value)) for value in range(0, self.top + 1, stride)]
        if self.beyond:
            ticks = [*(tick for tick in ticks if tick[0] < 0.72 * self.size), (self.size - 1, self.beyond)]
        return ticks


class Gathering(NamedTuple):
    """A spot is a column's number times the number of rows, plus a row's."""

    across: Scale
    up: Scale | None  # None if nothing tells how near a goal is, so there is a single row
    counts: Mapping[int, int]  # by spot: how much it holds
    spots: Mapping[str, Sequence[int]]  # for each run, by node
    revisits: Mapping[str, Sequence[int]]  # for each run, the steps that add nothing to a count
    goals_at_foot: bool
    caption: str
    ground: str


def by_distance(context: FigureContext, space: Space, runs: Sequence[str]) -> Gathering:
    levels = [space.costs_left_among(level) for level in space.levels]
    costs = set().union(*levels)
    across = Scale(_("Moves from the start"), range(len(levels)), number)
    title = _("Cost to the goal") if context.priced else _("Moves to the goal")
    distances = {cost: INFINITY if cost == DEAD else cost for cost in costs}
    up = Scale(title, distances.values(), context.amount, beyond="∞") if space.goals else None
    rows = {cost: up.bin(distance) if up else 0 for cost, distance in distances.items()}
    columns = [across.bin(depth) * (up.size if up else 1) for depth in range(len(levels))]
    counts: Counter[int] = Counter()
    for column, level in zip(columns, levels, strict=True):
        for cost, states in level.items():
            counts[column + rows[cost]] += states
    numbers = {run: context.results.view(run).numbers_in(space) for run in runs}
    spots = {run: space.sum_by_distances(each, columns, rows) for run, each in numbers.items()}
    caption = sentences(
        _(
            "All %(states)s positions are gathered by their true distances: the more positions, the larger the dot.",
            states=space.size,
        ),
        _("From those at ∞, no goal can be reached.") if up and up.beyond else None,
        None if up else _("No goal can be reached from any of them."),
        _("A search from the goal is not shown, as it is outside this space.")
        if any(NOWHERE in map(each.__getitem__, context.results.view(run).roots) for run, each in numbers.items())
        else None,
    )
    revisits = {
        run: context.results.view(run).schedule.revisits(numbers[run])
        for run in runs
        if _may_revisit(context.puzzle.strategies[run])
    }
    return Gathering(across, up, counts, spots, revisits, bool(up), caption, _("not visited"))


def _may_revisit(strategy: Strategy) -> bool:
    return strategy.loop.two_sided or not (strategy.repeats.skips_visited or strategy.repeats is Repeats.GENERATED)


def by_estimate(context: FigureContext, runs: Sequence[str]) -> Gathering:
    """With no survey only the runs' own nodes are known, and they are gathered by depth."""
    views = {run: context.results.view(run) for run in runs}
    depths = {run: view.depths() for run, view in views.items()}
    reach = [len(route.moves) for run in runs if (route := context.results.run(run).route)]
    nearest = min(reach or map(max, depths.values()))
    deepest = max(map(max, depths.values()))
    across = Scale(_("Depth in the tree"), range(deepest + 1), number, max(MOST_BINS - 1, FARTHEST * nearest))
    up, rows = _estimate_rows(context, runs)
    columns = [across.bin(depth) * (up.size if up else 1) for depth in range(deepest + 1)]
    spots: dict[str, Sequence[int]] = {}
    counts: Counter[int] = Counter()
    for run, view in views.items():
        in_columns = map(columns.__getitem__, depths[run])
        spots[run] = list(map(add, in_columns, rows[run]) if up else in_columns)
        for nodes in view.schedule.nodes_by_round():
            counts |= Counter(compress(spots[run][nodes], view.schedule.kept[nodes]))
    caption = sentences(
        _("The survey stopped at a limit, so true distances are not known."),
        _("Only the nodes of these runs are gathered: the more nodes, the larger the dot."),
        _("A search from the goal counts its depth from there.")
        if any(context.puzzle.strategies[run].loop.two_sided for run in runs)
        else None,
    )
    return Gathering(across, up, counts, spots, {}, False, caption, _("reached by some run"))


def _estimate_rows(context: FigureContext, runs: Sequence[str]) -> tuple[Scale | None, dict[str, list[int]]]:
    """All runs are measured by one heuristic: the first that any of them uses, or else the puzzle's first."""
    program, strategies = context.program, [context.puzzle.strategies[run] for run in runs]
    used = [strategy.heuristic for strategy in strategies if strategy.uses_estimates and strategy.heuristic]
    if not (heuristic := next(iter([*used, *program.heuristics]), None)):
        return None, {}
    estimate = program.estimate(heuristic)
    try:
        estimates = {run: context.results.view(run).measure_states(estimate) for run in runs}
    except (ContentError, TooManyDigits):  # at a state of a run that never asked for an estimate
        return None, {}
    values = {max(0, value) for value in set().union(*estimates.values())}
    most = 2 * FARTHEST * max(estimate(program.start), MOST_BINS * program.scale // 4)
    up = Scale(_("Estimate: %(heuristic)s", heuristic=heuristic), values, context.amount, most)
    row_of = cache(up.bin)
    return up, {run: list(map(row_of, each)) for run, each in estimates.items()}
