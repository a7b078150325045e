"""States by depth, and estimates against true distances.

Marks are drawn in per cent of a plot that stretches, and the labels are HTML, so text keeps its size on a phone.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from math import isfinite
from typing import NamedTuple

from generator.figures.shared.context import FigureContext
from generator.figures.shared.steps import stopped_by
from generator.figures.shared.tables import Table, Value
from generator.language import _, ngettext, number, sentences
from generator.search.audit import Audit
from generator.search.space import Space, Stopped

MOST_BARS = 200
MOST_BANDS = 24
PLOT_CELLS = 60


class Chart(NamedTuple):
    marks: str
    x_title: str
    y_title: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    caption: str
    table: Table


def _ticks(top: int, position: Callable[[int], float], text: Callable[[int], str] = number) -> list[tuple[float, str]]:
    power = 10 ** max(0, len(str(top)) - 2)
    step = next(power * factor for factor in (1, 2, 5, 10, 20, 50) if top <= 5 * power * factor)
    return [(round(position(value), 2), text(value)) for value in range(0, top + 1, step)]


def _bar_chart(counts: list[int], marked: int | None, titles: tuple[str, str], caption: str) -> Chart:
    """A bar for each number from 0, the `marked` one red."""
    per_bar, top = -(-len(counts) // MOST_BARS), max(counts)
    width = 100 * per_bar / len(counts)
    bars = [max(counts[first : first + per_bar]) for first in range(0, len(counts), per_bar)]
    gap, outlines = width * 0.12 if len(bars) < 70 else 0, {"bars": "", "bars solution": ""}
    for n, count in enumerate(bars):
        left, right, height = n * width + gap, min(100, (n + 1) * width - gap), max(0.6, 100 * count / top)
        look = "bars solution" if marked is not None and marked // per_bar == n else "bars"
        outlines[look] += f"M{left:.2f} 100V{100 - height:.2f}H{right:.2f}V100z" if count else ""
    return Chart(
        "".join(f'<path class="{look}" d="{outline}"/>' for look, outline in outlines.items() if outline),
        *titles,
        _ticks(len(counts) - 1, lambda n: 100 * (n + 0.5) / len(counts)),
        _ticks(top, lambda count: 100 * count / top),
        sentences(
            caption, _("Each bar shows the widest of %(levels)s levels.", levels=per_bar) if per_bar > 1 else None
        ),
        Table(list(titles), [[n, count] for n, count in enumerate(counts) if count]),
    )


def depth_chart(context: FigureContext) -> Chart:
    survey, best = context.results.survey, context.results.best.route
    depths = survey.depths
    marked = len(best.moves) if best and not context.priced and len(best.moves) < len(depths) else None
    caption = sentences(
        _("How many positions are first reached after each number of moves."),
        _("The widest level shown holds %(count)s.", count=max(depths)),
        _("The marked bar holds the nearest goal.") if marked is not None else None,
        sentences(stopped_by(context, survey.limit), _("Deeper levels are not known."))
        if isinstance(survey, Stopped)
        else None,
    )
    return _bar_chart(depths, marked, (_("Moves from the start"), _("Positions")), caption)


def length_chart(lengths: Counter[int]) -> Chart:
    least, most = min(lengths), max(lengths)
    caption = _("The routes found, by length: from %(least)s to %(most)s moves.", least=least, most=most)
    return _bar_chart(
        [lengths[moves] for moves in range(max(lengths) + 1)], min(lengths), (_("Moves"), _("Routes")), caption
    )


def space_facts(context: FigureContext, space: Space) -> str:
    dead = space.dead_ends_among(range(space.size))
    hardest = None
    if space.hardest and (moves := int(space.moves_left[space.hardest[1]])):
        length = context.length(moves, int(space.cost_left[space.hardest[1]]))
        hardest = _("Among the solvable ones, none is harder than this one, which needs %(length)s:", length=length)
    return sentences(
        ngettext("%(num)s position can be reached.", "%(num)s positions can be reached.", space.size),
        ngettext("%(num)s is a goal.", "%(num)s are goals.", len(space.goals)) if space.goals else None,
        ngettext(
            "%(num)s is a dead end, from which no goal can be reached.",
            "%(num)s are dead ends, from which no goal can be reached.",
            dead,
        )
        if dead
        else _("None is a dead end: a goal can be reached from each."),
        hardest,
    )


def level_summary(space: Space) -> Table:
    """What stands in for the graph of a space too large to draw."""
    levels, on_best, goals = space.levels, sorted(space.best_graph), space.goals
    per_band = -(-len(levels) // MOST_BANDS)
    rows: list[list[Value]] = []
    for first in range(0, len(levels), per_band):
        band = levels[first : first + per_band]
        numbers = range(band[0].start, band[-1].stop)
        counts = [bisect_left(each, numbers.stop) - bisect_left(each, numbers.start) for each in (on_best, goals)]
        name = number(first) if len(band) == 1 else f"{number(first)}–{number(first + len(band) - 1)}"
        rows.append([name, len(numbers), *counts, space.dead_ends_among(numbers)])
    note = _("The space is too large to draw, so it is summed up by level.")
    return Table(
        [_("Moves from the start"), _("Positions"), _("On a best route"), _("Goals"), _("Dead ends")],
        rows,
        range(1, 5),
        [note],
    )


def audit_chart(context: FigureContext, audit: Audit) -> Chart:
    finite = {pair: count for pair, count in audit.pairs.items() if isinstance(pair[1], int) or isfinite(pair[1])}
    top = max([1, *map(max, finite)])
    cells: Counter[tuple[float, float, bool]] = Counter()

    def position(value: int) -> float:
        return 3 + 94 * max(0, value) / top

    for (true, estimate), count in finite.items():
        x, y = (position(value) if top <= PLOT_CELLS else round(position(value)) for value in (true, estimate))
        cells[x, y, estimate > true] += count
    most = max(cells.values(), default=1)
    marks = '<path class="diagonal" d="M0 100L100 0"/>' + "".join(
        f'<path class="{"dot over" if over else "dot"}" d="M{x:.1f} {100 - y:.1f}h0" '
        f'stroke-width="{4 + 9 * (count / most) ** 0.5:.1f}"/>'
        for (x, y, over), count in sorted(cells.items())
    )
    ticks, amount = _ticks(top, position, context.amount), context.shown
    rows: list[list[Value]] = [
        [amount(true), amount(estimate), count] for (true, estimate), count in sorted(audit.pairs.items())
    ]
    caption = _(
        "Each dot stands for the solvable positions with that true cost and estimate; "
        "larger dots hold more. Above the line an estimate is too high."
    )
    if len(finite) < len(audit.pairs):
        caption = sentences(caption, _("Infinite estimates are too high as well, and are only in the table."))
    titles = [_("True cost to a goal"), _("Estimate")]
    return Chart(marks, titles[0], titles[1], ticks, ticks, caption, Table([*titles, _("Positions")], rows))
