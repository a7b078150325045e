import json
import re
import shutil
import signal
import subprocess
import sys
import time
import venv

import pytest

from generator import __version__, kinds
from helpers import COMMAND, JUGS, ROOT, fenced, run


def test_new_writes_a_working_page_for_every_kind(tmp_path):
    for kind in kinds.NAMES:
        assert run("new", kind, "--kind", kind, cwd=tmp_path).returncode == 0
    done = run("--strict", cwd=tmp_path)
    count = len(kinds.NAMES)
    assert re.fullmatch(rf"Built {count} pages with {count} puzzles into site in [\d.]+ s\n", done.stdout), done.stderr


def test_new_never_overwrites(site):
    page = site.write("mine.md", "my words")
    assert run("new", "mine", "--kind", "Rush Hour", cwd=site.root).returncode == 1
    assert page.read_text() == "my words"


def test_new_leaves_the_date_out_of_the_title_and_names_its_folder(tmp_path):
    done = run("new", "2027-01-31-two-jugs", "--content", "my pages", cwd=tmp_path)
    assert done.stdout.endswith("build-site serve --open --content 'my pages'\n")
    assert "title: Two jugs\n" in (tmp_path / "my pages/2027-01-31-two-jugs.md").read_text()


def test_solve_uses_the_sites_own_catalogue_without_a_settings_file(site):
    site.template("locales/fr.po", 'msgid "Outcome"\nmsgstr "Issue"\n')
    page = site.write("week/page.md", "---\nlang: fr\n---\n" + fenced(JUGS))
    assert re.search(r"Run +Issue", run("solve", page, cwd=site.root).stdout)


@pytest.mark.parametrize(
    "arguments",
    [["--jobs", "0"], ["frobnicate"], ["solve", "missing.md"], ["new", "x", "--kind", "jug"], ["new", "../x"]],
)
def test_wrong_usage_exits_with_2(site, arguments):
    done = run(*arguments, cwd=site.root)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr


def test_a_diagnostic_has_its_place_its_line_and_help(site):
    site.write("jugs.md", "# T\n" + fenced(JUGS.replace("capacities", "capacites")))
    for arguments in ([], ["check"], ["solve", "content/jugs.md"]):
        done = run(*arguments, cwd=site.root)
        assert (done.returncode, done.stdout) == (1, "")
        expected = [
            "content/jugs.md:5:1: error: unknown key `capacites`",
            "    capacites: [3, 5]",
            "    ^",
            "help: did you mean `capacities`?",
        ]
        assert done.stderr.replace("\\", "/").splitlines()[:4] == expected


def test_quiet_and_version(site):
    assert (run("--quiet", cwd=site.root).stdout, run("--version", cwd=site.root).stdout) == (
        "",
        f"puzzlepress, version {__version__}\n",
    )


def test_solve_prints_a_table_or_exact_json(site, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    page = site.write("page.md", fenced("kind: graph\nedges: {S -> G: 0.12345678901234567891}\nstart: S\ngoal: G"))
    assert re.search(r"S → G\n\nRun +Outcome.*\niterative +solved", run("solve", page, cwd=site.root).stdout)
    text = run("solve", page, "--json", "--trace", cwd=site.root).stdout
    assert '"cost": 0.12345678901234567891' in text
    assert json.loads(text)["puzzles"][0]["runs"]["recursive"]["order"] == ["S", "G"]


def test_an_infinite_estimate_is_a_number_in_json_and_in_prose(site):
    block = "kind: graph\nedges: [S -> A, B -> G]\nstart: S\ngoal: G\nstrategies: [hill_climbing]\n"
    block += "heuristics: {h: {S: inf, A: inf, B: 1, G: 0}}"
    assert "It is ∞." in site.html(fenced(block) + "It is {{ hill_climbing.stuck_estimate }}.")
    printed = json.loads(run("solve", "content/page.md", "--json", cwd=site.root).stdout, parse_constant=pytest.fail)
    assert printed["puzzles"][0]["runs"]["hill_climbing"]["stuck_estimate"] == float("inf")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
def test_ctrl_c_is_clean(site):
    endless = (
        "kind: rules\nstate: {k: 0}\nmoves: [{name: m, for: 'n in [1, 2]', do: k += n}]\ngoal: "
        "k < 0\nlimits: {visits: 1e9, states: 9}\nstrategies: [ids]"
    )
    site.write("a.md", fenced(endless))
    site.write("b.md", fenced(endless))
    build = subprocess.Popen(
        COMMAND,
        cwd=site.root,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    while not (site.root / ".puzzlepress-cache").exists():
        time.sleep(0.05)
    time.sleep(0.5)
    build.send_signal(signal.SIGINT)
    assert build.communicate(timeout=60)[1].strip() == ""
    assert build.returncode == 130


def test_the_wheel_and_a_git_address_install_and_build_a_page(site, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("install")
    source = scratch / "source"
    for name in ("generator", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", scratch, source], check=True, capture_output=True
    )
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Test"],
    ):
        subprocess.run(["git", *step], cwd=source, check=True, capture_output=True)
    venv.create(scratch / "env", with_pip=True)
    programs = scratch / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    site.write("page.md", fenced(JUGS))
    for install in ([next(scratch.glob("*.whl"))], ["--force-reinstall", "--no-deps", f"git+{source.as_uri()}"]):
        subprocess.run(
            [programs / "python", "-m", "pip", "install", "--no-compile", *install], check=True, capture_output=True
        )
        # Only the environment is on the path, so no `dot` of the system's can help.
        subprocess.run(
            [programs / "build-site", "--no-cache"],
            cwd=site.root,
            check=True,
            env={"PATH": str(programs), "SYSTEMROOT": "C:\\Windows"},
        )
        assert 'class="node visited start solution"' in site.read("page.html")
        shutil.rmtree(site.output)
