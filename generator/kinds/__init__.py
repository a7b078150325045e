"""One file for each kind: its fields, its translation into rules, its picture. Knows nothing of search or templates."""

from importlib import import_module
from pkgutil import iter_modules

from generator.kinds.shared.kind import Kind

NAMES = tuple(module.name for module in iter_modules(__path__) if not module.ispkg)


def kind_named(name: str) -> Kind:
    kind: Kind = import_module(f"{__name__}.{name}").KIND
    return kind
