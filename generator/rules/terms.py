"""Terms: whole-number expressions over a state's slots, shared and simplified as they are built.

Every operation is total. An index out of range or a division by zero gives some value, and the compiler keeps the
condition for that mistake as a term of its own. So each back end may evaluate terms in any order, lazily or not.
"""

from collections.abc import Container, Iterable, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

from generator import limits
from generator.rules.spec import INFINITY

BITS_PER_DIGIT = 3.33
BOOLEAN = frozenset({"eq", "ne", "lt", "le", "and", "or", "not"})


class Mistake(Exception):
    """A misuse of the language. The evaluator adds the place."""

    def __init__(self, message: str, help: str = "") -> None:
        super().__init__(message)
        self.message, self.help = message, help


class Node:
    """An operation on other terms. `bits` bounds the size of its value, and `serial` follows its arguments'."""

    __slots__ = ("args", "bits", "data", "op", "serial")

    def __init__(self, op: str, args: "tuple[Term, ...]", data: Any, serial: int, bits: float) -> None:
        self.op, self.args, self.data, self.serial, self.bits = op, args, data, serial, bits


Term: TypeAlias = Node | int


class Rows:
    """A long table of constants, such as a dictionary's words letter by letter. Many terms may share one."""

    def __init__(self, rows: Sequence[tuple[int, ...]]) -> None:
        self.rows = rows
        self.positions = {row: position for position, row in reversed(list(enumerate(rows)))}


def bits(term: Term) -> float:
    if isinstance(term, Node):
        return term.bits
    return INFINITY if term == INFINITY else term.bit_length()


def is_op(term: Term, op: str) -> bool:
    return isinstance(term, Node) and term.op == op


def conjuncts(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Node):
        return term.args if term.op == "and" else (term,)
    return () if term else (0,)


def fixed_slot(term: Term) -> tuple[int, int] | None:
    """The slot and the constant, if the term says that one equals the other."""
    if isinstance(term, Node) and term.op == "eq":
        left, right = term.args
        if isinstance(left, Node) and left.op == "slot" and not isinstance(right, Node):
            return left.data, right
    return None


def fixed_slots(condition: Term) -> dict[int, int]:
    """The slots whose values a condition dictates."""
    return dict(filter(None, map(fixed_slot, conjuncts(condition))))


def nodes_under(roots: Iterable[Term], skip: Container[Node] = ()) -> list[Node]:
    """All that the roots depend on, each after its arguments."""
    found: set[Node] = set()
    pending = list(roots)
    while pending:
        term = pending.pop()
        if isinstance(term, Node) and term not in found and term not in skip:
            found.add(term)
            pending += term.args
    return sorted(found, key=attrgetter("serial"))


def slots_read(*terms: Term) -> tuple[int, ...]:
    return tuple(sorted(node.data for node in nodes_under(terms) if node.op == "slot"))


def check_size(size: float) -> None:
    if size == INFINITY:
        raise Mistake("`inf` can only be added, compared and chosen", "use it as the value of an estimate")
    if size > limits.WORKING_DIGITS * BITS_PER_DIGIT:
        raise Mistake(
            f"a number here could pass the limit of {limits.WORKING_DIGITS:,} digits",
            "multiply fewer values together, or lower `limits: {digits: …}`",
        )


