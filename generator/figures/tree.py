"""A run's search tree, with its downloads."""

from markupsafe import Markup

from generator import limits
from generator.figures import program
from generator.figures.shared import arguments, code, methods, tables
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.figures.shared.maps import run_map
from generator.figures.shared.pictures import definitions
from generator.figures.shared.search_tree import TreeDrawing, draw_tree
from generator.figures.shared.tree_link import tree_link
from generator.language import _


def draw(
    canvas: Canvas, run: str, depth: int | None = None, nodes: int | None = None, in_explanation: bool = False
) -> Markup:
    """The explanation gives the conventions and the program itself, just before the tree."""
    context, strategy = canvas.context, canvas.results.puzzle.strategies[run]
    tree, name = draw_tree(context, run, nodes, depth), canvas.new_name(run)
    title, anchor = _("The search tree of “%(run)s”", run=run), canvas.anchor(name)
    downloads = {
        "SVG": canvas.offer(f"{name}.svg", _standing_alone(canvas, tree, title)),
        "DOT": canvas.offer(f"{name}.dot", tree.dot),
    }
    if not in_explanation:
        downloads["Python"] = program.offer(canvas, run, f"{name}-program")
    cut = ", ".join(f"{key}={value}" for key, value in {"depth": depth, "nodes": nodes}.items() if value is not None)
    size = tree.width, tree.height
    canvas.trees.append(
        tree_link(context, run, anchor, size=size, focus=tree.focus, legend=tree.legend, downloads=downloads, cut=cut)
    )
    rounds = tables.rounds(context, run)
    return canvas.render(
        "tree",
        tree=tree,
        run=run,
        id=anchor,
        title=title,
        downloads=downloads,
        code=code.as_html(canvas.results.listing(run)),
        rule=strategy.loop.rule(strategy),
        conventions="" if in_explanation else methods.conventions(strategy),
        map=run_map(context, run),
        rounds=rounds and canvas.table(rounds, "rounds", _("The rounds"), run),
    )


def _standing_alone(canvas: Canvas, tree: TreeDrawing, title: str) -> str:
    style = "".join(canvas.templates.source(f"static/{sheet}.css") for sheet in ("colours", "drawing"))
    pictures = definitions(canvas.context.gallery.used_by(tree.svg))
    return canvas.templates.render("figures/tree.svg", tree=tree, title=title, style=style, pictures=pictures)


FIGURE = Figure(
    draw,
    {
        "run": arguments.run_name,
        "depth": arguments.whole_number(0, limits.DRAWN_NODES),
        "nodes": arguments.whole_number(1, limits.DRAWN_NODES),
    },
    replaces_explanation=True,
)
