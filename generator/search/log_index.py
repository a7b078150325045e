"""Finds things in a run's log by node, which the log lists only by step and by expansion."""

from array import array
from bisect import bisect_right
from collections.abc import Collection, Sequence
from functools import cached_property

from generator.search import columns
from generator.search.columns import ABSENT, Column
from generator.search.log import Log


class LogIndex:
    def __init__(self, log: Log) -> None:
        self.log, self.generated = log, len(log.fates)
        self.roots = list(log.roots)
        self.root_steps = [root.step for root in log.roots.values()]

    @cached_property
    def step_of(self) -> Column:
        """By node, the step that took it, or `ABSENT`."""
        return columns.places_of(self.log.taken, self.generated)

    @cached_property
    def expansion_of(self) -> Column:
        """By node, the expansion that made its children, or `ABSENT`."""
        return columns.places_of(self.log.expanded, self.generated)

    @cached_property
    def made_by(self) -> Column:
        """By node, the expansion that made it, or `ABSENT` for a root."""
        expansions = columns.groups_by_place(self.log.first_child, self.generated)
        columns.fill(expansions, self.roots, ABSENT)
        return expansions

    def children(self, node: int) -> range:
        if (expansion := self.expansion_of[node]) == ABSENT:
            return range(0)
        return range(self.log.first_child[expansion], self.generated_by(self.step_of[node], expansion + 1))

    def expansions_by(self, step: int) -> int:
        return bisect_right(self.log.expanded, step, key=self.step_of.__getitem__)

    def generated_by(self, step: int, expansions: int) -> int:
        """The next node to be generated is the first child of the next expansion, or else the next round's root."""
        firsts, planted = self.log.first_child, bisect_right(self.root_steps, step)
        next_child = firsts[expansions] if expansions < len(firsts) else self.generated
        return min(next_child, self.roots[planted]) if planted < len(self.roots) else next_child

    def later_expansions(self, nodes: Collection[int], first: int) -> Column:
        """Those from the `first` on that expanded these nodes or their ancestors."""
        found, parents = set[int](), self._parent_expansions
        for node in nodes:
            if (expansion := self.expansion_of[node]) == ABSENT:
                expansion = self.made_by[node]
            while expansion >= first and expansion not in found:
                found.add(expansion)
                expansion = parents[expansion]
        return array("i", sorted(found))

    def recorded_nodes(self, first: int, expansions: Sequence[int]) -> Column:
        """So many first nodes, the children that these expansions made, and every root."""
        by_expansion = bytearray(len(self.log.expanded) + 1)
        columns.fill(by_expansion, expansions, 1)
        by_expansion[ABSENT] = 1
        flags = columns.picked_flags(by_expansion, self.made_by)
        flags[:first] = b"\1" * first
        return columns.flagged(range(self.generated), flags)

    def left_out_below(self, nodes: Column, first: int, expansions: Sequence[int]) -> dict[int, int]:
        """By position among some nodes, how many lie below, unless a `first` expansion or one of these made them."""
        below = self._nodes_below[:]
        below[:first] = array("i", [0]) * first
        columns.fill(below, expansions, 0)
        return columns.above_zero(columns.picked(below, columns.picked(self.expansion_of, nodes)))

    def parents_among(self, nodes: Column, positions: Column) -> Column:
        """For each of some nodes its parent's position, given every node's. A root's is `ABSENT`."""
        by_expansion = columns.picked(positions, self.log.expanded)
        by_expansion.append(ABSENT)
        return columns.picked(by_expansion, columns.picked(self.made_by, nodes))

    def nodes_below(self, node: int) -> int:
        return self._nodes_below[self.expansion_of[node]]

    def children_among(self, flags: bytearray) -> Column:
        """By expansion, how many of its children have the flag 1."""
        without_roots = flags.copy()
        columns.fill(without_roots, self.roots, 0)
        return columns.flags_in_groups(without_roots, self.log.first_child)

    @cached_property
    def _parent_expansions(self) -> Column:
        """By expansion, the one that made its node, or `ABSENT` for a root's."""
        return columns.picked(self.made_by, self.log.expanded)

    @cached_property
    def _nodes_below(self) -> Column:
        """By expansion. One more item stands last, where `ABSENT` finds it."""
        children, parents = self.children_among(bytearray([1]) * self.generated), self._parent_expansions
        below = [*children, 0]
        for expansion, parent in zip(reversed(range(len(parents))), reversed(parents), strict=True):
            below[parent] += below[expansion]
        below[ABSENT] = 0
        return array("i", below)
