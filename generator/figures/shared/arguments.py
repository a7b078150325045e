"""Checks the arguments of a call, and gives each the type that its figure draws from."""

import inspect
from collections.abc import Callable
from fractions import Fraction

from generator.decimals import as_decimal
from generator.diagnostics import error, suggest
from generator.figures.shared.declaration import Argument, Figure
from generator.figures.shared.records import FigureCall
from generator.puzzles.block import Puzzle


def split_caption(figure: Figure, call: FigureCall, puzzle: Puzzle) -> tuple[str, FigureCall]:
    """The `caption` that any figure takes, and the call without it."""
    others = dict(call.named_values)
    if "caption" not in others or (figure.other_arguments and isinstance(others["caption"], list)):
        return "", call
    caption = text(Argument("caption", others.pop("caption"), puzzle))
    return " ".join(caption.split()), call._replace(named_values=tuple(others.items()))


def checked_arguments(figure: Figure, call: FigureCall, puzzle: Puzzle) -> dict[str, object]:
    if figure.listed_arguments:
        return _checked_list(*figure.listed_arguments, call, puzzle)
    usage = f"write `{call.name}({', '.join(figure.arguments)})`"
    if len(call.values) > len(figure.arguments):
        raise error(f"this call gives `{call.name}` too many values", help=usage)
    given = dict(zip(figure.arguments, call.values, strict=False))
    for name, value in call.named_values:
        if name in given:
            raise error(f"`{name}` is given twice", help=usage)
        given[name] = value

    checked = {}
    for name, value in given.items():
        if (check := figure.arguments.get(name, figure.other_arguments)) is None:
            raise error(f"`{call.name}` takes no `{name}`", help=suggest(name, [*figure.arguments, "caption"]))
        checked[name] = check(Argument(name, value, puzzle))

    parameters = inspect.signature(figure.draw).parameters
    for name in figure.arguments:
        if name not in given and name in parameters and parameters[name].default is inspect.Parameter.empty:
            raise error(f"`{call.name}` needs `{name}`", help=usage)
    return checked


def _checked_list(
    name: str, check: Callable[[Argument], object], call: FigureCall, puzzle: Puzzle
) -> dict[str, object]:
    if call.named_values:
        raise error(
            f"`{call.name}` takes no `{call.named_values[0][0]}`", help=f"list the {name}, or give none for all"
        )
    values = [check(Argument(name, value, puzzle)) for value in call.values]
    for position, value in enumerate(values):
        if value in values[:position]:
            raise error(f"`{value}` is given twice", help="name it once")
    return {name: values}


def run_name(argument: Argument) -> str:
    runs = argument.puzzle.strategies
    if isinstance(argument.value, str) and argument.value in runs:
        return argument.value
    raise error("this call needs one of the puzzle's runs", help=suggest(str(argument.value), runs))


def run_or_best(argument: Argument) -> str | None:
    """None stands for the best route."""
    if argument.value is None or (argument.value == "best" and "best" not in argument.puzzle.strategies):
        return None
    return run_name(argument)


def whole_number(least: int, most: int) -> Callable[[Argument], int | None]:
    def check(argument: Argument) -> int | None:
        name, value, _puzzle = argument
        if value is None or (type(value) is int and least <= value <= most):
            return value
        message = f"`{name}` must be a whole number from {least} to the limit of {most:,}"
        raise error(message, help=f"write `{name}={least + 2}`")

    return check


def truth(argument: Argument) -> bool:
    if not isinstance(argument.value, bool):
        raise error(f"`{argument.name}` must be true or false", help=f"write `{argument.name}=true`")
    return argument.value


def text(argument: Argument) -> str:
    """A number is its digits, and a list its items with spaces between."""
    value = argument.value
    if isinstance(value, list):
        return " ".join(text(argument._replace(value=item)) for item in value)
    if value is None:
        raise error("this call needs text", help='put it in quotes: `"1432"`')
    return str(as_decimal(value) if isinstance(value, Fraction) else value)


def names(argument: Argument) -> list[str] | None:
    """`["a", "b"]`, or `"a, b"`. A run stands for its name."""
    name, value, _puzzle = argument
    if value is None:
        return None
    items = [item.strip() for item in value.split(",")] if isinstance(value, str) else value
    if not isinstance(items, list) or not items or not all(isinstance(item, str) for item in items):
        raise error(f"`{name}` takes a list of names", help=f'write `{name}=["…", "…"]`')
    return items


def optional_text(argument: Argument) -> str | None:
    return None if argument.value is None else text(argument)
