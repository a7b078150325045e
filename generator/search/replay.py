"""Works a run's states out again from its log, by making the same moves."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import chain
from operator import attrgetter

from generator.search.log_index import LogIndex
from generator.search.node import Node, Successors


class Replay:
    def __init__(self, index: LogIndex, sides: Sequence[Successors], solution: Sequence[Sequence[Node]]) -> None:
        """`sides` give a state's children in the run's order: forwards, and backwards if it has two sides."""
        self._index, self._log, self.sides = index, index.log, sides
        self._known = {number: Node(number, root.state) for number, root in self._log.roots.items()}
        self._known |= {node.number: node for side in solution for node in side}
        # Of the nodes made so far, those that grow from a goal.
        self.backward = {number for number, root in self._log.roots.items() if root.backward}
        self.backward.update(node.number for side in solution[1:] for node in side)

    def node(self, number: int) -> Node:
        """Made from the nearest ancestor that is known, and then remembered."""
        if number in self._known:
            return self._known[number]
        known, expansions, ancestor = self._known, [], number
        while ancestor not in known:
            expansions.append(self._index.made_by[ancestor])
            ancestor = self._log.expanded[expansions[-1]]
        for expansion in reversed(expansions):
            for child in self._children(known[self._log.expanded[expansion]], expansion):
                known.setdefault(child.number, child)
        return known[number]

    def first_nodes(self, expansions: int, count: int) -> list[Node]:
        """The first `count` nodes, which are roots or come from the first `expansions`. None is remembered."""
        nodes: list[Node] = []
        for expansion in range(expansions):
            while len(nodes) < self._log.first_child[expansion]:
                nodes.append(self._known[len(nodes)])
            nodes += self._children(nodes[self._log.expanded[expansion]], expansion)
        return nodes[:count] + [self._known[root] for root in range(len(nodes), count)]

    def later_nodes(self, expansions: Sequence[int], first: int) -> Iterator[Node]:
        """These expansions' children, and the roots from the `first` node on, in order. None is remembered."""
        expanded = self._log.expanded
        children = chain.from_iterable(self._children(self.node(expanded[each]), each) for each in expansions)
        roots = [self._known[root] for root in self._index.roots if root >= first]
        return merge(roots, children, key=attrgetter("number")) if roots else children

    def _children(self, parent: Node, expansion: int) -> list[Node]:
        is_backward, depth, children = parent.number in self.backward, parent.depth + 1, []
        number = self._log.first_child[expansion]
        for move, state, cost in self.sides[is_backward](parent.state):
            children.append(Node(number, state, parent, move, parent.g + cost, depth))
            number += 1
        if number > self._index.generated:  # a limit cut the last expansion short
            del children[self._index.generated - number :]
        if is_backward:
            self.backward.update(child.number for child in children)
        return children
