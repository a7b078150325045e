"""The four methods for constraint puzzles. Each takes every setting, and they differ in their loop and defaults."""

from msgspec.structs import replace

from generator.language import _, sentences
from generator.search.constraints.choice_tree import ChoiceTree
from generator.search.constraints.listing import backtracking, level_by_level
from generator.search.loops.breadth_first import BREADTH_FIRST, breadth_first
from generator.search.loops.depth_first import DEPTH_FIRST, depth_first
from generator.search.settings import CONSTRAINT_CHOICES, Inference, Repeats, ValueOrder, VariableOrder
from generator.search.strategy import Method, Strategy


def _conventions(run: Strategy) -> list[str]:
    inference = {
        Inference.NONE: _("a constraint is checked once all its variables have values"),
        Inference.FORWARD: _("a constraint narrows its last open variable, before the first choice too"),
        Inference.ARCS: _("constraints narrow their last two open variables, before the first choice too"),
    }
    variable = {
        VariableOrder.LISTED: _("variables come in the order listed"),
        VariableOrder.FEWEST_VALUES: _("the next variable is the first with the fewest values left"),
        VariableOrder.MOST_CONSTRAINTS: _("the next variable is the first in the most constraints with open ones"),
    }
    values = {
        ValueOrder.LISTED: _("values come in the order listed"),
        ValueOrder.LEAST_CONSTRAINING: _("the value that rules out the fewest others comes first"),
    }
    return [inference[run.inference], variable[run.variable], values[run.values]]


LEVEL_BY_LEVEL = replace(
    BREADTH_FIRST,
    run=lambda search: breadth_first(ChoiceTree(search)),
    listing=level_by_level,
    settings=tuple(CONSTRAINT_CHOICES),
    conventions=_conventions,
)
BACKTRACKING = replace(
    DEPTH_FIRST,
    run=lambda search: depth_first(ChoiceTree(search)),
    listing=backtracking,
    settings=tuple(CONSTRAINT_CHOICES),
    conventions=_conventions,
)
LOOKING_AHEAD = {"inference": Inference.FORWARD, "variable": VariableOrder.FEWEST_VALUES}


def _checking(run: Strategy) -> str:
    if run.inference is Inference.NONE:
        return _("A value is refused as soon as it breaks a constraint.")
    if run.inference is Inference.FORWARD:
        return _(
            "Each choice crosses out the values that it rules out for other variables, "
            "and is refused if one of them has none left."
        )
    return _(
        "Each choice crosses out the values that it rules out, and then those that have lost their last partner, "
        "until nothing more goes. It is refused if some variable has no value left."
    )


def _idea(opening: str, run: Strategy) -> str:
    ordering = {
        VariableOrder.FEWEST_VALUES: _(
            "The variable with the fewest values left goes next, so a bad choice fails soon."
        ),
        VariableOrder.MOST_CONSTRAINTS: _("The variable that constrains the most others goes next."),
    }
    return sentences(opening, _checking(run), ordering.get(run.variable))


def _backtracking_idea(run: Strategy) -> str:
    return _idea(
        _("This search backtracks: it gives one variable after another a value, and backs up when none fits."), run
    )


ITERATIVE = Method(
    "iterative",
    LEVEL_BY_LEVEL,
    repeats=Repeats.ALLOW,
    title=lambda run: _("Iterative search"),
    idea=lambda run: _idea(
        _("This search goes level by level: it lists every way to fill one variable, then two, and so on."), run
    ),
)
RECURSIVE = Method(
    "recursive", BACKTRACKING, repeats=Repeats.ALLOW, title=lambda run: _("Recursive search"), idea=_backtracking_idea
)
HEURISTIC = replace(RECURSIVE, name="heuristic", defaults=LOOKING_AHEAD, title=lambda run: _("Heuristic search"))
EXHAUSTIVE = Method(
    "exhaustive",
    BACKTRACKING,
    repeats=Repeats.ALLOW,
    exhaustive=True,
    defaults=LOOKING_AHEAD,
    title=lambda run: _("Exhaustive search"),
    idea=lambda run: _idea(_("This search does not stop at a solution: it writes it down, backs up and goes on."), run),
)
METHODS = {method.name: method for method in (ITERATIVE, RECURSIVE, HEURISTIC, EXHAUSTIVE)}
