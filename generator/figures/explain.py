"""The standard explanation: the verdict, each method, and the whole space."""

from typing import NamedTuple

from markupsafe import Markup

from generator.diagnostics import error
from generator.figures import comparison, depths, program, race, state_graph, trace, tree, verdict
from generator.figures.shared import charts, methods, run_verdicts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.solution import draw_route, route_title

# The state graph is drawn unasked up to this size; `state_graph()` goes further.
UNASKED_GRAPH = 130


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
    found_best_route: bool
    other_route: str


def draw(canvas: Canvas, nodes: int | None = None) -> Markup:
    if canvas.caption:
        raise error("`explain` draws several figures, so it takes no `caption`", help="give it to a call of one figure")
    context, results = canvas.context, canvas.results
    best, space = results.best.route, results.space
    hardest = None
    if space and space.hardest and space.moves_left[space.hardest[1]]:
        hardest = context.small.draw(space.hardest[0])
    with_graph = space and space.size <= UNASKED_GRAPH and not context.model.road_map
    return canvas.render(
        "explanation",
        verdict=verdict.draw(canvas),
        best=draw_route(canvas, best, route_title(None)) if best and best.moves else "",
        comparison=comparison.draw(canvas) if results.puzzle.strategies else "",
        race=race.draw(canvas) if results.puzzle.strategies else "",
        runs=[_run_section(canvas, name, nodes) for name in results.puzzle.strategies],
        hardest=hardest,
        facts=charts.space_facts(context, space) if space else "",
        graph=state_graph.draw(canvas) if with_graph else "",
        depths=depths.draw(canvas),
    )


def _run_section(canvas: Canvas, name: str, nodes: int | None) -> RunSection:
    strategy = canvas.results.puzzle.strategies[name]
    route, best = canvas.results.run(name).route, canvas.results.best.route
    found_best_route = bool(route and best and route.states == best.states)
    title = strategy.title
    return RunSection(
        anchor=canvas.new_name(f"about {name}"),
        title=title,
        label="" if name == strategy.method.name and name in title.lower() else name,
        idea=methods.idea(strategy),
        conventions=methods.conventions(strategy),
        program=program.draw(canvas, name),
        tree=tree.draw(canvas, name, nodes=nodes, in_explanation=True),
        trace=trace.draw(canvas, name, with_conventions=False) if canvas.context.model.road_map else "",
        verdict=run_verdicts.run_verdict(canvas.context, name),
        found_best_route=found_best_route,
        other_route=draw_route(canvas, route, route_title(name), whose=name) if route and not found_best_route else "",
    )


FIGURE = Figure(draw, {"nodes": tree.FIGURE.arguments["nodes"]}, replaces_explanation=True)
