from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from generator.diagnostics import ContentError
from generator.figures.shared.as_typed import follow
from generator.puzzles.starts import Starts
from helpers import fenced, having, refusal, results, solve, words

FROG_MOVES = """moves:
  frog slides: F _ -> _ F
  frog jumps: F T _ -> _ T F
  toad slides: _ T -> T _
  toad jumps: _ F T -> T F _
"""
FROGS = f"kind: grid\nboard: F F _ T T\n{FROG_MOVES}goal: T T _ F F\nstrategies: []\n"
JUMPS = "moves:\n  jump: o o _ -> _ _ o\ndirections: all\n"
ENGLISH = "'##ooo## / ##ooo## / ooooooo / ooo_ooo / ooooooo / ##ooo## / ##ooo##'"
FRENCH = "'##ooo## / #ooooo# / ooooooo / ooo_ooo / ooooooo / #ooooo# / ##ooo##'"
WAYS = {"right": [(0, 1)], "both": [(0, 1), (0, -1)], "all": [(0, 1), (0, -1), (1, 0), (-1, 0)]}
WAYS["all, diagonal"] = [*WAYS["all"], (1, 1), (1, -1), (-1, 1), (-1, -1)]


def first_moves(block):
    program = results(block).program
    return {name: program.text(step[1]) for name, step in program.named_steps(program.start)}


def central_game(board):
    goal = board.replace("_", "x").replace("o", "_").replace("x", "o")
    return f"kind: grid\nboard: {board}\n{JUMPS}goal: {goal}\n"


def children(board, patterns, ways):
    for row, column in board:
        for down, across in ways:
            for before, after in patterns:
                cells = [(row + n * down, column + n * across) for n in range(len(before))]
                if all(
                    cell in board and wanted in ("?", board[cell]) for cell, wanted in zip(cells, before, strict=True)
                ):
                    child = board | {cell: new for cell, new in zip(cells, after, strict=True) if new != "?"}
                    if child != board:
                        yield child


def brute_force(board, patterns, ways, is_goal):
    """How many boards there are at each depth, and the first depth that has a goal."""
    seen, level, depths, fewest = {tuple(board.values())}, [board], [], None
    while level:
        if fewest is None and any(map(is_goal, level)):
            fewest = len(depths)
        depths.append(len(level))
        found = {tuple(child.values()): child for each in level for child in children(each, patterns, ways)}
        level = [child for key, child in found.items() if key not in seen]
        seen.update(found)
    return depths, fewest


@st.composite
def random_patterns(draw):
    before = draw(st.lists(st.sampled_from("AAB__?"), min_size=1, max_size=3))
    changed = st.tuples(*(st.sampled_from("AB_?" if cell == "?" else "AB_") for cell in before))
    after = draw(changed if "?" in before else changed | st.permutations(before))
    assume(any(new not in (old, "?") for old, new in zip(before, after, strict=True)))
    return before, after


@given(st.data(), st.integers(1, 2), st.lists(random_patterns(), min_size=1, max_size=3), st.sampled_from(list(WAYS)))
def test_it_agrees_with_brute_force(data, height, patterns, directions):
    # The first row has every piece and room for every pattern, so that nothing is refused as a slip.
    rows = [
        data.draw(st.permutations("AB_")),
        *[data.draw(st.lists(st.sampled_from("AB_#"), min_size=3, max_size=3))][: height - 1],
    ]
    board = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    end = board
    for _move in range(data.draw(st.integers(0, 4))):
        end = data.draw(st.sampled_from([*children(end, patterns, WAYS[directions])] or [end]))
    wanted = {cell: data.draw(st.sampled_from([end[cell]] * 8 + list("AB_??"))) for cell in board}
    count = data.draw(st.none() | st.integers(0, 3))

    def written(cells):
        return " / ".join(" ".join(cells.get((r, c), "#") for c in range(3)) for r in range(height))

    def is_goal(each):
        if count is not None:
            return Counter(each.values())["A"] == count
        return all(wanted[cell] in ("?", each[cell]) for cell in each)

    moves = "".join(f"\n  m{n}: {' '.join(before)} -> {' '.join(after)}" for n, (before, after) in enumerate(patterns))
    goal = f"'{written(wanted)}'" if count is None else f"{{A: {count}}}"
    solved = results(f"kind: grid\nboard: '{written(board)}'\ndirections: {directions}\ngoal: {goal}\nmoves:{moves}")
    depths, fewest = brute_force(board, patterns, WAYS[directions], is_goal)
    model = solved.puzzle.model
    assert solved.space.depths == depths
    assert all(solved.audit(name).consistent for name in model.consistent_heuristics)
    assert solved.space.reversible or not model.reversible
    if fewest is not None:
        assert (len(solved.best.route.moves), model.impossible) == (fewest, "")
    elif model.doubts:
        with pytest.raises(ContentError):
            solved.best_summary()
    else:
        assert solved.best.solvable is False


