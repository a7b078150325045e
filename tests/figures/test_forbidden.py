from generator.figures.shared.context import FigureContext
from generator.figures.shared.forbidden import forbidden_moves, forbidden_picture
from helpers import JUGS, RIVER, results

LEDGE = """kind: rules
let: {names: [low, middle, top]}
state: {k: 0}
moves: [{name: down, do: k -= 1}, {name: up, do: k += 1}, {name: leap, if: k == 1, do: k += 5}]
forbid: {off the ledge: k < 0 or k > 2}
goal: k == 2
show: "{names[k]}"
"""


def test_each_refused_move_comes_with_its_first_reason():
    context = FigureContext(results(RIVER))
    refused = forbidden_moves(context, context.program.start)
    assert [each.reason for each in refused] == [
        "the wolf eats the goat",
        "the goat eats the cabbage",
        "the wolf eats the goat",
    ]
    assert ["wolf" in each.label for each in refused] == [False, True, False]
    assert [context.program.forbidden(each.state) for each in refused] == [each.reason for each in refused]


def test_a_move_whose_condition_fails_is_not_a_forbidden_one():
    context = FigureContext(results(LEDGE))
    assert [[(each.label, each.state) for each in forbidden_moves(context, (k,))] for k in range(3)] == [
        [("down", (-1,))],
        [("leap", (6,))],
        [("up", (3,))],
    ]
    context = FigureContext(results(JUGS))
    assert forbidden_moves(context, context.program.start) == []


def test_a_forbidden_state_that_show_cannot_write_is_listed():
    context = FigureContext(results(LEDGE))
    assert [forbidden_picture(context, (k,)).alt for k in (1, 6)] == ["middle", "6"]
