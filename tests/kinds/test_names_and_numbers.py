"""Every kind reads names and numbers one way: a slip gives the meant result, or an error at the value."""

import pytest

from generator.diagnostics import ContentError
from generator.figures.shared.as_typed import follow
from generator.language import speaking
from helpers import refusal, results, solve

SPELLINGS = [
    ("Córdoba", "Cordoba"),
    ("Arad", "arad"),
    ("L’Aquila", "L'Aquila"),
    ("Łódź", "Lodz"),
    ("St. Louis", "St Louis"),
    ("New York", "New-York"),
    ("Arad\u200b", "Arad"),
    ("りんご", "リンゴ"),
]
# Blocks in which two names stand side by side, the second on line 4.
TWO_NAMES = {
    "graph": "kind: graph\nedges:\n- S -> {}\n- {} -> G\nstart: S\ngoal: G",
    "river": "kind: river\ntravellers:\n- {}\n- {}\nseats: 2",
    "swap": "kind: swap\nstart:\n- {}\n- {}",
    "pancakes": "kind: pancakes\nstart:\n- {}\n- {}",
    "tiles": "kind: tiles\nstart:\n- [{}, 1]\n- [{}, _]",
    "swap's moves": "kind: swap\nnames:\n- {}\n- {}\nstart: 321",
    "rules": "kind: rules\nstate:\n  here: {}\n  there: {}\nmoves: []\ngoal: here == there",
}


@pytest.mark.parametrize("block", TWO_NAMES.values(), ids=TWO_NAMES)
def test_two_spellings_of_one_name_are_an_error_at_the_second(block):
    for spellings in SPELLINGS:
        problem = refusal(block.format(*spellings))
        assert "two spellings of one name" in problem.message
        assert "(line 3)" in problem.message
        assert problem.line == 4


@pytest.mark.parametrize("block", TWO_NAMES.values(), ids=TWO_NAMES)
@pytest.mark.parametrize("names", [("A", "A'"), ("York", "New York"), ("はし", "はじ"), ("TT_FF", "T_TFF")])
def test_names_that_differ_stay_two(block, names):
    assert results(block.format(*names)).best.solvable is not None


def test_a_full_width_name_is_never_a_second_one():
    for kind in ("graph", "river", "rules"):
        assert "two spellings" in refusal(TWO_NAMES[kind].format("Ａrad", "Arad")).message
    assert solve("kind: swap\nstart: Ａ B A") == solve("kind: swap\nstart: A B A")


def test_an_exact_match_wins():
    couples = "kind: river\ntravellers: H, h, W, w\nseats: 2\nrowers: "
    assert solve(couples + "H, h, W, w")["best"]["moves"] == 5
    assert solve(couples + "h")["best"]["actions"][:2] == ["H + h →", "← h"]
    timed = "kind: river\ntravellers: a, A\nseats: 1\nrowers: a\ntimes: {A: 7, a: 2}"
    assert results(timed).program.successors(results(timed).program.start)[0][2] == 2
    graph = "kind: graph\nedges: {S -> A: 5, S -> a: 1}\nstart: S\ngoal: "
    assert [solve(graph + goal)["best"]["cost"] for goal in "aA"] == [1, 5]
    assert solve("kind: swap\nstart: a A\ngoal: A a")["best"]["moves"] == 1


def test_a_replayed_move_is_never_taken_for_one_that_looks_like_it():
    program = results("kind: graph\nedges: [S -> a, a -> A, A -> Cádiz]\nstart: S\ngoal: Cádiz").program
    route = follow(program, program.start, ["-> a", "A", "cadiz"])
    assert list(map(program.text, route.states)) == ["S", "a", "A", "Cádiz"]
    with pytest.raises(ContentError, match="cannot be made"):
        follow(program, program.start, ["A"])


