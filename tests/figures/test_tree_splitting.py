from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from generator.figures.shared.tree_splitting import split

ROOM = 500


@st.composite
def trees(draw):
    """Each box's width and parent. Chains, fans and several roots all come up."""
    parents = [None]
    for box in range(1, draw(st.integers(1, 80))):
        parents.append(draw(st.sampled_from([box - 1, box - 1, box // 2, box // 9, 0, None])))
    return [draw(st.integers(30, 200)) for _ in parents], parents


def boxes_under(branch):
    """Its children, with each link replaced by what it stands for."""
    return [
        box for child in branch.children for box in (boxes_under(child.leads_to) if child.leads_to else [child.box])
    ]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(trees())
def test_the_parts_fit_and_hold_the_same_tree(tree):
    widths, parents = tree
    drawn = []
    for part in split(widths, parents, {0}, ROOM):
        for level in part.levels():
            edges = [edge for branch, x, _above in level for edge in (x - branch.width / 2, x + branch.width / 2)]
            assert all(left <= right for left, right in pairwise([-0.01, *edges, ROOM + 0.01]))
            drawn += [branch for branch, *_ in level if branch.box is not None]
    assert sorted(branch.box for branch in drawn) == list(range(len(widths)))
    for branch in drawn:
        assert boxes_under(branch) == [box for box, parent in enumerate(parents) if parent == branch.box]
