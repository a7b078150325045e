"""One file for each figure that a page can call, found by its name. Each ends with its declaration, `FIGURE`."""

from importlib import import_module
from pkgutil import iter_modules

from generator.figures.shared.declaration import Figure

NAMES = tuple(module.name for module in iter_modules(__path__) if not module.ispkg)


def figure_named(name: str) -> Figure:
    figure: Figure = import_module(f"{__name__}.{name}").FIGURE
    return figure
