"""The puzzle, playable, with its goal beside it. This is the figure that stands where the block does."""

from markupsafe import Markup

from generator.figures import puzzle
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.context import FigureContext
from generator.figures.shared.declaration import Figure
from generator.figures.shared.hints import hints
from generator.figures.shared.playing import play_data
from generator.kinds.shared.boards import direction_names
from generator.kinds.shared.handling import Manner
from generator.language import _
from generator.rules.program import TooManyDigits

# With this few, every move has a button that never changes its place.
MOST_FIXED_BUTTONS = 12


def draw(canvas: Canvas) -> Markup:
    context, ends = canvas.context, puzzle.ends(canvas)
    painter, handling, start = context.large, context.model.handling, context.program.start
    by_hand = bool(handling and (painter.scene or ends["map"]))
    if handling and (handling.has_walker or handling.manner is Manner.FERRY):
        ends["goal"] = None  # it would be the whole board again, and words say it as well
    is_solved = context.program.is_goal(start)
    help = None if canvas.questions or is_solved else hints(canvas)
    invitation = handling.invitation if handling and by_hand else _("Choose a move.")
    sprites = zip(painter.scene.sprites, painter.visible(start), strict=True) if painter.scene else ()
    fixed_names, legal_names = ([], []) if is_solved else (_fixed_names(context), _legal_names(context))
    return canvas.render(
        "play",
        **ends,
        id=canvas.anchor("play"),
        script=canvas.offer_data("play.js", play_data(context, by_hand) | {"hints": help}),
        background=painter.background if painter.scene else None,
        sprites=[(sprite.piece, markup) for sprite, markup in sprites],
        # The controls are whole before the data loads.
        opening={
            "invitation": _("This puzzle is solved as it stands.") if is_solved else invitation,
            "tally": context.length(0, 0),
            "fixed": fixed_names,
            "legal": legal_names,
            "hints": help is not None,
        },
    )


def _fixed_names(context: FigureContext) -> list[str]:
    names, handling = context.fixed_move_names, context.model.handling
    if not names and handling and handling.has_walker and handling.manner is Manner.SLIDE:
        return direction_names()
    if set(names) == set(direction_names()):
        return direction_names()
    return names if len(names) <= MOST_FIXED_BUTTONS else []


def _legal_names(context: FigureContext) -> list[str]:
    try:
        return [name for name, _step in context.program.named_steps(context.program.start)]
    except TooManyDigits:
        return []


FIGURE = Figure(draw, for_students=True)
