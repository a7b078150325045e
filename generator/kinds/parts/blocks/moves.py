"""The moves of one family of blocks, as a rule and the tables that it reads."""

from collections.abc import Iterator

from generator.kinds.parts.blocks.families import Family, NumberedBoard
from generator.kinds.shared.boards import DIRECTIONS, Square, connected, shifted
from generator.kinds.shared.handling import NOT_HERE
from generator.rules.spec import Literal, MoveRule

CROWDED = 4  # empty cells, or fewer
WAY_IS_FREE = "all(cells[cell] == 0 for cell in needs)"


def _journeys(grid: NumberedBoard, family: Family, metric: str) -> Iterator[tuple[Square, Square, list[Square]]]:
    """Each origin and destination, with the cells that must be empty."""
    spots = set(family.spots)
    for origin in family.spots:
        own = family.cover(origin)
        if metric == "piece":
            # Every step onto a new spot takes at least one more of the empty cells.
            for spot, steps in connected(origin, spots).items():
                if 0 < steps <= grid.empty_cells:
                    entered = [cell for cell in family.cover(spot) if cell not in own]
                    if len(entered) <= grid.empty_cells:
                        yield origin, spot, entered
            continue
        for way in DIRECTIONS:
            swept, spot = list[Square](), shifted(origin, way)
            while spot in spots:
                entered = [cell for cell in family.cover(spot) if cell not in own and cell not in swept]
                if len(swept := swept + entered) > grid.empty_cells:
                    break
                yield origin, spot, swept
                if metric == "step":
                    break
                spot = shifted(spot, way)


def family_moves(
    grid: NumberedBoard, family: Family, metric: str, let: dict[str, Literal], define: dict[str, str], number: int
) -> MoveRule:
    """It adds its tables to `let` and `define`, under names that end in the family's `number`."""
    journeys, parts = list(_journeys(grid, family, metric)), range(len(family.shape))
    let[f"slides{number}"] = [
        [
            f"{family.letter} {grid.name(origin)} → {grid.name(spot)}",
            *(grid.numbers(cells) for cells in (family.cover(origin), family.cover(spot), needed)),
            shifted(spot, origin, -1),
        ]
        for origin, spot, needed in journeys
    ]
    free = WAY_IS_FREE
    if metric == "piece":
        # With few empty cells each origin has few spots around it. With many, one flood for each piece is smaller.
        crowded = grid.empty_cells <= CROWDED
        free = (_flood_each_origin if crowded else _flood_each_piece)(grid, family, number, let, define)
    return MoveRule(
        "{label}",
        each=[f"n, (label, old, new, needs, by) in enumerate(slides{number})"],
        when=f"cells[old[0]] == {family.code} and {free}",
        do=[
            " = ".join(f"cells[old[{part}]]" for part in parts) + " = 0",
            ", ".join(f"cells[new[{part}]]" for part in parts)
            + " = "
            + ", ".join(str(family.code + part) for part in parts),
        ],
        gestures=f"[[old[0] if cells[old[0]] == {family.code} else {NOT_HERE}, by[1], by[0], new[0]]]",
    )


def _flood(name: str, fits: str, seeds: str, links: str, rounds: int, define: dict[str, str]) -> str:
    """A spot is reached if the piece fits there, and it is a seed or lies next to a spot reached a round earlier."""
    further = "false"
    for steps in range(max(1, rounds)):
        define[f"{name}_{steps}"] = (
            f"[fit and (seed or {further}) for fit, seed, near in zip({fits}, {seeds}, {links})]"
        )
        further = f"any({name}_{steps}[n] for n in near)"
    return f"{name}_{steps}"


def _flood_each_origin(
    grid: NumberedBoard, family: Family, number: int, let: dict[str, Literal], define: dict[str, str]
) -> str:
    positions = {journey[:2]: n for n, journey in enumerate(_journeys(grid, family, "piece"))}
    around = [[(origin, shifted(spot, way)) for way in DIRECTIONS] for origin, spot in positions]
    let[f"beside{number}"] = [any(origin == spot for origin, spot in pairs) for pairs in around]
    let[f"links{number}"] = [[positions[pair] for pair in pairs if pair in positions] for pairs in around]
    define[f"fits{number}"] = f"[{WAY_IS_FREE} for _, _, _, needs, _ in slides{number}]"
    return (
        _flood(f"reach{number}", f"fits{number}", f"beside{number}", f"links{number}", grid.empty_cells, define) + "[n]"
    )


def _flood_each_piece(
    grid: NumberedBoard, family: Family, number: int, let: dict[str, Literal], define: dict[str, str]
) -> str:
    spots, firsts = family.spots, f"firsts{number}"
    let[firsts] = grid.numbers(spots)
    let[f"spot{number}"] = [spots.index(cell) if cell in spots else 0 for cell, _ in grid.board]
    let[f"covers{number}"] = covers = [grid.numbers(family.cover(spot)) for spot in spots]
    let[f"under{number}"] = [
        [n for n, cover in enumerate(covers) if grid.number(cell) in cover] for cell, _ in grid.board
    ]
    let[f"links{number}"] = [
        [spots.index(near) for way in DIRECTIONS if (near := shifted(spot, way)) in spots] for spot in spots
    ]
    define[f"stands{number}"] = f"[cells[first] == {family.code} for first in {firsts}]"
    reaches = []
    for twin in range(family.pieces):
        here, room, fits = (f"{name}{number}_{twin}" for name in ("here", "room", "fits"))
        define[here] = f"[yes and sum(stands{number}[:n]) == {twin} for n, yes in enumerate(stands{number})]"
        define[room] = f"[code == 0 or any({here}[n] for n in over) for code, over in zip(cells, under{number})]"
        define[fits] = f"[all({room}[cell] for cell in cover) for cover in covers{number}]"
        reach = _flood(
            f"reach{number}_{twin}", fits, here, f"links{number}", min(grid.empty_cells + 1, len(spots)), define
        )
        reaches.append(f"{here}[spot{number}[old[0]]] and {reach}[spot{number}[new[0]]]")
    return f"({' or '.join(reaches)})"
