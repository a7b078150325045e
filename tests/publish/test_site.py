import re
from xml.etree import ElementTree

import pytest

from helpers import JUGS, fenced, having, parse, snapshot, words


def test_links_are_rewritten_and_files_copied(site):
    site.write("my notes/cafe\u0301.md", "## 解法\n[home](/) ![x](../a%20b.png)")
    site.write("a b.png", "image")
    html = site.html("[a](<my notes/café.md#解法>) [b](https://example.org/x.md)", strict=True)
    assert re.findall(r'href="(.*?)"', html)[:2] == ["my%20notes/caf%C3%A9.html#解法", "https://example.org/x.md"]
    assert '<a href="../index.html">home</a>' in site.read("my notes/café.html")
    assert site.read("a b.png") == "image"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("[x](jug.md)", "did you mean `jugs.md`"),
        ("[x](jugs.md#rule)", "did you mean `rules`"),
        ("![x](no.png)", "no `no.png`"),
        ("[x](../secret.txt)", "out of the content"),
        ("[x](draft.md)", "a draft"),
    ],
)
def test_a_broken_link_is_a_warning_that_strict_makes_fatal(site, link, words):
    site.write("jugs.md", "## Rules")
    site.write("draft.md", "---\ndraft: true\n---\n")
    (problem,) = site.problems(f"# T\n\n{link}")
    assert (problem.severity, problem.line) == ("warning", 3)
    assert words in problem.message + problem.help
    assert not site.try_build().failed
    assert site.try_build(strict=True).failed


def test_clutter_and_links_out_of_the_content_are_never_published(site):
    for name in (".#draft.md", "page.md~", ".DS_Store", "#page.md#", ".git/config", "../secret.md"):
        site.write(name, "SECRET")
    (site.content / "link.md").symlink_to(site.root / "secret.md")
    (site.content / "folder").symlink_to(site.root)
    assert len(site.build().problems) == 2
    assert not any(b"SECRET" in data for data in snapshot(site.output).values())


@pytest.mark.parametrize("other", ["Page.md", "page.html", "page.html/x.png"])
def test_two_sources_for_one_path_are_both_named(site, other):
    site.write(other, "")
    message = str(site.problems("")[0])
    assert "page.md" in message
    assert other in message


def test_the_index_has_sections_order_cards_and_an_overview(site):
    site.write("index.md", "# Home\n\nWelcome.")
    site.write("b.md", "---\norder: 1\ntags: [x y]\n---\n" + fenced(JUGS))
    site.write("a.md", "---\norder: 2\n---\n")
    site.write("week-1/c.md", "")
    site.write("hidden.md", "---\ndraft: true\n---\n")
    site.build()
    index = parse(site.read("index.html"))
    assert [title.text for title in having(index, "title")] == ["b", "a", "c"]
    assert words(index.find(".//h2")) == "Week 1"
    assert words(having(index, "facts")[0]) == "6 moves 16 positions"
    assert words(having(index, "overview")[0].find("tbody")).startswith("b 16 6 ")
    assert '<a rel="next" href="a.html">' in site.read("b.html")
    anchor = re.search(r'tags\.html#([^"]+)', site.read("b.html"))[1]
    assert f'<h2 id="{anchor}">x y</h2>' in site.read("puzzlepress/tags.html")
    assert site.read("puzzlepress/review.html").count("<img") == 4
    site.build(drafts=True)
    assert (site.output / "hidden.html").exists()


