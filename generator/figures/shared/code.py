"""A run's listing as HTML, with an element for each line, so that stepping can light it."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from generator.highlighting import highlighted
from generator.language import _, sentences
from generator.search.listings.listing import as_text
from generator.search.listings.support import uses
from generator.search.strategy import Strategy

# Names, punctuation, operators and spaces have no colour, and their spans would make up most of the HTML.
PLAIN_SPAN = re.compile(r'<span class="[npow]">([^<]*)</span>')
NAMES_IN_CAPTION = re.compile(r"`(\w+)`")


def as_html(strategy: Strategy) -> Markup:
    return _coloured(as_text(strategy.loop.listing(strategy)))


@lru_cache(maxsize=256)
def _coloured(source: str) -> Markup:
    lines = PLAIN_SPAN.sub(r"\1", highlighted(source, "python")).split("\n")
    return Markup("".join(f'<span class="line">{line}\n</span>' for line in lines))


def caption(strategy: Strategy) -> Markup:
    """What the listing uses and does not define."""
    source = as_text(strategy.loop.listing(strategy))
    said = sentences(
        _("`expand` makes a child node for each legal move, and `visit` counts a visit."),
        _("g is the cost so far.") if uses(source, ".g") else None,
        _("h is an estimate of the cost still to come.") if uses(source, ".h") else None,
        _("Nodes are numbered as they are made.") if uses(source, ".number") else None,
        _("A `Side` is one of the two searches.") if strategy.loop.two_sided else None,
    )
    return Markup(NAMES_IN_CAPTION.sub(r"<code>\1</code>", escape(said)))
