"""Tours of mazes, held against a plain recursion and against published counts."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.rules.spec import INFINITY
from helpers import fenced, having, load_program, parse, refusal, results, solve, source_of, words

SVG = "{http://www.w3.org/2000/svg}"
IS_A_STEP = {
    "orthogonal": lambda down, across: down + across == 1,
    "king": lambda down, across: max(down, across) == 1,
    "knight": lambda down, across: down * across == 2,
}
CROSS = 'kind: maze\nsteps: knight\ntour: closed\nboard: "#S.# / .... / .... / #..#"\n'


def chessboard(rows, columns, tour, start="1, 1", steps="knight"):
    return f"kind: maze\nsteps: {steps}\ntour: {tour}\nstart: {start}\nboard: {' / '.join(['.' * columns] * rows)}\n"


@st.composite
def small_tours(draw):
    """A block, and all its tours with their costs."""
    steps, tour = draw(st.sampled_from(list(IS_A_STEP))), draw(st.sampled_from(["open", "closed"]))
    height, width = draw(st.sampled_from([(1, 1), (1, 2), (2, 2), (2, 3), (3, 4) if steps != "king" else (2, 4)]))
    signs = {(r, c): draw(st.sampled_from(".......#03")) for r in range(height) for c in range(width)}
    signs[start := draw(st.sampled_from(list(signs)))] = "S"
    price = {cell: int(sign) if sign.isdigit() else 1 for cell, sign in signs.items() if sign != "#"}
    diagonal, cuts = (draw(st.sampled_from(["0.5", "1", "3"])), draw(st.booleans())) if steps == "king" else ("1", True)

    def cost(a, b):
        down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
        if IS_A_STEP[steps](down, across) and (cuts or {(a[0], b[1]), (b[0], a[1])} <= price.keys()):
            return price[b] * (Fraction(diagonal) if down * across == 1 else 1)
        return None

    def tours_from(way, spent):
        if len(way) == len(price) + (tour == "closed"):
            yield tuple(way), spent
            return
        for cell in [each for each in price if each not in way] or [start]:
            if (more := cost(way[-1], cell)) is not None:
                yield from tours_from([*way, cell], spent + more)

    board = " / ".join("".join(signs[r, c] for c in range(width)) for r in range(height))
    block = f'kind: maze\nsteps: {steps}\ntour: {tour}\nboard: "{board}"\n'
    block += f"diagonal: {diagonal}\ncut_corners: {cuts}\n" if steps == "king" else ""
    return block, dict(tours_from([start], 0))


@given(small_tours(), st.sampled_from(["{}", "{states: 1}", "{states: 1, visits: 12}"]))
def test_what_is_claimed_is_what_a_plain_recursion_finds(case, limits):
    block, tours = case
    solved = results(f"{block}limits: {limits}")
    best, least = solved.best_summary(), min(tours.values(), default=None)
    truth = {"solvable": bool(tours), "cost": least, "solutions": list(tours.values()).count(least)}
    may_be_unknown = "visits" in limits
    assert all(best[key] == value or (may_be_unknown and best[key] is None) for key, value in truth.items())
    assert not (tours and solved.puzzle.model.impossible)
    for route in filter(None, [solved.best.route, *(solved.run(name).route for name in solved.puzzle.strategies)]):
        assert tours[tuple(state[:2] for state in route.states)] == solved.amount(route.cost)


@given(small_tours())
def test_only_a_dead_end_is_called_hopeless_and_remaining_is_consistent(case):
    solved = results(case[0])
    space, estimate = solved.space, solved.program.estimate("warnsdorff")
    states = space.states(range(space.size))
    assert all(left < 0 for state, left in zip(states, space.moves_left, strict=True) if estimate(state) == INFINITY)
    assert solved.audit("remaining").consistent
    assert len(set(map(solved.program.text, states))) == len(states)


@pytest.mark.parametrize(
    ("block", "count"),
    [
        (chessboard(5, 5, "open"), 304),
        (chessboard(5, 5, "open", "3, 3"), 64),
        (chessboard(5, 6, "closed"), 2 * 8),
        (chessboard(4, 5, "closed"), 0),
        (chessboard(4, 4, "open"), 0),
    ],
)
def test_counts_of_knights_tours(block, count):
    assert results(block + "limits: {states: 1}").best.solutions == count


@pytest.mark.parametrize("tour", ["open", "closed"])
@pytest.mark.parametrize("steps", IS_A_STEP)
def test_the_heuristic_run_hardly_backs_up_and_its_tour_is_proved_best(steps, tour):
    solved = results(chessboard(8, 8, tour, "3, 4", steps) + "strategies: [heuristic]\nlimits: {states: 1, visits: 99}")
    summary = solved.summary()
    assert summary["runs"]["heuristic"]["optimal"]
    assert (summary["best"]["moves"], summary["best"]["solutions"]) == (63 + (tour == "closed"), None)
    assert "proof" not in vars(solved)


def test_where_tours_differ_in_cost_one_that_is_found_is_not_called_best():
    block = chessboard(5, 5, "closed", steps="king") + "diagonal: 1.5\nstrategies: []\nlimits: {states: 1, visits: 99}"
    best = solve(block)["best"]
    assert (best["solvable"], best["cost"], best["solutions"]) == (True, None, None)


def test_an_author_may_overrule_the_kinds_defaults():
    puzzle = results(CROSS + "strategies: {heuristic: {children: listed}}\nlimits: {visits: 7}").puzzle
    assert (puzzle.strategies["heuristic"].children, puzzle.limits.visits) == ("listed", 7)


def test_an_authors_rule_is_counted_and_an_authors_estimate_is_not_trusted():
    block = CROSS + "forbid: {not first: steps == 1 and row == 1}\n"
    assert solve(block + "limits: {states: 1}")["best"]["solutions"] == solve(block)["best"]["solutions"] == 3
    assert solve(CROSS + "heuristics: {warnsdorff: inf}\nlimits: {states: 1}")["best"]["moves"] == 12


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        (chessboard(5, 5, "closed"), "as many cells of the start's colour as of the other. This board has 13 and 12."),
        (chessboard(5, 5, "open", "1, 2"), "or one more. This board has 12 and 13."),
        (chessboard(3, 3, "open"), "No steps lead from the start to the cell 2,2."),
        (chessboard(1, 4, "closed", steps="king"), "The cell 1,1 has only one neighbour"),
        (chessboard(1, 4, "open", "1, 2", "king"), "The cells 1,1 and 1,4 each have only one neighbour"),
    ],
)
def test_why_there_is_no_tour(site, block, reason):
    assert reason in words(site.page(fenced(block + "strategies: []\nlimits: {states: 1}")))


@pytest.mark.parametrize(
    ("fields", "line", "message"),
    [
        ("tour: open\nboard: S.G", 3, "a tour has no goal cell"),
        ("tour: open\nboard: S..\ngoal: 1, 3", 4, "a tour has no goal cell"),
        ("tour: true\nboard: S..", 2, "kind of tour"),
        (f"tour: open\nboard: S{'.' * 400}", 3, "limit of 400 cells"),
    ],
)
def test_refusals(fields, line, message):
    problem = refusal(f"kind: maze\n{fields}")
    assert problem.line == line
    assert message in problem.message


def test_a_route_is_one_board_with_its_numbers_and_its_line(site):
    page = site.page(fenced(CROSS + "explain: false") + '{{ replay("2,4 3,2 1,3") }} {{ solution(best) }}')
    shapes = {each.get("id"): each for each in parse(site.read("page.html")).iter() if isinstance(each.tag, str)}
    drawn = [shapes[next(stage.iter(f"{SVG}use")).get("href")[1:]] for stage in having(page, "stage")[-2:]]
    numbers = [sorted(int(text.text) for text in each.iter(f"{SVG}text")) for each in drawn]
    assert numbers == [[1, 2, 3], list(range(1, 13))]
    assert [len(having(each, "tour-line")) for each in drawn] == [3, 12]


@pytest.mark.parametrize(("cells", "message"), [("2,4 1,2", "move 2 cannot go from 2,4 to 1,2"), ("b3", "not a cell")])
def test_a_wrong_cell_in_a_replay(site, cells, message):
    (problem,) = site.problems(fenced(CROSS + "strategies: []") + f'{{{{ replay("{cells}") }}}}')
    assert message in problem.message


def test_the_program_finds_the_same_tour(capsys):
    solved = results(chessboard(6, 6, "closed"))
    load_program(source_of(solved, "heuristic"))["main"]()
    run = solved.run_summary("heuristic", with_paths=True, with_order=False)
    assert capsys.readouterr().out.splitlines() == [*run["path"], f"moves=36 visited={run['visited']}"]


@pytest.mark.parametrize(
    ("ban", "is_marked"), [("row == 1 and column == 1", True), ("row == 1 and column == 1 and steps < 4", False)]
)
def test_only_a_cell_that_is_always_forbidden_is_marked(ban, is_marked):
    solved = results(chessboard(3, 3, "open", steps="orthogonal") + f"forbid:\n  lava: {ban}")
    board, small = (scene(solved.program) for scene in (solved.puzzle.model.board, solved.puzzle.model.scene))
    assert solved.best.solvable is not is_marked
    assert ('class="barred" d="M28 28h28' in board.background) == is_marked
    assert ('class="cross"' in board.background) == is_marked
    assert ('class="barred"' in small.background) == is_marked
