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
        '"listed"',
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


WITHHELD = [
    "<details><summary>Answer</summary>SECRET</details>",
    "<details>\n<summary>Show</summary>\n\nSECRET\n\n<details><summary>Hint</summary>SECRET</details>\n\n</details>",
    "1. How many? <DETAILS open><summary>Hint: the answer</summary>SECRET</DETAILS>",
    '<p>It is <span class="answer">SECRET</span>.</p>',
    '??? note "Show answer"\n    SECRET',
    '??? hint "Answer"\n    SECRET',
    "??? note\n    SECRET",
    '??? tip "Still stuck after the hints?"\n    SECRET',
    '<div id="answerBox">\n\nSECRET\n\n<div>SECRET</div>\n</div>',
    "> [!NOTE]\n> **Answer:** SECRET",
    '!!! note "Ans."\n    SECRET',
    '!!! note "略解"\n    SECRET',
    '???+ "Show me"\n    SECRET',
    "??? anwser\n    SECRET",
    "??? answer\n\n\tSECRET\n\n\xa0\xa0SECRET",
    "!!! respuesta\n    SECRET",
    '!!! note "Solución"\n    SECRET',
    "!!! 解答\n    SECRET",
    "!!! anwser\n    SECRET",
    "> [!ANSWER]\n> SECRET",
    "> [!tip]- More\n> SECRET",
    "> [!note] 答え\n> SECRET",
    "<div>\n??? answer\n    </div></details>SECRET\n</div>",
]


@pytest.mark.parametrize("answer", WITHHELD)
def test_every_way_to_write_an_answer_is_withheld_and_counted(site, answer):
    page = site.write("page.md", f"Before.\n\n{answer}\n\nAfter.")
    assert site.build(questions=True, strict=True).withheld_blocks == {page: 1}
    assert "After." in site.read("page.html")
    assert b"SECRET" not in b"".join(snapshot(site.output).values())


@pytest.mark.parametrize(
    "kept",
    [
        "??? hint\n    KEPT",
        '??? hint "Think of evolution"\n    KEPT',
        "??? hint1\n    KEPT",
        "??? ヒント1\n    KEPT",
        '??? tip "Hint"\n    KEPT',
        "<details><summary>Need a hint?</summary>KEPT</details>",
        '!!! ejercicio "Key idea"\n    Answer in words: KEPT',
        "| a | b |\n|-|-|\n| ??? | KEPT |",
        '<img src="https://a.org/b.png" alt="the hidden room"> <a id="solution">KEPT</a>',
        "??? pista\n    KEPT",
        "> [!hint]- Stuck?\n> KEPT",
        "<details><summary>Hint 1</summary>KEPT</details>",
        "!!! warning\n    KEPT",
        "Really??? Wow!!! KEPT, and `??? answer` and \\??? answer.",
        "```\n?.??\n????\nKEPT\n```",
        "````markdown\n??? answer\n    KEPT\n````",
        "??? answer\n    Five.\n2. KEPT",
        "1. One\n   ??? answer\n       Five.\n2. KEPT",
    ],
)
def test_what_is_no_answer_is_kept(site, kept):
    assert "KEPT" in site.html(kept, questions=True, strict=True)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("!!! secreto\n    SECRET", 1),
        ("> [!secret]\n> SECRET", 1),
        ("> [!faq] - Why?\n> SECRET", 1),
        ("> ![answer]\n> SECRET", 1),
        ("> [answer]-\n> SECRET", 1),
        ("> [！答え]\n> SECRET", 1),
        ("!! answer\n    SECRET", 1),
        ("¿¿¿ respuesta\n    SECRET", 1),
        ("<div hidden>SECRET</div>", 1),
        ('<span style="display: none">SECRET</span>', 1),
        ("<answer>SECRET</answer>", 1),
        ('<span class="answer">a\n\nSECRET</span>', 1),
        ('<div class="answer">\n\nSECRET\n\nThe next question.', 1),
        ("<details><summary>Answer</summary></details>\n\nSECRET", 1),
        (">!SECRET!<", 1),
        ("[spoiler]SECRET[/spoiler]", 1),
        ("\\begin{solution} SECRET \\end{solution}", 1),
        ("[SECRET]{.answer}", 1),
        ("```{admonition} Answer\nSECRET\n```", 1),
        ("<!— SECRET —>", 1),
        ("Why?\n[//]: # (SECRET)", 2),
        ("??? answer\n    One.\n\n![SECRET](https://a.org/b.png)", 4),
        ("??? answer\n    **Steps:**\n\n- SECRET", 4),
        ("> [!answer]-\n> One.\n\n> SECRET", 4),
        ("?? answer\n    SECRET", 1),
        ("？？？ answer\n    SECRET", 1),
        ("??? **Answer**\n    SECRET", 1),
        ("**??? answer**\n    SECRET", 1),
        ("???\n    SECRET", 1),
        ("1. How many? ??? answer\n    SECRET", 1),
        ("# ??? answer\n    SECRET", 1),
        ("[!answer]\nSECRET", 1),
        ("Why?\n    ??? answer\n        SECRET", 2),
        ('a\n\n    Why? ??? note "Show"\n        SECRET', 3),
        ("Why?\n\n    ??? answer\n        SECRET", 3),
        ("```\nboard\n\n??? answer\n    SECRET", 1),
        ("```text\nboard\n\n??? answer\n    SECRET\n\n```python\npass\n```", 4),
        ("$$\nx\n\n??? answer\n    SECRET\n\n$$", 4),
        ("??? answer\n\u3000SECRET", 1),
        ("??? answer\n    一\n\n\u3000SECRET", 4),
        ("??? answer\n    This one.\n\n```\nSECRET\n```", 4),
        ("??? answer\n    ```\n\nSECRET\n    ```", 2),
        ("??? answer\n    It is\nSECRET", 3),
        ("??? answer\n    The moves are:\n\n1. SECRET", 4),
        ("> [!answer]\n\nSECRET", 3),
        (":::details 答え\nSECRET\n:::", 1),
        ('=== "Answer"\n    SECRET', 1),
        ("%% SECRET %%", 1),
        ("```answer\nSECRET\n```", 1),
        ("- <details><summary>Answer</summary>\n\nSECRET\n</details>", 1),
        ("<detail>\n<summary>Answer</summary>\nSECRET\n</detail>", 2),
    ],
)
def test_what_might_be_an_answer_stops_the_students_edition(site, text, line):
    problems = site.problems(text, questions=True)
    assert (problems[0].line, problems[0].severity) == (line, "error")
    assert not site.output.exists()


def test_a_question_that_speaks_of_a_solution_does_not_go_unnoticed(site):
    (problem,) = site.problems('!!! question "Find the shortest solution"\n    SECRET', questions=True)
    assert problem.severity == "warning"
    assert "SECRET" not in site.read("page.html")


def test_the_build_says_what_it_withheld_from_each_page(site):
    site.write("a.md", "??? answer\n    One.\n\n??? note\n    Two.")
    site.write("b.md", "None.")
    lines = run("--questions", cwd=site.root).stdout.replace("\\", "/").splitlines()
    assert lines[:2] == ["content/a.md: withheld 2 blocks", "content/b.md: withheld 0 blocks"]


def test_a_puzzle_in_a_withheld_details_is_still_the_one_that_follows_it(site):
    jugs = fenced("kind: jugs\ncapacities: [3, 5]\ngoal: 4")
    text = f"{fenced('{kind: hanoi, discs: 2}')}<details>\n{jugs}</details>\n\n{{{{ state('0, 5') }}}}"
    assert len(having(site.page(text, questions=True), "puzzle")) == 1
