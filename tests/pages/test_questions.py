import pytest

from helpers import ROOT, fenced, having, run, snapshot, words

SHEET = (
    "---\ntitle: Sheet\n---\n"
    "The cheapest route costs {{ best.cost }} {{ 'SECRET-branch' if best.solvable else '' }}. "
    "<!-- SECRET-comment -->\n\n"
    "## It is {{ ucs.cost }}\n"
    + fenced("kind: graph\nedges: {S -> A: 4001, A -> G: 3012}\nstart: S\ngoal: G\nstrategies: [ucs]  # SECRET-yaml")
    + """{{ explain() }} {{ tree(ucs) }} {{ trace(ucs) }} {{ solution(best) }} {{ comparison() }} {{ routes() }}
{{ state_graph() }} {{ depths() }} {{ sweep(start=["S"]) }} {{ trace(ucs, blank=true) }} ![map](shown.png)

??? hint
    A kept hint.

??? answer
    SECRET-answer[^why] ![key](key.png)

- A question.
  ???+ Answer "SECRET-title"
      SECRET-nested

> ??? answers
>     SECRET-quoted

<p>Another question, with `[^why]` in code, for $5 <!-- SECRET 6$ --></p>
??? solution
    ```puzzle
    id: hidden
    kind: swap
    start: SECRET-b SECRET-a
    ```

{{ hidden.best.moves }} {{ hidden.play() }}

[^why]: SECRET-footnote
"""
)


def test_no_file_of_the_students_edition_holds_an_answer(site):
    site.write("site.toml", 'url = "https://example.org/"')
    site.write("sheet.md", SHEET)
    site.write("key.png", "SECRET-image")
    site.write("shown.png", "a map")
    assert run(cwd=site.root).returncode == 0
    assert run("--questions", cwd=site.root).returncode == 0
    key, sheet = (b"".join(snapshot(site.root / folder).values()).decode() for folder in ("site", "site-questions"))
    for answer in (
        "7,013",
        "7013",
        "SECRET-branch",
        "SECRET-answer",
        "SECRET-nested",
        "SECRET-quoted",
        "SECRET-footnote",
        "SECRET-image",
        '"distances"',
    ):
        assert answer in key
        assert answer not in sheet
    assert "SECRET" not in sheet
    assert (site.root / "site-questions/shown.png").exists()


def test_what_students_need_remains(site):
    site.write("shown.png", "")
    page = site.page(SHEET, questions=True)
    assert [len(having(page, *looks)) for looks in (["puzzle"], ["play"], ["trace", "blank"], ["hint"], ["tree"])] == [
        1,
        1,
        1,
        1,
        0,
    ]
    assert [words(row) for row in page.findall(".//tbody/tr")] == [str(step) for step in range(1, 11)]


def test_the_example_sheet_and_its_key_come_from_one_source(site):
    source = (ROOT / "content/teaching/worksheet.md").read_text("utf-8")
    assert len(having(site.page(source), "answer")) == 4
    assert not having(site.page(source, questions=True), "answer")


@pytest.mark.parametrize(
    "opening",
    [
        "??? anwser",
        '??? note "Answer"',
        "?? answer",
        "？？？ answer",
        "??? **Answer**",
        "Why?\n    ??? answer",
        "Why?\n\n    ??? answer",
    ],
)
def test_what_might_be_a_mistyped_answer_stops_the_students_edition(site, opening):
    (problem,) = site.problems(f"{opening}\n        Five.", questions=True)
    assert "`??? answer`" in problem.help
