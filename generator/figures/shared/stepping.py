"""What the browser needs to open a tree and to step through it. `search_record.js` reads it.

It holds no sentence and few states: the browser makes each state from its parent's, by the puzzle's compiled rules.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from itertools import chain
from typing import Any

import msgspec

from generator import limits
from generator.figures.shared import methods, steps
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Item, chains
from generator.figures.shared.rounds import bound_of
from generator.figures.shared.stepping_words import trace_words, words
from generator.figures.shared.tables import LISTED_ROWS, TRACE_ITEMS
from generator.language import cached_by_language
from generator.language import number as written
from generator.rules.program import State
from generator.search.columns import Column
from generator.search.listings.listing import Line
from generator.search.recording import RecordedNode
from generator.search.run import Limit, Outcome
from generator.search.strategy import Bound, Strategy
from generator.search.view import DROPPED, Fate, SearchView

# A state is given at every so many levels, so that the browser never makes a long chain of moves.
LEVELS_BETWEEN_STATES = 200
SpotOf = Callable[[State], int]


def stepped_visits(view: SearchView) -> int:
    """Fewer where each visit generates many nodes, since the browser is sent every one."""
    visits = view.visits_by(view.steps - 1)
    return min(limits.STEPPED_VISITS, max(1, visits * limits.STEPPED_NODES // view.generated))


def recorded_steps(view: SearchView) -> int:
    has_more = view.visits_by(view.steps - 1) > stepped_visits(view)
    return view.steps_for(stepped_visits(view)) if has_more else view.steps


class NodeColumns:
    """What only the nodes themselves can tell, read from them as they are made again."""

    def __init__(self, context: FigureContext, strategy: Strategy, spot_of: SpotOf | None) -> None:
        self._dead_ends, self._strategy, self._spot_of = context.dead_ends, strategy, spot_of
        self.needs_later_nodes = bool(spot_of or context.dead_ends or strategy.uses_cost or strategy.uses_estimates)
        self.moves: list[int] = []
        self.spots: list[int] = []
        self.scores: list[int] = []  # each node's place among the `distinct_scores`
        self.distinct_scores: dict[tuple[int, int], int] = {}  # cost and estimate
        # These are by the nodes' own numbers.
        self.backward_states: dict[int, State] = {}
        self.dead_ends: list[int] = []

    def read(self, nodes: list[RecordedNode], backward: Container[int]) -> None:
        strategy, distinct = self._strategy, self.distinct_scores
        self.moves += [node.move for node in nodes]
        if backward:
            self.backward_states |= {node.number: node.state for node in nodes if node.number in backward}
        if self._spot_of:
            self.spots += [self._spot_of(node.state) for node in nodes]
        if self._dead_ends:
            self.dead_ends += [node.number for node in nodes if node.state in self._dead_ends]
        if strategy.uses_cost or strategy.uses_estimates:
            pairs = [(node.g, node.h) for node in nodes] if strategy.uses_cost else [(0, node.h) for node in nodes]
            self.scores += [distinct.setdefault(pair, len(distinct)) for pair in pairs]


class SteppingData:
    """In it, a node is its position among those that are recorded."""

    def __init__(
        self, context: FigureContext, name: str, view: SearchView, items: Sequence[Item], spot_of: SpotOf | None = None
    ) -> None:
        self.context, self.name, self.view, self.items = context, name, view, items
        self.strategy = context.puzzle.strategies[name]
        self.drawn = {item.number for item in items if item.number is not None}
        self.columns = NodeColumns(context, self.strategy, spot_of)
        ends = [each[-1] for each in chains(view)]
        self.recording = view.recording(recorded_steps(view), [*self.drawn, *ends], self.columns)
        self.position = self.recording.positions

    def as_plain_data(self) -> dict[str, Any]:
        return {
            **self._nodes(),
            **self._notable_nodes(),
            **self._scores(),
            "spots": self.columns.spots or None,
            "firstView": [None if item.number is None else self.position[item.number] for item in self.items],
            "method": method_data(self.context, self.name),
            "ending": ending_data(self.context, self.name, self.view, lambda: steps.ending(self.context, self.name)),
            "trace": self._trace() if self.recording.steps > LISTED_ROWS else None,
            "words": words(),
        }

    def _nodes(self) -> dict[str, Any]:
        recording = self.recording
        return {
            "steps": recording.steps,
            "laterSteps": self.view.steps - recording.steps,
            "parents": _as_json(recording.parents),
            "moves": self.columns.moves,
            "fates": _as_json(recording.fates),
            "taken": _as_json(recording.taken),
            "ranks": _as_json(recording.ranks),
            "states": {
                self.position[number]: ",".join(map(str, map(int, state))) for number, state in self._states().items()
            },
        }

    def _states(self) -> dict[int, State]:
        """Those that are given. On the side of the goal, the browser cannot make a state from its parent's."""
        nodes = chain(self.recording.early, self.recording.later_parents)
        landmarks = {node.number: node.state for node in nodes if not node.depth % LEVELS_BETWEEN_STATES}
        others = {number: self.view.node(number).state for number in sorted({*self.drawn, *self.view.roots})}
        return landmarks | others | self.columns.backward_states

    def _notable_nodes(self) -> dict[str, Any]:
        recording, position, view = self.recording, self.position, self.view
        early, amount = recording.early, self.context.amount
        return {
            "roots": {position[number]: self._root(number) for number in view.roots},
            "solutionEnds": [position[side[-1]] for side in view.solution],
            "stuck": None if view.stuck is None else position[view.stuck],
            "remarks": self._remarks(),
            "removed": {position[number]: step for number, step in recording.removed.items()},
            "replaces": {
                position[new]: [position[old], amount(early[new].g), amount(early[old].g)]
                for new, old in recording.replaces.items()
            },
            "postponed": [position[number] for number in recording.postponed],
            "unrecorded": recording.unrecorded,
            "deadEnds": [position[number] for number in self.columns.dead_ends],
            "meetings": self._meetings() if self.strategy.loop.two_sided else [],
            # Where some steps are skips, a later visit's number is not its step's.
            "skips": view.schedule.skipped if recording.steps < view.steps else [],
        }

    def _remarks(self) -> dict[int, str]:
        if not (remarks := self.strategy.loop.remarks):
            return {}
        visits = self._visits()
        said = remarks(self.strategy, [visits[step] for step in sorted(visits)])
        return {self.position[number]: sentence for number, sentence in said}

    def _visits(self) -> dict[int, RecordedNode]:
        """The visited nodes, by their steps."""
        recording = self.recording
        return {
            step: node
            for node, fate, step in zip(recording.early, recording.fates, recording.taken, strict=False)
            if fate == Fate.VISITED and step < recording.steps
        }

    def _root(self, number: int) -> dict[str, Any]:
        root, strategy = self.view.node(number), self.strategy
        return {
            "born": root.born,
            "label": steps.root_label(self.context, strategy, self.view, root),
            "bound": written(bound_of(self.context, strategy, self.view.round_of(root)))
            if strategy.loop.in_rounds
            else None,
            "backward": root.backward,
            "depthLimit": self.view.round_of(root).bound if strategy.loop.bound is Bound.DEPTH else None,
        }

    def _meetings(self) -> list[int]:
        """The nodes whose state the other side held when they were made."""
        held, meetings = (set[State](), set[State]()), []
        for position, (node, fate) in enumerate(zip(self.recording.early, self.recording.fates, strict=False)):
            side = node.number in self.recording.backward
            if fate not in DROPPED:
                held[side].add(node.state)
                meetings += [position] if node.state in held[not side] else []
        return meetings

    def _trace(self) -> dict[str, Any]:
        """What `trace_rows.js` needs to write the rows that a page does not list."""
        revisits = self._revisits() if self.view.may_revisit else []
        return {"revisits": revisits, "items": TRACE_ITEMS, "words": trace_words()}

    def _revisits(self) -> list[int]:
        visited, revisits = set[State](), []
        for step, node in sorted(self._visits().items()):
            if node.parent is None and self.strategy.loop.in_rounds:
                visited.clear()
            if node.state in visited:
                revisits.append(step)
            visited.add(node.state)
        return revisits

    def _scores(self) -> dict[str, Any]:
        """Each distinct score is given once: its text, and its place among the values that the method compares."""
        strategy, distinct = self.strategy, self.columns.distinct_scores
        if not distinct:
            return {}
        times_g, times_h = strategy.priority if any(strategy.priority) else (0, 1)
        values = [times_g * g + (times_h * h if times_h else 0) for g, h in distinct]
        places = {value: place for place, value in enumerate(sorted(set(values)))}
        return {
            "scores": self.columns.scores,
            "scoreTexts": [steps.score_text(self.context, strategy, g, h) for g, h in distinct],
            "scorePlaces": [places[value] for value in values],
        }


