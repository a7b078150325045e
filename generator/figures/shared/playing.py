"""All that the browser needs to play a puzzle: the compiled rules, the picture, and true distances where they fit."""

from itertools import accumulate
from typing import Any

from generator.figures.shared.context import FigureContext
from generator.figures.shared.pictures import Painter
from generator.rules.export import Exporter
from generator.rules.program import State

# Beyond this many values the table would take too long to load, and only the best route is given.
MOST_TABULATED = 1_200_000
LONGEST_ROUTE = 5_000


def play_data(context: FigureContext, with_hints: bool) -> dict[str, Any]:
    painter = context.large
    data = _rules(context, painter, with_taps=True)
    data["areas"] = painter.scene.let.get("_areas", []) if painter.scene else []
    data["anyOrder"] = bool(painter.scene and painter.scene.taps_in_any_order)
    return data | (_distances(context) if with_hints else {})


def picture_data(context: FigureContext) -> dict[str, Any]:
    """The rules, with the small picture that a tree shows. Without a scene, a state is shown as its text."""
    scene = context.small.scene
    size = scene and {"width": scene.width, "height": scene.height, "background": context.small.background}
    return _rules(context, context.small, with_taps=False) | {"scene": size}


def _rules(context: FigureContext, painter: Painter, with_taps: bool) -> dict[str, Any]:
    exporter = Exporter(context.program)
    data = exporter.rules(painter.scope if with_taps else None)
    data["sprites"] = [[exporter.text(markup), exporter.text(when)] for markup, when in painter.sprites]
    return data | {"nodes": exporter.nodes, "words": context.program.words, "priced": context.priced}


def _distances(context: FigureContext) -> dict[str, Any]:
    """Solvable states, grouped by the cost and the moves that they still need."""
    program, space, route = context.program, context.results.space, context.results.best.route
    known: list[tuple[State, int, int]] = []
    complete = context.results.best.solvable is False
    if space and not complete and space.size * len(program.start) <= MOST_TABULATED:
        complete = True
        known = list(
            zip(space.states(range(space.size)), map(int, space.cost_left), map(int, space.moves_left), strict=True)
        )
    elif route and len(route.moves) <= LONGEST_ROUTE:
        spent = accumulate(map(program.step_cost, route.moves, route.states), initial=0)
        known = [
            (state, route.cost - cost, len(route.moves) - n)
            for n, (state, cost) in enumerate(zip(route.states, spent, strict=True))
        ]
    groups: dict[tuple[int, int], list[str]] = {}
    key = ",".join(["%d"] * len(program.start))
    for state, cost, moves in known:
        if moves >= 0:
            groups.setdefault((cost, moves), []).append(key % state)
    return {
        "complete": complete,
        "distances": [[str(cost), moves, " ".join(sorted(keys))] for (cost, moves), keys in sorted(groups.items())],
    }
