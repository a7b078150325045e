"""How a method thinks and what conventions it follows, in words that follow the run's own settings."""

from generator.language import _, cached_by_language, sentences
from generator.search.settings import Children, Repeats, Ties, Worse
from generator.search.strategy import Strategy


def idea(strategy: Strategy) -> str:
    no_heuristic = strategy.uses_estimates and strategy.heuristic is None
    warning = _("This puzzle has no heuristic, so every estimate is 0.") if no_heuristic else None
    return sentences(strategy.method.idea(strategy), warning)


@cached_by_language
def conventions(strategy: Strategy) -> str:
    clauses = (strategy.loop.conventions or _usual_clauses)(strategy)
    return _("Conventions: %(clauses)s.", clauses=_("; ").join(clauses))


def _usual_clauses(strategy: Strategy) -> list[str]:
    if strategy.loop.two_sided:
        goal_test = _("the sides meet when one generates a state that the other holds")
    elif strategy.tests_early:
        goal_test = _("the goal is tested when a child is kept")
    else:
        goal_test = _("the goal is tested when a node is taken")
    repeats = {
        Repeats.ALLOW: _("repeated states are not checked for"),
        Repeats.PARENT: _("a child that undoes the last move is dropped"),
        Repeats.PATH: _("a child already on its own route is dropped"),
        Repeats.GENERATED: _("a child whose state was kept before is dropped"),
        Repeats.VISITED: _("a state is visited at most once"),
        Repeats.SKIP: _("every child is kept, and a node is skipped in its turn if its state was visited"),
        Repeats.CHEAPER: _("a repeated state is kept only if it is reached more cheaply, even after a visit"),
        Repeats.REPLACE: _("a cheaper route replaces a waiting node, but never reopens a visited state"),
    }
    children = {
        Children.LISTED: _("children come in the order of the moves"),
        Children.REVERSED: _("children come in the reverse order of the moves"),
        Children.NAME: _("children come in alphabetical order"),
        Children.ESTIMATE: _("children come lowest estimate first"),
    }
    worse = {
        Worse.REFUSE: _("a move that raises the estimate is refused"),
        Worse.POSTPONE: _("a move that raises the estimate is postponed"),
    }
    has_ties = "ties" in strategy.loop.settings or strategy.loop.two_sided
    heuristic = strategy.heuristic if strategy.uses_estimates else None
    clauses = [
        goal_test,
        repeats[strategy.repeats],
        children[strategy.children],
        tie_rule(strategy) if has_ties else None,
        worse.get(strategy.worse),
        *(setting.convention(strategy.count(setting)) for setting in strategy.method.counts),
        _("the estimate is “%(name)s”", name=heuristic) if heuristic else None,
    ]
    return list(filter(None, clauses))


def tie_rule(strategy: Strategy) -> str:
    ties = {
        Ties.OLDEST: _("ties go to the oldest node"),
        Ties.NEWEST: _("ties go to the newest node"),
        Ties.NAME: _("ties go in alphabetical order"),
        Ties.ESTIMATE: _("ties go to the lowest estimate, then the oldest"),
    }
    return ties[strategy.ties]
