"""One file for each figure that a page can call, found by its name. Each ends with its declaration, `FIGURE`.

A constraint puzzle has the figures of `constraints/`.
"""

from importlib import import_module
from pkgutil import iter_modules

from generator.diagnostics import error
from generator.figures import constraints
from generator.figures.shared.declaration import Figure

WITH_MOVES, OF_CONSTRAINTS = (
    tuple(module.name for module in iter_modules(path) if not module.ispkg) for path in (__path__, constraints.__path__)
)
FOR_BOTH = ("source",)
NAMES = tuple(dict.fromkeys([*WITH_MOVES, *OF_CONSTRAINTS]))


def figure_named(name: str, has_moves: bool = True) -> Figure:
    if has_moves and name not in WITH_MOVES:
        raise error(f"`{name}` is for constraint puzzles, and this one has moves", help="see `kind: constraints`")
    if not has_moves and name not in (*OF_CONSTRAINTS, *FOR_BOTH):
        known = ", ".join(f"`{each}`" for each in sorted([*OF_CONSTRAINTS, *FOR_BOTH]))
        raise error(f"`{name}` is for puzzles with moves", help=f"a constraint puzzle has {known}")
    package = __name__ if has_moves or name in FOR_BOTH else constraints.__name__
    figure: Figure = import_module(f"{package}.{name}").FIGURE
    return figure
