"""A grid whose cells are variables or givens, as a Sudoku is."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil, sqrt

from generator.kinds.scenes.choices import ChoiceScene, VariableDrawing
from generator.kinds.shared.boards import Square
from generator.kinds.shared.drawing import Area, label, path, rect
from generator.language import _
from generator.rules.constraints.program import ConstraintProgram

PENCIL_SIZE, SMALL_CELL = 11, 15
# The room for one pencil mark of one character. A cell holds three by three at least.
MARK = 12
MOST_MARKS = 16


def number_grid(
    program: ConstraintProgram,
    givens: Sequence[Sequence[str]],
    box: tuple[int, int] | None = None,
    small: bool = False,
    names: Mapping[Square, str] | None = None,
) -> ChoiceScene:
    """The empty ones of the `givens` are the variables, in order. A `box` is so many rows by so many columns."""
    values = [program.value_text(0, position) for position in range(len(program.variables[0].values))]
    abreast = ceil(sqrt(len(values)))
    has_marks = not small and len(values) <= MOST_MARKS
    cell = SMALL_CELL if small else max(3, abreast if has_marks else 0) * (MARK + 5 * (max(map(len, values)) - 1))
    size, rows, columns = 12 if small else 22, len(givens), len(givens[0])
    background, variables = rect(0, 0, columns * cell, rows * cell, "sheet"), []
    given_areas: dict[str, Area] = {}
    for row, line in enumerate(givens):
        for column, given in enumerate(line):
            area = Area(column * cell, row * cell, cell, cell)
            x, y = area.middle
            if given:
                background += rect(*area, "given-cell") + label(x, y, given, "ink given", size)
                given_areas |= {names[row, column]: area} if names else {}
            else:
                chosen = [label(x, y, escape(value), "entry", size) for value in values]
                variables.append(
                    VariableDrawing([area], chosen, left=_marks(area, values, abreast) if has_marks else ())
                )
    background += path(_lines(rows, columns, cell, (1, 1)), "grid-line")
    background += path(_lines(rows, columns, cell, box or (rows, columns)), "box-line thin" if small else "box-line")
    invitation = _("Tap a cell, then a value. You can also type it.")
    return ChoiceScene(
        columns * cell, rows * cell, background, (), variables=variables, invitation=invitation, givens=given_areas
    )


def _marks(area: Area, values: Sequence[str], abreast: int) -> list[str]:
    across, down = (area.width - 3) / abreast, (area.height - 2) / ceil(len(values) / abreast)
    return [
        label(
            round(area.x + 1.5 + (n % abreast + 0.5) * across, 1),
            area.y + 1.3 + (n // abreast + 0.5) * down,
            escape(value),
            "faint",
            PENCIL_SIZE,
        )
        for n, value in enumerate(values)
    ]


def _lines(rows: int, columns: int, cell: int, every: tuple[int, int]) -> str:
    across = (f"M0 {row * cell}h{columns * cell}" for row in range(0, rows + 1, every[0]))
    down = (f"M{column * cell} 0v{rows * cell}" for column in range(0, columns + 1, every[1]))
    return "".join([*across, *down])
