"""The frontier of a best-first search."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Any

from generator.search.node import Node


class PriorityQueue:
    """The lowest priority goes first, and of equals the oldest, or the newest.

    In a puzzle thousands of nodes share a priority. So they wait in a plain queue, and only the priorities are a heap.
    """

    def __init__(self, priority: Callable[[Node], Any], newest_first: bool = False) -> None:
        self.priorities: list[Any] = []  # a heap, so the lowest is first; empty when no node waits
        self._nodes: dict[Any, Node | deque[Node]] = {}  # a node on its own needs no queue
        self._priority, self._newest_first = priority, newest_first

    def extend(self, nodes: Iterable[Node]) -> None:
        priority_of = self._priority
        for node in nodes:
            priority = priority_of(node)
            tied = self._nodes.setdefault(priority, node)
            if tied is node:
                heappush(self.priorities, priority)
            elif type(tied) is Node:
                self._nodes[priority] = deque((tied, node))
            else:
                tied.append(node)

    def __iter__(self) -> Iterator[Node]:
        """Takes the first node, again and again until none waits. More may join meanwhile."""
        priorities, nodes, newest_first = self.priorities, self._nodes, self._newest_first
        while priorities:
            tied = nodes[priorities[0]]
            if type(tied) is Node:
                del nodes[heappop(priorities)]
                yield tied
            else:
                node = tied.pop() if newest_first else tied.popleft()
                if not tied:
                    del nodes[heappop(priorities)]
                yield node

    def peek(self) -> Node:
        tied = self._nodes[self.priorities[0]]
        return tied if type(tied) is Node else tied[-1 if self._newest_first else 0]
