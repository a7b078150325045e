"""Depth-first search, as a page shows it: `explore` calls itself, and `search` makes the first call."""

from generator.language import _
from generator.search.listings import parts
from generator.search.listings.listing import Line, Listing, Role, block, guard, lines
from generator.search.settings import Repeats, Worse
from generator.search.strategy import Bound, Strategy


def listing(run: Strategy) -> Listing:
    return lines(parts.solutions(run), _explore(run), "", _search(run))


def _variables(run: Strategy) -> dict[str, str]:
    """What each call hands on to the next, with the first values."""
    variables = parts.memory(run)
    if run.worse is Worse.POSTPONE:
        variables["postponed"] = "[]"
    if run.loop.in_rounds:
        variables["cut_off"] = "[]"
    return variables


def _call(run: Strategy, node: str) -> str:
    bound = {Bound.DEPTH: ["limit"], Bound.COST: ["bound"], None: []}[run.loop.bound]
    return f"explore({', '.join([node, *bound, *_variables(run)])})"


def _explore(run: Strategy) -> Listing:
    leave = "return" if run.method.exhaustive else "return None"
    too_costly = guard("solutions and node.g >= solutions[-1].g", Role.SKIP, leave, remark=_("it cannot do better"))
    # Where each child is checked just before its call, its state cannot have been visited meanwhile.
    checked_in_time = run.repeats is Repeats.VISITED and run.worse is not Worse.POSTPONE and not _sifts_first(run)
    return block(
        f"def {_call(run, 'node')}:",
        None if checked_in_time else parts.skipping(run, leave),
        too_costly if run.branch_and_bound else None,
        parts.visiting(run, leave),
        _depth_limit(run),
        Line("on_route.add(node.state)", Role.EXPAND) if run.path_is_a_stack else None,
        _children(run),
        Line("on_route.remove(node.state)", Role.BACK_UP) if run.path_is_a_stack else None,
        Line(leave, Role.BACK_UP, _("back up")),
    )


def _depth_limit(run: Strategy) -> Listing:
    if run.loop.bound is not Bound.DEPTH:
        return []
    return block(
        Line("if node.depth == limit:", Role.DEPTH_TEST),
        Line("cut_off += successors(node.state)", Role.DEPTH_LIMIT) if run.loop.in_rounds else None,
        Line("return None", Role.DEPTH_LIMIT, _("go no deeper")),
    )


def _sifts_first(run: Strategy) -> bool:
    """Whether it matters that all of a node's children are checked before the first is explored."""
    notes_children = run.repeats is Repeats.GENERATED or run.repeats.compares_costs
    return notes_children or run.tests_early or (run.loop.bound is Bound.COST and run.repeats is Repeats.VISITED)


def _children(run: Strategy) -> Listing:
    checks = lines(
        parts.dropping_repeats(run),
        guard("child.h > node.h", Role.REFUSE, "continue", remark=_("it looks worse"))
        if run.worse is Worse.REFUSE
        else None,
        guard("child.g + child.h > bound", Role.BEYOND, "cut_off.append(child.g + child.h)", "continue")
        if run.loop.bound is Bound.COST
        else None,
    )
    if not _sifts_first(run):
        return block(parts.each_child(run), checks, _descent(run))
    return lines(
        Line("kept = []", Role.EXPAND),
        block(parts.each_child(run), checks, parts.keeping(run), Line("kept.append(child)", Role.KEEP)),
        block(Line("for child in kept:", Role.KEEP), _descent(run)),
    )


def _descent(run: Strategy) -> Listing:
    call, deeper = _call(run, "child"), _("go deeper")
    postponing = []
    if run.worse is Worse.POSTPONE:
        postponing = block(
            Line("if child.h > node.h:", Role.POSTPONE, _("it looks worse")),
            Line("heappush(postponed, (child.h, child.number, child))", Role.POSTPONE),
        )
    if run.method.exhaustive:
        go = Line(call, Role.CALL, deeper)
        return postponing + block("else:", go) if postponing else [go]
    if postponing or run.loop.in_rounds or _sifts_first(run):  # these are long enough as it is
        return postponing + block(Line(f"{'elif' if postponing else 'if'} goal := {call}:", Role.CALL), "return goal")
    return lines(Line(f"goal = {call}", Role.CALL, deeper), block("if goal:", "return goal"))


def _search(run: Strategy) -> Listing:
    if not run.loop.in_rounds:
        limit = Line(f"limit = {run.depth}") if run.loop.bound else None
        return block("def search(start):", parts.start_test(run), limit, _one_round(run), _result(run))
    last_round = block("if goal or not cut_off:", Line("return goal", Role.END))
    if run.loop.bound is Bound.DEPTH:
        rounds = block(f"for limit in count({run.first_depth}):", _one_round(run), last_round)
    else:
        rounds = lines("bound = start.h", block("while True:", _one_round(run), last_round, "bound = min(cut_off)"))
    return block("def search(start):", parts.start_test(run), rounds)


def _has_one_call(run: Strategy) -> bool:
    return not (run.method.exhaustive or run.loop.in_rounds or run.worse is Worse.POSTPONE)


def _one_round(run: Strategy) -> Listing:
    variables = _variables(run)
    setup = f"{', '.join(variables)} = {', '.join(variables.values())}" if variables else None
    if _has_one_call(run):
        return lines(setup, Line(f"return {_call(run, 'start')}", Role.START))
    assign = "" if run.method.exhaustive else "goal = "
    resuming = block(
        "while postponed:" if run.method.exhaustive else "while postponed and not goal:",
        Line("node = heappop(postponed)[-1]", Role.RESUME, _("the lowest %(score)s", score="h")),
        Line(assign + _call(run, "node"), Role.RESUME),
    )
    return lines(setup, Line(assign + _call(run, "start"), Role.START), resuming if "postponed" in variables else None)


def _result(run: Strategy) -> Line | None:
    if _has_one_call(run):
        return None
    return parts.ending(run) if run.method.exhaustive else Line("return goal", Role.END)
