"""The tree that the usual loops grow over a constraint puzzle."""

from math import inf

from generator import limits
from generator.rules.constraints.program import KEPT, ConstraintProgram
from generator.search.constraints.branching import Branching
from generator.search.log import WAITING
from generator.search.node import Node
from generator.search.search import Search
from generator.search.tree import Expand, Tree


class ChoiceTree(Tree):
    def __init__(self, search: Search) -> None:
        assert isinstance(search.program, ConstraintProgram)
        branching = Branching(search.program, search.strategy, most_checks(search.limits.visits))
        super().__init__(search, start=branching.start)
        self.expand = _keep_consistent(search, branching)


def most_checks(visits: int) -> int:
    return max(limits.CHECKS, limits.CHECKS_PER_VISIT * visits)


def _keep_consistent(search: Search, branching: Branching) -> Expand:
    log, options_of, child_of, room = search.log, branching.options, branching.child, search.room
    fates, taken, expanded, first_child = log.fates, log.taken, log.expanded, log.first_child
    # A queue's nodes are visited in the order kept, so those past the limit are only logged, and never held.
    most_held = inf if search.strategy.loop.recursive else search.most_visits

    def expand(node: Node) -> list[Node]:
        state, depth, first = node.state, node.depth + 1, len(fates)
        variable, _choices, open_choices, all_refused = options_of(state)
        children = []
        for place, choice in open_choices:
            if (child := child_of(state, variable, choice))[2] == KEPT:
                children.append(Node(first + place, child, node, choice, depth, depth))
        # Only now, since a limit may stop the inference half way.
        expanded.append(node.number)
        first_child.append(first)
        fates.extend(all_refused)
        for kept in children:
            fates[kept.number] = WAITING
        are_in_reach = log.kept <= most_held
        log.kept += len(children)
        if (waiting := log.kept - len(taken)) > log.max_frontier:
            log.max_frontier = waiting
            if waiting >= room:
                search.run_out_of_room(children)
        return children if are_in_reach else []

    return expand
