"""Bends the links of a graph whose nodes have fixed places, so that none runs under a node or along another link."""

from collections import defaultdict
from collections.abc import Sequence
from math import dist

from generator.figures.shared.geometry import Spot

CLEARANCE = 7
# Links between the same two nodes differ in bend by at least this.
APART = 44
BENDS = [0, *(side * bend for bend in (26, 44, 66, 90, 120, 160, 220, 300) for side in (1, -1))]


def bends(spots: Sequence[Spot], links: Sequence[tuple[int, int]]) -> list[float]:
    """For each link, the `bend` to give `connect`."""
    by_pair: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, (source, target) in enumerate(links):
        by_pair[min(source, target), max(source, target)].append(number)
    chosen = [0.0] * len(links)
    for (first, second), numbers in by_pair.items():
        blocked = _blocked(spots[first], spots[second], spots)
        choices = BENDS[1:] if len(numbers) == 2 else BENDS
        for number in numbers:
            bend = _clearest(choices or BENDS, blocked)
            choices = [other for other in choices if abs(other - bend) >= APART]
            chosen[number] = bend if links[number][0] == first else -bend
    return chosen


def hidden(spots: Sequence[Spot], links: Sequence[tuple[int, int]]) -> int:
    """How many links touch some node, however they bend."""
    blocks = (_blocked(spots[source], spots[target], spots) for source, target in links)
    return sum(all(any(least < bend < most for least, most in blocked) for bend in BENDS) for blocked in blocks)


def _clearest(choices: Sequence[int], blocked: Sequence[tuple[float, float]]) -> int:
    def nodes_hit(bend: int) -> int:
        return sum([least < bend < most for least, most in blocked])

    return min(choices, key=nodes_hit) if nodes_hit(choices[0]) else choices[0]


def _blocked(source: Spot, target: Spot, spots: Sequence[Spot]) -> list[tuple[float, float]]:
    """For each node that lies between two others, the range of bends that would touch it."""
    (ax, ay), (bx, by) = source.centre, target.centre
    length = dist(source.centre, target.centre) or 1
    dx, dy = (bx - ax) / length, (by - ay) / length
    ranges = []
    for (x, y), (width, height) in spots:
        along = ((x - ax) * dx + (y - ay) * dy) / length
        if 0.02 < along < 0.98:
            aside = (x - ax) * dy - (y - ay) * dx
            room = (width * abs(dy) + height * abs(dx)) / 2 + CLEARANCE
            # A curve is this share of its bend away from the straight line, at the node's nearer and farther edges.
            reach = (width * abs(dx) + height * abs(dy)) / 2 / length
            shares = [max(0.01, 2 * at * (1 - at)) for at in (along - reach, along, along + reach)]
            least, most = aside - room, aside + room
            narrow, wide = min(shares), max(shares)
            ranges.append((least / (wide if least > 0 else narrow), most / (narrow if most > 0 else wide)))
    return ranges
