import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.pages import puzzle_solver
from generator.publish import cache, sources
from helpers import JUGS, ROOT, Site, fenced, run, snapshot

NAMES = st.sampled_from(["a.md", "b.md", "sub/a.md", "sub/index.md", "index.md"])
PUZZLES = st.sampled_from(
    ["", fenced("kind: hanoi\ndiscs: 1"), fenced("kind: swap\nstart: 21") + "{{ best.moves }} {{ tree(iterative) }}"]
)
FRONTS = st.sampled_from(
    ["", "title: T", "draft: true", "order: 1.5", "tags: [x]", "lang: ja", "translation_of: /a.md", "date: 2027-01-01"]
)
PAGES = st.builds(
    "---\n{}\n---\n{}\n{}".format, FRONTS, st.sampled_from(["One.", "Two [a](/a.md).", "# Three"]), PUZZLES
)
OTHER_FILES = st.sampled_from(
    [
        ("site.toml", 'title = "S"'),
        ("site.toml", 'url = "https://example.org"\nlang = "es"'),
        ("image.png", "1"),
        ("image.png", "2"),
        ("../templates/page.html", '{% extends "packaged/page.html" %}{% block contents %}Mine{% endblock %}'),
        ("../templates/figures/tree.html", "A tree"),
        ("../templates/static/colours.css", "a {}"),
    ]
)
EDITS = st.one_of(
    st.tuples(st.just("write"), st.tuples(NAMES, PAGES) | OTHER_FILES),
    st.tuples(st.sampled_from(["delete", "rename"]), st.tuples(st.integers(0, 9), NAMES)),
)


@settings(max_examples=max(12, settings().max_examples // 50))
@given(st.lists(st.tuples(EDITS, st.booleans()), min_size=4, max_size=8))
def test_after_any_edits_the_site_equals_a_clean_build(edits):
    with TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        for number, ((action, (first, second)), questions) in enumerate(edits):
            files = sorted(path for folder in ("content", "templates") for path in (site.root / folder).rglob("*.*"))
            if action == "write":
                site.write(first, second)
            elif files and action == "rename" and (old := files[first % len(files)]).suffix == ".md":
                text = old.read_bytes()
                old.unlink()
                site.write(second, text)
            elif files:
                files[first % len(files)].unlink()
            site.build(questions=questions)
            site.build(questions=questions, cached=False, output=site.root / f"clean{number}")
            assert snapshot(site.output) == snapshot(site.root / f"clean{number}")


def test_the_bytes_depend_on_neither_the_processes_nor_the_hash_seed(tmp_path):
    sites = []
    for jobs, seed in ((1, "1"), (3, "2")):
        done = run(
            "--content",
            ROOT / "content",
            "--output",
            tmp_path / seed,
            "--no-cache",
            "--jobs",
            jobs,
            cwd=tmp_path,
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        assert done.returncode == 0, done.stderr
        sites.append(snapshot(tmp_path / seed))
    assert [name for name in sites[0] if sites[0][name] != sites[1][name]] == []


def test_spawned_workers_build_the_same_site(site, monkeypatch):
    for number in range(9):
        site.write(f"{number}.md", fenced(JUGS + "strategies: [bfs]"))
    site.build(cached=False, output=site.root / "alone")
    monkeypatch.setattr(sys, "platform", "darwin")
    site.build(jobs=2)
    assert snapshot(site.output) == snapshot(site.root / "alone")


def test_editing_prose_or_the_page_template_solves_nothing(site, monkeypatch):
    site.html("It takes {{ best.moves }}." + fenced(JUGS))
    monkeypatch.setattr(puzzle_solver, "PuzzleSolver", lambda *_: pytest.fail("solved again"))
    site.template("page.html", '{% extends "packaged/page.html" %}')
    assert "There are 16." in site.html("## A new heading\nThere are {{ space.states }}." + fenced(JUGS))
    assert site.build().changed_files == 0


def test_a_new_version_of_the_generator_trusts_nothing_cached(site, monkeypatch):
    site.html(fenced(JUGS))
    monkeypatch.setattr(sources, "code_fingerprint", lambda: "newer")
    monkeypatch.setattr(puzzle_solver.verdicts, "headline", lambda context: "A new verdict.")
    assert "A new verdict." in site.html(fenced(JUGS))


def test_the_cache_does_not_grow_without_bound(site, monkeypatch):
    monkeypatch.setattr(cache, "SPARE_ENTRIES", 2)
    sizes = []
    for version in range(6):
        site.html(f"Version {version}")
        sizes.append(len(snapshot(site.root / cache.FOLDER)))
    assert sizes[-1] == sizes[1]


def test_files_that_the_cache_has_lost_are_made_again(site, monkeypatch):
    page = "{{ tree('recursive') }}\n{{ comparison() }}\n" + fenced(JUGS)
    site.html(page)
    whole = snapshot(site.output)
    bundles = [entry for entry in (site.root / cache.FOLDER).iterdir() if b"puzzlepress.receive" in entry.read_bytes()]
    assert len(bundles) == 2
    bundles[0].unlink()
    bundles[1].write_bytes(bundles[1].read_bytes()[:-9])
    shutil.rmtree(site.output)
    site.build()
    assert snapshot(site.output) == whole
    monkeypatch.setattr(puzzle_solver, "PuzzleSolver", lambda *_: pytest.fail("solved again"))
    site.html("An edit.\n" + page)
