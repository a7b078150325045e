import re
from itertools import combinations

import pytest

from generator.kinds.shared.drawing import text_width
from helpers import JUGS, RIVER, fenced, having, words

ROADS = "kind: graph\nedges: {S -> A: 1, A -> G: 2.5, S -> G: 9, S -> D: 1}\nstart: S\ngoal: G\n"
LEDGE = """kind: rules
state: {k: 0}
moves: [{name: "<up>", do: k += 1, cost: 2}, {name: climb, if: k == 0, do: k += 1, cost: 3}]
forbid: {"too <high>": k > 2}
goal: k == 2
"""


def graph(site, block, arguments=""):
    page = site.page(fenced(block + "explain: false") + f"{{{{ state_graph({arguments}) }}}}")
    return having(page, "state-graph")[0]


def box(element):
    return [float(element.find("{*}rect").get(name)) for name in ("x", "y", "width", "height")]


def overlap(first, second):
    return all(first[n] < second[n] + second[n + 2] and second[n] < first[n] + first[n + 2] for n in (0, 1))


def points_on_edges(figure):
    """Of the edges that are one curve each."""
    for link in having(figure, "link"):
        for found in re.findall(r"M(-?\d+) (-?\d+)Q(-?\d+) (-?\d+) (-?\d+) (-?\d+)", link.get("d")):
            ax, ay, bx, by, cx, cy = map(int, found)
            for t in (step / 100 for step in range(101)):
                weights = (1 - t) ** 2, 2 * t * (1 - t), t**2
                yield [sum(w * v for w, v in zip(weights, axis, strict=True)) for axis in ((ax, bx, cx), (ay, by, cy))]


def labels(figure):
    return sorted(" | ".join(map(words, label.findall("{*}text"))) for label in having(figure, "link-label"))


@pytest.mark.parametrize("positions", ["", ", positions='water[0], water[1]'"])
def test_every_move_is_labelled_and_no_label_covers_another_or_a_state(site, positions):
    figure = graph(site, JUGS, "labels=true" + positions)
    states = [(a, b) for a in range(4) for b in range(6) if a in (0, 3) or b in (0, 5)]
    moves = sum((a < 3) + (b < 5) + (a > 0) + (b > 0) + (a > 0 and b < 5) + (b > 0 and a < 3) for a, b in states)
    assert len(having(figure, "move")) == moves
    boxes = [box(each) for each in [*having(figure, "link-label"), *having(figure, "spot")]]
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    assert len(having(figure, "link-label", "solution")) == 6


def test_labels_give_costs_and_an_authors_words_stay_text(site):
    assert labels(graph(site, ROADS, "labels=true")) == ["1", "1", "2.5", "9"]
    figure = graph(site, LEDGE, "labels=true, illegal=true")
    assert labels(figure) == ["<up>", "<up> | cost 2", "<up> | cost 2 | climb | cost 3"]
    assert [words(each) for each in having(figure, "reason")] == ["too <high>"]


def test_forbidden_states_are_crossed_out_with_their_reasons(site):
    figure = graph(site, RIVER, "illegal=true")
    forbidden = having(figure, "spot", "illegal")
    assert len(having(figure, "spot")) - len(forbidden) == 10
    assert all(having(spot, "cross") for spot in forbidden)
    reasons = sorted(" ".join(map(words, having(spot, "reason"))) for spot in forbidden)
    assert reasons == ["the goat eats the cabbage"] * 2 + ["the wolf eats the goat"] * 4
    assert not having(graph(site, RIVER), "illegal")


def test_a_cross_lies_behind_text_and_over_a_picture(site):
    def layers(block):
        spot = having(graph(site, block, "illegal=true"), "spot", "illegal")[0]
        return [each.get("class", "picture") for each in spot if each.tag.endswith(("}use", "}path"))]

    assert layers(LEDGE) == ["cross behind", "picture"]
    assert layers(RIVER) == ["picture", "cross"]


