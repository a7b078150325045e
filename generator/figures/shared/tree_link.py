"""What the review page is told of a tree."""

import posixpath
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from generator.figures.shared.context import FigureContext
from generator.figures.shared.layout import Point
from generator.figures.shared.records import TreeLink
from generator.figures.shared.run_verdicts import outcome_word
from generator.language import _, ngettext


def tree_link(
    context: FigureContext,
    name: str,
    anchor: str,
    *,
    size: Point,
    focus: float,
    legend: Iterable[tuple[str, str, str]],
    downloads: Mapping[str, str],
    cut: str = "",
) -> TreeLink:
    """`downloads` are addresses by format, SVG among them. `cut` is the arguments that shaped it, as in `depth=2`."""
    strategy, run = context.puzzle.strategies[name], context.results.run(name)
    files = {format: unquote(posixpath.basename(address)) for format, address in downloads.items()}
    return TreeLink(
        run=name,
        id=anchor,
        svg=files["SVG"],
        focus=round(focus),
        width=round(size[0]),
        height=round(size[1]),
        method=strategy.method.name,
        title=strategy.title,
        cut=cut,
        outcome=run.outcome.value,
        outcome_word=outcome_word(run.outcome),
        route=_route_facts(context, name),
        counts=[
            ngettext("%(num)s visit in all", "%(num)s visits in all", run.visited),
            ngettext("%(num)s node generated", "%(num)s nodes generated", run.generated),
        ],
        legend=list(legend),
        downloads=files,
    )


def _route_facts(context: FigureContext, name: str) -> list[str]:
    run, optimal = context.results.run(name), context.results.is_optimal(name)
    facts = [context.length_of(run.route)] if run.route else []
    if optimal is not None and context.puzzle.has_moves:
        facts.append(_("a best route") if optimal else _("not the best"))
    return facts
