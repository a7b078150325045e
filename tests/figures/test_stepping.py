"""The script of the step-through, held against the listing as Python really runs it."""

import sys
from itertools import pairwise

from hypothesis import given, settings

from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Room, fold
from generator.figures.shared.stepping import script
from generator.search.listings.listing import as_text
from generator.search.view import Fate
from helpers import GRAPH, load_program, results, source_of
from random_graphs import puzzles


def moments_of(solved, name, nodes=1000):
    items = fold(solved.view(name), Room(nodes, route=nodes))
    return items, script(FigureContext(solved), name, items)


def stacks_at_visits(source):
    """The states of the open calls of `explore`, at each visit."""
    names, stacks = load_program(source), []
    visit = names["visit"]

    def watched_visit(node):
        visit(node)
        frame, stack = sys._getframe(1), []
        while frame.f_code.co_name == "explore":
            stack.append(frame.f_locals["node"].state)
            frame = frame.f_back
        stacks.append(stack)

    names.update(visit=watched_visit, print=lambda *_arguments, **_options: None)
    names["main"]()
    return stacks


@settings(max_examples=max(400, settings().max_examples))
@given(puzzles())
def test_the_stack_is_pythons_own_and_shrinks_only_where_the_search_is_said_to_back_up(puzzle):
    _graph, _sound, solved, name = puzzle
    view, strategy = solved.view(name), solved.puzzle.strategies[name]
    items, moments = moments_of(solved, name)
    takes = [moment for moment in moments[1:] if not moment.backs_up]
    assert [moment.step for moment in takes] == list(range(view.steps))
    assert all(moment.lines for moment in moments)

    visits = [moment for moment in takes if view.taken_at(moment.step).fate is Fate.VISITED]
    for moment, stack in zip(visits, stacks_at_visits(source_of(solved, name)), strict=True):
        lineage = view.lineage(view.node(items[moment.item].number))
        assert [solved.program.text(node.state) for node in lineage[::-1][: moment.calls]] == stack
    for before, moment in pairwise(moments):
        if moment.backs_up:
            assert strategy.loop.recursive
            assert moment.calls < before.calls or not moment.calls
        elif moment in visits and before in visits and strategy.loop.recursive:
            assert moment.calls == before.calls + 1


def told(settings):
    solved = results(f"{GRAPH}strategies:\n  run: {{{settings}}}")
    strategy = solved.puzzle.strategies["run"]
    lines = as_text(strategy.loop.listing(strategy)).split("\n")
    return [(lines[moment.lines[-1]].strip(), moment.sentence) for moment in moments_of(solved, "run")[1]]


def test_a_recursive_search_says_when_and_why_it_backs_up():
    line, sentence = told("method: exhaustive, depth_first: true, repeats: path")[4]
    assert line == "return  # back up"
    assert sentence == (
        "The solution is written down, and the call for G returns to look for others. "
        "1 more call has no child left, and returns too. The search backs up to S, which has another child to try."
    )
    line, sentence = told("method: ids")[2]
    assert line == "return None  # go no deeper"
    assert sentence == (
        "The call for S may go no deeper, so it returns. "
        "The stack is empty and the round is over. The next round goes further."
    )


def test_the_current_line_is_where_the_step_ends():
    assert [line.partition("  #")[0] for line, _sentence in told("method: bfs")] == [
        "frontier = deque([start])",
        "frontier.append(child)",
        "frontier.append(child)",
        "continue",
        "continue",
        "return node",
    ]
    assert told("method: bfs, goal_test: generation")[-1][0] == "return child"


def test_backing_up_out_of_folded_branches():
    solved = results("kind: hanoi\ndiscs: 3\nstrategies: {all: {method: exhaustive, depth_first: true, repeats: path}}")
    whole = {(moment.step, moment.calls) for moment in moments_of(solved, "all", 5000)[1] if moment.backs_up}
    folded = {(moment.step, moment.calls) for moment in moments_of(solved, "all", 30)[1] if moment.backs_up}
    assert folded
    assert folded < whole
