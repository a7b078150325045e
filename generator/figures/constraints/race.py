"""The runs side by side, each on a miniature of its own tree: depth across, and the branches from the bottom up."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from generator.figures import race
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared.context import FigureContext
from generator.figures.shared.gathered_map import GatheredMap
from generator.figures.shared.gathering import Gathering, Scale
from generator.language import _, number, sentences
from generator.search.view import NOWHERE

PER_CENT = range(0, 101, 5)


def _miniature(general: FigureContext, runs: Sequence[str]) -> GatheredMap:
    context = narrowed(general)
    depths = range(len(context.program.variables) + 1)
    across = Scale(_("Variables with a value"), depths, number)
    up = Scale(_("Branches, from the first to the last"), PER_CENT, lambda share: f"{share}%")
    columns, top_row = [across.bin(depth) * up.size for depth in depths], up.size - 1
    spots: dict[str, Sequence[int]] = {}
    counts: Counter[int] = Counter()
    for run in runs:
        view = context.results.trace(run)
        own = {node: columns[depth] + round(middle * top_row) for node, depth, middle in view.places()}
        counts |= Counter(own.values())
        spots[run] = by_node = [NOWHERE] * view.generated
        for node, spot in own.items():
            by_node[node] = spot
    caption = sentences(
        _("Each map is a miniature of that run’s tree, lying on its side: the more nodes, the larger the dot."),
        _("Refused values are left out."),
    )
    return GatheredMap(context, Gathering(across, up, counts, spots, {}, False, caption, _("reached by some run")))


draw = partial(race.draw, choose_map=_miniature)
FIGURE = replace(race.FIGURE, draw=draw)
