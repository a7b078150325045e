"""The heuristics of sliding tiles that the rule language cannot express.

A run's printed program holds the source of the functions that it needs, so they use nothing but each other.
"""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import getsource

from generator.kinds.parts.tiles.groups import neighbours, pattern_views
from generator.rules.spec import ComputedHeuristic

Board = Sequence[int]


def tile_heuristics(goal: Sequence[int], columns: int) -> dict[str, ComputedHeuristic]:
    rows = len(goal) // columns

    def views() -> list[list[tuple[Board, Board, Board]]]:
        return [[(each.tiles, each.homes, each.cells) for each in view] for view in pattern_views(goal, columns)]

    def patterns() -> Callable[[Board], int]:
        from generator.kinds.bounds.tile_patterns import table_of

        return pattern_estimate(views(), cache(lambda homes: table_of(homes, rows, columns).data))

    def patterns_source() -> str:
        tables = f"lru_cache(None)(lambda homes: pattern_table(homes, {rows}, {columns}))"
        listed = "".join("    [\n" + "".join(f"        {group},\n" for group in view) + "    ],\n" for view in views())
        return _source(
            [neighbours, pattern_table, pattern_estimate],
            f"from functools import lru_cache\n\nVIEWS = [\n{listed}]\npatterns = pattern_estimate(VIEWS, {tables})",
        )

    return {
        "linear_conflict": ComputedHeuristic(
            "board",
            lambda: conflict_estimate(goal, columns),
            lambda: _source([conflict_estimate], f"linear_conflict = conflict_estimate({list(goal)}, {columns})"),
        ),
        "patterns": ComputedHeuristic("board", patterns, patterns_source),
    }


def _source(functions: Sequence[Callable[..., object]], ending: str) -> str:
    return "\n".join([*map(getsource, functions), ending])


def conflict_estimate(goal: "Board", columns: int) -> "Callable[[Board], int]":
    """Manhattan distance, and two moves for each tile that must leave its own line to let another pass."""
    homes = {tile: divmod(cell, columns) for cell, tile in enumerate(goal) if tile}
    known: dict[tuple[int, int, Board], int] = {}

    def moves_along(axis: int, line: int, tiles: "Board") -> int:
        distance, longest = 0, dict[int, int]()  # by a tile's home, the most tiles in order that end with it
        for place, tile in enumerate(tiles):
            if tile:
                home = homes[tile][1 - axis]
                distance += abs(place - home)
                if homes[tile][axis] == line:
                    longest[home] = 1 + max((count for other, count in longest.items() if other < home), default=0)
        known[axis, line, tiles] = moves = distance + 2 * (len(longest) - max(longest.values(), default=0))
        return moves

    def estimate(board: "Board") -> int:
        lines = [(0, row, board[row * columns : (row + 1) * columns]) for row in range(len(goal) // columns)]
        lines += [(1, column, board[column::columns]) for column in range(columns)]
        if len(known) > 500_000:
            known.clear()
        return sum([known[line] if line in known else moves_along(*line) for line in lines])

    return estimate


def pattern_estimate(
    views: "list[list[tuple[Board, Board, Board]]]", table_for: "Callable[[Board], Sequence[int]]"
) -> "Callable[[Board], int]":
    """Adds up each group's moves. A second view is the board's mirror image, and the higher sum counts."""
    groups = [[(tiles[::-1], cells, table_for(homes)) for tiles, homes, cells in view] for view in views]

    def estimate(board: "Board") -> int:
        highest, size = 0, len(board)
        for view in groups:
            moves = 0
            for tiles, cells, table in view:
                entry = 0
                for tile in tiles:
                    entry = entry * size + cells[board.index(tile)]
                moves += table[entry]
            highest = max(highest, moves)
        return highest

    return estimate


def pattern_table(homes: "Board", rows: int, columns: int) -> bytes:
    """For each placing of the blank and a group's tiles, the fewest moves of those tiles that bring them home."""
    size, beside = rows * columns, neighbours(rows, columns)
    weights = [size**digit for digit in range(len(homes))]
    table, is_seen = bytearray(size ** len(homes)), bytearray(size ** len(homes))
    level, moves = [sum(home * size**digit for digit, home in enumerate(homes))], 0
    while level:
        following = []
        for entry in level:
            if is_seen[entry]:
                continue
            is_seen[entry], table[entry] = 1, min(moves, 254)
            blank, weight_at = entry % size, {entry // weight % size: weight for weight in weights[1:]}
            for cell in beside[blank]:
                if cell in weight_at:
                    following.append(entry + (cell - blank) * (1 - weight_at[cell]))
                else:  # the other tiles move for nothing
                    level.append(entry + cell - blank)
        level, moves = following, moves + 1
    return bytes(table)
