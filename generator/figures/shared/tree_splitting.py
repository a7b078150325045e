"""Splits a tree into parts that are no wider than a page. A lettered link stands for the branches that were moved."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

BETWEEN_BOXES = 8
LINK_WIDTH = 40
MUCH_DEEPER = 3  # levels
Outline = list[tuple[float, float]]  # how far a branch reaches left and right of its top box's middle, level by level


class Branch(Struct, eq=False):
    width: float  # of its top box
    box: int | None = None  # None for either end of a link
    on_solution: bool = False
    children: list["Branch"] = []
    leads_to: "Branch | None" = None  # the part that a link stands for
    offsets: list[float] = []  # of its children, from its own middle
    outline: Outline = []

    def __post_init__(self) -> None:
        self.outline, self.offsets = _joined(self.width, [child.outline for child in self.children])

    def adopt(self, children: list["Branch"]) -> None:
        self.children = children
        self.__post_init__()

    def levels(self) -> Iterator[list[tuple["Branch", float, float | None]]]:
        """Each branch with its x and its parent's, measured from the left of the whole."""
        level: list[tuple[Branch, float, float | None]] = [(self, -min(left for left, _ in self.outline), None)]
        while level:
            yield level
            level = [
                (child, x + offset, x)
                for parent, x, _above in level
                for child, offset in zip(parent.children, parent.offsets, strict=True)
            ]


def split(widths: Sequence[float], parents: Sequence[int | None], solution: set[int], room: float) -> list[Branch]:
    """The parts in reading order. Boxes come each before its children."""
    children: list[list[Branch]] = [[] for _ in widths]
    roots: list[Branch] = []
    for box in reversed(range(len(widths))):
        branch = Branch(widths[box], box, box in solution, children[box][::-1])
        _narrow(branch, room)
        parent = parents[box]
        (roots if parent is None else children[parent]).append(branch)
    parts: list[Branch] = []
    for root in reversed(roots):
        found = [root]
        for part in found:
            found += [branch.leads_to for level in part.levels() for branch, *_ in level if branch.leads_to]
        parts += found
    return parts


def span(outline: Outline) -> float:
    lefts, rights = zip(*outline, strict=True)
    return float(max(rights) - min(lefts))


def _joined(width: float, outlines: list[Outline]) -> tuple[Outline, list[float]]:
    """Branches side by side, as close as they go, under a box."""
    if len(outlines) < 2:  # as most are
        return [(-width / 2, width / 2), *(outlines[0] if outlines else ())], [0] * len(outlines)
    row: Outline = []
    places: list[float] = []
    for outline in outlines:
        x = max((right + BETWEEN_BOXES - left for (_, right), (left, _) in zip(row, outline, strict=False)), default=0)
        moved = [(left + x, right + x) for left, right in outline]
        shared = [(left, right) for (left, _), (_, right) in zip(row, moved, strict=False)]
        row = shared + row[len(shared) :] + moved[len(shared) :]
        places.append(x)
    middle = _middle(places, [len(outline) for outline in outlines])
    below = [(left - middle, right - middle) for left, right in row]
    return [(-width / 2, width / 2), *below], [x - middle for x in places]


def _middle(places: list[float], depths: list[int]) -> float:
    """Over a branch that is much the deepest, so that a long chain runs straight down. Otherwise over them all."""
    *_, second, deepest = sorted(depths)
    return places[depths.index(deepest)] if deepest - second >= MUCH_DEEPER else places[-1] / 2


def _link_to(branches: list[Branch]) -> Branch:
    on_solution = any(branch.on_solution for branch in branches)
    return Branch(LINK_WIDTH, None, on_solution, leads_to=Branch(LINK_WIDTH, None, on_solution, branches))


def _narrow(branch: Branch, room: float) -> None:
    """Its children each fit already."""
    while span(branch.outline) > room and not _cut_below_a_child(branch, room):
        kept = _children_that_fit(branch, room)
        moved = branch.children[kept:]
        if not moved:
            return
        link = _link_to(moved)
        branch.adopt([*branch.children[:kept], link])
        assert link.leads_to
        if span(branch.outline) > room:
            _cut_below_a_child(branch, room)
        branch = link.leads_to


def _cut_below_a_child(branch: Branch, room: float) -> bool:
    """Only if one such cut is enough. The solution stays in one piece where it can."""
    parents = [child for child in branch.children if child.children]
    for child in sorted(parents, key=lambda each: (each.on_solution, -span(each.outline))):
        stump, _offsets = _joined(child.width, [[(-LINK_WIDTH / 2, LINK_WIDTH / 2)]])
        outlines = [stump if each is child else each.outline for each in branch.children]
        if span(_joined(branch.width, outlines)[0]) <= room:
            child.adopt([_link_to(child.children)])
            branch.adopt(branch.children)
            return True
    return False


def _children_that_fit(branch: Branch, room: float) -> int:
    """How many can stay beside a link to the others. One always does."""
    link, outlines = [(-LINK_WIDTH / 2, LINK_WIDTH / 2)], [child.outline for child in branch.children]
    kept = 1
    while kept + 1 < len(outlines) and span(_joined(branch.width, [*outlines[: kept + 1], link])[0]) <= room:
        kept += 1
    return kept
