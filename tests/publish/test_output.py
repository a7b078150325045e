"""Nothing of the user's is ever harmed, and no fault leaves a wrong site behind."""

import errno
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from generator.publish import cache, output
from helpers import COMMAND, JUGS, Site, fenced, run, snapshot

MINE = {"CNAME": b"example.org", ".git/HEAD": b"ref", "notes/mine.txt": b"mine"}


def add_my_files(site):
    for name, data in MINE.items():
        site.write(f"../site/{name}", data)


def clean_build(site):
    site.build(output=site.root / "clean", cached=False)
    return snapshot(site.root / "clean")


@pytest.mark.parametrize("folder", [".", "content", "content/out", "templates", ".."])
def test_an_output_that_overlaps_the_sources_is_refused(tmp_path, folder):
    site = Site(tmp_path / "project")
    site.write("page.md", "text")
    done = run("--output", folder, cwd=site.root)
    assert (done.returncode, list(snapshot(tmp_path))) == (1, ["project/content/page.md"])
    assert "overlaps" in done.stderr


def test_only_what_the_build_wrote_is_removed(site):
    page = site.write("notes/old.md", fenced(JUGS))
    site.write("gone/deep/x.md", "")
    add_my_files(site)
    site.build()
    page.rename(site.content / "new.md")
    site.write("gone/deep/x.md", "---\ndraft: true\n---\n")
    site.build()
    assert snapshot(site.output) == clean_build(site) | MINE
    assert not (site.output / "gone").exists()


def test_a_file_in_the_way_stops_the_build_before_anything_is_written(site):
    site.write("page.md", "text")
    site.write("../site/index.html", "my own")
    (problem,) = site.try_build().problems
    assert problem.path.endswith("index.html")
    assert snapshot(site.output) == {"index.html": b"my own", output.LOCK: b""}


def test_my_own_copy_of_an_image_is_never_taken_for_the_builds(site):
    image = site.write("i.png", "same")
    site.write("../site/i.png", "same")
    site.build()
    image.unlink()
    site.build()
    assert site.read("i.png") == "same"


@pytest.mark.parametrize("name", ["page.html", "notes.txt"])
@pytest.mark.parametrize("source_stays", [True, False])
def test_an_edited_file_is_set_aside_and_named(site, name, source_stays):
    sources = [site.write("notes.txt", "notes"), site.write("page.md", "text")]
    site.build()
    site.write(f"../site/{name}", "my edits")
    for source in [] if source_stays else sources:
        source.unlink()
    (problem,) = site.build(strict=True).problems
    (copy,) = (site.root / "set-aside").glob(f"*/{name}")
    assert problem.path.endswith(name)
    assert str(copy) in problem.message
    assert copy.read_text() == "my edits"
    assert snapshot(site.output) == clean_build(site)


def test_a_file_that_is_edited_twice_is_kept_twice(site):
    site.html("text")
    for edit in ("first", "second"):
        site.write("../site/page.html", edit)
        site.build()
    assert sorted(snapshot(site.root / "set-aside").values()) == [b"first", b"second"]


def test_a_page_that_git_turned_to_crlf_goes_when_it_becomes_a_draft(site):
    site.html("text")
    site.write("../site/page.html", site.read("page.html").replace("\n", "\r\n"))
    site.write("page.md", "---\ndraft: true\n---\ntext")
    assert not site.build().problems
    assert snapshot(site.output) == clean_build(site)


def two_versions(site):
    """Builds one, and writes a next in which a file changes in each folder and one goes."""
    for name in ("a.md", "locked/b.md", "z.md", "gone.md"):
        site.write(name, "first")
    site.build()
    for name in ("a.md", "locked/b.md", "z.md"):
        site.write(name, "second")
    (site.content / "gone.md").unlink()
    return snapshot(site.output)


def test_a_read_only_folder_stops_the_build_before_anything_changes(site, monkeypatch):
    before, access = two_versions(site), os.access
    # Permissions would not stop the root user.
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != "locked" and access(path, mode))
    (problem,) = site.try_build().problems
    assert Path(problem.path) == site.output / "locked"
    assert snapshot(site.output) == before


def hold_open(file, times, monkeypatch):
    """As on Windows, where an open file cannot be renamed or replaced."""
    replace, refusals = os.replace, iter(range(times))

    def refusing(source, target):
        if Path(target) == file and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "in use", str(source))
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def test_a_file_that_stays_open_is_named_before_anything_changes(site, monkeypatch):
    before = two_versions(site)
    hold_open(site.output / "z.html", 100, monkeypatch)
    (problem,) = site.try_build().problems
    assert Path(problem.path) == site.output / "z.html"
    assert snapshot(site.output) == before


def test_a_file_that_is_open_for_a_moment_is_waited_for(site, monkeypatch):
    two_versions(site)
    hold_open(site.output / "z.html", 2, monkeypatch)
    site.build()
    assert snapshot(site.output) == clean_build(site)


def test_a_file_and_a_folder_can_take_each_others_place(site):
    file = site.write("a", "a file")
    site.build()
    file.unlink()
    inner = site.write("a/b.txt", "in a folder")
    site.build()
    assert site.read("a/b.txt") == "in a folder"
    inner.unlink()
    inner.parent.rmdir()
    site.write("a", "a file")
    site.build()
    assert site.read("a") == "a file"


@pytest.mark.parametrize("name", ["site", "templates", ".puzzlepress-cache"])
def test_a_link_to_itself_gives_no_traceback(site, name):
    site.write("page.md", "text")
    (site.root / name).symlink_to(name)
    assert [problem.path for problem in site.try_build().problems] == [str(site.output)] * (name == "site")


