"""A move that loops over a table in `let`: the table loses its unused columns, and a long one gets an index."""

import ast
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from generator.rules.parsing import ParsedMove
from generator.rules.python_source.names import Namer, names_in
from generator.rules.python_source.printing import ready_made
from generator.rules.syntax import Parsed
from generator.rules.unroll import Unrolled

# To go through a shorter table is quick enough, and easier to read.
INDEXED_ROWS = 100


class Lookup(ast.Name):
    """Stands for the table `id` in a loop that takes only the rows that the index `table` has under `key`."""

    table: str
    key: ast.expr


class Heading(NamedTuple):
    """What a move goes through, and the conditions that must all hold."""

    loops: Sequence[ast.comprehension]
    conditions: Sequence[ast.expr]


def statements_of(move: ParsedMove) -> list[ast.stmt]:
    return [written for parsed in move.do if isinstance(parsed.tree, ast.Module) for written in parsed.tree.body]


def trees_of(move: ParsedMove) -> list[ast.AST]:
    parts = [*move.each, move.when, *move.do, move.cost, *move.name]
    return [part.tree for part in parts if isinstance(part, Parsed)]


class Tables:
    """`mentions` counts each name in all of the rules."""

    def __init__(self, unrolled: Unrolled, namer: Namer, mentions: Counter[str]) -> None:
        self.unrolled, self.namer, self.mentions = unrolled, namer, mentions
        self.narrowed: dict[str, tuple[Any, ...]] = {}
        self.indexes: dict[str, tuple[str, int]] = {}  # the table and the column of each

    def heading(self, move: ParsedMove) -> Heading:
        loops = [loop for each in move.each if isinstance(each.tree, ast.ListComp) for loop in each.tree.generators]
        conditions = _conjuncts(move.when.tree) if move.when else []
        if len(loops) != 1:
            return Heading(loops, conditions)
        in_move = Counter(name for tree in trees_of(move) for name in names_in(tree))
        loop = _without_unused_count(loops[0], in_move)
        match loop:
            case ast.comprehension(ast.Tuple(columns), ast.Name(table)) if self._is_table(table, columns):
                names = self._narrow(table, [name for column in columns for name in names_in(column)], in_move)
                target = ast.Tuple([ready_made(name) for name in names], ast.Store())
                lookup = self._index(table, names, conditions[0]) if conditions else None
                loop = ast.comprehension(target, lookup or loop.iter, loop.ifs, 0)
                return Heading([loop], conditions[1:] if lookup else conditions)
        return Heading([loop], conditions)

    def _is_table(self, name: str, columns: Sequence[ast.expr]) -> bool:
        rows = self.unrolled.constants.get(name)
        if not isinstance(rows, tuple) or not all(isinstance(row, tuple) for row in rows):
            return False
        return all(isinstance(column, ast.Name) for column in columns)

    def _narrow(self, table: str, columns: list[str], in_move: Counter[str]) -> list[str]:
        kept = [position for position, name in enumerate(columns) if in_move[name] > 1]
        if self.mentions[table] > 1 or not 1 < len(kept) < len(columns):
            return columns
        self.narrowed[table] = tuple(tuple(row[position] for position in kept) for row in self._rows(table))
        return [columns[position] for position in kept]

    def _index(self, table: str, columns: list[str], condition: ast.expr) -> Lookup | None:
        match condition:
            case ast.Compare(ast.Name(left), [ast.Eq()], [ast.Name(right)]) if len(self._rows(table)) > INDEXED_ROWS:
                variable, column = (right, left) if left in columns else (left, right)
                if variable in self.unrolled.variables and columns.count(column) == 1:
                    lookup = Lookup(table, ast.Load())
                    lookup.table, lookup.key = self.namer.fresh(f"{table}_by_{column}"), ready_made(variable)
                    self.indexes[lookup.table] = table, columns.index(column)
                    return lookup
        return None

    def _rows(self, table: str) -> Any:
        return self.unrolled.constants[table]


def _conjuncts(condition: ast.AST) -> list[ast.expr]:
    assert isinstance(condition, ast.expr)
    if isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And):
        return condition.values
    return [condition]


def _without_unused_count(loop: ast.comprehension, in_move: Counter[str]) -> ast.comprehension:
    match loop.target, loop.iter:
        case ast.Tuple([ast.Name(count), item]), ast.Call(ast.Name("enumerate"), [items]) if in_move[count] == 1:
            return ast.comprehension(item, items, loop.ifs, 0)
    return loop
