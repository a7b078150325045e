"""The back end for one state at a time: terms become Python functions over tuples of whole numbers.

The source that is compiled here holds only operators, numbers and names of our own, never a character of an author's.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from generator.rules.bounds import TESTS, Bounds
from generator.rules.move_patterns import split_updates
from generator.rules.spec import INFINITY
from generator.rules.terms import Circuit, Node, Term, conjuncts, fixed_slot, is_op, nodes_under
from generator.rules.unroll import Move

State = tuple[int, ...]
Step = tuple[int, State, int]  # the move's number, the state that it leads to, its cost
Site = tuple[int, ...]  # a statement's number, after those of the `if`s around it

INFIX = {"add": "+", "sub": "-", "mul": "*", "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "and": "and", "or": "or"}
# Python's compiler has limits of its own on nesting and on the length of a chain.
DEEPEST = 20
LONGEST_CHAIN = 24
FIND_DEPTH = 6  # what a chain of conditional expressions counts as
# Above this many slots, copying a list and changing it beats spelling the new tuple out.
SPELLED_SLOTS = 26


class Statement(NamedTuple):
    """Lines to run when all the conditions hold. `{0}`, `{1}`… stand for the terms."""

    conditions: Sequence[Term]
    lines: Sequence[str]
    terms: Sequence[Term] = ()
    spells_slots: bool = False
    step: str = ""  # the step that its lines add, if that is all that they do


def step_table(moves: Sequence[Move], costs: Sequence[Term]) -> dict[State, list[Step]] | None:
    """For a state of one slot. Moves that each lead from one value to another, as a graph's do, need no code."""
    table: dict[State, list[Step]] = defaultdict(list)
    for number, (move, cost) in enumerate(zip(moves, costs, strict=True)):
        source, target = fixed_slot(move.enabled), move.updates.get(0)
        if not source or not isinstance(target, int) or not isinstance(cost, int) or move.faults or move.may_stall:
            return None
        table[(source[1],)].append((number, (target,), cost))
    return table


def move_statements(number: int, move: Move, cost: Term, bounds: Bounds) -> list[Statement]:
    size = len(bounds.slots)
    statements = [Statement(conjuncts(fault.condition), [f"fail(s, {number})"]) for fault in move.faults]
    updates, scatters = split_updates(move)
    terms = [cost]

    def field(term: Term) -> str:
        terms.append(term)
        return f"{{{len(terms) - 1}}}"

    if len(scatters) == 1 and not updates:  # one item of a list changes, if any does
        first, span, index, value = scatters[0]
        low, high = bounds.given(move.enabled, index)
        place = f"{first} + {field(index)}" if first else field(index)
        in_range = "" if low >= 0 and high < span else f"0 <= {field(index)} < {span} and "
        lines = [
            f"if {in_range}s[{place}] != {field(value)}:",
            f" c = [*s]; c[{place}] = {field(value)}; steps.append(({number}, tuple(c), {{0}}))",
        ]
        terms.append(index)  # it is used more than once, and so is worked out beforehand
        return [*statements, Statement(conjuncts(move.enabled), lines, terms, size <= SPELLED_SLOTS)]
    spells_slots = not scatters and (size <= SPELLED_SLOTS or 4 * len(updates) >= size)
    if spells_slots:
        lines = []
        child = "(" + "".join(f"{field(updates[n]) if n in updates else f's{n}'}, " for n in range(size)) + ")"
    else:
        lines = ["c = [*s]", *(f"c[{slot}] = {field(term)}" for slot, term in updates.items())]
        for first, span, index, value in scatters:
            lines.append(f"if 0 <= (i := {field(index)}) < {span}: c[{first} + i] = {field(value)}")
        child = "tuple(c)"
    step = f"({number}, {child}, {{0}})"
    if not move.may_stall:
        lines.append(f"steps.append({step})")
    elif spells_slots and updates:  # one slot mostly shows the change, and is far quicker to compare than the state
        slot, term = next(iter(updates.items()))
        lines += [f"c = {child}", f"if {field(term)} != s{slot} or c != s: steps.append(({number}, c, {{0}}))"]
    else:
        lines += [f"c = {child}", f"if c != s: steps.append(({number}, c, {{0}}))"]
    return [
        *statements,
        Statement(conjuncts(move.enabled), lines, terms, spells_slots, step if len(lines) == 1 else ""),
    ]


def compile_steps(
    statements: Sequence[Statement], bounds: Bounds, fail: Callable[..., None]
) -> Callable[[State], list[Step]]:
    body = _returning_steps(statements)
    return _Writer(body, bounds, unpack=any(statement.spells_slots for statement in body)).compile(fail)


def compile_branches(
    slot: Term, branches: Mapping[int, Sequence[Statement]], circuit: Circuit, bounds: Bounds, fail: Callable[..., None]
) -> Callable[[State], list[Step]]:
    """One function, which finds the branch for a slot by halving. There is one for every value, in order."""

    def halved(values: list[int]) -> list[Statement]:
        if len(values) == 1:
            return _returning_steps(branches[values[0]])
        middle = len(values) // 2
        is_lower = circuit.lt(slot, values[middle])
        lower = [each._replace(conditions=[is_lower, *each.conditions]) for each in halved(values[:middle])]
        return lower + halved(values[middle:])

    return _Writer(halved(list(branches)), bounds, unpack=True).compile(fail)


