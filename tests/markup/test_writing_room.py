import pytest

from helpers import having, words


@pytest.mark.parametrize(
    ("opening", "title", "lines"),
    [
        ("??? answer", "Answer", 4),
        ("??? answer lines=6", "Answer", 6),
        ("??? answer Lines = 12", "Answer", 12),
        ('??? answer lines="2"', "Answer", 2),
        ('??? answer "Part (a)" lines=1', "Part (a)", 1),
        ('??? answer lines=3 "Part (a)"', "Part (a)", 3),
        ('??? answer "Why lines=9 fails"', "Why lines=9 fails", 4),
        ("??? answer lines=0", "Answer", 0),
        ('??? note "For the teacher"', "For the teacher", 0),
    ],
)
def test_a_withheld_answer_leaves_room_to_write(site, opening, title, lines):
    text = f"How many?\n\n{opening}\n    Five.\n"
    key, sheet = site.page(text), site.page(text, questions=True)
    assert words(key.find(".//summary")) == title
    assert not having(key, "writing-room")
    assert [len(room) for room in having(sheet, "writing-room")] == ([lines] if lines else [])
    assert words(sheet) == "How many?"


@pytest.mark.parametrize(
    ("text", "lines"),
    [("> [!answer]- lines=2\n> Five.", 2), ("<details><summary>Answer</summary>\n\nFive.\n\n</details>", 4)],
)
def test_so_do_other_ways_to_write_one(site, text, lines):
    assert [len(room) for room in having(site.page(text, questions=True), "writing-room")] == [lines]


@pytest.mark.parametrize("setting", ["lines=", "lines=six", "lines=-1", "lines=2.5", "lines=101", "lines=1 lines=2"])
def test_a_wrong_number_of_lines_is_an_error_in_the_key_too(site, setting):
    (problem,) = site.problems(f"How many?\n\n??? answer {setting}\n    Five.\n")
    assert (problem.line, "`lines` must be" in problem.message) == (3, True)
