"""The picture on a page's card in the index."""

from generator.figures.shared.canvas import Templates
from generator.figures.shared.context import FigureContext
from generator.figures.shared.road_map import road_map

LARGEST_MARKUP = 20_000


def thumbnail(context: FigureContext, templates: Templates, questions: bool) -> str:
    if drawing := road_map(context):
        return templates.render("figures/thumbnail.html", size=drawing, markup=drawing.svg)
    # A puzzle that starts from an empty board is better known by its solution.
    best = None if questions else context.results.best.route
    states = [context.program.start, *(best.states[-1:] if best else ())]
    for painter in (context.large, context.pictured):
        picture = max(map(painter.draw, states), key=lambda each: 'class="piece' in context.gallery[each.id])
        shapes = context.gallery[picture.id]
        if painter.scene:
            shapes = shapes.replace(painter.background, painter.scene.background)
        if len(shapes) <= LARGEST_MARKUP:
            break
    return templates.render("figures/thumbnail.html", size=picture, markup=shapes)
