"""The whole state space as a graph, with the best routes marked."""

from html import escape
from math import copysign, dist

from generator.figures.shared.context import FigureContext
from generator.figures.shared.geometry import MARGIN, Drawing, Spot, connect
from generator.figures.shared.layout import Point, lay_out
from generator.figures.shared.pictures import state_key
from generator.language import _
from generator.search.space import DEAD, Space

PICTURED_STATES = 48
DOTTED_STATES = 750
COMFORTABLE_WIDTH = 900
NAMED_GOALS = 1


def state_graph(context: FigureContext, space: Space) -> Drawing:
    """Small spaces are drawn in pictures, level by level; larger ones as dots, wherever the links pull them."""
    states, best = space.states(range(space.size)), space.best_graph
    links = dict.fromkeys((source, target) for source, target, _cost in space.links(range(space.size)))
    depth = [level for level, numbers in enumerate(space.levels) for _number in numbers]
    pictures = [context.small.draw(state) for state in states] if space.size <= PICTURED_STATES else []
    sizes: list[Point] = [(picture.width + 8, picture.height + 8) for picture in pictures] or [(10, 10)] * space.size
    if pictures:
        across = len(space.depths) * (sizes[0][0] + 28)
        sideways = across <= COMFORTABLE_WIDTH or max(space.depths) * (sizes[0][0] + 14) > across
        onward = [(source, target) for source, target in links if depth[target] > depth[source]]
        layout = lay_out(
            sizes,
            onward,
            rankdir="LR" if sideways else "TB",
            nodesep="0.2" if sideways or max(space.depths) > 4 else "0.5",
            ranksep="0.38" if sideways else "0.26",
        )
        stretch, margin = 1.0, 22
    else:
        layout = lay_out(
            sizes,
            [link for link in links if link[0] < link[1] or link[::-1] not in links],
            "neato",
            start="1",
            maxiter="120",
        )
        stretch, margin = (
            min(COMFORTABLE_WIDTH - 40, 52 * space.size**0.5) / max(layout.width, layout.height, 1),
            2 * MARGIN,
        )
        if layout.centres[0][1] > layout.height / 2:  # the start belongs at the top
            layout = layout._replace(centres=[(x, layout.height - y) for x, y in layout.centres])
    spots = [
        Spot((round(x * stretch) + margin, round(y * stretch) + margin), size)
        for (x, y), size in zip(layout.centres, sizes, strict=True)
    ]

    middle = layout.width / 2 + margin, layout.height / 2 + margin
    paths: dict[str, list[str]] = {"far": [], "near": [], "solution": []}
    for source, target in links:
        mutual = (target, source) in links
        chosen = target in best.get(source, ()) or (mutual and source in best.get(target, ()))
        if not mutual or source < target:
            near = not pictures or abs(depth[source] - depth[target]) == 1
            path = connect(
                spots[source],
                spots[target],
                0 if near else _inwards(spots[source], spots[target], middle),
                not mutual and (near or chosen),
            )[0]
            paths["solution" if chosen else "near" if near else "far"].append(path)
    parts = [f'<path class="link {look}" d="{"".join(each)}"/>' for look, each in paths.items() if each]
    names = []
    looks_used = {"far"} if paths["far"] else set[str]()
    for number, (state, spot) in enumerate(zip(states, spots, strict=True)):
        left = space.moves_left[number]
        looks = [
            look
            for look, holds in {
                "start": not number,
                "goal": not left,
                "solution": number in best,
                "dead": left == DEAD,
            }.items()
            if holds
        ]
        looks_used.update(looks)
        (x, y), (width, height) = spot
        inside = pictures[number].use(x - width / 2 + 4, y - height / 2 + 4) if pictures else ""
        if name := _("start") if not number else _("goal") if not left and len(space.goals) <= NAMED_GOALS else "":
            above = not number or y < middle[1] * stretch
            names.append(
                f'<text class="price" x="{x:g}" '
                f'y="{y - height / 2 - 5 if above else y + height / 2 + 14:g}">{name}</text>'
            )
        title = escape(context.program.text(state))
        parts.append(
            f'<g class="spot {" ".join(looks)}" '
            f'data-state="{state_key(state)}"><title>{title}</title>{spot.frame(5)}{inside}</g>'
        )
    width, height = (round(extent * stretch) + 2 * margin for extent in (layout.width, layout.height))
    return Drawing(width, height, "".join(parts + names), looks_used, spots[0].centre[0])


def _inwards(source: Spot, target: Spot, middle: Point) -> float:
    """A bend towards the middle of the drawing, which keeps a long curve inside it and off its own column."""
    (ax, ay), (bx, by) = source.centre, target.centre
    side = (middle[0] - ax) * (by - ay) - (middle[1] - ay) * (bx - ax)
    return copysign(min(110, 24 + dist(source.centre, target.centre) / 6), side)
