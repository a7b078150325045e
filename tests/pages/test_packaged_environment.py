"""The packaged templates skip some of Jinja's checks, and must write just what plain Jinja would."""

from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup, escape

from generator.pages.packaged_environment import LONGEST_REMEMBERED, escaped
from helpers import fenced, snapshot

MARKS = st.text("a<>&'\"é")


class AuthorsText(str):
    pass


@given(
    st.one_of(
        MARKS,
        MARKS.map(Markup),
        MARKS.map(AuthorsText),
        MARKS.map(lambda text: text + " " * LONGEST_REMEMBERED),
        st.lists(MARKS),
        st.sampled_from([0, -7, True, None, 1.5, Decimal("1.50")]),
    )
)
def test_a_value_is_escaped_as_markupsafe_would(value):
    assert escaped(value) == escape(value)


def test_a_text_is_not_taken_for_markup_that_equals_it():
    assert [escaped(value) for value in (Markup("<b>"), "<b>", Markup("<b>"))] == ["<b>", "&lt;b&gt;", "<b>"]


def test_a_site_is_the_same_in_the_sandbox(site):
    roads = 'kind: graph\nstart: A<b>\ngoal: G&co\nedges:\n  A<b> -> G&co: 2\ndescription: Say "<i>".'
    puzzles = [roads, "kind: jugs\ncapacities: [3, 5]\ngoal: 4", "kind: queens\nsize: 4"]
    site.write("page.md", "---\ntitle: a < b\ntags: [x&y]\n---\n" + "".join(map(fenced, puzzles)))
    site.build(cached=False, output=site.root / "packaged")
    (site.root / "templates").mkdir()
    (site.root / "templates/unused.html").write_text("Any template of its own puts a site in the sandbox.")
    site.build(cached=False)
    assert snapshot(site.output) == snapshot(site.root / "packaged")
