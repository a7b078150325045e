"""Sorts the states of a large space into a grid, by how far each is from the start and from a goal."""

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count
from math import gcd
from operator import add
from typing import NamedTuple

from generator.diagnostics import ContentError
from generator.figures.shared.context import FigureContext
from generator.language import _, number, sentences
from generator.rules.program import State, TooManyDigits
from generator.rules.spec import INFINITY
from generator.search.columns import Column, counted, flagged, picked
from generator.search.space import DEAD, Space
from generator.search.view import NOWHERE, SearchView

MOST_BINS = 40
MOST_TICKS = 4
# Without a survey, one run that wanders far must not squeeze the others into a corner.
FARTHEST = 2
Estimate = Callable[[State], int]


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


class SortedSpace(NamedTuple):
    up: Scale | None
    counts: Mapping[int, int]
    spots: Column  # by the number of a state in the survey


def by_distance(context: FigureContext, space: Space, runs: Sequence[str]) -> Gathering:
    across = Scale(_("Moves from the start"), range(len(space.depths)), number)
    grid = _by_cost_left(context, space, across) if space.goals else _without_goals(context, space, across, runs)
    numbers = _by_node(context, runs, lambda view: view.numbers_in(space))
    caption = sentences(
        _space_caption(space, grid.up),
        _("A search from the goal is not shown, as it is outside this space.")
        if any(NOWHERE in map(each.__getitem__, context.results.view(run).roots) for run, each in numbers.items())
        else None,
    )
    grid.spots.append(NOWHERE)  # for the number `NOWHERE`
    spots = {run: picked(grid.spots, each) for run, each in numbers.items()}
    revisits = {
        run: context.results.view(run).schedule.revisits(numbers[run])
        for run in runs
        if context.results.view(run).may_revisit
    }
    return Gathering(across, grid.up, grid.counts, spots, revisits, bool(space.goals), caption, _("not visited"))


def _by_node(
    context: FigureContext, runs: Sequence[str], work: Callable[[SearchView], Sequence[int]]
) -> dict[str, Sequence[int]]:
    """For each run. One that is the start of another, as breadth-first is of exhaustive, shares its numbers."""
    views = {run: context.results.view(run) for run in runs}
    found: dict[str, Sequence[int]] = {}
    for run, view in sorted(views.items(), key=lambda pair: -pair[1].generated):
        longer = next((other for other in found if view.is_start_of(views[other])), None)
        found[run] = work(view) if longer is None else found[longer][: view.generated]
    return {run: found[run] for run in runs}


def _by_cost_left(context: FigureContext, space: Space, across: Scale) -> SortedSpace:
    levels = [space.costs_left_among(level) for level in space.levels]
    title = _("Cost to the goal") if context.priced else _("Moves to the goal")
    distances = {cost: INFINITY if cost == DEAD else cost for cost in set().union(*levels)}
    up = Scale(title, distances.values(), context.amount, beyond="∞")
    rows = {cost: up.bin(distance) for cost, distance in distances.items()}
    columns = [across.bin(depth) * up.size for depth in range(len(levels))]
    counts: Counter[int] = Counter()
    for column, level in zip(columns, levels, strict=True):
        for cost, states in level.items():
            counts[column + rows[cost]] += states
    return SortedSpace(up, counts, space.sum_by_distances(columns, rows))


def _without_goals(context: FigureContext, space: Space, across: Scale, runs: Sequence[str]) -> SortedSpace:
    """Every state is as far from a goal as any other, so the rows show how near it seems."""

    def measure(estimate: Estimate) -> list[list[int]]:
        return [list(map(estimate, space.states(level))) for level in space.levels]

    up, rows = _estimate_rows(context, runs, measure)
    spots: list[int] = []
    for depth, states in enumerate(space.depths):
        column = across.bin(depth)
        spots += [column * up.size + row for row in rows[depth]] if up else [column] * states
    return SortedSpace(up, Counter(spots), array("i", spots))


def _space_caption(space: Space, up: Scale | None) -> str:
    if up and not space.goals:
        gathered = _(
            "All %(states)s positions are gathered by distance and estimate: the more positions, the larger the dot.",
            states=space.size,
        )
    else:
        gathered = _(
            "All %(states)s positions are gathered by their true distances: the more positions, the larger the dot.",
            states=space.size,
        )
    if not space.goals:
        return sentences(gathered, _("No goal can be reached from any of them."))
    return sentences(gathered, _("From those at ∞, no goal can be reached.") if up and up.beyond else None)


def by_estimate(context: FigureContext, runs: Sequence[str]) -> Gathering:
    """With no survey only the runs' own nodes are known, and they are gathered by depth."""
    views = {run: context.results.view(run) for run in runs}
    depths = _by_node(context, runs, lambda view: view.depths())
    reach = [len(route.moves) for run in runs if (route := context.results.run(run).route)]
    nearest = min(reach or map(max, depths.values()))
    deepest = max(map(max, depths.values()))
    across = Scale(_("Depth in the tree"), range(deepest + 1), number, max(MOST_BINS - 1, FARTHEST * nearest))

    def measure(estimate: Estimate) -> list[Sequence[int]]:
        return list(_by_node(context, runs, lambda view: view.measure_states(estimate)).values())

    up, rows = _estimate_rows(context, runs, measure)
    columns = [across.bin(depth) * (up.size if up else 1) for depth in range(deepest + 1)]
    spots: dict[str, Sequence[int]] = {}
    counts: Counter[int] = Counter()
    for lane, (run, view) in enumerate(views.items()):
        in_columns = map(columns.__getitem__, depths[run])
        spots[run] = array("i", map(add, in_columns, rows[lane]) if up else in_columns)
        for nodes in view.schedule.nodes_by_round():
            counts |= counted(flagged(spots[run][nodes], view.schedule.kept[nodes]))
    caption = sentences(
        _("The survey stopped at a limit, so true distances are not known."),
        _("Only the nodes of these runs are gathered: the more nodes, the larger the dot."),
        _("A search from the goal counts its depth from there.")
        if any(context.puzzle.strategies[run].loop.two_sided for run in runs)
        else None,
    )
    return Gathering(across, up, counts, spots, {}, False, caption, _("reached by some run"))


def _estimate_rows(
    context: FigureContext, runs: Sequence[str], measure: Callable[[Estimate], Sequence[Sequence[int]]]
) -> tuple[Scale | None, list[list[int]]]:
    """The row of each value that `measure` gives. The heuristic is the first that a run uses, or the puzzle's first."""
    program, strategies = context.program, [context.puzzle.strategies[run] for run in runs]
    used = [strategy.heuristic for strategy in strategies if strategy.uses_estimates and strategy.heuristic]
    if not (heuristic := next(iter([*used, *program.heuristics]), None)):
        return None, []
    estimate = program.estimate(heuristic)
    try:
        estimates = measure(estimate)
    except (ContentError, TooManyDigits):  # at a state that no run asked an estimate of
        return None, []
    values = set[int]().union(*estimates)
    most = 2 * FARTHEST * max(estimate(program.start), MOST_BINS * program.scale // 4)
    up = Scale(
        _("Estimate: %(heuristic)s", heuristic=heuristic), {max(0, value) for value in values}, context.amount, most
    )
    row_of = {value: up.bin(value) for value in values}
    return up, [list(map(row_of.__getitem__, each)) for each in estimates]
