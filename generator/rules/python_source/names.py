"""How an author's names are spelled in Python, and what each stands for."""

import ast
import builtins
import keyword
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from generator.rules.python_source.helpers import HELPERS, IMPORTS
from generator.rules.python_source.value_shapes import Shape
from generator.rules.syntax import FUNCTIONS

INTERFACE = ("START", "is_goal", "successors", "estimate", "show")
HELPER_NAMES = ("legal_moves", "why_forbidden", *HELPERS, *IMPORTS)
# What the search's half of a program may define or import. The puzzle's half defines none of these.
RESERVED_NAMES = frozenset(
    {
        *("search", "main", "sys", "threading", "heappush", "heappop", "deque", "count", "inf"),
        *("Node", "alphabetical", "predecessors", "GOALS", "kept_children", "explore_all"),
        *("explore", "expand", "visit", "visits", "route", "solutions", "re", "Side", "ARRIVALS", "MOST_VISITS"),
        *("set", "dict", "next", "print", "reversed", "TimeoutError"),
    }
)
# The functions that hold an author's names also call these. A constant is in sight of every other function too.
CALLED = {*FUNCTIONS, "tuple", "list", "map", "str", "int", "bool", "slice"} - {"index"}
OURS = frozenset({"state", "child", *INTERFACE, *HELPER_NAMES, *RESERVED_NAMES, *CALLED, *keyword.kwlist})


class Binding(NamedTuple):
    code: str
    shape: Shape
    varies: bool = False  # with the state
    declared: bool = False  # under `let`, `state` or `define`
    open_levels: int = 0  # how many levels of its tuples have been made lists, so that items can be assigned


Scope = Mapping[str, Binding]


class Namer:
    def __init__(self, written: Collection[str], constants: Collection[str]) -> None:
        self._taken = {*written, *OURS}
        self._renamed: dict[str, str] = {}
        for name in sorted(written):
            if name in OURS or name.startswith("__") or (name in constants and hasattr(builtins, name)):
                self._renamed[name] = self.fresh(name)

    def copy(self) -> "Namer":
        other = Namer((), ())
        other._taken, other._renamed = set(self._taken), self._renamed
        return other

    def spelling(self, name: str) -> str:
        return self._renamed.get(name, name)

    def fresh(self, name: str) -> str:
        """A name like this one that nothing else has."""
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


@lru_cache(maxsize=4096)
def names_in(tree: ast.AST) -> tuple[str, ...]:
    return tuple(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))


def varies(node: ast.AST, scope: Scope) -> bool:
    return any(name in scope and scope[name].varies for name in names_in(node))
