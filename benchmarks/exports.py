"""`build-site export` in each format, with no cache, beside a build of the same page."""

import shutil
from functools import partial
from pathlib import Path

from benchmarks.features import block, maze
from benchmarks.timing import BUILD_SITE, heading, row, timed

FORMATS = ("svg", "png", "pdf", "tex", "html")
PAGES = {
    "Two jugs, two runs": block("kind: jugs\ncapacities: [3, 5]\ngoal: 4\nstrategies: [bfs, dfs]"),
    "An 8-puzzle, five runs": block("kind: tiles\nstart: 582/7_1/643\nstrategies: [bfs, dfs, greedy, astar, idastar]"),
    "A maze of 40,000 cells": maze(200),
}


def run(scratch: Path) -> None:
    (scratch / "content").mkdir()
    clear = partial(shutil.rmtree, scratch / "figures", ignore_errors=True)
    heading("Page", "Figures", "Its build", *(f"`{format}`" for format in FORMATS))
    for name, text in PAGES.items():
        (scratch / "content/page.md").write_text(text, "utf-8")
        commands = [["--no-cache"], *(["export", "content/page.md", "--format", format] for format in FORMATS)]
        seconds = [timed([BUILD_SITE, *command], scratch, before=clear).seconds for command in commands]
        row(name, str(len(list(scratch.glob("figures/*.html")))), *(f"{each:.1f} s" for each in seconds))