@pytest.mark.parametrize(
    ("typed", "instead"),
    [
        ("->", "→"),
        ("->", "=>"),
        (" -> ", "–>"),
        ("_", "."),
        ("_", "＿"),
        ("F T _ -> _ T F", "FT_->_TF"),
        ("F T _ -> _ T F", "FT _ -> _ TF"),
        ("F F _ T T", "FF_TT"),
        ("F F _ T T", "[F, F, _, T, T]"),
        ("F F _ T T", "F, F, _, T, T"),
        ("F F _ T T", "|\n  F  F  _  T  T"),
        ("F F _ T T", "Ｆ　Ｆ　＿　Ｔ　Ｔ"),
        ("F F _ T T", "F F _ T T  # the frogs go right"),
        ("T T _ F F", "t t . f f"),
        ("T T _ F F", "reversed"),
        ("T T _ F F", "? ? _ F F"),
        ("  frog", "  - frog"),
    ],
)
def test_however_it_is_typed(typed, instead):
    block = FROGS.replace(typed, instead)
    block = block.replace("  toad", "  - toad") if instead == "  - frog" else block
    assert solve(block)["best"] == solve(FROGS)["best"]


@pytest.mark.parametrize("names", [("frog", "toad"), ("🐸", "🐢"), ("1", "2"), ("蛙", "亀"), ("'", "{"), ("x", "X")])
def test_a_piece_may_have_any_name(site, names):
    frog, toad = names
    moves = ["F _ -> _ F", "F T _ -> _ T F", "_ T -> T _", "_ F T -> T F _"]
    block = 'kind: grid\nboard: "F F _ T T"\ngoal: reversed\nmoves:' + "".join(f'\n  - "{move}"' for move in moves)
    page = site.page(fenced(block.replace("F", frog).replace("T", toad)))
    assert "8 moves" in words(having(page, "verdict")[0])
    assert having(page, "play")[0].get("data-state") == f"{frog} {frog} _ {toad} {toad}"


@pytest.mark.parametrize(
    ("fields", "moves"),
    [
        ("board: F _ T\n" + FROG_MOVES, {"frog slides 1 → 2": "_ F T", "toad slides 3 → 2": "F T _"}),
        (
            "board: o o _ / o _ _ / _ _ _\n" + JUMPS,
            {"jump a1 → c1": "_ _ o / o _ _ / _ _ _", "jump a1 → a3": "_ o _ / _ _ _ / o _ _"},
        ),
        ("board: H H H\nmoves: {flip: H H -> T T}\ndirections: all", {"flip 1–2": "T T H", "flip 2–3": "H T T"}),
        ("board: H T\nmoves: {flip: [H H <-> T T, H T <-> T H]}", {"flip 1–2": "T H"}),
        (
            "board: H T H\nmoves: {turn: H T -> H H}\ndirections: both",
            {"turn 2 (1–2)": "H H H", "turn 2 (3–2)": "H H H"},
        ),
        (
            "board: _ A _\nmoves: {east: A _ -> _ A, west: _ A -> A _}\ndirections: all",
            {"east 2 → 3": "_ _ A", "west 2 → 1": "A _ _"},
        ),
        ("board: A _ _ B _\nmoves:\n  go: ? _ -> _ ?", {"go 1 → 2": "_ A _ B _", "go 4 → 5": "A _ _ _ B"}),
        ("board: A B _ _\nmoves:\n  go: ? ? _ _ -> _ _ ? ?", {"go 1 → 3": "_ _ A B"}),
        ("board: A _ _\nmoves: {hop: 'A ? _ -> _ ? A'}", {"hop 1 → 3": "_ _ A"}),
        ("board: A _ / _ _\nmoves: {fall: A / _ -> _ / A}", {"fall a1 → a2": "_ _ / A _"}),
        ("board: K _\nmoves: {walk: K _ -> x K}", {"walk 1 → 2": "x K"}),
        ("board: 1 1 0\nmoves: {j: 110 -> 001}\ndirections: both", {"j 1–3": "0 0 1"}),
        (
            "board: → _ ←\nmoves: |\n  east: → _ -> _ →\n  west: _ ← -> ← _",
            {"east 1 → 2": "_ → ←", "west 3 → 2": "→ ← _"},
        ),
        ("board: K p\nmoves: {take: K p -> _ K}", {"take 1 → 2": "_ K"}),
        ("board: 'A # _ / _ _ _'\nmoves: A _ -> _ A\ndirections: all", {"move a1 → a2": "_ # _ / A _ _"}),
    ],
)
def test_each_move_comes_once_and_says_where_it_is_made(fields, moves):
    piece = fields.split()[1].strip("'")
    assert first_moves(f"kind: grid\n{fields}\ngoal: {{{piece}: 1}}") == moves


def test_centred_rows_are_a_cross():
    centred = "|\n    o\n  o o _\n    o"
    assert first_moves(f"kind: grid\nboard: {centred}\n{JUMPS}goal: {{o: 1}}") == {
        "jump a2 → c2": "# o # / _ _ o / # o #"
    }