def _returning_steps(statements: Sequence[Statement]) -> list[Statement]:
    if not all(each.step and all(term == 1 for term in each.conditions) for each in statements):
        return [Statement((), ["steps = []"]), *statements, Statement((), ["return steps"])]
    # All are sure to be made, so they are one list.
    steps, terms = [], list[Term]()
    for each in statements:
        steps.append(each.step.format(*(f"{{{len(terms) + n}}}" for n in range(len(each.terms)))))
        terms += each.terms
    return [Statement((), [f"return [{', '.join(steps)}]"], terms, spells_slots=True)]


def compile_values(
    terms: Sequence[Term],
    faults: Sequence[Term],
    bounds: Bounds,
    fail: Callable[..., None] | None,
    single: bool = False,
) -> Callable[[State], Any]:
    """A function from a state to the terms' values, as a tuple unless `single`."""
    result = "{0}" if single else "(" + "".join(f"{{{n}}}, " for n in range(len(terms))) + ")"
    body = [*(Statement(conjuncts(fault), ["fail(s)"]) for fault in faults), Statement((), [f"return {result}"], terms)]
    # A goal test mostly ends at its first slot, and would pay to unpack the others.
    return _Writer(body, bounds, unpack=not (single and is_op(terms[0], "and"))).compile(fail)


def compile_test(
    term: Term, faults: Sequence[Term], bounds: Bounds, fail: Callable[..., None] | None
) -> Callable[[Sequence[int]], int]:
    """For a term that reads only a few slots of many."""
    body = [*(Statement(conjuncts(fault), ["fail(s)"]) for fault in faults), Statement((), ["return {0}"], [term])]
    return _Writer(body, bounds, unpack=False).compile(fail)  # type: ignore[return-value]


def source_of(term: Term, bounds: Bounds) -> tuple[str, Mapping[str, Any]]:
    """A function that works a term out from the slots `s`, and the tables that it names."""
    writer = _Writer([Statement((), ["return {0}"], [term])], bounds, unpack=False)
    return writer.source(), writer.names


# Puzzles of one kind and size have many functions in common.
@lru_cache(maxsize=128)
def _compiled(source: str) -> CodeType:
    return compile(source, "<rules>", "exec")


