"""Chooses what a tree shows: the solution, its siblings and the first levels. The rest folds into counted stubs."""

from collections import Counter
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from generator.search.record import NEVER_KEPT, SERIAL
from generator.search.search_trace import SearchTrace

MOST_ROOTS = 6
FIRST_LEVELS = 2
# Who gets a place first: kept ones that matter, the first levels, the solution's dropped siblings, the rest.
KEPT, EARLY, BESIDE, ELSEWHERE = range(4)
# A long solution jumps from its first hidden node to a later node, over so many states.
Jumps = dict[int, tuple[int, int]]


@dataclass(frozen=True)
class Item:
    """A drawn node, or (without a serial) a stub for `folded` nodes. `parent` is a position in the list of items."""

    parent: int | None
    serial: int | None = None
    folded: int = 0
    route_moves: int = 0  # for a stub in the middle of the solution, how many of its moves are folded


class Room(NamedTuple):
    nodes: int
    route: int  # the longest solution that is drawn whole
    abreast: int | None = None  # about how many items a row of a folded tree may hold
    depth: int | None = None


def fold(story: SearchTrace, room: Room) -> list[Item]:
    """The items in reading order, each before its children."""
    shown, jumps = _solution(story, room)
    roots, whole, deepest = list(story.log.roots), story.run.generated <= room.nodes, room.depth
    shown.update(roots if whole or len(roots) <= MOST_ROOTS else [*roots[: MOST_ROOTS - 2], roots[-1]])
    _fill(story, shown, jumps, room._replace(abreast=None) if whole else room)

    items: list[Item] = []
    pending = _row(story, None, roots, shown, jumps, deepest is None)[::-1]
    while pending:
        items.append(item := pending.pop())
        here = len(items) - 1
        if item.route_moves:
            assert item.parent is not None
            pending.append(Item(here, jumps[_jump_from(story, items[item.parent], jumps)][0]))
        elif item.serial is not None:
            within = deepest is None or story.node(item.serial).depth < deepest
            pending += _row(story, here, story.children(item.serial), shown, jumps, within)[::-1]
    return items


def _jump_from(story: SearchTrace, item: Item, jumps: Jumps) -> int:
    assert item.serial is not None
    return next(serial for serial in story.children(item.serial) if serial in jumps)


def _solution(story: SearchTrace, room: Room) -> tuple[set[int], Jumps]:
    shown, jumps = set[int](), Jumps()
    for chain in story.run.solution:
        serials = [node[SERIAL] for node in chain[: None if room.depth is None else room.depth + 1]]
        longest = max(4, room.route // len(story.run.solution))
        if len(serials) > longest + 1:
            head, tail = max(2, longest // 3), max(2, longest // 6)
            jumps[serials[head]] = serials[-tail], len(serials) - head - tail
            serials = serials[:head] + serials[-tail:]
        shown.update(serials)
    return shown, jumps


def _fill(story: SearchTrace, shown: set[int], jumps: Jumps, room: Room) -> None:
    fates, (budget, _route, abreast, deepest) = story.log.fates, room
    # Where all the kept nodes fit, they come before any dropped one, and the steps then tell the whole search.
    all_kept_fit = len(fates) - sum(map(fates.count, NEVER_KEPT)) <= budget
    candidates: list[tuple[int, int, int, int]] = []

    def offer(parent: int) -> None:
        depth = story.node(parent).depth + 1
        if deepest is not None and depth > deepest:
            return
        beside_solution, rank = story.on_solution(parent), 0
        for child in story.children(parent):
            if child in shown or child in jumps:
                continue
            if fates[child] not in NEVER_KEPT and (beside_solution or all_kept_fit or depth == 1):
                heappush(candidates, (KEPT, rank := rank + 1, depth, child))
            else:
                tier = EARLY if depth <= FIRST_LEVELS else BESIDE if beside_solution else ELSEWHERE
                heappush(candidates, (tier, depth, 0, child))

    for serial in sorted(shown):
        offer(serial)
    in_row = Counter(story.node(serial).depth for serial in shown)
    while candidates and len(shown) < budget:
        tier, *_order, serial = heappop(candidates)
        depth = story.node(serial).depth
        # Most nodes of the row above put a stub in this one.
        taken = in_row[depth] + (in_row[depth - 1] * 2 // 3 if tier != KEPT else 0)
        if abreast is None or taken < abreast or (all_kept_fit and tier == KEPT):
            shown.add(serial)
            in_row[depth] += 1
            offer(serial)
        elif tier == ELSEWHERE:  # going deeper under only the first branches would make the tree lopsided
            break


def _row(
    story: SearchTrace,
    parent: int | None,
    serials: range | list[int],
    shown: set[int],
    jumps: Jumps,
    may_unfold: bool,
) -> list[Item]:
    hidden = [serial for serial in serials if serial not in shown and serial not in jumps]
    folded = sum(story.sizes[serial] for serial in hidden)
    row = []
    for serial in serials:
        if serial in jumps:
            landing, moves = jumps[serial]
            row.append(Item(parent, None, story.sizes[serial] - story.sizes[landing], moves))
        elif serial in shown or (folded == 1 and may_unfold):  # a stub for one node would take as much room
            row.append(Item(parent, serial))
        elif serial == hidden[0]:
            row.append(Item(parent, None, folded))
    return row
