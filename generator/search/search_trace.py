"""Reads a run's log back as a `SearchView`, so that a tree, a trace and the counts cannot disagree."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from generator.rules.program import Program, State
from generator.search.log import SKIPPED, VISITED
from generator.search.node import Node
from generator.search.ordering import in_order
from generator.search.recording import NEVER, Recording
from generator.search.run import Run
from generator.search.schedule import depths, follow_links, look_up_states, measure_states, schedule
from generator.search.settings import Children, Worse
from generator.search.space import Space
from generator.search.strategy import Strategy
from generator.search.view import DROPPED, Fate, Round, Schedule, SearchView, TreeNode

FATES = list(Fate)


class SearchTrace(SearchView):
    def __init__(self, program: Program, strategy: Strategy, run: Run) -> None:
        self._program, self._strategy, self._run, self._log = program, strategy, run, run.log
        self.roots = list(run.log.roots)
        self.solution = [[node.number for node in chain] for chain in run.solution]
        self.stuck = run.stuck.node if run.stuck else None
        self.generated, self.steps = run.generated, len(run.log.taken)
        self.kept = run.generated - sum(map(run.log.fates.count, DROPPED))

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
            expansions.append(self._expansion_that_made(ancestor))
            ancestor = log.expanded[expansions[-1]]
        for expansion in reversed(expansions):
            self._expand_again(expansion, self._known)
        return self._known[number]

    def _expand_again(self, expansion: int, known: dict[int, Node]) -> None:
        parent = known[self._log.expanded[expansion]]
        backward, depth, first = parent.number in self._backward, parent.depth + 1, self._log.first_child[expansion]
        steps = self._successors[backward](parent.state)
        for number, (move, state, cost) in enumerate(steps, first):
            known[number] = self._on_solution.get(number) or Node(number, state, parent, move, parent.g + cost, depth)
        if backward:
            self._backward.update(range(first, first + len(steps)))

    def recording(self, steps: int, also_expanded: Collection[int]) -> Recording:
        log, steps_by_node = self._log, self._steps_by_node
        whole = self._expansions_by(steps - 1)
        later = self._later_expansions(also_expanded, whole)
        nodes = self._made_again((*range(whole), *later))
        if self._strategy.uses_estimates:
            for node in nodes:
                node.h = self._estimate(node.state)
        numbers = [node.number for node in nodes]
        taken = [steps_by_node[number] for number in numbers]
        fates = [
            VISITED if step != NEVER and log.fates[number] != SKIPPED else log.fates[number]
            for number, step in zip(numbers, taken, strict=True)
        ]
        kept = [node for node, fate in zip(nodes, fates, strict=True) if fate not in DROPPED]
        postponed = {node.number for node in kept if self._is_worse(node)} if self._postpones else set()
        if postponed or self._backward:
            kept.sort(key=lambda node: self._key(node, node.number in postponed))
        else:  # the same order, with far smaller keys
            kept.sort(key=self._order)
        ranks = {node.number: rank for rank, node in enumerate(kept)}
        opened = {log.expanded[expansion] for expansion in later}
        closed = (number for number, step in zip(numbers, taken, strict=True) if step >= steps and number not in opened)
        return Recording(
            steps,
            nodes,
            fates,
            taken,
            [ranks.get(number, NEVER) for number in numbers],
            {number: step for number, step in log.removed.items() if number in ranks},
            {number: rival for number, rival in log.rivals.items() if number in ranks and rival in ranks},
            sorted(postponed),
            self._backward.intersection(numbers),
            {number: self.size(number) - 1 for number in closed if self.size(number) > 1},
        )

    def _made_again(self, expansions: Iterable[int]) -> list[Node]:
        """The roots and these expansions' children, in order. They are too many to keep among the known ones."""
        made = {root: self._known[root] for root in self.roots}
        for expansion in expansions:
            self._expand_again(expansion, made)
        return sorted(made.values(), key=attrgetter("number"))

    def _later_expansions(self, numbers: Collection[int], first: int) -> list[int]:
        """Those from the `first` on that expanded these nodes or their ancestors."""
        log, found = self._log, set[int]()
        for number in numbers:
            step = self._steps_by_node[number]
            is_expanded = step != NEVER and self._expands_at(step)
            expansion = self._expansions_by(step) - 1 if is_expanded else self._expansion_that_made(number)
            while expansion >= first and expansion not in found:
                found.add(expansion)
                expansion = self._expansion_that_made(log.expanded[expansion])
        return sorted(found)

    def _expansion_that_made(self, number: int) -> int:
        return NEVER if number in self._log.roots else bisect_right(self._log.first_child, number) - 1

    def until(self, steps: int) -> SearchView:
        if steps >= self.steps:
            return self
        expansions = self._expansions_by(steps - 1)
        nodes = self._generated_by(steps - 1, expansions) if steps else self._roots_at_first
        log = self._log.until(steps, expansions, nodes)
        early = replace(self._run, log=log, generated=nodes, solution=[], stuck=None)
        return type(self)(self._program, self._strategy, early)

    @property
    def _roots_at_first(self) -> int:
        return bisect_right(self._root_steps, 0)

    def is_expanded(self, node: TreeNode) -> bool:
        return node.taken is not None and self._expands_at(node.taken)

    def _expands_at(self, step: int) -> bool:
        done = self._expansions_by(step)
        return bool(done) and self._log.expanded[done - 1] == self._log.taken[step]

    def _children_at(self, step: int) -> range:
        if not self._expands_at(step):
            return range(0)
        done = self._expansions_by(step)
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

    def frontier_key(self, node: TreeNode) -> tuple[Any, ...]:
        known = self._known[node.number]
        if self._strategy.uses_estimates:
            known.h = self._estimate(node.state)
        return self._key(known, node.postponed)

    def _key(self, node: Node, is_postponed: bool) -> tuple[Any, ...]:
        """The loop's own order. Postponed nodes come after the others, and the backward side loses a tie."""
        if is_postponed:
            return 1, node.h, node.number
        return 0, self._order(node), node.number in self._backward, node.number

    @cached_property
    def schedule(self) -> Schedule:
        return schedule(self._log)

    def measure_states(self, measure: Callable[[State], int]) -> list[int]:
        return measure_states(self._log, self._successors, measure)

    def numbers_in(self, space: Space) -> Sequence[int]:
        strategy = self._strategy
        as_surveyed = strategy.children is Children.LISTED and not strategy.one_move_per_child
        if as_surveyed and not strategy.loop.two_sided and (links := space.link_table()):
            return follow_links(self._log, *links)
        return look_up_states(self._log, self._successors, space)

    def depths(self) -> Sequence[int]:
        return depths(self._log)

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
