"""The race as it is built, which is all that a reader without scripts sees."""

import re
from collections import Counter
from itertools import combinations
from math import dist

import pytest

from generator.figures.shared.context import FigureContext
from generator.figures.shared.gathering import by_distance
from generator.figures.shared.labels import first_letters
from generator.figures.shared.maps import run_map
from generator.figures.shared.road_map import road_map
from helpers import GRAPH, JUGS, fenced, having, parse, results, words

MAZE = "kind: maze\nboard: S..#../.#.#../.#..../...#.G\nstrategies: [bfs, astar]\n"
SIX = "kind: tiles\nstart: 45_/123\nstrategies: [bfs, dfs, astar]\n"
DOUBLING = "kind: rules\nstate: {n: 1}\nmoves: [{name: a, do: n = n * 2}, {name: b, do: n = n + 3}]\ngoal: n == 101\n"
UNSURVEYED = "limits: {states: 20, visits: 200}\n"


def race_of(site, block, call="race()", **options):
    (figure,) = having(site.page(fenced(f"{block}explain: false") + f"{{{{ {call} }}}}", **options), "race")
    return figure


def lanes(figure):
    return {lane.get("data-run"): lane for lane in having(figure, "lane")}


def named(lane, look):
    return {words(spot[0]) for spot in having(lane, "spot", look)}


def test_it_follows_the_table_in_the_standard_explanation(site):
    looks = [figure.get("class").split() for figure in site.page(fenced(JUGS)).iter("figure")]
    table = next(n for n, each in enumerate(looks) if "table" in each)
    assert [n for n, each in enumerate(looks) if "race" in each] == [table + 1]


@pytest.mark.parametrize(
    ("block", "look"),
    [
        (MAZE, "cells"),
        (MAZE + UNSURVEYED.replace("20,", "2,"), "cells"),
        (GRAPH, "roads"),
        (JUGS, "network"),
        ("kind: hanoi\ndiscs: 4\nstrategies: [bfs]\n", "network"),
        (SIX, "gathered"),
        (SIX + UNSURVEYED, "gathered"),
        (DOUBLING + UNSURVEYED, "strip"),
        ("kind: tiles\nstart: 123/54_\nstrategies: [bidirectional]\n", "gathered"),
        ("kind: swap\nstart: 1 2\n", "network"),
    ],
)
def test_each_puzzle_gets_its_map_and_each_run_its_true_counts(site, block, look):
    figure, solved = race_of(site, block), results(block)
    assert list(lanes(figure)) == list(solved.puzzle.strategies)
    for name, lane in lanes(figure).items():
        view = solved.view(name)
        assert having(lane, "track", look)
        assert words(having(lane, "visited-count")[0]) == f"{solved.run(name).visited:,}"
        if view.steps:
            assert int(words(having(lane, "waiting-count")[0])) == len(view.schedule.waiting)


def test_chosen_runs_finish_in_the_order_given(site):
    figure = race_of(site, GRAPH + "strategies: [bfs, ucs, greedy]\n", "race(greedy, ucs)")
    assert list(lanes(figure)) == ["greedy", "ucs"]
    greedy, ucs = lanes(figure).values()
    assert (named(greedy, "seen"), named(greedy, "queued")) == ({"S", "B", "G"}, {"A", "C"})
    assert words(having(greedy, "result")[0]) == "2 moves at a cost of 6"
    assert words(having(ucs, "result")[0]) == "3 moves at a cost of 3 optimal"
    assert [having(lane, "route")[0].get("d").count("M") for lane in (greedy, ucs)] == [2, 3]


def test_without_a_survey_it_claims_no_distance_and_no_optimum(site):
    figure = race_of(site, SIX.replace("dfs, astar", "greedy") + "limits: {states: 20, visits: 100}\n")
    stopped, greedy = (words(each) for each in having(figure, "result"))
    assert stopped == "stopped at a limit"
    assert re.fullmatch(r"\d+ moves", greedy)
    assert "true distances are not known" in words(figure)
    assert "Estimate: manhattan" in words(figure)
    assert "to the goal" not in words(figure)


def test_an_estimate_that_fails_where_no_run_used_it_does_not_stop_the_build(site):
    block = f"{DOUBLING}{UNSURVEYED}heuristics: {{odd: 100 // abs(n - 64)}}\nstrategies: [bfs]\n"
    assert having(race_of(site, block), "strip")


def test_the_gathered_space_holds_every_state_once_and_a_best_route_runs_straight():
    solved = results(SIX)
    gathered = by_distance(FigureContext(solved), solved.space, ["bfs"])
    assert sum(gathered.counts.values()) == 360
    route, moves = solved.view("bfs").solution[0], len(solved.best.route.moves)
    places = [divmod(gathered.spots["bfs"][node], gathered.up.size) for node in route]
    assert places == [(n, moves - n) for n in range(moves + 1)]


def test_a_space_without_a_goal_is_spread_out_by_the_estimate(site):
    block = "kind: tiles\nstart: 123/54_\nstrategies: [bfs]\n"
    solved = results(block)
    gathered, estimate = by_distance(FigureContext(solved), solved.space, ["bfs"]), solved.program.estimate("manhattan")
    nodes = map(solved.view("bfs").taken_at, range(360))
    places = {node.number: node.depth * gathered.up.size + gathered.up.bin(estimate(node.state)) for node in nodes}
    assert places == {number: gathered.spots["bfs"][number] for number in places}
    assert gathered.counts == Counter(places.values())
    figure = race_of(site, block)
    assert "Estimate: manhattan" in words(figure)
    assert "No goal can be reached from any of them." in words(figure)
    assert not having(figure, "goal-line")


