"""What a search writes down as it goes. It holds only numbers: `SearchTrace` works the states out again."""

from array import array
from typing import NamedTuple

from generator.rules.program import State
from generator.search.view import Fate

# As plain numbers, which a loop stores and compares more quickly.
WAITING, VISITED, REPEAT, REFUSED, BEYOND, SKIPPED, WITHDRAWN, PRUNED, ILLEGAL = (fate.value for fate in Fate)


class Root(NamedTuple):
    state: State
    step: int  # how many nodes had been taken when it was planted
    bound: int | None  # of its round
    backward: bool


class Log:
    """A step is the taking of one node from the frontier, to visit it or to skip it."""

    def __init__(self) -> None:
        self.fates = bytearray()  # by node. One that was taken may still read `WAITING`, which then means `VISITED`
        self.taken = array("q")  # by step: the node
        self.expanded = array("q")  # by expansion: the node
        self.first_child = array("q")  # by expansion: the number that its first child got
        self.roots: dict[int, Root] = {}
        self.removed: dict[int, int] = {}  # the step at which a waiting node was withdrawn or pruned
        self.rivals: dict[int, int] = {}  # the more expensive node of the same state that a kept one improved on
        self.skipped = 0
        self.kept = 0  # nodes that joined the frontier, less those removed from it
        self.max_frontier = 0

    @property
    def visited(self) -> int:
        return len(self.taken) - self.skipped

    @property
    def waiting(self) -> int:
        return self.kept - len(self.taken)

    def until(self, steps: int, expansions: int, nodes: int) -> "Log":
        """As it stood after so many steps, which made so many expansions and nodes. It counts no frontier."""
        early = Log()
        early.fates, early.taken = self.fates[:nodes], self.taken[:steps]
        early.expanded, early.first_child = self.expanded[:expansions], self.first_child[:expansions]
        early.roots = {number: root for number, root in self.roots.items() if number < nodes}
        early.removed = {number: step for number, step in self.removed.items() if step < steps}
        early.rivals = {number: rival for number, rival in self.rivals.items() if number < nodes}
        for number in (*self.taken[steps:], *self.removed.keys() - early.removed.keys()):
            if number < nodes:
                early.fates[number] = WAITING
        early.skipped = early.fates.count(SKIPPED)
        return early

    def plant(self, state: State, bound: int | None, backward: bool) -> int:
        """Adds a root, and returns its number."""
        number = len(self.fates)
        self.roots[number] = Root(state, len(self.taken), bound, backward)
        self.fates.append(WAITING)
        self.kept += 1
        self.max_frontier = max(self.max_frontier, self.waiting)
        return number

    def skip(self, number: int) -> None:
        self.taken.append(number)
        self.fates[number] = SKIPPED
        self.skipped += 1

    def replace(self, rival: int, child: int) -> None:
        """A withdrawn node stays in its loop's frontier, and is passed over when its turn comes."""
        self.rivals[child] = rival
        if self.fates[rival] == WAITING:
            self.remove(rival, WITHDRAWN)

    def remove(self, number: int, fate: int) -> None:
        """A waiting node leaves the frontier without being taken."""
        self.fates[number] = fate
        self.removed[number] = len(self.taken) - 1
        self.kept -= 1
