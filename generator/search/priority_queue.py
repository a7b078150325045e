"""The frontier of a best-first search."""

from collections import deque
from heapq import heappop, heappush
from typing import Any

from generator.search.node import Node


class PriorityQueue:
    """The lowest priority goes first, and of equals the oldest, or the newest.

    In a puzzle thousands of nodes share a priority. So they wait in a plain queue, and only the priorities are a heap.
    """

    def __init__(self, newest_first: bool = False) -> None:
        self.priorities: list[Any] = []  # a heap, so the lowest is first; empty when no node waits
        self._nodes: dict[Any, Node | deque[Node]] = {}  # a node on its own needs no queue
        self._newest_first = newest_first

    def add(self, priority: Any, node: Node) -> None:
        tied = self._nodes.setdefault(priority, node)
        if isinstance(tied, deque):
            tied.append(node)
        elif tied is node:
            heappush(self.priorities, priority)
        else:
            self._nodes[priority] = deque([tied, node])

    def pop(self) -> Node:
        tied = self._nodes[self.priorities[0]]
        if not isinstance(tied, deque):
            del self._nodes[heappop(self.priorities)]
            return tied
        if len(tied) == 1:
            del self._nodes[heappop(self.priorities)]
        return tied.pop() if self._newest_first else tied.popleft()

    def peek(self) -> Node:
        tied = self._nodes[self.priorities[0]]
        return tied[-1 if self._newest_first else 0] if isinstance(tied, deque) else tied