class _Writer:
    """Nests statements that share conditions, and works out each shared term once, as late as it can."""

    def __init__(self, statements: Sequence[Statement], bounds: Bounds, unpack: bool) -> None:
        self.bounds, self.unpack = bounds, unpack
        self.names: dict[str, Any] = {"inf": INFINITY}
        self.placed: list[tuple[Site, Statement]] = []
        self.code: dict[Node, str] = {}
        opened: list[Term] = []
        path: Site = ()
        for statement in statements:
            if 0 in statement.conditions:
                continue
            nested, rest = statement.conditions[:DEEPEST], statement.conditions[DEEPEST:]
            shared = next(
                (n for n, pair in enumerate(zip(opened, nested, strict=False)) if pair[0] is not pair[1]),
                min(len(opened), len(nested)),
            )
            opened, path = list(nested), path[:shared]
            for condition in nested[shared:]:
                path = self._place(path, Statement((), ["if {0}:"], [condition]))
            test = "if " + " and ".join(f"{{{n}}}" for n in range(len(rest))) + ":"
            self._place(self._place(path, Statement((), [test], rest)) if rest else path, statement)

    def _place(self, path: Site, statement: Statement) -> Site:
        site = (*path, len(self.placed))
        self.placed.append((site, statement))
        return site

    def compile(self, fail: Callable[..., None] | None) -> Callable[[State], Any]:
        code = _compiled(self.source())
        self.names["fail"] = fail
        exec(code, self.names)
        return self.names["function"]  # type: ignore[no-any-return]

    def source(self) -> str:
        size = len(self.bounds.slots)
        lines = ["def function(s):"]
        if self.unpack and size:
            lines.append(" " + "".join(f"s{slot}, " for slot in range(size)) + "= s")
        preludes = self._share()
        for site, statement in self.placed:
            indent, codes = " " * len(site), [self._text(term) for term in statement.terms]
            lines += [indent + line for line in preludes.get(site[-1], ())]
            lines += [indent + line.format(*codes) for line in statement.lines]
        return "\n".join(lines)

    def _share(self) -> dict[int, list[str]]:
        """Write every term's code, and return the assignments that must precede each statement."""
        roots = [term for _, statement in self.placed for term in statement.terms]
        self.bounds.learn(roots)
        nodes = nodes_under(roots)
        sites, shared = self._uses(nodes)
        preludes: dict[int, list[str]] = {}
        depths: dict[Term, int] = {}
        for node in nodes:
            self.code[node] = code = self._expression(node)
            depths[node] = (
                1 + max((depths.get(arg, 0) for arg in node.args), default=0) + (FIND_DEPTH if node.op == "find" else 0)
            )
            if not _is_quick(node) and (node in shared or depths[node] > DEEPEST):
                self.code[node], depths[node] = f"v{node.serial}", 0
                preludes.setdefault(sites[node][-1], []).append(f"v{node.serial} = {code}")
        return preludes

    def _uses(self, nodes: Sequence[Node]) -> tuple[dict[Node, Site], set[Node]]:
        """The latest site that comes before all of each node's uses, and the nodes that have several."""
        sites: dict[Node, Site] = {}
        shared: set[Node] = set()

        def use(term: Term, site: Site) -> None:
            if not isinstance(term, Node) or term.op == "slot":
                return
            if term in sites:
                shared.add(term)
                first, last = sorted((site, sites[term]))
                common = next((n for n, step in enumerate(first) if step != last[n]), len(first))
                site = first[: common + 1]
            sites[term] = site

        for site, statement in self.placed:
            for term in statement.terms:
                use(term, site)
        for node in reversed(nodes):
            for arg in node.args:
                use(arg, sites[node])
            if node.op in ("find", "table", "pick", "min", "max"):  # their code may name an argument twice
                shared.update(arg for arg in self._repeated(node) if isinstance(arg, Node))
        return sites, shared

    def _repeated(self, node: Node) -> Sequence[Term]:
        if node.op in ("min", "max"):
            return node.args if len(node.args) == 2 else ()
        return node.args[:1] if node.op == "find" or not self._in_range(node) else ()

    def _in_range(self, node: Node) -> bool:
        return self.bounds.within(node.args[0], 0, len(node.data or node.args[1:]) - 1)

    def _text(self, term: Term) -> str:
        return self.code[term] if isinstance(term, Node) else f"({term})" if term < 0 else str(term)

    def _expression(self, node: Node) -> str:
        args = [self._text(arg) for arg in node.args]
        match node.op:
            case "slot":
                return f"s{node.data}" if self.unpack else f"s[{node.data}]"
            case "add" if len(args) > LONGEST_CHAIN:
                return f"sum(({', '.join(args)}))"
            case "add":  # Python adds 1 or 0 more quickly than it does a truth value
                terms = zip(node.args, args, strict=True)
                args = [f"(1 if {code} else 0)" if _is_test(arg) else code for arg, code in terms]
            case "div" | "mod":
                divisor = f"({args[1]} or 1)" if self.bounds.may_be_zero(node.args[1]) else args[1]
                return f"({args[0]} {'//' if node.op == 'div' else '%'} {divisor})"
            case "min" | "max" if len(args) == 2:
                return f"({args[0]} if {args[0]} {'<' if node.op == 'min' else '>'} {args[1]} else {args[1]})"
            case "abs" | "min" | "max":
                return f"{node.op}({', '.join(args)})"
            case "not":
                return f"(not {args[0]})"
            case "if":
                return f"({args[1]} if {args[0]} else {args[2]})"
            case "pick" | "table" | "find" | "row":
                write = {"find": self._search, "row": self._search_rows}.get(node.op, self._look_up)
                return write(node, args[0], args[1:])
        return "(" + f" {INFIX[node.op]} ".join(args) + ")"

    def _look_up(self, node: Node, index: str, items: list[str]) -> str:
        table = f"({', '.join(items)})"
        if node.op == "table" and len(node.data) < LONGEST_CHAIN:
            table = str(tuple(node.data))
        elif node.op == "table":
            self.names[table := f"t{node.serial}"] = node.data
        if self._in_range(node):
            return f"{table}[{index}]"
        return f"{table}[{index} if 0 <= {index} < {len(node.data or items)} else 0]"

    def _search_rows(self, node: Node, first: str, others: list[str]) -> str:
        self.names[f"t{node.serial}"] = node.data.positions.get
        return f"t{node.serial}(({first}, {', '.join(others)}), {len(node.data.rows)})"

    def _search(self, node: Node, wanted: str, items: list[str]) -> str:
        """Code for the position of the first item that is equal, or else the number of items."""
        if len(items) < LONGEST_CHAIN:
            tests = "".join(f"{position} if {item} == {wanted} else " for position, item in enumerate(items))
            return f"({tests}{len(items)})"
        if any(isinstance(item, Node) for item in node.args[1:]):
            return f"({', '.join(items)}, {wanted}).index({wanted})"
        self.names[f"t{node.serial}"] = {item: position for position, item in reversed(list(enumerate(node.args[1:])))}
        return f"t{node.serial}.get({wanted}, {len(items)})"


def _is_test(term: Term) -> bool:
    return isinstance(term, Node) and term.op in TESTS


def _is_quick(node: Node) -> bool:
    """Whether to work it out again costs less than to store it."""
    of_slots = all(not isinstance(arg, Node) or arg.op == "slot" for arg in node.args)
    return node.op == "slot" or (node.op in TESTS and of_slots)
