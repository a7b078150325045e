"""A run's search as a short Python function, with the whole program to download."""

from markupsafe import Markup
from msgspec.structs import replace

from generator.figures import program
from generator.figures.shared import code
from generator.figures.shared.canvas import Canvas
from generator.language import _, sentences
from generator.search.listings.listing import Listing, as_text
from generator.search.listings.support import names_in


def draw(canvas: Canvas, run: str) -> Markup:
    return program.draw(canvas, run, _caption)


def _caption(listing: Listing) -> Markup:
    meanings = {
        "VALUES": _("`VALUES` has each variable’s values, and `visit` counts a visit."),
        "consistent": _("`consistent` checks the constraints whose variables all have values."),
        "legal_values": _("`legal_values` lists those that would pass that check."),
        "forward_check": _("`forward_check` gives the values that the other variables have left."),
        "keep_arcs": _("`keep_arcs` also removes those that have no partner in some other variable."),
        "degree": _("`degree` counts a variable’s constraints with others that have no value yet."),
    }
    names = names_in(as_text(listing))
    return code.with_code(sentences(*(meaning for name, meaning in meanings.items() if name in names)))


FIGURE = replace(program.FIGURE, draw=draw)
