"""Chooses what a tree shows: the solution, its siblings and the first levels. The rest folds into counted stubs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from generator.search.view import SearchView

MOST_ROOTS = 6
FIRST_LEVELS = 2
# Who gets a place first: kept ones that matter, the first levels, the solution's dropped siblings, the rest.
KEPT, EARLY, BESIDE, ELSEWHERE = range(4)
# A long solution jumps from its first hidden node to a later node, over so many states.
Jumps = dict[int, tuple[int, int]]


@dataclass(frozen=True)
class Item:
    """A drawn node, or (without a number) a stub for `folded` nodes. `parent` is a position in the list of items."""

    parent: int | None
    number: int | None = None
    folded: int = 0
    route_moves: int = 0  # for a stub in the middle of the solution, how many of its moves are folded


class Room(NamedTuple):
    nodes: int
    route: int  # the longest solution that is drawn whole
    abreast: int | None = None  # about how many items a row of a folded tree may hold
    depth: int | None = None


def fold(view: SearchView, room: Room) -> list[Item]:
    """The items in reading order, each before its children."""
    shown, jumps = _solution(view, room)
    roots, whole, deepest = view.roots, view.generated <= room.nodes, room.depth
    shown.update(roots if whole or len(roots) <= MOST_ROOTS else [*roots[: MOST_ROOTS - 2], roots[-1]])
    _fill(view, shown, jumps, room._replace(abreast=None) if whole else room)

    items: list[Item] = []
    pending = _row(view, None, roots, shown, jumps, deepest is None)[::-1]
    while pending:
        items.append(item := pending.pop())
        here = len(items) - 1
        if item.route_moves:
            assert item.parent is not None
            pending.append(Item(here, jumps[_jump_from(view, items[item.parent], jumps)][0]))
        elif item.number is not None:
            within = deepest is None or view.node(item.number).depth < deepest
            pending += _row(view, here, view.node(item.number).children, shown, jumps, within)[::-1]
    return items


def _jump_from(view: SearchView, item: Item, jumps: Jumps) -> int:
    assert item.number is not None
    return next(number for number in view.node(item.number).children if number in jumps)


def _solution(view: SearchView, room: Room) -> tuple[set[int], Jumps]:
    shown, jumps = set[int](), Jumps()
    for chain in view.solution:
        numbers = list(chain[: None if room.depth is None else room.depth + 1])
        longest = max(4, room.route // len(view.solution))
        if len(numbers) > longest + 1:
            head, tail = max(2, longest // 3), max(2, longest // 6)
            jumps[numbers[head]] = numbers[-tail], len(numbers) - head - tail
            numbers = numbers[:head] + numbers[-tail:]
        shown.update(numbers)
    return shown, jumps


def _fill(view: SearchView, shown: set[int], jumps: Jumps, room: Room) -> None:
    budget, _route, abreast, deepest = room
    # Where all the kept nodes fit, they come before any dropped one, and the steps then tell the whole search.
    all_kept_fit = view.kept <= budget
    candidates: list[tuple[int, int, int, int]] = []

    def offer(number: int) -> None:
        parent = view.node(number)
        depth = parent.depth + 1
        if deepest is not None and depth > deepest:
            return
        beside_solution, rank = parent.on_solution, 0
        for child in parent.children:
            if child in shown or child in jumps:
                continue
            if (beside_solution or all_kept_fit or depth == 1) and view.node(child).kept:
                heappush(candidates, (KEPT, rank := rank + 1, depth, child))
            else:
                tier = EARLY if depth <= FIRST_LEVELS else BESIDE if beside_solution else ELSEWHERE
                heappush(candidates, (tier, depth, 0, child))

    for number in sorted(shown):
        offer(number)
    in_row = Counter(view.node(number).depth for number in shown)
    while candidates and len(shown) < budget:
        tier, *_order, number = heappop(candidates)
        depth = view.node(number).depth
        # Most nodes of the row above put a stub in this one.
        taken = in_row[depth] + (in_row[depth - 1] * 2 // 3 if tier != KEPT else 0)
        if abreast is None or taken < abreast or (all_kept_fit and tier == KEPT):
            shown.add(number)
            in_row[depth] += 1
            offer(number)
        elif tier == ELSEWHERE:  # going deeper under only the first branches would make the tree lopsided
            break


def _row(
    view: SearchView,
    parent: int | None,
    numbers: Sequence[int],
    shown: set[int],
    jumps: Jumps,
    may_unfold: bool,
) -> list[Item]:
    hidden = [number for number in numbers if number not in shown and number not in jumps]
    folded = sum(view.size(number) for number in hidden)
    row = []
    for number in numbers:
        if number in jumps:
            landing, moves = jumps[number]
            row.append(Item(parent, None, view.size(number) - view.size(landing), moves))
        elif number in shown or (folded == 1 and may_unfold):  # a stub for one node would take as much room
            row.append(Item(parent, number))
        elif number == hidden[0]:
            row.append(Item(parent, None, folded))
    return row
