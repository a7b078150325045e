"""Every figure has a title, and takes the author's caption in its place."""

import pytest

from generator.figures import OF_CONSTRAINTS, WITH_MOVES
from helpers import fenced, having, words

PUZZLE = fenced("kind: swap\nstart: 4231\nnames: [I, C, D]\nstrategies: {wide: {method: bfs}, ids: }\nexplain: false")
ARGUMENTS = {
    "program": "wide,",
    "race": "wide, ids,",
    "replay": '["I"],',
    "solution": "wide,",
    "state": '"4231",',
    "sweep": "start=[4231, 2134],",
    "trace": "wide,",
    "tree": "ids,",
}
CAPTION = """Figure <b>2</b> & 'its' "marks" *stay*"""


@pytest.mark.parametrize("name", sorted(set(WITH_MOVES) - {"explain"}))
def test_a_caption_goes_to_one_figure_as_plain_text(site, name):
    page = site.page(f"{PUZZLE}{{{{ {name}({ARGUMENTS.get(name, '')} caption={CAPTION!r}) }}}}")
    (figure,) = [each for each in page.iter("figure") if each.get("data-title") == CAPTION]
    assert [words(title) for title in having(figure.find("figcaption"), "figure-title")] == [CAPTION]
    assert name != "tree" or "tree" in figure.get("class").split()


@pytest.mark.parametrize("name", sorted(set(OF_CONSTRAINTS) - {"explain"}))
def test_and_so_on_a_constraint_puzzle(site, name):
    given = {"remaining": "wide,", **ARGUMENTS, "sweep": "size=[4, 5],"}.get(name, "")
    queens = fenced("kind: queens\nsize: 4\nstrategies: {wide: {method: iterative}, ids: {method: recursive}}")
    page = site.page(f"{queens}{{{{ {name}({given} caption={CAPTION!r}) }}}}")
    assert [words(title) for title in having(page, "figure-title")].count(CAPTION) == 1


@pytest.mark.parametrize("name", ["program", "race", "solution", "trace", "tree"])
def test_a_title_names_its_run(site, name):
    _opening, figure = site.page(f"{PUZZLE}{{{{ {name}(wide) }}}}").iter("figure")
    assert "“wide”" in figure.get("data-title")
    assert words(figure.find("figcaption")).startswith(figure.get("data-title"))


def test_every_figure_of_the_explanation_has_a_title_of_its_own(site):
    titles = [figure.get("data-title") for figure in site.page(PUZZLE + "{{ explain() }}").iter("figure")]
    assert all(titles)
    assert len(set(titles)) == len(titles) > 8


def test_the_whole_explanation_takes_no_caption(site):
    (problem,) = site.problems(PUZZLE + '{{ explain(caption="All") }}')
    assert "takes no `caption`" in problem.message
