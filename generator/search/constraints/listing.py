"""The searches over assignments, as a page shows them."""

from generator.language import _
from generator.search.listings.listing import Line, Listing, Role, block, guard, lines
from generator.search.settings import Inference, ValueOrder, VariableOrder
from generator.search.strategy import Strategy


def _infers(run: Strategy) -> bool:
    return run.inference is not Inference.NONE


def _node(run: Strategy, assignment: str, remaining: str) -> str:
    return f"{assignment}, {remaining}" if _infers(run) else assignment


def _start(run: Strategy) -> str:
    narrowed = "forward_check({}, VALUES)"
    return _node(run, "{}", f"keep_arcs({{}}, {narrowed})" if run.inference is Inference.ARCS else narrowed)


def _visiting(*at_goal: Line) -> Listing:
    return lines(
        Line("visit()", Role.VISIT),
        Line("unassigned = [each for each in VALUES if each not in assignment]", Role.GOAL_TEST),
        block(Line("if not unassigned:", Role.GOAL_TEST), *at_goal),
    )


def _choosing(run: Strategy) -> Listing:
    left = "remaining[each]" if _infers(run) else "legal_values(each, assignment)"
    variable = {
        VariableOrder.LISTED: "unassigned[0]",
        VariableOrder.FEWEST_VALUES: f"min(unassigned, key=lambda each: len({left}))",
        VariableOrder.MOST_CONSTRAINTS: "max(unassigned, key=lambda each: degree(each, assignment))",
    }[run.variable]
    return lines(Line(f"variable = {variable}", Role.EXPAND))


def _trying(run: Strategy, *keeping: Line | Listing) -> Listing:
    source = "remaining" if _infers(run) else "VALUES"
    values = f"{source}[variable]"
    if run.values is ValueOrder.LEAST_CONSTRAINING:
        values = f"least_constraining_first(variable, assignment, {source})"
    if _infers(run):
        refusal = guard("not all(narrowed.values())", Role.REFUSE, "continue", remark=_("a variable has no value left"))
    else:
        refusal = guard("not consistent(child, variable)", Role.REFUSE, "continue", remark=_("it breaks a constraint"))
    return block(
        Line(f"for value in {values}:", Role.EXPAND),
        Line("child = {**assignment, variable: value}", Role.EXPAND),
        Line("narrowed = forward_check(child, remaining)", Role.EXPAND) if _infers(run) else None,
        Line("narrowed = keep_arcs(child, narrowed)", Role.EXPAND) if run.inference is Inference.ARCS else None,
        refusal,
        *keeping,
    )


def backtracking(run: Strategy) -> Listing:
    call, first_call = f"explore({_node(run, 'child', 'narrowed')})", f"explore({_start(run)})"
    heading = f"def explore({_node(run, 'assignment', 'remaining')}):"
    if run.method.exhaustive:
        return lines(
            "solutions = []",
            "",
            block(
                heading,
                _visiting(
                    Line("solutions.append(assignment)", Role.GOAL), Line("return", Role.GOAL, _("and look for more"))
                ),
                _choosing(run),
                _trying(run, Line(call, Role.CALL)),
                Line("return", Role.BACK_UP, _("back up")),
            ),
            "",
            block(
                "def search():",
                Line(first_call, Role.START),
                Line("return solutions[0] if solutions else None", Role.END),
            ),
        )
    return lines(
        block(
            heading,
            _visiting(Line("return assignment", Role.GOAL)),
            _choosing(run),
            _trying(run, block(Line(f"if solution := {call}:", Role.CALL), Line("return solution"))),
            Line("return None", Role.BACK_UP, _("back up")),
        ),
        "",
        block("def search():", Line(f"return {first_call}", Role.START | Role.END)),
    )


def level_by_level(run: Strategy) -> Listing:
    def entry(node: str) -> str:
        return f"({node})" if _infers(run) else node

    return block(
        "def search():",
        Line(f"frontier = deque([{entry(_start(run))}])", Role.START),
        block(
            "while frontier:",
            Line(f"{_node(run, 'assignment', 'remaining')} = frontier.popleft()", Role.TAKE, _("the oldest")),
            _visiting(Line("return assignment", Role.GOAL)),
            _choosing(run),
            _trying(
                run, Line(f"frontier.append({entry(_node(run, 'child', 'narrowed'))})", Role.KEEP, _("at the back"))
            ),
        ),
        Line("return None", Role.END),
    )
