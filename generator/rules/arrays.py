"""The back end for many states at once: the same terms become NumPy code over a table with a row for each state."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from generator.rules.bounds import Bounds, Interval
from generator.rules.move_patterns import Scatter, slot_run, split_updates
from generator.rules.program import Program, State
from generator.rules.spec import INFINITY
from generator.rules.terms import BOOLEAN, Node, Rows, Term, conjuncts, nodes_under
from generator.rules.unroll import Move

Array = NDArray[Any]
INFIX = {"add": "+", "sub": "-", "mul": "*", "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "and": "&", "or": "|"}
REDUCERS = {"and": "logical_and", "or": "logical_or", "add": "add"}
LONGEST_CHAIN = 20


class Outgrown(Exception):
    """A value does not fit the range that the code was written for."""


class Block(NamedTuple):
    """All the uses of one move: the rows that it applies to, what they become, and at what cost."""

    sources: Array
    children: Array
    costs: Array | int


def narrowest(low: int, high: int) -> Any:
    """The smallest type that holds the range. Past 64 bits Python's own numbers do, so nothing ever overflows."""
    for kind in (np.int8, np.int16, np.int32, np.int64):
        if np.iinfo(kind).min < low and high <= np.iinfo(kind).max:
            return kind
    return object


class ArrayCode(ABC):
    """Writes functions for a batch of states whose values all lie in `span`."""

    OPENING: tuple[str, ...]  # lines that make `columns` and `count` of the argument `rows`

    def __init__(self, program: Program, span: Interval, heuristics: Sequence[str] = ()) -> None:
        self.program, self.span = program, span
        self.bounds = Bounds([(max(low, span[0]), min(high, span[1])) for low, high in program.bounds.slots])
        goal_faults = [fault.condition for fault in program.unrolled.goal.faults]
        move_faults = [fault.condition for move in program.moves for fault in move.faults]
        self.bounds.learn([*goal_faults, *move_faults])
        self.goal_faults = list(filter(self.bounds.possible, goal_faults))
        self.move_faults = list(filter(self.bounds.possible, move_faults))
        self._estimates = [program.estimate_terms[name] for name in heuristics]
        roots = [program.goal, *self.goal_faults, *self.move_faults, *program.costs, *self._estimates]
        roots += [term for move in program.moves for term in (move.enabled, *move.updates.values())]
        self.kind = self._working_type(roots)
        self.names: dict[str, Any] = {**HELPERS, "W": self.kind, "fit": self._fit, "explain": self._explain}
        self.lines: list[str] = []
        self.lines_of: dict[Callable[[Any], Any], int] = {}  # each line is about one pass over the rows

    @abstractmethod
    def _state(self, rows: Any, position: int) -> State: ...

    def _working_type(self, roots: Sequence[Term]) -> Any:
        self.bounds.learn(roots)
        largest = max((abs(root) for root in roots if not isinstance(root, Node)), default=0)
        for node in nodes_under(roots):
            sizes = [max(map(abs, self.bounds.of(term))) for term in (node, *node.args)]
            largest = max(
                largest,
                sum(sizes[1:]) if node.op == "add" else 0,
                len(node.data or ()) if node.op == "table" else len(node.args),
                *sizes,
            )
        return narrowest(-largest, largest)

    def _function(self, faults: Sequence[Term], what: str, write: Callable[["Scope"], None]) -> Any:
        self.lines = list(self.OPENING)
        top = Scope(self, None)
        for fault in faults:
            self.lines.append(f" if np.any(broken := {top.condition(fault)}): explain(rows, broken, {what!r})")
        write(top)
        exec(compile("\n".join(self.lines), "<rules>", "exec"), self.names)
        self.lines_of[self.names["function"]] = len(self.lines)
        return self.names["function"]

    def _write_goals(self, top: "Scope") -> None:
        self.lines.append(f" return np.broadcast_to({top.condition(self.program.goal)}, count)")

    def _possible_moves(self) -> list[tuple[Move, Term]]:
        """With their costs."""
        priced = zip(self.program.moves, self.program.costs, strict=True)
        return [(move, cost) for move, cost in priced if self.bounds.possible(move.enabled)]

    def _scope_under(self, top: "Scope", guard: Term) -> "Scope":
        """That of the rows which meet the guard. Unless that is all of them, they are `chosen`."""
        if not conjuncts(guard):
            return top
        top.write(f"chosen = {top.condition(guard)}.nonzero()[0]")
        top.write("if len(chosen):")
        return Scope(self, top, guard)

    def _updates(self, move: Move) -> tuple[dict[int, Term], list[Scatter]]:
        return (move.updates, []) if self.kind is object else split_updates(move)

    def _fitted(self, scope: "Scope", term: Term) -> str:
        code = scope.number(term)
        if self.bounds.within(term, *self.span):
            return code
        low, high = self.bounds.given(scope.guard, term)
        return code if self.span[0] <= low and high <= self.span[1] else f"fit({code})"

    def _fit(self, values: Any) -> Any:
        if np.min(values) < self.span[0] or np.max(values) > self.span[1]:
            raise Outgrown
        return values

    def _explain(self, rows: Array, broken: Any, what: str) -> None:
        """Hand the first faulty state to the scalar code, which raises the error in full."""
        state = self._state(rows, int(np.argmax(broken)))
        (self.program.is_goal if what == "goal" else self.program.successors)(state)
        raise AssertionError("the two back ends disagree about a fault")