def test_an_edit_to_a_hidden_template_is_noticed(site):
    site.template(
        "page.html", '{% extends "packaged/page.html" %}{% block content %}{% include ".foot.html" %}{% endblock %}'
    )
    for text in ("first", "second"):
        site.template(".foot.html", text)
        assert site.html("text") == text


def test_a_link_in_the_output_is_not_written_through(site):
    site.write("a/page.md", "text")
    for folder in (site.output, site.root / "elsewhere"):
        folder.mkdir()
    (site.output / "a").symlink_to(site.root / "elsewhere")
    assert site.try_build().failed
    assert not snapshot(site.root / "elsewhere")


def test_a_record_that_names_other_files_removes_none(site):
    page = site.write("page.md", "text")
    add_my_files(site)
    site.build()
    record = json.loads(site.read(output.RECORD))
    record["files"] |= {
        "../content/page.md": [output.file_digest(page)],
        str(page): [output.file_digest(page)],
        "CNAME": ["0"],
    }
    (site.output / output.RECORD).write_text(json.dumps(record))
    site.build()
    assert page.exists()
    assert MINE.items() <= snapshot(site.output).items()


def test_an_error_leaves_the_last_site_as_it_was(site):
    site.html("first")
    before = snapshot(site.output)
    site.write("other.md", "{{ nothing }}")
    assert site.problems("second")
    assert snapshot(site.output) == before


def test_check_writes_nothing(site):
    site.write("page.md", fenced(JUGS))
    assert run("check", cwd=site.root).returncode == 0
    assert list(snapshot(site.root)) == ["content/page.md"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"6", b"7"), lambda data: b"[]"],
)
@pytest.mark.parametrize("where", [cache.FOLDER, f"site/{output.RECORD}", "site/page.html"])
def test_damage_to_the_cache_the_record_or_a_page_is_repaired(site, where, damage):
    site.write("old.md", "soon gone")
    site.html(fenced(JUGS))
    for path in [site.root / where] if (site.root / where).is_file() else (site.root / where).iterdir():
        path.write_bytes(damage(path.read_bytes()))
    (site.content / "old.md").unlink()
    site.html("Edited." + fenced(JUGS))
    assert snapshot(site.output) == clean_build(site)


def test_a_link_in_the_cache_is_never_written_through(site):
    site.html(fenced(JUGS))
    (elsewhere := site.root / "notes.txt").write_text("mine")
    for entry in (site.root / ".puzzlepress-cache").glob("[0-9a-f]*"):
        entry.unlink()
        entry.symlink_to(elsewhere)
    site.build()
    assert elsewhere.read_text() == "mine"
    assert not any(entry.is_symlink() for entry in (site.root / ".puzzlepress-cache").iterdir())


@pytest.mark.parametrize("writes_left", [0, 3, 9, 14])
def test_a_full_disk_leaves_the_last_site_whole(site, monkeypatch, writes_left):
    site.html("first")
    before, write_bytes, left = snapshot(site.output), Path.write_bytes, iter(range(writes_left))
    site.write("page.md", fenced(JUGS))

    def filling_up(path, data):
        if next(left, None) is not None:
            return write_bytes(path, data)
        write_bytes(path, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", filling_up)
        (problem,) = site.try_build().problems
    assert os.strerror(errno.ENOSPC) in problem.message
    assert snapshot(site.output) == before
    site.build()
    assert snapshot(site.output) == clean_build(site)


# Dies, as under `kill -9`, just before its n-th change to the disk.
DYING = """
import os, sys
from generator.cli import main
left = int(sys.argv.pop())
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir") or (event == "open" and "w" in str(arguments[1])):
        if (left := left - 1) < 0:
            os._exit(9)
sys.addaudithook(count)
main()
"""


def test_a_build_killed_at_any_moment_harms_nothing(site):
    add_my_files(site)
    chance, whole, killed = random.Random(1), {}, 0
    for attempt in range(int(os.environ.get("KILLS", "10"))):
        for old in site.content.iterdir():
            old.unlink()
        site.write("kept.md", f"Version {attempt}")
        site.write(f"page-{attempt % 3}.md", f"Version {attempt}")
        for name, data in (clean_build(site) | MINE).items():
            whole.setdefault(name, set()).add(data)
        killed += (
            subprocess.run(
                [sys.executable, "-c", DYING, str(chance.randrange(34))], cwd=site.root, check=False
            ).returncode
            == 9
        )
        found = {name: data for name, data in snapshot(site.output).items() if not name.startswith(".puzzlepress")}
        assert all(data in whole[name] for name, data in found.items())
        assert MINE.items() <= found.items()
        if attempt % 2:
            site.build()
            assert snapshot(site.output) == clean_build(site) | MINE
    assert killed > attempt / 2


def test_a_worker_that_dies_is_reported(site):
    site.html("first")
    before = snapshot(site.output)
    for number in range(9):
        site.write(f"{number}.md", "text")
    script = site.write(
        "../dying.py",
        "import os\nfrom generator import cli\nfrom generator.publish import jobs\njobs._render = "
        "lambda *_: os._exit(9)\nif __name__ == '__main__': cli.main()",
    )
    done = subprocess.run(
        [sys.executable, script, "--jobs", "2"], cwd=site.root, capture_output=True, text=True, check=False
    )
    assert (done.returncode, snapshot(site.output)) == (1, before)
    assert "a worker process died" in done.stderr
    assert "Traceback" not in done.stderr


def test_builds_at_once_take_turns(site):
    for number in range(5):
        site.write(f"{number}.md", fenced(f"kind: hanoi\ndiscs: {number + 1}"))
    builds = [subprocess.Popen(COMMAND, cwd=site.root) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert snapshot(site.output) == clean_build(site)
