"""A run's search tree, with its downloads."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from generator import limits
from generator.diagnostics import error
from generator.figures import program
from generator.figures.shared import arguments, blanks, code, methods
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.folding import Item
from generator.figures.shared.maps import RunMap, run_map
from generator.figures.shared.paper_tree import paper_tree
from generator.figures.shared.playing import picture_data
from generator.figures.shared.rounds import rounds_table
from generator.figures.shared.search_tree import Describe, TreeOptions, draw_tree, state_and_move
from generator.figures.shared.stepping import SteppingData, recorded_steps
from generator.figures.shared.stuck import stuck_sentences
from generator.figures.shared.tree_download import standing_alone
from generator.figures.shared.tree_link import tree_link
from generator.language import _, sentences
from generator.search.resources import without_collection
from generator.search.view import SearchView


class TreeParts(NamedTuple):
    """What differs between a puzzle with moves and one of constraints."""

    describe: Describe
    # The map beside the tree, and the data for stepping.
    beside: Callable[[FigureContext, str, SearchView, Sequence[Item]], tuple[RunMap | None, dict[str, Any]]]


@without_collection()
def _map_and_steps(
    context: FigureContext, run: str, view: SearchView, items: Sequence[Item]
) -> tuple[RunMap | None, dict[str, Any]]:
    board = run_map(context, run) if view is context.results.view(run) else None
    data = SteppingData(context, run, view, items, board.spot_of if board else None).as_plain_data()
    return board, data | {"rules": context.once(picture_data)}


WITH_MOVES = TreeParts(state_and_move, _map_and_steps)


def draw(
    canvas: Canvas,
    run: str,
    depth: int | None = None,
    nodes: int | None = None,
    step: int | None = None,
    illegal: bool = False,
    blank: bool = False,
    in_explanation: bool = False,
    parts: TreeParts = WITH_MOVES,
) -> Markup:
    """The explanation gives the conventions, the program and the ending itself."""
    context, strategy = canvas.context, canvas.results.puzzle.strategies[run]
    if blank:
        return _exercise(canvas, run, depth, step)
    view = view_until(canvas, run, step)
    is_whole = view is canvas.results.view(run)
    tree = draw_tree(context, run, view, TreeOptions(nodes, depth, illegal), parts.describe)
    name = canvas.new_name(run if is_whole else f"{run} after {step}")
    title = _title(run, None if is_whole else step)
    anchor = canvas.anchor(name, "step")
    downloads = {
        "SVG": canvas.offer(f"{name}.svg", standing_alone(canvas, tree, canvas.caption or title)),
        "DOT": canvas.offer(f"{name}.dot", tree.dot),
    }
    if not in_explanation:
        downloads["Python"] = program.offer(canvas, run, f"{name}-program")
    cut = ", ".join(
        f"{key}={value}"
        for key, value in {"depth": depth, "nodes": nodes, "step": step, "illegal": "true" if illegal else None}.items()
        if value is not None
    )
    size = tree.width, tree.height
    canvas.trees.append(
        tree_link(context, run, anchor, size=size, focus=tree.focus, legend=tree.legend, downloads=downloads, cut=cut)
    )
    board, data = parts.beside(context, run, view, tree.items)
    data["illegal"] = illegal
    rounds = rounds_table(context, run) if is_whole else None
    stuck = None if view.stuck is None else stuck_sentences(context, view)
    html = canvas.render(
        "tree",
        tree=tree,
        paper=paper_tree(context, tree, anchor),
        run=run,
        id=anchor,
        title=title,
        ending=data["ending"] and data["ending"]["sentence"],
        script=canvas.offer_data(f"{name}-steps.js", data),
        # Where only the first steps are recorded, one more position shows the finish.
        positions=min(view.steps, recorded_steps(view) + 1),
        recursive=strategy.loop.recursive,
        downloads=downloads,
        code=code.as_html(canvas.results.listing(run)),
        conventions="" if in_explanation else sentences(stuck, methods.conventions(strategy)),
        map=board,
    )
    return html + canvas.table(rounds, "rounds", _("The rounds of “%(run)s”", run=run), run) if rounds else html


def _title(run: str, visit: int | None) -> str:
    if visit is None:
        return _("The search tree of “%(run)s”", run=run)
    return _("The search tree of “%(run)s” after visit %(visit)s", run=run, visit=visit)


def _exercise(canvas: Canvas, run: str, depth: int | None, step: int | None) -> Markup:
    """It makes no search, so that even a `step` past the run's end shows nothing of its length."""
    task = sentences(
        _("Draw the tree from this start, and number the nodes as they are visited."),
        None if depth is None else _("Stop at depth %(depth)s.", depth=depth),
        methods.conventions(canvas.results.puzzle.strategies[run]),
    )
    return blanks.room_to_draw(canvas, _title(run, step), task, run, depth)


def view_until(canvas: Canvas, run: str, visits: int | None) -> SearchView:
    view, made = canvas.results.view(run), canvas.results.run(run).visited
    if visits is not None and visits > made:
        raise error(f"`{run}` has no visit {visits:,}", help=f"it makes {made:,} in all")
    return view if visits is None else view.until(view.steps_for(visits))


FIGURE = Figure(
    draw,
    {
        "run": arguments.run_name,
        "depth": arguments.whole_number(0, limits.DRAWN_NODES),
        "nodes": arguments.whole_number(1, limits.DRAWN_NODES),
        "step": arguments.whole_number(0, limits.VISITS),
        "illegal": arguments.truth,
        "blank": arguments.truth,
    },
    replaces_explanation=True,
)
