"""The picture of a constraint puzzle: for each variable, what is drawn for each of its values."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from generator.kinds.shared.drawing import Area, Scene, bold_width, label, rect, text_width
from generator.language import _, sentences
from generator.rules.constraints.program import ConstraintProgram

# A variable with more values than this shows only the one that it takes.
MOST_CHIPS = 12
ROW, CHIP_HEIGHT, GAP = 25, 21, 3
NAME_LINE, GROUP_GAP, COLUMN_GAP = 19, 8, 18
# A table fits a phone, unless it would then be taller than a screen can show.
NARROW, TALLEST, WIDEST_TABLE = 290, 720, 620


class VariableDrawing(NamedTuple):
    """Each sequence has an item for each value, or none at all."""

    areas: Sequence[Area]  # where it stands, to be lit and tapped
    chosen: Sequence[str]
    empty: str = ""  # while it has no value
    left: Sequence[str] = ()  # then also, where pencil marks are shown: for each value that it still has,
    gone: Sequence[str] = ()  # and for each that it has lost
    filled: str = ""  # under `chosen`, whichever the value
    targets: Sequence[Area] = ()  # where a tap chooses that value


class ChoiceScene(Scene, frozen=True):
    variables: Sequence[VariableDrawing] = ()
    invitation: str = ""  # how to play, in a sentence
    givens: Mapping[str, Area] = {}  # the cells that show a constant, by its name
    swatches: Sequence[str] = ()  # for each value's key, a picture round the origin


def value_table(program: ConstraintProgram, top: float = 0) -> ChoiceScene:
    """A row for each variable, with its values side by side. Many rows stand in columns."""
    texts = [
        [program.value_text(number, position) for position in range(len(each.values))]
        for number, each in enumerate(program.variables)
    ]
    name_width = round(max(bold_width(each.name) for each in program.variables)) + 8
    rows = [_chips(values) for values in texts]
    chips_width = max(chip.x + chip.width for chips in rows for chip in chips)
    # Where a name and its values do not fit side by side, the name stands above them.
    indent, drop = (name_width, 0) if name_width + chips_width <= NARROW else (2, NAME_LINE)
    width = max(name_width, indent + chips_width)
    heights = [drop + chips[-1].y + ROW + gap for chips, gap in zip(rows, _gaps(program), strict=True)]
    per_column = ceil(len(rows) / _columns(width, sum(heights)))
    background, variables, bottom = "", [], top
    for number, (variable, values, chips) in enumerate(zip(program.variables, texts, rows, strict=True)):
        column, name = number // per_column, escape(variable.name)
        x, y = column * (width + COLUMN_GAP), top + sum(heights[column * per_column : number])
        if drop:
            background += label(x + indent, y + NAME_LINE / 2, name, "ink name row-heading")
        else:
            background += label(x + indent - 7, y + CHIP_HEIGHT / 2, name, "ink name row-name")
        placed = [chip._replace(x=x + indent + chip.x, y=y + drop + chip.y) for chip in chips]
        whole = Area(x + indent - 2, y + drop - 2, width - indent + 4, chips[-1].y + ROW)
        variables.append(_row(whole, placed, values) if len(values) <= MOST_CHIPS else _box(whole, placed[0], values))
        bottom = max(bottom, whole.y + whole.height - 1)
    whole_width = ceil(len(rows) / per_column) * (width + COLUMN_GAP) - COLUMN_GAP + 2
    has_chips = {bool(shapes.targets) for shapes in variables}
    invitation = sentences(
        _("Tap a value to choose it, and again to clear it.") if True in has_chips else None,
        _("Tap a range, then choose its value below.") if False in has_chips else None,
    )
    return ChoiceScene(whole_width, bottom, background, (), variables=variables, invitation=invitation)


def _gaps(program: ConstraintProgram) -> list[int]:
    """Below each row. Where the groups of `different` follow one another, a gap separates them."""
    groups, count = program.unrolled.groups, len(program.variables)
    follow = [variable for group in groups for variable in group] == [*range(count)]
    ends = {group[-1] for group in groups if group and follow}
    return [GROUP_GAP if variable in ends else 0 for variable in range(count)]


def _columns(width: float, height: float) -> int:
    room = NARROW if height <= TALLEST else WIDEST_TABLE
    return max(1, min(round((height / width) ** 0.5), int((room + COLUMN_GAP) // (width + COLUMN_GAP))))


def _chips(values: Sequence[str]) -> list[Area]:
    if len(values) > MOST_CHIPS:
        return [Area(0, 0, max(map(text_width, [_span(values), *values])) + 16, CHIP_HEIGHT)]
    chips, x, y = [], 0, 0
    for value in values:
        width = max(CHIP_HEIGHT, round(bold_width(value)) + 10)
        if x and x + width > NARROW:
            x, y = 0, y + ROW
        chips.append(Area(x, y, width, CHIP_HEIGHT))
        x += width + GAP
    return chips


def _span(values: Sequence[str]) -> str:
    return f"{values[0]} … {values[-1]}"


def _written(chip: Area, text: str, tone: str) -> str:
    return label(*chip.middle, escape(text), tone)


def _chosen(chip: Area, text: str) -> str:
    return rect(*chip, "chosen-chip", 5) + _written(chip, text, "on-chosen")


def _row(whole: Area, chips: Sequence[Area], values: Sequence[str]) -> VariableDrawing:
    pairs = list(zip(chips, values, strict=True))
    return VariableDrawing(
        [whole],
        chosen=[_chosen(chip, value) for chip, value in pairs],
        empty="".join(rect(*chip, "chip-slot", 5) + _written(chip, value, "ink") for chip, value in pairs),
        gone=[
            rect(*chip, "chip-cover", 5) + f'<path class="struck" d="M{chip.x + 4:g} {chip.y + chip.height - 4:g}'
            f'l{chip.width - 8:g} {8 - chip.height:g}"/>'
            for chip in chips
        ],
        filled="".join(rect(*chip, "chip-ghost", 5) for chip in chips),
        targets=chips,
    )


def _box(whole: Area, chip: Area, values: Sequence[str]) -> VariableDrawing:
    empty = rect(*chip, "chip-slot", 5) + _written(chip, _span(values), "faint")
    return VariableDrawing([whole], [_chosen(chip, value) for value in values], empty)