def test_an_address_brings_a_sitemap_a_feed_and_a_404_page(site):
    site.write("a b.md", "---\ndate: 2027-01-31\n---\nFirst words.")
    site.build()
    assert not {"sitemap.xml", "feed.xml", "404.html"} & snapshot(site.output).keys()
    site.write("site.toml", 'url = "https://example.org/p"')
    site.build()
    address = "https://example.org/p/a%20b.html"
    assert address in [each.text for each in ElementTree.parse(site.output / "sitemap.xml").iterfind("{*}url/{*}loc")]
    entry = ElementTree.parse(site.output / "feed.xml").find("{*}entry")
    assert [entry.find(f"{{*}}{name}").text for name in ("id", "updated", "summary")] == [
        address,
        "2027-01-31T00:00:00Z",
        "First words.",
    ]
    assert f'<link rel="canonical" href="{address}">' in site.read("a b.html")
    assert '<meta property="og:description" content="First words.">' in site.read("a b.html")
    assert 'href="https://example.org/p/puzzlepress/site.css"' in site.read("404.html")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('\ntitel = "x"', 2, "did you mean `title`"),
        ("title = “x”", 1, "straight quotes"),
        ('url = "example.org"', 1, "whole address"),
        ('lang = "Spanish"', 1, "language code"),
    ],
)
def test_a_wrong_setting_is_an_error_at_its_line(site, text, line, words):
    site.write("site.toml", text)
    (problem,) = site.try_build().problems
    assert (problem.path[-9:], problem.line) == ("site.toml", line)
    assert words in problem.message + problem.help


def test_a_site_title_may_hold_any_text(site):
    site.write("site.toml", '\ufefftitle = "👨‍💻 <Puzzles>"\r\n')
    site.build()
    assert "<title>👨‍💻 &lt;Puzzles&gt;</title>" in site.read("index.html")


def test_a_template_overrides_one_file_and_can_extend_it(site):
    site.template("base.html", '{% extends "packaged/base.html" %}{% block footer %}Ours{% endblock %}')
    site.template("static/custom.css", "a {}")
    site.html("text")
    assert "Ours</body>" in site.read("page.html")
    assert site.read("puzzlepress/custom.css") == "a {}"


@pytest.mark.parametrize("text", ["\n{{ nothing }}", "\n{% if %}", "\n{{ 1 // 0 }}", '\n{{ "".__class__.__mro__ }}'])
def test_an_error_in_a_template_is_reported_at_its_line(site, text):
    site.template("page.html", text)
    (problem,) = site.problems("text")
    assert (problem.path[-9:], problem.line) == ("page.html", 2)


def test_a_template_linked_from_outside_is_not_used(site):
    site.template("keep.txt", "")
    (site.root / "templates/page.html").symlink_to(site.write("../outside.html", "OUTSIDE"))
    assert site.html("text") == "<p>text</p>"


def test_spellings_of_a_tag_are_one_tag(site):
    for name, tags in {"a": "bfs, C", "b": "BFS, bfs, C++", "c": "BFS"}.items():
        site.write(f"{name}.md", f"---\ntags: [{tags}]\n---\n")
    site.build()
    sections = parse(site.read("puzzlepress/tags.html")).iter("section")
    assert [words(section) for section in sections] == ["BFS a b c", "C a", "C++ b"]
    assert all(site.read(f"{name}.html").count("tags.html#tag-bfs") == 1 for name in "abc")


@pytest.mark.parametrize("folder", ["week", "v1.2", "../week"])
def test_a_link_to_a_folder_needs_no_slash(site, folder):
    site.write(f"in/{folder}/index.md", "## Part")
    site.write("in/a.md", f"---\naliases: [/old/]\n---\n[x]({folder}#part) [y](/old)")
    site.build(strict=True)
    assert f'<a href="{folder}/index.html#part">' in site.read("in/a.html")


def test_a_new_post_changes_no_other_entry_of_the_feed(site):
    def entries():
        site.build()
        return [words(each) for each in ElementTree.parse(site.output / "feed.xml").iterfind("{*}entry")]

    site.write("site.toml", 'url = "https://example.org/"')
    site.write("about.md", "Undated.")
    site.write("2027-01-01-first.md", "First.")
    before = entries()
    site.write("2027-02-01-second.md", "Second.")
    assert entries()[1:] == before


def test_the_search_index_of_the_students_edition_has_no_answers(site):
    text = fenced(JUGS + "description: A camel.") + '{{ solution(best, caption="Pour it out") }} {{ explain() }}'
    for questions in (False, True):
        site.html(text, questions=questions)
        index = site.read("puzzlepress/search-index.js")
        assert "A camel." in index
        assert [each in index for each in ("Pour it out", "6 moves")] == [not questions] * 2
