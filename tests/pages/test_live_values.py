import re

import pytest

from helpers import JIGSAW, JUGS, fenced, having, words

QUIET = "explain: false\n"


def hanoi(discs, more=QUIET):
    return fenced(f"kind: hanoi\ndiscs: {discs}\n{more}")


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("best.moves", "5"),
        ("best.path[1]", "2 4 3 1"),
        ("best.actions | join('')", "ICDCI"),
        ("space.depths", "1, 3, 5, 6, 5, 3, 1"),
        ("recursive.visited * 1000", "20,000"),
        ("runs['recursive'].optimal", "no"),
        ("recursive.order | length", "20"),
        ("1 / 3000", "0.000333"),
        ("1 / 3 * 3 == 1", "yes"),
        ("2.5 | round", "3"),
        ("-7.0 // 2", "-4"),
        ("10 / 3", "3.33"),
        ("100 * 299999 / 300000", "99.9997"),
        ("0.1 + 0.2 == 0.3", "yes"),
        ("'<b>*x*</b>' ~ best.moves", "<b>*x*</b>5"),
    ],
)
def test_values(site, expression, text):
    assert words(site.page(f"[{{{{ {expression} }}}}]" + fenced(JIGSAW + QUIET))).startswith(f"[{text}]")


def test_an_expression_is_about_the_nearest_puzzle(site):
    value = "<{{ best.moves }}>\n"
    page = (
        f"{value}## A\n{value}{hanoi(2)}{value}{hanoi(3, 'id: mid')}{value}## B\n{value}## "
        f"C\n{value}{hanoi(4)}<{{{{ mid.best.moves }}}}>"
    )
    assert re.findall(r"&lt;(\d+)&gt;", site.html(page)) == ["3", "3", "3", "7", "7", "15", "7"]


def test_the_explanation_follows_at_the_end_of_the_section(site):
    html = site.html(f"# T\n## A\n{hanoi(1, '')}after\n### Deeper\nstill\n## B\nlast")
    assert html.index("<p>still</p>") < html.index('<h3 id="p1-verdict"') < html.index('<h2 id="b"')


@pytest.mark.parametrize(
    ("call", "count"),
    [("", 1), ("{{ play() }}", 1), ("{{ explain() }}", 1), ("{{ comparison() }}", 0), ("{{ tree(iterative) }}", 0)],
)
def test_the_authors_own_layout_replaces_it(site, call, count):
    assert len(having(site.page(hanoi(1, "") + call), "explanation")) == count


def test_a_false_claim_shows_both_sides(site):
    (problem,) = site.problems(fenced(JIGSAW) + "So {{ check(recursive.moves < best.moves) }}")
    assert (problem.line, problem.column) == (8, 4)
    assert "17 < 5" in problem.message


@pytest.mark.parametrize(
    "expression",
    [
        "best.moves",
        "best.moves + 1",
        "'a' ~ best.moves",
        "'yes' if best.solvable else 'no'",
        "check(best.moves != 5)",
        "check(not best.solvable)",
        "[space.states]",
    ],
)
def test_using_what_is_not_known_is_an_error(site, expression):
    page = fenced(JUGS + "limits: {states: 2, visits: 2}") + "{{ check(best.moves is none) }}"
    (problem,) = site.problems(f"{page} {{{{ {expression} }}}}")
    assert "is not known" in problem.message


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("best.move", "did you mean `moves`"),
        ("tre(iterative)", "did you mean `tree()`"),
        ("tree('iterativ')", "did you mean `iterative`"),
        ("tree(iterative, nodes=5000)", "2,000"),
        ("tree(iterative, colour=1)", "colour"),
        ("best", "whole record"),
        ("best.__class__", "unknown name"),
        ("'a'.ljust(9)", "has no `ljust`"),
        ("'a' * 9", "two numbers"),
        ("9 ** (9 ** 9)", "digits"),
        ("check(best.moves == 7) and check(true)", "5 == 7"),
        ("2 ** 3 ** 2", "two ways"),
        ("best | upper", "whole record"),
        ("1,000", "without separators"),
        ("'a' | center(9)", "unknown filter"),
        ("1 / 0", "cannot work this out"),
        ("check(best.moves)", "true or false"),
        ("replay(['I', 'X'])", "move 2, `X`, cannot be made in the state “2 4 3 1”"),
        ("state('1 2 3 9')", "no state"),
        ("audit('manhattan')", "no heuristic"),
        ("sweep(discs=[1])", "no field"),
    ],
)
def test_a_wrong_expression_is_explained(site, expression, words):
    (problem,) = site.problems(fenced(JIGSAW) + f"{{{{ {expression} }}}}")
    assert problem.line == 8
    assert words in problem.message + problem.help


def test_a_forbidden_move_in_a_replay_gives_its_reason(site):
    river = "kind: river\ntravellers: [man, cat, dog]\nseats: 2\nunsafe: {they fight: cat and dog and not man}"
    assert "forbidden (they fight)" in site.problems(fenced(river) + "{{ replay(['man →']) }}")[0].message


def test_a_run_may_share_its_name_with_a_figure(site):
    page = fenced(JIGSAW + "strategies: {routes: {method: bfs}}") + "[{{ routes.moves }}] {{ tree(routes) }}"
    assert "[5]" in site.html(page)


def test_every_error_is_reported_in_one_run(site):
    site.write("other.md", "{{ best.moves }}")
    problems = site.problems(fenced("kind: jug") + "{{ best.moves }}\n" + hanoi(2) + "{{ nope }} {{ check(1 > 2) }}")
    assert [(problem.path[-8:].lstrip("/\\"), problem.line) for problem in problems] == [
        ("other.md", 1),
        ("page.md", 3),
        ("page.md", 14),
        ("page.md", 14),
    ]


@pytest.mark.parametrize(("questions", "moves"), [(False, "6"), (True, "____")])
def test_a_title_and_a_summary_have_live_values(site, questions, moves):
    front = "---\ntitle: In {{ best.moves }} <moves>\nsummary: Not {{ 2 + 3 }} but {{ best.moves }}, \\{{ x }}\n---\n"
    site.html(front + "# In {{ best.moves }} &lt;moves>\n" + fenced(JUGS), questions=questions)
    index = site.read("index.html")
    assert f">In {moves} &lt;moves&gt;</a>\n<p>Not 5 but {moves}, {{{{ x }}}}</p>" in index
    assert site.read("page.html").count("<h1") == 1


@pytest.mark.parametrize(("value", "message"), [("best.mves", "mves"), ("tree(iterative)", "a figure cannot")])
def test_a_wrong_value_in_a_summary_is_an_error_at_its_place(site, value, message):
    (problem,) = site.problems(f"---\ntitle: T\nsummary: It takes {{{{ {value} }}}}\n---\n" + fenced(JUGS))
    assert (problem.line, problem.column) == (3, 19)
    assert message in problem.message


def test_without_a_puzzle_braces_in_a_title_are_kept(site):
    site.html("---\ntitle: What {{ name }} means\n---\n")
    assert "<h1>What {{ name }} means</h1>" in site.read("page.html")