def _as_json(column: Column) -> msgspec.Raw:
    """At once, since a list of its numbers takes ten times the memory."""
    return msgspec.Raw(msgspec.json.encode(column.tolist()))


def method_data(context: FigureContext, name: str) -> dict[str, Any]:
    own = {"priced": context.priced, "onMap": bool(context.model.road_map)}
    return _strategy_data(context.puzzle.strategies[name], tuple(context.results.listing(name))) | own


@cached_by_language
def _strategy_data(strategy: Strategy, listing: tuple[Line, ...]) -> dict[str, Any]:
    loop, lines = strategy.loop, defaultdict[str, list[int]](list)
    for number, line in enumerate(listing):
        for role in line.role or ():
            lines[str(role.name)].append(number)
    return {
        "lines": lines,
        "reason": loop.reason(strategy),
        "rule": loop.rule(strategy),
        "tieRule": methods.tie_rule(strategy),
        "byScore": strategy.goes_by_score,
        "byLevels": loop.by_levels,
        "recursive": loop.recursive,
        "inRounds": loop.in_rounds,
        "twoSided": loop.two_sided,
        "testsEarly": strategy.tests_early,
        "branchAndBound": strategy.branch_and_bound,
    }


def ending_data(
    context: FigureContext, name: str, view: SearchView, sentence: Callable[[], str]
) -> dict[str, Any] | None:
    """None if the view stops before the search did."""
    if view is not context.results.view(name):
        return None
    run, strategy = context.results.run(name), context.puzzle.strategies[name]
    stops_at_goal = run.outcome is Outcome.SOLVED and not strategy.method.exhaustive
    return {
        "sentence": sentence(),
        "stopsAtGoal": stops_at_goal,
        "runsOut": run.outcome is not Outcome.LIMIT and (not stops_at_goal or strategy.loop.two_sided),
        "isSolved": run.outcome is Outcome.SOLVED,
        "cutShort": run.limit in (Limit.DIGITS, Limit.CHECKS),
    }
