"""A view can be filled by a search that has no log and no frontier of moves, such as one that assigns variables."""

from generator.figures.shared.folding import Room, fold
from generator.search.view import Fate, SearchView, TreeNode


class Colouring(SearchView):
    """Backtracking over two neighbours and two colours. The second may not take the colour of the first."""

    roots, solution, generated, kept, steps = (0,), ((0, 1, 4),), 5, 4, 3
    NODES = (
        TreeNode(0, None, (), 0, 0, Fate.VISITED, born=-1, taken=0, gone=0, children=(1, 2), on_solution=True),
        TreeNode(1, 0, (0,), 1, 0, Fate.VISITED, born=0, taken=1, gone=1, children=(3, 4), on_solution=True),
        TreeNode(2, 0, (1,), 1, 0, Fate.WAITING, born=0, taken=None, gone=None, children=()),
        TreeNode(3, 1, (0, 0), 2, 0, Fate.REFUSED, born=1, taken=None, gone=None, children=(), kept=False),
        TreeNode(4, 1, (0, 1), 2, 0, Fate.VISITED, born=1, taken=2, gone=2, children=(), on_solution=True),
    )

    recording = until = None  # only stepping in the browser and `tree(step=)` ask for these
    schedule = measure_states = numbers_in = depths = None  # and only maps for these

    def is_expanded(self, node):
        return bool(node.children)

    def node(self, number):
        return self.NODES[number]

    def taken_at(self, step):
        return next(node for node in self.NODES if node.taken == step)

    def label(self, node):
        return ("red", "green")[node.state[-1]]

    def estimate(self, node):
        return 0

    def size(self, number):
        return 1 + sum(map(self.size, self.NODES[number].children))

    def visits_by(self, step):
        return step + 1

    def frontier_key(self, node):
        return -node.depth, node.number


def test_order_frontiers_and_folding_follow_from_nodes_and_steps():
    view = Colouring()
    assert view.order() == [(), (0,), (0, 1)]
    assert [[node.number for node in frontier] for frontier in view.frontiers()] == [[1, 2], [4, 2], [2]]
    assert [(item.parent, item.number) for item in fold(view, Room(10, 10))] == [
        (None, 0),
        (0, 1),
        (1, 3),
        (1, 4),
        (0, 2),
    ]
