"""Builds of 200 pages, beside MkDocs and Hugo. The peers get the same prose, and our trees ready made."""

import re
import shutil
import sysconfig
from collections.abc import Callable
from pathlib import Path

from benchmarks import plain_loops
from benchmarks.pages import eight_puzzles, write_pages
from benchmarks.timing import BUILD_SITE, PROGRAMS, ROOT, Usage, call_seconds, heading, row, timed

PAGES, FEWER_PAGES = 200, 60
HARDEST_EIGHT = "```puzzle\nkind: tiles\nstart: 867/254/3_1\n```\n"
HUGO_LAYOUT = "<!doctype html><title>{{ .Title }}</title><h1>{{ .Title }}</h1>{{ .TableOfContents }}{{ .Content }}"


def clearing(*folders: Path) -> Callable[[], None]:
    def clear() -> None:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)

    return clear


def cold(project: Path, runs: int = 3) -> Usage:
    return timed([BUILD_SITE], project, clearing(project / "site", project / ".puzzlepress-cache"), runs)


def editing(page: Path) -> Callable[[], None]:
    def edit() -> None:
        page.write_text(page.read_text("utf-8") + "\nOne more sentence.\n", "utf-8")

    return edit


def _copy_for_peer(ours: Path, folder: Path, suffix: str) -> None:
    folder.mkdir(parents=True)
    for page in (ours / "content").glob("*.md"):
        trees = [path.read_text("utf-8") for path in sorted((ours / "site" / f"{page.stem}.files").glob(f"*{suffix}"))]
        shown = [
            f"```dot\n{tree}```" if suffix == ".dot" else f"<div>{' '.join(tree.splitlines()[1:])}</div>"
            for tree in trees
        ]
        (folder / page.name).write_text(
            re.sub(r"(?s)```puzzle.*", "", page.read_text("utf-8")) + "\n\n".join(shown), "utf-8"
        )


def _mkdocs(ours: Path, project: Path, suffix: str) -> float:
    _copy_for_peer(ours, project / "docs", suffix)
    plugins = "[search, mkdocs_graphviz]" if suffix == ".dot" else "[search]"
    (project / "mkdocs.yml").write_text(f"site_name: Peer\ntheme: {{name: material}}\nplugins: {plugins}\n", "utf-8")
    seconds = timed(
        [PROGRAMS / "mkdocs", "build", "-q"], project, clearing(project / "site", project / ".cache")
    ).seconds
    assert "<polygon" in (project / "site/page-0/index.html").read_text("utf-8") or suffix == ".svg", (
        "no tree was drawn"
    )
    return seconds


def _hugo(ours: Path, project: Path) -> float:
    _copy_for_peer(ours, project / "content", ".svg")
    (project / "layouts").mkdir()
    for name in ("single", "list"):
        (project / f"layouts/{name}.html").write_text(HUGO_LAYOUT, "utf-8")
    (project / "hugo.toml").write_text("[markup.goldmark.renderer]\nunsafe = true\n", "utf-8")
    # The program itself, without the Python that its package starts it from.
    program = next(Path(sysconfig.get_path("platlib")).glob("hugo/binaries/hugo*"))
    return timed([program, "--quiet"], project, clearing(project / "public"), 5).seconds


def _eight_puzzles(project: Path) -> None:
    (project / "content").mkdir(parents=True)
    sweep = call_seconds(plain_loops.breadth_first, 5)
    heading("One page, cold", "Time", "In plain sweeps of the space", "Largest process")
    for work, text, runs in (("The hardest 8-puzzle", HARDEST_EIGHT, 3), ("Ten 8-puzzles", eight_puzzles(10), 1)):
        (project / "content/page.md").write_text(text, "utf-8")
        usage = cold(project, runs)
        row(work, f"{usage.seconds:.1f} s", f"{usage.seconds / sweep:.1f}", f"{usage.megabytes:.0f} MB")


def run(scratch: Path) -> None:
    ours = scratch / "ours"
    write_pages(ours / "content", PAGES)
    first = cold(ours)
    hugo = _hugo(ours, scratch / "hugo")
    heading("Build", "Ours", "Peer", "Ratio")

    def against(work: str, seconds: float, peer: str, theirs: float) -> None:
        row(work, f"{seconds:.2f} s", f"{peer} {theirs:.2f} s", f"{theirs / seconds:.1f}×")

    if shutil.which("dot"):
        peer, fewer = "MkDocs + Material + mkdocs-graphviz", scratch / "fewer"
        against("200 pages, cold", first.seconds, peer, _mkdocs(ours, scratch / "dot", ".dot"))
        write_pages(fewer / "content", FEWER_PAGES)
        against("60 pages, cold", cold(fewer).seconds, peer, _mkdocs(fewer, scratch / "fewer-dot", ".dot"))
    against(
        "200 pages, cold", first.seconds, "MkDocs + Material, given the SVG", _mkdocs(ours, scratch / "svg", ".svg")
    )
    against("200 pages, cold", first.seconds, "Hugo, given the SVG", hugo)
    against("Nothing changed", timed([BUILD_SITE], ours, runs=5).seconds, "Hugo's full build", hugo)
    against(
        "One page's prose edited",
        timed([BUILD_SITE], ours, editing(ours / "content/page-7.md"), 5).seconds,
        "Hugo's full build",
        hugo,
    )
    heavy = ours / "content/heavy.md"
    heavy.write_text(f"The 8-puzzle.\n\n{HARDEST_EIGHT}", "utf-8")
    timed([BUILD_SITE], ours, runs=1)
    against(
        "The 8-puzzle's prose edited", timed([BUILD_SITE], ours, editing(heavy), 5).seconds, "Hugo's full build", hugo
    )

    heading("Build", "Time", "Largest process")
    shutil.copytree(ROOT / "content", scratch / "own/content")
    write_pages(scratch / "large/content", 10 * PAGES, seed=2)
    for work, usage in (
        ("This project's `content/`", cold(scratch / "own")),
        ("200 pages", first),
        ("2,000 pages", cold(scratch / "large", 1)),
    ):
        row(f"{work}, cold", f"{usage.seconds:.1f} s", f"{usage.megabytes:.0f} MB")
    _eight_puzzles(scratch / "tiles")
