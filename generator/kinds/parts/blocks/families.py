"""The pieces of `kind: blocks`, in families of one shape, and where the goal wants them."""

from msgspec import Struct

from generator.kinds.shared.boards import Board, Square, column_name, connected, shifted

EMPTY, WALL = 0, 1


class Family(Struct):
    """Pieces that can stand in for each other. In the state, their cells hold `code`, `code + 1`… in reading order."""

    letter: str
    shape: list[Square]  # from its first cell
    code: int
    spots: list[Square]  # where that cell can be
    target: Square | None
    pieces: int = 0

    def cover(self, spot: Square) -> list[Square]:
        return [shifted(spot, offset) for offset in self.shape]


class NumberedBoard(Struct):
    """The board, with a number and a name for each cell."""

    board: Board
    empty_cells: int

    def number(self, cell: Square) -> int:
        return cell[0] * self.board.width + cell[1]

    def numbers(self, cells: list[Square]) -> list[int]:
        return [self.number(cell) for cell in cells]

    def name(self, cell: Square) -> str:
        return f"{column_name(cell[1])}{cell[0] + 1}"


def _shape(cells: list[Square]) -> list[Square]:
    return [shifted(cell, cells[0], -1) for cell in cells]


def read_targets(board: Board, goal: Board) -> dict[str, Square]:
    if (goal.height, goal.width) != (board.height, board.width):
        raise goal.error(
            (0, 0), "the goal is not the size of the board", f"give it {board.height} rows of {board.width}"
        )
    pieces, wanted, walls = board.pieces(".#"), goal.pieces(".#"), set(board.where("#"))
    if not wanted:
        raise goal.error((0, 0), "the goal shows no piece", "draw the pieces that matter, where they must end")
    for letter, cells in wanted.items():
        if letter not in pieces:
            raise goal.error(cells[0], f"the board has no piece `{letter}`", "use the board's letters")
        if _shape(cells) != _shape(pieces[letter]) or walls.intersection(cells):
            raise goal.error(
                cells[0], f"`{letter}` cannot have this shape or place", "keep its shape, and keep it off the walls"
            )
    if moved := set(goal.where("#")) - walls:
        raise goal.error(min(moved), "the board has no wall here", "walls stay where they are")
    return {letter: cells[0] for letter, cells in wanted.items()}


def read_families(board: Board, targets: dict[str, Square]) -> tuple[list[Family], list[int]]:
    floor = dict.fromkeys(cell for cell, character in board if character != "#")
    codes = {cell: EMPTY if cell in floor else WALL for cell, _character in board}
    families: list[Family] = []
    for letter, cells in board.pieces(".#").items():
        if apart := set(cells) - set(connected(cells[0], set(cells))):
            raise board.error(min(apart), f"`{letter}` is in two parts", "give each piece its own letter")
        shape = _shape(cells)
        family = next(
            (each for each in families if each.shape == shape and not each.target and letter not in targets), None
        )
        if family is None:
            spots = [spot for spot in floor if all(shifted(spot, offset) in floor for offset in shape)]
            family = Family(letter, shape, 2 + sum(len(each.shape) for each in families), spots, targets.get(letter))
            families.append(family)
        family.pieces += 1
        codes.update({cell: family.code + part for part, cell in enumerate(cells)})
    return families, list(codes.values())
