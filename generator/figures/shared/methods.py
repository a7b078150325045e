"""How a method thinks, its conventions and its pseudocode, all following the run's own settings."""

from generator.figures.shared.steps import weight_of
from generator.language import _, number, sentences
from generator.search.strategy import Strategy


def title(strategy: Strategy) -> str:
    if strategy.exhaustive and strategy.frontier == "stack":
        return _("Branch and bound") if strategy.branch_and_bound else _("Exhaustive search, depth first")
    return {
        "iterative": _("Iterative search"),
        "recursive": _("Recursive search"),
        "heuristic": _("Heuristic search"),
        "exhaustive": _("Exhaustive search"),
        "bfs": _("Breadth-first search"),
        "dfs": _("Depth-first search"),
        "ucs": _("Uniform-cost search"),
        "greedy": _("Greedy best-first search"),
        "astar": _("A* search") if strategy.weight == 1 else _("Weighted A* search"),
        "dls": _("Depth-limited search"),
        "ids": _("Iterative deepening"),
        "idastar": _("IDA* search"),
        "beam": _("Beam search"),
        "bidirectional": _("Bidirectional search"),
    }[strategy.method]


def idea(strategy: Strategy) -> str:
    no_heuristic = strategy.uses_estimates and strategy.heuristic is None
    return sentences(
        _idea(strategy), _("This puzzle has no heuristic, so every estimate is 0.") if no_heuristic else None
    )


def _idea(strategy: Strategy) -> str:
    if strategy.exhaustive:
        order = (
            _("It goes depth first, backing up after each solution.")
            if strategy.frontier == "stack"
            else _("It takes the cheapest waiting node first.")
        )
        return sentences(
            _("This search does not stop at a solution: it goes on until nothing waits, and keeps the cheapest."), order
        )
    match strategy.method:
        case "iterative" | "bfs":
            return _(
                "Nodes wait in a queue, and the oldest goes first. "
                "So every route of one move is tried before any of two, and so on, level by level."
            )
        case "recursive" | "dfs" | "heuristic" if strategy.worse != "allow":
            return _(
                "This search follows one route as far as it can, guided by an estimate of how far the goal is. "
                "It avoids a move that makes the estimate worse, as a person would."
            )
        case "recursive" | "dfs" | "heuristic":
            return _(
                "This search makes the first move it can, and searches on from there. "
                "It backs up only when it is stuck, so its route may wander."
            )
        case "ucs":
            return _(
                "The node that is cheapest to reach goes first. "
                "The search spreads out from the start in rings of equal cost."
            )
        case "greedy":
            return _("The node that looks nearest to the goal goes first. What it cost to get there is ignored.")
        case "astar":
            return _(
                "Each node is judged by its cost so far, g, together with an estimate of the rest, h. "
                "The most promising whole route is extended first."
            )
        case "dls":
            return _(
                "This search goes depth first, but never deeper than its limit. "
                "So it cannot fall down an endless branch, though it may stop short of a goal."
            )
        case "ids":
            return _(
                "This is a depth-limited search, repeated with a limit one deeper each round. "
                "It finds shallow goals first, while holding little more than one route."
            )
        case "idastar":
            return _(
                "This is a depth-first search that turns back where g + h passes a bound. "
                "Each round raises the bound to the least value that passed it."
            )
        case "beam":
            return _(
                "This search goes level by level, and keeps only the few nodes of each level that look best. "
                "It needs little memory, and may throw away the only way through."
            )
    return _(
        "One search spreads from the start and another backwards from the goal, the cheaper side first. "
        "They stop when no better meeting is possible."
    )


def _repeats(strategy: Strategy) -> tuple[str, str]:
    """As a convention, and as a line of pseudocode."""
    return {
        "allow": (_("repeated states are not checked for"), ""),
        "parent": (_("a child that undoes the last move is dropped"), _("if child undoes the last move: drop it")),
        "path": (_("a child already on its own route is dropped"), _("if child is on its own route: drop it")),
        "generated": (_("a child whose state was kept before is dropped"), _("if child was kept before: drop it")),
        "visited": (_("a state is visited at most once"), _("if child was visited: drop it")),
        "cheaper": (
            _("a repeated state is kept only if it is reached more cheaply, even after a visit"),
            _("if child was reached as cheaply before: drop it"),
        ),
        "replace": (
            _("a cheaper route replaces a waiting node, but never reopens a visited state"),
            _("if child was visited, or reached as cheaply before: drop it"),
        ),
    }[strategy.repeats]


