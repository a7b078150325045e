"""A run's search as a short Python function, with the whole program to download."""

from collections.abc import Callable

from markupsafe import Markup

from generator.figures.shared import arguments, code
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _
from generator.search.listings.listing import Listing


def draw(canvas: Canvas, run: str, caption: Callable[[Listing], Markup] = code.caption) -> Markup:
    listing = canvas.results.listing(run)
    return canvas.render(
        "program",
        run=run,
        title=_("The search of “%(run)s”, in Python", run=run),
        code=code.as_html(listing),
        caption=caption(listing),
        download=offer(canvas, run, canvas.new_name(f"{run} program")),
    )


def offer(canvas: Canvas, run: str, name: str) -> str:
    """Adds the whole program beside the page, and returns its address. `name` must be no module's, as `heapq` is."""
    return canvas.offer(f"{name}.py", canvas.programs.source(run))


FIGURE = Figure(draw, {"run": arguments.run_name})
