"""What every loop does with a node: visit it, and expand it. Both keep the log and the limits.

They run for every node, so each is a closure, which reaches its values most quickly, and comes in two forms, so that
a search pays only for what it uses. None refers back to its tree: the collector is off, and a cycle would
stay in memory.
"""

from collections.abc import Callable, Iterator, Sequence

from generator.search.log import BEYOND, REFUSED, REPEAT, VISITED, WAITING, WITHDRAWN
from generator.search.node import Node
from generator.search.ordering import in_order
from generator.search.repeats import memory_for
from generator.search.search import Search
from generator.search.settings import Worse
from generator.search.strategy import Bound
from generator.search.way_back import WayBack

Visit = Callable[[Node], bool]
Expand = Callable[[Node], list[Node]]


class Tree:
    visit: Visit  # for each node that leaves the frontier; False if the node is to be passed over
    expand: Expand  # generates all of a node's children, and returns those that are kept

    def __init__(self, search: Search, bound: int | None = None, backward: WayBack | None = None) -> None:
        """It grows from the start, or `backward` from the goals. `bound` is of the kind that the loop declares."""
        program, strategy, log = search.program, search.strategy, search.log
        self.search, self.is_goal, self.tests_early = search, program.is_goal, strategy.tests_early
        self.successors = in_order(backward.predecessors if backward else program.successors, program, strategy)
        self.estimate = program.estimate(strategy.heuristic) if strategy.uses_estimates else None
        self.refuses_worse = strategy.worse is Worse.REFUSE
        self.highest_f = bound if bound is not None and strategy.loop.bound is Bound.COST else None
        self.beyond: set[int] = set()  # the bounds that would have let it go further
        self.roots = [
            Node(log.plant(state, bound, bool(backward)), state, h=self.estimate(state) if self.estimate else 0)
            for state in (backward.goals if backward else [program.start])
        ]
        self.memory = memory = memory_for(strategy, self.roots)
        self.visit = _visit_or_skip(self) if memory.cheapest or memory.visited is not None else _visit_all(search)
        self.expand = _keep_cheaper(self) if strategy.repeats.compares_costs else _keep_new(self)
        if memory.before_expanding:
            self.expand = _preceded(self.expand, memory.before_expanding)

    def goals_among(self, children: Sequence[Node]) -> Iterator[Node]:
        return (child for child in children if self.is_goal(child.state))


def _visit_all(search: Search) -> Visit:
    taken, most = search.log.taken, search.most_visits

    def visit(node: Node) -> bool:
        if len(taken) >= most:
            raise search.out_of_visits()
        taken.append(node.number)
        return True

    return visit


def _visit_or_skip(tree: Tree) -> Visit:
    search, visited, bounds_cost = tree.search, tree.memory.visited, tree.search.strategy.branch_and_bound
    fates, taken, most_steps = search.log.fates, search.log.taken, search.most_visits + search.log.skipped

    def visit(node: Node) -> bool:
        nonlocal most_steps
        if fates[node.number] == WITHDRAWN:
            return False
        if (visited and node.state in visited) or (bounds_cost and search.best and node.g >= search.best.g):
            search.log.skip(node.number)
            most_steps += 1
            return False
        if len(taken) >= most_steps:
            raise search.out_of_visits()
        taken.append(node.number)
        fates[node.number] = VISITED
        if visited is not None:
            visited[node.state] = None
        return True

    return visit


def _preceded(expand: Expand, prepare: Callable[[Node], None]) -> Expand:
    def both(node: Node) -> list[Node]:
        prepare(node)
        return expand(node)

    return both


def _keep_new(tree: Tree) -> Expand:
    """A child is a repeat if its state is among those that the memory holds."""
    search, log, successors, estimate = tree.search, tree.search.log, tree.successors, tree.estimate
    dropped, holds_kept, holds_stack = tree.memory.dropped, tree.memory.holds_kept, tree.memory.holds_stack
    fates, refuses_worse, highest_f, beyond = log.fates, tree.refuses_worse, tree.highest_f, tree.beyond
    taken, expanded, first_child, room = log.taken, log.expanded, log.first_child, search.room

    def expand(node: Node) -> list[Node]:
        steps = successors(node.state)
        expanded.append(node.number)
        first_child.append(len(fates))
        if holds_stack:
            while len(dropped) > node.depth:
                dropped.popitem()
            dropped[node.state] = None
        children = []
        h = 0
        for move, state, cost in steps:
            if state in dropped:
                fates.append(REPEAT)
            elif estimate and (h := estimate(state)) > node.h and refuses_worse:
                fates.append(REFUSED)
            elif highest_f is not None and (f := node.g + cost + h) > highest_f:
                fates.append(BEYOND)
                beyond.add(f)
            else:
                children.append(Node(len(fates), state, node, move, node.g + cost, node.depth + 1, h))
                fates.append(WAITING)
                if holds_kept:
                    dropped[state] = None
        log.kept = kept = log.kept + len(children)
        waiting = kept - len(taken)
        log.max_frontier = waiting if waiting > log.max_frontier else log.max_frontier
        if waiting + node.depth >= room:
            search.run_out_of_room(children)
        return children

    return expand


def _keep_cheaper(tree: Tree) -> Expand:
    """A child is a repeat if its state has been reached as cheaply."""
    search, log, successors, estimate = tree.search, tree.search.log, tree.successors, tree.estimate
    dropped, cheapest = tree.memory.dropped, tree.memory.cheapest
    fates, refuses_worse, highest_f, beyond = log.fates, tree.refuses_worse, tree.highest_f, tree.beyond
    taken, expanded, first_child, room = log.taken, log.expanded, log.first_child, search.room

    def expand(node: Node) -> list[Node]:
        steps = successors(node.state)
        expanded.append(node.number)
        first_child.append(len(fates))
        children = []
        h = 0
        for move, state, cost in steps:
            g, rival = node.g + cost, cheapest.get(state)
            if rival is not None and (rival.g <= g or (dropped and state in dropped)):
                fates.append(REPEAT)
            elif estimate and (h := estimate(state)) > node.h and refuses_worse:
                fates.append(REFUSED)
            elif highest_f is not None and g + h > highest_f:
                fates.append(BEYOND)
                beyond.add(g + h)
            else:
                cheapest[state] = child = Node(len(fates), state, node, move, g, node.depth + 1, h)
                children.append(child)
                fates.append(WAITING)
                if rival is not None:
                    log.replace(rival.number, child.number)
        log.kept = kept = log.kept + len(children)
        waiting = kept - len(taken)
        log.max_frontier = waiting if waiting > log.max_frontier else log.max_frontier
        if waiting + node.depth >= room:
            search.run_out_of_room(children)
        return children

    return expand