def test_a_name_that_could_mean_only_one_thing_is_understood():
    assert solve("kind: graph\nedges: [Cádiz -> León]\nstart: cadiz\ngoal: LEON")["best"]["path"] == ["Cádiz", "León"]
    assert solve("kind: river\ntravellers: A, B\nseats: 2\ntimes: {a: 1, b: 4}")["best"]["cost"] == 4


def test_a_name_that_could_mean_two_things_is_refused():
    assert "unknown traveller" in refusal("kind: river\ntravellers: ab, a-b\nseats: 2\nrowers: AB-").message


COST = "kind: graph\nedges:\n  S -> G: {}\nstart: S\ngoal: G"


@pytest.mark.parametrize(
    ("language", "written", "cost"),
    [
        *(("en", "1,250", "1250"), ("en", "1.200", "1.2"), ("en", "1 250", "1250"), ("ja", "１，２５０", "1250")),
        *(("es", "2,5", "2.5"), ("es", "2.5", "2.5"), ("es", "0,125", "0.125"), ("es", "1.250,5", "1250.5")),
        *(("es", "1.2500", "1.25"), ("es", "1.000.000", "1000000")),
    ],
)
def test_a_number_with_one_reading_in_the_pages_language(language, written, cost):
    with speaking(language):
        assert str(solve(COST.format(written))["best"]["cost"]) == cost


@pytest.mark.parametrize(
    ("block", "advice"),
    [
        (COST.format("1.200"), "write `1200` if the mark separates thousands, or `1.2`"),
        (COST.format("1,250"), "write `1250` if the mark separates thousands, or `1.25`"),
        (COST.format("1.125"), "or `1.1250`"),
        ("kind: jugs\ncapacities: [1500, 2500]\ngoal: 1.000", "write `1000`"),
        ("kind: river\ntravellers: [a]\ntimes: {a: 1,250}\nseats: 1", "write `1250`"),
        ("kind: rules\nmoves: []\nstate: {x: 1.000}\ngoal: x == 1", "write `1000`"),
        ("kind: rules\nstate: {x: 1}\nmoves: [{name: m, do: x = 0, cost: x * 1.200}]\ngoal: x == 0", "write `1200`"),
    ],
)
def test_a_number_with_two_readings_in_spanish_says_how_to_write_it(block, advice):
    with speaking("es"):
        problem = refusal(block)
    assert "could be read in two ways" in problem.message
    assert advice in problem.help
    assert problem.line == 3


def test_a_thousand_is_one_amount():
    jugs = "kind: jugs\ncapacities: [1500, 2500]\ngoal: "
    assert solve(jugs + "1,000") == solve(jugs + "1000")
    assert solve(jugs + "1,000")["best"]["path"][-1] == "1500 1000"


@pytest.mark.parametrize(
    ("block", "words"),
    [
        ("kind: jugs\ncapacities: [1,500, 2,500]\ngoal: 1000", "write `1500` for one number, or `1, 500`"),
        ("kind: jugs\ncapacities: [1,500,2,500]\ngoal: 1000", "write `1500`"),
        ("kind: jugs\ncapacities: 1 500 2 500\ngoal: 1000", "write `1500`"),
        ("kind: jugs\ngoal: 300,400\ncapacities: [300, 500]", "one number or a list"),
        ("kind: swap\nstart: [1,000, 200, 30]", "write `1000`"),
        ("kind: rules\ngoal: x < 1,500\nstate: {x: 0}\nmoves: []", "write `1500`"),
        ("kind: hanoi\ndiscs: 1²", "not a whole number"),
    ],
)
def test_a_number_is_never_split_or_joined_silently(block, words):
    problem = refusal(block)
    assert problem.line == 2
    assert words in f"{problem.message} {problem.help}"


@pytest.mark.parametrize(
    "written",
    [
        *("３ sheep, ３ wolf", "3 x sheep, 3×wolf", "sheep ×3, wolf x3", "sheep3匹、wolf３匹"),
        *("sheep sheep sheep wolf wolf wolf", "[sheep: 3, wolf: 3]", "\n- sheep: 3\n- wolf: 3"),
    ],
)
def test_travellers_are_counted_however_the_count_is_written(written):
    river = "kind: river\nseats: 2\ntravellers: "
    assert solve(river + written) == solve(river + "{sheep: 3, wolf: 3}")


