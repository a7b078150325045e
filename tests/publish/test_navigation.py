"""Sections, the way up, and translations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.pages.records import PageCard, PageRecord
from generator.publish.navigation import Navigation
from helpers import JUGS, fenced, having, parse, words


def write(site, pages):
    """Each page is its front matter, with `;` between the keys."""
    for name, front in pages.items():
        site.write(name, "---\n{}\n---\n".format(front.replace("; ", "\n")))


def outline(site, index="index.html"):
    """The headings and cards of an index, in order."""
    shown = (each for shelf in having(parse(site.read(index)), "shelf") for each in shelf.iter())
    return [
        f"{'#' * int(each.tag[1])} {words(each)}" if each.tag != "a" else words(each)
        for each in shown
        if each.tag in ("h2", "h3", "h4") or each.get("class") == "title"
    ]


def links(site, page, look):
    return [(words(a), a.get("href")) for part in having(parse(site.read(page)), look) for a in part.iter("a")]


def test_a_folder_with_only_an_index_or_only_folders_is_on_the_index(site):
    write(
        site,
        {
            "post/index.md": "title: Post",
            "course/index.md": "title: Course",
            "course/week-2/index.md": "title: Second; order: 1",
            "course/week-2/b.md": "",
            "course/week-1/a.md": "",
            "archive/2020/old.md": "",
        },
    )
    site.build(strict=True)
    course = ["### Second", "b", "### Week 1", "a"]
    assert outline(site) == ["Post", "## Archive", "### 2020", "old", "## Course", *course]
    assert outline(site, "course/index.html") == [line.removeprefix("#") for line in course]


@pytest.mark.parametrize(
    ("settings", "title"), [("", "Puzzles"), ('title = "Ours"', "Ours"), ('lang = "ja"', "パズル")]
)
def test_an_index_without_a_title_has_the_name_of_its_site_or_folder(site, settings, title):
    write(site, {"index.md": "", "week-1/index.md": "", "week-1/a.md": ""})
    site.write("site.toml", settings)
    site.build()
    assert [words(parse(site.read("index.html")).find(f".//{tag}")) for tag in ("title", "h1", "h2")] == [
        title,
        title,
        "Week 1",
    ]


def test_a_page_leads_up_to_each_section_even_one_without_an_index(site):
    write(site, {"top.md": "", "c/index.md": "title: Course", "c/week 1/a.md": "permalink: /a/", "misc/b.md": ""})
    site.build(strict=True)
    assert links(site, "a/index.html", "parents") == [
        ("Course", "../c/index.html"),
        ("Week 1", "../c/index.html#pp-in-c-week-1"),
    ]
    assert 'id="pp-in-c-week-1"' in site.read("c/index.html")
    assert links(site, "misc/b.html", "parents") == [("Misc", "../index.html#pp-in-misc")]
    assert 'id="pp-in-misc"' in site.read("index.html")
    assert links(site, "top.html", "parents") == links(site, "c/index.html", "parents") == []


@pytest.mark.parametrize(
    "originals",
    [("", "en.md", "es.md"), ("es.md", "en.md", "en.md"), ("ja.md", "en.md", "es.md"), ("en.md", "en", "/es.html")],
    ids=["a chain", "two that name each other", "a ring", "one that names itself"],
)
def test_all_versions_of_a_page_are_listed_once_and_link_to_each_other(site, originals):
    site.write("site.toml", 'url = "https://example.org/"')
    for lang, original in zip(("en", "es", "ja"), originals, strict=True):
        site.write(f"{lang}.md", f"---\nlang: {lang}\ntranslation_of: {original}\n---\n" + fenced(JUGS))
    site.build(strict=True)
    assert outline(site)[:2] == ["en", "## Every puzzle, every method"]
    assert len(parse(site.read("puzzlepress/review.html")).findall(".//section")) == 1
    for lang in ("en", "es", "ja"):
        page = parse(site.read(f"{lang}.html"))
        assert {each.get("hreflang") for each in page.iterfind(".//a[@hreflang]")} == {"en", "es", "ja"} - {lang}
        assert {each.get("hreflang"): each.get("href") for each in page.iterfind(".//link[@hreflang]")} == {
            each: f"https://example.org/{each}.html" for each in ("en", "es", "ja")
        }


@pytest.mark.parametrize("spanish", ["es/{}.md", "{}-es.md"])
def test_a_translated_index_lists_the_pages_and_keeps_its_readers_in_their_language(site, spanish):
    titles = {"index": "Inicio", "a": "Uno", "part/index": "Parte", "part/b": "Dos"}
    write(site, {f"{name}.md": "" for name in [*titles, "part/c"]})
    write(site, {spanish.format(n): f"title: {t}; lang: es; translation_of: /{n}.md" for n, t in titles.items()})
    site.build(strict=True)

    def path(name):
        return spanish.format(name).replace(".md", ".html")

    assert outline(site) == ["a", "## Part", "b", "c"]
    assert outline(site, path("index")) == ["Uno", "## Parte", "Dos", "c"]
    assert outline(site, path("part/index")) == ["Dos", "c"]
    page = path("part/b")
    up = "../" * page.count("/")
    assert links(site, page, "parents") == [("Parte", up + path("part/index"))]
    assert links(site, page, "home") == [("Rompecabezas", up + path("index"))]
    assert links(site, page, "neighbours") == [("Anterior Uno", up + path("a")), ("Siguiente c", up + "part/c.html")]


def test_an_index_is_in_the_language_of_its_site(site):
    site.write("site.toml", 'lang = "es-MX"')
    write(site, {"a.md": "title: Jugs; lang: en", "b.md": "title: Jarras; lang: es; translation_of: a.md"})
    site.build(strict=True)
    assert outline(site) == ["Jarras"]
    assert ("English", "a.html") in links(site, "index.html", "facts")


def test_a_translated_post_in_its_own_folder_is_still_a_post(site):
    write(site, {"post/index.md": "title: Post", "post/es.md": "lang: es; translation_of: ./"})
    site.build(strict=True)
    assert outline(site) == ["Post"]


def test_a_folder_of_translations_lists_them(site):
    write(site, {"a.md": "", "es/index.md": "title: En español", "es/uno.md": "lang: es; translation_of: /a.md"})
    site.build(strict=True)
    assert outline(site) == ["a", "## En español"]
    assert outline(site, "es/index.html") == ["uno"]


SOURCES = st.sampled_from(
    [f"{folder}{name}.html" for folder in ("", "a/", "a/b/", "es/", "es/a/") for name in ("index", "x")]
)


@given(st.dictionaries(SOURCES, st.tuples(st.sampled_from(["en", "es"]), st.none() | SOURCES)))
def test_whatever_translates_what_each_page_is_reached_from_the_index_and_listed_once(written):
    pages = {
        source: PageRecord(PageCard(source, lang, translation_of=f"/{original}" if original else ""), source)
        for source, (lang, original) in written.items()
    }
    navigation = Navigation(pages, "en")
    home = navigation.around(pages.get("index.html", PageRecord(PageCard("index.html", "en"), "")))
    named = [each.path for section in home.sections for each in (section, *section.pages) if each.path]
    assert len(named) == len(set(named))
    reached = {"index.html", *named}
    reached |= {other.path for path in reached & pages.keys() for other in navigation.translations(pages[path])}
    assert reached >= pages.keys()
    for page in pages.values():
        for parent in navigation.around(page).parents:
            index = navigation.around(pages[parent.path]) if parent.path in pages else home
            assert not parent.anchor or parent.anchor in [section.id for section in index.sections]