class ArrayProgram(ArrayCode):
    """`steps` and `goals` for a row for each state, and as `estimates` the highest of `heuristics`."""

    OPENING = ("def function(rows):", " columns, count = np.array(rows.T, W, order='C'), len(rows)")

    @cached_property
    def goals(self) -> Callable[[Array], Array]:
        return self._function(self.goal_faults, "goal", self._write_goals)  # type: ignore[no-any-return]

    @cached_property
    def steps(self) -> Callable[[Array], list[Block]]:
        return self._function(self.move_faults, "move", self._write_steps)  # type: ignore[no-any-return]

    @cached_property
    def estimates(self) -> Callable[[Array], Array]:
        return self._function([], "estimate", self._write_estimates)  # type: ignore[no-any-return]

    def _state(self, rows: Array, position: int) -> State:
        return tuple(rows[position, : len(self.program.start)].tolist())

    def _write_estimates(self, top: "Scope") -> None:
        estimates = ", ".join(map(top.number, self._estimates))
        self.lines.append(f" return reduce(np.maximum, [{estimates}], np.zeros(count, W))")

    def _write_steps(self, top: "Scope") -> None:
        top.write("blocks, everyone = [], np.arange(count)")
        for move, cost in self._possible_moves():
            scope = self._scope_under(top, move.enabled)
            updates, scatters = self._updates(move)
            scope.write(
                "children = rows.take(chosen, 0)" if scope.outer else "chosen, children = everyone, rows.copy()"
            )
            # Everything is read before anything is written.
            price = scope.number(cost)
            writes = [f"children[:, {slot}] = {self._fitted(scope, term)}" for slot, term in updates.items()]
            for first, size, index, value in scatters:
                low, high = self.bounds.given(move.enabled, index)
                if low >= 0 and high < size:
                    writes.append(
                        f"children[everyone[:len(chosen)], {scope.position(index)} + "
                        f"{first}] = {self._fitted(scope, value)}"
                    )
                else:
                    writes.append(
                        f"scatter(children[:, {first}:{first + size}], {scope.position(index)}, "
                        f"{self._fitted(scope, value)})"
                    )
            for line in (*writes, f"blocks.append(Block(chosen, children, {price}))"):
                scope.write(line)
        top.write("return blocks")


