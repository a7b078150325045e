"""Posts build with the front matter that other generators gave them."""

import pytest

from helpers import having, parse, words

POSTS = {
    "jekyll": """---
layout: post
title:  "Jugs: a puzzle"
date:   2021-03-04 10:00:00 +0900
categories: maths water
author: A. Author
excerpt_separator: <!--more-->
description: Short.
comments: false
---""",
    "exported": """---
title: ! 'Jugs: a puzzle'
date: Thu, 04 Mar 2021 10:00:00 +0000
author: A. Author # optional
description: Short.
status: publish
categories:
- maths
- water
---""",
    "hugo": """+++
title = "Jugs: a puzzle"
date = 2021-03-04T10:00:00+09:00
draft = false
description = "Short."
authors = ["A. Author"]
tags = ["maths"]
categories = ["water", "maths"]
weight = 3
publishDate = 2021-03-05
[params]
  toc = true
+++""",
    "mkdocs": """---
title: 'Jugs: a puzzle'
description: >
  Short.
date:
  created: 2021-03-04
  updated: 2022-01-01
authors:
  - A. Author
tags: [maths, water]
hide:
  - navigation
---""",
    "obsidian": """---
title: "Jugs: a puzzle"
aliases:
  - Water jugs
  - "Jugs: how?"
tags:
  - maths
  - water
cssclasses:
author: A. Author
description: Short.
published: 2021-03-04
publish: true
---""",
    "zenn": """---
title: "Jugs: a puzzle"
emoji: "🫙"
type: "tech" # tech or idea
topics: ["maths", "water"]
published: true
published_at: 2021-03-04 09:03
author: {name: A. Author}
summary: Short.
---""",
}


@pytest.mark.parametrize("front", POSTS.values(), ids=POSTS)
def test_a_post_builds_unchanged(site, front):
    site.write("post.markdown", f"{front}\nText.")
    site.build(strict=True)
    page = parse(site.read("post.html"))
    assert words(page.find(".//h1")) == "Jugs: a puzzle"
    assert words(having(page, "byline")[0]) == "A. Author March 4, 2021 maths water"
    assert page.find(".//meta[@name='description']").get("content") == "Short."


def test_a_whole_blog_builds_in_several_processes(site):
    for number, front in enumerate([*POSTS.values()] * 2):
        site.write(f"{number}/post.md", f"{front}\n[a](nowhere.md) $\\fracc$")
    assert site.build(jobs=2).pages == 2 * len(POSTS)


def test_other_keys_reach_templates_with_their_types(site):
    site.template("page.html", "{{ page.extra | json | safe }}")
    site.write("a.md", "---\ntitle: A\ntoc: false\ncover: {width: 2, code: 007, ratio: 1.5}\nseries: [x, 'true']\n---")
    site.build(strict=True)
    assert site.read("a.html") == '{"toc":false,"cover":{"width":2,"code":"007","ratio":1.5},"series":["x","true"]}'


@pytest.mark.parametrize(
    ("front", "line", "severity"),
    [
        ("---\nlayout: a\ntitel: A\n---", 3, "warning"),
        ("+++\nlayout = 'a'\n\nsumary = 'A'\n+++", 4, "warning"),
        ("+++\ntitle = 'A'\ndate = 'soon'\n+++", 3, "error"),
        ("+++\ntitle = 'A'\ntags = [a]\n+++", 3, "error"),
        ("---\ntitle: A\npermalink: /../a/\n---", 3, "error"),
        ("---\ntitle: A\npermalink: https://example.org/a/\n---", 3, "error"),
        ("---\ntitle: A\npermalink: /:year/:title/\n---", 3, "error"),
        ("---\ntitle: A\naliases: [/.git/config]\n---", 3, "error"),
    ],
)
def test_a_slip_is_reported_at_its_line(site, front, line, severity):
    (problem,) = site.problems(front)
    assert (problem.line, problem.severity) == (line, severity)


def titles(site, index="index.html"):
    return [words(link) for link in having(parse(site.read(index)), "title")]


def test_dates_in_names_and_other_words_for_order_sort_the_pages(site):
    site.write("2020-01-02-old.md", "")
    site.write("2021-01-02-new/index.md", "")
    site.write("b.md", "---\nweight: 2\n---")
    site.write("c.md", "---\nnav_order: 1\n---")
    site.write("notes/_index.md", "# Notes")
    site.write("notes/d.md", "")
    site.build(strict=True)
    assert titles(site) == ["c", "b", "New", "old", "d"]
    assert titles(site, "notes/index.html") == ["d"]


def test_a_permalink_moves_a_page_and_links_follow_it(site):
    site.write("site.toml", 'url = "https://example.org/"')
    site.write("posts/2021-03-04-jugs.md", "---\npermalink: /:year/:title/\n---\n## Part\n![](a.png) [b](../b.md)")
    site.write("posts/a.png", "")
    site.write("b.md", "[1](posts/2021-03-04-jugs.md#part) [2](/2021/jugs/) [3](/2021/jugs)")
    site.build(strict=True)
    assert site.read("b.html").count('<a href="2021/jugs/index.html') == 3
    assert '<img src="../../posts/a.png" alt=""> <a href="../../b.html">' in site.read("2021/jugs/index.html")
    assert "https://example.org/2021/jugs/index.html" in site.read("feed.xml")
    assert not (site.output / "posts/2021-03-04-jugs.html").exists()

    site.write("posts/2021-03-04-jugs.md", "---\npermalink: jugs.html\naliases: [/2021/jugs/, old.html]\n---\n## Part")
    site.write("b.md", "[1](posts/2021-03-04-jugs.md#part) [2](/2021/jugs/)")
    site.build(strict=True)
    assert '<a href="jugs.html#part">' in site.read("b.html")
    assert 'content="0; url=../../jugs.html"' in site.read("2021/jugs/index.html")
    assert 'content="0; url=../jugs.html"' in site.read("posts/old.html")


def test_an_alias_never_replaces_a_page(site):
    site.write("a.md", "The first.")
    (problem,) = site.problems("---\ntitle: B\naliases: [/a.html, /page.html]\n---")
    assert (problem.line, problem.severity) == (3, "warning")
    assert "The first." in site.read("a.html")


def test_two_pages_at_one_address_are_an_error(site):
    site.write("a.md", "---\npermalink: /page.html\n---")
    (problem,) = site.problems("text")
    assert "would both write" in problem.message


def test_other_words_for_addresses_and_times_of_day_count(site):
    site.write("p/a.md", "---\ndate: 2021-03-04 08:00\nurl: /first/\nredirect_from: [../old]\n---")
    site.write("p/b.md", "---\ndate: 2021-03-04T20:00:00Z\nurl: https://example.org/source\nlang: zh-CN\n---")
    site.build()
    assert titles(site) == ["b", "a"]
    assert "url=../first/index.html" in site.read("old/index.html")
    assert "2021年3月4日" in site.read("p/b.html")
