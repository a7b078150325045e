import subprocess
import sys

import pytest

from helpers import GRAPH, JUGS, fenced, having, run, snapshot, solve

TWO_PUZZLES = fenced(JUGS) + fenced(f"{GRAPH}id: roads\nstrategies: [recursive, astar]")


def last_line(source):
    done = subprocess.run([sys.executable, "-I", "-"], input=source, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.splitlines()[-1]


def test_each_run_of_the_explanation_shows_the_code_of_its_download(site):
    figures, runs = having(site.page(fenced(JUGS)), "program"), solve(JUGS)["runs"]
    assert [figure.get("data-run") for figure in figures] == list(runs)
    for figure, expected in zip(figures, runs.values(), strict=True):
        source = site.read(figure.find(".//a").get("href"))
        assert "".join(figure.find("pre").itertext()) in source
        assert [name.text for name in figure.find("figcaption").iter("code")] == ["expand", "visit"]
        assert last_line(source) == f"moves={expected['moves']} visited={expected['visited']}"


def test_a_download_never_has_the_name_of_a_module_that_it_imports(site):
    site.html(fenced(JUGS + "strategies: {heapq: {method: ucs}}") + "{{ program(heapq) }}\n\n{{ tree(heapq) }}")
    files = list(site.output.rglob("*.py"))
    assert len(files) == 2
    assert not any(file.stem.isidentifier() for file in files)


def test_the_students_edition_has_no_program(site):
    site.html(fenced(JUGS) + "{{ program(recursive) }}\n\n{{ tree(recursive) }}\n\n{{ explain() }}", questions=True)
    assert not [name for name, data in snapshot(site.output).items() if name.endswith(".py") or b"is_goal" in data]


@pytest.mark.parametrize(
    ("arguments", "block", "name"),
    [
        (["recursive"], JUGS, "recursive"),
        (["astar"], f"{GRAPH}strategies: [astar]", "astar"),
        (["roads.recursive"], GRAPH, "recursive"),
        (["recursive", "--puzzle", "2"], GRAPH, "recursive"),
    ],
)
def test_solve_prints_the_program_of_a_run(site, arguments, block, name):
    printed = run("solve", site.write("page.md", TWO_PUZZLES), "--program", *arguments, cwd=site.root).stdout
    expected = solve(block)["runs"][name]
    assert last_line(printed) == f"moves={expected['moves']} visited={expected['visited']}"


def test_solve_names_the_runs_that_there_are(site):
    done = run("solve", site.write("page.md", TWO_PUZZLES), "--program", "recursiv", cwd=site.root)
    assert (done.returncode, done.stdout) == (1, "")
    assert "did you mean `recursive`" in done.stderr
