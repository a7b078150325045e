"""Chooses what a tree shows: the solution, its siblings and the first levels. The rest folds into counted stubs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from generator.figures.shared.forbidden import ForbiddenMove
from generator.search.view import Fate, SearchView, TreeNode

MOST_ROOTS = 6
FIRST_LEVELS = 2
# Dropped nodes that teach little after the first few.
SAMPLED = (Fate.REPEAT, Fate.ILLEGAL)
MOST_BELOW_STUCK = 12
# Who gets a place first: kept ones that matter, the first levels, the solution's dropped siblings, the rest.
KEPT, EARLY, BESIDE, ELSEWHERE = range(4)
Candidate = tuple[int, int, int, int]  # that tier, two numbers that order it, and the node
# A long solution jumps from its first hidden node to a later node, over so many states.
Jumps = dict[int, tuple[int, int]]


class Item(Struct, frozen=True):
    """A drawn node, or (without a number) a stub for `folded` nodes. `parent` is a position in the list of items."""

    parent: int | None
    number: int | None = None
    folded: int = 0
    route_moves: int = 0  # for a stub in the middle of a chain, how many of its moves are folded
    only: Fate | None = None  # the fate of all that a stub holds, if they share one and have no children
    forbidden: ForbiddenMove | None = None  # neither a node nor a stub, but a child that a rule refused


class Room(NamedTuple):
    nodes: int
    route: int  # the longest solution that is drawn whole
    abreast: int | None = None  # about how many items a row of a folded tree may hold
    depth: int | None = None
    repeats: int | None = None  # how many of the nodes may be repeats or refused values


def fold(
    view: SearchView, room: Room, forbidden: Callable[[TreeNode], list[ForbiddenMove]] = lambda _node: []
) -> list[Item]:
    """The items in reading order, each before its children."""
    shown, jumps = _solution(view, room)
    roots, whole, deepest = view.roots, view.generated <= room.nodes, room.depth
    shown.update(roots if whole or len(roots) <= MOST_ROOTS else [*roots[: MOST_ROOTS - 2], roots[-1]])
    shown.update(_below_stuck(view, room))
    _fill(view, shown, jumps, room._replace(abreast=None) if whole else room)

    items: list[Item] = []
    pending = _row(view, None, roots, shown, jumps, room, may_unfold=deepest is None)[::-1]
    while pending:
        items.append(item := pending.pop())
        here = len(items) - 1
        if item.route_moves:
            assert item.parent is not None
            pending.append(Item(here, jumps[_jump_from(view, items[item.parent], jumps)][0]))
        elif item.number is not None:
            node = view.node(item.number)
            within = deepest is None or node.depth < deepest
            pending += [Item(here, forbidden=move) for move in reversed(forbidden(node)) if within]
            pending += _row(view, here, node.children, shown, jumps, room, may_unfold=within)[::-1]
    return items


def _jump_from(view: SearchView, item: Item, jumps: Jumps) -> int:
    assert item.number is not None
    return next(number for number in view.node(item.number).children if number in jumps)


def chains(view: SearchView) -> Sequence[Sequence[int]]:
    """What a tree is drawn round: the solution, or the way to where the search is stuck."""
    if view.stuck is None:
        return view.solution
    return [[node.number for node in view.lineage(view.node(view.stuck))]]


def _below_stuck(view: SearchView, room: Room) -> list[int]:
    """The children's estimates show why the search is stuck, so the lowest are always drawn."""
    if view.stuck is None or (room.depth is not None and view.node(view.stuck).depth >= room.depth):
        return []
    children = sorted(view.children(view.node(view.stuck)), key=view.estimate)
    return [child.number for child in children[: min(MOST_BELOW_STUCK, room.nodes)]]


def _solution(view: SearchView, room: Room) -> tuple[set[int], Jumps]:
    shown, jumps, drawn_chains = set[int](), Jumps(), chains(view)
    for chain in drawn_chains:
        numbers = list(chain[: None if room.depth is None else room.depth + 1])
        longest = max(4, room.route // len(drawn_chains))
        if len(numbers) > longest + 1:
            head, tail = max(2, longest // 3), max(2, longest // 6)
            jumps[numbers[head]] = numbers[-tail], len(numbers) - head - tail
            numbers = numbers[:head] + numbers[-tail:]
        shown.update(numbers)
    return shown, jumps


def _fill(view: SearchView, shown: set[int], jumps: Jumps, room: Room) -> None:
    # Where all the kept nodes fit, they come before any dropped one, and the steps then tell the whole search.
    all_kept_fit = view.kept <= room.nodes
    candidates: list[Candidate] = []

    def offer(number: int) -> None:
        parent = view.node(number)
        if room.depth is None or parent.depth < room.depth:
            hidden = [child for child in parent.children if child not in shown and child not in jumps]
            for candidate in _candidates(view, parent, hidden, all_kept_fit):
                heappush(candidates, candidate)

    for number in sorted(shown):
        offer(number)
    in_row, repeats = Counter(view.node(number).depth for number in shown), 0
    while candidates and len(shown) < room.nodes:
        tier, *_order, number = heappop(candidates)
        node = view.node(number)
        if node.fate in SAMPLED and repeats == room.repeats:
            continue
        # Most nodes of the row above put a stub in this one.
        taken = in_row[node.depth] + (in_row[node.depth - 1] * 2 // 3 if tier != KEPT else 0)
        if room.abreast is None or taken < room.abreast or (all_kept_fit and tier == KEPT):
            shown.add(number)
            in_row[node.depth] += 1
            repeats += node.fate in SAMPLED
            offer(number)
        elif tier == ELSEWHERE:  # going deeper under only the first branches would make the tree lopsided
            break


def _candidates(view: SearchView, parent: TreeNode, children: list[int], all_kept_fit: bool) -> Iterator[Candidate]:
    depth, rank = parent.depth + 1, 0
    for child in children:
        if (parent.on_solution or all_kept_fit or depth == 1) and view.node(child).kept:
            rank += 1
            yield KEPT, rank, depth, child
        else:
            yield EARLY if depth <= FIRST_LEVELS else BESIDE if parent.on_solution else ELSEWHERE, depth, 0, child


def _row(
    view: SearchView,
    parent: int | None,
    numbers: Sequence[int],
    shown: set[int],
    jumps: Jumps,
    room: Room,
    may_unfold: bool,
) -> list[Item]:
    hidden = [number for number in numbers if number not in shown and number not in jumps]
    folded = sum(view.size(number) for number in hidden)
    fates = {view.node(number).fate for number in hidden} if folded == len(hidden) else set()
    only = fates.pop() if len(fates) == 1 else None
    # A stub for one node would take as much room, but one for a repeat draws the eye less.
    unfolds = folded == 1 and may_unfold and not (only in SAMPLED and room.repeats is not None)
    row = []
    for number in numbers:
        if number in jumps:
            landing, moves = jumps[number]
            row.append(Item(parent, None, view.size(number) - view.size(landing), moves))
        elif number in shown or unfolds:
            row.append(Item(parent, number))
        elif number == hidden[0]:
            row.append(Item(parent, None, folded, only=only))
    return row