def test_a_replay_needs_no_place_where_a_name_is_enough():
    program = results(FROGS).program
    route = follow(program, program.start, ["frog slides", "toad jumps 4 -> 2"])
    assert program.text(route.states[-1]) == "F T F _ T"
    pegs = results(f"kind: grid\nboard: o o _ o o\n{JUMPS}goal: {{o: 1}}").program
    with pytest.raises(ContentError):
        follow(pegs, pegs.start, ["jump"])


@pytest.mark.parametrize(
    ("typed", "instead", "place", "message"),
    [
        ("F F _ T T", "F F _ / T T", (2, 16), "this row has 2 cells"),
        ("F F _ T T", "|\n  F\n  F _\n  _ T T", (4, 3), "this row has 2 cells"),
        ("F F _ T T", "|\n    F\n  F _ T\n   T T", (5, 4), "does not line up"),
        ("goal:", "  directions: all\ngoal:", (8, 3), "`directions` is no move"),
        ("F F _ T T", "F F _ T T # T", (2, 18), "comment"),
        ("F F _ T T", "\n  # F F\n  _ T T", (3, 3), "comment"),
        ("F F _ T T", "FF _ TT", (4, 16), "there is no `F` on the board"),
        ("F F _ T T", "F F ? T T", (2, 12), "`?` is for a goal"),
        ("F F _ T T", "F F - T T", (4, 18), "no cell is ever empty"),
        ("F T _ -> _ T F", "F T _ -> T F", (5, 15), "3 cells before its arrow, and 2 after it"),
        ("F T _ -> _ T F", "F T _ > _ T F", (5, 15), "no arrow"),
        ("F T _ -> _ T F", "F T _ ->", (5, 15), "no cells after"),
        ("F T _ -> _ T F", "F T _ -> F T _", (5, 15), "changes nothing"),
        ("F T _ -> _ T F", "F t _ -> _ t F", (5, 17), "there is no `t`"),
        ("F T _ -> _ T F", "F T T T T _ -> _ T T T T F", (5, 15), "fits nowhere"),
        ("F T _ -> _ T F", "F / _ -> _ / F", (5, 15), "fits nowhere"),
        ("F T _ -> _ T F", "? ? _ -> _ ? ?", (5, 15), "not clear which piece"),
        ("F T _ -> _ T F", "F T _ -> _ F F", (5, 15), "there is no solution, and this move adds a `F`"),
        ("F _ -> _ F", "F _ -> _ f", (4, 16), "there is no solution, and this move takes away a `F`"),
        ("T T _ F F", "T T F F", (8, 7), "the goal has 4 cells, and the board has 5"),
        ("T T _ F F", "T T _ F G", (8, 15), "there is no `G`"),
        ("T T _ F F", "T T T F F", (8, 7), "the goal needs 3"),
        ("T T _ F F", "'T T # F F'", (8, 8), "the goal has no cell 3"),
        ("T T _ F F", "{G: 1}", (8, 8), "there is no `G`"),
        ("T T _ F F", "{F: 9}", (8, 7), "only 5 cells"),
        ("strategies: []", "colours: {G: red}", (9, 11), "there is no `G`"),
        ("strategies: []", "directions: al", (9, 13), "unknown direction"),
    ],
)
def test_a_slip_is_an_error_at_its_place(typed, instead, place, message):
    problem = refusal(FROGS.replace(typed, instead))
    assert message in problem.message
    assert (problem.line, problem.column) == place


def test_a_move_that_is_only_a_trap_is_no_error():
    assert solve(FROGS.replace("goal:", "  frog eats: F T -> _ F\ngoal:"))["best"]["moves"] == 8


def test_a_start_that_is_drawn_in_such_a_trap_is_a_dead_end():
    own = results(FROGS.replace("goal:", "  frog eats: F T -> _ F\ngoal:"))
    assert {each.best.solvable for each in Starts(own, "").shuffled(lambda each: True)} == {True, False}


def test_several_rows_without_directions_give_a_warning():
    block = "kind: grid\nboard: o o _ / o _ _\nmoves: o o _ -> _ _ o\ngoal: {o: 2}\n"
    assert [len(results(block + more).puzzle.model.warnings) for more in ("", "directions: right")] == [1, 0]


def test_the_english_board_is_solved_and_proved_without_a_survey():
    best = results(central_game(ENGLISH) + "strategies: [dfs]\nlimits: {states: 1000}").best
    assert (len(best.route.moves), best.proof) == (31, "prover")


def test_parity_rules_out_the_central_game_on_the_french_board():
    best = results(central_game(FRENCH) + "strategies: []\nlimits: {states: 1000}").best
    assert (best.solvable, best.proof) == (False, "kind")


def test_bidirectional_search_works_patterns_backwards():
    assert solve(FROGS.replace("[]", "[bidirectional]"))["runs"]["bidirectional"]["moves"] == 8


def test_the_page_states_the_moves_and_a_counted_goal(site):
    page = site.page(fenced(f"kind: grid\nboard: o o _ o\n{JUMPS}goal: {{o: 1}}\nsymbols: {{o: <b>}}\nexplain: false"))
    said = words(having(page, "play")[0])
    assert "jump (<b> <b> _ → _ _ <b>). Each can also be made the other way round." in said
    assert "Finish with exactly 1 piece." in said
