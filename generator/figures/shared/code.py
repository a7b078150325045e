"""A run's listing as HTML, with an element for each line, so that stepping can light it."""

import keyword
import re
from functools import lru_cache
from html import escape

from markupsafe import Markup

from generator.language import _, cached_by_language, sentences
from generator.search.listings.listing import Line, Listing, as_text
from generator.search.listings.support import names_in

# These few lines are our own, and Pygments would take longer to load than the rest of a page takes to build.
TOKEN = re.compile(rf"\b(?:(?P<k>{'|'.join(keyword.kwlist)})|(?P<mi>\d+)|(?P<nf>explore|search))\b")
HELPERS = ("kept_children", "explore_all")
NAMES_IN_CAPTION = re.compile(r"`(\w+)`")


def as_html(listing: Listing) -> Markup:
    return Markup("".join(map(_coloured, listing)))


@lru_cache(maxsize=1024)
def _coloured(line: Line) -> str:
    """With Pygments' class names, so that it looks like any other code."""
    code, sign, remark = line.text.partition("#")
    code = TOKEN.sub(lambda token: f'<span class="{token.lastgroup}">{token[0]}</span>', escape(code))
    comment = f'<span class="c1">{escape(sign + remark)}</span>' if sign else ""
    return f'<span class="line">{code}{comment}\n</span>'


def caption(listing: Listing) -> Markup:
    """What the listing uses and does not define."""
    return _caption(as_text(listing))


@cached_by_language
def _caption(code: str) -> Markup:
    names = names_in(code)
    said = sentences(
        _("`expand` makes a child node for each legal move, and `visit` counts a visit."),
        _("g is the cost so far.") if ".g" in names else None,
        _("h is an estimate of the cost still to come.") if ".h" in names else None,
        _("Nodes are numbered as they are made.") if ".number" in names else None,
        _("A `Side` is one of the two searches.") if "Side" in names else None,
        *[_("`%(name)s` is in the whole program.", name=name) for name in HELPERS if name in names],
    )
    return with_code(said)


def with_code(said: str) -> Markup:
    return Markup(NAMES_IN_CAPTION.sub(r"<code>\1</code>", escape(said)))
