import json
import subprocess
import sys
import unicodedata
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.data_files import DataFolder
from generator.diagnostics import ContentError
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.results import Results
from helpers import fenced, refusal, results, solve, source_of

WORDS = ["bold", "card", "cold", "cord", "core", "ward", "warm", "wore"]
LADDER = ["cold", "cord", "card", "ward", "warm"]
ENDS = "kind: word_ladder\nstart: cold\ngoal: warm\nstrategies: []\n"
DENSE = " ".join(map("".join, product("abcdefghij", repeat=4)))


def from_file(folder, text, name="words.txt"):
    (folder / name).write_bytes(text.encode())
    return Results(read_puzzle(BlockSource(f"{ENDS}file: {name}", folder=DataFolder(folder, ""))))


def neighbours(word, words):
    return {other for other in words if sum(a != b for a, b in zip(word, other, strict=True)) == 1}


@given(st.lists(st.text("abcé", min_size=3, max_size=3), min_size=2, max_size=40, unique=True))
def test_it_agrees_with_brute_force(words):
    start, goal = words[:2]
    levels = [{start}]
    while fresh := {other for word in levels[-1] for other in neighbours(word, words)}.difference(*levels):
        levels.append(fresh)
    fewest = next((depth for depth, level in enumerate(levels) if goal in level), None)
    solved = results(
        f"kind: word_ladder\nstart: {start}\ngoal: {goal}\nwords: {words}\nstrategies: [astar, bidirectional]"
    )
    summary, program = solved.summary(), solved.program
    assert summary["space"]["depths"] == list(map(len, levels))
    assert [each["moves"] for each in (summary["best"], *summary["runs"].values())] == [fewest] * 3
    assert {name.removeprefix("→ ") for name, _step in program.named_steps(program.start)} == neighbours(start, words)
    assert solved.audit("differences").consistent


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeff" + "\r\n".join(WORDS).title()),
        ("a.txt", "\n\n".join(f"  {word.upper()}\t" for word in WORDS * 2)),
        ("a.txt", "\n".join([*WORDS, "a", "wardrobe", "cat's", "it’s", "x-ry", "4x4s", "warm worm"])),
        ("a.txt", "Some good words\n# cork\n" + "\n".join(f"{word}  # worm" for word in WORDS)),
        ("a.txt", " ".join(WORDS[:5]) + "\n" + ", ".join(WORDS[5:]) + "."),
        ("a.txt", "\n".join(f"{n}. {word}" for n, word in enumerate(WORDS, 1))),
        ("a.txt", "\n".join(f"- {word}" for word in WORDS)),
        ("a.txt", "\n".join(f"{word} 1234" for word in WORDS)),
        ("a.txt", "\n".join(f"{word}\tsome other word" for word in WORDS)),
        ("a.csv", "word,rank\n" + "\n".join(f'"{word}",0.5' for word in WORDS)),
        ("a.csv", "Word\n" + "\n".join(WORDS)),
        ("a.csv", "sep=;\nrank;word;sort\n" + "\n".join(f"1;{word};noun" for word in WORDS)),
        ("a.dic", "8\n" + "\n".join(f"{word}/SM" for word in WORDS)),
        ("a.json", json.dumps(WORDS)),
        ("a.json", json.dumps(dict.fromkeys(WORDS, 1), indent=2)),
    ],
)
def test_a_list_as_people_keep_it(tmp_path, name, text):
    solved = from_file(tmp_path, text, name)
    assert solved.puzzle.model.rules.let["words"] == WORDS
    assert solved.best_summary()["path"] == LADDER


@pytest.mark.parametrize(
    "words",
    ["cord card ward", "[cord, card, ward]", "Cord; CARD; ward.", "\n- cord card\n- ward", "|\n  cord, card\n  ward"],
)
def test_words_in_the_block_need_not_repeat_the_ends(words):
    assert solve(f"{ENDS}words: {words}")["best"]["path"] == LADDER


def test_words_are_written_as_the_start_is():
    assert solve(ENDS.replace("cold", "COLD") + "words: cord card ward")["best"]["path"] == [*map(str.upper, LADDER)]


def test_numbers_are_words_if_the_ends_are():
    block = "kind: word_ladder\nstart: 1033\ngoal: 3733\nwords: 1033 1733 3733 0733"
    assert solve(block)["best"]["path"] == ["1033", "1733", "3733"]


def test_an_accent_makes_another_letter_unless_accents_are_ignored():
    words = unicodedata.normalize("NFD", "más mas mar año ano")
    block = f"kind: word_ladder\nstart: más\ngoal: mar\nwords: {words}\n"
    assert solve(block)["best"]["path"] == ["más", "mas", "mar"]
    assert results(block + "ignore_accents: true").puzzle.model.rules.let["words"] == ["ano", "año", "mar", "mas"]


@pytest.mark.parametrize(
    ("fields", "place", "message"),
    [
        ("start: cold\ngoal: hot\nwords: cord", (3, 7), "`hot` has 3 letters"),
        ("start: ice cream\ngoal: hot\nwords: cord", (2, 8), "not one word"),
        ("start: cold\ngoal: warm\nwords: cat dog", (4, 8), "no word in this list has 4 letters"),
        ("start: cold\ngoal: warm\nwords: words.txt", (4, 8), "lists the words themselves"),
        ("start: cold\ngoal: wram\nwords: cold cord card ward warm", (3, 7), "`wram` is not in the list"),
        ("start: cold\ngoal: warm\nwords: cold cord car ward warm", (4, 18), "`car` is left out"),
    ],
)
def test_a_slip_is_an_error_at_its_place(fields, place, message):
    problem = refusal(f"kind: word_ladder\n{fields}")
    assert message in problem.message
    assert (problem.line, problem.column) == place


def test_two_words_on_one_line_never_hide_the_only_ladder(tmp_path):
    with pytest.raises(ContentError) as caught:
        from_file(tmp_path, "cold\ncord card\nward\nwarm").best_summary()
    assert (caught.value.diagnostics[0].line, caught.value.diagnostics[0].path) == (2, str(tmp_path / "words.txt"))
    assert from_file(tmp_path, "cold\nice cold soda\nward\nwarm").best.solvable is False


def test_a_dense_list_has_few_moves_and_light_data(site):
    block = (
        f"kind: word_ladder\nstart: aaaa\ngoal: jjjj\nwords: {DENSE}\nforbid: {{no: word == 'jaaa'}}\nstrategies: [bfs]"
    )
    solved = results(block)
    assert (len(solved.program.moves), solved.space.size, solved.best.solutions) == (40, 9_999, 18)
    site.html(fenced(block))
    sizes = {path.name: path.stat().st_size for path in site.output.rglob("p1-*.js")}
    assert sizes["p1-play.js"] < 500_000
    # Every one of its visits can be stepped through, and that data loads only on demand.
    assert sizes.pop("p1-bfs-steps.js") < 8_000_000
    assert max(sizes.values()) < 500_000
    printed = subprocess.run(
        [sys.executable],
        input=source_of(solved, "bfs"),
        capture_output=True,
        text=True,
    )
    assert printed.stdout.splitlines()[-1].startswith("moves=4 ")


def test_a_list_large_enough_for_arrays_is_surveyed_alike():
    words = [word for word in map("".join, product("abcd", repeat=8)) if "dd" not in word and "cb" not in word]
    solved = results(f"kind: word_ladder\nstart: aaaaaaaa\ngoal: bbbbbbbb\nstrategies: []\nwords: {' '.join(words)}")
    assert type(solved.space).__name__ == "ArraySpace"
    assert (solved.space.size, solved.best.solutions) == (len(words), 40_320)
