"""The files that puzzles read: where they may be, when they rebuild a page, and when they are published."""

import json

import pytest

from helpers import fenced, run, snapshot

PAGE = fenced("kind: sokoban\nfile: one.xsb\nexplain: false") + "It takes {{ best.moves }}."


def level(pushes):
    return f"#@${' ' * (pushes - 1)}.#\n"


def test_an_edit_to_the_file_rebuilds_its_page_and_no_other_of_the_same_words(site):
    for folder, pushes in (("a", 1), ("b", 2)):
        site.write(f"{folder}/page.md", PAGE)
        site.write(f"{folder}/one.xsb", level(pushes))
    site.build()
    assert "It takes 1." in site.read("a/page.html")
    site.write("a/one.xsb", level(3))
    site.build()
    assert "It takes 3." in site.read("a/page.html")
    assert "It takes 2." in site.read("b/page.html")
    (site.content / "a/one.xsb").unlink()
    assert [each.message for each in site.try_build().problems] == ["there is no file `one.xsb`"]


def test_variants_and_sweeps_follow_their_files(site):
    page = fenced("kind: sokoban\nfile: one.xsb\nvary: {level: 1..2}") + "{{ sweep(file=['two.xsb']) }}"
    site.write("page.md", page)
    for one, two in ((1, 1), (3, 1), (3, 5)):
        site.write("one.xsb", f"{level(one)}\n{level(one + 1)}")
        site.write("two.xsb", f"{level(two)}\n{level(two)}")
        site.build(variants=2)
        assert f"two.xsb,{two}," in site.read("page-2.files/p1-sweep.csv")
        assert all(f"{pushes} step" in site.read("page-all.html") for pushes in (one, one + 1))
    site.build(variants=2, cached=False, output=site.root / "clean")
    assert snapshot(site.output) == snapshot(site.root / "clean")


@pytest.mark.parametrize(
    "name", ["../secret.xsb", "link.xsb", "out/secret.xsb", "a/../../secret.xsb", "{root}/secret.xsb"]
)
def test_nothing_outside_the_content_folder_is_read(site, name):
    secret = site.write("../secret.xsb", level(1))
    (site.content / "link.xsb").symlink_to(secret)
    (site.content / "out").symlink_to(site.root)
    problems = site.problems(PAGE.replace("one.xsb", name.format(root=site.root)))
    assert [each.line for each in problems if "nothing outside is read" in each.message] == [4]
    solved = run("solve", "content/page.md", cwd=site.root)
    assert solved.returncode == 1
    assert "nothing outside is read" in solved.stderr


def test_every_command_reads_a_file_from_another_folder_of_the_site(site):
    site.write("data/roads.csv", "S,A,1\nA,G,2\n")
    site.write("notes/page.md", fenced("kind: graph\nfile: ../data/roads.csv\nstart: S\ngoal: G\nstrategies: [bfs]"))
    solved = run("solve", "content/notes/page.md", "--json", cwd=site.root)
    assert json.loads(solved.stdout)["puzzles"][0]["best"]["cost"] == 3
    assert "bfs" in run("match", "page.md", "--order", "S, A, G", cwd=site.content / "notes").stdout
    assert site.export(fenced("kind: graph\nfile: data/roads.csv\nstart: S\ngoal: G"), "svg")


def test_a_file_that_only_a_draft_or_a_withheld_puzzle_reads_is_not_published(site):
    for name in ("one", "draft", "answer"):
        site.write(f"{name}.xsb", level(1))
    site.write("page.md", PAGE + "\n\n??? answer\n    ```puzzle\n    kind: sokoban\n    file: answer.xsb\n    ```\n")
    site.write("later.md", "---\ndraft: true\n---\n" + PAGE + PAGE.replace("one", "draft"))
    site.build()
    assert {path.stem for path in site.output.glob("*.xsb")} == {"one", "answer"}
    site.build(questions=True)
    assert not list(site.output.glob("*.xsb"))
