"""The standard explanation: the verdict, each method, and the whole space. A page may place any of its parts."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.diagnostics import error, suggest
from generator.figures import comparison, depths, program, race, state_graph, trace, verdict
from generator.figures import tree as tree_figure
from generator.figures.shared import arguments, charts, methods, run_verdicts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Argument, Figure
from generator.figures.solution import draw_route, route_title
from generator.search.strategy import Strategy

# The state graph is drawn unasked up to this size; `state_graph()` goes further.
UNASKED_GRAPH = 130
PARTS = ("verdict", "comparison", "race", "runs", "space")
PARTS_OF_A_RUN = ("program", "trace")
TREE_ARGUMENTS = ("nodes", "depth", "step", "illegal")


class Part(NamedTuple):
    name: str
    is_run: bool = False


class RunSection(NamedTuple):
    anchor: str
    title: str
    label: str  # the run's name, unless the title says it
    idea: str
    conventions: str
    program: str
    tree: str
    trace: str
    verdict: str
    route_is_above: bool = False
    other_route: str = ""


class Plan(NamedTuple):
    parts: set[str]
    # Each run that gets a section, with the caption and the arguments of its tree.
    runs: dict[str, tuple[str, dict[str, Any]]]


def plan(
    canvas: Canvas,
    known: Sequence[str],
    only: Sequence[Part] | int | None = None,
    without: Sequence[Part] = (),
    tree: str | None = None,
    **tree_arguments: Any,
) -> Plan:
    """With `tree`, only that run's tree takes the arguments and the caption."""
    if isinstance(only, int):  # `explain(20)` is `explain(nodes=20)`
        only, tree_arguments = None, {"nodes": only} | tree_arguments
    parts, runs = _chosen(list(canvas.results.puzzle.strategies), only or list(map(Part, known)), without)
    if tree is not None and tree not in runs:
        raise error(
            f"this call leaves out the section of `{tree}`", help="leave out `tree`, or name a run that it shows"
        )
    adjusted = runs if tree is None else [tree]
    caption, canvas.caption = canvas.caption, ""
    if caption and len(adjusted) != 1:
        help = 'name the tree that it is for: `explain(tree=bfs, caption="…")`'
        raise error("`explain` draws several figures, so it takes no `caption`", help=help)
    return Plan(parts, {name: (caption, tree_arguments) if name in adjusted else ("", {}) for name in runs})


def draw(canvas: Canvas, **given: Any) -> Markup:
    results, (parts, runs) = canvas.results, plan(canvas, PARTS, **given)
    best = results.best.route if "verdict" in parts else None
    return canvas.render(
        "explanation",
        verdict=verdict.draw(canvas) if "verdict" in parts else "",
        best=draw_route(canvas, best, route_title(None)) if best and best.moves else "",
        comparison=comparison.draw(canvas) if "comparison" in parts else "",
        race=race.draw(canvas) if "race" in parts else "",
        runs=[_run_section(canvas, name, parts, *direction) for name, direction in runs.items()],
        space=_whole_space(canvas) if "space" in parts else None,
    )


def _chosen(runs: list[str], wanted: Sequence[Part], without: Sequence[Part]) -> tuple[set[str], list[str]]:
    """The parts to show, and the runs that get a section."""

    def runs_among(parts: Sequence[Part]) -> list[str]:
        return runs if Part("runs") in parts else [part.name for part in parts if part.is_run]

    parts = {part.name for part in (*wanted, *map(Part, PARTS_OF_A_RUN)) if not part.is_run and part not in without}
    if not runs:
        parts -= {"comparison", "savings", "race"}
    return parts, [run for run in dict.fromkeys(runs_among(wanted)) if run not in runs_among(without)]


def _run_section(
    canvas: Canvas, name: str, parts: Collection[str], caption: str, tree_arguments: dict[str, Any]
) -> RunSection:
    strategy = canvas.results.puzzle.strategies[name]
    route, best = canvas.results.run(name).route, canvas.results.best.route
    route_is_above = bool("verdict" in parts and route and best and route.states == best.states)
    title, anchor = strategy.title, canvas.new_name(f"about {name}")
    listing = program.draw(canvas, name) if "program" in parts else ""
    canvas.caption = caption
    tree = tree_figure.draw(canvas, name, in_explanation=True, **tree_arguments)
    with_trace = "trace" in parts and canvas.context.model.road_map
    return RunSection(
        anchor=anchor,
        title=title,
        label=run_label(name, strategy),
        idea=methods.idea(strategy),
        conventions=methods.conventions(strategy),
        program=listing,
        tree=tree,
        trace=trace.draw(canvas, name, with_conventions=False) if with_trace else "",
        verdict=run_verdicts.run_verdict(canvas.context, name),
        route_is_above=route_is_above,
        other_route=draw_route(canvas, route, route_title(name), whose=name) if route and not route_is_above else "",
    )


def run_label(name: str, strategy: Strategy) -> str:
    return "" if name == strategy.method.name and name in strategy.title.lower() else name


def _whole_space(canvas: Canvas) -> dict[str, object]:
    context, space = canvas.context, canvas.results.space
    hardest = None
    if space and space.hardest and space.moves_left[space.hardest[1]]:
        hardest = context.small.draw(space.hardest[0])
    with_graph = space and space.size <= UNASKED_GRAPH and not context.model.road_map
    return {
        "hardest": hardest,
        "facts": charts.space_facts(context, space) if space else "",
        "graph": state_graph.draw(canvas) if with_graph else "",
        "depths": depths.draw(canvas),
    }


def _parts(argument: Argument, known: Sequence[str]) -> list[Part]:
    runs = argument.puzzle.strategies
    names = (
        [argument.value] if isinstance(argument.value, str) and argument.value in runs else arguments.names(argument)
    )
    for name in names or ():
        if name not in runs and name not in known:
            raise error(f"`{argument.name}` cannot name `{name}`", help=suggest(name, [*known, *runs]))
    return [Part(name, name in runs) for name in names or ()]


def explanation(draw: Callable[..., str], parts: Sequence[str]) -> Figure:
    def only(argument: Argument) -> object:
        if type(argument.value) is int:
            return tree_figure.FIGURE.arguments["nodes"](argument._replace(name="nodes"))
        return _parts(argument, parts)

    checks = {
        "only": only,
        "without": lambda argument: _parts(argument, (*parts, *PARTS_OF_A_RUN)),
        "tree": arguments.run_name,
        **{name: tree_figure.FIGURE.arguments[name] for name in TREE_ARGUMENTS},
    }
    return Figure(draw, checks, replaces_explanation=True)


FIGURE = explanation(draw, PARTS)
