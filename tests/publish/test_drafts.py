"""No draft is published, however it says so, and no file that only drafts use."""

import pytest

from helpers import run, snapshot

DRAFT = "---\ndraft: true\n---\n"


def everything(site):
    return b"".join(name.encode() + data for name, data in snapshot(site.output).items())


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("exam.markdown", DRAFT),
        ("exam.MD", "---\nDraft: Yes\ndate: soon\n---\n{{ unfinished"),
        ("exam.md", '---\n"draft": "true"\n---\n'),
        ("exam.md", "+++\ndraft = true\n+++\n"),
        ("exam.md", "---\npublished: false\n---\n"),
        ("exam.md", "---\npublish: false\n---\n"),
        ("exam.md", "---\nstatus: Draft\n---\n"),
        ("exam.md", "---\ndraft: false\npublished: false\npermalink: /exam/\naliases: [/exam-old/]\n---\n"),
        ("exam.md", "---\nstate:\n  - draft\n---\n"),
        ("exam.md.txt", DRAFT),
        ("_Draft/exam.md", ""),
        ("meta/exam.md", ""),
        ("exam.txt", DRAFT.replace("\n", "\r\n")),
        ("exam.html", "---\npublished: false\n---\n"),
        ("_drafts/exam.md", ""),
        ("blog/_drafts/exam.pdf", ""),
        ("hidden/deep/exam.md", "---\ndraft: false\n---\n"),
        ("hidden/exam.png", ""),
    ],
)
def test_a_draft_is_left_out(site, name, opening):
    site.write("hidden/_index.md", DRAFT)
    site.write("meta/.meta.yml", "draft: true")
    site.write(name, f"{opening}SECRET")
    site.build(strict=True)
    assert b"SECRET" not in everything(site)
    assert b"exam" not in b"".join(map(str.encode, snapshot(site.output)))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# Exam\n\n---\ndraft: true\n---\n", 4),
        ("# Exam\ndraft: true\n", 2),
        ("title: Exam\ndraft: true\n---\n", 2),
        ("--\ndraft: true\n--\n", 1),
        ("---\ntitle: Exam\n---\ndraft: true\n---\n", 4),
        ("---\ntitle: Exam\n---\n<!-- draft: true -->\n", 4),
        ("Text.\n\n**Draft:** yes\n", 3),
        ("Text.\n\npublished：false\n", 3),
        ('{"title": "Exam", "draft": true}\n', 1),
        ("```yaml\ndraft: true\n```\n", 2),
        ("---\ntitle: Exam\ndarft: true\n---\n", 3),
        ("---\ntitle: Exam\nis_draft: true\n---\n", 3),
        ("---\ntitle: Exam\nborrador: sí\n---\n", 3),
        ("---\ntitle: Exam\npubilshed: false\n---\n", 3),
        ("---\nparams:\n  draft: true\n---\n", 3),
        ("+++\ntitle = 'Exam'\n[params]\ndraft = true\n+++\n", 4),
        ("---\ntitle: Exam\ndraft: ture\n---\n", 3),
        ("---\ntitle: Exam\ndraft:\n---\n", 3),
        ("---\nstauts: draft\n---\n", 2),
        ("---\nstatus: darft\n---\n", 2),
        ("---\ndg-publish: false\n---\n", 2),
        ("---\npublicado: false\n---\n", 2),
        ("---\ndraft\n---\n", 2),
        ("---\ndraft:true\n---\n", 2),
        ("---\ndraft = true\n---\n", 2),
        ("---\ndescription: >\n  An exam.\n  draft: true\n---\n", 4),
    ],
)
def test_a_page_that_may_mean_to_be_a_draft_stops_the_build(site, text, line):
    (problem,) = site.problems(text + "SECRET")
    assert (problem.line, problem.severity) == (line, "error")
    assert not site.output.exists()


@pytest.mark.parametrize(
    "text",
    [
        "---\ndraft: false\npublisher: A Press\ncraft: paper\nignorePublish: false\n# draft: true\n---\n",
        "Write `draft: true`.\n\n`draft: true`\n\n```yaml\ndraft: true\n```\n",
        "The first draft: true to life.\n",
    ],
)
def test_a_page_may_speak_of_drafts(site, text):
    assert "Shown" in site.html(text + "Shown", strict=True)


def test_only_files_that_nothing_but_drafts_use_are_left_out(site):
    left_out = ["a/map.png", "a/my map (1).png", "pictures/pasted.png", "a/demo.html", "a/in-demo.js", "cover.png"]
    kept = ["both.png", "b/map.png", "unused.pdf", "logo.png", "in-style.png", "CNAME", "social.png", "whole.png"]
    for name in left_out + kept:
        site.write(name, '<script src="in-demo.js"></script>' if name == "a/demo.html" else "")
    site.write(
        "a/draft.md",
        "---\ndraft: true\nimage: /cover.png\n---\n![](map.png) ![](my%20map%20(1).png) ![[pasted.png]]\n"
        '<a href="demo.html">a</a> ![](../both.png) ![](/logo.png) '
        "![](/in-style.png) ![](/social.png) ![](/whole.png) CNAME",
    )
    site.write("page.md", "---\nimage: social.png\n---\n![](both.png) ![](https://example.org/whole.png)")
    site.write("site.toml", 'url = "https://example.org"')
    site.write("style.css", "body { background: url(in-style.png) }")
    site.template("partials/logo.html", "<img src=\"{{ link('logo.png') }}\">")
    assert "Left out 1 draft and 6 other files that only drafts use" in run("--strict", cwd=site.root).stdout
    assert set(left_out + kept) & snapshot(site.output).keys() == set(kept)
    site.build(drafts=True)
    assert set(left_out + kept) <= snapshot(site.output).keys()


def test_a_page_with_the_wrong_ending_is_copied_only_if_it_is_linked(site):
    site.write("exam.md.txt", "text")
    (problem,) = site.problems("No link.")
    assert problem.path.endswith("exam.md.txt")
    assert not (site.output / "exam.md.txt").exists()
    site.html("[The source](exam.md.txt)", strict=True)
    assert site.read("exam.md.txt") == "text"


def test_pages_follow_their_index_in_and_out_of_drafts(site):
    site.write("exams/one.md", "SECRET")
    for index, is_published in (("", True), (DRAFT, False), ("", True)):
        site.write("exams/index.md", index)
        site.build()
        assert (b"SECRET" in everything(site)) == is_published
