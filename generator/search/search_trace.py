"""Reads a run's log back as a `SearchView`, so that a tree, a trace and the counts cannot disagree."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import Any

from generator.rules.program import Program, State
from generator.search.log import SKIPPED
from generator.search.node import Node
from generator.search.ordering import in_order
from generator.search.run import Run
from generator.search.schedule import measure_states, schedule
from generator.search.settings import Worse
from generator.search.strategy import Strategy
from generator.search.view import DROPPED, Fate, Round, Schedule, SearchView, TreeNode

FATES = list(Fate)


class SearchTrace(SearchView):
    def __init__(self, program: Program, strategy: Strategy, run: Run) -> None:
        self._program, self._strategy, self._log = program, strategy, run.log
        self.roots = list(run.log.roots)
        self.solution = [[node.number for node in chain] for chain in run.solution]
        self.generated, self.steps = run.generated, len(run.log.taken)
        self.kept = self._kept_before(run.generated)

        self._successors = [
            in_order(each, program, strategy) for each in (program.successors, run.predecessors) if each
        ]
        self._estimate = program.estimate(strategy.heuristic)
        self._postpones = strategy.worse is Worse.POSTPONE
        self._root_steps = [root.step for root in run.log.roots.values()]
        self._order = strategy.loop.order(program, strategy)
        self._on_solution = {node.number: node for chain in run.solution for node in chain}
        # The nodes whose states are known so far, and which of them grow from a goal.
        self._known = {number: Node(number, root.state) for number, root in run.log.roots.items()} | self._on_solution
        self._backward = {number for number, root in run.log.roots.items() if root.backward}
        self._backward.update(*self.solution[1:])
        self._seen: dict[int, TreeNode] = {}

    def node(self, number: int) -> TreeNode:
        if number in self._seen:
            return self._seen[number]
        log, node = self._log, self._known.get(number) or self._replay(number)
        taken = None if self._steps_by_node[number] < 0 else self._steps_by_node[number]
        fate = Fate.VISITED if taken is not None and log.fates[number] != SKIPPED else FATES[log.fates[number]]
        kept = fate not in DROPPED
        self._seen[number] = described = TreeNode(
            number=number,
            parent=node.parent.number if node.parent else None,
            state=node.state,
            depth=node.depth,
            g=node.g,
            fate=fate,
            born=self._steps_by_node[node.parent.number] if node.parent else log.roots[number].step - 1,
            taken=taken,
            gone=log.removed.get(number, taken),
            children=() if taken is None else self._children_at(taken),
            kept=kept,
            on_solution=number in self._on_solution,
            postponed=kept and self._postpones and self._is_worse(node),
            backward=number in self._backward,
            replaces=log.rivals.get(number),
        )
        return described

    def _is_worse(self, node: Node) -> bool:
        return node.parent is not None and self._estimate(node.state) > self._estimate(node.parent.state)

    def taken_at(self, step: int) -> TreeNode:
        return self.node(self._log.taken[step])

    def order(self) -> list[State]:
        """As a plain view would give it, without the cost of describing every node."""
        visits = (number for number in self._log.taken if self._log.fates[number] != SKIPPED)
        return [(self._known.get(number) or self._replay(number)).state for number in visits]

    def _replay(self, number: int) -> Node:
        """Makes the moves again, from the nearest ancestor whose state is known."""
        log, expansions, ancestor = self._log, [], number
        while ancestor not in self._known:
            expansions.append(bisect_right(log.first_child, ancestor) - 1)
            ancestor = log.expanded[expansions[-1]]
        backward = ancestor in self._backward
        for expansion in reversed(expansions):
            parent = self._known[log.expanded[expansion]]
            steps = self._successors[backward](parent.state)
            for child, (move, state, cost) in enumerate(steps, log.first_child[expansion]):
                self._known[child] = Node(child, state, parent, move, parent.g + cost, parent.depth + 1)
                if backward:
                    self._backward.add(child)
        return self._known[number]

    def _children_at(self, step: int) -> range:
        done = self._expansions_by(step)
        if not done or self._log.expanded[done - 1] != self._log.taken[step]:
            return range(0)
        return range(self._log.first_child[done - 1], self._generated_by(step, done))

    def _expansions_by(self, step: int) -> int:
        return bisect_right(self._log.expanded, step, key=self._steps_by_node.__getitem__)

    def _generated_by(self, step: int, expansions: int) -> int:
        """The next node to be generated is the first child of the next expansion, or else the next round's root."""
        firsts, planted = self._log.first_child, bisect_right(self._root_steps, step)
        next_child = firsts[expansions] if expansions < len(firsts) else self.generated
        return min(next_child, self.roots[planted]) if planted < len(self.roots) else next_child

    @cached_property
    def _steps_by_node(self) -> "array[int]":
        steps = array("i", [-1]) * self.generated
        for step, number in enumerate(self._log.taken):
            steps[number] = step
        return steps

    def label(self, node: TreeNode) -> str:
        known, program = self._known[node.number], self._program
        if known.parent is None:
            return ""
        if node.backward:
            return program.step_name(program.move_between(node.state, known.parent.state), node.state)
        return program.step_name(known.move, known.parent.state)

    def estimate(self, node: TreeNode) -> int:
        return self._estimate(node.state)

    def size(self, number: int) -> int:
        return self._sizes[number]

    @cached_property
    def _sizes(self) -> "array[int]":
        sizes = array("q", [1]) * self.generated
        end, log = self.generated, self._log
        for number, first in zip(reversed(log.expanded), reversed(log.first_child), strict=True):
            while end > first and end - 1 in log.roots:  # those of later rounds
                end -= 1
            sizes[number] += sum(sizes[first:end])
            end = first
        return sizes

    def visits_by(self, step: int) -> int:
        return step + 1 - bisect_right(self._skips, step)

    @cached_property
    def _skips(self) -> list[int]:
        fates = self._log.fates
        if SKIPPED not in fates:
            return []
        return [step for step, number in enumerate(self._log.taken) if fates[number] == SKIPPED]

    def waiting_after(self, step: int) -> int:
        generated = self._generated_by(step, self._expansions_by(step))
        return self._kept_before(generated) - (step + 1) - bisect_right(self._removals, step)

    def _kept_before(self, number: int) -> int:
        return number - sum([self._log.fates.count(fate, 0, number) for fate in DROPPED])

    @cached_property
    def _removals(self) -> list[int]:
        return list(self._log.removed.values())

    def frontier_key(self, node: TreeNode) -> tuple[Any, ...]:
        """The loop's own order. Postponed nodes come after the others, and the backward side loses a tie."""
        known = self._known[node.number]
        if self._strategy.uses_estimates:
            known.h = self._estimate(node.state)
        if node.postponed:
            return 1, known.h, node.number
        return 0, self._order(known), node.backward, node.number

    @cached_property
    def schedule(self) -> Schedule:
        return schedule(self._log)

    def measure_states(self, measure: Callable[[State], int]) -> list[int]:
        return measure_states(self._log, self._successors, measure)

    @cached_property
    def rounds(self) -> list[Round]:
        bounded = [
            (number, root.bound, root.step) for number, root in self._log.roots.items() if root.bound is not None
        ]
        visits = [step - bisect_left(self._skips, step) for _number, _bound, step in bounded] + [self._log.visited]
        return [
            Round(number, bound, visits[n + 1] - visits[n], self.size(number))
            for n, (number, bound, _step) in enumerate(bounded)
        ]
