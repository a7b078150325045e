"""Three ways for a recursive listing to sort out a node's children, from the plainest to the shortest."""

from generator.language import _, listed
from generator.search.listings import parts
from generator.search.listings.listing import Line, Listing, Role, as_text, block, guard, lines
from generator.search.settings import Repeats, Worse
from generator.search.strategy import Bound, Strategy


def notes_states(run: Strategy) -> bool:
    """Whether a child that is kept can make the next one a repeat."""
    return run.repeats is Repeats.GENERATED or run.repeats.compares_costs


def checks(run: Strategy) -> Listing:
    """For the body of a loop over the children."""
    refusing = guard("child.h > node.h", Role.REFUSE, "continue", remark=_("it looks worse"))
    bounding = guard("child.g + child.h > bound", Role.BEYOND, "cut_off.append(child.g + child.h)", "continue")
    return lines(
        parts.dropping_repeats(run),
        refusing if run.worse is Worse.REFUSE else None,
        bounding if run.loop.bound is Bound.COST else None,
    )


def kept_by_loop(run: Strategy, tests_goal: bool = True) -> Listing:
    keeping = lines(parts.noting(run), parts.early_goal_test(run) if tests_goal else None)
    return lines(
        Line("kept = []", Role.EXPAND),
        block(parts.each_child(run), checks(run), keeping, Line("kept.append(child)", Role.KEEP)),
    )


def kept_by_comprehensions(run: Strategy) -> Listing:
    """A line for each check. None of them can note a state."""
    tests = {
        Repeats.PARENT: "not node.parent or child.state != node.parent.state",
        Repeats.PATH: f"child.state not in {parts.path(run)}",
        Repeats.VISITED: "child.state not in visited",
    }
    listing = [Line(f"kept = {parts.expansion(run)}", Role.EXPAND)]
    if run.repeats in tests:
        code = f"kept = [child for child in {parts.expansion(run)} if {tests[run.repeats]}]"
        listing = [Line(code, Role.EXPAND | Role.REPEAT)]
    if run.worse is Worse.REFUSE:
        listing.append(Line("kept = [child for child in kept if child.h <= node.h]", Role.REFUSE))
    if run.loop.bound is Bound.COST:
        listing += [
            Line("cut_off += [child.g + child.h for child in kept if child.g + child.h > bound]", Role.BEYOND),
            Line("kept = [child for child in kept if child.g + child.h <= bound]", Role.BEYOND),
        ]
    return listing + _testing_kept(run)


def kept_by_helper(run: Strategy) -> Listing:
    """The loop becomes a function, which only the whole program has."""
    body = kept_by_loop(run, tests_goal=False)
    dropped = {
        Role.REPEAT: _("repeats"),
        Role.REFUSE: _("worse children"),
        Role.BEYOND: _("those past the bound"),
    }
    roles = [role for role in dropped if any(line.role is role for line in body)]
    arguments = [*parts.memory(run), *(["bound", "cut_off"] if Role.BEYOND in roles else [])]
    call = f"kept_children({', '.join(['node', *arguments])})"
    played = Role.EXPAND
    for role in roles:
        played |= role
    remark = _("drops %(children)s", children=listed([dropped[role] for role in roles]))
    helper = as_text(block(f"def {call}:", body, "return kept"))
    return [Line(f"kept = {call}", played, remark, helper=helper), *_testing_kept(run)]


def _testing_kept(run: Strategy) -> Listing:
    return block(Line("for child in kept:", Role.EARLY_GOAL), parts.early_goal_test(run)) if run.tests_early else []
