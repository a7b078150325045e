"""Depth-first search, as a page shows it: `explore` calls itself, and `search` makes the first call."""

from enum import IntEnum, auto

from generator.language import _
from generator.search.listings import children, parts
from generator.search.listings.listing import MOST_LINES, Line, Listing, Role, as_text, block, guard, lines
from generator.search.settings import Repeats, Worse
from generator.search.strategy import Bound, Strategy


class Form(IntEnum):
    """Every setting adds lines, so a run with many needs a shorter form."""

    PLAIN = auto()
    BRIEF = auto()  # comprehensions sort out the children, and `explore` tests the start
    CHILDREN_APART = auto()  # `kept_children` sorts them out
    ROUND_APART = auto()  # `explore_all` makes the first call, and takes up the postponed nodes

    @property
    def is_brief(self) -> bool:
        """Whether `search` must save lines. In `explore_all` there is room again."""
        return self in (Form.BRIEF, Form.CHILDREN_APART)


def listing(run: Strategy) -> Listing:
    forms = (lines(parts.solutions(run), _explore(run, form), "", _search(run, form)) for form in Form)
    return _with_helpers_explained(next(each for each in forms if len(each) <= MOST_LINES))


def _with_helpers_explained(listing: Listing) -> Listing:
    """What a helper does must stay in sight, so its remark has a line of its own while there is room."""
    explained, room = [], MOST_LINES - len(listing)
    for line in listing:
        if line.helper and room:
            explained += [Line("", remark=line.remark, depth=line.depth), line._replace(remark="")]
            room -= 1
        else:
            explained.append(line)
    return explained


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


def _explore(run: Strategy, form: Form) -> Listing:
    leave = "return" if run.method.exhaustive else "return None"
    too_costly = guard("solutions and node.g >= solutions[-1].g", Role.SKIP, leave, remark=_("it cannot do better"))
    # Where each child is checked just before its call, its state cannot have been visited meanwhile.
    checked_in_time = run.repeats is Repeats.VISITED and run.worse is not Worse.POSTPONE and not _sifts_first(run, form)
    return block(
        f"def {_call(run, 'node')}:",
        None if checked_in_time else parts.skipping(run, leave),
        too_costly if run.branch_and_bound else None,
        parts.visiting(run, leave),
        _late_start_test(run, form),
        _depth_limit(run),
        Line("on_route.add(node.state)", Role.EXPAND) if run.path_is_a_stack else None,
        _children(run, form),
        Line("on_route.remove(node.state)", Role.BACK_UP) if run.path_is_a_stack else None,
        Line(leave, Role.BACK_UP, _("back up")),
    )


def _late_start_test(run: Strategy, form: Form) -> Listing:
    if not (run.tests_early and form.is_brief):
        return []
    test = Line("if is_goal(node.state):", Role.GOAL_TEST, _("only the start is still untested"))
    return block(test, Line("return node", Role.GOAL))


def _depth_limit(run: Strategy) -> Listing:
    if run.loop.bound is not Bound.DEPTH:
        return []
    return block(
        Line("if node.depth == limit:", Role.DEPTH_TEST),
        Line("cut_off += successors(node.state)", Role.DEPTH_LIMIT) if run.loop.in_rounds else None,
        Line("return None", Role.DEPTH_LIMIT, _("go no deeper")),
    )


def _sifts_first(run: Strategy, form: Form) -> bool:
    """Whether all of a node's children are checked before the first is explored."""
    changes_bound = run.loop.bound is Bound.COST and run.repeats is Repeats.VISITED
    is_shorter = form > Form.PLAIN and bool(children.checks(run))
    return children.notes_states(run) or run.tests_early or changes_bound or is_shorter


def _children(run: Strategy, form: Form) -> Listing:
    if not _sifts_first(run, form):
        return block(parts.each_child(run), children.checks(run), _descent(run, form))
    if form >= Form.CHILDREN_APART and children.checks(run):
        kept = children.kept_by_helper(run)
    elif form >= Form.BRIEF and not children.notes_states(run):
        kept = children.kept_by_comprehensions(run)
    else:
        kept = children.kept_by_loop(run)
    return kept + block(Line("for child in kept:", Role.KEEP), _descent(run, form))


def _descent(run: Strategy, form: Form) -> Listing:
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
    if postponing or run.loop.in_rounds or _sifts_first(run, form):  # these are long enough as it is
        return postponing + block(Line(f"{'elif' if postponing else 'if'} goal := {call}:", Role.CALL), "return goal")
    return lines(Line(f"goal = {call}", Role.CALL, deeper), block("if goal:", "return goal"))


def _search(run: Strategy, form: Form) -> Listing:
    start_test = parts.start_test(run) if form is Form.PLAIN else None
    one_round = _round_apart(run) if form is Form.ROUND_APART else _one_round(run, form)
    if not run.loop.in_rounds:
        limit = Line(f"limit = {run.depth}") if run.loop.bound else None
        return block("def search(start):", start_test, limit, one_round, _result(run, form))
    last_round = block("if goal or not cut_off:", Line("return goal", Role.END))
    if run.loop.bound is Bound.DEPTH:
        rounds = block(f"for limit in count({run.first_depth}):", one_round, last_round)
    else:
        rounds = lines("bound = start.h", block("while True:", one_round, last_round, "bound = min(cut_off)"))
    return block("def search(start):", start_test, rounds)


def _has_one_call(run: Strategy) -> bool:
    return not (run.method.exhaustive or run.loop.in_rounds or run.worse is Worse.POSTPONE)


def _one_round(run: Strategy, form: Form) -> Listing:
    variables = _variables(run)
    setup = f"{', '.join(variables)} = {', '.join(variables.values())}" if variables else None
    if _has_one_call(run):
        return lines(setup, Line(f"return {_call(run, 'start')}", Role.START))
    assign = "" if run.method.exhaustive else "goal = "
    first = lines(setup, Line(assign + _call(run, "start"), Role.START))
    if run.worse is not Worse.POSTPONE:
        return first
    lowest, remark = "heappop(postponed)[-1]", _("the lowest %(score)s", score="h")
    resuming = [Line(f"node = {lowest}", Role.RESUME, remark), Line(assign + _call(run, "node"), Role.RESUME)]
    if form.is_brief:
        resuming = [Line(assign + _call(run, lowest), Role.RESUME, remark)]
    return first + block("while postponed:" if run.method.exhaustive else "while postponed and not goal:", resuming)


def _round_apart(run: Strategy) -> Listing:
    """Only a search that postpones, and has a bound, is long enough to need this."""
    call = f"explore_all(start, {'limit' if run.loop.bound is Bound.DEPTH else 'bound'})"
    found, start = ("goal, cut_off", "start, []") if run.loop.in_rounds else ("goal", "start")
    start_test = guard("is_goal(start.state)", Role.GOAL, "visit(start)", f"return {start}")
    body = lines(start_test if run.tests_early else None, _one_round(run, Form.ROUND_APART), f"return {found}")
    roles = Role.START | Role.RESUME | (Role.GOAL if run.tests_early else Role(0))
    remark = _("the start, and then the postponed nodes")
    code, roles = (f"{found} = {call}", roles) if run.loop.in_rounds else (f"return {call}", roles | Role.END)
    return [Line(code, roles, remark, helper=as_text(block(f"def {call}:", body)))]


def _result(run: Strategy, form: Form) -> Line | None:
    if _has_one_call(run) or form is Form.ROUND_APART:
        return None
    return parts.ending(run) if run.method.exhaustive else Line("return goal", Role.END)
