"""A* over the compiled rules, with thousands of nodes of one level expanded at once.

A state is expanded again whenever a cheaper way to it turns up. So a bound need only never overestimate, and
nodes may be taken early to fill a batch. A solution is proved once nothing that waits could be cheaper.
"""

from collections.abc import Sequence
from itertools import pairwise, starmap

import numpy as np

from generator import limits
from generator.diagnostics import ContentError
from generator.rules.arrays import Array, ArrayProgram, Outgrown
from generator.rules.lower_bound import HOPELESS, LowerBound
from generator.rules.program import Program, TooManyDigits
from generator.search.prover.frontier import Frontier, Nodes
from generator.search.prover.guide import NODES_PER_LINE, Guide, effort_per_row, rows_at_once
from generator.search.prover.proof import Proof
from generator.search.prover.reached import Reached
from generator.search.run import Route
from generator.search.space import Progress
from generator.search.state_table import Packing, packings_for, table_for

# The nodes of a batch, at most, and the bytes that their children may take.
BATCH, BATCH_BYTES = 1 << 13, 1 << 25
# The budget counts plain nodes. Whatever else takes time is counted as the nodes that would take as long.
NODES_PER_BATCH, NODES_PER_GROUP, PLAIN_ROW_BYTES = 4_000, 40, 100
# Sums of costs up to this stay far below `HOPELESS`.
HIGHEST_COST = 1 << 50


def search_in_levels(
    program: Program,
    most_nodes: int,
    guidance: Sequence[str] | LowerBound,
    known: Route | None = None,
    progress: Progress | None = None,
) -> Proof:
    """A packing that proves too tight gives way to the next."""
    nodes = at_least = 0
    limit: str | None = "rules"
    for packing in packings_for(program.start):
        search = LevelSearch(program, packing, guidance, known, nodes)
        try:
            limit = search.run(most_nodes, progress)
        except Outgrown:
            continue
        except (TooManyDigits, OverflowError, ContentError):
            # No run or survey went this far, so a rule that fails here only ends the proof.
            break
        finally:
            nodes, known, at_least = search.nodes, search.best, max(at_least, search.at_least)
        if not limit:
            return Proof(known, known.cost if known else 0, nodes, None, bool(guidance))
        break
    return Proof(known, at_least, nodes, limit, bool(guidance))


class LevelSearch:
    def __init__(
        self, program: Program, packing: Packing, guidance: Sequence[str] | LowerBound, known: Route | None, nodes: int
    ) -> None:
        bound, heuristics = (guidance, ()) if isinstance(guidance, LowerBound) else (None, guidance)
        self.program, self.best, self.at_least = program, known, 0
        self.code = ArrayProgram(program, packing.span, heuristics)
        self.guide = Guide(self.code, packing, bound)
        self.table = table_for(len(program.start), packing)
        self.reached, self.frontier = Reached(self.table), Frontier()
        self.nodes = nodes  # generated
        self._effort = float(nodes)
        self._row_bytes = self.table.width * np.dtype(packing.lane).itemsize
        self._lines = self.code.lines_of[self.code.steps]
        self._branching = float(len(program.moves))

    @property
    def _to_beat(self) -> int:
        return min(self.best.cost, HOPELESS) if self.best else HOPELESS

    def run(self, most_nodes: int, progress: Progress | None) -> str | None:
        """Returns the limit that stopped it, if one did."""
        self._begin()
        room = limits.PROOF_BYTES * max(most_nodes, limits.PROOF_NODES) // limits.PROOF_NODES
        while (lowest := self.frontier.lowest) is not None and lowest < self._to_beat:
            self.at_least = max(self.at_least, lowest)
            if self._effort + self.guide.effort > most_nodes:
                return "proof"
            if self.reached.held_bytes + self.frontier.held_bytes + self.guide.held_bytes > room:
                return "memory"
            # Each line of the compiled rules is a call to NumPy, and a batch should be large enough to pay for them.
            taken = self.frontier.take(self._batch, fewest=min(self._batch, self._lines))
            self._expand(self.reached.admit(taken))
            if progress:
                progress(self.nodes)
        return None

    @property
    def _batch(self) -> int:
        parents = int(BATCH_BYTES / (self._row_bytes * max(1, self._branching)))
        return max(1, min(BATCH, parents, rows_at_once(self.code, self.code.steps)))

    def _begin(self) -> None:
        start = self.program.start
        if self.program.is_goal(start):
            self.best = Route([start], [], 0)
        rows = np.zeros((1, self.table.width), self.table.packing.lane)
        rows[0, : len(start)] = start
        root = Nodes(self.table.pack(rows), np.zeros(1, np.int64), np.zeros(1, np.int32))
        self.frontier.add(root, self.guide.bounds(rows), 1)

    def _expand(self, numbers: Array) -> None:
        blocks = self.code.steps(self.table.rows(numbers)) if len(numbers) else []
        self._count(len(numbers), sum(len(block.sources) for block in blocks))
        if not blocks:
            return
        sources = np.concatenate([block.sources for block in blocks])
        rows = np.concatenate([block.children for block in blocks])
        prices = np.empty(len(sources), np.int64)
        end = 0
        for block in blocks:
            prices[end : (end := end + len(block.sources))] = block.costs
        costs = self.reached.costs.take(numbers).take(sources) + prices
        if max(prices.max(), costs.max()) > HIGHEST_COST:
            raise OverflowError
        children = Nodes(self.table.pack(rows), costs, numbers.take(sources))
        onward = self.reached.lead_on(numbers, sources, children.keys)
        if len(onward):
            self._offer(children.take(onward), rows.take(onward, 0))

    def _offer(self, children: Nodes, rows: Array) -> None:
        bounds = self.guide.bounds(rows)
        near = ((bounds == 0) & (children.costs < self._to_beat)).nonzero()[0]
        if len(near) and len(goals := near.compress(self.guide.are_goals(rows.take(near, 0)))):
            goal = goals[children.costs.take(goals).argmin()]
            self.best = self._route(np.vstack([self.reached.rows_leading_to(int(children.parents[goal])), rows[goal]]))
        totals = children.costs + bounds
        if len(hopeful := (totals < self._to_beat).nonzero()[0]) < len(totals):
            children, totals = children.take(hopeful), totals.take(hopeful)
        self._effort += NODES_PER_GROUP * self.frontier.add(children, totals, self._batch)

    def _count(self, parents: int, children: int) -> None:
        self.nodes += children
        if parents:
            self._branching = children / parents
        self._effort += children * max(1, self._row_bytes / PLAIN_ROW_BYTES)
        self._effort += parents * effort_per_row(self.code, self.code.steps)
        self._effort += NODES_PER_BATCH + NODES_PER_LINE * self._lines

    def _route(self, rows: Array) -> Route:
        """The moves are made again by the rules for one state, which checks them too."""
        program = self.program
        states = list(map(tuple, rows[:, : len(program.start)].tolist()))
        moves = list(starmap(program.move_between, pairwise(states)))
        return Route(states, moves, sum(map(program.step_cost, moves, states)))
