"""Whether a run ever had to choose between nodes that were equally good."""

from collections import Counter
from functools import partial

from generator.search.settings import Worse
from generator.search.strategy import Strategy
from generator.search.view import Fate, SearchView, TreeNode

Score = tuple[int, int]


def broke_a_tie(strategy: Strategy, view: SearchView) -> bool:
    """A queue or a stack has its order, and knows no ties. Nor do roots tie, nor nodes that are only skipped."""
    if not strategy.goes_by_score and strategy.worse is not Worse.POSTPONE:
        return False
    score = partial(_score, strategy, view)
    waiting: Counter[Score | None] = Counter()
    leaving: dict[int | None, list[Score | None]] = {}  # by step, the scores of nodes that leave without being taken
    for step in range(view.steps):
        taken = view.taken_at(step)
        if (own := score(taken)) and taken.fate is Fate.VISITED and waiting[own] > 1:
            return True
        waiting[own] -= 1
        for child in view.children(taken):
            if child.kept:
                waiting[score(child)] += 1
                if child.taken is None:
                    leaving.setdefault(child.gone, []).append(score(child))
        waiting.subtract(left := leaving.pop(step, []))
        if strategy.loop.by_levels and any(waiting[each] for each in left if each):
            return True  # the beam cut one node and kept its equal
    return False


def _score(strategy: Strategy, view: SearchView, node: TreeNode) -> Score | None:
    if node.postponed:
        return 0, view.estimate(node)
    if not strategy.goes_by_score or node.parent is None:
        return None
    (times_g, times_h), level = strategy.priority, node.depth if strategy.loop.by_levels else 0
    return level, times_g * node.g + (times_h * view.estimate(node) if times_h else 0)
