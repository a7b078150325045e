"""What a state graph shows: a vertex for each state, and an edge for the moves between two."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from generator.figures.shared.context import FigureContext
from generator.figures.shared.forbidden import forbidden_moves, forbidden_picture
from generator.figures.shared.layout import Point
from generator.figures.shared.pictures import LINE, Picture, wrapped
from generator.kinds.shared.drawing import text_width
from generator.language import _
from generator.rules.program import State
from generator.search.space import DEAD, Space

PADDING, DOT = 4, 10
LONGEST_LABEL = 18
# Past this many, goals that are dots are told by their look alone.
NAMED_GOALS = 1


class Vertex(Struct):
    state: State
    text: str
    depth: int
    looks: list[str]
    picture: Picture | None = None  # without one, it is a dot
    role: str = ""  # “start” or “goal”
    reason: list[str] = []  # why a rule forbids it, in lines

    @property
    def notes(self) -> list[str]:
        """The lines under the picture. They stand within the frame, where they can hide no edge."""
        return self.reason or ([self.role] if self.role else [])

    @property
    def size(self) -> Point:
        if self.picture is None:
            return DOT, DOT
        width = max([self.picture.width, *map(text_width, self.notes)])
        return width + 2 * PADDING, self.picture.height + len(self.notes) * LINE + 2 * PADDING


class Edge(NamedTuple):
    source: int
    target: int
    look: str  # solution, illegal, near, or far for one that leads no further from the start
    both_ways: bool = False
    label: tuple[str, ...] = ()  # in lines

    @property
    def label_size(self) -> Point:
        return (max(map(text_width, self.label)) + 4, len(self.label) * LINE) if self.label else (1, 1)


class SpaceGraph:
    """The states keep the survey's numbers, and forbidden ones follow them."""

    def __init__(self, context: FigureContext, space: Space, pictured: bool, labels: bool, illegal: bool) -> None:
        self.context, self.space, self.pictured, self.labels = context, space, pictured, labels
        depths = [level for level, numbers in enumerate(space.levels) for _number in numbers]
        self.states = space.states(range(space.size))
        self.vertices = [self._vertex(number, depth) for number, depth in enumerate(depths)]
        self._numbers = {state: number for number, state in enumerate(self.states)}
        self.edges = list(self._legal_edges())
        if illegal:
            self.edges += self._forbidden_edges()

    def _vertex(self, number: int, depth: int) -> Vertex:
        space, state, left = self.space, self.states[number], self.space.moves_left[number]
        holds = {"start": not number, "goal": not left, "solution": number in space.best_graph, "dead": left == DEAD}
        is_named_goal = not left and (self.pictured or len(space.goals) <= NAMED_GOALS)
        return Vertex(
            state,
            self.context.program.text(state),
            depth,
            [look for look in holds if holds[look]],
            self.context.small.draw(state) if self.pictured else None,
            _("start") if not number else _("goal") if is_named_goal else "",
        )

    def _legal_edges(self) -> Iterator[Edge]:
        """A move and its undoing share one line, unless their labels differ."""
        best, labels = self.space.best_graph, self._labels_by_link()
        for (source, target), label in labels.items():
            both_ways = labels.get((target, source)) == label
            if both_ways and source > target:
                continue
            chosen = target in best.get(source, ()) or (both_ways and source in best.get(target, ()))
            is_step = abs(self.vertices[source].depth - self.vertices[target].depth) == 1
            look = "solution" if chosen else "near" if is_step or self.labels or not self.pictured else "far"
            yield Edge(source, target, look, both_ways, tuple(label))

    def _labels_by_link(self) -> dict[tuple[int, int], list[str]]:
        links = self.space.links(range(self.space.size))
        labels: dict[tuple[int, int], list[str]] = {(source, target): [] for source, target, _cost in links}
        for source, state in enumerate(self.states if self.labels else ()):
            for name, (_move, child, cost) in self.context.program.named_steps(state):
                labels[source, self._numbers[child]] += self._label(name, cost)
        return labels

    def _label(self, name: str, cost: int) -> list[str]:
        context = self.context
        if not context.priced:
            return wrapped(name, LONGEST_LABEL)
        if context.model.road_map:  # a road's name says only where it leads
            return [context.amount(cost)]
        return [*wrapped(name, LONGEST_LABEL), _("cost %(cost)s", cost=context.amount(cost))]

    def _forbidden_edges(self) -> list[Edge]:
        labels: dict[tuple[int, int], list[str]] = {}
        for source, state in enumerate(self.states):
            for move in forbidden_moves(self.context, state):
                if move.state not in self._numbers:
                    self._add_forbidden(move.state, move.reason, self.vertices[source].depth + 1)
                lines = labels.setdefault((source, self._numbers[move.state]), [])
                lines += wrapped(move.label, LONGEST_LABEL) if self.labels else []
        return [Edge(source, target, "illegal", label=tuple(lines)) for (source, target), lines in labels.items()]

    def _add_forbidden(self, state: State, reason: str, depth: int) -> None:
        picture = forbidden_picture(self.context, state)
        lines = wrapped(reason, max(16, int(picture.width) // 7))
        self._numbers[state] = len(self.vertices)
        self.vertices.append(Vertex(state, f"{picture.alt}: {reason}", depth, ["illegal"], picture, reason=lines))