@pytest.mark.parametrize(
    "written",
    [
        *("3sheep, 3wolves", "3M, 3C", "three sheep, three wolves", "sheep 3, wolves 3", "sheep (3), wolves (3)"),
        *("3 sheep 3 wolves", "farmer, 3 sheep 3 wolves", "3 monjes y 3 ogros", "MMMCCC", "fox; goose", "狼と山羊"),
    ],
)
def test_a_count_or_a_separator_never_becomes_part_of_a_travellers_name(written):
    problem = refusal(f"kind: river\nseats: 2\ntravellers: {written}")
    assert problem.line == 3
    assert "would" in problem.message


@pytest.mark.parametrize(
    "written", ["wife 1, wife 2", "1st, 2nd", "2min, 5min", "Bond, Agent 007", '["Tom and Jerry", Spike]', "H1, h1"]
)
def test_a_name_may_hold_a_number(written):
    assert results(f"kind: river\nseats: 2\ntravellers: {written}").program.start == (1, 1, 0)


@pytest.mark.parametrize(
    ("language", "start", "goal"),
    [
        ("es", "[zorro, árbol, burro]", "árbol burro zorro"),
        ("en", "[zorro, árbol, Burro]", "árbol Burro zorro"),
        ("es", "[oso, ñu, nutria]", "nutria ñu oso"),
        ("ja", "[さる, イヌ, かに]", "イヌ かに さる"),
        ("ja", "三一二", "一 二 三"),
        ("en", "10 −3 2.5", "−3 2.5 10"),
        ("en", "1/2 1/4 1/3", "1/4 1/3 1/2"),
        ("en", "100 010 001", "001 010 100"),
        ("en", "🇯🇵🇪🇸", "🇪🇸 🇯🇵"),
        ("en", "❤️♠️👍🏽", "♠️ ❤️ 👍🏽"),
        *(("en", start, "1 2 3") for start in ("(3 1 2)", '"[3, 1, 2]"', "'{3, 1, 2}'", "“3 1 2”", "<3, 1, 2>")),
    ],
)
def test_pieces_are_sorted_as_a_reader_would(language, start, goal):
    with speaking(language):
        assert solve(f"kind: swap\nstart: {start}")["best"]["path"][-1] == goal


@pytest.mark.parametrize(
    "block",
    [
        *(
            f"kind: swap\nstart: {start}"
            for start in ("3-1-2", "3; 1; 2", "3 > 1 > 2", "3 1 2.", "3, 1 2", "3, 1 and 2", "3 1 y 2", "(3 1 2")
        ),
        "kind: pancakes\nstart: 3 / 1 / 2",
        "kind: tiles\nstart: 1 2; 3 0",
    ],
)
def test_a_separator_never_becomes_a_piece(block):
    assert "this would make a piece called" in refusal(block).message


@pytest.mark.parametrize(
    "start",
    ["|\n  [1, 2]\n  [0, 3]", "|\n  (1 2)\n  (0 3)", "１ ２／＿ ３", "[(1, 2), (0, 3)]", "|\n  [[1 2]\n   [0 3]]"],
)
def test_rows_of_tiles_may_be_bracketed_or_wide(start):
    assert solve(f"kind: tiles\nstart: {start}") == solve("kind: tiles\nstart: 1 2 / _ 3")


def test_a_letter_for_a_digit_is_an_error():
    assert "the letter `l`" in refusal("kind: tiles\nstart: l 2 / _ 3").message


def test_the_boxed_games_red_car_is_not_taken_for_another():
    card = "kind: rush_hour\nboard: AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR."
    assert "the car that must get out is `A`" in refusal(card).message
    assert solve(card.translate(str.maketrans("AX", "XA")))["best"]["moves"] == 8
