"""What the review page lists: every puzzle's trees, under titles that tell them all apart."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.figures.shared.records import TreeLink
from generator.pages.records import ListedPage


class ReviewedTree(NamedTuple):
    link: TreeLink
    label: str  # after the method's title: the run's own name, and the arguments that shaped the tree


class ReviewedPuzzle(NamedTuple):
    page: ListedPage
    page_title: str
    title: str
    kind: str
    trees: list[ReviewedTree]


def reviewed_puzzles(pages: Sequence[ListedPage]) -> list[ReviewedPuzzle]:
    """A translation has the trees of its original."""
    originals = [page for page in pages if not page.is_translation and any(each.trees for each in page.puzzles)]
    titles = Counter(page.title for page in originals)
    reviewed = []
    for page in originals:
        page_title = page.title if page.title and titles[page.title] == 1 else f"{page.title} ({page.path})".strip()
        has_several = sum(bool(puzzle.trees) for puzzle in page.puzzles) > 1
        for number, puzzle in enumerate(page.puzzles, 1):
            if puzzle.trees:
                title = f"{page_title} · {puzzle.id or number}" if has_several else page_title
                reviewed.append(ReviewedPuzzle(page, page_title, title, puzzle.kind, _labelled(puzzle.trees)))
    return reviewed


def _labelled(trees: Sequence[TreeLink]) -> list[ReviewedTree]:
    """A tree that its page draws twice in the same way is listed once."""
    distinct: dict[str, TreeLink] = {}
    for tree in trees:
        distinct.setdefault(f"{tree.run}, {tree.cut}" if tree.cut else tree.run, tree)
    return [ReviewedTree(tree, label) for label, tree in distinct.items()]
