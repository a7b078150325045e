"""The optimum and the size of the space, as one field varies."""

from collections.abc import Iterator
from fractions import Fraction

from markupsafe import Markup

from generator import limits
from generator.decimals import as_decimal
from generator.diagnostics import ContentError, error
from generator.figures.shared import tables
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Argument, Figure
from generator.language import _
from generator.puzzles.results import Results
from generator.records import dumps


def draw(canvas: Canvas, /, **varied: list[str]) -> Markup:
    if len(varied) != 1:
        raise _misuse()
    ((name, values),) = varied.items()
    table = tables.sweep(name, _variants(canvas.results, name, values))
    return canvas.table(table, "sweep", _("As “%(name)s” varies", name=name))


def _variants(original: Results, name: str, values: list[str]) -> Iterator[tuple[str, FigureContext]]:
    for value in values:
        try:
            results = Results(original.puzzle.varied({name: value}), original.watcher)
            results.best  # noqa: B018 (so that an error while searching names the value too)
        except ContentError as failure:
            first = failure.diagnostics[0]
            raise error(f"with `{name}: {value}`, {first.message}", help=first.help) from None
        yield value.strip('"'), FigureContext(results)


def _as_yaml(argument: Argument) -> list[str]:
    values = argument.value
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
    message = f"`sweep` varies one field, over a list of up to {limits.SWEEP_VALUES} values"
    return error(message, help="write `sweep(discs=range(1, 9))`")


FIGURE = Figure(draw, other_arguments=_as_yaml)
