"""The graphs that a race may be run on: a puzzle's own road map, or its whole space if that is small."""

from functools import cache

from generator.figures.shared.context import FigureContext
from generator.figures.shared.layout import Point, pulled_together
from generator.figures.shared.network_map import Link, Network
from generator.figures.shared.road_map import road_ends, road_prices, town_numbers, town_places
from generator.figures.shared.space_graph import DOT
from generator.language import _
from generator.search.space import Space

MOST_STATES, MOST_LINKS = 130, 900
# Up to this many states stand in columns by their distance from the start, and are named if their names are short.
IN_COLUMNS = 48
LONGEST_NAME = 12


def road_network(context: FigureContext) -> Network | None:
    plan, towns = context.model.road_map, town_numbers(context)
    if plan is None or not towns:
        return None
    roads = zip(plan.roads, road_ends(plan), road_prices(context, plan), strict=True)
    links = [Link(source, target, road.both_ways, price) for road, (source, target), price in roads if source != target]
    points = town_places(context, plan, towns[context.program.start])
    return Network(
        points,
        links,
        plan.nodes,
        towns[context.program.start],
        {number for state, number in towns.items() if context.program.is_goal(state)},
        cache(lambda run: context.results.view(run).measure_states(towns.__getitem__)),
        caption="",
        shape=None if plan.positions else _shape(*(len(set(values)) for values in zip(*points, strict=True))),
    )


def state_network(context: FigureContext, space: Space) -> Network | None:
    numbers = range(space.size)
    if space.size > MOST_STATES:
        return None
    moves = dict.fromkeys((source, target) for source, target, _cost in space.links(numbers))
    pairs = [move for move in moves if move[0] < move[1] or move[::-1] not in moves]
    if len(pairs) > MOST_LINKS:
        return None
    in_columns = space.size <= IN_COLUMNS
    points = _in_columns(space) if in_columns else pulled_together([(DOT, DOT)] * space.size, pairs).centres
    links = [Link(a, b, (b, a) in moves, faint=in_columns and abs(points[a][0] - points[b][0]) != 1) for a, b in pairs]
    names = list(map(context.program.text, space.states(numbers)))
    return Network(
        points,
        links,
        names if in_columns else [""] * space.size,
        0,
        set(space.goals),
        cache(lambda run: context.results.view(run).numbers_in(space)),
        caption=_("Each dot is a position, and each line a move."),
        labelled=max(map(len, names)) <= LONGEST_NAME,
        shape=_shape(len(space.depths), max(space.depths)) if in_columns else None,
    )


def _in_columns(space: Space) -> list[Point]:
    return [(depth, row - (count - 1) / 2) for depth, count in enumerate(space.depths) for row in range(count)]


def _shape(columns: int, rows: int) -> float:
    return max(1.45, min(3.5, columns / rows))
