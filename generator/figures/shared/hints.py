"""What the player's hints rest on: a route, and every state's true distance from the goal where those fit."""

from typing import Any

from generator.figures.shared.canvas import Canvas
from generator.search.space import Space

# In values, which is states times the values of each.
MOST_LISTED, MOST_PACKED = 100_000, 4_000_000
LONGEST_ROUTE = 100_000


def hints(canvas: Canvas) -> dict[str, Any] | None:
    """None where nothing is known that could help."""
    results = canvas.results
    if results.best.solvable is False:
        return {"unsolvable": True}
    route = results.best.route or results.cheapest_found
    if not route:
        return None
    known = _distances(canvas, results.space) if results.space else {}
    if not known and len(route.moves) > LONGEST_ROUTE:
        return None
    best = {"moves": len(route.moves), "cost": str(route.cost), "proved": route is results.best.route}
    return {"best": best} | (known or {"route": route.moves})


def _distances(canvas: Canvas, space: Space) -> dict[str, Any]:
    """Of the states from which a goal can be reached. Any other is a dead end."""
    values = space.size * len(space.program.start)
    if values <= MOST_LISTED:
        return {"listed": _listed(space)}
    if values > MOST_PACKED:
        return {}
    # Only here is NumPy worth its time to load.
    from generator.figures.shared.packed_distances import packed

    table = packed(space)
    return {"packed": canvas.offer_data("hints.js", table)} if table else {}


def _listed(space: Space) -> list[list[Any]]:
    """The states' keys, grouped by the cost and the moves that they still need."""
    groups: dict[tuple[int, int], list[str]] = {}
    key = ",".join(["%d"] * len(space.program.start))
    for state, cost, moves in zip(space.states(range(space.size)), space.cost_left, space.moves_left, strict=True):
        if moves >= 0:
            groups.setdefault((int(cost), int(moves)), []).append(key % state)
    return [[str(cost), moves, " ".join(sorted(keys))] for (cost, moves), keys in sorted(groups.items())]