def test_a_space_without_a_goal_or_an_estimate_is_one_row(site):
    assert having(race_of(site, DOUBLING.replace("do:", "if: n < 200, do:").replace("101", "-1")), "strip")


def test_dead_ends_have_a_row_of_their_own(site):
    block = DOUBLING.replace("do:", "if: n < 200, do:")
    figure = race_of(site, block)
    assert words(having(figure, "up-tick")[-1]) == "∞"
    assert "From those at ∞, no goal can be reached." in words(figure)


@pytest.mark.parametrize(("name", "short"), [("Arad", "A"), ("Bath", "Bat"), ("Bar", "Bar"), ("Barrow", "Barr")])
def test_a_shortened_name_is_no_other_towns(name, short):
    assert first_letters(name, ["Arad", "Bath", "Bar", "Barrow"]) == short


def test_students_get_neither_the_race_nor_its_data(site):
    assert not having(site.page(fenced(MAZE) + "{{ race() }}", questions=True), "race")
    assert not list(site.output.glob("page.files/*race*"))


def test_names_stay_text(site):
    block = """kind: graph\nedges: ['"<b>&" -> G: 1']\nstart: <b>&\ngoal: G\nstrategies: {'<i>"': {method: bfs}}\n"""
    (name, lane), *_ = lanes(race_of(site, block)).items()
    assert (name, named(lane, "start")) == ('<i>"', {"<b>&"})


@pytest.mark.parametrize(
    ("runs", "call", "message"),
    [
        ("[bfs]", "race(bfs, bfs)", "`bfs` is given twice"),
        ("[bfs]", "race(bfs, 3)", "this call needs one of the puzzle's runs"),
        ("[bfs]", "race(best)", "this call needs one of the puzzle's runs"),
        ("[bfs]", "race(depth=3)", "`race` takes no `depth`"),
        ("[]", "race()", "`race` needs a run, and this puzzle has none"),
    ],
)
def test_a_wrong_call_is_an_error(site, runs, call, message):
    (problem,) = site.problems(fenced(f"{JUGS}strategies: {runs}") + f"{{{{ {call} }}}}")
    assert problem.message == message


def test_a_board_shows_every_visited_cell_and_no_other():
    solved = results(MAZE)
    board = run_map(FigureContext(solved), "astar")
    flooded = set()
    for column, row, strokes in re.findall(r"M(\d+) (\d+)\.5([^M]*)", having(parse(board.svg), "flooded")[0].get("d")):
        pen = int(row) * 6 + int(column)
        for action, length in re.findall(r"([hm])(\d+)", strokes):
            flooded.update(range(pen, pen + int(length)) if action == "h" else ())
            pen += int(length)
    walls = {n for n, cell in enumerate("S..#...#.#...#.......#.G") if cell == "#"}
    assert flooded - walls == set(map(board.spot_of, solved.view("astar").order()))


@pytest.mark.parametrize(
    "positions",
    [
        "{A: [0, 0], B: [2, 0], C: [3, 0]}",
        "{A: [0, 0], B: [0, 1], C: [0, 9]}",
        "{A: [0, 0], B: [2, 2.1], C: [3, 3]}",
    ],
)
@pytest.mark.parametrize("long", ["A -- C: 4", "C -> A: 7", "C -> A: 7, A -> C: 9"])
def test_no_road_runs_under_a_town_or_off_the_map(positions, long):
    block = f"kind: graph\nedges: {{A -- B: 2, B -- C: 1, {long}}}\nstart: A\ngoal: C\npositions: {positions}"
    drawing = road_map(FigureContext(results(block)))
    page = parse(drawing.svg)
    towns = [[float(frame.get(key)) for key in ("x", "y", "width", "height")] for frame in having(page, "frame")]
    middles = []
    for road in having(page, "link"):
        numbers = [int(each) for each in re.findall(r"-?\d+", road.get("d"))[:6]]
        points = [
            [(1 - t) ** 2 * numbers[n] + 2 * t * (1 - t) * numbers[n + 2] + t * t * numbers[n + 4] for n in (0, 1)]
            for t in (step / 100 for step in range(101))
        ]
        middles.append(points[50])
        for x, y in points:
            assert 0 < x < drawing.width and 0 < y < drawing.height
            assert not any(left < x < left + width and top < y < top + height for left, top, width, height in towns)
    assert all(dist(a, b) > 14 for a, b in combinations(middles, 2))


LINKED = fenced(f"{JUGS}strategies: [bfs]")


def test_a_link_may_name_a_visit_of_a_race_or_a_step_of_a_tree(site):
    assert not site.problems(LINKED + "[a](#p1-race-visit-2), [b](#p1-bfs-step-12), [c](#p1-race), [d](#top)")


@pytest.mark.parametrize(
    ("anchor", "offered"),
    [
        ("p1-race-step-2", "p1-race-visit-0"),
        ("p1-dfs-step-2", "p1-bfs-step-0"),
        ("p1-rase-visit-2", "p1-race-visit-0"),
        ("p1-race.js", "p1-race"),
    ],
)
def test_a_link_to_a_position_that_no_figure_has_is_a_warning(site, anchor, offered):
    (problem,) = site.problems(LINKED + f"[a](#{anchor})")
    assert problem.message == f"`page.md` has no anchor `#{anchor}`"
    assert problem.help == f"did you mean `{offered}`?"