def conventions(strategy: Strategy) -> str:
    if strategy.method == "bidirectional":
        goal_test = _("the sides meet when one generates a state that the other holds")
    elif strategy.goal_test == "removal":
        goal_test = _("the goal is tested when a node is taken")
    else:
        goal_test = _("the goal is tested when a child is kept")
    children = {
        "listed": _("children come in the order of the moves"),
        "reversed": _("children come in the reverse order of the moves"),
        "name": _("children come in alphabetical order"),
        "estimate": _("children come lowest estimate first"),
    }
    ties = {
        "oldest": _("ties go to the oldest node"),
        "newest": _("ties go to the newest node"),
        "name": _("ties go in alphabetical order"),
        "estimate": _("ties go to the lowest estimate, then the oldest"),
    }
    worse = {
        "refuse": _("a move that raises the estimate is refused"),
        "postpone": _("a move that raises the estimate is postponed"),
    }
    clauses = [
        goal_test,
        _repeats(strategy)[0],
        children[strategy.children],
        ties[strategy.ties] if strategy.frontier not in ("queue", "stack") else None,
        worse.get(strategy.worse),
        _("the estimate is “%(name)s”", name=strategy.heuristic)
        if strategy.uses_estimates and strategy.heuristic
        else None,
    ]
    return _("Conventions: %(clauses)s.", clauses=_("; ").join(filter(None, clauses)))


def pseudocode(strategy: Strategy) -> str:
    if strategy.method == "bidirectional":
        lines = [
            (0, _("forward ← the start; backward ← the goals")),
            (0, _("while both wait, and their lowest costs add up to less than the best meeting:")),
            (1, taking(strategy)),
            (1, _("for each child of node:")),
            (2, _repeats(strategy)[1]),
            (2, _("otherwise add it to the frontier")),
            (2, _("if the other side holds child: note the meeting")),
            (0, _("return the best route found")),
        ]
    else:
        lines = _loop(strategy)
    rounds = {
        "ids": _("for limit = %(first)s, %(second)s, …:", first=strategy.first_depth, second=strategy.first_depth + 1),
        "idastar": _("for bound = h(start), then the least g + h that passed the last bound:"),
    }
    if strategy.method in rounds:
        lines = [(0, rounds[strategy.method]), *((indent + 1, line) for indent, line in lines)]
    return "\n".join("  " * indent + line for indent, line in lines if line)


def _loop(strategy: Strategy) -> list[tuple[int, str]]:
    early, method = strategy.goal_test == "generation", strategy.method
    dropping = [
        _repeats(strategy)[1],
        _("if h(child) > h(node): drop it") if strategy.worse == "refuse" else "",
        _("if g + h of child > bound: drop it") if method == "idastar" else "",
        _("if h(child) > h(node): set it aside") if strategy.worse == "postpone" else "",
    ]
    on_goal = (
        _("if node is a goal: keep its route if it is the cheapest yet; go on")
        if strategy.exhaustive
        else _("if node is a goal: return its route")
    )
    return [
        (0, _("frontier ← the start")),
        (0, _("while a node waits:")),
        (
            1,
            _("at each new level, keep the %(width)s with the lowest h", width=strategy.width)
            if method == "beam"
            else "",
        ),
        (1, taking(strategy)),
        (
            2,
            _("or, if only those set aside are left, the one with the lowest h")
            if strategy.worse == "postpone"
            else "",
        ),
        (1, _("if node was visited: skip it") if strategy.repeats == "visited" else ""),
        (1, _("if node costs as much as the best route: skip it") if strategy.branch_and_bound else ""),
        (1, "" if early else on_goal),
        (
            1,
            _(
                "if node is at depth %(depth)s: do not expand it",
                depth=strategy.depth if method == "dls" else _("limit"),
            )
            if method in ("dls", "ids")
            else "",
        ),
        (1, _("for each child of node:")),
        *((2, line) for line in dropping),
        (2, _("otherwise add it to the frontier") if any(dropping) else _("add it to the frontier")),
        (2, _("withdraw any dearer node of that state") if strategy.repeats in ("cheaper", "replace") else ""),
        (1, _("if a kept child is a goal: return its route") if early else ""),
        (0, _("return the best route found") if strategy.exhaustive else ""),
    ]


def taking(strategy: Strategy) -> str:
    if strategy.method == "bidirectional":
        return _("node ← the cheapest waiting node of either side")
    if strategy.frontier == "queue":
        return _("node ← the oldest waiting node")
    if strategy.frontier == "stack":
        return _("node ← the first untried child of the deepest node")
    if strategy.frontier == "beam":
        return _("node ← the shallowest waiting node with the lowest h")
    return _(
        "node ← the waiting node with the lowest %(score)s",
        score=priority_formula(strategy),
    )


def priority_formula(strategy: Strategy) -> str:
    if strategy.method in ("astar", "idastar"):
        return "g + h" if strategy.weight == 1 else f"g + {number(weight_of(strategy))} × h"
    return "h" if strategy.method == "greedy" else "g"
