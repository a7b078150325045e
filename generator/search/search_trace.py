"""Reads a run's log back as a `SearchView`, so that a tree, a trace and the counts cannot disagree."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, islice
from typing import Any

from msgspec.structs import replace

from generator.rules.program import Program, State
from generator.search import columns
from generator.search.columns import Column
from generator.search.log import SKIPPED, VISITED
from generator.search.log_index import LogIndex
from generator.search.node import Node, Successors
from generator.search.ordering import in_order
from generator.search.recording import NEVER, NodeReader, Recording
from generator.search.replay import Replay
from generator.search.run import Run
from generator.search.schedule import depths, follow_links, look_up_states, measure_states, schedule
from generator.search.settings import Children, Worse
from generator.search.space import Space
from generator.search.strategy import Strategy
from generator.search.view import DROPPED, Fate, Round, Schedule, SearchView, TreeNode

FATES = list(Fate)
IS_SKIPPED = bytes(fate == SKIPPED for fate in range(256))  # for `bytes.translate`
NODES_PER_BATCH = 5_000


class SearchTrace(SearchView):
    def __init__(self, program: Program, strategy: Strategy, run: Run) -> None:
        self._program, self._strategy, self._run, self._log = program, strategy, run, run.log
        self._index = LogIndex(run.log)
        self.roots = self._index.roots
        self.solution = [[node.number for node in side] for side in run.solution]
        self.stuck = run.stuck.node if run.stuck else None
        self.generated, self.steps = run.generated, len(run.log.taken)
        self.kept = run.generated - sum(map(run.log.fates.count, DROPPED))

        self._replay = Replay(self._index, self._sides(), run.solution)
        self._estimate = program.estimate(strategy.heuristic)
        self._postpones = strategy.worse is Worse.POSTPONE
        self._order = strategy.loop.order(program, strategy)
        self._on_solution = set().union(*self.solution)
        self._seen: dict[int, TreeNode] = {}

    def _sides(self) -> list[Successors]:
        sides = self._program.successors, self._run.predecessors
        return [in_order(side, self._program, self._strategy) for side in sides if side]

    def node(self, number: int) -> TreeNode:
        if number in self._seen:
            return self._seen[number]
        log, node = self._log, self._replay.node(number)
        step_of, fate = self._index.step_of, FATES[self._fates[number]]
        taken = None if step_of[number] == NEVER else step_of[number]
        kept = fate not in DROPPED
        self._seen[number] = described = TreeNode(
            number=number,
            parent=node.parent.number if node.parent else None,
            state=node.state,
            depth=node.depth,
            g=node.g,
            fate=fate,
            born=step_of[node.parent.number] if node.parent else log.roots[number].step - 1,
            taken=taken,
            gone=log.removed.get(number, taken),
            children=self._index.children(number),
            kept=kept,
            on_solution=number in self._on_solution,
            postponed=kept and self._postpones and self._is_worse(node),
            backward=number in self._replay.backward,
            replaces=log.rivals.get(number),
        )
        return described

    @cached_property
    def _fates(self) -> bytearray:
        """By node. The log does not mark those that were visited."""
        fates, taken = self._log.fates.copy(), self._log.taken
        columns.fill(fates, taken, VISITED)
        columns.fill(fates, columns.picked(taken, self._skips), SKIPPED)
        return fates

    def _is_worse(self, node: Node) -> bool:
        return node.parent is not None and self._estimate(node.state) > self._estimate(node.parent.state)

    def taken_at(self, step: int) -> TreeNode:
        return self.node(self._log.taken[step])

    def order(self) -> list[State]:
        """As a plain view would give it, without the cost of describing every node."""
        visits = (number for number in self._log.taken if self._log.fates[number] != SKIPPED)
        return [self._replay.node(number).state for number in visits]

    def recording(self, steps: int, also_expanded: Collection[int], reader: NodeReader) -> Recording:
        log, index, replay = self._log, self._index, self._replay
        whole = index.expansions_by(steps - 1)
        later = index.later_expansions(also_expanded, whole)
        early = replay.first_nodes(whole, index.generated_by(steps - 1, whole))
        later_parents = list(map(replay.node, columns.picked(log.expanded, later)))
        # A long solution brings many later nodes, and mostly the browser can tell all that it needs of them.
        is_all_read = reader.needs_later_nodes or not self._follows_the_moves
        later_nodes = replay.later_nodes(later, len(early)) if is_all_read else iter(())
        postponed: list[int] = []
        for batch in chain([early], _in_batches(later_nodes)):
            postponed += self._estimated(batch)
            reader.read(batch, replay.backward)
        numbers = index.recorded_nodes(len(early), later)
        positions = columns.places_of(numbers, self.generated)
        return Recording(
            steps=steps,
            early=early,
            later_parents=later_parents,
            positions=positions,
            parents=index.parents_among(numbers, positions),
            fates=columns.picked(self._fates, numbers),
            taken=columns.picked(index.step_of, numbers),
            ranks=columns.places_of(self._in_frontier_order(early, set(postponed)), len(early)),
            removed={number: step for number, step in log.removed.items() if positions[number] != NEVER},
            replaces={new: old for new, old in log.rivals.items() if new < len(early)},
            postponed=postponed,
            backward={number for number in self._replay.backward if positions[number] != NEVER},
            unrecorded=index.left_out_below(numbers, whole, later) if whole < len(log.expanded) else {},
        )

    def _estimated(self, nodes: list[Node]) -> list[int]:
        """Gives them their estimates, and returns the numbers of those that were postponed."""
        if self._strategy.uses_estimates:
            for node in nodes:
                node.h = self._estimate(node.state)
        if not self._postpones:
            return []
        return [node.number for node in nodes if self.schedule.kept[node.number] and self._is_worse(node)]

    def _in_frontier_order(self, early: list[Node], postponed: set[int]) -> Column:
        if self._log.removed:
            return self._by_key(list(compress(early, self.schedule.kept)), postponed)
        # The log shows the order of those that were taken, and any that waited with them came later.
        is_early = bytearray([1]) * len(early) + bytearray(self.generated - len(early))
        taken = columns.flagged(self._log.taken, columns.picked_flags(is_early, self._log.taken))
        left = self.schedule.waiting[: bisect_left(self.schedule.waiting, len(early))]
        return taken + self._by_key([early[number] for number in left], postponed)

    def _by_key(self, nodes: list[Node], postponed: set[int]) -> Column:
        if postponed or self._replay.backward:
            nodes.sort(key=lambda node: self._key(node, node.number in postponed))
        else:  # the same order, with far smaller keys
            nodes.sort(key=self._order)
        return array("i", [node.number for node in nodes])

    def until(self, steps: int) -> SearchView:
        if steps >= self.steps:
            return self
        index = self._index
        expansions = index.expansions_by(steps - 1)
        nodes = index.generated_by(steps - 1, expansions) if steps else index.root_steps.count(0)
        log = self._log.until(steps, expansions, nodes)
        early = replace(self._run, log=log, generated=nodes, solution=[], stuck=None)
        return type(self)(self._program, self._strategy, early)

    def is_expanded(self, node: TreeNode) -> bool:
        return self._index.expansion_of[node.number] != NEVER

    def label(self, node: TreeNode) -> str:
        known, program = self._replay.node(node.number), self._program
        if known.parent is None:
            return ""
        if node.backward:
            return program.step_name(program.move_between(node.state, known.parent.state), node.state)
        return program.step_name(known.move, known.parent.state)

    def estimate(self, node: TreeNode) -> int:
        return self._estimate(node.state)

    def size(self, number: int) -> int:
        return self._index.nodes_below(number) + 1

    def visits_by(self, step: int) -> int:
        return step + 1 - bisect_right(self._skips, step)

    @cached_property
    def _skips(self) -> list[int]:
        fates = self._log.fates
        if SKIPPED not in fates:
            return []
        is_skipped = columns.picked_flags(fates.translate(IS_SKIPPED), self._log.taken)
        return columns.flagged(range(self.steps), is_skipped).tolist()

    def frontier_key(self, node: TreeNode) -> tuple[Any, ...]:
        known = self._replay.node(node.number)
        if self._strategy.uses_estimates:
            known.h = self._estimate(node.state)
        return self._key(known, node.postponed)

    def _key(self, node: Node, is_postponed: bool) -> tuple[Any, ...]:
        """The loop's own order. Postponed nodes come after the others, and the backward side loses a tie."""
        if is_postponed:
            return 1, node.h, node.number
        return 0, self._order(node), node.number in self._replay.backward, node.number

    @cached_property
    def schedule(self) -> Schedule:
        return schedule(self._index, self._skips)

    def measure_states(self, measure: Callable[[State], int]) -> list[int]:
        return measure_states(self._log, self._replay.sides, measure)

    @property
    def _follows_the_moves(self) -> bool:
        """Whether a node's children are its state's legal moves, as the rules list them."""
        strategy = self._strategy
        return strategy.children is Children.LISTED and not strategy.one_move_per_child and not strategy.loop.two_sided

    @property
    def may_revisit(self) -> bool:
        strategy = self._strategy
        if strategy.repeats.compares_costs and not strategy.loop.two_sided:
            return bool(self._log.rivals)  # only then was a known state kept again
        return strategy.may_revisit

    def is_start_of(self, other: SearchView) -> bool:
        if not (isinstance(other, SearchTrace) and self._follows_the_moves and other._follows_the_moves):
            return False
        expanded = self._log.expanded
        return (
            self.roots == other.roots
            and expanded == other._log.expanded[: len(expanded)]
            and other.schedule.kept.startswith(self.schedule.kept)
        )

    def numbers_in(self, space: Space) -> Sequence[int]:
        if self._run.surveyed_states:
            return self._run.surveyed_states
        if self._follows_the_moves and (links := space.link_table()):
            return follow_links(self._log, *links, any(move.may_stall for move in self._program.moves))
        return look_up_states(self._log, self._replay.sides, space)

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


def _in_batches(nodes: Iterator[Node]) -> Iterator[list[Node]]:
    while batch := list(islice(nodes, NODES_PER_BATCH)):
        yield batch