class Circuit:
    """Builds terms, each distinct one once, and meters the work of doing so."""

    def __init__(self, digits: int) -> None:
        self.slot_bits = digits * BITS_PER_DIGIT
        self.nodes: dict[tuple[str, tuple[Term, ...], Any], Node] = {}
        self.renew()

    def renew(self) -> None:
        self.steps_left = limits.UNROLLING_STEPS

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Mistake(
                f"unrolling these rules passes the limit of {limits.UNROLLING_STEPS:,} steps",
                "use shorter lists or a smaller board",
            )

    def make(self, op: str, args: tuple[Term, ...], size: float = 1, data: Any = None) -> Node:
        self.spend(4 + len(args))
        key = (op, args, data)
        if (node := self.nodes.get(key)) is None:
            node = self.nodes[key] = Node(op, args, data, len(self.nodes), size)
        return node

    def slot(self, index: int) -> Node:
        return self.make("slot", (), self.slot_bits, index)

    def add(self, terms: Sequence[Term]) -> Term:
        varying: list[Term] = [term for term in terms if isinstance(term, Node)]
        constants = [term for term in terms if not isinstance(term, Node)]
        constant = INFINITY if INFINITY in constants else sum(constants)
        if constant or not varying:
            varying.append(constant)
        if len(varying) == 1:
            return varying[0]
        return self.make("add", tuple(varying), max(map(bits, varying)) + len(varying).bit_length() - 1)

    def sub(self, left: Term, right: Term) -> Term:
        check_size(size := max(bits(left), bits(right)))
        if not isinstance(right, Node):
            return self.add([left, -right])
        return 0 if left is right else self.make("sub", (left, right), size + 1)

    def mul(self, left: Term, right: Term) -> Term:
        check_size(size := bits(left) + bits(right))
        if not isinstance(left, Node):
            left, right = right, left
        if not isinstance(left, Node) and not isinstance(right, Node):
            return left * right
        if right in (0, 1):
            return left if right else 0
        return self.make("mul", (left, right), size)

    def rescale(self, term: Term, factor: int) -> Term:
        """Multiply by a positive constant, which leaves `inf` as it is."""
        if factor == 1 or term == INFINITY:
            return term
        return self.make("mul", (term, factor), INFINITY) if bits(term) == INFINITY else self.mul(term, factor)

    def divide(self, op: str, left: Term, right: Term) -> Term:
        """`div` or `mod`, as Python's `//` and `%`, where a divisor of 0 counts as 1."""
        check_size(max(bits(left), bits(right)))
        if right in (0, 1):
            return left if op == "div" else 0
        if not isinstance(left, Node) and not isinstance(right, Node):
            return left // right if op == "div" else left % right
        return self.make(op, (left, right), bits(left if op == "div" else right))

    def absolute(self, term: Term) -> Term:
        return self.make("abs", (term,), term.bits) if isinstance(term, Node) else abs(term)

    def extreme(self, op: str, terms: Sequence[Term]) -> Term:
        """`min` or `max`."""
        distinct: list[Term] = [term for term in dict.fromkeys(terms) if isinstance(term, Node)]
        if constants := [term for term in terms if not isinstance(term, Node)]:
            distinct.append(min(constants) if op == "min" else max(constants))
        return distinct[0] if len(distinct) == 1 else self.make(op, tuple(distinct), max(map(bits, distinct)))

    def eq(self, left: Term, right: Term) -> Term:
        if not isinstance(left, Node) or (isinstance(right, Node) and right.serial < left.serial):
            left, right = right, left
        if not isinstance(left, Node) or left is right:
            return int(left == right)
        if not isinstance(right, Node):
            if left.op in BOOLEAN:
                return self.choose(left, int(right == 1), int(right == 0))
            if left.op == "if" and not any(isinstance(arm, Node) for arm in left.args[1:]):
                return self.choose(left.args[0], int(left.args[1] == right), int(left.args[2] == right))
        return self.make("eq", (left, right))

    def ne(self, left: Term, right: Term) -> Term:
        return self.negate(self.eq(left, right))

    def lt(self, left: Term, right: Term) -> Term:
        if not isinstance(left, Node) and not isinstance(right, Node):
            return int(left < right)
        if right == INFINITY and bits(left) != INFINITY:
            return 1
        return 0 if left is right or left == INFINITY else self.make("lt", (left, right))

    def le(self, left: Term, right: Term) -> Term:
        return self.negate(self.lt(right, left))

    def negate(self, term: Term) -> Term:
        if not isinstance(term, Node):
            return int(not term)
        match term.op:
            case "not":
                return term.args[0]
            case "eq" | "ne":
                return self.make("ne" if term.op == "eq" else "eq", term.args)
            case "lt" | "le":
                return self.make("le" if term.op == "lt" else "lt", term.args[::-1])
            case "or" if all(is_op(arg, "ne") for arg in term.args):
                # So that `not any(lit)` is seen to fix every slot.
                return self.all_of([self.negate(arg) for arg in term.args])
        return self.make("not", (term,))

    def all_of(self, conditions: Iterable[Term]) -> Term:
        return self._join("and", conditions, neutral=1)

    def any_of(self, conditions: Iterable[Term]) -> Term:
        return self._join("or", conditions, neutral=0)

    def _join(self, op: str, conditions: Iterable[Term], neutral: int) -> Term:
        parts: list[Term] = []
        for condition in conditions:
            if isinstance(condition, Node):
                parts += condition.args if condition.op == op else (condition,)
            elif condition != neutral:
                return 1 - neutral
        distinct = tuple(dict.fromkeys(parts))
        if len(distinct) > 1:
            return self.make(op, distinct)
        return distinct[0] if distinct else neutral

    def choose(self, condition: Term, then: Term, otherwise: Term) -> Term:
        if not isinstance(condition, Node) or then == otherwise:
            return then if condition else otherwise
        if (then, otherwise) in ((1, 0), (0, 1)):
            return condition if then else self.negate(condition)
        return self.make("if", (condition, then, otherwise), max(bits(then), bits(otherwise)))

    def pick(self, index: Term, items: Sequence[Term]) -> Term:
        """`items[index]`, or any one of them if the index is out of range."""
        if not isinstance(index, Node):
            return items[index if 0 <= index < len(items) else 0]
        self.spend(len(items) // 20)
        distinct = set(items)
        if len(distinct) == 1:
            return items[0]
        size = max(map(bits, distinct))
        if any(isinstance(item, Node) for item in distinct):
            return self.make("pick", (index, *items), size)
        return self.make("table", (index,), size, tuple(items))

    def find(self, wanted: Term, items: Sequence[Term]) -> Term:
        """The position of the first item that equals `wanted`, or the number of items."""
        if wanted in items:
            items = items[: items.index(wanted)]
        if not items or not any(isinstance(term, Node) for term in (wanted, *items)):
            return len(items)
        constants = [item for item in items if not isinstance(item, Node)]
        if len(constants) == len(items) > 8 and min(constants) >= 0 and (end := max(constants) + 1) < 4 * len(items):
            positions = {item: position for position, item in reversed(list(enumerate(constants)))}
            inside = self.all_of([self.le(0, wanted), self.lt(wanted, end)])
            table = [positions.get(value, len(items)) for value in range(end)]
            return self.choose(inside, self.pick(wanted, table), len(items))
        return self.make("find", (wanted, *items), len(items).bit_length())

    def find_row(self, wanted: Sequence[Term], table: Rows) -> Term:
        """As `find`, for several terms that must all equal those of a row."""
        constants = tuple(term for term in wanted if not isinstance(term, Node))
        if len(constants) == len(wanted):
            return table.positions.get(constants, len(table.rows))
        return self.make("row", tuple(wanted), len(table.rows).bit_length(), table)
