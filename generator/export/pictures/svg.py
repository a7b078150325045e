"""One figure as an SVG file."""

from collections.abc import Callable
from typing import NamedTuple

from generator.diagnostics import error
from generator.export.cascade import StyledNode
from generator.export.figures import PageFigure
from generator.export.page import RenderedPage, parsed
from generator.export.pictures import boards, plots, words
from generator.export.pictures.drawings import Drawings
from generator.export.pictures.legends import legend_of
from generator.figures.shared.plates import Block, plate, stacked


def _tree(figure: StyledNode, drawings: Drawings) -> Block:
    return stacked([drawings.copy(svg) for svg in figure.all(".branches > svg")])


# By a figure's first class. Any other is its drawings in a row.
LAYOUTS: dict[str, Callable[[StyledNode, Drawings], Block]] = {
    "tree": _tree,
    "puzzle": boards.start_and_goal,
    "filmstrip": boards.filmstrip,
    "chart": plots.chart,
    "race": plots.race,
    "table": words.table,
    "program": words.program,
}


class SvgFile(NamedTuple):
    svg: str
    width: int
    height: int


def as_picture(figure: PageFigure, page: RenderedPage, drawings: Drawings) -> SvgFile | None:
    """None if it has nothing to draw."""
    try:
        drawing = LAYOUTS.get(figure.kind, boards.in_a_row)(figure.node, drawings)
    except (LookupError, ValueError, ArithmeticError, StopIteration):  # a site's template may hold anything
        help = "compare it with the packaged one, or export as `html`"
        raise error(f"`{figure.name}` cannot be drawn, as its template lacks a part", help=help) from None
    if not drawing.height:
        return None
    legend = legend_of(_map_legend(figure.node, page) if figure.kind == "map" else figure.node, drawings.palette)
    shown = plate(figure.title, drawing, legend, figure.caption, drawings.palette)
    svg = page.theme.render("figures/plate.svg", **shown, style="", font=drawings.font, lang=page.lang)
    return SvgFile(svg, shown["width"], shown["height"])


def _map_legend(board: StyledNode, page: RenderedPage) -> StyledNode:
    """On the page, the map shares its tree's legend."""
    drawn = (each for each in board.element.iter() if each.get("d") != "")
    looks = {look for each in drawn for look in each.get("class", "").split()}
    return board.cascade.adopt(parsed(page.theme.render("export/map_legend.html", looks=looks)), board.style)
