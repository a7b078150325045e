"""Every method, with all that is known of it: the records here, and the `METHOD` of any file in `loops/`."""

from importlib import import_module
from pkgutil import iter_modules

from msgspec.structs import replace

from generator.language import _, sentences
from generator.search import loops
from generator.search.loops.beam import BEAM
from generator.search.loops.best_first import BEST_FIRST
from generator.search.loops.bidirectional import BIDIRECTIONAL
from generator.search.loops.breadth_first import BREADTH_FIRST
from generator.search.loops.depth_first import DEPTH_FIRST, DEPTH_LIMITED, IDA_STAR, ITERATIVE_DEEPENING
from generator.search.settings import Repeats, Worse
from generator.search.strategy import Guarantee, Method, Priority, Strategy


def _depth_first_idea(run: Strategy) -> str:
    if run.worse is Worse.ALLOW:
        return _(
            "This search makes the first move it can, and searches on from there. "
            "It backs up only when it is stuck, so its route may wander."
        )
    return _(
        "This search follows one route as far as it can, guided by an estimate of how far the goal is. "
        "It avoids a move that makes the estimate worse, as a person would."
    )


def _first_goal_wins(run: Strategy) -> str:
    return _("A depth-first search stops at the first goal that it meets, however long the way there was.")


def _in_files_of_their_own() -> list[Method]:
    modules = [import_module(f"{loops.__name__}.{module.name}") for module in iter_modules(loops.__path__)]
    return [module.METHOD for module in modules if hasattr(module, "METHOD")]


def _exhaustive_idea(order: str) -> str:
    return sentences(
        _("This search does not stop at a solution: it goes on until nothing waits, and keeps the cheapest."), order
    )


BFS = Method(
    "bfs",
    BREADTH_FIRST,
    repeats=Repeats.GENERATED,
    guarantee=Guarantee.FEWEST_MOVES,
    title=lambda run: _("Breadth-first search"),
    idea=lambda run: _(
        "Nodes wait in a queue, and the oldest goes first. "
        "So every route of one move is tried before any of two, and so on, level by level."
    ),
)
DFS = Method(
    "dfs",
    DEPTH_FIRST,
    repeats=Repeats.VISITED,
    title=lambda run: _("Depth-first search"),
    idea=_depth_first_idea,
    weakness=_first_goal_wins,
)
UCS = Method(
    "ucs",
    BEST_FIRST,
    priority=Priority(g=1),
    repeats=Repeats.CHEAPER,
    guarantee=Guarantee.CHEAPEST,
    title=lambda run: _("Uniform-cost search"),
    idea=lambda run: _(
        "The node that is cheapest to reach goes first. The search spreads out from the start in rings of equal cost."
    ),
)
GREEDY = Method(
    "greedy",
    BEST_FIRST,
    priority=Priority(h=1),
    repeats=Repeats.REPLACE,
    title=lambda run: _("Greedy best-first search"),
    idea=lambda run: _("The node that looks nearest to the goal goes first. What it cost to get there is ignored."),
    weakness=lambda run: _("It goes by the estimate alone, and never counts what a route has cost."),
)
ASTAR = Method(
    "astar",
    BEST_FIRST,
    priority=Priority(g=1, h=1),
    repeats=Repeats.CHEAPER,
    guarantee=Guarantee.CHEAPEST,
    own_settings=("weight",),
    title=lambda run: _("A* search") if run.weight == 1 else _("Weighted A* search"),
    idea=lambda run: _(
        "Each node is judged by its cost so far, g, together with an estimate of the rest, h. "
        "The most promising whole route is extended first."
    ),
)
DLS = Method(
    "dls",
    DEPTH_LIMITED,
    repeats=Repeats.PATH,
    title=lambda run: _("Depth-limited search"),
    idea=lambda run: _(
        "This search goes depth first, but never deeper than its limit. "
        "So it cannot fall down an endless branch, though it may stop short of a goal."
    ),
    weakness=_first_goal_wins,
)
IDS = Method(
    "ids",
    ITERATIVE_DEEPENING,
    repeats=Repeats.PATH,
    guarantee=Guarantee.FEWEST_MOVES,
    title=lambda run: _("Iterative deepening"),
    idea=lambda run: _(
        "This is a depth-limited search, repeated with a limit one deeper each round. "
        "It finds shallow goals first, while holding little more than one route."
    ),
)
IDASTAR = Method(
    "idastar",
    IDA_STAR,
    priority=Priority(g=1, h=1),
    repeats=Repeats.PATH,
    guarantee=Guarantee.CHEAPEST,
    title=lambda run: _("IDA* search"),
    idea=lambda run: _(
        "This is a depth-first search that turns back where g + h passes a bound. "
        "Each round raises the bound to the least value that passed it."
    ),
)
BEAM_SEARCH = Method(
    "beam",
    BEAM,
    priority=Priority(h=1),
    repeats=Repeats.GENERATED,
    title=lambda run: _("Beam search"),
    idea=lambda run: _(
        "This search goes level by level, and keeps only the few nodes of each level that look best. "
        "It needs little memory, and may throw away the only way through."
    ),
    weakness=lambda run: _("It goes by levels and estimates, and may throw away the node that the best route needs."),
)
BIDIRECTIONAL_SEARCH = Method(
    "bidirectional",
    BIDIRECTIONAL,
    priority=Priority(g=1),
    repeats=Repeats.CHEAPER,
    guarantee=Guarantee.CHEAPEST,
    title=lambda run: _("Bidirectional search"),
    idea=lambda run: _(
        "One search spreads from the start and another backwards from the goal, the cheaper side first. "
        "They stop when no better meeting is possible."
    ),
)
EXHAUSTIVE_DEPTH_FIRST = Method(
    "exhaustive",
    DEPTH_FIRST,
    exhaustive=True,
    repeats=Repeats.CHEAPER,
    guarantee=Guarantee.CHEAPEST,
    own_settings=("depth_first",),
    title=lambda run: _("Branch and bound") if run.branch_and_bound else _("Exhaustive search, depth first"),
    idea=lambda run: _exhaustive_idea(_("It goes depth first, backing up after each solution.")),
)
EXHAUSTIVE = Method(
    "exhaustive",
    BEST_FIRST,
    exhaustive=True,
    priority=Priority(g=1),
    repeats=Repeats.CHEAPER,
    guarantee=Guarantee.CHEAPEST,
    own_settings=("depth_first",),
    depth_first=EXHAUSTIVE_DEPTH_FIRST,
    title=lambda run: _("Exhaustive search"),
    idea=lambda run: _exhaustive_idea(_("It takes the cheapest waiting node first.")),
)
ITERATIVE = replace(BFS, name="iterative", variant_of=BFS.name, title=lambda run: _("Iterative search"))
RECURSIVE = replace(DFS, name="recursive", variant_of=DFS.name, title=lambda run: _("Recursive search"))
HEURISTIC = replace(
    DFS, name="heuristic", variant_of=DFS.name, worse=Worse.POSTPONE, title=lambda run: _("Heuristic search")
)

DEFAULT_METHODS = (ITERATIVE, RECURSIVE, HEURISTIC, EXHAUSTIVE)
METHODS = {
    method.name: method
    for method in (
        *DEFAULT_METHODS,
        BFS,
        DFS,
        UCS,
        GREEDY,
        ASTAR,
        DLS,
        IDS,
        IDASTAR,
        BEAM_SEARCH,
        BIDIRECTIONAL_SEARCH,
        *_in_files_of_their_own(),
    )
}
