import random

import pytest
from playwright.sync_api import expect

from generator import kinds
from generator.rules.program import TooManyDigits
from helpers import JUGS, fenced, results

# The taps of the hinted move, as points on the screen.
HINTED_TAPS = """async (figure) => {
    figure.interpreter ??= new puzzlepress.RulesInterpreter(await puzzlepress.load(figure.dataset.script));
    figure.at ??= figure.interpreter.start;
    const move = figure.interpreter.bestMove(figure.at);
    figure.at = figure.interpreter.at(move.state);
    const matrix = figure.querySelector(".board").getScreenCTM();
    const middles = move.taps.map(([x, y, w, h]) => new DOMPoint(x + w / 2, y + h / 2).matrixTransform(matrix));
    return middles.map(({x, y}) => [x, y]);
}"""
WALK = """async ([figure, choices]) => {
    const interpreter = new puzzlepress.RulesInterpreter(await puzzlepress.load(figure.dataset.script));
    let at = interpreter.start;
    return choices.map((choice) => {
        const moves = at.moves.filter((move) => move.reason === undefined);
        const seen = [at.text, at.isGoal, moves.map((move) => [move.name, move.state.join(), String(move.cost)])];
        at = choice === null ? interpreter.start : interpreter.at(moves[choice].state);
        return seen;
    });
}"""


def playing(open_page, folder, name):
    page = open_page(folder / f"{name}.html")
    figure = page.locator("figure.play")
    figure.get_by_role("button", name="Play").click()
    expect(figure.locator(".tally")).to_contain_text("Moves: 0")
    return page, figure


@pytest.mark.parametrize("name", [*kinds.NAMES, "piece", "numbers"])
def test_the_browsers_moves_equal_the_engines_on_a_random_walk(open_page, samples, name):
    program, chance = results(samples.blocks[name]).program, random.Random(name)
    state, choices, expected = program.start, [], []
    while len(choices) < 80:
        try:
            steps = program.named_steps(state)
        except TooManyDigits:
            break
        offered = [[move, ",".join(str(+value) for value in child), str(cost)] for move, (_, child, cost) in steps]
        expected.append([program.text(state), bool(program.is_goal(state)), offered])
        choices.append(chance.randrange(len(steps)) if steps else None)
        state = steps[choices[-1]][1][1] if steps else program.start
    page = open_page(samples.output / f"{name}.html")
    assert len(choices) > 10
    assert page.evaluate(WALK, [page.query_selector("figure.play"), choices]) == expected


@pytest.mark.parametrize("name", [*sorted(set(kinds.NAMES) - {"graph", "rules"}), "piece", "eight"])
def test_tapping_the_pieces_plays_to_the_goal(open_page, samples, name):
    page, figure = playing(open_page, samples.output, name)
    for state in results(samples.blocks[name]).summary()["best"]["path"][1:]:
        figure.locator(".board").scroll_into_view_if_needed()
        for point in figure.evaluate(HINTED_TAPS):
            page.mouse.click(*point)
        expect(figure).to_have_attribute("data-state", state)
    expect(figure.locator(".sentence")).to_have_text("Solved, and nobody could do better.")


def test_dragging_undoing_and_the_marker(open_page, samples):
    page, figure = playing(open_page, samples.output, "hanoi")
    source, target = figure.evaluate(HINTED_TAPS)
    page.mouse.move(*source)
    page.mouse.down()
    page.mouse.move(*target)
    page.mouse.up()
    expect(page.locator(".state-graph .marked title")).to_have_text("C A A")
    figure.get_by_role("button", name="Undo").click()
    expect(figure).to_have_attribute("data-state", "A A A")


def test_a_grid_without_taps_is_played_by_the_cells_that_change(open_page, samples):
    _page, figure = playing(open_page, samples.output, "grid")
    figure.locator(".hot").first.click()
    expect(figure).to_have_attribute("data-state", "o x o")


def test_a_map_is_played_by_its_nodes(open_page, samples):
    _page, figure = playing(open_page, samples.output, "graph")
    for node in "BG":
        figure.locator(".spot", has_text=node).click()
    expect(figure.locator(".tally")).to_have_text("Moves: 2 · cost: 7 · best: 6")
    expect(figure.locator(".sentence")).to_have_text("Solved!")


def test_hints_and_the_keyboard_alone_reach_the_goal(open_page, samples):
    _page, figure = playing(open_page, samples.output, "rules")
    for _move in results(samples.blocks["rules"]).best.route.moves:
        figure.get_by_role("button", name="Hint").press("Enter")
        figure.locator("button.hinted").press("Enter")
    expect(figure.locator(".state-text")).to_have_text("11")


def test_a_forbidden_move_gives_its_reason(open_page, samples):
    _page, figure = playing(open_page, samples.output, "river")
    figure.get_by_role("button", name="farmer + beans").click()
    expect(figure.locator(".sentence")).to_have_text("Not allowed: the fox eats the goose.")


def test_a_large_puzzle_says_where_it_has_no_distance(open_page, samples):
    page, figure = playing(open_page, samples.output, "eight")
    page.keyboard.press("ArrowUp")
    figure.get_by_role("button", name="Hint").click()
    expect(figure.locator(".sentence")).to_contain_text("too large")


def test_students_play_without_hints_and_nothing_loads_until_they_do(open_page, site):
    site.html(fenced(JUGS), questions=True)
    page = open_page(site.output / "page.html")
    expect(page.locator("script[src$='p1-play.js']")).to_have_count(0)
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".tally")).to_have_text("Moves: 0")
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