class Scope:
    """The terms worked out so far, for all rows or (with an outer scope) for those that meet a guard."""

    def __init__(self, owner: ArrayCode, outer: "Scope | None", guard: Term = 1) -> None:
        self.owner, self.outer, self.guard = owner, outer, guard
        self.known: dict[Node, str] = {}

    def write(self, line: str) -> None:
        self.owner.lines.append(("  " if self.outer else " ") + line)

    def condition(self, term: Term) -> str:
        return self._code(term) if isinstance(term, Node) else str(bool(term))

    def number(self, term: Term) -> str:
        if not isinstance(term, Node):
            return f"({term})"
        return f"as_number({self._code(term)}, W)" if term.op in BOOLEAN else self._code(term)

    def position(self, term: Term) -> str:
        return f"{self.number(term)}.astype(np.intp)"

    def _code(self, term: Node) -> str:
        inherited = self.outer.known if self.outer else {}
        for node in nodes_under([term], skip=ChainMap(self.known, inherited)):
            self._name(node, self._expression(node))
        return self.known.get(term) or self._name(term, f"{inherited[term]}.take(chosen)")

    def _name(self, node: Node, code: str) -> str:
        self.known[node] = f"{'c' if self.outer else 'v'}{node.serial}"
        self.write(f"{self.known[node]} = {code}")
        return self.known[node]

    def _typed(self, term: Term) -> str:
        """A number that carries the working type even if it is a constant."""
        return self.number(term) if isinstance(term, Node) else f"np.array({term}, W)"

    def _table(self, terms: Sequence[Term]) -> str:
        if run := slot_run(terms):
            return f"columns[{run.start}:{run.stop}]" + (".take(chosen, 1)" if self.outer else "")
        return f"np.array(np.broadcast_arrays({', '.join(map(self._typed, terms))}))"

    def _expression(self, node: Node) -> str:
        args = node.args
        match node.op:
            case "slot":
                return f"columns[{node.data}]" + (".take(chosen)" if self.outer else "")
            case "not":
                return f"~{self.condition(args[0])}"
            case "div" | "mod":
                left, right = map(self.number, args)
                right = f"nonzero({right})" if self.owner.bounds.may_be_zero(args[1]) else right
                return f"{left} {'//' if node.op == 'div' else '%'} {right}"
            case "abs":
                return f"np.abs({self.number(args[0])})"
            case "min" | "max":
                return f"reduce(np.{node.op}imum, [{', '.join(map(self._typed, args))}])"
            case "if":
                return f"np.where({self.condition(args[0])}, {self._typed(args[1])}, {self._typed(args[2])})"
            case "table" | "pick" | "find":
                return self._look_up(node)
            case "row":
                self.owner.names[f"t{node.serial}"] = _row_finder(node.data)
                return f"t{node.serial}({self._table(args)}).astype(W)"
        return self._chain(node)

    def _chain(self, node: Node) -> str:
        operands = map(self.condition if node.op in ("and", "or") else self.number, node.args)
        if node.op in REDUCERS and len(node.args) > LONGEST_CHAIN:
            return f"reduce(np.{REDUCERS[node.op]}, [{', '.join(operands)}])"
        return f" {INFIX[node.op]} ".join(operands)

    def _look_up(self, node: Node) -> str:
        key, *items = node.args
        if node.op == "table":
            self.owner.names[f"t{node.serial}"] = np.array(node.data, self.owner.kind)
            return f"t{node.serial}.take(clipped({self.number(key)}, {len(node.data)}), mode='clip')"
        if node.op == "pick":
            return f"pick({self._table(items)}, clipped({self.number(key)}, {len(items)}))"
        if any(isinstance(item, Node) for item in items):
            return f"find({self._table(items)}, {self.number(key)})"
        return f"find(np.array({items}, W)[:, None], {self.number(key)})"


def _as_number(truths: Array, kind: Any) -> Array:
    return truths.view(np.int8).astype(kind, copy=False)


def _clipped(indexes: Array, size: int) -> Array:
    return np.asarray(indexes.clip(0, size - 1), np.intp) if indexes.dtype == object else indexes


def _pick(table: Array, indexes: Array) -> Array:
    count = table.shape[1]
    return np.asarray(table.take(indexes.astype(np.intp) * count + np.arange(count), mode="clip"))


def _find(table: Array, wanted: Any) -> Array:
    """The first row that matches, in each column: `argmax` down columns is several times slower than `max`."""
    size = len(table)
    countdown = np.arange(size, 0, -1, dtype=np.int8 if size < 127 else np.int32)[:, None]
    return (size - np.maximum.reduce((table == wanted).view(np.int8) * countdown)).astype(table.dtype, copy=False)  # type: ignore[no-any-return]


@lru_cache(maxsize=8)
def _row_finder(table: Rows) -> Callable[[Array], Array]:
    """Each row is taken as one string of bytes, so that it can be found by halving."""

    def as_bytes(rows: Array) -> Array:
        return np.ascontiguousarray(rows, np.int32).view(f"S{4 * rows.shape[1]}")[:, 0]

    known, firsts = np.unique(as_bytes(np.array(table.rows)), return_index=True)

    def positions(columns: Array) -> Array:
        wanted = as_bytes(columns.T)
        nearest = known.searchsorted(wanted).clip(max=len(known) - 1)
        return np.where(known.take(nearest) == wanted, firsts.take(nearest), len(table.rows))

    return positions


def _scatter(block: Array, positions: Array, values: Any) -> None:
    inside = ((positions >= 0) & (positions < block.shape[1])).nonzero()[0]
    block[inside, positions.take(inside)] = values if np.isscalar(values) else values.take(inside)


HELPERS = {
    "np": np,
    "inf": INFINITY,
    "reduce": reduce,
    "Block": Block,
    "as_number": _as_number,
    "clipped": _clipped,
    "pick": _pick,
    "find": _find,
    "scatter": _scatter,
    "nonzero": lambda divisors: divisors + (divisors == 0),
}