def test_on_a_crowded_graph_each_move_has_a_colour_for_its_labels_and_edges(site):
    figure = graph(site, JUGS, "labels=true, positions='water[1], water[0]'")
    for ink in range(6):
        (edges,), named = having(figure, "link", f"ink-{ink}"), having(figure, "link-label", f"ink-{ink}")
        assert len(set(map(words, named))) == 1
        assert edges.get("d").count("Q") == len(named)
    assert not having(figure, "solution", "inked")
    assert not having(graph(site, JUGS, "labels=true"), "inked")


def test_dead_ends_are_marked(site):
    figure = graph(site, ROADS)
    assert [words(spot[0]) for spot in having(figure, "spot", "dead")] == ["D"]
    assert "dead end" in words(having(figure, "legend")[0])


@pytest.mark.parametrize("positions", ["'water[0], water[1]'", "['water[0] * 0.5', 'water[1] - 9']", "'water'"])
def test_each_state_stands_at_its_place_and_no_edge_runs_under_one(site, positions):
    figure = graph(site, JUGS, f"positions={positions}")
    boxes = {words(spot[0]): box(spot) for spot in having(figure, "spot")}
    centres = {name: (x + width / 2, y + height / 2) for name, (x, y, width, height) in boxes.items()}
    (left, bottom), (right, top) = centres["0 0"], centres["3 5"]
    assert left < right
    assert top < bottom
    for name, centre in centres.items():
        a, b = map(int, name.split())
        assert centre == pytest.approx((left + (right - left) * a / 3, bottom + (top - bottom) * b / 5), abs=1.5)
    assert not [point for point in points_on_edges(figure) for each in boxes.values() if overlap([*point, 0, 0], each)]


@pytest.mark.parametrize("block", [JUGS, ROADS, RIVER, "kind: hanoi\ndiscs: 4\n", "kind: pancakes\nstart: 35241\n"])
def test_the_words_start_and_goal_hide_no_edge(site, block):
    figure = graph(site, block)
    frames, points = [box(spot) for spot in having(figure, "spot")], list(points_on_edges(figure))
    assert points
    assert {"start", "goal"} <= set(words(having(figure, "legend")[0]).split())
    for role in having(figure, "role"):
        width = text_width(role.text)
        x, y = float(role.get("x")), float(role.get("y"))
        if not any(overlap([x, y, 0, 0], frame) for frame in frames):
            assert not [point for point in points if overlap([*point, 0, 0], [x - width / 2, y - 9, width, 11])]
    assert "pancakes" in block or {role.text for role in having(figure, "role")} == {"start", "goal"}


@pytest.mark.parametrize(
    ("block", "arguments", "said"),
    [
        (JUGS, "positions='water[0], 1'", "puts “0 0” and “0 5” at the same place, 0, 1"),
        (JUGS, "positions='water[0], watr[1]'", "in `positions`: unknown name `watr`"),
        (JUGS, "positions='water[0]'", "two numbers are needed"),
        (JUGS, "positions=''", "two numbers are needed"),
        (JUGS, "positions='water[0],, 1'", "in `positions`: cannot read this"),
        (JUGS, "positions='water, 1'", "this is a list"),
        (JUGS, "positions='water[0], water[2]'", "in `positions`"),
        (JUGS, "positions='water[0], 10 // water[1]'", "in the state “0 0”"),
        (JUGS, "positions='water[0], inf'", "too far out"),
        (ROADS, "positions='at, 1'", "this is a word"),
        (JUGS, "positions='water[0] * 1000 + water[1], 0'", "limit of 20,000 pixels"),
        (JUGS, "labels='yes'", "must be true or false"),
        ("kind: hanoi\ndiscs: 5\n", "labels=true", "243 states, and with `labels` the limit is 100"),
        ("kind: hanoi\ndiscs: 7\n", "positions='peg[0], peg[1]'", "with `positions` the limit is 750"),
    ],
)
def test_a_call_that_cannot_be_drawn_says_why_at_its_line(site, block, arguments, said):
    text = fenced(block + "explain: false") + f"{{{{ state_graph({arguments}) }}}}"
    (problem,) = site.problems(text)
    assert said in problem.message
    assert problem.line == text.count("\n") + 1
