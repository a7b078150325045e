"""Reads a run's events back as nodes and steps. Trees, traces and the step-through are all views of this."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from generator.rules.program import Program, State
from generator.search.explore import in_order, tie_breaker
from generator.search.record import (
    DEPTH,
    MOVE,
    NEVER_KEPT,
    SERIAL,
    SKIPPED,
    STATE,
    G,
    Run,
)
from generator.search.strategy import Strategy


class SearchNode(NamedTuple):
    serial: int
    parent: int | None
    state: State
    move: int
    g: int
    depth: int
    backward: bool


class SearchTrace:
    def __init__(self, program: Program, strategy: Strategy, run: Run) -> None:
        self.program, self.strategy, self.run, self.log = program, strategy, run, run.log
        self._expanders = [in_order(steps, program, strategy) for steps in (program.successors, run.backward) if steps]
        self._nodes = {
            serial: SearchNode(serial, None, root.state, -1, 0, 0, root.backward)
            for serial, root in run.log.roots.items()
        }
        self._on_solution = {
            node[SERIAL]: (node, bool(side)) for side, chain in enumerate(run.solution) for node in chain
        }
        self.estimate = program.estimate(strategy.heuristic)
        self._tie = tie_breaker(program, strategy)

    def on_solution(self, serial: int) -> bool:
        return serial in self._on_solution

    def node(self, serial: int) -> SearchNode:
        unknown = []
        while serial not in self._nodes:
            parent = self.parent(serial)
            if serial in self._on_solution:
                node, backward = self._on_solution[serial]
                self._nodes[serial] = SearchNode(
                    serial, parent, node[STATE], node[MOVE], node[G], node[DEPTH], backward
                )
            else:
                unknown.append(serial)
                serial = parent
        for child in reversed(unknown):
            above = self._nodes[serial]
            steps = self._expanders[above.backward](above.state)
            for number, (move, state, cost) in zip(self.children(serial), steps, strict=True):
                self._nodes[number] = SearchNode(
                    number, serial, state, move, above.g + cost, above.depth + 1, above.backward
                )
            serial = child
        return self._nodes[serial]

    def move_name(self, node: SearchNode) -> str:
        if node.parent is None:
            return ""
        above = self.node(node.parent).state
        if node.backward:
            return self.program.step_name(self.program.move_between(node.state, above), node.state)
        return self.program.step_name(node.move, above)

    def born(self, serial: int) -> int:
        """The step that generated a node. For a root, the last step before it was planted."""
        if serial in self.log.roots:
            return self.log.roots[serial].step - 1
        return bisect_right(self.log.first_child, serial) - 1

    def parent(self, serial: int) -> int:
        return self.log.taken[self.born(serial)]

    @cached_property
    def _steps(self) -> "array[int]":
        steps = array("i", [-1]) * len(self.log.fates)
        for step, serial in enumerate(self.log.taken):
            steps[serial] = step
        return steps

    def step(self, serial: int) -> int | None:
        """The step at which a node was taken from the frontier, if it was."""
        return None if self._steps[serial] < 0 else self._steps[serial]

    def gone(self, serial: int) -> int | None:
        """The step at which a kept node left the frontier, whatever the reason."""
        return self.log.removed.get(serial, self.step(serial))

    @cached_property
    def _skips(self) -> list[int]:
        fates = self.log.fates
        return (
            [step for step, serial in enumerate(self.log.taken) if fates[serial] == SKIPPED] if SKIPPED in fates else []
        )

    def visit_number(self, step: int) -> int:
        """How many visits have been made up to and including a step."""
        return step + 1 - bisect_right(self._skips, step)

    def children_at(self, step: int) -> range:
        firsts = self.log.first_child
        end = firsts[step + 1] if step + 1 < len(firsts) else len(self.log.fates)
        # The next round's root is numbered right after them.
        return range(firsts[step], end - 1 if end > firsts[step] and end - 1 in self.log.roots else end)

    def children(self, serial: int) -> range:
        step = self._steps[serial]
        return range(0) if step < 0 else self.children_at(step)

    @cached_property
    def sizes(self) -> "array[int]":
        """For each node, how many nodes its branch holds, itself included."""
        sizes = array("q", [1]) * len(self.log.fates)
        end, roots = len(sizes), self.log.roots
        for serial, first in zip(reversed(self.log.taken), reversed(self.log.first_child), strict=True):
            if first < end:
                sizes[serial] += sum(sizes[first : end - 1 if end - 1 in roots else end])
                end = first
        return sizes

    def waiting_after(self, step: int) -> int:
        """The size of the frontier once a step is over."""
        generated = self.children_at(step).stop
        dropped = sum(self.log.fates.count(fate, 0, generated) for fate in NEVER_KEPT)
        return generated - dropped - (step + 1) - bisect_right(self._removals, step)

    @cached_property
    def _removals(self) -> list[int]:
        return list(self.log.removed.values())

    def ends_round(self, step: int) -> bool:
        following = self.log.taken[step + 1] if step + 1 < len(self.log.taken) else -1
        return following in self.log.roots and self.log.roots[following].bound is not None

    def bound_at(self, step: int) -> int | None:
        """The bound of the round that a step belongs to."""
        return next(root.bound for root in reversed(self.log.roots.values()) if root.step <= step)

    def order_in_frontier(self, serial: int) -> tuple[Any, ...]:
        """Of any nodes that wait together, the one with the least key is taken first."""
        node, strategy = self.node(serial), self.strategy
        h = self.estimate(node.state) if strategy.uses_estimates else 0
        if strategy.frontier == "queue":
            return (serial,)
        if strategy.frontier == "stack":
            return (1, h, serial) if serial in self.log.postponed else (0, -self.born(serial), serial)
        if strategy.frontier == "two heaps":
            return node.g, node.backward, serial
        tie = self._tie(serial, node.state, h) if self._tie else 0
        if strategy.frontier == "beam":
            return node.depth, h, tie, serial
        g_weight, h_weight = strategy.priority_weights
        return g_weight * node.g + (h_weight * h if h_weight else 0), tie, serial

    def frontiers(self) -> Iterator[list[int]]:
        """After each step in turn, the nodes that wait, in the order that they would be taken."""
        log = self.log
        waiting: list[tuple[tuple[Any, ...], int]] = []
        for step, taken in enumerate(log.taken):
            planted = [serial for serial, root in log.roots.items() if root.step == step] if taken in log.roots else []
            kept = [serial for serial in self.children_at(step) if log.fates[serial] not in NEVER_KEPT]
            waiting += [(self.order_in_frontier(serial), serial) for serial in (*planted, *kept)]
            waiting = sorted(entry for entry in waiting if entry[1] != taken and log.removed.get(entry[1]) != step)
            yield [serial for _, serial in waiting]

    def order(self) -> list[State]:
        """The visited states."""
        return [self.node(serial).state for serial in self.log.taken if self.log.fates[serial] != SKIPPED]

    def rounds(self) -> list[tuple[int, int, int]]:
        """The bound, visits and generated nodes of each round."""
        roots = [(serial, root) for serial, root in self.log.roots.items() if root.bound is not None]
        starts = [root.step - bisect_left(self._skips, root.step) for _, root in roots] + [self.run.visited]
        return [
            (root.bound or 0, starts[n + 1] - starts[n], self.sizes[serial]) for n, (serial, root) in enumerate(roots)
        ]
