"""The lines that several loops have in common."""

from generator.language import _
from generator.search.listings.listing import Line, Listing, Role, block, guard, lines
from generator.search.settings import Children, Repeats, Ties
from generator.search.strategy import Strategy

BEST_SOLUTION = "min(solutions, key=lambda node: node.g, default=None)"


def memory(run: Strategy) -> dict[str, str]:
    """The variables that the `repeats` setting needs, with their first values."""
    variables = {}
    if run.repeats is Repeats.GENERATED:
        variables["reached"] = "{start.state}"
    if run.repeats.compares_costs:
        variables["cheapest"] = "{start.state: 0}"
    if run.repeats.skips_visited or run.repeats is Repeats.REPLACE:
        variables["visited"] = "set()"
    if run.path_is_a_stack:
        variables["on_route"] = "set()"
    return variables


def assignments(variables: dict[str, str]) -> Listing:
    return [Line(f"{name} = {value}") for name, value in variables.items()]


def solutions(run: Strategy) -> Listing:
    return lines("solutions = []", "") if run.method.exhaustive else []


def start_test(run: Strategy) -> Listing:
    """Under an early goal test only children are tested, and the start is nobody's child."""
    return guard("is_goal(start.state)", Role.GOAL, "visit(start)", "return start") if run.tests_early else []


def skipping(run: Strategy, leave: str) -> Listing:
    """`leave` is the statement that passes over a node."""
    if run.repeats.skips_visited:
        return guard("node.state in visited", Role.SKIP, leave, remark=_("already visited"))
    if run.repeats.compares_costs:
        return block("if node.g > cheapest[node.state]:", Line(leave, remark=_("a cheaper route was found")))
    return []


def visiting(run: Strategy, leave: str) -> Listing:
    test = Line("if is_goal(node.state):", Role.GOAL_TEST)
    if run.method.exhaustive:
        on_goal = block(test, Line("solutions.append(node)", Role.GOAL), Line(leave, Role.GOAL, _("look for more")))
    else:
        on_goal = [] if run.tests_early else block(test, Line("return node", Role.GOAL))
    note = Line("visited.add(node.state)", Role.VISIT) if "visited" in memory(run) else None
    return lines(Line("visit(node)", Role.VISIT), note, on_goal)


def expansion(run: Strategy, arguments: str = "node") -> str:
    order = {
        Children.LISTED: "",
        Children.REVERSED: ", reverse=True",
        Children.NAME: ", order=alphabetical",
        Children.ESTIMATE: ", order=estimate",
    }
    return f"expand({arguments}{order[run.children]})"


def each_child(run: Strategy, arguments: str = "node") -> Line:
    return Line(f"for child in {expansion(run, arguments)}:", Role.EXPAND)


def path(run: Strategy) -> str:
    return "on_route" if run.path_is_a_stack else "route(node)"


def dropping_repeats(run: Strategy) -> Listing:
    no_cheaper = "child.g >= cheapest.get(child.state, inf)"
    tests = {
        Repeats.PARENT: ("node.parent and child.state == node.parent.state", _("it undoes the last move")),
        Repeats.PATH: (f"child.state in {path(run)}", _("a loop")),
        Repeats.GENERATED: ("child.state in reached", _("a repeat")),
        Repeats.VISITED: ("child.state in visited", _("a repeat")),
        Repeats.CHEAPER: (no_cheaper, _("reached as cheaply before")),
        Repeats.REPLACE: (f"child.state in visited or {no_cheaper}", _("a repeat")),
    }
    if run.repeats not in tests:
        return []
    condition, remark = tests[run.repeats]
    return guard(condition, Role.REPEAT, "continue", remark=remark)


def noting(run: Strategy) -> Listing:
    return lines(
        Line("reached.add(child.state)", Role.KEEP) if run.repeats is Repeats.GENERATED else None,
        Line("cheapest[child.state] = child.g", Role.KEEP) if run.repeats.compares_costs else None,
    )


def early_goal_test(run: Strategy) -> Listing:
    return guard("is_goal(child.state)", Role.EARLY_GOAL, "return child") if run.tests_early else []


def keeping(run: Strategy) -> Listing:
    """What happens to a child that is kept, before it joins the frontier."""
    return noting(run) + early_goal_test(run)


def tie_breaks(run: Strategy, node: str) -> str:
    return {
        Ties.OLDEST: f"{node}.number",
        Ties.NEWEST: f"-{node}.number",
        Ties.NAME: f"alphabetical({node}.state), {node}.number",
        Ties.ESTIMATE: f"{node}.h, {node}.number",
    }[run.ties]


def ending(run: Strategy) -> Line:
    if run.method.exhaustive:
        return Line(f"return {BEST_SOLUTION}", Role.END)
    return Line("return None", Role.END, _("nothing is left to try"))


def search_by_frontier(run: Strategy, frontier: str, take: Line, *add: Line) -> Listing:
    """The textbook's graph search, given how its frontier begins, and how nodes leave and join it."""
    return solutions(run) + block(
        "def search(start):",
        start_test(run),
        Line(f"frontier = {frontier}", Role.START),
        assignments(memory(run)),
        block(
            "while frontier:",
            take,
            skipping(run, "continue"),
            visiting(run, "continue"),
            block(each_child(run), dropping_repeats(run), keeping(run), add),
        ),
        ending(run),
    )
