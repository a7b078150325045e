"""The whole space as a graph, or level by level if it is too large to draw."""

from markupsafe import Markup

from generator import limits
from generator.diagnostics import error
from generator.figures.shared import arguments, blanks, charts, space_layout
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Argument, Figure
from generator.figures.shared.space_drawing import draw_graph
from generator.figures.shared.space_graph import SpaceGraph
from generator.figures.shared.space_positions import at_positions
from generator.language import _

PICTURED_STATES = 48


def draw(
    canvas: Canvas, labels: bool = False, illegal: bool = False, positions: str | None = None, blank: bool = False
) -> Markup:
    if blank:
        task = _("Draw each position that can be reached, once, and join them by their moves.")
        return blanks.room_to_draw(canvas, _("The state graph"), task)
    space = canvas.whole_space("state_graph")
    in_detail = "labels" if labels else "illegal" if illegal else None
    if in_detail:
        _check(in_detail, space.size, limits.LABELLED_STATES, "states")
    elif positions is not None:
        _check("positions", space.size, limits.DOTTED_STATES, "states")
    elif space.size > limits.DOTTED_STATES:
        return canvas.table(charts.level_summary(space), "levels", _("The whole space, by level"))
    graph = SpaceGraph(canvas.context, space, bool(in_detail) or space.size <= PICTURED_STATES, labels, illegal)
    if in_detail:
        _check(in_detail, len(graph.edges), limits.LABELLED_EDGES, "edges")
    if positions is not None:
        _check("positions", len(graph.edges), limits.PLACED_EDGES, "edges")
        layout = at_positions(graph, positions)
    elif in_detail:
        layout = space_layout.with_routed_edges(graph)
    else:
        layout = space_layout.by_level(graph) if graph.pictured else space_layout.as_dots(graph)
    # Dots have no text to keep legible, so on paper they shrink to the page.
    shrinks = not graph.pictured and max(layout.width, layout.height) <= space_layout.COMFORTABLE_WIDTH + 1
    return canvas.render(
        "state_graph",
        graph=draw_graph(graph, layout),
        states=space.size,
        illegal=illegal,
        positions=positions,
        shrinks=shrinks,
    )


def _check(argument: str, count: int, most: int, things: str) -> None:
    if count > most:
        message = f"this graph has {count:,} {things}, and with `{argument}` the limit is {most:,}"
        raise error(message, help=f"leave out `{argument}`, or draw a smaller case of the puzzle")


def _positions(argument: Argument) -> str | None:
    """`"x, y"`, or `["x", "y"]`."""
    if isinstance(argument.value, list):
        return ", ".join(arguments.text(argument._replace(value=item)) for item in argument.value)
    return arguments.optional_text(argument)


FIGURE = Figure(
    draw, {"labels": arguments.truth, "illegal": arguments.truth, "positions": _positions, "blank": arguments.truth}
)
