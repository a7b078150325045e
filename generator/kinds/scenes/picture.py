"""Reads the `picture` of `kind: rules`."""

from fractions import Fraction

from msgspec import Struct

from generator import limits
from generator.diagnostics import counted, error
from generator.fields.field import Field, Keys
from generator.kinds.shared.colours import read_colour
from generator.kinds.shared.literals import literal
from generator.names import KnownNames, check_spellings
from generator.rules.program import Program
from generator.rules.spec import INFINITY, Code, Formula, place_of
from generator.rules.values import Symbol, Value, is_list

KEYS = ("cells", "columns", "symbols", "colours", "boxes", "at", "lines")
FARTHEST = 10**12
Shown = int | str  # what a cell can hold
Point = tuple[float, float]


class Picture(Struct, frozen=True):
    """The keys, as far as they can be read before the rules are compiled."""

    keys: Keys
    symbols: list[tuple[Shown, str]]
    colours: list[tuple[Shown, str]]
    boxes: tuple[int, int] | None  # the rows and the columns of one box

    def rows(self, program: Program) -> list[list[Symbol]]:
        field = self.keys["cells"]
        program.unrolled.evaluator.take_faults()  # those of earlier expressions
        cells = program.value(field.code(), program.scope({}))
        for fault in program.unrolled.evaluator.take_faults():
            if fault.condition == 1:
                raise error(fault.message.format(fault.detail), fault.place, fault.help)
        rows = cells if isinstance(cells, tuple) and all(isinstance(row, tuple) for row in cells) else (cells,)
        grid: list[list[Value]] = [list(row) if isinstance(row, tuple) else [row] for row in rows]
        flat = [cell for row in grid for cell in row]
        if not 0 < len(flat) <= limits.STATE_VALUES or any(map(is_list, flat)):
            help = f"give a list, or a list of rows, with a fixed length up to the limit of {limits.STATE_VALUES:,}"
            raise field.error("these cells do not make a grid", help)
        if any(isinstance(cell, Fraction | float) or (isinstance(cell, Symbol) and cell.scale > 1) for cell in flat):
            raise field.error("a cell cannot show a decimal", "use whole numbers, truths or words")
        if "columns" in self.keys:
            columns = self.keys["columns"].integer(least=1)
            grid = [flat[first : first + columns] for first in range(0, len(flat), columns)]
        self._check_boxes([len(row) for row in grid])
        return [[program.unrolled.algebra.symbol(cell) for cell in row] for row in grid]

    def _check_boxes(self, lengths: list[int]) -> None:
        if not self.boxes:
            return
        if len(set(lengths)) > 1:
            raise self.keys["boxes"].error("boxes need rows of one length", "fill the short rows, or remove `boxes`")
        if len(lengths) % self.boxes[0] or lengths[0] % self.boxes[1]:
            raise self.keys["boxes"].error(
                f"boxes of {self.boxes[0]} by {self.boxes[1]} do not fill a grid of {len(lengths)} by {lengths[0]}",
                "give the rows of one box and then its columns; `columns` breaks a list into rows",
            )

    def points(self, program: Program, count: int) -> list[Point] | None:
        """Where `at` puts each cell, with y going down."""
        if "at" not in self.keys:
            return None
        field, points = self.keys["at"], dict[Point, int]()
        pairs = _pairs(field, program, "a position is two numbers", "write `[x, y]` for each cell, with y going up")
        if len(pairs) != count:
            raise field.error(
                f"this gives {counted(len(pairs), 'position')} for {counted(count, 'cell')}", "give one for each cell"
            )
        for cell, (item, x, y) in enumerate(pairs):
            if (first := points.setdefault((float(x), float(-y)), cell)) != cell:
                raise item.error(f"cells {first} and {cell} are in the same place", "give each its own position")
        return list(points)

    def lines(self, program: Program, count: int) -> list[tuple[int, int]]:
        if "lines" not in self.keys:
            return []
        help = f"write pairs such as `[[0, 1], [1, 2]]`; the cells are counted from 0 to {count - 1}"
        lines = []
        for item, first, second in _pairs(self.keys["lines"], program, "a line is the numbers of two cells", help):
            for end in (first, second):
                if not isinstance(end, int) or not 0 <= end < count:
                    raise item.error(f"the picture has no cell {float(end):g}", help)
            if first == second:
                raise item.error(f"this line joins cell {first} to itself", help)
            lines.append((int(first), int(second)))
        return lines


def read_picture(field: Field) -> Picture:
    keys = field.known_keys(KEYS, required=("cells",))
    if "at" in keys and (other := next((name for name in ("columns", "boxes") if name in keys), None)):
        raise keys[other].error(f"`{other}` is for a grid, and `at` places each cell freely", "keep one of them")
    symbols = [
        (_value(each), "" if each.is_blank and not each.comment() else each.text())
        for each in keys.pairs("symbols").values()
    ]
    painted = [(_value(each), read_colour(each)) for each in keys.pairs("colours").values()]
    check_spellings({value: place_of(value) for value, _text in [*symbols, *painted] if isinstance(value, str)})
    return Picture(keys, symbols, painted, _boxes(keys["boxes"]) if "boxes" in keys else None)


def as_the_rules_spell_them(entries: list[tuple[Shown, str]], words: KnownNames) -> dict[Shown, str]:
    exact = {value for value, _text in entries}
    spelled: dict[Shown, str] = {}
    for value, text in entries:
        found = words.find(value) if isinstance(value, str) else None
        spelled.setdefault(found if found and found not in exact else value, text)
    return spelled


def _value(field: Field) -> Shown:
    """The value that is this field's key."""
    assert field.key
    value = literal(field.key)
    if not isinstance(value, int | str) or value == INFINITY:
        raise field.key.error("a cell holds one whole number, truth or word", "put the key in quotes")
    return value


def _boxes(field: Field) -> tuple[int, int]:
    items = field.items()
    if len(items) not in (1, 2):
        raise field.error("`boxes` is two numbers", "give the rows of one box and then its columns: `[3, 3]`")
    return items[0].integer(least=1), items[-1].integer(least=1)


def _pairs(
    field: Field, program: Program, message: str, help: str
) -> list[tuple[Field, int | Fraction, int | Fraction]]:
    """A list of pairs of numbers, typed out or as an expression. Each comes with the field to blame for it."""
    if isinstance(field.content, dict):
        raise field.error(message, help)
    written = literal(field) if isinstance(field.content, list) else _formula(field.code())
    value = program.unrolled.literal(written, program.scope({}), field.place)
    if not isinstance(value, tuple):
        raise field.error(message, help)
    items = (
        field.content if isinstance(field.content, list) and len(field.content) == len(value) else [field] * len(value)
    )
    pairs = []
    for item, pair in zip(items, value, strict=True):
        parts = pair if isinstance(pair, tuple) else ()
        if any(isinstance(part, Symbol) for part in parts):
            raise item.error("this depends on the state", "only the cells' values can change; use constants here")
        numbers = [part for part in parts if isinstance(part, int | Fraction) and -FARTHEST < part < FARTHEST]
        if not len(numbers) == len(parts) == 2:
            raise item.error(message, help)
        pairs.append((item, numbers[0], numbers[1]))
    return pairs


def _formula(code: Code) -> Formula:
    return Formula(code.part(1) if code.startswith("=") else code)
