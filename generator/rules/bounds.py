"""Interval analysis: which checks can never fire, and how wide a number each term needs."""

from collections.abc import Iterable, Sequence

from generator.rules.spec import INFINITY
from generator.rules.terms import Node, Term, conjuncts, nodes_under

Interval = tuple[int, int]
ARITHMETIC = {"add", "sub", "mul", "div", "mod", "abs"}
TESTS = {"not", "lt", "le", "eq", "ne"}


class Bounds:
    """The least and greatest value of any term, given those of each slot."""

    def __init__(self, slots: Sequence[Interval]) -> None:
        self.slots = slots
        self.known: dict[Node, Interval] = {}

    def of(self, term: Term) -> Interval:
        if not isinstance(term, Node):
            return term, term
        if term not in self.known:
            self.learn([term])
        return self.known[term]

    def learn(self, roots: Iterable[Term]) -> None:
        known = self.known
        for node in nodes_under(roots, skip=known):
            args = [known[arg] if isinstance(arg, Node) else (arg, arg) for arg in node.args]
            known[node] = self.slots[node.data] if node.op == "slot" else _interval(node, args)

    def possible(self, condition: Term) -> bool:
        if self.of(condition)[1] == 0:
            return False
        assumed = self.assuming(condition)
        return all(low <= high for low, high in assumed.values()) and all(
            self._narrowed(part, assumed)[1] > 0 for part in conjuncts(condition)
        )

    def assuming(self, condition: Term) -> dict[Term, Interval]:
        """Tighter bounds on the terms that a condition compares, for where it holds."""
        assumed: dict[Term, Interval] = {}
        for part in conjuncts(condition):
            if isinstance(part, Node) and part.op in ("lt", "le", "eq"):
                left, right = part.args
                (a, b), (c, d) = (assumed.get(term) or self.of(term) for term in part.args)
                gap = int(part.op == "lt")
                assumed[left] = max(a, c) if part.op == "eq" else a, min(b, d - gap)
                assumed[right] = max(c, a + gap), min(b, d) if part.op == "eq" else d
        return assumed

    def given(self, condition: Term, term: Term) -> Interval:
        return self._narrowed(term, self.assuming(condition))

    def _narrowed(self, term: Term, assumed: dict[Term, Interval], depth: int = 3) -> Interval:
        if not isinstance(term, Node):
            return term, term
        known = assumed.get(term) or self.of(term)
        # The check on digits compares an `abs`, which the move's guard may bound through its argument.
        if (term in assumed and term.op != "abs") or not depth or not 0 < len(term.args) <= 4 or term.op == "table":
            return known
        low, high = _interval(term, [self._narrowed(arg, assumed, depth - 1) for arg in term.args])
        return (low, min(high, known[1])) if term.op == "abs" else (low, high)

    def within(self, term: Term, low: int, high: int) -> bool:
        least, most = self.of(term)
        return low <= least and most <= high

    def may_be_zero(self, term: Term) -> bool:
        least, most = self.of(term)
        return least <= 0 <= most


def hull(intervals: Iterable[Interval]) -> Interval:
    lows, highs = zip(*intervals, strict=True)
    return min(lows), max(highs)


def _interval(node: Node, args: list[Interval]) -> Interval:
    if node.op in ARITHMETIC:
        return _arithmetic(node.op, args)
    if node.op in TESTS:
        return _test(node.op, args)
    lows, highs = zip(*args, strict=True)
    match node.op:
        case "min" | "and":
            return min(lows), min(highs)
        case "max" | "or":
            return max(lows), max(highs)
        case "if" | "pick":
            return hull(args[1:])
        case "table":
            return min(node.data), max(node.data)
        case "find":
            return 0, len(args) - 1
        case "row":
            return 0, len(node.data.rows)
    raise AssertionError(node.op)


def _arithmetic(op: str, args: list[Interval]) -> Interval:
    lows, highs = zip(*args, strict=True)
    match op:
        case "add":
            return _total(lows), _total(highs)
        case "sub":
            return lows[0] - highs[1], highs[0] - lows[1]
        case "mul":
            corners = [left * right for left in args[0] for right in args[1]]
            return min(corners), max(corners)
        case "div" if lows[1] > 0:
            corners = [left // right for left in args[0] for right in args[1]]
            return min(corners), max(corners)
        case "div":
            largest = max(-lows[0], highs[0])
            return -largest, largest
        case "mod":
            return min(0, lows[1] + 1), max(0, highs[1] - 1)
        case "abs":
            return max(0, lows[0], -highs[0]), max(-lows[0], highs[0])
    raise AssertionError(op)


def _test(op: str, args: list[Interval]) -> Interval:
    """Whether it always holds, and whether it ever does."""
    lows, highs = zip(*args, strict=True)
    match op:
        case "not":
            return 1 - highs[0], 1 - lows[0]
        case "lt":
            return int(highs[0] < lows[1]), int(lows[0] < highs[1])
        case "le":
            return int(highs[0] <= lows[1]), int(lows[0] <= highs[1])
    always, sometimes = min(lows) == max(highs), max(lows) <= min(highs)
    return (int(always), int(sometimes)) if op == "eq" else (1 - sometimes, 1 - always)


def _total(values: Sequence[int]) -> int:
    return INFINITY if INFINITY in values else sum(values)
