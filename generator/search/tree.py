"""What every loop does with a node: visit it, and expand it. Both keep the log and the limits.

They run for every node, so each is a closure, which reaches its values most quickly, and comes in a few forms, so
that a search pays only for what it uses. None refers back to its tree: the collector is off, and a cycle would
stay in memory.
"""

from collections.abc import Callable

from generator.rules.program import State
from generator.search.log import BEYOND, REFUSED, REPEAT, VISITED, WAITING, WITHDRAWN
from generator.search.node import Node
from generator.search.ordering import in_order
from generator.search.repeats import States, memory_for
from generator.search.search import Search
from generator.search.settings import Repeats, Worse
from generator.search.strategy import Bound
from generator.search.way_back import WayBack

Visit = Callable[[Node], bool]
Expand = Callable[[Node], list[Node]]


class Tree:
    visit: Visit  # for each node that leaves the frontier; False if the node is to be passed over
    expand: Expand  # generates all of a node's children, and returns those that are kept

    def __init__(
        self, search: Search, bound: int | None = None, backward: WayBack | None = None, start: State | None = None
    ) -> None:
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
            for state in (backward.goals if backward else [start or program.start])
        ]
        self.memory = memory = memory_for(strategy, self.roots)
        if strategy.repeats.compares_costs:
            self.visit, self.expand = _visit_cheapest(search), _keep_cheaper(self)
        else:
            self.visit = _visit_all(search) if memory.visited is None else _visit_once(search, memory.visited)
            self.expand = _keep_off_path(self) if strategy.path_is_a_stack else _keep_new(self)

    def goal_among(self, children: list[Node]) -> Node | None:
        for child in children:
            if self.is_goal(child.state):
                return child
        return None


def _visit_all(search: Search) -> Visit:
    taken, most = search.log.taken, search.most_visits

    def visit(node: Node) -> bool:
        if len(taken) >= most:
            raise search.out_of_visits()
        taken.append(node.number)
        return True

    return visit


def _visit_once(search: Search, visited: States) -> Visit:
    """Skips a node whose state has been visited."""
    taken, most_steps = search.log.taken, search.most_visits + search.log.skipped

    def visit(node: Node) -> bool:
        nonlocal most_steps
        if visited.setdefault(node.state, node.number) != node.number:
            search.log.skip(node.number)
            most_steps += 1
            return False
        if len(taken) >= most_steps:
            raise search.out_of_visits()
        taken.append(node.number)
        return True

    return visit


def _visit_cheapest(search: Search) -> Visit:
    """Passes over a node that a cheaper one has replaced. Branch and bound also skips one that cannot do better."""
    fates, taken, most_steps = search.log.fates, search.log.taken, search.most_visits + search.log.skipped
    bounds_cost = search.strategy.branch_and_bound

    def visit(node: Node) -> bool:
        nonlocal most_steps
        if fates[node.number] == WITHDRAWN:
            return False
        if bounds_cost and search.best and node.g >= search.best.g:
            search.log.skip(node.number)
            most_steps += 1
            return False
        if len(taken) >= most_steps:
            raise search.out_of_visits()
        taken.append(node.number)
        fates[node.number] = VISITED
        return True

    return visit


def _keep_new(tree: Tree) -> Expand:
    """A child is a repeat if its state is among those that the memory holds."""
    search, log, successors, estimate = tree.search, tree.search.log, tree.successors, tree.estimate
    held, holds_kept, dropped_below = tree.memory.dropped, tree.memory.holds_kept, tree.memory.dropped_below
    fates, refuses_worse, highest_f, beyond = log.fates, tree.refuses_worse, tree.highest_f, tree.beyond
    taken, expanded, first_child, room = log.taken, log.expanded, log.first_child, search.room

    def expand(node: Node) -> list[Node]:
        steps = successors(node.state)
        expanded.append(node.number)
        first_child.append(len(fates))
        dropped = dropped_below(node) if dropped_below else held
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
                    held[state] = None
        log.kept += (count := len(children))
        if count > 1 or log.kept >= room:
            waiting = log.kept - len(taken)
            log.max_frontier = waiting if waiting > log.max_frontier else log.max_frontier
            if waiting + node.depth >= room:
                search.run_out_of_room(children)
        return children

    return expand


def _keep_off_path(tree: Tree) -> Expand:
    """Depth first, a child is a repeat if its state is an ancestor's. Those change only at the deep end."""
    search, log, successors, estimate = tree.search, tree.search.log, tree.successors, tree.estimate
    ancestors: States = {}
    fates, refuses_worse, highest_f, beyond = log.fates, tree.refuses_worse, tree.highest_f, tree.beyond
    taken, expanded, first_child, room = log.taken, log.expanded, log.first_child, search.room

    def expand(node: Node) -> list[Node]:
        steps = successors(node.state)
        expanded.append(node.number)
        first_child.append(len(fates))
        if node.parent and len(ancestors) < node.depth:
            ancestors[node.parent.state] = None
        else:
            while len(ancestors) > node.depth:
                ancestors.popitem()
        children = []
        h = 0
        for move, state, cost in steps:
            if state in ancestors:
                fates.append(REPEAT)
            elif estimate and (h := estimate(state)) > node.h and refuses_worse:
                fates.append(REFUSED)
            elif highest_f is not None and (f := node.g + cost + h) > highest_f:
                fates.append(BEYOND)
                beyond.add(f)
            else:
                children.append(Node(len(fates), state, node, move, node.g + cost, node.depth + 1, h))
                fates.append(WAITING)
        log.kept += (count := len(children))
        if count > 1 or log.kept >= room:
            waiting = log.kept - len(taken)
            log.max_frontier = waiting if waiting > log.max_frontier else log.max_frontier
            if waiting + node.depth >= room:
                search.run_out_of_room(children)
        return children

    return expand


def _keep_cheaper(tree: Tree) -> Expand:
    """A child is a repeat if its state has been reached as cheaply."""
    search, log, successors, estimate = tree.search, tree.search.log, tree.successors, tree.estimate
    cheapest, reopens = tree.memory.cheapest, search.strategy.repeats is Repeats.CHEAPER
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
            if rival is not None and (rival.g <= g or (not reopens and fates[rival.number] == VISITED)):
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
        log.kept += (count := len(children))
        if count > 1 or log.kept >= room:
            waiting = log.kept - len(taken)
            log.max_frontier = waiting if waiting > log.max_frontier else log.max_frontier
            if waiting + node.depth >= room:
                search.run_out_of_room(children)
        return children

    return expand
