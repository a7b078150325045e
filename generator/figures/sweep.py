"""The optimum and the size of the space, as one or two fields vary."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from markupsafe import Markup

from generator import limits
from generator.decimals import as_decimal
from generator.diagnostics import ContentError, error
from generator.figures.shared import arguments, blanks, sweeps
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Argument, Figure
from generator.language import _
from generator.puzzles.results import Results
from generator.records import dumps


class Sweep(NamedTuple):
    values: dict[str, list[str]]  # as YAML, for one name or two
    columns: list[str] | None
    blank: bool


def read_sweep(canvas: Canvas, given: dict[str, Any]) -> Sweep:
    """A puzzle may have a `let` called `blank` or `columns`, so these are options only where they cannot be varied."""
    blank = given.pop("blank") if isinstance(given.get("blank"), bool) else False
    columns = None
    if "columns" in given and len(given) > 1 and not _varies_columns(canvas.results, given["columns"]):
        columns = arguments.names(Argument("columns", given.pop("columns"), canvas.results.puzzle))
    if len(given) not in (1, 2):
        raise _misuse()
    return Sweep({name: _as_yaml(values) for name, values in given.items()}, columns, blank)


def draw(canvas: Canvas, /, **given: Any) -> Markup:
    values, columns, blank = read_sweep(canvas, given)
    if len(values) == 2:
        table, title = sweeps.grid(canvas.results, values, columns, blank)
        return canvas.table(table, "sweep grid blank" if blank else "sweep grid", title)
    ((name, texts),) = values.items()
    title = _("As “%(name)s” varies", name=name)
    if blank:
        priced = any(context.priced for _value, context in _variants(canvas.results, name, texts, solved=False))
        exercise = blanks.emptied(sweeps.sweep_headings(name, priced), list(map(sweeps.unquoted, texts)))
        return canvas.table(exercise.with_columns(columns), "sweep blank", title)
    table = sweeps.sweep(name, _variants(canvas.results, name, texts, solved=True))
    return canvas.table(table.with_columns(columns), "sweep", title)


def _varies_columns(results: Results, values: object) -> bool:
    are_numbers = isinstance(values, list) and not any(isinstance(value, str) for value in values)
    return are_numbers and "columns" in results.puzzle.keys.pairs("let")


def _variants(original: Results, name: str, values: list[str], solved: bool) -> Iterator[tuple[str, FigureContext]]:
    return ((sweeps.unquoted(value), sweeps.varied(original, {name: value}, solved)) for value in values)


def _checked(argument: Argument) -> object:
    if argument.name == "blank" and not isinstance(argument.value, list):
        return arguments.truth(argument)
    if argument.name != "columns":
        _as_yaml(argument.value)
    return argument.value


def _as_yaml(values: object) -> list[str]:
    if not isinstance(values, list) or not 0 < len(values) <= limits.SWEEP_VALUES:
        raise _misuse()
    return [dumps(_with_decimals(value)) for value in values]


def _with_decimals(value: object) -> object:
    if value is None:
        raise _misuse()
    if isinstance(value, list):
        return [_with_decimals(item) for item in value]
    return as_decimal(value) if isinstance(value, Fraction) else value


def _misuse() -> ContentError:
    message = f"`sweep` varies one or two fields, each over a list of up to {limits.SWEEP_VALUES} values"
    return error(message, help="write `sweep(discs=range(1, 9))`")


FIGURE = Figure(draw, other_arguments=_checked)
