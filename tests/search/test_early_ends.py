"""A search as it stood after some steps, and what a run may claim when it ends."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from generator.search.loops.breadth_first import BREADTH_FIRST
from generator.search.methods import METHODS
from generator.search.run import Outcome
from generator.search.solve import solve
from generator.search.tree import Tree
from generator.search.view import Fate
from helpers import results
from random_graphs import puzzles


@given(puzzles(), st.integers(0, 8))
def test_an_early_view_knows_nothing_of_later_steps(puzzle, steps):
    _graph, _sound, solved, name = puzzle
    view = solved.view(name)
    early, steps = view.until(steps), min(steps, view.steps)
    born = [node for node in map(view.node, range(view.generated)) if node.born < steps]
    nodes = [early.node(number) for number in range(early.generated)]
    # A new round's root is planted only when its turn comes.
    assert [node.state for node in nodes] == [node.state for node in born[: len(nodes)]]
    assert all(node.parent is None for node in born[len(nodes) :])
    for then, finally_ in zip(nodes, born, strict=False):
        still_waited = finally_.gone is not None and finally_.gone >= steps
        assert then.fate is (Fate.WAITING if still_waited else finally_.fate)
    assert sum(map(early.size, early.roots)) == early.generated


def only_first_children(search):
    tree = Tree(search)
    children = tree.roots
    while children and tree.visit(children[0]):
        children = tree.expand(children[0])
    yield from ()


def test_a_new_loop_proves_nothing_by_ending():
    solved = results("kind: graph\nedges: [S -> A, S -> G]\nstart: S\ngoal: G")
    for tries_everything in (False, True):  # even a false claim fails, while a node still waits
        loop = replace(BREADTH_FIRST, run=only_first_children, tries_everything=tries_everything)
        strategy = replace(METHODS["bfs"], loop=loop).strategy()
        assert solve(solved.program, strategy, solved.puzzle.limits).outcome is Outcome.GAVE_UP
