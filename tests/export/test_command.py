import base64
import re

import pytest

from generator.diagnostics import ContentError
from generator.export.converters import Pdf
from helpers import JUGS, fenced, run, snapshot

BFS = fenced(JUGS + "strategies: [bfs]")
TREE, TABLE = BFS + "{{ tree(bfs) }}", BFS + "{{ comparison() }}"


def exported(site, *options, page="content/page.md"):
    done = run("export", page, *options, cwd=site.root)
    assert "Traceback" not in done.stderr
    return done


def test_it_says_what_it_wrote_and_what_it_left_out(site):
    site.write("page.md", TABLE + '\n\n{{ source(caption="The block") }}')
    done = exported(site, "--format", "tex")
    assert done.returncode == 0
    assert re.search(r"page-p1-comparison\.tex +The methods compared", done.stdout)
    assert "Wrote 2 files into figures\nThe preamble needs: \\usepackage{array} \\usepackage{graphicx}" in done.stdout
    assert "Left out page-p1-figure: it is only words" in done.stderr
    assert sorted(each.name for each in site.root.iterdir()) == ["content", "figures"]


@pytest.mark.parametrize(
    ("name", "text", "options", "said"),
    [
        ("page.md", "Only words.", [], "this page has no figure"),
        ("page.md", fenced("kind: jugs\ncapacites: [3]"), [], "page.md:4:1: error: unknown key `capacites`"),
        ("page.txt", BFS, [], "this is not a page"),
        ("page.md", BFS, ["--format", "gif"], "'svg', 'png', 'pdf', 'tex', 'html'"),
        ("page.md", BFS, ["--output", "content/page.md/x"], "a file, not a folder"),
        ("page.md", BFS, ["--content", "elsewhere"], "this page is not inside `elsewhere`"),
    ],
)
def test_errors_are_plain_and_write_nothing(site, name, text, options, said):
    site.write(name, text)
    done = exported(site, *options, page=f"content/{name}")
    assert done.returncode and said in done.stderr
    assert not (site.root / "figures").exists()


def test_a_sites_settings_are_found_from_a_draft_in_a_subfolder(site):
    site.write("site.toml", 'lang = "es"')
    site.write("week 1/My_page.md", "---\ndraft: true\n---\n" + TREE)
    done = exported(site, page="content/week 1/My_page.md")
    assert re.search(r"week-1-my-page-p1-tree-bfs\.svg +El árbol", done.stdout)


def test_without_typst_the_extra_is_named(site, monkeypatch):
    monkeypatch.setattr(Pdf, "is_installed", lambda: False)
    with pytest.raises(ContentError, match=r"\.\[pdf\]"):
        site.export(TABLE, "pdf")
    assert list(site.export(TABLE, "tex")) == ["page-p1-comparison.tex"]
    assert ".[pdf]" in site.warnings[0].help


def test_its_own_files_are_replaced_or_removed_and_others_are_kept(site):
    site.export(TREE, "svg")
    site.export(TREE, "html")
    (site.root / "figures/mine.svg").write_text("mine")
    files = site.export(TABLE.replace("goal: 4", "goal: 1"), "svg")
    left = {name: content for name, content in snapshot(site.root / "figures").items() if name[0] != "."}
    assert left.keys() == {*files, "mine.svg", "page-p1-board.html", "page-p1-tree-bfs.html"}
    assert files.items() <= left.items()


@pytest.mark.parametrize(("was_exported", "said"), [(True, "has been edited"), (False, "not written by an export")])
def test_a_file_of_the_users_stops_it(site, was_exported, said):
    site.export(TREE if was_exported else TABLE, "svg")
    (site.root / "figures/page-p1-tree-bfs.svg").write_text("mine")
    before = snapshot(site.root / "figures")
    with pytest.raises(ContentError, match=said):
        site.export(TREE.replace("goal: 4", "goal: 1"), "svg")
    assert snapshot(site.root / "figures") == before
    site.export(TABLE, "svg")
    assert (site.root / "figures/page-p1-tree-bfs.svg").read_text() == "mine"


def test_the_students_files_never_lie_beside_the_answers(site):
    site.export(TREE, "svg")
    with pytest.raises(ContentError, match="holds figures with the answers"):
        site.export(TREE, "html", questions=True)


@pytest.mark.parametrize("format", ["svg", "tex", "html"])
def test_the_students_edition_gives_nothing_away(site, format):
    hidden = '??? answer\n    {{ replay(["fill 5"], caption="Secret") }} {{ state("3 4") }}\n\n'
    text = BFS + "{{ trace(bfs, blank=true) }}\n\n" + hidden.replace("}} {{", "}}\n\n    {{") + "{{ explain() }}"
    site.html(text)  # so that the cache holds the answers
    files = site.export(text, format, questions=True)
    assert sorted(name.rpartition(".")[0] for name in files) == ["page-p1-board", "page-p1-trace-bfs-blank"]
    whole = b"".join(files.values())
    whole += b"".join(map(base64.b64decode, re.findall(rb'base64,([^"]+)', whole)))
    assert not re.search(rb'Secret|takes 6|-steps\.js|-hints\.js|"3 4"', whole)
    assert (b'hints\\":null' in whole) == (format == "html")


def test_each_variant_has_files_of_its_own(site):
    site.write("page.md", fenced(JUGS + "strategies: [bfs]\nvary: {goal: 1..4}") + "{{ tree(bfs) }}")
    for variant in (1, 2):
        assert exported(site, "--variant", variant).returncode == 0
    first, second = (next((site.root / "figures").glob(f"page-{variant}-*bfs*.svg")) for variant in (1, 2))
    assert first.read_bytes() != second.read_bytes()


def test_a_sites_own_figure_template_is_used_or_named_as_the_cause(site):
    opening = '<figure class="KIND" data-title="Mine">'
    dot = '<svg width="9" height="9"><circle class="hero" r="4"/></svg></figure>'
    site.template("figures/race.html", opening.replace("KIND", "own") + dot)
    assert b'<circle r="4" fill="#f4776e"' in site.export(BFS + "{{ race() }}", "svg")["page-own.svg"]
    site.template("figures/race.html", opening.replace("KIND", "race") + dot)
    with pytest.raises(ContentError, match="its template lacks a part"):
        site.export(BFS + "{{ race() }}", "svg")
